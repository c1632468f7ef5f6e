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
from tatparya.tasks.content_words import has_content
from tatparya.tasks.evidence import Evidence
from tatparya.tasks.topics import encoder_view, subjects
from tatparya.tasks.topics.contributions import strongest_words, word_sums
from tatparya.tasks.topics.labels import MOST_CLASSES, OTHER, label_key
from tatparya.tasks.topics.model import TextClassifier
from tatparya.tasks.topics.static_view import StaticView, nearest_pieces, text_vectors
from tatparya.text.tokens import Batch

_NEAR_PIECES, _NEAR_SUBJECTS = 400, 90
_PIECES_SHARE, _OWN_SHARE = 0.6, 0.2
_SHARPNESS = 20.0
_DOUBT = 0.25  # of the fit of a text that has no content word
_STATIC_SHARE = 0.5  # of an accurate score
# Names that cover little of everyday talk leave much to "other"; names that cover most, little.
_COVERED_FROM = 0.2
_COVERAGES, _THRESHOLDS = (0.13, 0.28), (0.1, 0.02)


@dataclass
class Names:
    """A class has a column of the view for each of its phrases, from `firsts[class]` on."""

    static: StaticView
    firsts: np.ndarray
    threshold: float
    head: np.ndarray | None = None  # the encoder's weights for each phrase, then a constant
    generic: np.ndarray | None = None  # for each phrase: has it no content word?

    def scores(self, batch: Batch) -> np.ndarray:
        fit = self._fit(batch)
        if self.generic is not None:  # "Good app" fits "app", but not "app crash".
            empty = ~has_content(batch)
            fit[empty] = (fit[empty] - _DOUBT) * self.generic
        best = np.maximum.reduceat(fit, self.firsts, axis=1)
        return _SHARPNESS * np.column_stack([best, np.full(len(batch), self.threshold)])

    def evidence(self, batch: Batch, chosen: np.ndarray) -> list[list[Evidence]]:
        """The words that fit the best phrase. "Other" has none."""
        added = self.static.read(batch).of_tokens(batch, self._fit(batch).argmax(axis=1))
        return strongest_words(batch, added * (chosen < len(self.firsts))[batch.rows])

    def _fit(self, batch: Batch) -> np.ndarray:
        """How well each text fits each phrase."""
        fit = self.static.read(batch).scores(batch)
        if self.head is None or not len(batch):
            return fit
        contextual = encoder_view.contextual_vectors(batch.shown) @ self.head[:-1] + self.head[-1]
        return _STATIC_SHARE * fit + (word_sums(batch, batch.is_word[:, None]) > 0) * contextual

    def stored(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        given = {"firsts": self.firsts, "head": self.head, "generic": self.generic}
        arrays = {name: array for name, array in given.items() if array is not None}
        return {"threshold": self.threshold}, self.static.stored() | arrays


def restore(settings: dict[str, Any], arrays: dict[str, np.ndarray]) -> Names:
    threshold, further = float(settings["threshold"]), map(arrays.get, ("head", "generic"))
    return Names(StaticView.restore(arrays), arrays["firsts"], threshold, *further)


def from_labels(
    labels: Iterable[str] | Mapping[str, str],
    accurate: bool = False,
    threshold: float | None = None,
) -> TextClassifier:
    """Each label is a name, or "name: description". A fit below `threshold` gives "other"."""
    phrases, other = _phrases(labels)
    flat = [phrase for own in phrases.values() for phrase in own]
    given = unit(text_vectors(Batch(flat)))
    known = given.any(axis=1)
    owners = np.repeat(np.arange(len(phrases)), list(map(len, phrases.values())))[known]
    if unknown := [name for at, name in enumerate(phrases) if at not in owners]:
        raise TatparyaError(
            f"the label {unknown[0]!r} has no words that tatparya knows: "
            f"describe it, as in '{unknown[0]}: late delivery'"
        )
    given = given[known]
    everyday, bridge, centre = subjects.shipped()
    near = np.argsort(-given @ everyday.T)[:, :_NEAR_SUBJECTS]
    widened = unit(everyday[near].sum(axis=1)) + _PIECES_SHARE * nearest_pieces(given, _NEAR_PIECES)
    axes = unit(widened + _OWN_SHARE * given)
    if threshold is None:
        coverage = ((unit(everyday) @ axes.T).max(axis=1) > _COVERED_FROM).mean()
        threshold = float(np.interp(coverage, _COVERAGES, _THRESHOLDS))
    head = None
    if accurate:
        weights = unit(axes @ bridge).T
        head = np.vstack([weights, -centre @ weights])
    firsts = np.unique(owners, return_index=True)[1]
    generic = ~has_content(Batch(flat))[known]
    scorer = Names(StaticView.project(axes.T), firsts, float(threshold), head, generic)
    return TextClassifier([*phrases, other], "names", scorer, {"accurate": bool(accurate)})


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
