"""The rows that are quoted for a subject: readable, sure, and like the others."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from tatparya.models import static
from tatparya.report.quotes import LENGTH, Quote, quote
from tatparya.report.tallies import Tallies
from tatparya.text.tokens import Batch

_CONSIDERED, _COMPARED = 400, 40
# A quote of this length says something without saying everything.
_TELLING_LENGTH = (30, 220)
_EXCERPT = 1000  # characters on each side of a subject that its evidence is sought in
_MARKS = 3
_DECIDED = ("sentiment", "sarcasm")
_SURE = 0.8
_OF_A_LINE = ("side", "english", "start", "end", "words", "score")
_SAME_LANGUAGE, _SAME_WORDS = 0.15, 0.85


class Choice(NamedTuple):
    """A row to quote. `label` is what its marked words must speak for, in the column `task`."""

    row: int
    label: str | None
    subject: tuple[int, int] | None
    task: str


class QuotePicker:
    """`choose` gives lists that are empty until `fill`, which runs the models once for them all."""

    def __init__(self, tallies: Tallies) -> None:
        self.tallies = tallies
        self._waiting: list[tuple[list[Quote], Choice]] = []

    def choose(self, lines: pl.DataFrame, count: int, task: str = "sentiment") -> list[Quote]:
        """`lines` have `row`, `copy` and `side`, and an aspect's or issue's `start` and `end`.

        The words that decided `task` are marked. A topic's quotes have none marked. The first quote
        is in English if any of the lines is.
        """
        quotes: list[Quote] = []
        found = self._candidates(lines)
        for at in self._typical(found, count):
            line = found.row(at, named=True)
            subject = (line["start"], line["end"]) if "start" in line else None
            label = line.get(task) if line["agrees"] and task in _DECIDED else None
            self._waiting.append((quotes, Choice(line["row"], label, subject, task)))
        return quotes

    def _candidates(self, lines: pl.DataFrame) -> pl.DataFrame:
        """Rows from all over the input, the fittest first."""
        if not lines["copy"].all():
            lines = lines.filter(~pl.col("copy"))
        read = self.tallies.read
        english = pl.lit(False)
        if "language" in read:
            english = pl.lit(
                read["language"].gather(read["row"].search_sorted(lines["row"])) == "en"
            )
        spread = pl.int_range(pl.len()) % (pl.len() // _CONSIDERED + 1) == 0
        lines = lines.with_columns(english=english).filter(spread.over("english"))
        details = read[read["row"].search_sorted(lines["row"])].rename({"side": "overall"})
        found = details.with_columns(
            lines.select(pl.selectors.by_name(*_OF_A_LINE, require_all=False))
        ).with_columns(
            text=self.tallies.rows["text"].gather(lines["row"]).str.head(LENGTH),
            agrees=pl.col("side").eq_missing(pl.col("overall")),
        )
        faults = (
            4 * ~pl.col("agrees")
            + 2 * ~pl.col("text").str.len_chars().is_between(*_TELLING_LENGTH)
            + 2 * (pl.col("unsure") if "unsure" in found else 0)
            + 2 * (pl.col("sarcasm").eq_missing("sarcastic") if "sarcasm" in found else 0)
            + (pl.col("sentiment_score") < _SURE if "sentiment_score" in found else 0)
            + (4 * (1 - pl.col("score")) if "score" in found else 0)
            + 3 * pl.col("row").is_in([choice.row for _, choice in self._waiting])
        )
        found = found.with_columns(faults=faults).unique("text", keep="first", maintain_order=True)
        best = pl.int_range(pl.len()).over("english") < _COMPARED
        return found.sort("faults", maintain_order=True).filter(best)

    def _typical(self, found: pl.DataFrame, count: int) -> Iterable[int]:
        """Those nearest the centre in meaning, though not twice the same words or language."""
        if found.is_empty():
            return
        vectors = static.vectors().encode(
            Batch(found["words" if "words" in found else "text"].to_list())
        )
        merit = vectors @ vectors.mean(axis=0) - found["faults"].to_numpy()
        forms = found["language"].to_numpy() if "language" in found else np.arange(found.height)
        for turn in range(min(count, found.height)):
            yield (best := int((merit + 100 * (turn == 0) * found["english"].to_numpy()).argmax()))
            merit -= _SAME_LANGUAGE * (forms == forms[best])
            merit -= vectors @ vectors[best] > _SAME_WORDS
            merit[best] = -np.inf

    def fill(self) -> None:
        choices = [choice for _, choice in self._waiting]
        texts = self.tallies.texts([choice.row for choice in choices])
        starts = [max(c.subject[0] - _EXCERPT, 0) if c.subject else 0 for c in choices]
        excerpts = [text[at : at + 2 * _EXCERPT] for text, at in zip(texts, starts, strict=True)]
        wanted = any(choice.label for choice in choices)
        results = self.tallies.job.results(Batch(excerpts)) if wanted else {}
        for at, (quotes, choice) in enumerate(self._waiting):
            spans = _deciding(results[choice.task][at], choice.label) if choice.label else []
            marks = [(starts[at] + start, starts[at] + end) for start, end in spans]
            subject = [choice.subject] if choice.subject else []
            if choice.task == "issues":
                marks, subject = subject, []
            quotes.append(quote(self.tallies.source(choice.row), texts[at], marks, subject))


def _deciding(result: Any, label: str) -> list[tuple[int, int]]:
    evidence = result.evidence[:_MARKS] if result.label == label else []
    # The evidence of an SRS model is intervals, which mark no words.
    return [(each.start, each.end) for each in evidence if hasattr(each, "start")]
