// The first screen's list of saved files, and what it says about their keeping.

import { call } from "./api.js";
import { byId, counted, el, guarded, number, put } from "./dom.js";

export function sayWhatIsKept({ workspace, keep_seconds }) {
  byId("keeping").textContent = workspace
    ? `Your file is not changed. A copy, its results and your corrections are saved in ${workspace}, on the computer that runs this server, until you delete them here. Anyone who can use this page can open them.`
    : `Your file is not changed, and nothing is saved. The server holds it in memory until you close it here, or leave it unused for ${number(keep_seconds / 60)} minutes.`;
}

/** `open` is given the id of a job. */
export async function listSaved(open) {
  const remove = guarded(async ({ id, name }) => {
    if (!confirm(`Delete “${name}”, its results and your corrections for good?`)) return;
    await call("DELETE", `jobs/${id}`).finally(() => listSaved(open));
    byId("drop-step").querySelector("h1").focus();
  });
  const jobs = await call("GET", "jobs");
  byId("saved").hidden = jobs.length === 0;
  put(byId("saved-files"), jobs.map((job) => el("li", { class: "toolbar" },
    el("div", {}, el("strong", {}, job.name), el("p", { class: "soft" }, facts(job))),
    el("button", { "aria-label": `Open ${job.name}`, click: () => open(job.id) }, "Open"),
    el("button", { "aria-label": `Delete ${job.name}`, click: () => remove(job) }, "Delete"),
  )));
}

function facts({ added, files, rows, corrected }) {
  const time = new Date(added).toLocaleString("en-IN", { dateStyle: "medium", timeStyle: "short" });
  const size = rows == null ? "not analysed yet" : counted(rows, "row");
  return [`Added ${time}`, files > 1 && counted(files, "file"), size, corrected && `${number(corrected)} checked`].filter(Boolean).join(" · ");
}
