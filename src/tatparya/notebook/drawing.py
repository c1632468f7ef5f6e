"""Results as HTML. Every value is escaped, and colours suit a light or a dark notebook."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from markupsafe import Markup

from tatparya.notebook import PARTS_SHOWN, ROWS_SHOWN
from tatparya.text.tokens import as_text

_CHARACTERS = 400
_TONES = {"positive": "#1f9d6b", "negative": "#e0523f", "sarcastic": "#e0523f"}
_PLAIN_TONE = "#7d8db0"
_CELL = "text-align:left;vertical-align:top;line-height:1.8;max-width:34em"


def one(result: Any) -> str:
    """A result on its own: a verdict, a sense or one text's analysis."""
    if hasattr(result, "synset"):
        return _block(_sense(result))
    if hasattr(result, "label"):
        return _block(_verdict(result), _bars(getattr(result, "scores", {})))
    cells = _analysis(vars(result))
    return _block(_table((), [(_soft(name), cell) for name, cell in cells.items()]))


def parts(text: object, found: Sequence[Any], table: Any) -> str:
    """One text with what was found in it marked, over a table of the first of those things."""
    listed = _table(table.columns, table.rows()) if found else _soft("Nothing was found.")
    return _block(_marked(text, found), listed, _more(table.height, len(found)))


def many(task: str, labels: Sequence[Any], texts: Sequence[Any], results: Sequence[Any]) -> str:
    """The first results, beside their texts if those are known."""
    rows = [
        (label, _marked(text, _spans(result)), _cell(result))
        for label, text, result in zip(labels, texts, results, strict=False)
    ]
    return _block(_table(("", "text", task), rows), _more(len(rows), len(results)))


def analyses(results: Sequence[Any]) -> str:
    """One result more than is shown says that more follow."""
    cells = [_analysis(vars(result)) for result in results[:ROWS_SHOWN]]
    if not cells:
        return _block(_soft("No results are left."))
    rows = [list(own.values()) for own in cells]
    more = f"The next {ROWS_SHOWN} results are shown." * (len(results) > ROWS_SHOWN)
    return _block(_table(list(cells[0]), rows), _soft(more))


def copies(found: Any, quotes: Sequence[Sequence[tuple[Any, Any]]]) -> str:
    """The first groups, each with the labels and texts of its first members."""
    kinds = defaultdict(set)
    for pair in found.pairs:
        kinds[pair.a].add(pair.kind)
    line, rows = Markup("<div>{} {}</div>"), []
    for group, quoted in zip(found.groups, quotes, strict=False):
        kind = ", ".join(sorted({kind for at in group for kind in kinds.get(at, ())}))
        members = (line.format(_soft(label), _marked(text, ())) for label, text in quoted)
        rows.append((len(group), kind, Markup().join(members)))
    table = _table(("size", "kind", "first texts"), rows) if rows else _soft("No copies.")
    return _block(table, _more(len(rows), len(found.groups)))


def _analysis(fields: Mapping[str, Any]) -> dict[str, Markup]:
    cells = {name: _cell(value) for name, value in fields.items() if name != "status"}
    text = _marked(fields["text"], fields.get("aspects", ()))
    return cells | {"text": text, "status": _cell(fields["status"])}


def _cell(value: Any) -> Markup:
    if isinstance(value, list):
        return Markup(" ").join(
            [*map(_part, value[:PARTS_SHOWN]), "…" * (len(value) > PARTS_SHOWN)]
        )
    if hasattr(value, "synset"):
        return _sense(value)
    if hasattr(value, "label"):
        return _verdict(value)
    return _marked(f"{value:.3f}" if isinstance(value, float) else value, ())


def _part(part: Any) -> Markup:
    return _mark(_short(getattr(part, "term", None) or part.text), *_note(part))


def _note(part: Any) -> tuple[str, str | None]:
    """What is said of a span, and the label that colours it."""
    if synset := getattr(part, "synset", None):
        return synset.english or synset.gloss, None
    polarity = getattr(part, "polarity", None)
    return polarity or getattr(part, "pos", getattr(part, "kind", "")), polarity


def _verdict(result: Any) -> Markup:
    if result.status != "ok":
        return _soft(result.status)
    score = result.scores[result.label] if hasattr(result, "scores") else result.score
    remarks = [
        f"{score:.0%}" + " sarcastic" * (not hasattr(result, "scores")),
        "unsure" * getattr(result, "unsure", False),
        "read as sarcasm" * getattr(result, "corrected", False),
    ]
    words = [_mark(_short(word.text), "", result.label) for word in _spans(result)]
    tone = _TONES.get(result.label, "inherit")
    label = Markup('<b style="color:{}">{}</b>').format(tone, result.label)
    return Markup(" ").join([label, _soft(", ".join(filter(None, remarks))), *words])


def _bars(scores: Mapping[str, float]) -> Markup:
    bar = Markup('<div style="width:{:.1f}em;height:.7em;margin:.55em 0;background:{}"></div>')
    rows = [
        (label, f"{score:.0%}", bar.format(10 * score, _TONES.get(label, _PLAIN_TONE)))
        for label, score in scores.items()
    ]
    return _table((), rows)


def _sense(sense: Any) -> Markup:
    if not sense.synset:
        return Markup("{} {}").format(_part(sense), _soft("is not in the inventory"))
    score = f"{sense.scores[sense.synset.id]:.2f}"
    return Markup("{} {} {}").format(_part(sense), sense.synset.gloss, _soft(score))


def _spans(result: Any) -> list[Any]:
    """What to mark in a result's text: the evidence for a label."""
    return [word for word in getattr(result, "evidence", ()) if hasattr(word, "start")]


def _marked(text: object, found: Iterable[Any]) -> Markup:
    whole = " ".join(map(str, text)) if isinstance(text, list | tuple) else as_text(text)
    places = [
        (span, part)
        for part in found
        for span in (part.spans if hasattr(part, "spans") else [(part.start, part.end)])
        if span[1] <= _CHARACTERS
    ]
    pieces, at = [], 0
    for (start, end), part in sorted(places, key=lambda place: place[0]):
        if start >= at:
            pieces += [whole[at:start], _mark(whole[start:end], *_note(part))]
            at = end
    return Markup().join([*pieces, _short(whole)[at:]])


def _mark(text: str, note: str, label: str | None) -> Markup:
    style = "padding:.1em .25em;border-radius:3px;color:inherit;background:{0}30"
    return Markup(f'<mark style="{style}">{{1}}{{2}}</mark>').format(
        _TONES.get(label or "", _PLAIN_TONE), text, _soft(f"\xa0{note}") if note else ""
    )


def _short(text: str) -> str:
    return text if len(text) <= _CHARACTERS else f"{text[:_CHARACTERS]}…"


def _soft(text: object) -> Markup:
    return Markup('<small style="opacity:.75">{}</small>').format(text)


def _more(shown: int, total: int) -> Markup:
    return _soft(f"The first {shown} of {total:,} are shown.") if total > shown else Markup()


def _table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Markup:
    def line(tag: str, cells: Sequence[Any]) -> Markup:
        cell = Markup(f'<{tag} style="{_CELL}">{{}}</{tag}>')
        drawn = (value if isinstance(value, Markup) else _cell(value) for value in cells)
        return Markup("<tr>{}</tr>").format(Markup().join(map(cell.format, drawn)))

    head = Markup("<thead>{}</thead>").format(line("th", header)) if header else ""
    body = Markup().join(line("td", row) for row in rows)
    return Markup("<table>{}<tbody>{}</tbody></table>").format(head, body)


def _block(*lines: Markup) -> str:
    """The classes keep a notebook from setting text between dollar signs as mathematics."""
    content = Markup().join(Markup("<div>{}</div>").format(line) for line in lines if line)
    page = Markup('<div class="tex2jax_ignore mathjax_ignore">{}</div>').format(content)
    return page.encode(errors="replace").decode()
