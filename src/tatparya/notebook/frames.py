"""A task's results as a polars table, and such a table in pandas.

Every public function imports this module, so polars is imported only when a table is made.
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from tatparya.errors import TatparyaError

if TYPE_CHECKING:
    import polars as pl

_SPAN: dict[str, Any] = {"text": str, "start": int, "end": int}
# For each task that finds several things in a text: their fields.
PARTS: dict[str, dict[str, Any]] = {
    "tokenize": _SPAN,
    "sentences": _SPAN,
    "tag": _SPAN | {"pos": str, "xpos": str, "lemma": str, "language": str, "sentence": int},
    "aspects": {"term": str, "start": int, "end": int, "polarity": str, "score": float},
    "keywords": {"text": str, "score": float},
    "senses": _SPAN | {"synset": str, "gloss": str, "score": float},
}
_POLARITIES = ("positive", "negative", "neutral")


def of_parts(task: str, parts: Sequence[Any]) -> pl.DataFrame:
    """A row for each token, aspect, keyword or sense."""
    read = _sense if task == "senses" else attrgetter(*PARTS[task])
    return _frame(list(map(read, parts)), PARTS[task])


def of_texts(task: str, results: Sequence[Any]) -> pl.DataFrame:
    """A row for each text."""
    import polars as pl

    if task in PARTS:
        lists = exploded(task, results).group_by("row").agg(pl.struct(*PARTS[task]).alias(task))
        rows = pl.select(row=pl.int_range(len(results)))
        joined = rows.join(lists, on="row", how="left", maintain_order="left")
        return joined.select(pl.col(task).fill_null([]))
    if task == "disambiguate":
        return of_parts("senses", results)
    if task == "sentiment":
        scores = dict.fromkeys(_POLARITIES, float)
        schema = {task: str, "sentiment_score": float, "unsure": bool}
        return _frame(list(map(_sentiment, results)), schema | scores | {"status": str})
    if task == "sarcasm":
        schema = {task: str, "sarcasm_score": float, "status": str}
        return _frame([(r.label, r.score, r.status) for r in results], schema)
    return pl.Series(task, list(results), pl.String).to_frame()


def exploded(task: str, results: Sequence[Any]) -> pl.DataFrame:
    """A row for each thing found, after `row`, the position of its text."""
    import polars as pl

    if task not in PARTS:
        raise TatparyaError(f"{task} gives one result a text, so there is nothing to explode")
    rows = pl.Series("row", [at for at, result in enumerate(results) for _ in result], pl.Int64)
    return of_parts(task, [part for result in results for part in result]).insert_column(0, rows)


def in_pandas(frame: pl.DataFrame, index: Any = None, copies_index: Any = None) -> Any:
    """The positions in `row` become labels of `index`, and links to rows of `copies_index`."""
    try:
        import pandas as pd
    except ImportError:
        raise TatparyaError("this needs pandas: run pip install pandas, or use to_polars") from None

    # polars' own conversion needs pyarrow.
    columns = {name: _cells(column) for name, column in frame.to_dict().items()}
    for link in {"duplicate_of", "similar_to"} & columns.keys():
        firsts = frame[link].to_list()
        if copies_index is not None:
            labels = copies_index.to_list()
            firsts = [None if at is None else labels[at] for at in firsts]
        columns[link] = pd.Series(firsts, dtype=object).convert_dtypes().array
    if "row" in columns:
        rows = columns.pop("row")
        index = pd.Index(rows, name="row") if index is None else index.take(rows)
    return pd.DataFrame(columns, index=index)


def _cells(column: pl.Series) -> Any:
    return column.to_numpy(writable=True) if column.dtype.is_numeric() else column.to_list()


def _frame(rows: list[tuple[Any, ...]], schema: dict[str, Any]) -> pl.DataFrame:
    import polars as pl

    return pl.DataFrame(rows, schema, orient="row")


def _sentiment(result: Any) -> tuple[Any, ...]:
    """A text that cannot be read has no scores."""
    scores = result.scores if result.label else {}
    own = map(scores.get, _POLARITIES)
    return result.label, scores.get(result.label), result.unsure, *own, result.status


def _sense(sense: Any) -> tuple[Any, ...]:
    synset = sense.synset
    found = (str(synset.id), synset.gloss, sense.scores[synset.id]) if synset else (None,) * 3
    return sense.text, sense.start, sense.end, *found
