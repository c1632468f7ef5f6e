"""The concrete problems, praise and requests that run through a collection."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from tatparya.errors import TatparyaError
from tatparya.models.reading import SIDES
from tatparya.models.runs import lists
from tatparya.parallel import Map, ordered
from tatparya.records import plain
from tatparya.tasks import issue_model, sampling
from tatparya.tasks.issues import statements, table
from tatparya.tasks.issues.grouping import Grouping
from tatparya.tasks.spread import over_batches
from tatparya.tasks.task import ACCURATE, Comparison, Fetch, Option, Part, Task, Texts, is_many
from tatparya.text.tokens import Batch

SAMPLE = 5000
HIDE = "hide"
_SURE, _SURE_LEAN = 0.8, 0.5

# For each of a user's names: the issues that it covers by their names, and examples of it.
Edits = Mapping[str, Iterable[str]]


class Quote(NamedTuple):
    """The words that state an issue are `texts[row][start:end]`."""

    row: int
    start: int
    end: int


class Issue(NamedTuple):
    """`rows` are the positions of the texts that state it. Each has a quote, the clearest first."""

    name: str
    rows: list[int]
    quotes: list[Quote]

    def to_dict(self) -> dict[str, Any]:
        return plain(self)


class _Issues:
    """The issues of each side, as found in a sample of `statements.traits`."""

    def __init__(self, sample: pl.DataFrame, accurate: bool, edits: Edits) -> None:
        self._renamed = {text.casefold(): name for name, own in edits.items() for text in own}
        known = {name.casefold() for name in issue_model.shipped(accurate).names}
        examples = [text for own in edits.values() for text in own if text.casefold() not in known]
        given = statements.of_examples(examples, accurate)
        agreeing = _agreeing([self._renamed[text.casefold()] for text in examples], given["side"])
        examples, given = list(compress(examples, agreeing)), given[agreeing]
        found, rows, words = statements.unpacked(sample)
        self._sides = []
        for side, name in enumerate(SIDES):
            opposed = (sample["tone"] == table.OPPOSITE.get(name, "")).to_numpy()
            at = (found["side"] == side) & ~opposed[rows]
            own = {
                text: one for text, one in zip(examples, given, strict=True) if one["side"] == side
            }
            chosen = found[at], rows[at], words.filter(at).to_list()
            self._sides.append(Grouping(side, accurate, own, self._renamed, *chosen))

    def of(self, rows: pl.DataFrame) -> pl.DataFrame:
        found, owners, words = statements.unpacked(rows)
        sources, scores = np.full(len(found), None, object), np.zeros(len(found))
        for side, grouping in enumerate(self._sides):
            at = np.flatnonzero(found["side"] == side)
            for some in np.array_split(at, len(at) // SAMPLE + 1):
                issues, scores[some] = grouping.of(found[some])
                sources[some] = np.array([*grouping.names, None], object)[issues]
        source = pl.Series(sources.tolist(), dtype=pl.String)
        names = {text: self._renamed.get(text.casefold(), text) for text in {*sources} - {None}}
        stated = pl.DataFrame({"start": found["start"], "end": found["end"]}).with_columns(
            name=source.replace(names),
            source=source,
            side=pl.Series(SIDES).gather(found["side"]),
            words=words,
            score=scores.round(3),
            sure=(scores > _SURE) & (found["lean"] > _SURE_LEAN),
        )
        kept = (stated["name"].str.to_lowercase() != HIDE).fill_null(False)
        listed = lists(stated.filter(kept).to_struct(), owners[kept.to_numpy()], len(rows))
        rows = rows.select("tone", "sentiment", statements=listed)
        return rows.drop("sentiment").with_columns(**table.columns(rows))


def _agreeing(names: list[str], sides: np.ndarray) -> np.ndarray:
    """Which examples are on the side of most of their name's, so that praise is no complaint."""
    votes = Counter(zip(names, sides.tolist(), strict=True))
    usual = {name: side for (name, side), _ in reversed(votes.most_common())}
    kept = [
        name.lower() == HIDE or usual[name] == side for name, side in zip(names, sides, strict=True)
    ]
    return np.array(kept, bool)


def _compare(
    edits: Edits, parts: Sequence[Part], texts: Fetch | None, accurate: bool, each: Map
) -> pl.DataFrame:
    found = _Issues(sampling.sample(parts, statements.COLUMNS, SAMPLE, each), accurate, edits)
    return sampling.over_parts(found.of, [*statements.COLUMNS, "sentiment"], parts, each)


def checked(edits: Edits) -> dict[str, list[str]]:
    """Without stray spaces. A text may stand in the place of a list of one."""
    found: dict[str, list[str]] = {}
    owners: dict[str, str] = {}
    for name, own in edits.items():
        texts = [" ".join(text.split()) for text in ([own] if isinstance(own, str) else own)]
        if not (name := " ".join(name.split())) or ";" in name:
            raise TatparyaError(f"{name!r} cannot name an issue: give some words, without a ';'")
        for text in filter(None, texts):
            if (other := owners.setdefault(text.casefold(), name)) != name:
                raise TatparyaError(f"{text!r} stands under both {other!r} and {name!r}: keep one")
            found.setdefault(name, []).append(text)
    return found


def renamed(stated: pl.Series, names: dict[str, str]) -> pl.Series:
    """The rows' `statements`, with new `names` for some of their sources."""
    lines = stated.to_frame().with_row_index("row").explode(stated.name, empty_as_null=False)
    lines = lines.unnest(stated.name).with_columns(name=pl.col("source").replace(names))
    kept = lines.filter(pl.col("name") != HIDE)
    return lists(kept.drop("row").to_struct(), kept["row"].to_numpy(), len(stated))


def edited(edits: Edits) -> Task:
    """The task, with a user's names."""
    return replace(TASK, comparison=Comparison(statements.traits, partial(_compare, edits)))


def issues(
    texts: Texts, side: str = "complaint", *, accurate: bool = False, edits: Edits | None = None
) -> list[Issue]:
    """Find the concrete problems that a collection states, the commonest first.

    Parameters
    ----------
    texts
        The collection.
    side
        complaint, praise or request.
    accurate
        Use the teacher, for which LaBSE is fetched once.
    edits
        For each name of your own, a list of the issues that it covers and of example phrases.
        What stands under "hide" is left out.
    """
    if side not in SIDES:
        raise TatparyaError(f"there is no side {side!r}: choose from {', '.join(SIDES)}")
    if not is_many(texts):
        raise TatparyaError("issues are found in a collection: give a list of texts")
    own, frames = (
        checked(edits or {}),
        list(over_batches(partial(_traits, accurate), texts, not accurate)),
    )
    if not frames:
        return []
    rows = _compare(own, [frame.select for frame in frames], None, accurate, ordered)
    stated = table.lines(rows).filter(side=side)
    checksums = pl.concat(frame["issue_checksum"] for frame in frames).gather(stated["row"])
    quotes = pl.struct("row", "start", "end").sort_by("score", descending=True, maintain_order=True)
    found = stated.with_columns(text=checksums).group_by("name")
    # A text that is pasted many times counts once towards the order.
    ranked = found.agg("row", quotes=quotes, count=pl.col("text").n_unique())
    ranked = ranked.sort("count", "name", descending=[True, False]).drop("count")
    return [Issue(name, at, [Quote(**q) for q in own]) for name, at, own in ranked.iter_rows()]


def _traits(accurate: bool, batch: Batch) -> pl.DataFrame:
    rows = pl.DataFrame({"text": batch.column} | statements.traits(batch, accurate))
    return rows.with_columns(sentiment="tone")


TASK = Task(
    name="issues",
    function=issues,
    collective=True,
    options=(Option("side", choices=SIDES), ACCURATE, Option("edits", dict[str, list[str]])),
    needs=("status", "sentiment"),
    gives=table.GIVES,
    details=("statements", "tone"),
    cell=lambda names: names.list.join("; ").replace("", None),
    comparison=Comparison(statements.traits, partial(_compare, {})),
)
