// Calling the server. If it wants a token, the person is asked, and the tab remembers it.

import { el } from "./dom.js";

let asking = null;

function askForToken(wasWrong) {
  return (asking ??= new Promise((resolve) => {
    const input = el("input", { type: "password", required: true, pattern: " *[!-~]+ *", autocomplete: "off" });
    const question = wasWrong ? "That token is wrong. Enter it again" : "Enter this server's token";
    const form = el("form", { method: "dialog" }, el("label", {}, question, input), el("button", { class: "primary" }, "Continue"));
    const dialog = el("dialog", { class: "card", "aria-label": "Token", close }, form);
    function close() {
      if (input.validity.valid) sessionStorage.setItem("token", input.value.trim());
      dialog.remove();
      asking = null;
      resolve();
    }
    document.body.append(dialog);
    dialog.showModal();
  }));
}

/** The server's response, whatever its status. `body` is a file, JSON text, or a value to send as JSON. */
export async function send(method, path, body) {
  const asItIs = body instanceof Blob || typeof body === "string";
  for (;;) {
    const token = sessionStorage.getItem("token");
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    if (body !== undefined) headers["Content-Type"] = body instanceof Blob ? "application/octet-stream" : "application/json";
    const response = await fetch(path, { method, headers, body: asItIs ? body : JSON.stringify(body) }).catch(() => {
      throw new Error("The server does not answer. Is it still running?");
    });
    if (response.status !== 401) return response;
    if (token === sessionStorage.getItem("token")) await askForToken(Boolean(token));
  }
}

async function accepted(method, path, { query = {}, body } = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null));
  const response = await send(method, `/api/${path}?${given}`, body);
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  throw Object.assign(new Error(detail), { status: response.status });
}

export async function call(method, path, options) {
  const response = await accepted(method, path, options);
  return response.status === 204 ? null : response.json();
}

export async function task(name, body) {
  return (await call("POST", name, { body })).result;
}

export async function download(path, query, name) {
  const href = URL.createObjectURL(await (await accepted("GET", path, { query })).blob());
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
