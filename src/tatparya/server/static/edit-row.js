// The dialog in which a row's issues and aspects are corrected.

import { byId, el, offer, passage, put, scrolling } from "./dom.js";

const POLARITIES = [["negative", "negative"], ["positive", "positive"], ["neutral", "neutral"], ["", "not an aspect"]];

/** `store` gets the lists that have changed. */
export function editRow(row, store) {
  const dialog = byId("edit-row");
  const form = dialog.querySelector("form");
  const { issue, term, polarity } = form.elements;
  const names = row.stated.filter(({ side }) => side === "complaint").map(({ name }) => name);
  const aspects = row.aspects ?? [];
  const boxes = names.map((name) => el("input", { type: "checkbox", checked: true, value: name }));
  const selects = aspects.map((aspect) => offer(el("select"), POLARITIES, aspect.polarity ?? ""));
  put(byId("edited-text"), scrolling("The row's text", passage(row.text, [])));
  put(byId("edited-issues"), boxes.map((box) => el("label", { class: "check" }, box, box.value)));
  put(byId("edited-aspects"), selects.map((select, at) => el("label", { class: "toolbar" }, aspects[at].term, select)));
  form.reset();
  term.oninput = () => term.setCustomValidity(!term.value.trim() || located(row.text, term.value) ? "" : "The text has no such words.");
  term.oninput();
  dialog.returnValue = "";
  dialog.onclose = () => {
    if (dialog.returnValue !== "save") return;
    const labels = {};
    const kept = boxes.filter((box) => box.checked).map((box) => box.value);
    if (kept.length < names.length || issue.value.trim()) labels.issues = [...kept, issue.value.trim()].filter(Boolean);
    const added = located(row.text, term.value);
    if (added || selects.some((select, at) => select.value !== aspects[at].polarity)) {
      const judged = aspects.map(({ start, end }, at) => ({ start, end, polarity: selects[at].value }));
      const apart = judged.filter(({ start, end }) => !added || end <= added.start || start >= added.end);
      labels.aspects = [...apart, added && { ...added, polarity: polarity.value }].filter((each) => each?.polarity);
    }
    if (Object.keys(labels).length) store(labels);
  };
  dialog.showModal();
}

/** The first place of some words in any case, in code points. Whole words come first. */
function located(text, words) {
  const literal = words.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const search = (pattern) => new RegExp(pattern, "iu").exec(text);
  const match = literal && (search(`(?<![\\p{L}\\p{M}])${literal}(?![\\p{L}\\p{M}])`) ?? search(literal));
  if (!match) return null;
  const start = Array.from(text.slice(0, match.index)).length;
  return { start, end: start + Array.from(match[0]).length };
}
