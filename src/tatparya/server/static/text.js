// "Try a text": a card for each task, and on request a published method beside the default.

import { task } from "./api.js";
import { afterPause, byId, capital, el, inTurn, number, offer, put, soft } from "./dom.js";
import { CARDS } from "./cards.js";

const LONGEST = 100_000;
const EXAMPLES = {
  "ಕನ್ನಡ": "ಹತ್ತಿ ಬಟ್ಟೆ ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ, ಆದರೆ ಬೆಲೆ ಜಾಸ್ತಿ.",
  "हिन्दी": "मीठे आम की लस्सी बहुत बढ़िया थी, लेकिन डिलीवरी देर से हुई।",
  Kanglish: "biryani super agittu 👌 aadre service chennagilla",
  Hinglish: "wah kya service hai, sirf do ghante late aaya khana 👏",
  English: "The battery lasts for days, but the screen started flickering in a week.",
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

// These have learnt from English alone.
const FOR_ENGLISH = ["hbtsg", "bilstm-attention", "cnn-bilstm-attention"];

// The text that the cards answer for, with the code of its language. Null while there is none.
let current = null;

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

  function invite(message) {
    byId("cards").hidden = true;
    put(byId("nothing"), message).hidden = false;
  }

  /** As soon as the text changes, what is shown is marked as old, and answers on their way are dropped. */
  function outdate() {
    current = null;
    for (const { node } of panels) node.ariaBusy = "true";
    byId("spoken").textContent = "";
    if (typed.value.trim()) return;
    for (const { refresh } of panels) refresh();
    invite("The results appear here as you type. The text is not stored.");
  }

  const update = inTurn(async () => {
    const text = typed.value;
    if (!text.trim()) return;
    if (Array.from(text).length > LONGEST) return invite(`This page reads up to ${number(LONGEST)} characters. Save a longer text as a file, and analyse that.`);
    const found = await task("analyze", { text, tasks: ["language"] }).catch((error) => ({ status: error.message }));
    if (text !== typed.value) return;
    if (found.status !== "ok") return invite(`No answer: ${found.status}. tatparya reads English and eight Indian languages.`);
    current = { text, code: found.language };
    [byId("cards").hidden, byId("nothing").hidden] = [false, true];
    Promise.all(panels.map(({ refresh }) => refresh())).then(() => {
      const verdict = current && document.querySelector("#sentiment .verdict");
      byId("spoken").textContent = verdict ? `Sentiment: ${verdict.textContent}` : "";
    });
  });

  for (const [name, text] of Object.entries(EXAMPLES)) {
    const click = () => {
      typed.value = text;
      outdate();
      update();
    };
    byId("examples").append(el("button", { class: "chip", click }, name));
  }
  typed.addEventListener("input", outdate);
  typed.addEventListener("input", afterPause(300, update));
  byId("compare").addEventListener("change", update);
  byId("accurate").addEventListener("change", update);
  outdate();
  update();
}

/** One method's answer: the default's or, given `methods`, that of the one chosen among them. */
function panel(card, info, methods) {
  const select = methods.length ? el("select", { "aria-label": `Published method for ${card.title}` }) : null;
  const output = el("div");
  const node = el("div", { class: "panel" }, el("div", { class: "source" }, select ? ["Paper", select] : "Default"), output);

  async function answer({ text, code }) {
    if (info.encoder_methods.includes(select?.value) && !info.encoder) {
      return soft(`${METHODS[select.value]} needs the encoder, a download of 1.9 GB. Whoever runs this server can fetch it: tatparya models fetch labse`);
    }
    const options = select ? { method: select.value } : { accurate: byId("accurate").checked };
    try {
      return await card.draw(text, (name, more) => task(name, { text, ...options, ...more }), { info, code, method: options.method });
    } catch (error) {
      // A method that does not apply to this text is no alarm.
      return el("p", { class: error.status < 500 ? "soft" : "problem" }, capital(error.message));
    }
  }

  const refresh = inTurn(async () => {
    const asked = current;
    const suited = methods.filter((method) => asked?.code === "en" || !FOR_ENGLISH.includes(method));
    if (select) offer(select, suited.map((method) => [method, METHODS[method] ?? capital(method)]), select.value);
    node.hidden = Boolean(select) && !(byId("compare").checked && suited.length);
    if (node.hidden || !asked) return put(output);
    node.ariaBusy = "true";
    const drawn = await answer(asked);
    if (asked !== current) return;
    put(output, drawn);
    node.ariaBusy = null;
  });
  select?.addEventListener("change", refresh);
  return { node, refresh };
}
