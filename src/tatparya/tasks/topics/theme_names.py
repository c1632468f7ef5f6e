"""Name each theme with words that are true of most of its texts."""

from functools import cache

import numpy as np

from tatparya.lang import ENGLISH, FORMS
from tatparya.models import static
from tatparya.models.algebra import unit
from tatparya.models.ngrams import batch_counts
from tatparya.tasks import keywords
from tatparya.tasks.content_words import has_content, is_content, is_verdict
from tatparya.tasks.keywords import Phrase
from tatparya.tasks.topics.labels import OTHER
from tatparya.text.tokens import Batch

_READ = 50  # texts of each theme
_MANY = 20  # Among so many, a phrase that only one text uses is no name.
_CANDIDATES = 40  # for each theme
_SAME_WORD = 0.6  # the cosine of a word with its inflection or translation
_MOST, _HALF, _MOST_PHRASES = 0.6, 0.5, 3
_NEAR_SUBJECTS, _LEAST_COSINE = 3, 0.09
_HAS_ENGLISH_FROM = 0.1
_OFF_FORM, _LONGER = 0.5, 1.25


def name_themes(texts: list[str], forms: np.ndarray, themes: np.ndarray, count: int) -> list[str]:
    """A phrase that most of a theme's texts hold, in any language, or up to three that do so.

    Failing that, a theme takes the broad subject that most of its texts are near, such as "sport".
    Themes that get one name are one theme, and one that gets none is "other".
    """
    rows = np.concatenate([np.flatnonzero(themes == theme)[:_READ] for theme in range(count)])
    batch, members = Batch([texts[row] for row in rows]), themes[rows] == np.arange(count)[:, None]
    if not len(batch):
        return [OTHER] * count
    phrases, merits = _candidates(batch, forms[rows], count)
    held, near = _holders(batch, [phrase.text for phrase in phrases]), _near_subjects(batch)
    names: list[str] = []
    for own in members:
        uses = np.array([own[phrase.rows].sum() for phrase in phrases])
        uses[(uses == 1) & (own.sum() >= _MANY)] = 0
        chosen, covered = _covering(held, own, merits * uses**0.35)
        name = ", ".join(phrases[at].text for at in chosen)
        of_subjects = near[own].sum(axis=0) / max(own.sum(), 1)
        if of_subjects.max() > covered and (covered < _MOST or len(chosen) == _MOST_PHRASES):
            name, covered = _subjects()[0][of_subjects.argmax()], of_subjects.max()
        names.append(name if covered >= _HALF else OTHER)
    first: dict[str, str] = {}
    return [first.setdefault(name.casefold(), name) for name in names]


def _candidates(batch: Batch, forms: np.ndarray, count: int) -> tuple[list[Phrase], np.ndarray]:
    """Keywords, and the merit of each: in English if the texts have some, or in their main form."""
    shares = np.bincount(forms, minlength=len(FORMS)) / len(forms)
    english = FORMS.index(ENGLISH.code)
    wanted = english if shares[english] >= _HAS_ENGLISH_FROM else shares.argmax()
    found = keywords.top_phrases(keywords.columns(batch, False)["keywords"], _CANDIDATES * count)
    named = Batch([phrase.text for phrase in found])
    telling = has_content(named) & (batch_counts(named) @ named.shared(is_verdict) == 0)
    found = [phrase for phrase, keep in zip(found, telling, strict=True) if keep]
    merits = [
        (1 if wanted in forms[phrase.rows] else _OFF_FORM) * (_LONGER if " " in phrase.text else 1)
        for phrase in found
    ]
    return found, np.array(merits)


def _holders(batch: Batch, phrases: list[str]) -> np.ndarray:
    """Texts by phrases: does the text have each content word of the phrase, or one like it?"""
    if not phrases:
        return np.zeros((len(batch), 0), bool)
    named, words = Batch(phrases), static.vectors().words
    alike = unit(batch.shared(words)) @ unit(named.shared(words)).T > _SAME_WORD
    lacking = (batch_counts(batch) @ alike == 0) & named.shared(is_content)
    return (batch_counts(named) @ lacking.T).T == 0


def _covering(held: np.ndarray, own: np.ndarray, merits: np.ndarray) -> tuple[list[int], float]:
    """The phrases that between them stand in most of a theme's texts, and in what share."""
    chosen, left = list[int](), own.copy()
    particular = np.sqrt(held[own].sum(axis=0) / held.sum(axis=0).clip(1))
    while len(chosen) < _MOST_PHRASES and left.sum() > (1 - _MOST) * own.sum():
        gains = held[left].sum(axis=0) * particular * merits
        if not gains.any():
            break
        chosen.append(int(gains.argmax()))
        left &= ~held[:, chosen[-1]]
    return chosen, 1 - left.sum() / max(own.sum(), 1)


def _near_subjects(batch: Batch) -> np.ndarray:
    """Texts by broad subjects: is the subject among the few nearest to the text?"""
    words = batch.shared(static.vectors().words) * batch.shared(is_content)[:, None]
    cosines = unit(batch_counts(batch) @ words) @ _subjects()[1].T
    return cosines > np.sort(cosines)[:, [-_NEAR_SUBJECTS - 1]].clip(_LEAST_COSINE)


@cache
def _subjects() -> tuple[list[str], np.ndarray]:
    lines = (ENGLISH.folder / "subjects.txt").read_text("utf-8").splitlines()[1:]
    names, cues = zip(*(line.split(" | ") for line in lines), strict=True)
    vectors = static.vectors().encode(Batch(cues))
    return list(names), unit(vectors - vectors.mean(axis=0))
