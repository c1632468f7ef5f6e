"""Which language form a text is in.

The script of the words decides first. Where several languages share a script, a linear model over
character n-grams then tells ours from each other and from the rest.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from tatparya import lang
from tatparya.lang import UNDETERMINED as UNDETERMINED
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.ngrams import ngram_sums
from tatparya.models.runs import sums
from tatparya.tasks import legibility
from tatparya.tasks.task import ACCURATE, METHOD, Task, one_or_many
from tatparya.text.characters import Classes
from tatparya.text.lazy import once
from tatparya.text.patterns import column
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    import polars as pl

NAMES = {form: lang.form_name(form) for form in lang.FORMS} | {UNDETERMINED: "Other or none"}
OTHER = len(lang.SCRIPTS)  # the number of any script that no pack has
_SCRIPT_VOTES = np.array([*(script.vote for script in lang.SCRIPTS), 2.99])
_LETTERS = Classes(*(f"[{script.letters}]" for script in lang.SCRIPTS))
# A word is in the last of the scripts of which it has a letter, and row -1 is that of OTHER.
_SCRIPT_OF = np.eye(OTHER + 1, dtype=bool)[[bits.bit_length() - 1 for bits in range(2**OTHER)]]
_FEWEST_OF_A_GUEST = 3  # words; fewer hardly tell Marathi from Hindi
_LONG = 3.5  # the root of a number of words
_PLACEHOLDERS = lang.word_list("placeholders")
_FORMS = np.array(list(NAMES), object)


def form_number(form: str) -> int:
    return list(NAMES).index(form)


def script_number(name: str) -> int:
    return [script.name for script in lang.SCRIPTS].index(name)


class Identifier:
    """The model's `classes` name its columns for each script that it judges; "" is not used.

    The last column is for other languages.
    """

    def __init__(self, model: Model) -> None:
        self._ngrams, self._scale = model.arrays["ngrams"], model.arrays["scale"]
        self._doubt = model.settings["doubt"]
        # A script that the model does not judge has one answer.
        answers = [lang.LANGUAGE_OF_SCRIPT[script].code for script in lang.SCRIPTS]
        self._by_script = np.array(list(map(form_number, [*answers, UNDETERMINED])))
        self._judged = []
        classes = model.settings["classes"].items()
        for (script, forms), bias in zip(classes, model.arrays["bias"], strict=True):
            numbers = np.array([form_number(form or UNDETERMINED) for form in forms])
            barred = np.array([0 if form else -np.inf for form in forms])
            self._judged.append((script_number(script), numbers, bias + barred))

    def form_numbers(self, batch: Batch) -> np.ndarray:
        scripts, counts = main_scripts(batch), batch.shared(script_counts)
        # The tanh keeps one long name or foreign word from outvoting a sentence.
        votes = np.tanh(ngram_sums(batch, self._ngrams) * self._scale)
        found = self._by_script[scripts]
        for script, numbers, bias in self._judged:
            if len(rows := (scripts == script).nonzero()[0]):
                own = votes * batch.shared(word_scripts)[:, script, None]
                totals = sums(batch.ids, batch.starts, own)[rows]
                roots = np.sqrt(counts[rows, script, None])
                scores = totals / roots + bias
                # The longer a Latin text, the more it must show that it is one of ours.
                scores[:, -1:] += self._doubt * (script == 0) * (roots.clip(max=_LONG) - 1)
                found[rows] = numbers[scores.argmax(axis=1)]
        found[batch.shared(placeholders)] = form_number(UNDETERMINED)
        if faults := batch.shared(legibility.faults):
            found[list(faults)] = form_number(UNDETERMINED)
        return found


@once
def _shipped() -> Identifier:
    return Identifier(Model.load(SHIPPED / "language", "language"))


def placeholders(batch: Batch) -> np.ndarray:
    """The rows that hold only a word such as NA or null."""
    rows = np.flatnonzero(batch.lengths == 1)
    keys = batch.ids[batch.starts[rows]].tolist()
    return rows[np.array([batch.key_list[key] in _PLACEHOLDERS for key in keys], bool)]


def word_scripts(batch: Batch) -> np.ndarray:
    """For each key a row with a one for its script, if it is a word."""
    return _SCRIPT_OF.take(batch.joined.having(_LETTERS), axis=0) & batch.is_word[:, None]


def script_counts(batch: Batch) -> np.ndarray:
    """For each text, how many of its words are in each script."""
    return sums(batch.ids, batch.starts, batch.shared(word_scripts).astype(np.float32))


def main_scripts(batch: Batch) -> np.ndarray:
    counts = batch.shared(script_counts)
    return np.where(counts.any(axis=1), (counts * _SCRIPT_VOTES).argmax(axis=1), OTHER)


def form_numbers(batch: Batch) -> np.ndarray:
    """Each text's form, as its position in `NAMES`."""
    return _shipped().form_numbers(batch)


def identify(batch: Batch) -> np.ndarray:
    return _FORMS[batch.shared(form_numbers)]


def guest_words(batch: Batch) -> list[tuple[lang.Language, np.ndarray]]:
    """Each language that shares a script, with its tokens: those of that script in its texts."""
    found = []
    for guest in lang.GUESTS:
        script = script_number(guest.script.name)
        if (in_script := batch.shared(word_scripts)[:, script]).any():
            rows = batch.shared(form_numbers) == form_number(guest.code)
            rows &= batch.shared(script_counts)[:, script] >= _FEWEST_OF_A_GUEST
            found += [(guest, in_script[batch.ids] & rows[batch.rows])] * bool(rows.any())
    return found


def run(batch: Batch, method: str | None = None, accurate: bool = False) -> list[str]:
    return batch.shared(identify).tolist()


def columns(batch: Batch, accurate: bool) -> dict[str, pl.Series]:
    return {"language": column(list(NAMES)).gather(batch.shared(form_numbers))}


@one_or_many
def language(text: Any, *, method: str | None = None, accurate: bool = False) -> str:
    """Name a text's language: a code such as hi, hi-Latn if romanised, or und for another or none.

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
