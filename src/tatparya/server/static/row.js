// One row of a job, with the controls that correct its labels.

import { aspectSpans } from "./cards.js";
import { capital, el, number, offer, passage, percent, put, soft, tone } from "./dom.js";
import { editRow } from "./edit-row.js";

const LABELS = { sentiment: ["positive", "negative", "neutral"], sarcasm: ["literal", "sarcastic"] };
const TONES = { complaint: "negative", praise: "positive" };

function remarks(row, info) {
  return [
    row.corrected.length > 0 && `✓ You set the ${row.corrected.join(" and ")}`,
    row.id !== `row ${row.row}` && row.id.replace(/^row (\d+)$/, "Row $1 of your file"),
    row.date && new Date(row.date).toLocaleDateString("en-IN", { dateStyle: "medium", timeZone: "UTC" }),
    info.languages[row.language],
    row.group,
    row.sentiment && !row.corrected.includes("sentiment") && `${row.unsure ? "Unsure: " : ""}${percent(row.sentiment_score)} ${row.sentiment}`,
    row.duplicate_of && `Copy of row ${row.duplicate_of}`,
    row.similar_to && `Similar to row ${row.similar_to}`,
    row.length > Array.from(row.text).length && `The start of ${number(row.length)} characters`,
  ].filter(Boolean).join(" · ");
}

/** What the row states, and its aspects where they fit. Of two that overlap, the one that is filtered for stays. */
function marks({ stated, aspects }, filters) {
  const wanted = ({ name }) => [filters.issues, filters.praise, filters.requests].includes(name);
  const statements = [...stated].sort((a, b) => wanted(b) - wanted(a) || a.end - a.start - (b.end - b.start)).map((each) => ({ ...each, kind: TONES[each.side], note: each.name }));
  const kept = [];
  for (const span of [...statements, ...aspectSpans(aspects ?? [])]) {
    if (kept.every(({ start, end }) => span.end <= start || span.start >= end)) kept.push(span);
  }
  return kept;
}

/** `correct(number, labels, show)` stores labels. The controls stay in place, and so keep the focus. */
export function rowItem(row, info, correct, filters) {
  const [text, notes] = [el("div"), soft()];
  const controls = ["sentiment", "sarcasm", "topic"].map((name) => {
    const change = ({ target }) => store({ [name]: target.value.trim() || null });
    const attributes = { name, change, "aria-label": `The ${name} of row ${row.row}` };
    if (name === "topic") return el("input", { ...attributes, list: "topics", maxlength: 200, placeholder: "topic", autocomplete: "off" });
    return el("select", attributes);
  });
  // The button confirms or undoes by the sentiment alone, so a topic that is just being stored cannot turn it round.
  const isSet = () => row.corrected.includes("sentiment");
  const undo = () => store(Object.fromEntries(row.corrected.map((name) => [name, null])));
  const button = el("button", { click: () => (isSet() ? undo() : store({ sentiment: row.sentiment })) });
  const undoOthers = el("button", { class: "chip", "aria-label": `Undo your changes to row ${row.row}`, click: undo }, "Undo");
  const edit = el("button", { class: "chip", "aria-label": `Edit the issues and aspects of row ${row.row}`, click: () => editRow(row, store) }, "Edit issues");
  const labelled = controls.map((control) => el("label", {}, el("span", { class: "soft" }, capital(control.name)), control));
  const item = el("li", { "data-row": row.row },
    el("span", { class: "number soft" }, row.row),
    el("div", {}, text, el("div", { class: "toolbar" }, notes, row.status === "ok" && edit, undoOthers)),
    row.status === "ok" ? el("div", { class: "labels" }, labelled, button) : soft(`Skipped: ${row.status}`),
  );

  function store(labels) {
    correct(row.row, labels, show);
  }

  function show(stored = row) {
    row = stored;
    for (const control of controls) {
      const label = row[control.name] ?? "";
      if (control.name in LABELS) {
        offer(control, [...new Set([...LABELS[control.name], label])].map((choice) => [choice, choice]), label);
        for (const option of control.options) option.disabled = !LABELS[control.name].includes(option.value);
        control.className = tone(label);
      } else if (control !== document.activeElement || !control.value) {
        control.value = label;
      }
    }
    const checked = row.corrected.length > 0;
    item.className = checked ? "corrected" : "";
    const marked = marks(row, filters).filter(({ end }) => end <= Array.from(row.text).length);
    const unmarked = row.stated.map(({ name }) => name).filter((name) => !marked.some(({ note }) => note === name));
    put(text, passage(row.text, marked));
    put(notes, [remarks(row, info), unmarked.length > 0 && `Also: ${unmarked.join("; ")}`].filter(Boolean).join(" · "));
    undoOthers.hidden = !checked || isSet();
    put(button, isSet() ? "Undo" : "Looks right").ariaLabel = `${button.textContent}: row ${row.row}`;
  }

  show();
  return item;
}
