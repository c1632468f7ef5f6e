// The senses of a text's words, and the graph that decided one of them.

import { el, excerpts, percent, put, soft, svg } from "./dom.js";

const MOST_GRAPHS = 50;
const GAP = 18;
const LETTER = 8.2; // a generous width, in the graph's units

const meaning = (synset) => synset.english || synset.gloss;

function shortened(text, most) {
  const letters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

export async function senses(text, ask, { info, code, method }) {
  const graphs = await ask("sense-graphs");
  if (!graphs.length) {
    const [own] = code.split("-");
    const lacking = own === "en" ? !info.english_senses : info.lacking.senses.includes(own);
    return soft(lacking ? `${info.languages[own]} words need a wordnet on the server: tatparya models fetch wordnet-${own}` : "No ambiguous word that this method knows.");
  }
  const total = graphs.length < MOST_GRAPHS ? graphs.length : (await ask("senses")).length;
  const shown = el("div");
  const buttons = graphs.map(({ sense }, at) => el("button", { class: "chip", click: () => choose(at) }, sense.text));
  function choose(chosen) {
    buttons.forEach((button, at) => (button.ariaPressed = String(at === chosen)));
    put(shown, figure(graphs[chosen], method));
  }
  choose(0);
  return [
    excerpts(text, graphs.map(({ sense }) => ({ ...sense, note: shortened(meaning(sense.synset), 24) }))),
    graphs.length > 1 && el("div", { class: "toolbar", role: "group", "aria-label": "The word to draw" }, buttons),
    total > graphs.length && soft(`These are the first ${graphs.length} of ${total} ambiguous words. The API's /api/senses gives all.`),
    shown,
  ];
}

/** The word's senses stand on the left, and its context on the right. A paper's scores are no probabilities. */
function figure({ sense, dots, lines, height, hidden_edges: hidden }, method) {
  const own = Object.keys(sense.scores).length;
  const labels = dots.map(({ word, synset, score }, at) => {
    if (at < own) return `${shortened(meaning(synset), 26)} · ${method ? score.toFixed(3) : percent(score)}`;
    return shortened(word.text, 20) + (synset ? `: ${shortened(meaning(synset), 22)}` : "");
  });
  const left = Math.min(...dots.map(({ x }, at) => x - GAP - (at < own ? LETTER * labels[at].length : 0)));
  const right = Math.max(...dots.map(({ x }, at) => x + GAP + (at < own ? 0 : LETTER * labels[at].length)));
  const width = right - left;
  const drawing = svg("svg",
    {
      class: "graph", viewBox: `${left} 0 ${width} ${height}`, role: "img",
      "aria-label": `The senses of ${sense.text}: ${labels.slice(0, own).join("; ")}`,
      style: { width: "100%", maxWidth: `${width}px`, minWidth: `${0.7 * width}px` },
    },
    lines.map((line) => svg("path", { class: line.kind, d: line.path, "stroke-width": line.width })),
    dots.map(({ x, y, radius, kind, synset }, at) => svg("g", {},
      synset && svg("title", {}, synset.gloss),
      svg("circle", { class: kind, cx: x, cy: y, r: radius }),
      svg("text", { class: kind, x: at < own ? x - GAP : x + GAP, y, "text-anchor": at < own ? "end" : "start" }, labels[at]),
    )),
  );
  // With no word for the chosen sense, every line would lead away from the answer.
  const deciding = [...new Set(sense.evidence.map((word) => word.text))];
  const isDrawn = lines.some(({ kind }) => kind === "chosen");
  return [
    el("p", {}, el("b", {}, sense.text), `: ${sense.synset.gloss}. `,
      deciding.length ? ["Decided by ", el("b", {}, deciding.join(", ")), "."] : "No one word around it decided, so this is its likeliest sense overall.",
    ),
    soft(labels.slice(0, own).join("; ")),
    isDrawn && el("div", { class: "drawing" }, el("div", { class: "scroll" }, drawing), soft(
      "A thicker line is a stronger tie to the context. A dashed one speaks for a sense that lost.",
      hidden > 0 && ` ${hidden} weaker lines are left out.`,
    )),
  ];
}
