"""Text in another script."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import regex

from tatparya.errors import TatparyaError
from tatparya.lang import LANGUAGES, Script
from tatparya.tasks.language import guest_words
from tatparya.tasks.task import ACCURATE, METHOD, Option, Task, one_or_many
from tatparya.tasks.translit.latin import to_native
from tatparya.tasks.word_language import (
    ADDRESS,
    EN,
    ISO,
    LETTER,
    by_script,
    having,
    iso_sentences,
    traits,
    word_forms,
)
from tatparya.text import iso, scripts
from tatparya.text.characters import Classes, bounds_of, lengths_of
from tatparya.text.cutting import numbered
from tatparya.text.normalize import normalize_all
from tatparya.text.tokens import Batch
from tatparya.text.words import Words, of_batch

_SCRIPTS = Classes(*("[{:c}-{:c}]".format(*script.block) for script in scripts.BRAHMIC))
_BIT = {script: 1 << at for at, script in enumerate(scripts.BRAHMIC)}
_ALL = sum(_BIT.values())


def _borrowed(script: Script, text: str) -> str:
    return scripts.speller(script, True)(scripts.to_script(text, script))


# For each target: the scripts that a rule converts, and the rule.
_RULES: dict[str, tuple[int, Callable[[str], str]]] = {
    code: (_ALL - _BIT[language.script], partial(_borrowed, language.script))
    for code, language in LANGUAGES.items()
    if language.script in _BIT
}
_RULES |= {"roman": (_ALL, scripts.to_roman), "iso": (_ALL, iso.to_iso)}
_SOURCES = ("roman", "iso")
_ISO_COLON = regex.compile(iso.COLON)


def check(to: str, source: str | None) -> None:
    if to not in tuple(_RULES):
        raise TatparyaError(f"cannot transliterate to {to!r}: choose from {', '.join(_RULES)}")
    if source not in (None, *_SOURCES):
        raise TatparyaError(f"Latin text cannot be read as {source!r}: choose roman or iso")
    if source and to in _SOURCES:
        raise TatparyaError("source says how to read Latin words, so it needs a language as target")


def run(
    batch: Batch,
    method: str | None = None,
    accurate: bool = False,
    to: str = "kn",
    source: str | None = None,
) -> list[str]:
    check(to, source)
    words, places = batch.shared(of_batch)
    starts, ends = (offsets.take(places) for offsets in batch.tokens.shown_offsets)
    is_iso = np.full(len(batch), source == "iso")
    if to not in _SOURCES and source != "roman":
        is_iso |= iso_sentences(words)
    if is_iso.any():
        words, starts, ends = _join_colons(words, starts, ends, is_iso)

    script, rule = _RULES[to]
    changed = (words.joined.having(_SCRIPTS) & script > 0) & (traits(words) & ADDRESS == 0)
    spellings = np.array(words.spellings, object)
    if changed.any():
        spellings[changed] = rule("\n".join(normalize_all(spellings[changed].tolist()))).split("\n")
    converted, changed = spellings.take(words.ids), changed.take(words.ids)
    if to == "roman" and not is_iso.any():
        for guest, tokens in batch.shared(guest_words):
            own = tokens[places] & changed
            typed = "\n".join(normalize_all(words.typed()[own].tolist()))
            converted[own] = scripts.to_roman(typed, guest).split("\n")
    if to not in _SOURCES:
        in_iso = is_iso[words.sentence_ids]
        if (wanted := _romanised(words, in_iso | (source == "roman"))).any():
            converted[wanted] = to_native(converted[wanted], in_iso[wanted], to)
            changed |= wanted
    at = changed.nonzero()[0]
    return _rewrite(batch.shown, words.sentence_ids[at], starts[at], ends[at], converted[at])


def _romanised(words: Words, certain: np.ndarray) -> np.ndarray:
    """For each word: is it romanised? A word on its own is taken to be."""
    latin = ((by_script(words) == EN) & (words.joined.initials() != ord("#")))[words.ids]
    alone = words.count(having(words, LETTER)) == 1
    wanted = latin & (certain | alone[words.sentence_ids] | having(words, ISO))
    if (doubtful := words.count(latin & ~wanted) > 0).any():
        wanted[doubtful[words.sentence_ids]] |= word_forms(words.select(doubtful)) != EN
    return latin & wanted


def _join_colons(
    words: Words, starts: np.ndarray, ends: np.ndarray, is_iso: np.ndarray
) -> tuple[Words, np.ndarray, np.ndarray]:
    """The tokeniser cuts a word at the colon that ISO puts between two letters."""
    typed, rows = words.typed(), words.sentence_ids
    glued = (ends[:-1] == starts[1:]) & (rows[:-1] == rows[1:]) & is_iso[rows[1:]]
    opens = np.ones(len(typed), bool)
    for at in (np.flatnonzero(glued[:-1] & glued[1:] & (typed[1:-1] == ":")) + 1).tolist():
        if opens[at] and _ISO_COLON.search(f"{typed[at - 1][-1]}:{typed[at + 1][0]}"):
            opens[at : at + 2] = False
    if opens.all():
        return words, starts, ends
    bounds = np.append(opens.nonzero()[0], len(typed))
    spellings, ids = numbered(["".join(typed[a:b]) for a, b in pairwise(bounds.tolist())])
    joined = Words(spellings, ids, np.bincount(rows[opens], minlength=len(is_iso)))
    return joined, starts[opens], ends[bounds[1:] - 1]


def _rewrite(
    texts: Sequence[str], rows: np.ndarray, starts: np.ndarray, ends: np.ndarray, new: np.ndarray
) -> list[str]:
    """The texts with `new` words at these places."""
    whole, bounds = "".join(texts), bounds_of(lengths_of(texts))
    kept = zip(
        [0, *(ends + bounds[rows]).tolist()], [*(starts + bounds[rows]).tolist(), None], strict=True
    )
    pieces = [""] * (2 * len(new) + 1)
    pieces[0::2], pieces[1::2] = [whole[start:end] for start, end in kept], new.tolist()
    grown = bounds_of(lengths_of(pieces[1::2]) - (ends - starts))
    whole, bounds = "".join(pieces), bounds + grown[rows.searchsorted(np.arange(len(bounds)))]
    return [whole[start:end] for start, end in pairwise(bounds.tolist())]


@one_or_many
def transliterate(
    text: Any,
    to: str = "kn",
    *,
    source: str | None = None,
    method: str | None = None,
    accurate: bool = False,
) -> str:
    """Write a text in another script, leaving English words, links and numbers alone.

    Parameters
    ----------
    text
        One text, or many.
    to
        A language's code, such as kn or ta, or roman (as people type) or iso (ISO 15919).
    source
        roman or iso: read every Latin word so, even an English one.
    method
        There is only the default.
    accurate
        Changes nothing for transliteration.
    """
    return TASK.apply(text, to=to, source=source, method=method)


TASK = Task(
    name="transliterate",
    function=transliterate,
    run=run,
    options=(Option("to", choices=[*_RULES]), Option("source", choices=_SOURCES), METHOD, ACCURATE),
    describe=str,
)
