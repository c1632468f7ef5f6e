"""For many pairs of short passages at once, how well each word is matched in the other."""

from typing import NamedTuple

import numpy as np

from tatparya.models.runs import positions
from tatparya.tasks.duplicates.compared_words import NUMBER, ROMANISED, ComparedWords
from tatparya.tasks.duplicates.lexicon import Lexicon, is_variant

SYNONYM = 0.8
_VARIANT = 0.96  # The vectors of one word's romanised spellings are this close.
_INFLECTED = 0.65
_WORDS_AT_ONCE = 4096
_STEP = 4


class Side(NamedTuple):
    """One passage of each pair: the words of pair `i` are `starts[i]:starts[i + 1]`."""

    starts: np.ndarray
    words: np.ndarray  # positions in `ComparedWords`
    literal: np.ndarray  # the other passage has this word, perhaps mistyped, inflected or split
    heard: np.ndarray  # how nearly it has the word's sound in another spelling, from 0 to 1
    meant: np.ndarray  # the cosine to its nearest word
    best: np.ndarray  # the best of these, or of a synonym
    partner: np.ndarray  # the place of the best match in the other passage

    def of(self, pair: int) -> "Side":
        part = slice(self.starts[pair], self.starts[pair + 1])
        return Side(self.starts[:0], *(values[part] for values in self[1:]))

    def among(self, pairs: np.ndarray) -> "Side":
        starts, at = _spread(np.column_stack([self.starts[pairs], self.starts[pairs + 1]]))
        return Side(starts, *(values[at] for values in self[1:]))

    def totals(self, values: np.ndarray, pool: np.ufunc = np.add) -> np.ndarray:
        return pool.reduceat(values.astype(np.float32), self.starts[:-1])

    @property
    def sizes(self) -> np.ndarray:
        return np.diff(self.starts)


def align(
    words: ComparedWords, lexicon: Lexicon, a: np.ndarray, b: np.ndarray
) -> tuple[Side, Side]:
    """`a` and `b` have a row for each pair: where its passage starts and stops. None is empty."""
    sides = _blank(a), _blank(b)
    widths = [-(-side.sizes // _STEP) * _STEP for side in sides]
    shapes = widths[0] << 16 | widths[1]
    for shape in np.unique(shapes).tolist():
        pairs, sizes = np.flatnonzero(shapes == shape), (shape >> 16, shape & 0xFFFF)
        for part in np.array_split(pairs, -(-len(pairs) * max(sizes) // _WORDS_AT_ONCE)):
            # A short passage is padded with its last word, which changes no best match.
            slots = [
                np.minimum(
                    side.starts[part, None] + np.arange(size), side.starts[part + 1, None] - 1
                )
                for side, size in zip(sides, sizes, strict=True)
            ]
            grids = _grids(words, lexicon, sides[0].words[slots[0]], sides[1].words[slots[1]])
            _keep_best(sides[0], slots[0], [grid.transpose(0, 2, 1) for grid in grids])
            _keep_best(sides[1], slots[1], grids)
    for side, other in (sides, sides[::-1]):  # A match in the padding is one of the last word.
        np.minimum(side.partner, np.repeat(other.sizes - 1, side.sizes), out=side.partner)
    return sides


def _spread(ranges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each range begins when they are laid end to end, and all their numbers."""
    sizes = ranges[:, 1] - ranges[:, 0]
    starts = np.append(0, np.cumsum(sizes))
    return starts, positions(ranges[:, 0], sizes)


def _blank(ranges: np.ndarray) -> Side:
    starts, words = _spread(ranges)
    types = (bool, np.float32, np.float32, np.float32, np.int64)
    return Side(starts, words, *(np.zeros(len(words), kind) for kind in types))


def _keep_best(side: Side, slots: np.ndarray, grids: list[np.ndarray]) -> None:
    """The grids' middle axis is the other passage."""
    literal, heard, meant, best = grids
    side.literal[slots] = literal.any(axis=1)
    side.heard[slots] = heard.max(axis=1) / np.float32(10)
    side.meant[slots] = meant.max(axis=1)
    partners = best.argmax(axis=1)
    side.partner[slots] = partners
    side.best[slots] = np.take_along_axis(best, partners[:, None], 1)[:, 0]


def _equal(values: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return values[a][:, :, None] == values[b][:, None]


def _grids(
    words: ComparedWords, lexicon: Lexicon, a: np.ndarray, b: np.ndarray
) -> list[np.ndarray]:
    """Each word of `a` against each of `b`: literal, heard (in tenths), meant and best."""
    meant = lexicon.vectors[lexicon.keys[a]] @ lexicon.vectors[lexicon.keys[b]].transpose(0, 2, 1)
    one_script = _equal(lexicon.scripts, a, b)
    romanised = (
        ROMANISED[words.forms[words.rows[a[:, 0]]]] & ROMANISED[words.forms[words.rows[b[:, 0]]]]
    )
    literal = _equal(words.codes, a, b)
    alike = (meant >= _VARIANT) & one_script & _equal(words.roles, a, b)
    both_names = (words.named[a] > 0.7)[:, :, None] & (words.named[b] > 0.7)[:, None]
    literal |= alike & _plain(words, a)[:, :, None] & (~both_names | romanised[:, None, None])
    _add_respelt(words, lexicon, a, b, literal, meant)
    heard = _heard(words, lexicon, a, b) * (~one_script | romanised[:, None, None])
    best = np.maximum(meant, heard * np.float32(0.085))
    np.maximum(best, _synonyms(lexicon, a, b) * np.float32(SYNONYM), out=best)
    np.minimum(best, 0.99, out=best)
    best[literal] = 1
    return [literal, heard, meant, best]


def _plain(words: ComparedWords, at: np.ndarray) -> np.ndarray:
    return words.roles[at] != NUMBER


def _add_respelt(
    words: ComparedWords,
    lexicon: Lexicon,
    a: np.ndarray,
    b: np.ndarray,
    literal: np.ndarray,
    meant: np.ndarray,
) -> None:
    """Match the words that are left if they are split, joined, mistyped or inflected."""
    left_a, left_b = ~literal.max(axis=2), ~literal.max(axis=1)
    pair, i, j = np.nonzero(_equal(lexicon.initials, a, b) & (left_a[:, :, None] | left_b[:, None]))
    here, there = a[pair, i], b[pair, j]
    for at in _split_in_two(words, lexicon, there, here):
        literal[pair[at], i[at] : i[at] + 2, j[at]] = True
    for at in _split_in_two(words, lexicon, here, there):
        literal[pair[at], i[at], j[at] : j[at] + 2] = True
    alike = np.abs(lexicon.lengths[here] - lexicon.lengths[there]) <= 1
    alike |= meant[pair, i, j] > _INFLECTED
    # A real word is taken for a variant only of a word that has no match either.
    here_left, there_left = left_a[pair, i], left_b[pair, j]
    odd = (here_left & ~lexicon.known[here]) | (there_left & ~lexicon.known[there])
    tried = np.flatnonzero(alike & ((here_left & there_left) | odd) & ~literal[pair, i, j])
    same = list(map(is_variant, lexicon.written(here[tried]), lexicon.written(there[tried])))
    found = tried[np.array(same, bool)]
    literal[pair[found], i[found], j[found]] = True


def _split_in_two(
    words: ComparedWords, lexicon: Lexicon, whole: np.ndarray, first: np.ndarray
) -> list[int]:
    """Which of the words `whole` are their `first` and the word after it, written as one."""
    second = np.minimum(first + 1, len(words.ids) - 1)
    spare = lexicon.lengths[whole] - lexicon.lengths[first] - lexicon.lengths[second]
    found = []
    for at in np.flatnonzero((np.abs(spare) <= 1) & _plain(words, whole)).tolist():
        joined, head, tail = (
            words.spellings[words.ids[each[at]]] for each in (whole, first, second)
        )
        if joined == head + tail:
            found.append(at)
    return found


def _heard(words: ComparedWords, lexicon: Lexicon, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Ten for the same consonants, less for the same first few, and less for very few."""
    prefixes, lengths = words.skeletons
    keys_a, keys_b = lexicon.keys[a], lexicon.keys[b]
    heard = np.zeros((len(a), a.shape[1], b.shape[1]), np.int8)
    pair, i, j = np.nonzero(_equal(prefixes[:, 0], keys_a, keys_b))
    here, there = keys_a[pair, i], keys_b[pair, j]
    agreed = np.cumprod(prefixes[here] == prefixes[there], axis=1).sum(axis=1)
    tenths = np.minimum(
        np.array([0, 6, 8, 10])[agreed], np.array([4, 5, 8, 10])[lengths[here].clip(max=3)]
    )
    heard[pair, i, j] = tenths * (_plain(words, a[pair, i]) | (lengths[here] == lengths[there]))
    return heard


def _synonyms(lexicon: Lexicon, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    senses_a, senses_b = lexicon.senses[a], lexicon.senses[b]
    senses_b = np.where(senses_b > 0, senses_b.astype(np.int32), -1)
    found = np.zeros((len(a), a.shape[1], b.shape[1]), bool)
    for here in np.moveaxis(senses_a, 2, 0).astype(np.int32):
        for there in np.moveaxis(senses_b, 2, 0):
            found |= here[:, :, None] == there[:, None]
    return found
