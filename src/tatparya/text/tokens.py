"""The one tokeniser. Tokens are slices of the text as given, so their offsets are exact."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
import polars as pl

from tatparya.errors import TatparyaError
from tatparya.text.normalize import VISARGA_INSIDE, VISARGA_WORD, fold
from tatparya.text.records import grouped

T = TypeVar("T")

_BATCH_CHARACTERS = 8_000_000
LINE_BREAKS = "\n\r\u2028\u2029"
# Patterns are in the syntax of Rust's regex, which polars runs. Classes are plain ranges, since
# polars builds its automaton anew for each call and Unicode properties make that 40 ms slower.
_DIGIT = "[0-9०-९೦-೯]"
_LETTER = (
    r"0-9A-Za-zÀ-ÖØ-öø-\x{5ff}\x{620}-\x{6d3}\x{6d5}-\x{963}\x{966}-\x{96f}\x{971}-\x{167f}"
    r"\x{1681}-\x{1fff}\x{3041}-\x{d7ff}\x{f900}-\x{fdff}０-９Ａ-Ｚａ-ｚ\x{1d400}-\x{1d7ff}"
)
_INVISIBLE = r"\xad\x{200b}-\x{200f}\x{202a}-\x{202e}\x{2060}-\x{206f}\x{fe00}-\x{fe0f}\x{feff}"
_INNER = rf"[{_LETTER}{_INVISIBLE}\x{{20e3}}]"
_EMOJI = (
    r"[©®\x{203c}\x{2049}\x{2122}\x{2139}\x{2190}-\x{2bff}\x{1f000}-\x{1faff}]"
    r"[\x{1f3fb}-\x{1f3ff}\x{fe0e}\x{fe0f}\x{e0020}-\x{e007f}]*"
)
_ALPHANUMERIC = "[A-Za-z0-9]+"
_HOST = r"[a-z0-9]+(?:[.-][a-z0-9]+){0,2}\."
_BARE_DOMAIN = r"(?:com|org|edu|(?:co|gov|nic|ac)\.in)"
_LINK_TAIL = r"""[^\s<>"“”।॥]*[^\s<>"“”।॥.,;:!?)\]}'’|…]"""
# The first alternative that matches wins. One that can fail after reading on spans a bounded
# number of tokens, which keeps the whole scan linear.
_TOKEN = "|".join(
    [
        rf"(?i-u:https?://|www\.){_LINK_TAIL}",
        rf"{_ALPHANUMERIC}(?:[._%+-]{_ALPHANUMERIC}){{0,4}}@{_ALPHANUMERIC}(?:[.-]{_ALPHANUMERIC})+",
        rf"{_HOST}(?:[a-z]{{2,3}}/{_LINK_TAIL}|{_BARE_DOMAIN}(?-u:\b))",
        rf"[#@][{_LETTER}_](?:{_INNER}|_)*|[#*]\x{{fe0f}}?\x{{20e3}}",
        rf"{VISARGA_INSIDE}{_INNER}*|{VISARGA_WORD}:",
        rf"{_DIGIT}{{1,4}}-{_DIGIT}{{1,2}}-{_DIGIT}+|{_DIGIT}+(?:[.,:/]{_DIGIT}+)+{_INNER}*",
        rf"[{_LETTER}]{_INNER}*(?:['’][A-Za-z]+)*",
        rf"[\x{{1f1e6}}-\x{{1f1ff}}]{{2}}|{_EMOJI}(?:\x{{200d}}{_EMOJI})*",
        r":-?[()]|;-?\)|\.{2,}|[!?]+|[।|]{2}",
        rf"\r\n|[{LINE_BREAKS}]|[^\s\x00-\x1f\x7f-\x9f{_INVISIBLE}]",
    ]
)
_WORD = r"^[\pL\pN][\pL\pM\pN']*$"


class Span(NamedTuple):
    """A piece of a text: `text == whole[start:end]`."""

    text: str
    start: int
    end: int


class Tokens:
    """The tokens of some texts as typed: those of text `i` are `flat[starts[i]:starts[i + 1]]`."""

    def __init__(self, texts: Sequence[str], flat: pl.Series, starts: np.ndarray) -> None:
        self.texts = texts
        self.flat = flat
        self.starts = starts

    def spans(self, row: int) -> list[Span]:
        """The tokens of one text with their offsets, line breaks included."""
        first, last = self.starts[row : row + 2].tolist()
        tokens = self.flat.slice(first, last - first).to_list()
        ends = _ends(self.texts[row], tokens)
        return [Span(token, end - len(token), end) for token, end in zip(tokens, ends, strict=True)]

    def offsets(self, listed: list[str] | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Where each token starts and ends in its text. `listed` spares making `flat` a list."""
        ends = np.array(_ends(" ".join(self.texts), listed or self.flat.to_list()), np.int64)
        sizes = np.fromiter(map(len, self.texts), np.int64, len(self.texts)) + 1
        ends -= np.repeat(np.cumsum(sizes) - sizes, np.diff(self.starts))
        return ends - self.flat.str.len_chars().to_numpy().astype(np.int64), ends


def _ends(text: str, tokens: list[str]) -> list[int]:
    find, end = text.find, 0
    return [end := find(token, end) + len(token) for token in tokens]


class Batch:
    """Texts tokenised once, for every task to share.

    `keys` lists each distinct folded token, so that a model works on each only once. The tokens of
    text `i` are `ids[starts[i]:starts[i + 1]]`, as positions in `keys`. Line breaks are tokens too.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        try:
            self.column = pl.Series(texts, dtype=pl.String)
        except UnicodeEncodeError:
            self.texts = [re.sub("[\ud800-\udfff]", "\ufffd", text) for text in texts]
            self.column = pl.Series(self.texts, dtype=pl.String)
        found = self.column.str.extract_all(_TOKEN)
        self.lengths = found.list.len().to_numpy().astype(np.int64)
        self.starts = np.concatenate([[0], np.cumsum(self.lengths)])
        self.tokens = Tokens(self.texts, found.explode(empty_as_null=False), self.starts)
        self._shared: dict[Callable, Any] = {}

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def _index(self) -> tuple[pl.Series, np.ndarray]:
        spellings, spelling_ids = _number(self.tokens.flat)
        keys, key_ids = _number(fold(spellings))
        return keys, key_ids[spelling_ids]

    @property
    def keys(self) -> pl.Series:
        return self._index[0]

    @property
    def ids(self) -> np.ndarray:
        return self._index[1]

    @cached_property
    def key_list(self) -> list[str]:
        return self.keys.to_list()

    @cached_property
    def rows(self) -> np.ndarray:
        """The text that each token belongs to."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @cached_property
    def is_word(self) -> np.ndarray:
        """For each key: is it a word, and not a number, link, handle, emoji or mark?"""
        return self.matches(_WORD) & self.matches(r"\pL")

    def matches(self, pattern: str) -> np.ndarray:
        """For each key: does it contain `pattern`?"""
        return self.keys.str.contains(pattern).to_numpy()

    def among(self, words: frozenset[str]) -> np.ndarray:
        """For each key: is it one of `words`?"""
        return np.fromiter(map(words.__contains__, self.key_list), bool, len(self.keys))

    def shared(self, compute: Callable[["Batch"], T]) -> T:
        """`compute(self)`, worked out once however many tasks ask for it."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        return self._shared[compute]

    def spans(self, row: int) -> list[Span]:
        return self.tokens.spans(row)

    def row_keys(self) -> Iterator[list[str]]:
        """Each text's tokens as keys."""
        flat = list(map(self.key_list.__getitem__, self.ids.tolist()))
        return (flat[start:end] for start, end in pairwise(self.starts.tolist()))


def _number(values: pl.Series) -> tuple[pl.Series, np.ndarray]:
    """The distinct values, and each value's position among them."""
    coded = values.cast(pl.Categorical(pl.Categories.random()))
    ids = coded.to_physical().to_numpy().astype(np.int64)
    first = np.zeros(ids.max(initial=-1) + 1, np.int64)
    first[ids] = np.arange(len(ids))
    return values.gather(first), ids


def as_text(value: object) -> str:
    """A cell as text. A missing value (None, NaN, pandas' NA) is empty."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes | list | tuple | dict):
        raise TatparyaError(f"expected a text, not {type(value).__name__}")
    text = str(value)
    return "" if text in ("None", "nan", "<NA>", "NaT") else text


def batches(
    texts: Iterable[object], first: int = _BATCH_CHARACTERS, most: int = _BATCH_CHARACTERS
) -> Iterator[Batch]:
    return map(Batch, chunks(texts, first, most))


def chunks(texts: Iterable[object], first: int, most: int) -> Iterator[list[str]]:
    """`texts` in lists that grow from `first` characters to `most`, which bounds memory."""
    waiting: list[str] = []
    room = limit = first
    for value in texts:
        text = value if type(value) is str else as_text(value)
        waiting.append(text)
        room -= len(text) + 40
        if room <= 0:
            yield waiting
            waiting = []
            room = limit = min(limit * 8, most)
    if waiting:
        yield waiting


def tokenize(batch: Batch) -> list[list[Span]]:
    tokens = batch.tokens.flat.to_list()
    starts, ends = batch.tokens.offsets(tokens)
    kept = ~batch.tokens.flat.is_in(["\r\n", *LINE_BREAKS]).to_numpy()
    fields = compress(zip(tokens, starts.tolist(), ends.tolist(), strict=True), kept.tolist())
    return grouped(Span, fields, np.append(0, np.cumsum(kept))[batch.starts].tolist())
