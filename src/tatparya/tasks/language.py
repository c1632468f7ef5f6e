"""Which of the five language forms a text is in.

The script of the words decides first. Within Devanagari and within Latin, a linear model over
character n-grams then tells our languages from each other and from the rest.
"""

from functools import cache

import numpy as np
import polars as pl

from tatparya.models.folder import SHIPPED, Model
from tatparya.models.ngrams import ngram_sums, sums
from tatparya.text.tokens import Batch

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
_LABELS = np.array([LATIN_CLASSES, DEVANAGARI_CLASSES, ["kn"] * 4, [UNDETERMINED] * 4], object)
_BARRED = np.where(np.equal(_LABELS, None), -np.inf, 0)  # type: ignore[call-overload]


@cache
def _weights() -> tuple[np.ndarray, np.ndarray]:
    arrays = Model.load(SHIPPED / "language", "language").arrays
    return arrays["ngrams"] * arrays["scale"], arrays["bias"]


def word_scripts(batch: Batch) -> np.ndarray:
    """For each key a row of four, with a one for its script if it is a word."""
    kannada = batch.matches("[ಅ-ಹ]")
    devanagari = batch.matches("[ऄ-ह]") & ~kannada
    latin = batch.matches(r"[a-zà-\x{24f}\x{1e00}-\x{1eff}]") & ~kannada & ~devanagari
    other = ~(latin | devanagari | kannada)
    return np.stack([latin, devanagari, kannada, other], axis=1) & batch.is_word[:, None]


def script_counts(batch: Batch) -> np.ndarray:
    """For each text, how many of its words are in each script."""
    return sums(batch.ids, batch.starts, batch.shared(word_scripts).astype(np.float32))


def main_scripts(batch: Batch) -> np.ndarray:
    counts = batch.shared(script_counts)
    return np.where(counts.any(axis=1), (counts * _SCRIPT_VOTES).argmax(axis=1), OTHER)


def identify(batch: Batch, weights: tuple[np.ndarray, np.ndarray] | None = None) -> np.ndarray:
    table, bias = weights or _weights()
    scripts, counts = batch.shared(word_scripts), batch.shared(script_counts)
    script = main_scripts(batch)
    # The tanh keeps one long name or foreign word from outvoting a sentence.
    votes = np.tanh(ngram_sums(batch, table))
    by_script = np.hstack([votes * scripts[:, [LATIN]], votes * scripts[:, [DEVANAGARI]]])
    totals = sums(batch.ids, batch.starts, by_script).reshape(len(batch), 2, 4)
    rows, part = np.arange(len(batch)), np.minimum(script, DEVANAGARI)
    scores = totals[rows, part] / np.sqrt(np.maximum(counts[rows, part], 1))[:, None] + bias[part]
    return _LABELS[script, (scores + _BARRED[script]).argmax(axis=1)]


def run(batch: Batch, method: str | None = None, accurate: bool = False) -> list[str]:
    return batch.shared(identify).tolist()


def describe(result: str) -> str:
    return result


def columns(batch: Batch, accurate: bool) -> dict[str, pl.Series]:
    return {"language": pl.Series(run(batch), dtype=pl.String)}
