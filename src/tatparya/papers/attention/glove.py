"""Word vectors from a file in GloVe's format: on each line a word, then its numbers."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.models.folder import pack_words, quantise
from tatparya.papers.attention import stems_of
from tatparya.text.tokens import Batch

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")


def read(path: Path) -> dict[str, np.ndarray]:
    """The arrays of `Vectors`. A stem has the vector of its first, so its commonest, word."""
    words, rows, scales = [], [], []
    try:
        for word, vector in _entries(path):
            row, scale = quantise(vector[None])
            words.append(word)
            rows.append(row[0])
            scales.append(scale[0])
    except UnicodeDecodeError:
        raise TatparyaError(f"{path} is not UTF-8 text: unpack it if it is an archive") from None
    batch = Batch(words)
    found, places = stems_of(batch)
    whole = np.flatnonzero(batch.lengths == 1)
    used, first = np.unique(places[batch.ids[batch.starts[whole]]], return_index=True)
    kept = whole[first[used >= 0]]
    if not len(kept):
        raise TatparyaError(f"{path} holds no word vectors")
    return {
        "stems": pack_words([found[place] for place in used[used >= 0]]),
        "table": np.array(rows)[kept],
        "scales": np.array(scales)[kept],
    }


def _entries(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    width = 0
    with path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(file, 1):
            cells = line.rstrip().split(" ")
            is_header = number == 1 and len(cells) == 2 and "".join(cells).isdigit()
            if is_header or cells == [""]:
                continue
            width = width or len(cells) - 1
            try:
                vector = np.array(cells[-width:], np.float32)
            except ValueError:
                vector = np.array([np.nan])
            # A word may hold spaces, but a number after it is one too many.
            too_long = len(cells) > width + 1 and _NUMBER.fullmatch(cells[-width - 1])
            if too_long or not 0 < width < len(cells) or not np.isfinite(vector).all():
                raise TatparyaError(f"line {number:,} of {path} is not a word and its numbers")
            yield " ".join(cells[:-width]), vector
