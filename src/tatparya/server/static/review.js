// A finished job: its finding, its rows behind filters, learning, and the downloads.

import { call, download } from "./api.js";
import { afterPause, byId, capital, counted, el, guarded, inTurn, number, offer, percent, put, tone } from "./dom.js";
import { drawFindings, foldFindings } from "./findings.js";
import { rowItem } from "./row.js";

const PAGE = 50;
const KINDS = { unsure: "Unsure, to check", copies: "Copies", corrected: "Checked by you", skipped: "Skipped" };
const filters = byId("filters");
let info, steps, job;
// Pages are told by row numbers, since correcting a row may take it out of those that match.
let place = {};
let shown = [];
let saving = Promise.resolve();
let checked = 0;
let renamed = false;
let taken = null;

export function startReview(given, fileSteps) {
  [info, steps] = [given, fileSteps];
  const from = guarded((wanted) => {
    place = wanted;
    return loadRows();
  });
  const search = afterPause(250, () => from({}));
  filters.addEventListener("input", ({ target }) => (target.name === "search" ? search() : from({})));
  filters.addEventListener("submit", (event) => event.preventDefault());
  for (const button of document.querySelectorAll(".earlier, .later")) {
    const next = () => (button.matches(".later") ? { after: shown.at(-1)?.row } : { before: shown[0]?.row });
    button.addEventListener("click", () => saving.then(() => from(next())).then(() => byId("matching").focus()));
  }
  onClick("get-report", () => save("report", {}, "report.html"));
  onClick("get-model", () => save("model", {}, "model.zip"));
  onClick("get-table", async () => {
    await save("table", { format: byId("format").value }, `analysed.${byId("format").value}`);
    sessionStorage.setItem("downloaded", job.id);
  });
  onClick("learn", async () => {
    await call("POST", `${steps.jobPath()}/learn`);
    await steps.follow();
  });
  byId("add-file").addEventListener("click", () => byId("picker").click());
  onClick("close-file", () => mayLeave() && steps.closeFile());
  onClick("choose-again", () => mayLeave() && steps.chooseAgain(job, Boolean(info.workspace) && isEdited()));
  onClick("remove-file", async () => {
    if (!confirm(`Remove “${job.files.at(-1)}”, and your corrections to its rows, for good?`)) return;
    await call("DELETE", `${steps.jobPath()}/files/last`);
    resetFilters();
    await steps.follow();
  });
  byId("bring").addEventListener("click", () => byId("bring-picker").click());
  byId("bring-picker").addEventListener("change", ({ target }) => guarded(bringBack)(target.files[0]).then(() => (target.value = "")));
}

export const isModel = (file) => /\.zip$/i.test(file.name);

/** A downloaded model, or a table with the `choices` by which it is read. */
export async function bringBack(file, choices = {}) {
  if (!file) return;
  await saving;
  if (isModel(file)) {
    await call("PUT", `${steps.jobPath()}/model`, { body: file });
    return steps.follow();
  }
  const { column, sheet, encoding } = choices;
  const { rows } = await call("PUT", `${steps.jobPath()}/table`, { query: { name: file.name, column, sheet, encoding }, body: file });
  await showReview(job, `${file.name} has ${rows ? `changed the labels of ${counted(rows, "row")}` : "no new corrections"}.`);
  byId("learning").scrollIntoView({ block: "nearest" });
}

const isEdited = () => checked > 0 || renamed;

function mayLeave() {
  const unsaved = !info.workspace && isEdited() && sessionStorage.getItem("downloaded") !== job.id;
  return !unsaved || confirm("You have not downloaded the table since your last correction. Go on and lose it?");
}

/** A button's action, after any correction that is still on its way. */
function onClick(id, action) {
  const button = byId(id);
  button.addEventListener("click", async () => {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    await saving;
    await guarded(action)();
    button.ariaBusy = null;
  });
}

const save = (what, query, name) => download(`${steps.jobPath()}/${what}`, query, `${job.name.replace(/\.[^.]*$/, "")}-${name}`);

export function showReview(finished, news = null) {
  [job, taken] = [finished, news];
  byId("group-name").textContent = job.by;
  byId("remove-file").hidden = job.files.length < 2;
  place = {};
  return Promise.all([loadFindings(), loadRows()]);
}

const actions = {
  only: guarded(async (wanted) => {
    resetFilters();
    for (const [name, value] of Object.entries(wanted)) offer(filters.elements[name], [[JSON.stringify(value), value]]);
    place = {};
    await loadRows();
    filters.scrollIntoView();
    byId("matching").focus();
  }),
  rename: guarded(async (name, to) => {
    await call("PATCH", `${steps.jobPath()}/findings`, { body: { name, to } });
    sessionStorage.removeItem("downloaded");
    resetFilters();
    await showReview(job);
    byId("findings").focus({ preventScroll: true });
  }),
};

const loadFindings = inTurn(async () => {
  const found = await call("GET", `${steps.jobPath()}/findings`);
  renamed = found.hidden.length > 0 || [found.issues, found.praise, found.requests].flat().some(({ covers }) => covers.length);
  drawFindings(found, job.by, actions);
});

export function clearReview() {
  foldFindings();
  resetFilters();
  for (const id of ["rows", "findings"]) put(byId(id));
}

function resetFilters() {
  for (const select of filters.querySelectorAll("select")) put(select);
  filters.reset();
}

/** An option's value is JSON, since an empty cell is a group and "all" is not. */
function chosen() {
  const given = [...new FormData(filters)].filter(([, value]) => value);
  return Object.fromEntries(given.map(([name, value]) => [name, name === "search" ? value : JSON.parse(value)]));
}

const loadRows = inTurn(async () => {
  const page = await call("GET", `${steps.jobPath()}/rows`, { query: { ...chosen(), ...place, limit: PAGE } });
  const { matching, passed } = page;
  shown = page.rows;
  drawCounts(page);
  put(byId("rows"), shown.map((row) => rowItem(row, info, correct, chosen())));
  byId("matching").textContent = shown.length
    ? `${number(passed + 1)} to ${number(passed + shown.length)} of ${counted(matching, "row")}`
    : "No row matches.";
  for (const button of document.querySelectorAll(".earlier")) button.hidden = passed === 0;
  for (const button of document.querySelectorAll(".later")) button.hidden = passed + shown.length >= matching;
});

/** Corrections go one at a time, in order. `show` gets the row as the server now has it, or nothing. */
function correct(row, labels, show) {
  const path = `${steps.jobPath()}/rows`;
  saving = saving.then(guarded(async () => {
    let stored;
    try {
      stored = await call("PATCH", `${path}/${row}`, { body: labels });
    } finally {
      show(stored);
    }
    sessionStorage.removeItem("downloaded");
    drawCounts(await call("GET", path, { query: { ...chosen(), limit: 1 } }));
    await loadFindings();
  }));
}

function drawCounts({ counts, totals, unlearnt }) {
  const names = { only: KINDS, language: info.languages };
  for (const select of filters.querySelectorAll("select")) {
    const found = new Map(Object.entries(counts[select.name] ?? {}));
    if (select.value && !found.has(JSON.parse(select.value))) found.set(JSON.parse(select.value), 0);
    const label = (value) => names[select.name]?.[value] ?? (value || "(empty)");
    const choices = [...found].map(([value, count]) => [JSON.stringify(value), `${label(value)} (${number(count)})`]);
    offer(select, [["", "All"], ...choices], select.value).parentElement.hidden = !(select.name in counts);
  }
  offer(byId("topics"), Object.keys(counts.topic ?? {}).map((topic) => [topic, ""]));
  checked = totals.only.corrected;
  drawFinding(Object.entries(totals.sentiment ?? {}), totals.only);
  drawLearning(unlearnt);
}

function drawFinding(sentiments, { skipped, copies }) {
  const read = sentiments.reduce((total, [, count]) => total + count, 0);
  const negative = sentiments.find(([label]) => label === "negative")?.[1] ?? 0;
  byId("finding").textContent = read
    ? `${number(negative)} of ${counted(read, "text")} ${negative === 1 || read === 1 ? "is" : "are"} negative`
    : "No row could be read";
  const facts = `${job.files.join(", ")}, column “${job.column}”: ${counted(job.total, "row")}, ${number(skipped)} skipped, ${number(copies ?? 0)} repeated`;
  byId("job-facts").textContent = [facts, ...job.notes.map(capital)].map((part) => part.replace(/\.?$/, ".")).join(" ");
  put(byId("shares"), sentiments.map(([label, count]) => el("div", { class: tone(label), style: { flex: count } })));
  put(byId("legend"), sentiments.map(([label, count]) => el("button", { class: `chip ${tone(label)}`, click: () => actions.only({ sentiment: label }) }, el("b", {}, percent(count / read)), ` ${label}`)));
}

function drawLearning(unlearnt) {
  const brought = job.brought_model && "The labels come from the model that you brought.";
  const learnt = job.learnt_from > 0 && `The model learnt from ${counted(job.learnt_from, "row")} and changed ${counted(job.relabelled, "other label")}.`;
  const advice = checked
    ? `You have checked ${counted(checked, "row")}. The downloads include your labels.`
    : "Is a label wrong? Change it below. The sentiment model can then learn from your corrections.";
  byId("learning-state").textContent = [taken, brought, learnt, learnt && unlearnt && "Your corrections have changed since.", advice].filter(Boolean).join(" ");
  byId("learn").disabled = !((checked || brought) && unlearnt);
  byId("get-model").hidden = !(brought || (learnt && checked));
}
