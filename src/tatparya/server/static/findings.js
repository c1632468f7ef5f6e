// A job's findings. Each figure is a button that lists its rows.

import { byId, capital, counted, el, number, offer, percent, put, soft } from "./dom.js";

const LISTS = {
  issues: ["What to fix", "negative", 8],
  praise: ["What people praise", "positive", 4],
  requests: ["What people ask for", "", 3],
};
const ORDER = "Repeated texts count once towards the order.";
const FIRST_GROUPS = 5;
const unfolded = new Set();

export const foldFindings = () => unfolded.clear();

/** `only(filters)` lists some rows, and `rename(name, to)` changes an issue. */
export function drawFindings(found, by, { only, rename }) {
  function ranked(side) {
    const [title, kind, first] = LISTS[side];
    const most = Math.max(...found[side].map(({ rows }) => rows));
    const line = (issue) => el("li", { class: kind },
      figure([issue.name, issue.trend && el("b", { class: "trend" }, issue.trend)], issue.rows / most,
        `${counted(issue.rows, "row")} · ${percent(issue.rows / found.read)}`, () => only({ [side]: issue.name })),
      el("button", { class: "chip", "aria-label": `Edit ${issue.name}`, click: () => edit(issue, found[side], rename) }, "Edit"));
    const unsorted = found[side].some(({ rows }, at) => rows > found[side][at - 1]?.rows);
    return section(side, [title, " ", unsorted && el("small", {}, ORDER)], found[side].map(line), first);
  }
  const group = ({ name, rows, negative }) => el("li", { class: "negative" },
    figure(name || "(empty)", negative / rows, `${number(negative)} of ${number(rows)} · ${percent(negative / rows)}`,
      () => only({ group: name, sentiment: "negative" })));
  const hidden = found.hidden.length > 0 && el("p", { class: "toolbar soft" }, "Hidden:",
    found.hidden.map((name) => el("button", { class: "chip", "aria-label": `Show ${name} again`, click: () => rename(name, null) }, `${name} ↺`)));
  offer(byId("all-issues"), found.issues.map(({ name }) => [name, ""]));
  put(byId("findings"),
    el("div", {}, ranked("issues") || soft("No text states a concrete problem."), hidden, trend(found.periods, only)),
    el("div", {}, section("groups", `Negative texts by ${by}`, found.groups.map(group), FIRST_GROUPS), ranked("praise"), ranked("requests")));
}

function figure(name, share, count, click) {
  return el("button", { class: "figure", click },
    el("span", {}, name), " ", el("span", { class: "soft" }, count), el("i", { style: { width: `${100 * share}%` } }));
}

function section(key, title, lines, first) {
  const toggle = ({ target }) => (target.open ? unfolded.add(key) : unfolded.delete(key));
  const rest = lines.length > first &&
    el("details", { open: unfolded.has(key), toggle }, el("summary", { class: "soft" }, `${number(lines.length - first)} more`), el("ol", {}, lines.slice(first)));
  return lines.length > 0 && el("section", { id: `found-${key}` }, el("h2", {}, title), el("ol", {}, lines.slice(0, first)), rest);
}

function trend(periods, only) {
  const most = Math.max(1, ...periods.map(({ rows }) => rows));
  const column = ({ name, rows, negative }) => {
    const title = `${capital(name)}: ${number(negative)} of ${number(rows)} negative`;
    return el("button", { title, "aria-label": title, disabled: !negative, click: () => only({ period: name, sentiment: "negative" }) },
      el("i", { style: { height: `${(100 * (rows - negative)) / most}%` } }),
      el("i", { class: "negative", style: { height: `${(100 * negative) / most}%` } }));
  };
  const end = ({ name, rows, negative }) => el("span", {}, `${capital(name)}: ${number(negative)} of ${number(rows)}`);
  return periods.length > 1 && el("section", {},
    el("h2", {}, "Negative texts over time ", el("small", {}, "among all texts, in grey")),
    el("div", { id: "periods" }, periods.map(column)),
    el("p", { id: "period-ends", class: "soft" }, end(periods[0]), end(periods.at(-1))));
}

function edit({ name, covers }, others, rename) {
  const dialog = byId("edit-issue");
  const { to, undo } = dialog.querySelector("form").elements;
  to.value = name;
  undo.hidden = covers.length === 0;
  byId("covers").textContent = covers.length ? `You gave this name to: ${covers.join("; ")}.` : "";
  offer(byId("other-issues"), others.filter((other) => other.name !== name).map((other) => [other.name, ""]));
  dialog.returnValue = "";
  dialog.onclose = () => {
    const chosen = { save: to.value, hide: "hide", undo: null }[dialog.returnValue];
    if (chosen !== undefined && chosen !== name) rename(name, chosen);
  };
  dialog.showModal();
  to.select();
}
