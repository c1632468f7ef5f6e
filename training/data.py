"""The public data sets and the project's own model-written text."""

import argparse
import csv
import gzip
import json
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import regex

from tatparya.text.normalize import normalize

WRITTEN = Path(__file__).parent / "written"
_TEXT_FIELDS = ("text", "native", "roman", "english", "a", "b")
_NOISE = regex.compile(r"https?://\S+|@\w+|[^\p{L}\p{M}\p{N}]")

Row = dict[str, Any]


class Data:
    """The folder of public data sets."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @classmethod
    def from_arguments(cls, description: str | None) -> Self:
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("data", type=Path, help="the folder of public data sets")
        return cls(parser.parse_args().data)

    def rows(self, name: str, split: str) -> list[Row]:
        return read_rows(self.folder / name / f"{split}.jsonl")

    def texts(self, name: str, split: str) -> list[str]:
        return [text_of(row) for row in self.rows(name, split)]

    def lines(self, path: str) -> list[str]:
        return (self.folder / path).read_text("utf-8").splitlines()

    def semcor(self) -> Iterator[Row]:
        with gzip.open(self.folder / "senses/english-semcor/semcor.jsonl.gz") as file:
            yield from map(json.loads, file)

    def train(self, name: str) -> list[Row]:
        """A set's training rows, less any that stand in some test set."""
        return [row for row in self.rows(name, "train") if not self.is_test(text_of(row))]

    def split(self, name: str, split: str) -> list[Row]:
        """`train` for the training split, and any other as it stands."""
        return self.train(name) if split == "train" else self.rows(name, split)

    def train_texts(self, name: str) -> list[str]:
        return [text_of(row) for row in self.train(name)]

    def is_test(self, text: str) -> bool:
        return fingerprint(text) in self._test_fingerprints

    @cached_property
    def _test_fingerprints(self) -> frozenset[str]:
        paths = [
            *self.folder.glob("[!t]*/*/test.jsonl"),
            *self.folder.glob("t[ao]*/*/test.jsonl"),
            *self.folder.glob("translit/*-sentences/test.jsonl"),
            *self.folder.glob("duplicates/ntrex/sentences.jsonl"),
            *self.folder.glob("duplicates/*/all.jsonl"),
            *self.folder.glob("senses/english-raganato/*.jsonl"),
            *self.folder.parent.glob("cases/*.jsonl"),
        ]
        rows = [row for path in paths for row in read_rows(path)]
        texts = {row[field] for row in rows for field in _TEXT_FIELDS if field in row}
        texts |= {text_of(row) for row in rows if "tokens" in row}
        return frozenset(map(fingerprint, texts)) - {""}


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def written(pattern: str) -> list[Row]:
    """The rows of the model-written tables whose paths match `pattern`."""
    rows: list[Row] = []
    for path in sorted(WRITTEN.glob(pattern)):
        with path.open(encoding="utf-8", newline="") as file:
            rows += csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    return rows


def comments(split: str) -> list[Row]:
    """The model-written comments; every tenth is kept for choosing settings."""
    rows = written("comments/*.tsv")
    return [row for at, row in enumerate(rows) if (at % 10 == 0) == (split == "dev")]


def text_of(row: Row) -> str:
    return row["text"] if "text" in row else " ".join(row["tokens"])


def fingerprint(text: str) -> str:
    """A text without case, spacing, punctuation, handles and links."""
    return _NOISE.sub("", normalize(text).lower())
