"""Find what a collection of texts is about, with no labels. Themes are found in a sample."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from tatparya.lang import FORMS
from tatparya.models import static
from tatparya.models.algebra import unit
from tatparya.models.clusters import natural_groups, smoothed, totals
from tatparya.models.folder import quantise
from tatparya.models.runs import sums
from tatparya.parallel import Map
from tatparya.tasks import issue_model, language, sampling, status
from tatparya.tasks.content_words import has_content, is_verdict
from tatparya.tasks.reading import word_classes
from tatparya.tasks.task import Comparison, Fetch, Part, Task
from tatparya.tasks.topics.labels import OTHER
from tatparya.tasks.topics.theme_names import name_themes
from tatparya.text.tokens import Batch

SAMPLE = 5000
MOST_THEMES = 20
COLUMNS = ["checksum", "form", "subject"]
_ALIKE = 0.55
_FITS = 0.15
_CLASS_WEIGHTS = np.array([0.6, 1, 1, 0.5, 1], np.float32)  # other, noun, name, adjective, verb
_VERDICT_WEIGHT = 0.3
_PROBLEM_WEIGHT, _ONE_STATEMENT = 0.55, 30  # The weight falls in a text of more words.
_FEW = 20  # The mean of so few texts is half trusted.
_WIDTH = static.WIDTH + issue_model.WIDTH
_UNREAD = -1


def subject_vectors(batch: Batch) -> np.ndarray:
    """Each text's static vector, with little of opinion and grammar, beside its vector for issues.

    A text that only gives a verdict, such as "good app", has zeros.
    """
    of_keys = batch.is_word * np.where(batch.shared(is_verdict), _VERDICT_WEIGHT, 1)
    weights = batch.shared(word_classes) @ _CLASS_WEIGHTS * of_keys[batch.ids]
    words = batch.shared(static.vectors().words)
    about = unit(sums(batch.ids, batch.starts, words, weights.astype(np.float32)))
    tokens = np.flatnonzero(batch.is_word[batch.ids])
    bounds = tokens.searchsorted(batch.starts)
    rows, found = np.flatnonzero(has_content(batch)), np.zeros((len(batch), _WIDTH), np.float32)
    spans = np.column_stack([bounds[rows], bounds[rows + 1]])
    problems = issue_model.shipped(False).read(batch, tokens, spans)[0]
    problems *= _PROBLEM_WEIGHT * (_ONE_STATEMENT / np.diff(spans)).clip(max=1)
    found[rows] = np.hstack([about[rows], problems])
    return found


def subjects(batch: Batch) -> pl.DataFrame:
    """Each text's checksum, language form and subject vector."""
    forms = np.full(len(batch), _UNREAD, np.int8)
    readable = batch.shared(status.statuses) == status.OK
    for at, form in enumerate(FORMS):
        forms[readable & (batch.shared(language.identify) == form)] = at
    vectors = np.zeros((len(batch), _WIDTH), np.int8)
    if batch.is_word.any():
        vectors = quantise(subject_vectors(batch))[0]
    checksums = sampling.checksums(batch, (forms != _UNREAD) & vectors.any(axis=1))
    return pl.DataFrame(dict(zip(COLUMNS, (checksums, forms, vectors), strict=True)))


class Themes:
    """The themes of a sample of `subjects`, with their `text`."""

    def __init__(self, rows: pl.DataFrame) -> None:
        forms, given = _arrays(rows)
        # Without its form's mean, a vector holds less of the language and more of the subject.
        sizes = np.bincount(forms, minlength=len(FORMS))[:, None]
        self._accents = totals(unit(given), forms, len(FORMS))
        self._accents /= sizes + _FEW
        self._centres = np.zeros((0, given.shape[1]), np.float32)
        self._names: list[str] = []
        if len(rows):
            points = self._points(forms, given)
            groups = natural_groups(smoothed(points), MOST_THEMES, _ALIKE)
            self._centres = unit(totals(points, groups, groups.max() + 1))
            texts, members = rows["text"].to_list(), self._nearest(points) - 1
            self._names = name_themes(texts, forms, members, len(self._centres))

    def _points(self, forms: np.ndarray, given: np.ndarray) -> np.ndarray:
        return unit(unit(given) - self._accents[forms]) * given.any(axis=1, keepdims=True)

    def _nearest(self, points: np.ndarray) -> np.ndarray:
        """Each point's theme, counted from 1, or 0 if it fits none."""
        fits = points @ self._centres.T
        return np.column_stack([np.full(len(points), _FITS), fits]).argmax(axis=1)

    def of(self, rows: pl.DataFrame) -> pl.Series:
        """Each row's theme: "other" if it fits none, and null if it has no words we can read."""
        forms, given = _arrays(rows)
        best = self._nearest(self._points(forms, given))
        choices = pl.Series("topic", [OTHER, *self._names, None], pl.String)
        return choices.gather(np.where(forms == _UNREAD, len(choices) - 1, best))


def _arrays(rows: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    return rows["form"].to_numpy(), rows["subject"].to_numpy().astype(np.float32)


def _compare(parts: Sequence[Part], texts: Fetch, accurate: bool, each: Map) -> pl.DataFrame:
    found = Themes(sampling.sample(parts, COLUMNS, SAMPLE, each))
    return sampling.over_parts(found.of, COLUMNS, parts, each).to_frame()


TASK = Task(
    name="topic",
    needs=("status", "language"),
    gives=("topic",),
    comparison=Comparison(lambda batch, _: subjects(batch).to_dict(), _compare),
)
