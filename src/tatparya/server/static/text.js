// "Try a text": a card for each task, with a published method beside the default.

import { task } from "./api.js";
import { afterPause, byId, capital, el, inTurn, offer, put, soft } from "./dom.js";
import { CARDS } from "./cards.js";

const LONGEST = 4000;
const EXAMPLES = {
  "ಕನ್ನಡ": "ಹತ್ತಿ ಬಟ್ಟೆ ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ, ಆದರೆ ಬೆಲೆ ಜಾಸ್ತಿ.",
  "हिन्दी": "आम बहुत मीठे और रसीले थे, लेकिन डिलीवरी देर से हुई।",
  Kanglish: "biryani super agittu guru 👌 aadre service chennagilla",
  Hinglish: "wah kya service hai, sirf do ghante late aaya khana 👏",
  English: "The battery lasts for days, but the screen cracked in a week.",
};
const METHODS = {
  tnt: "TnT",
  "tnt-grouped": "TnT, grouped tags",
  kbert: "K-BERT",
  hbtsg: "HBTSG",
  "bilstm-attention": "BiLSTM with attention",
  "cnn-bilstm-attention": "CNN-BiLSTM with attention",
  pagerank: "PageRank",
};

export function startTextView(info) {
  const typed = byId("typed");
  const panels = [];
  for (const card of CARDS) {
    const methods = info.methods[card.task] ?? [];
    const own = [panel(card, info, []), ...(methods.length ? [panel(card, info, methods)] : [])];
    const title = el("h2", {}, card.title, " ", el("small", {}, card.hint));
    const body = el("div", { class: "panels" }, own.map(({ node }) => node));
    byId("cards").append(el("section", { id: card.task, class: card.wide ? "card wide" : "card" }, title, body));
    panels.push(...own);
  }

  async function update() {
    const length = Array.from(typed.value).length;
    byId("cards").hidden = !typed.value.trim() || length > LONGEST;
    byId("nothing").hidden = !byId("cards").hidden;
    byId("nothing").textContent = length > LONGEST
      ? `This page shows up to ${LONGEST.toLocaleString("en")} characters. Save a longer text as a file, and analyse that.`
      : "The results appear here as you type. The text is not stored.";
    await Promise.all(panels.map(({ refresh }) => refresh()));
    const verdict = !byId("cards").hidden && document.querySelector("#sentiment .verdict");
    byId("spoken").textContent = verdict ? `Sentiment: ${verdict.textContent}` : "";
  }

  for (const [name, text] of Object.entries(EXAMPLES)) {
    const click = () => {
      typed.value = text;
      update();
    };
    byId("examples").append(el("button", { class: "chip", click }, name));
  }
  typed.addEventListener("input", afterPause(300, update));
  byId("compare").addEventListener("change", update);
  byId("accurate").addEventListener("change", update);
  update();
}

/** One method's answer: the default's or, given `methods`, that of the one chosen among them. */
function panel(card, info, methods) {
  const choices = methods.map((method) => [method, METHODS[method] ?? capital(method)]);
  const select = methods.length ? offer(el("select", { "aria-label": `Published method for ${card.title}` }), choices) : null;
  const output = el("div");
  const node = el("div", { class: "panel" }, el("div", { class: "source" }, select ? ["Paper", select] : "Default"), output);

  async function answer(text) {
    if (select?.value === "kbert" && !info.encoder) {
      return soft("K-BERT needs the encoder, a download of 1.9 GB. Whoever runs this server can fetch it: tatparya models fetch labse");
    }
    const options = select ? { method: select.value } : { accurate: byId("accurate").checked };
    try {
      return await card.draw(text, (name, more) => task(name, { text, ...options, ...more }), info, options.method);
    } catch (error) {
      // A method that does not apply to this text is no alarm.
      return el("p", { class: error.status < 500 ? "soft" : "problem" }, capital(error.message));
    }
  }

  const refresh = inTurn(async () => {
    node.hidden = Boolean(select) && !byId("compare").checked;
    if (node.hidden || byId("cards").hidden) return put(output);
    node.ariaBusy = "true";
    put(output, await answer(byId("typed").value));
    node.ariaBusy = null;
  });
  select?.addEventListener("change", refresh);
  return { node, refresh };
}
