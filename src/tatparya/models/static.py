"""Static vectors: one table of words and pieces, shared by all five language forms."""

from functools import cached_property

import numpy as np

from tatparya.models.algebra import unit
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.phonetics import SKELETON_ROWS, skeletons
from tatparya.models.runs import sums
from tatparya.models.vocabulary import Pieces, Vocabulary
from tatparya.text.characters import Classes, bounds_of
from tatparya.text.lazy import once
from tatparya.text.tokens import Batch

KIND, WIDTH = "static", 256
_DIGITS = Classes(r"\d")


class StaticVectors:
    """A word's vector is the sum of its pieces' rows and of a little of how it sounds.

    The sound matches names and numbers that the table lacks, across scripts.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.width = model.arrays["table"].shape[1]

    def __len__(self) -> int:
        return len(self.model.arrays["table"])

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.of(self.model.arrays)

    def pieces(self, batch: Batch) -> Pieces:
        """The table's rows for each of the batch's keys."""
        return self.vocabulary.pieces(batch)

    def rows(self, which: np.ndarray) -> np.ndarray:
        return self.model.arrays["table"][which] * self.model.arrays["scales"][which, None]

    def words(self, batch: Batch) -> np.ndarray:
        """A vector for each of the batch's keys; its length is the word's weight."""
        arrays, pieces = self.model.arrays, self.pieces(batch)
        sounds, lengths = skeletons(batch.joined)
        weights = self._sound_weights(batch, pieces) * ((lengths > 1) | ~batch.is_word)
        has_sound = weights > 0
        used, rows = _used(pieces.rows, len(self))
        sounded, sound_rows = _used(sounds[has_sound].ravel(), SKELETON_ROWS)
        table = np.concatenate(
            [arrays["table"].take(used, axis=0), arrays["sounds"].take(sounded, axis=0)],
            dtype=np.float32,
        )
        # A key's sounds follow its pieces, so that one product adds up both.
        each = sounds.shape[1]
        after = pieces.starts[1:][has_sound].repeat(each)
        return sums(
            np.insert(rows, after, len(used) + sound_rows),
            pieces.starts + bounds_of(has_sound * each),
            table,
            np.insert(arrays["scales"][pieces.rows], after, weights[has_sound].repeat(each)),
        )

    def encode(self, batch: Batch) -> np.ndarray:
        """A unit vector for each text, or zeros if it has no words."""
        return batch.shared(self._encode)

    def _encode(self, batch: Batch) -> np.ndarray:
        return unit(sums(batch.ids, batch.starts, self.words(batch)))

    def _sound_weights(self, batch: Batch, pieces: Pieces) -> np.ndarray:
        """How much each key's sound counts: most for numbers, rare words and words in pieces."""
        settings, sizes = self.model.settings, np.diff(pieces.starts)
        first = np.append(pieces.rows, 0)[pieces.starts[:-1]]
        rare = np.where(sizes > 0, self.model.arrays["loudness"][first], 0)
        broken = settings["split_loudness"] * np.clip(sizes - 1, 0, 2)
        weights = np.maximum(rare, broken) * batch.is_word
        weights[_DIGITS(batch.joined.initials()) > 0] = settings["number_loudness"]
        return weights.astype(np.float32)


def _used(rows: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct `rows` of a table of `count`, and each one's place among them."""
    met, places = np.zeros(count, bool), np.empty(count, np.int32)
    met[rows] = True
    used = met.nonzero()[0]
    places[used] = np.arange(len(used))
    return used, places.take(rows)


@once
def vectors() -> StaticVectors:
    return StaticVectors(Model.load(SHIPPED / KIND, KIND))
