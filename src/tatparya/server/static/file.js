// "Analyse a file": add it, choose its columns, and watch the work. review.js takes over then.

import { call } from "./api.js";
import { byId, capital, complain, counted, el, guarded, number, offer, put } from "./dom.js";
import { bringBack, clearReview, isModel, showReview, startReview } from "./review.js";
import { listSaved, sayWhatIsKept } from "./saved.js";

const STEPS = ["drop", "choose", "work", "review"];
const STAGES = {
  reading: "Reading the file",
  analysing: "Analysing the rows",
  comparing: "Finding issues, themes and copies",
  learning: "Learning from your corrections",
};
const form = byId("choose-step");
const fields = form.elements;
// A file that was picked, or the `name` and `id` of a job whose file the server holds.
let file = null;
let preview = null;
// The job that is open, which a further file joins.
let opened = null;
let saves = false;

// A reload finds the job again, with its corrections.
const jobPath = () => sessionStorage.getItem("job");
const currentStep = () => STEPS.find((name) => !byId(`${name}-step`).hidden);

export async function startFileView(info) {
  byId("most-upload").textContent = number(info.most_upload_bytes / 1e6);
  saves = Boolean(info.workspace);
  sayWhatIsKept(info);
  const add = guarded(async (added) => {
    if (!added) return;
    if (currentStep() === "work") throw new Error("Wait for the work to end before you add a file.");
    if (added.size > info.most_upload_bytes) {
      throw new Error(`${added.name} is larger than the limit of ${byId("most-upload").textContent} MB. Split it, or use tatparya analyze.`);
    }
    if (!isModel(added)) await addFile(added);
    else if (opened) await bringBack(added);
    else throw new Error("Open or analyse a sheet first. A downloaded model can then be brought in.");
  });
  byId("picker").addEventListener("change", ({ target }) => add(target.files[0]).then(() => (target.value = "")));
  acceptDrops(add);
  fields.sheet.addEventListener("change", guarded(readPreview));
  fields.encoding.addEventListener("change", guarded(readPreview));
  fields.column.addEventListener("change", drawSample);
  form.addEventListener("submit", guarded(analyse));
  byId("other-file").addEventListener("click", guarded(() => (opened ? goBack() : closeFile())));
  byId("cancel").addEventListener("click", guarded(() => call("POST", `${jobPath()}/cancel`)));
  startReview(info, { jobPath, follow, closeFile, chooseAgain });
  // While the page is open the job is in use.
  setInterval(() => jobPath() && call("GET", jobPath()).catch(() => null), 1000 * Math.min(info.keep_seconds / 4, 60));
  await (jobPath() ? follow() : showStart());
}

const openJob = guarded((id) => {
  sessionStorage.setItem("job", `jobs/${id}`);
  return follow();
});

function showStart() {
  showStep("drop");
  return listSaved(openJob);
}

function acceptDrops(add) {
  for (const name of ["dragover", "dragleave", "drop"]) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      byId("drop").classList.toggle("over", name === "dragover");
      if (name !== "drop") return;
      location.hash = "#file";
      const { files } = event.dataTransfer;
      if (files.length > 1) complain("Drop one file at a time.");
      else add(files[0]);
    });
  }
}

function showStep(step) {
  const moved = step !== currentStep();
  STEPS.forEach((name, at) => {
    byId(`${name}-step`).hidden = name !== step;
    byId("steps").children[at].ariaCurrent = name === step ? "step" : null;
  });
  if (moved) byId(`${step}-step`).querySelector("h1").focus();
}

function goBack() {
  file = null;
  showStep("review");
}

const isFurther = () => Boolean(opened) && (!file.id || opened.files.length > 1);

function startChoosing(chosen) {
  file = chosen;
  form.reset();
  for (const field of form.querySelectorAll(".first-file")) field.hidden = isFurther();
}

/** Make the earlier choices again, where this file offers them. */
function recall(choices) {
  for (const [name, value] of Object.entries(choices)) {
    const field = value && fields[name];
    if (value === true) field.checked = true;
    else if (field && [...(field.options ?? [{ value }])].some((option) => option.value === value)) field.value = value;
  }
  drawSample();
}

async function addFile(added) {
  showStep(opened ? "review" : "drop");
  startChoosing(added);
  put(fields.sheet);
  const invitation = byId("drop-title").textContent;
  byId("drop-title").textContent = `Reading ${file.name}…`;
  try {
    await readPreview();
  } catch (error) {
    if (!/encoding/.test(error.message)) {
      file = null;
      throw error;
    }
    drawPreview({ sheets: [], columns: [], sample: [], notes: [], question: error.message });
    byId("more").open = true;
  } finally {
    byId("drop-title").textContent = invitation;
  }
  if (opened) {
    const { column, date, date_order, rating, by } = opened.choices;
    recall({ column, date, date_order, rating, by });
  }
  showStep("choose");
}

/** Of several files the last is read again. For one, a new job replaces this one, unless that is `kept`. */
async function chooseAgain({ id, files, choices }, kept) {
  startChoosing({ id, name: files.at(-1), kept: kept || files.length > 1 });
  offer(fields.sheet, choices.sheet ? [[choices.sheet, choices.sheet]] : []);
  fields.encoding.value = choices.encoding ?? "";
  await readPreview();
  recall(choices);
  showStep("choose");
}

const sendFile = (path, query, method = "POST") =>
  call(method, path, { query: { ...query, name: file.name, file_of: file.id }, body: file.id ? undefined : file });

async function readPreview() {
  const query = { sheet: fields.sheet.value || null, encoding: fields.encoding.value || null };
  put(fields.column); // Nothing can be analysed by the columns of another sheet.
  drawPreview(await sendFile("preview", query));
}

function drawPreview(found) {
  preview = found;
  const pairs = (names) => names.map((name) => [name, name]);
  const { sheets, columns, column, rows, notes, question } = preview;
  byId("file-name").textContent = isFurther() && !file.id ? `Add ${file.name} to ${opened.name}` : file.name;
  const size = columns.length > 0 && `${counted(rows, "row")}, ${counted(columns.length, "column")}`;
  byId("file-facts").textContent = [size, ...notes, question].filter(Boolean).map(capital).join(". ");
  byId("sheet-field").hidden = sheets.length < 2;
  const sheet = fields.sheet.value;
  offer(fields.sheet, [...(sheet ? [] : [["", columns.length ? "The one with the texts" : "Choose…"]]), ...pairs(sheets)], sheet);
  offer(fields.column, [...(column == null ? [["", "Choose…"]] : []), ...pairs(columns)], column);
  for (const select of [fields.date, fields.rating]) offer(select, [["", "Find them"], ...pairs(columns)]);
  offer(fields.by, [["", "None"], ...pairs(columns)]);
  drawSample();
}

function drawSample() {
  const chosen = preview.columns.indexOf(fields.column.value);
  const line = (tag, cells) => el("tr", {}, cells.map((cell, at) => el(tag, { class: at === chosen && "chosen" }, cell)));
  put(byId("sample"), line("th", preview.columns), preview.sample.map((cells) => line("td", cells)));
  requestAnimationFrame(() => {
    byId("sample").parentElement.scrollLeft = byId("sample").querySelector(".chosen")?.offsetLeft ?? 0;
  });
}

async function analyse(event) {
  event.preventDefault();
  const query = Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
  drawProgress({ stage: "Sending the file" });
  try {
    const path = isFurther() ? `jobs/${opened.id}/files` : "jobs";
    const job = await (isFurther() && file.id ? sendFile(`${path}/last`, query, "PUT") : sendFile(path, query));
    sessionStorage.setItem("job", `jobs/${job.id}`);
  } catch (error) {
    showStep("choose");
    throw error;
  }
  await follow();
}

/** Watch the job until it ends, then go on to its rows or back to the choices. */
async function follow() {
  let job;
  while (["waiting", "running"].includes((job = await progress()).state)) {
    drawProgress(job);
    await pause(300);
  }
  if (job.state === "done" && !(job.error && file)) {
    opened = job;
    if (file) clearReview();
    if (file?.id && !file.kept) await forget(`jobs/${file.id}`);
    const edited = file && !file.id && preview.has_results && file;
    file = null;
    await showReview(job);
    showStep("review");
    if (edited) await bringBack(edited, job.choices);
  } else {
    if (!file) opened = null;
    if (opened) sessionStorage.setItem("job", `jobs/${opened.id}`);
    else sessionStorage.removeItem("job");
    await (file ? showStep("choose") : showStart());
    if (/date order|encoding/.test(job.error)) byId("more").open = true;
  }
  complain(job.error);
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** It asks until the server answers, since the work goes on meanwhile. */
async function progress() {
  for (;;) {
    try {
      const job = await call("GET", jobPath());
      complain(null);
      return job;
    } catch (error) {
      if (error.status === 404) return { state: "lost", error: "The server no longer holds your file. Add it again." };
      complain(`${error.message} Trying again…`);
      await pause(1500);
    }
  }
}

function drawProgress({ id, stage, done, total }) {
  const title = STAGES[stage] ?? stage ?? "Waiting to start";
  if (byId("stage").textContent !== title) byId("stage").textContent = title;
  const counting = stage === "analysing" && total > 0;
  if (counting) byId("bar").value = done / total;
  else byId("bar").removeAttribute("value");
  byId("so-far").textContent = counting ? `${number(done)} of ${counted(total, "row")}` : "This can take a moment.";
  byId("cancel").disabled = !id;
  showStep("work");
}

async function closeFile() {
  const path = jobPath();
  sessionStorage.removeItem("job");
  file = preview = opened = null;
  put(byId("sample"));
  clearReview();
  await showStart();
  if (path && !saves) await forget(path);
}

const forget = (path) => call("DELETE", path).catch((error) => error.status === 404 || Promise.reject(error));
