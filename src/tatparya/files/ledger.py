"""The hidden sheet of a workbook from `analyze`, which tells a user's edits from our own labels.

It files a short hash of each text under the label that the text got, so rows may be sorted or
deleted. Users store these workbooks: the titles, entries and hash are part of the format.
"""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.files.cells import cell_text

FORMAT = 1
TITLE, RESULTS = "tatparya", "results"
FURTHER_SHEETS = ("issues", "themes", "aspects", "copies", "review")
ISSUES, THEMES, ASPECTS, COPIES, REVIEW = FURTHER_SHEETS
TEXT, GIVEN, CORRECTED = "text", "sentiment", "corrected"  # columns of the review sheet
CLASSIFIER = "classifier"
_HEADER = ["entry", "name", "value"]
_KEY_BYTES, _KEY_LENGTH = 6, 8
_KEYS_A_CELL = 4000


def holds_results(title: str, titles: Sequence[str]) -> bool:
    """Is it the main sheet or, if the user has renamed that, none of the further ones?"""
    if RESULTS in titles:
        return title.rstrip("0123456789 ") == RESULTS
    return title not in (TITLE, *FURTHER_SHEETS)


def keys(texts: pl.Series) -> pl.Series:
    """Without spacing and controls, which spreadsheets rewrite as they save."""
    bare = texts.alias("").fill_null("").str.replace_all(r"[\s\x00-\x1f]+", "").cast(pl.Binary)
    digests = (blake2b(text, digest_size=_KEY_BYTES).digest() for text in bare)
    return _split(b64encode(b"".join(digests)).decode())


def _split(joined: str) -> pl.Series:
    starts = range(0, len(joined), _KEY_LENGTH)
    return pl.Series([joined[at : at + _KEY_LENGTH] for at in starts], dtype=pl.String)


@dataclass
class Ledger:
    """`columns` say what the main sheet calls `text`, `sentiment`, `status` and `topic`.

    `labels` hold the joined keys of each sentiment's texts, and `topics` counts each topic's rows.
    `model` is the identity of the adapted model that gave the labels, or `CLASSIFIER`, or empty.
    """

    columns: dict[str, str]
    labels: dict[str, str] = field(default_factory=dict)
    topics: dict[str, str] = field(default_factory=dict)
    model: str = ""

    def given(self) -> pl.DataFrame:
        """Each `key` with the `label` that its text got."""
        return pl.concat(
            _split(joined).to_frame("key").with_columns(label=pl.lit(label))
            for label, joined in self.labels.items()
        )

    def frame(self) -> pl.DataFrame:
        step = _KEYS_A_CELL * _KEY_LENGTH
        entries = [("format", "", str(FORMAT)), ("model", "", self.model)]
        entries += [("column", *each) for each in self.columns.items()]
        entries += [("topic", *each) for each in self.topics.items()]
        entries += [
            ("label", label, joined[at : at + step])
            for label, joined in self.labels.items()
            for at in range(0, len(joined) or 1, step)
        ]
        return pl.DataFrame(entries, _HEADER, orient="row")

    @classmethod
    def parse(cls, rows: Iterable[Sequence[Any]], name: str) -> "Ledger | None":
        """None if the sheet is a user's own."""
        header, *body = [[*map(cell_text, row[: len(_HEADER)])] for row in rows] or [[]]
        if header != _HEADER:
            return None
        entries: dict[str, dict[str, str]] = defaultdict(lambda: defaultdict(str))
        for entry, key, value in body:
            entries[entry][key] += value
        if entries["format"][""] != str(FORMAT):
            raise TatparyaError(f"{name} needs a newer tatparya (format {entries['format']['']})")
        columns, labels, topics = (dict(entries[entry]) for entry in ("column", "label", "topic"))
        return cls(columns, labels, topics, entries["model"][""])


def topic_counts(topics: pl.Series) -> dict[str, str]:
    counts = topics.alias("topic").replace("", None).drop_nulls().value_counts().sort("topic")
    return {topic: str(count) for topic, count in counts.iter_rows()}
