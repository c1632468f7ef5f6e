"""Reading pairs of texts, a bounded chunk at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from tatparya.tasks.duplicates import references
from tatparya.tasks.duplicates.compared_words import SHORT, ComparedWords
from tatparya.tasks.duplicates.lexicon import Lexicon
from tatparya.tasks.duplicates.long import FEWEST_WORDS, long_verdicts
from tatparya.tasks.duplicates.overlap import EXCERPT, Document, Overlap
from tatparya.tasks.duplicates.result import Match
from tatparya.tasks.duplicates.short import ShortPairs
from tatparya.tasks.task import Fetch
from tatparya.text.tokens import Batch

_CHUNK_CHARACTERS, _CHUNK_PAIRS = 2_000_000, 12_000
_LONG_WORDS = 200_000  # of long texts, compared at once


@dataclass(frozen=True)
class Judge:
    """Gives a verdict on each pair of positions in a chunk, or None if its texts are unlike."""

    texts: Fetch
    accurate: bool
    crowding: float
    lenient: bool

    def __call__(self, chunk: np.ndarray) -> list[Match | None]:
        positions, rows = np.unique(chunk, return_inverse=True)
        words = ComparedWords(Batch(self.texts(positions.tolist())))
        lexicon, (a, b) = Lexicon(words), rows.reshape(chunk.shape).T
        found: list[Match | None] = [None] * len(chunk)
        shorter, longer = words.sizes[a], words.sizes[b]
        cited = references.are_references(words)
        # A translation can have twice the words of its original.
        by_word = (longer <= SHORT) | (cited[a] & cited[b])
        by_word |= (shorter <= EXCERPT + 8) & (longer <= 2 * shorter)
        short, by_sentence = np.flatnonzero(by_word), ~by_word
        if len(short):
            pairs = ShortPairs(words, lexicon, a[short], b[short])
            for at, verdict in zip(
                short.tolist(),
                pairs.verdicts(self.accurate, self.crowding, self.lenient),
                strict=True,
            ):
                found[at] = verdict
            by_sentence[short] = pairs.may_be_contained() & (shorter[short] >= FEWEST_WORDS)
        document = cache(partial(Document, words, lexicon))
        long = np.flatnonzero(by_sentence)
        cuts = np.flatnonzero(np.diff(longer[long].cumsum() // _LONG_WORDS)) + 1
        for some in np.split(long, cuts):
            overlaps = [Overlap(document(int(a[at])), document(int(b[at]))) for at in some]
            for at, verdict in zip(some, long_verdicts(overlaps, self.lenient), strict=True):
                found[at] = verdict or found[at]
        return found


def chunks(pairs: np.ndarray, characters: np.ndarray) -> Iterator[np.ndarray]:
    """Runs of the pairs, which come sorted by their longer text, so that it is read only once."""
    a, b = characters[pairs].astype(np.int64).T
    passed = np.cumsum(a + b * (np.diff(pairs[:, 1], prepend=-1) != 0))
    start = 0
    while start < len(pairs):
        room = passed[start] + max(_CHUNK_CHARACTERS, b[start])
        stop = min(int(np.searchsorted(passed, room, "right")), start + _CHUNK_PAIRS)
        yield pairs[start:stop]
        start = stop
