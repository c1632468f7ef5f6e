"""Text whose letters were lost on the way, and the likely cause."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from tatparya.tasks.legibility import damage, fonts, text_layer
from tatparya.text.characters import lengths_of
from tatparya.text.normalize import normalize
from tatparya.text.tokens import Batch, chunks

LEGACY = "unreadable: typed in a legacy font such as Kruti Dev or Nudi"

_ACCENT = re.compile("[\u0300-\u036f]")
_LINK = re.compile(r"(?:https?:|www\.)\S+|(?<!\S)[@#]\w+")
# The characters that are scored at a time, and the most of one text.
_PART, _SAMPLE = 200_000, 100_000
_BYTES_A_PAIR = 14
_FEW = 8
_SLICE = 2**16  # stays in the processor's cache
# Bytes that begin a Latin-1 sign or letter or a loose accent, and pairs that mark other damage.
_FIRSTS = b"\x00\x0c\xc2\xc3\xc5\xc6\xcb\xcc"
_PAIRS = b"?? >\t M\t &# ;& %E %e %A %B \\u u0 \\x U+ \xef\xbf \xce\xb1 \xe2\x89 \xe2\x94 \xe2\x96"


def faults(batch: Batch) -> dict[int, str]:
    """The status of each row whose letters cannot be read."""
    found = text_layer.faults(batch)
    if not (rows := suspects(batch.shown)):
        return found
    parts = chunks((_sample(batch.shown[row]) for row in rows), _PART, _PART)
    causes = (cause for part in parts for cause in _causes(part))
    return found | {row: cause for row, cause in zip(rows, causes, strict=True) if cause}


def without_faults(batch: Batch) -> Batch:
    """The batch with an empty text for each that cannot be read."""
    if not (found := batch.shared(faults)):
        return batch
    return Batch(["" if row in found else text for row, text in enumerate(batch.texts)])


def _sample(text: str) -> str:
    """The text without links, or twenty evenly spaced stretches of a long one."""
    if len(text) > _SAMPLE:
        text = " ".join(
            text[at : at + _SAMPLE // 20] for at in range(0, len(text), len(text) // 20)
        )
    return _LINK.sub("", normalize(text) if _ACCENT.search(text) else text)


def _causes(texts: list[str]) -> Iterator[str | None]:
    legacy = fonts.is_legacy([damage.MISREAD_MARK.sub(" ", text) for text in texts])
    for text, is_legacy in zip(texts, legacy.tolist(), strict=True):
        yield damage.cause(text) or (LEGACY if is_legacy else None)


def pairs_of(data: bytes) -> np.ndarray:
    """Each byte with the next, as one number."""
    return np.ndarray(max(len(data) - 1, 0), "<u2", data, strides=1)


@cache
def _telltales() -> np.ndarray:
    table = np.zeros(2**16, bool)
    table.reshape(256, 256)[:, list(_FIRSTS)] = True
    table[np.frombuffer(_PAIRS.replace(b" ", b""), "<u2")] = True
    table[fonts.shipped()["telltales"]] = True
    return table


def suspects(texts: Sequence[str]) -> list[int]:
    """The few texts worth examining: those dense with pairs of bytes that are seldom ordinary."""
    table, encoded = _telltales(), list(map(str.encode, texts))
    if len(texts) < _FEW:
        return [
            row
            for row, data in enumerate(encoded)
            if np.count_nonzero(table.take(pairs_of(data))) * _BYTES_A_PAIR > len(data)
        ]
    sizes = lengths_of(encoded)
    pairs, ends = pairs_of(b"\n".join(encoded)), np.cumsum(sizes + 1)
    places = np.concatenate(
        [
            table.take(pairs[at : at + _SLICE]).nonzero()[0] + at
            for at in range(0, len(pairs), _SLICE)
        ]
    )
    # A text's last byte makes no pair.
    counts = np.searchsorted(places, ends - 2) - np.searchsorted(places, ends - sizes - 1)
    return np.flatnonzero(counts * _BYTES_A_PAIR > sizes).tolist()
