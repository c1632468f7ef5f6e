import { call } from "./api.js";
import { byId, complain, guarded } from "./dom.js";
import { startFileView } from "./file.js";
import { startTextView } from "./text.js";

function showView() {
  const view = location.hash === "#file" ? "file" : "text";
  for (const name of ["text", "file"]) {
    byId(`${name}-view`).hidden = name !== view;
    document.querySelector(`nav a[href="#${name}"]`).ariaCurrent = name === view ? "page" : null;
  }
  if (view === "text") complain(null);
}

guarded(async () => {
  const info = await call("GET", "info");
  for (const option of document.querySelectorAll(".needs-encoder")) option.hidden = !info.encoder;
  startTextView(info);
  const resumed = startFileView(info);
  addEventListener("hashchange", showView);
  showView();
  await resumed;
})();
