"""Which of the five language forms a text is in.

The script of the words decides first. Within Devanagari and within Latin, a linear model over
character n-grams then tells our languages from each other and from the rest.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from tatparya.models.folder import SHIPPED, Model
from tatparya.models.ngrams import ngram_sums, sums
from tatparya.tasks import legibility
from tatparya.tasks.task import ACCURATE, METHOD, Task, one_or_many
from tatparya.text.characters import Classes
from tatparya.text.lazy import once
from tatparya.text.patterns import column
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    import polars as pl

Weights = tuple[np.ndarray, np.ndarray, np.ndarray]  # n-grams, their scale, bias

UNDETERMINED = "und"
NAMES = {
    "hi": "Hindi",
    "kn": "Kannada",
    "en": "English",
    "hi-Latn": "Hindi, romanised",
    "kn-Latn": "Kannada, romanised",
    UNDETERMINED: "Other or none",
}
# The model's columns, as read for Latin words and for Devanagari ones.
LATIN_CLASSES = ("en", "hi-Latn", "kn-Latn", UNDETERMINED)
DEVANAGARI_CLASSES = (None, "hi", None, UNDETERMINED)
LATIN, DEVANAGARI, KANNADA, OTHER = range(4)
# English words are common in Indic text, and the reverse is rare.
_SCRIPT_VOTES = np.array([1, 3, 3.01, 2.99])
_LETTERS = Classes(r"[a-zà-\u024f\u1e00-\u1eff]", "[ऄ-ह]", "[ಅ-ಹ]")
# A word is in the last of those scripts of which it has a letter.
_SCRIPT_OF = np.eye(4, dtype=bool)[[OTHER, LATIN, *[DEVANAGARI] * 2, *[KANNADA] * 4]]
_FORMS = np.array(list(NAMES), object)
# Each script's classes as positions among the forms.
_CHOICES = np.array(
    [
        [list(NAMES).index(form) if form else -1 for form in classes]
        for classes in (LATIN_CLASSES, DEVANAGARI_CLASSES, ["kn"] * 4, [UNDETERMINED] * 4)
    ]
)
_BARRED = np.where(_CHOICES < 0, -np.inf, 0)


def weights_of(model: Model) -> Weights:
    return model.arrays["ngrams"], model.arrays["scale"], model.arrays["bias"]


@once
def _weights() -> Weights:
    return weights_of(Model.load(SHIPPED / "language", "language"))


def word_scripts(batch: Batch) -> np.ndarray:
    """For each key a row of four, with a one for its script if it is a word."""
    return _SCRIPT_OF.take(batch.joined.having(_LETTERS), axis=0) & batch.is_word[:, None]


def script_counts(batch: Batch) -> np.ndarray:
    """For each text, how many of its words are in each script."""
    return sums(batch.ids, batch.starts, batch.shared(word_scripts).astype(np.float32))


def main_scripts(batch: Batch) -> np.ndarray:
    counts = batch.shared(script_counts)
    return np.where(counts.any(axis=1), (counts * _SCRIPT_VOTES).argmax(axis=1), OTHER)


def form_numbers(batch: Batch, weights: Weights | None = None) -> np.ndarray:
    """Each text's form, as its position in `NAMES`."""
    table, scale, bias = weights or _weights()
    scripts, counts = batch.shared(word_scripts), batch.shared(script_counts)
    script = main_scripts(batch)
    # The tanh keeps one long name or foreign word from outvoting a sentence.
    votes = np.tanh(ngram_sums(batch, table) * scale)
    by_script = (votes[:, None] * scripts[:, : DEVANAGARI + 1, None]).reshape(-1, 8)
    totals = sums(batch.ids, batch.starts, by_script).reshape(len(batch), 2, 4)
    rows, part = np.arange(len(batch)), np.minimum(script, DEVANAGARI)
    scores = totals[rows, part] / np.sqrt(np.maximum(counts[rows, part], 1))[:, None] + bias[part]
    forms = _CHOICES[script, (scores + _BARRED[script]).argmax(axis=1)]
    if faults := batch.shared(legibility.faults):
        forms[list(faults)] = _CHOICES[OTHER, 0]
    return forms


def identify(batch: Batch, weights: Weights | None = None) -> np.ndarray:
    return _FORMS[form_numbers(batch, weights) if weights else batch.shared(form_numbers)]


def run(batch: Batch, method: str | None = None, accurate: bool = False) -> list[str]:
    return batch.shared(identify).tolist()


def columns(batch: Batch, accurate: bool) -> dict[str, pl.Series]:
    return {"language": column(list(NAMES)).gather(batch.shared(form_numbers))}


@one_or_many
def language(text: Any, *, method: str | None = None, accurate: bool = False) -> str:
    """Name a text's language: hi, kn, en, hi-Latn, kn-Latn, or und for another or none.

    Parameters
    ----------
    text
        One text, or many.
    method
        There is only the default.
    accurate
        Changes nothing for languages.
    """
    return TASK.apply(text, method=method)


TASK = Task(
    name="language",
    function=language,
    run=run,
    options=(METHOD, ACCURATE),
    describe=str,
    gives=("language",),
    columns=columns,
)
