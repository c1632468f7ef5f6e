"""Sort texts by their classes' names or descriptions, with no examples.

A name is a poor picture of its class: few texts on sport say "sport". So each name is widened by
the words near it, and by the everyday subjects near it, which a small shipped model holds.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.models.algebra import unit
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.ngrams import sums
from tatparya.tasks.topics import linear
from tatparya.tasks.topics.labels import MOST_CLASSES, OTHER, label_key
from tatparya.tasks.topics.lexicon import Lexicon, Word, nearest_pieces, strongest_words, summed
from tatparya.tasks.topics.sorter import Sorter
from tatparya.text.tokens import Batch

SUBJECTS = "subjects"
_NEAR_PIECES, _NEAR_SUBJECTS = 400, 60
_SHARPNESS = 20.0
_STATIC_SHARE = 0.5  # of an accurate score
# Names that cover little of everyday talk leave much to "other"; names that cover most, little.
_COVERED_FROM = 0.2
_COVERAGES, _THRESHOLDS = (0.13, 0.28), (0.1, 0.02)


@dataclass
class Names:
    """A class has a column of the lexicon for each of its phrases, from `firsts[class]` on."""

    lexicon: Lexicon
    firsts: np.ndarray
    threshold: float
    head: np.ndarray | None = None  # the encoder's weights for each phrase, then a constant

    def scores(self, batch: Batch) -> np.ndarray:
        fit, _ = self._fit(batch)
        best = np.maximum.reduceat(fit, self.firsts, axis=1)
        return _SHARPNESS * np.column_stack([best, np.full(len(batch), self.threshold)])

    def evidence(self, batch: Batch, chosen: np.ndarray) -> list[list[Word]]:
        counts, (fit, words) = batch.shared(linear.word_counts), self._fit(batch)
        found: list[list[Word]] = [[] for _ in chosen]
        phrases = np.split(np.arange(fit.shape[1]), self.firsts[1:])
        for row in np.flatnonzero(chosen < len(phrases)):
            own, cells = phrases[chosen[row]], slice(*counts.indptr[row : row + 2])
            keys = counts.indices[cells]
            weights = counts.data[cells] * words[keys, own[fit[row, own].argmax()]]
            found[row] = strongest_words(batch, row, keys, weights)
        return found

    def _fit(self, batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        """How well each text, and each key, fits each phrase."""
        counts, pieces = batch.shared(linear.word_counts), self.lexicon.pieces(batch)
        words = sums(pieces.rows, pieces.starts, self.lexicon.table)
        fit = counts @ words[:, :-1] / linear.vector_lengths(counts, words[:, -1])
        if self.head is not None and len(batch):
            contextual = linear.contextual_vectors(batch.texts) @ self.head[:-1] + self.head[-1]
            has_words = (counts @ batch.is_word > 0)[:, None]
            fit = _STATIC_SHARE * fit + has_words * contextual
        return fit, words

    def stored(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        head = {} if self.head is None else {"head": self.head}
        return {"threshold": self.threshold}, self.lexicon.stored() | head | {"firsts": self.firsts}


def restore(settings: dict[str, Any], arrays: dict[str, np.ndarray]) -> Names:
    threshold = float(settings["threshold"])
    return Names(Lexicon.restore(arrays), arrays["firsts"], threshold, arrays.get("head"))


def from_labels(
    labels: Iterable[str] | Mapping[str, str],
    accurate: bool = False,
    threshold: float | None = None,
) -> Sorter:
    """Each label is a name, or "name: description". A fit below `threshold` gives "other"."""
    phrases, other = _phrases(labels)
    flat = [phrase for own in phrases.values() for phrase in own]
    batch = Batch(flat)
    given = unit(summed(batch, linear.word_counts(batch)))
    known = given.any(axis=1)
    owners = np.repeat(np.arange(len(phrases)), list(map(len, phrases.values())))[known]
    if unknown := [name for at, name in enumerate(phrases) if at not in owners]:
        raise TatparyaError(
            f"the label {unknown[0]!r} has no Hindi, Kannada or English words: "
            f"describe it, as in '{unknown[0]}: late delivery'"
        )
    given = given[known]
    arrays = Model.load(SHIPPED / SUBJECTS, SUBJECTS).arrays
    subjects = arrays["subjects"] * arrays["subject_scales"][:, None]
    near = np.argsort(-given @ subjects.T)[:, :_NEAR_SUBJECTS]
    widened = unit(subjects[near].sum(axis=1)) + 0.6 * nearest_pieces(given, _NEAR_PIECES)
    axes = unit(widened + 0.2 * given)
    if threshold is None:
        coverage = ((unit(subjects) @ axes.T).max(axis=1) > _COVERED_FROM).mean()
        threshold = float(np.interp(coverage, _COVERAGES, _THRESHOLDS))
    head = None
    if accurate:
        weights = unit(axes * arrays["bridge_scales"] @ arrays["bridge"]).T
        head = np.vstack([weights, -arrays["centre"] @ weights])
    firsts = np.unique(owners, return_index=True)[1]
    scorer = Names(Lexicon.project(axes.T), firsts, float(threshold), head)
    return Sorter([*phrases, other], "names", scorer, {"accurate": bool(accurate)})


def _phrases(labels: Iterable[str] | Mapping[str, str]) -> tuple[dict[str, list[str]], str]:
    """Each class's phrases, and the user's spelling of "other"."""
    if isinstance(labels, Mapping):
        pairs = list(labels.items())
    elif isinstance(labels, str):
        raise TatparyaError(f"expected a list of labels, not the one text {labels!r}")
    else:
        pairs = [str(label or "").partition(":")[::2] for label in labels]
    phrases, other, seen = {}, OTHER, set()
    for given, description in pairs:
        name, key = str(given).strip(), label_key(given)
        if not key or key in seen:
            raise TatparyaError(f"the label {name!r} is {'given twice' if key else 'empty'}")
        seen.add(key)
        if key in (OTHER, "others"):
            other = name
        else:
            phrases[name] = re.split(r"[/&,;]| and | or ", f"{name};{description or ''}")
    if not 0 < len(phrases) <= MOST_CLASSES:
        raise TatparyaError(f"give 1 to {MOST_CLASSES} labels besides {OTHER!r}")
    return phrases, other
