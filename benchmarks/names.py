"""Names of people, places and organisations, beside a list of the training set's names."""

import tatparya as tp
from benchmarks.tools import table
from tatparya.models.reading import NAME_KINDS
from training.data import Data, Row, text_of
from training.reading.sources import name_spans

_SETS = {"hiner-hi": "yes", "kaner-kn": "yes", "wikiann-hi": "no"}
_LONGEST = 6

Names = set[tuple[int, int, int, int]]  # each one's row, start, end and kind


def gold(rows: list[Row]) -> Names:
    return {(at, *span) for at, row in enumerate(rows) for span in name_spans(row)}


def found(rows: list[Row], accurate: bool = False) -> Names:
    results = enumerate(tp.names(list(map(text_of, rows)), accurate=accurate))
    return {(at, n.start, n.end, NAME_KINDS.index(n.kind)) for at, own in results for n in own}


def f1(right: Names, ours: Names) -> float:
    return 200 * len(right & ours) / (len(right) + len(ours))


def _listed(train: list[Row], rows: list[Row]) -> Names:
    known = {text_of(row)[a:b]: kind for row in train for a, b, kind in name_spans(row)}
    names: Names = set()
    for number, row in enumerate(rows):
        start = done = 0
        for at, word in enumerate(row["tokens"]):
            runs = (" ".join(row["tokens"][at : at + size]) for size in range(_LONGEST, 0, -1))
            if start >= done and (name := next((run for run in runs if run in known), None)):
                done = start + len(name)
                names.add((number, start, done, known[name]))
            start += len(word) + 1
    return names


def measure(data: Data) -> str:
    lines = []
    for name, learnt in _SETS.items():
        rows = data.rows(f"entities/{name}", "test")
        right, ours = gold(rows), found(rows)
        answers = ours, found(rows, True), _listed(data.train(f"entities/{name}"), rows)
        people = {span for span in right if span[3] == NAME_KINDS.index("person")}
        recall = 100 * len(people & ours) / len(people)
        lines.append([name, learnt, *(f1(right, each) for each in answers), recall])
    header = ["Test set", "Learnt from its kind", "Default", "`accurate=True`"]
    header += ["Names of the training set", "People that the default finds, %"]
    return f"""F1 of people, places and organisations, where both ends and the kind must be right.
WikiANN's labels are automatic, and many of its rows are bare titles.

{table(header, lines)}"""
