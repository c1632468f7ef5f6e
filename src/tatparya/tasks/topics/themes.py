"""Find what a collection of texts is about, with no labels.

Themes are found in a sample that the texts' checksums choose, so neither order nor batch size
matters. Every text's vector waits in a temporary file until then.
"""

import heapq
import weakref
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from tatparya.models import static, word_classes
from tatparya.models.algebra import unit
from tatparya.models.folder import quantise
from tatparya.tasks import language, status
from tatparya.tasks.topics.clusters import natural_groups, totals
from tatparya.tasks.topics.labels import OTHER
from tatparya.tasks.topics.theme_names import name_themes
from tatparya.text.lists import FORMS
from tatparya.text.tokens import Batch

SAMPLE = 8000
MOST_THEMES = 20
_EXCERPT = 2000  # characters of a text that its theme's name may come from
_ALIKE = 0.28
_FITS = 0.17
_NOT_A_NOUN = 0.3
_UNREAD = -1
_ROWS_AT_ONCE = 16_384


def subject_vectors(batch: Batch) -> np.ndarray:
    """A unit vector for each text in which nouns, not praise or grammar, weigh most."""
    chances = batch.shared(word_classes.chances)
    weights = _NOT_A_NOUN + chances[:, word_classes.NOUN] + chances[:, word_classes.NAME]
    weights = (weights * batch.is_word[batch.ids]).astype(np.float32)
    tokens = csr_array((weights, batch.ids, batch.starts), (len(batch), len(batch.keys)), copy=True)
    return unit(tokens @ static.vectors().words(batch))


class ThemeFinder:
    """`add` each batch, then ask for the `result`."""

    def __init__(self) -> None:
        self._row = np.dtype([("form", np.int8), ("vector", np.int8, static.vectors().width)])
        self._rows = SpooledTemporaryFile(max_size=16_000_000)  # noqa: SIM115
        weakref.finalize(self, self._rows.close)
        self._sample: dict[tuple[int, str], bytes] = {}

    def add(self, batch: Batch) -> None:
        if not len(batch):
            return
        rows = np.zeros(len(batch), self._row)
        rows["form"] = _UNREAD
        readable = batch.shared(status.statuses) == status.OK
        for at, form in enumerate(FORMS):
            rows["form"][readable & (batch.shared(language.identify) == form)] = at
        if batch.is_word.any():
            rows["vector"] = quantise(subject_vectors(batch))[0]
        self._rows.seek(0, 2)
        self._rows.write(rows.tobytes())
        usable = np.flatnonzero((rows["form"] != _UNREAD) & rows["vector"].any(axis=1)).tolist()
        texts = batch.texts
        fresh = {(crc32(texts[at].encode()), texts[at][:_EXCERPT]): at for at in usable}
        self._sample = {
            key: self._sample.get(key) or rows[fresh[key]].tobytes()
            for key in heapq.nsmallest(SAMPLE, self._sample.keys() | fresh.keys())
        }

    def result(self) -> list[str | None]:
        """Each text's theme: "other" if it fits none, and None if it has no words we can read."""
        sample = np.frombuffer(b"".join(self._sample.values()), self._row)
        # Taking away some of each form's mean leaves less of the language and more of the subject.
        sizes = np.bincount(sample["form"], minlength=len(FORMS))[:, None]
        accents = totals(unit(sample["vector"].astype(np.float32)), sample["form"], len(FORMS))
        accents /= 2 * (sizes + 20)

        def vectors(rows: np.ndarray) -> np.ndarray:
            given = rows["vector"].astype(np.float32)
            return unit(unit(given) - accents[rows["form"]]) * given.any(axis=1, keepdims=True)

        names: list[str] = []
        centres = np.zeros((0, accents.shape[1]), np.float32)
        if len(sample):
            points = vectors(sample)
            groups = natural_groups(points, MOST_THEMES, _ALIKE)
            centres = unit(totals(points, groups, groups.max() + 1))
            texts = [text for _, text in self._sample]
            names = name_themes(texts, sample["form"], points, groups, centres)
        choices = np.array([OTHER, *names, None], object)
        found: list[str | None] = []
        for rows in self._parts():
            fit = np.column_stack([np.full(len(rows), _FITS), vectors(rows) @ centres.T])
            found += choices[np.where(rows["form"] == _UNREAD, -1, fit.argmax(axis=1))].tolist()
        return found

    def _parts(self) -> Iterator[np.ndarray]:
        self._rows.seek(0)
        while part := self._rows.read(_ROWS_AT_ONCE * self._row.itemsize):
            yield np.frombuffer(part, self._row)
