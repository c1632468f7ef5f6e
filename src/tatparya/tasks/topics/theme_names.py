"""Name each theme with a phrase from its own texts."""

import numpy as np

from tatparya.models import static
from tatparya.tasks import keywords
from tatparya.tasks.topics.labels import OTHER
from tatparya.text.lists import FORMS
from tatparya.text.stems import stems
from tatparya.text.tokens import Batch

_TYPICAL = 150
_CANDIDATES = 40
_OPENING_WORDS, _LONGEST = 4, 40
_HAS_ENGLISH_FROM = 0.1
_OFF_FORM = 0.5


def name_themes(
    texts: list[str], forms: np.ndarray, points: np.ndarray, groups: np.ndarray, centres: np.ndarray
) -> list[str]:
    """The keyword that is commonest in a theme's typical texts and nearest its centre.

    Names are in English where the collection has some, and else in its commonest form.
    Themes that get one name are one theme.
    """
    shares = np.bincount(forms, minlength=len(FORMS)) / len(forms)
    english = FORMS.index("en")
    wanted = english if shares[english] >= _HAS_ENGLISH_FROM else shares.argmax()
    names: dict[str, str] = {}
    found = []
    for theme, centre in enumerate(centres):
        rows = np.flatnonzero(groups == theme)
        preferred = np.where(forms[rows] == wanted, 1, _OFF_FORM)
        order = np.argsort(-(points[rows] @ centre) * preferred, kind="stable")[:_TYPICAL]
        name = _name([texts[row] for row in rows[order]], preferred[order], centre)
        found.append(names.setdefault(name.casefold(), name))
    return found


def _name(texts: list[str], preferred: np.ndarray, centre: np.ndarray) -> str:
    batch = Batch(texts)
    phrases = keywords.top_phrases(keywords.run(batch), _CANDIDATES)
    if not phrases:
        opening = " ".join(texts[0].split()[:_OPENING_WORDS])
        return opening[:_LONGEST].rstrip(".,;:!?।") or OTHER
    nearness = static.vectors().encode(Batch([phrase.text for phrase in phrases])) @ centre
    support = [preferred[p.rows].max() * len(p.rows) ** 0.25 for p in phrases]
    return _uninflected(phrases[int(np.argmax(nearness * support))].text, batch)


def _uninflected(phrase: str, batch: Batch) -> str:
    """The phrase with its last word, if Kannada, in the shortest form that the texts have."""
    start, space, last = phrase.rpartition(" ")
    if not "\u0c80" <= last[-1] <= "\u0cff":
        return phrase
    [stem] = stems([last])
    kin = [key for key in batch.key_list if key.startswith(stem) and len(key) < len(last)]
    forms = [key for key, own in zip(kin, stems(kin), strict=True) if own == stem]
    return start + space + min(sorted(forms), key=len, default=last)
