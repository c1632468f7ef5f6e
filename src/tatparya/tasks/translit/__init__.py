"""Text in another script."""

from collections.abc import Callable

import numpy as np
import regex

from tatparya.errors import TatparyaError
from tatparya.tasks.translit.latin import to_native
from tatparya.tasks.word_language import ADDRESS, EN, by_script, iso_sentences, word_forms
from tatparya.text import iso, scripts
from tatparya.text.normalize import normalize
from tatparya.text.tokens import Batch, Span, tokenize
from tatparya.text.words import Words

_DEVANAGARI, _KANNADA = "\u0900-\u097f", "\u0c80-\u0cff"
# For each target: the characters that a rule converts, and the rule.
_RULES: dict[str, tuple[str, Callable[[str], str]]] = {
    "kn": (f"[{_DEVANAGARI}]", scripts.to_kannada),
    "hi": (f"[{_KANNADA}]", scripts.to_devanagari),
    "roman": (f"[{_DEVANAGARI}{_KANNADA}]", scripts.to_roman),
    "iso": (f"[{_DEVANAGARI}{_KANNADA}]", iso.to_iso),
}
_SOURCES = ("roman", "iso")
_ISO_COLON = regex.compile(iso.COLON)


def check(to: str, source: str | None) -> None:
    if to not in tuple(_RULES):
        raise TatparyaError(f"cannot transliterate to {to!r}: choose from {', '.join(_RULES)}")
    if source not in (None, *_SOURCES):
        raise TatparyaError(f"Latin text cannot be read as {source!r}: choose roman or iso")
    if source and to in _SOURCES:
        raise TatparyaError("source says how to read Latin words, so it needs kn or hi as target")


def run(
    batch: Batch,
    method: str | None = None,
    accurate: bool = False,
    to: str = "kn",
    source: str | None = None,
) -> list[str]:
    check(to, source)
    rows = tokenize(batch)
    words = _words(rows)
    is_iso = np.full(len(rows), source == "iso")
    if to not in _SOURCES and source != "roman":
        is_iso |= iso_sentences(words)
    if is_iso.any():
        rows = [
            _join_colons(row) if marked else row for row, marked in zip(rows, is_iso, strict=True)
        ]
        words = _words(rows)

    characters, rule = _RULES[to]
    spellings = np.array(words.spellings, object)
    ruled = spellings.copy()
    native = words.matches(characters) & ~words.matches(ADDRESS)
    ruled[native] = [rule(normalize(word)) for word in spellings[native]]
    converted = ruled[words.ids]
    if to not in _SOURCES:
        in_iso = is_iso[words.sentence_ids]
        wanted = _romanised(words, in_iso | (source == "roman"))
        converted[wanted] = to_native(converted[wanted], in_iso[wanted], to)
    pieces = np.split(converted, words.lengths.cumsum()[:-1])
    return list(map(_rewrite, batch.texts, rows, pieces))


def _words(rows: list[list[Span]]) -> Words:
    return Words.of([[token.text for token in row] for row in rows])


def _romanised(words: Words, certain: np.ndarray) -> np.ndarray:
    """For each word: is it Hindi or Kannada in Latin letters? A word on its own is taken to be."""
    latin = ((by_script(words) == EN) & ~words.matches("^#"))[words.ids]
    alone = words.count(words.matches(r"\pL")[words.ids]) == 1
    wanted = latin & (certain | alone[words.sentence_ids] | words.matches(iso.TELLING)[words.ids])
    doubtful = words.count(latin & ~wanted) > 0
    wanted[doubtful[words.sentence_ids]] |= word_forms(words.select(doubtful)) != EN
    return latin & wanted


def _join_colons(tokens: list[Span]) -> list[Span]:
    """The tokeniser cuts a word at the colon that ISO puts between two letters."""
    groups: list[list[Span]] = []
    for before, colon, token in zip([None, None, *tokens], [None, *tokens], tokens, strict=False):
        if (
            before
            and colon
            and (colon.text, colon.start, colon.end) == (":", before.end, token.start)
            and len(groups[-1]) == 1
            and _ISO_COLON.search(f"{before.text[-1]}:{token.text[0]}")
        ):
            groups.pop()
            groups[-1] += [colon, token]
        else:
            groups.append([token])
    return [Span("".join(t.text for t in g), g[0].start, g[-1].end) for g in groups]


def _rewrite(text: str, tokens: list[Span], replacements: np.ndarray) -> str:
    pieces, end = [], 0
    for token, replacement in zip(tokens, replacements.tolist(), strict=True):
        pieces += [text[end : token.start], replacement]
        end = token.end
    return "".join([*pieces, text[end:]])


def describe(result: str) -> str:
    return result
