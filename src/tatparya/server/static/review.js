// A finished job: its finding, its rows behind filters, learning, and the downloads.

import { call, download } from "./api.js";
import { afterPause, byId, capital, counted, el, guarded, inTurn, number, offer, percent, put, tone } from "./dom.js";
import { rowItem } from "./row.js";

const PAGE = 50;
const KINDS = { unsure: "Unsure, to check", copies: "Copies", corrected: "Checked by you", skipped: "Skipped" };
const filters = byId("filters");
let info, steps, job;
let offset = 0;
let saving = Promise.resolve();
let unsaved = false;

export function startReview(given, fileSteps) {
  [info, steps] = [given, fileSteps];
  const from = guarded((first) => {
    offset = first;
    return loadRows();
  });
  const turn = (pages) => from(offset + pages * PAGE).then(() => byId("matching").focus());
  const search = afterPause(250, () => from(0));
  filters.addEventListener("input", ({ target }) => (target.name === "search" ? search() : from(0)));
  filters.addEventListener("submit", (event) => event.preventDefault());
  byId("earlier").addEventListener("click", () => turn(-1));
  byId("later").addEventListener("click", () => turn(1));
  onClick("get-report", () => save("report", {}, "report.html"));
  onClick("get-model", () => save("model", {}, "model.zip"));
  onClick("get-table", async () => {
    await save("table", { format: byId("format").value }, `analysed.${byId("format").value}`);
    unsaved = false;
  });
  onClick("learn", async () => {
    await call("POST", `${steps.jobPath()}/learn`);
    await steps.follow();
  });
  onClick("close-file", async () => {
    if (unsaved && !confirm("You have not downloaded the table since your last correction. Close the file and lose it?")) return;
    unsaved = false;
    await steps.closeFile();
  });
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

export function showReview(finished) {
  job = finished;
  byId("group-name").textContent = job.by;
  offset = 0;
  return loadRows();
}

const loadRows = inTurn(async () => {
  // An option's value is JSON, since an empty cell is a group and "all" is not.
  const given = [...new FormData(filters)].filter(([, value]) => value);
  const query = Object.fromEntries(given.map(([name, value]) => [name, name === "search" ? value : JSON.parse(value)]));
  const { matching, rows, counts } = await call("GET", `${steps.jobPath()}/rows`, { query: { ...query, offset, limit: PAGE } });
  drawCounts(counts);
  put(byId("rows"), rows.map((row) => rowItem(row, info, correct)));
  byId("matching").textContent = rows.length
    ? `${number(offset + 1)} to ${number(offset + rows.length)} of ${counted(matching, "row")}`
    : "No row matches.";
  byId("earlier").hidden = offset === 0;
  byId("later").hidden = offset + PAGE >= matching;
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
    unsaved = true;
    drawCounts((await call("GET", path, { query: { limit: 1 } })).counts);
  }));
}

function drawCounts(counts) {
  const names = { only: KINDS, language: info.languages };
  for (const select of filters.querySelectorAll("select")) {
    const found = new Map(Object.entries(counts[select.name] ?? {}));
    if (select.value && !found.has(JSON.parse(select.value))) found.set(JSON.parse(select.value), 0);
    const label = (value) => names[select.name]?.[value] ?? (value || "(empty)");
    const choices = [...found].map(([value, count]) => [JSON.stringify(value), `${label(value)} (${number(count)})`]);
    offer(select, [["", "All"], ...choices], select.value).parentElement.hidden = !found.size;
  }
  offer(byId("topics"), Object.keys(counts.topic ?? {}).map((topic) => [topic, ""]));
  drawFinding(Object.entries(counts.sentiment ?? {}), counts.only);
  drawLearning(counts.only.corrected);
}

function drawFinding(sentiments, { skipped, copies }) {
  const read = sentiments.reduce((total, [, count]) => total + count, 0);
  const negative = sentiments.find(([label]) => label === "negative")?.[1] ?? 0;
  byId("finding").textContent = read
    ? `${number(negative)} of ${counted(read, "text")} ${negative === 1 || read === 1 ? "is" : "are"} negative`
    : "No row could be read";
  const facts = `${job.name}, column “${job.column}”: ${counted(job.total, "row")}, ${number(skipped)} skipped, ${number(copies ?? 0)} repeated`;
  byId("job-facts").textContent = `${[facts, ...job.notes.map(capital)].join(". ")}.`;
  put(byId("shares"), sentiments.map(([label, count]) => el("div", { class: tone(label), style: { flex: count } })));
  put(byId("legend"), sentiments.map(([label, count]) => el("span", { class: tone(label) }, el("b", {}, percent(count / read)), ` ${label}`)));
}

function drawLearning(checked) {
  const learnt = job.learnt_from > 0 && `The model learnt from ${counted(job.learnt_from, "row")} and changed ${counted(job.relabelled, "other label")}.`;
  const advice = checked
    ? `You have checked ${counted(checked, "row")}. The downloads include your labels.`
    : "Is a label wrong? Change it below. The sentiment model can then learn from your corrections.";
  byId("learning-state").textContent = [learnt, advice].filter(Boolean).join(" ");
  byId("learn").disabled = !checked;
  byId("get-model").hidden = !learnt;
}
