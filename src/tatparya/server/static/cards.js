// How each task's result is drawn. `ask(endpoint, options)` runs a task on the typed text.

import { capital, el, passage, percent, soft, tone } from "./dom.js";
import { senses } from "./senses.js";

const SCRIPTS = { kn: "Kannada", hi: "Devanagari", roman: "As typed", iso: "ISO 15919" };
const PARTS = {
  ADJ: "adjective", ADP: "adposition", ADV: "adverb", AUX: "auxiliary", CCONJ: "conjunction",
  DET: "determiner", INTJ: "interjection", NOUN: "noun", NUM: "number", PART: "particle",
  PRON: "pronoun", PROPN: "name", PUNCT: "mark", SCONJ: "subordinator", SYM: "symbol",
  VERB: "verb", X: "other",
};

export const CARDS = [
  { task: "sentiment", title: "Sentiment", hint: "and the words that decided", draw: sentiment },
  { task: "aspects", title: "Aspects", hint: "what is praised or blamed", draw: aspects },
  { task: "language", title: "Language", hint: "and the text in other scripts", draw: language },
  { task: "sarcasm", title: "Sarcasm", hint: "is the opposite meant?", draw: sarcasm },
  { task: "senses", title: "Word senses", hint: "which meaning an ambiguous word has", draw: senses, wide: true },
  { task: "keywords", title: "Keywords", hint: "what the text is about", draw: keywords, wide: true },
  { task: "tag", title: "Parts of speech", hint: "with each word's language and base form", draw: tags, wide: true },
];

export const aspectSpans = (found) =>
  found.map(({ start, end, polarity }) => ({ start, end, kind: polarity, note: polarity }));

function bars(scores) {
  const cells = Object.entries(scores).map(([label, score]) => [
    el("span", {}, label),
    el("div", { class: `track ${tone(label)}` }, el("div", { style: { width: `${100 * score}%` } })),
    el("span", {}, percent(score)),
  ]);
  return el("div", { class: "scores" }, cells);
}

function verdict(text, { label, status, evidence }, remarks, scores) {
  if (status !== "ok") return soft(`No answer: ${status}.`);
  const spans = evidence.filter((word) => "start" in word).map((word) => ({ ...word, kind: label }));
  return [
    el("p", { class: `verdict ${tone(label)}` }, capital(label), " ", el("small", {}, remarks.filter(Boolean).join(", "))),
    spans.length > 0 && passage(text, spans),
    bars(scores),
  ];
}

async function sentiment(text, ask) {
  const found = await ask("sentiment");
  return verdict(text, found, [found.unsure && "unsure", found.corrected && "read as sarcasm"], found.scores);
}

async function sarcasm(text, ask) {
  const found = await ask("sarcasm");
  return verdict(text, found, [], found.scores ?? { sarcastic: found.score });
}

async function aspects(text, ask) {
  const found = await ask("aspects");
  return found.length ? passage(text, aspectSpans(found)) : soft("Nothing in particular is praised or blamed.");
}

async function language(text, ask, info) {
  const [code, ...written] = await Promise.all([ask("language"), ...Object.keys(SCRIPTS).map((to) => ask("transliterate", { to }))]);
  const lines = Object.values(SCRIPTS).map((name, at) => [el("dt", { class: "soft" }, name), el("dd", {}, written[at])]);
  return [el("p", { class: "verdict" }, info.languages[code]), el("dl", { class: "scripts" }, lines)];
}

async function keywords(text, ask) {
  const found = await ask("keywords");
  if (!found.length) return soft("No keywords.");
  return passage(text, found.flatMap(({ spans }, rank) => spans.map(([start, end]) => ({ start, end, note: rank + 1 }))));
}

async function tags(text, ask) {
  const words = (await ask("tag")).map((token) => el("li", { title: `${token.pos} ${token.xpos}` },
    token.text,
    el("small", { class: "part" }, PARTS[token.pos] ?? token.pos),
    el("small", {}, [token.language !== "und" && token.language, token.lemma !== token.text && token.lemma].filter(Boolean).join(" · ")),
  ));
  return el("ul", { class: "words" }, words);
}
