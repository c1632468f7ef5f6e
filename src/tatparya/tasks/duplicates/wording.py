"""Texts as they are compared: loosely spelt words, and the part that each plays."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from tatparya.models import word_classes
from tatparya.models.hashes import Strings
from tatparya.models.sounds import loose
from tatparya.text import surface
from tatparya.text.lists import any_of, negators, word_list
from tatparya.text.tokens import LINE_BREAKS, Batch

# An extra is an emoji, link, handle or hashtag. Marks are dropped.
WORD, STOP, NAME, NUMBER, NEGATOR, EXTRA, MARK = range(7)

_LOOSE = str.maketrans("ीूईऊँॉಿುೆೊಇಉಎಒ", "िुइउंाೀೂೇೋಈಊಏಓ", "़಼'")
_DIGITS = str.maketrans("०१२३४५६७८९೦೧೨೩೪೫೬೭೮೯", "0123456789" * 2, ",")
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class Wording(NamedTuple):
    """One text. `keys` are the same words as `words`, strictly spelt."""

    words: list[str]
    keys: list[str]
    roles: list[int]
    extras: frozenset[str]


@dataclass
class Wordings:
    """A batch's texts without marks: those of text `i` are `starts[i]:starts[i + 1]`."""

    keys: list[str]
    words: list[str]
    ids: np.ndarray
    roles: np.ndarray
    starts: np.ndarray
    identities: np.ndarray  # equal for exact copies, and zero for an empty text

    def __getitem__(self, row: int) -> Wording:
        tokens = slice(self.starts[row], self.starts[row + 1])
        ids, roles, extras = self.ids[tokens].tolist(), self.roles[tokens].tolist(), []
        if EXTRA in roles:
            extras = [self.keys[at] for at, role in zip(ids, roles, strict=True) if role == EXTRA]
            ids = [at for at, role in zip(ids, roles, strict=True) if role != EXTRA]
            roles = [role for role in roles if role != EXTRA]
        words, keys = [self.words[at] for at in ids], [self.keys[at] for at in ids]
        return Wording(words, keys, roles, frozenset(extras))


def wordings(batch: Batch) -> Wordings:
    keys, ids = list(batch.key_list), batch.ids.copy()
    roles = _roles(batch)
    words = _loosely(keys, roles)
    # Keys lose stretched letters, but III is not II.
    numerals = np.flatnonzero(batch.matches("^(?:[xv]*ii|xx[vi]*)$")[ids])
    ids[numerals] = len(keys) + np.arange(len(numerals))
    spelt = batch.tokens.flat.gather(numerals).str.to_lowercase().to_list()
    keys, words = keys + spelt, words + spelt

    roles = roles[batch.ids]
    named = batch.shared(word_classes.chances)[:, word_classes.NAME] > 0.5
    inside = np.diff(batch.rows, prepend=-1) == 0
    mid_sentence = inside & np.roll(roles < EXTRA, 1)
    named |= mid_sentence & (batch.shared(surface.cases) == surface.TITLE)
    roles[named & (roles == WORD)] = NAME
    figure = batch.matches(r"^\d")[batch.ids]
    minus = batch.among(frozenset("-−"))[batch.ids] & ~(np.roll(figure, 1) & inside)
    roles[minus & np.roll(figure & inside, -1)] = NUMBER
    kept = roles != MARK
    starts = np.append(0, np.cumsum(kept))[batch.starts]
    identities = _identities(batch, pl.Series(keys, dtype=pl.String).hash().to_numpy()[ids])
    return Wordings(keys, words, ids[kept].astype(np.int32), roles[kept], starts, identities)


def _roles(batch: Batch) -> np.ndarray:
    negated = batch.matches(f"..{any_of(word_list('negative_endings'))}$")
    tests = {
        EXTRA: batch.matches(r"^[#@].|^https?:|^www\.|.@|\pL\.\pL|^[:;].|^[\p{So}\p{Sk}]"),
        NEGATOR: batch.among(negators()) | (negated & ~batch.among(word_list("false_endings"))),
        NUMBER: batch.matches(r"[\pN\p{Sc}%+]|^(?:[xv]*ii|i[vx]|[xv]+i)$")
        | batch.among(word_list("numbers")),
        STOP: batch.among(word_list("stop") | word_list("fillers")),
        WORD: batch.matches(r"[\pL\p{Sm}--|~]"),
    }
    return np.select([*tests.values()], [*tests], MARK).astype(np.int8)


def _loosely(keys: list[str], roles: np.ndarray) -> list[str]:
    """Without vowel length, nuktas, doubled letters and other matters of taste."""
    texts = pl.Series(loose([" ".join(key.split()) for key in keys]), dtype=pl.String)
    texts = texts.str.replace_all("[ङञणनम]्([क-धप-भ])", "ं$1").str.replace(r"े?ं$", "े")
    return [
        (key.translate(_DIGITS) if role == NUMBER else word).translate(_LOOSE)
        for key, word, role in zip(keys, texts.to_list(), roles.tolist(), strict=True)
    ]


def _identities(batch: Batch, hashes: np.ndarray) -> np.ndarray:
    counted = ~batch.matches(f"^[{LINE_BREAKS}]")[batch.ids]
    before = np.append(0, np.cumsum(counted))
    places = (before[:-1] - before[batch.starts[batch.rows]]).astype(np.uint64)
    mixed = (hashes + places * _SCRAMBLE) * _SCRAMBLE
    mixed = (mixed ^ (mixed >> np.uint64(32))) * _SCRAMBLE
    sums = np.zeros(len(hashes) + 1, np.uint64)
    np.cumsum(mixed * counted, out=sums[1:])
    return np.diff(sums[batch.starts])


def skeleton_hashes(found: Wordings) -> np.ndarray:
    """For each of `words`, a hash that ignores vowels and so survives most typing errors."""
    words = pl.Series(found.words, dtype=pl.String).str.replace_all(r"[aeiouy\pM]", "")
    return Strings(words.to_list()).whole()
