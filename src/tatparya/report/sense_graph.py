"""A page that draws, for each word, the graph that decided its sense."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tatparya.report.masking import masked_word
from tatparya.report.page import render
from tatparya.report.quotes import quote
from tatparya.tasks.senses.result import Sense, Vertex

_ROW = 30
_LEFT, _RIGHT = 330, 560
_STRONGEST_EDGES, _DECIDING = 250, 6


@dataclass(frozen=True)
class _Dot:
    vertex: Vertex
    x: int
    y: int
    radius: float
    kind: str


@dataclass(frozen=True)
class _Line:
    path: str
    width: float
    kind: str
    weight: float


def sense_page(senses: Sequence[tuple[str, Sense]], method: str | None, total: int) -> str:
    """Each sense comes with its text. `total` counts those that are not drawn as well."""
    figures = [figure(sense) | _masked_words(text, sense) for text, sense in senses]
    return render("sense_graph.html", figures=figures, method=method, total=total, left=_LEFT)


def _masked_words(text: str, sense: Sense) -> dict[str, object]:
    """`shown` has each word of the graph by its start, and `deciding` the starts of a few."""
    vertices, edges = sense.graph
    words = {vertex.word for vertex in vertices}
    own = len(sense.scores)
    chosen = next(at for at in range(own) if vertices[at].synset == sense.synset)
    strongest = sorted(edges, key=lambda edge: -edge[2])
    deciding = [vertices[b].word.start for a, b, _ in strongest if a == chosen and b >= own]
    return {
        "deciding": list(dict.fromkeys(deciding))[:_DECIDING],
        "quote": quote("", text, [(sense.start, sense.end)]),
        "shown": {word.start: masked_word(text, word.start, word.end) for word in words},
    }


def figure(sense: Sense) -> dict[str, object]:
    """The word's senses stand in a column on the left, and its context on the right."""
    vertices, edges = sense.graph
    own = len(sense.scores)
    rows = max(own, len(vertices) - own, 2)
    largest = max(abs(vertex.score) for vertex in vertices[:own]) or 1
    largest_other = max((abs(vertex.score) for vertex in vertices[own:]), default=0) or 1
    if any(vertex.synset for vertex in vertices[own:]):
        largest = largest_other = max(largest, largest_other)
    left = sorted(range(own), key=lambda at: -vertices[at].score)
    favoured = {b: left.index(a) for a, b, _ in edges if not vertices[b].synset}
    right = sorted(range(own, len(vertices)), key=lambda at: favoured.get(at, 0))
    dots = {}
    for column, x, top in ((left, _LEFT, largest), (right, _RIGHT, largest_other)):
        for row, at in enumerate(column):
            y = round(_ROW * rows * (row + 0.5) / len(column))
            radius = round(3 + 8 * math.sqrt(abs(vertices[at].score) / top), 1)
            dots[at] = _Dot(vertices[at], x, y, radius, "chosen" if at == left[0] else "other")
    strongest = sorted(edges, key=lambda edge: (edge[0] >= own, -edge[2]))[:_STRONGEST_EDGES]
    heaviest = max((weight for *_, weight in strongest), default=1)
    lines = [_line(dots[a], dots[b], weight, heaviest) for a, b, weight in strongest]
    return {
        "sense": sense,
        "dots": list(dots.values()),
        "lines": sorted(lines, key=lambda line: line.kind == "chosen"),
        "hidden_edges": len(edges) - len(lines),
        "height": _ROW * rows,
    }


def _line(a: _Dot, b: _Dot, weight: float, heaviest: float) -> _Line:
    bend = (a.x + b.x) // 2 if a.x != b.x else a.x - min(20 + abs(a.y - b.y) // 6, 100)
    path = f"M{a.x} {a.y}C{bend} {a.y} {bend} {b.y} {b.x} {b.y}"
    kind = a.kind if a.x != b.x else "between"
    return _Line(path, round(0.4 + 3.6 * (weight / heaviest) ** 2, 2), kind, weight)
