// How each task's result is drawn. `ask(endpoint, options)` runs a task on the typed text, whose language is `code`.

import { capital, el, excerpts, number, percent, scrolling, soft, tone } from "./dom.js";
import { senses } from "./senses.js";

const SCRIPTS = { kn: "Kannada", hi: "Devanagari", roman: "Everyday roman", iso: "ISO 15919" };
const MOST_WORDS = 2000;
const PARTS = {
  ADJ: "adjective", ADP: "adposition", ADV: "adverb", AUX: "auxiliary", CCONJ: "conjunction",
  DET: "determiner", INTJ: "interjection", NOUN: "noun", NUM: "number", PART: "particle",
  PRON: "pronoun", PROPN: "name", PUNCT: "mark", SCONJ: "subordinator", SYM: "symbol",
  VERB: "verb", X: "other",
};

export const CARDS = [
  { task: "sentiment", title: "Sentiment", hint: "and the words that decided", draw: sentiment },
  { task: "issues", title: "Issues", hint: "the problems that it states", draw: issues },
  { task: "aspects", title: "Aspects", hint: "what is praised or blamed", draw: aspects },
  { task: "language", title: "Language", hint: "and the text in other scripts", draw: language },
  { task: "sarcasm", title: "Sarcasm", hint: "is the opposite meant?", draw: sarcasm },
  { task: "keywords", title: "Keywords", hint: "what the text is about", draw: keywords },
  { task: "senses", title: "Word senses", hint: "which meaning an ambiguous word has", draw: senses, wide: true },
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
    spans.length > 0 && excerpts(text, spans),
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
  return found.length ? excerpts(text, aspectSpans(found)) : soft("Nothing in particular is praised or blamed.");
}

async function issues(text, ask) {
  const found = await ask("issues", { text: undefined, texts: [text] });
  if (!found.length) return soft("No concrete problem is stated.");
  return el("ul", { class: "found" }, found.map(({ name, quotes: [{ start, end }] }) =>
    el("li", {}, el("b", {}, name), " ", el("small", {}, Array.from(text).slice(start, end).join(""))),
  ));
}

/** A romanised text is put into ISO by way of its own script. What would not change is left out. */
async function language(text, ask, { info, code }) {
  const [own, isRoman] = code.split("-");
  const native = isRoman ? await ask("transliterate", { to: own }) : text;
  const names = { ...(own in SCRIPTS || own === "en" ? {} : { [own]: info.languages[own] }), ...SCRIPTS };
  const scripts = Object.keys(names).filter((to) => !(isRoman && to === "roman") && !(own === "mr" && to === "hi"));
  const written = await Promise.all(scripts.map((to) => ask("transliterate", { to, text: to === "iso" ? native : text })));
  const lines = scripts.map((to, at) => written[at] !== text && [
    el("dt", { class: "soft" }, names[to]),
    el("dd", {}, scrolling(names[to], written[at]), copier(names[to], written[at])),
  ]);
  return [el("p", { class: "verdict" }, info.languages[code]), el("dl", { class: "scripts" }, lines)];
}

/** Off loopback and without HTTPS a page has no clipboard, so the text is selected instead. */
function copier(name, text) {
  async function click({ target }) {
    getSelection().selectAllChildren(target.previousSibling);
    const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    target.textContent = copied ? "Copied" : "Selected";
  }
  return el("button", { class: "chip", "aria-label": `Copy the ${name} text`, click }, "Copy");
}

async function keywords(text, ask) {
  const found = await ask("keywords");
  return found.length ? el("ol", { class: "found" }, found.map(({ base }) => el("li", {}, base))) : soft("No keywords.");
}

async function tags(text, ask, { info, code }) {
  const [own] = code.split("-");
  if (info.lacking.tag.includes(own)) return soft(`tatparya has no tagger for ${info.languages[own]}.`);
  const tokens = await ask("tag");
  const words = tokens.slice(0, MOST_WORDS).map((token) => el("li", { title: `${token.pos} ${token.xpos}` },
    token.text,
    el("small", { class: "part" }, PARTS[token.pos] ?? token.pos),
    el("small", {}, [token.language !== "und" && token.language, token.lemma !== token.text && token.lemma].filter(Boolean).join(" · ")),
  ));
  return [
    scrolling("Parts of speech", el("ul", { class: "words" }, words)),
    tokens.length > MOST_WORDS && soft(`These are the first ${number(MOST_WORDS)} of ${number(tokens.length)} words.`),
  ];
}
