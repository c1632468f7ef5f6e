"""Text from a PDF whose text layer gives the wrong characters for its glyphs, or none.

A linear model over character n-grams gives each word the log-odds that it is impossible.
"""

import re

import numpy as np

from tatparya.lang import NATIVE_SCRIPTS
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.ngrams import ngram_sums
from tatparya.models.runs import sums
from tatparya.text.characters import Classes
from tatparya.text.lazy import once
from tatparya.text.tokens import Batch

KIND = "text-layers"
WRONG_LETTERS = "unreadable: the words are impossible, as from a PDF with a broken text layer"
NO_LETTERS = "unreadable: letters are boxes or codes, as from a PDF with a broken text layer"

_LETTER = f"[{''.join(script.letters + script.marks for script in NATIVE_SCRIPTS)}]"
_BOX = "[■-▣▪-▯☐☒\ufffd\ue000-\uf8ff\U000f0000-\U0010ffff]"
_LEARNT = [script for script in NATIVE_SCRIPTS if script.name in ("Devanagari", "Kannada")]
_LEARNT_LETTER = f"[{''.join(script.letters + script.marks for script in _LEARNT)}]"
_CLASSES = Classes(_LEARNT_LETTER, "[\u00c0-\u052f]", "[#@/]", _BOX)
_NATIVE, _FOREIGN, _IN_A_LINK, _BOXED = 1, 2, 4, 8
_CODE = re.compile(r"\(cid:\d+\)")
_BOXES = re.compile(f"{_BOX}{{2}}")
_BOX_INSIDE = re.compile(f"{_LETTER}{_BOX}{{1,6}}{_LETTER}")
_BOX_BESIDE = re.compile(f"{_LETTER}{_BOX}|{_BOX}{_LETTER}")
# A word is impossible from the first of these log-odds, and adds at most the second.
_LEAST_ODDS, _MOST_ODDS = 0.5, 6.0
# How many different impossible words a text needs, their share of it, and their total log-odds.
_FEWEST_WORDS, _SHARE, _EVIDENCE = 3, 0.2, 8.0


@once
def _weights() -> dict[str, np.ndarray]:
    return Model.load(SHIPPED / KIND, KIND).arrays


def is_native(batch: Batch) -> np.ndarray:
    """For each key: is it a word, or part of one, in a script that the model knows?"""
    return batch.joined.having(_CLASSES) == _NATIVE


def faults(batch: Batch) -> dict[int, str]:
    """The status of each row that has this damage."""
    classes, found = batch.joined.having(_CLASSES), {}
    if (classes & _NATIVE).any():
        found = dict.fromkeys(_with_impossible_words(batch, classes), WRONG_LETTERS)
    if (lost := classes == _BOXED).any() or "cid" in batch.key_list:
        lost |= batch.among(frozenset(["cid"]))
        rows = np.unique(batch.rows[lost[batch.ids]]).tolist()
        found |= {row: NO_LETTERS for row in rows if _has_lost_letters(batch.shown[row])}
    return found


def _with_impossible_words(batch: Batch, classes: np.ndarray) -> list[int]:
    odds = ngram_sums(batch, _weights()["ngrams"])[:, 0] * _weights()["scale"]
    odds = np.minimum(odds, _MOST_ODDS) * (classes == _NATIVE)
    odds[classes == _NATIVE | _FOREIGN] = _MOST_ODDS
    if np.count_nonzero(impossible := odds > _LEAST_ODDS) < _FEWEST_WORDS:
        return []
    by_key = np.stack([impossible, impossible | batch.is_word, odds * impossible], axis=1)
    count, words, evidence = sums(batch.ids, batch.starts, by_key).T
    found = []
    for row in np.flatnonzero((count >= _SHARE * words) & (evidence >= _EVIDENCE)).tolist():
        keys = np.unique(batch.ids[batch.starts[row] : batch.starts[row + 1]])
        if np.count_nonzero(impossible[keys]) >= _FEWEST_WORDS:
            found.append(row)
    return found


def _has_lost_letters(text: str) -> bool:
    """Bullets, bars of a rating and a phone's private emoji are no lost letters."""
    text, codes = _CODE.subn("□□", text)
    words = text.split()
    boxed = sum(1 for word in words if _BOXES.search(word))
    if max(boxed, codes) >= max(_FEWEST_WORDS, (len(words) + 1) / 2):
        return True
    holed = sum(1 for word in words if _BOX_BESIDE.search(word))
    return holed >= max(_FEWEST_WORDS, _SHARE * len(words)) and bool(_BOX_INSIDE.search(text))
