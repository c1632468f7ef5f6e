// Building the page. Text only ever becomes text nodes, so it cannot act as markup.

export const byId = (id) => document.getElementById(id);
export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`;
}

/** A label as a class name, if it is one that has a colour. A label may be the user's own word. */
export function tone(label) {
  return ["positive", "negative", "neutral", "sarcastic", "literal", "unsure"].includes(label) ? label : "";
}

export function el(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (name === "style") Object.assign(node.style, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return put(node, children);
}

/** Replace a node's children. Lists are flattened, and what is false or missing is left out. */
export function put(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

export const soft = (...children) => el("p", { class: "soft" }, children);

/** Fill a list with [value, label] pairs. */
export function offer(select, choices, chosen) {
  put(select, choices.map(([value, label]) => el("option", { value, selected: value === chosen }, label)));
  return select;
}

/** The text with its spans marked. Offsets count code points, which a string's indices do not. */
export function passage(text, spans) {
  const points = Array.from(text);
  const parts = [];
  let at = 0;
  for (const { start, end, kind, note } of [...spans].sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start < at || end > points.length) continue;
    const marked = el("mark", { class: tone(kind), "data-note": note }, points.slice(start, end).join(""));
    parts.push(points.slice(at, start).join(""), marked);
    at = end;
  }
  return el("p", { class: "passage" }, parts, points.slice(at).join(""));
}

const WHOLE = 400, AROUND = 40, EXCERPTS = 6;

/** A short text as a `passage`. Of a long one, only the words around its first marks. */
export function excerpts(text, spans) {
  const points = Array.from(text);
  if (points.length <= WHOLE) return passage(text, spans);
  const lines = spans.slice(0, EXCERPTS).map((span) => {
    let [from, to] = [span.start, span.end];
    while (from > 0 && (span.start - from < AROUND || /\S/.test(points[from - 1])) && span.start - from < 2 * AROUND) from--;
    while (to < points.length && (to - span.end < AROUND || /\S/.test(points[to])) && to - span.end < 2 * AROUND) to++;
    const shift = 1 - from;
    return passage(`…${points.slice(from, to).join("").replace(/\s/g, " ")}…`, [{ ...span, start: span.start + shift, end: span.end + shift }]);
  });
  return [lines, spans.length > EXCERPTS && soft(`And ${number(spans.length - EXCERPTS)} more.`)];
}

/** A box that scrolls if it is tall, which the keyboard can then reach. */
export const scrolling = (label, ...children) => el("div", { class: "tall", tabindex: 0, role: "region", "aria-label": label }, children);

/** Run `action` once its calls have paused. */
export function afterPause(milliseconds, action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

/** Run `action` one at a time: calls that come meanwhile make it run once more. */
export function inTurn(action) {
  let running = null;
  let again = false;
  async function run() {
    try {
      do {
        again = false;
        await action();
      } while (again);
    } finally {
      running = null;
    }
  }
  return () => {
    again = true;
    return (running ??= run());
  };
}

export function complain(message) {
  put(byId("problem"), message && capital(message)).hidden = !message;
}

/** An event handler whose failure is shown at the top of the page. */
export function guarded(action) {
  return async (...values) => {
    complain(null);
    try {
      await action(...values);
    } catch (error) {
      complain(error.message);
    }
  };
}
