"""The reader: one small contextual network over static vectors and character n-grams."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from tatparya import parallel
from tatparya.models import folder, runtime, static
from tatparya.models.algebra import unit
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.ngrams import BUCKETS, ngram_sums
from tatparya.models.reading import COLUMNS, HEADS, passage_lengths
from tatparya.text import surface
from tatparya.text.lazy import once
from tatparya.text.tokens import Batch

KIND = "reader"
_KEYS_A_PASS, _TOKENS_A_PASS = 4096, 1024
_TOKENS_FOR_THREADS = 10_000

Pass = tuple[np.ndarray, np.ndarray, np.ndarray]


class Reader:
    """The graph `words` reads each distinct word once, and `context` reads passages of them.

    `window` is the first part of `context`, which is enough for word classes.
    """

    def __init__(self, model: Model, vectors: static.StaticVectors) -> None:
        self.model, self.vectors = model, vectors
        self.width: int = model.settings["width"]
        self._graph = cache(lambda name: runtime.open_session(model.arrays[name].tobytes(), 1))

    def logits(self, batch: Batch, graph: str = "context") -> np.ndarray:
        """A row for each token, with the columns in `HEADS`, or only the classes for `window`."""
        columns = COLUMNS if graph == "context" else COLUMNS - HEADS["classes"].start
        found = np.empty((len(batch.ids), columns), np.float32)
        for tokens, logits, _ in self.passes(batch, graph):
            found[tokens] = logits
        return found

    def logits_and_states(self, batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        """`logits`, and each text's mean state as a unit vector."""
        found = np.empty((len(batch.ids), COLUMNS), np.float32)
        totals = np.zeros((len(batch), self.width), np.float32)
        for tokens, logits, states in self.passes(batch):
            found[tokens] = logits
            np.add.at(totals, batch.rows[tokens[:, 0]], states.sum(axis=1))
        return found, unit(totals)

    def passes(self, batch: Batch, graph: str = "context") -> Iterator[Pass]:
        """Each pass's tokens, as passages x positions, with their logits and their states."""
        words = word_vectors(batch, self.vectors, self.model, self._graph("words"))
        cases, session = batch.shared(surface.cases), self._graph(graph)

        def run(tokens: np.ndarray) -> Pass:
            given = {"words": words.take(batch.ids[tokens], axis=0), "cases": cases[tokens]}
            logits, states = session.run(None, given)
            return tokens, logits, states

        each = parallel.ordered if len(batch.ids) > _TOKENS_FOR_THREADS else map
        return each(run, _of_equal_length(batch.shared(passage_lengths)))


def word_vectors(
    batch: Batch, vectors: static.StaticVectors, model: Model, graph: Any
) -> np.ndarray:
    """A row for each key, which a model's `words` graph makes of its vector and its n-grams."""
    found = np.empty((len(batch.key_list), model.settings["width"]), np.float32)
    if len(found):
        table = model.arrays["ngrams"]
        inputs = {
            "vectors": batch.shared(vectors.words),
            "ngrams": ngram_sums(batch, table, ngram_places(len(table))),
            "letters": batch.joined.lengths.astype(np.float32),
        }
        for start in range(0, len(found), _KEYS_A_PASS):
            some = slice(start, start + _KEYS_A_PASS)
            [found[some]] = graph.run(None, {name: array[some] for name, array in inputs.items()})
    return found


@cache
def ngram_places(rows: int) -> np.ndarray:
    return np.arange(BUCKETS, dtype=np.int32) % rows


def _of_equal_length(lengths: np.ndarray) -> Iterator[np.ndarray]:
    """Passages that can share a pass with no padding, as their tokens' positions."""
    starts: dict[int, list[int]] = {}
    start = 0
    for length in lengths.tolist():
        starts.setdefault(length, []).append(start)
        start += length
    for length, own in starts.items():
        count = _TOKENS_A_PASS // length
        for at in range(0, len(own), count):
            yield np.array(own[at : at + count])[:, None] + np.arange(length)


@once
def shipped() -> Reader:
    return Reader(Model.load(SHIPPED / KIND, KIND), static.vectors())


def pack(reader: Reader) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The settings and arrays of a reader and of its vectors, for a user's model to carry."""
    return folder.pack({KIND: reader.model, static.KIND: reader.vectors.model})


def unpack(settings: dict[str, Any], arrays: dict[str, np.ndarray]) -> Reader:
    """The reader that was packed: `shipped()` itself, if that is the same."""
    network, table = (folder.unpack(kind, settings, arrays) for kind in (KIND, static.KIND))
    if not _same(table, static.vectors().model):
        return Reader(network, static.StaticVectors(table))
    return shipped() if _same(network, shipped().model) else Reader(network, static.vectors())


def _same(one: Model, other: Model) -> bool:
    return (
        one.settings == other.settings
        and one.arrays.keys() == other.arrays.keys()
        and all(np.array_equal(array, other.arrays[name]) for name, array in one.arrays.items())
    )
