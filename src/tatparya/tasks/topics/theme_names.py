"""Name each theme with a phrase from its own texts."""

import numpy as np

from tatparya.lang import FORMS, SCRIPT_ENDS
from tatparya.models import static
from tatparya.tasks import keywords
from tatparya.tasks.topics.labels import OTHER
from tatparya.text.rendering import shown
from tatparya.text.tokens import Batch

_TYPICAL = 150
_CANDIDATES = 60  # for each theme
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
    preferred = np.where(forms == wanted, 1, _OFF_FORM)
    order = np.argsort(-(points * centres[groups]).sum(axis=1) * preferred, kind="stable")
    typical = [order[groups[order] == theme][:_TYPICAL] for theme in range(len(centres))]
    rows = np.concatenate(typical)
    found = keywords.columns(Batch([texts[row] for row in rows]), False)["keywords"]
    phrases = keywords.top_phrases(found, _CANDIDATES * len(centres))
    # For each phrase and theme: how many of its typical texts have the phrase, and the best form.
    holders = rows[[row for phrase in phrases for row in phrase.rows]]
    cells = np.repeat(np.arange(len(phrases)), [len(p.rows) for p in phrases]), groups[holders]
    counts, best = np.zeros((2, len(phrases), len(centres)))
    np.add.at(counts, cells, 1)
    np.maximum.at(best, cells, preferred[holders])
    nearness = static.vectors().encode(Batch([phrase.text for phrase in phrases])) @ centres.T
    merits = np.where(counts > 0, nearness * best * counts**0.25, -np.inf)
    names = [
        phrases[merits[:, theme].argmax()].text
        if counts[:, theme].any()
        else _opening(texts[own[0]])
        for theme, own in enumerate(typical)
    ]
    first: dict[str, str] = {}
    return [first.setdefault(name.casefold(), name) for name in names]


def _opening(text: str) -> str:
    return (
        " ".join(shown(text).split()[:_OPENING_WORDS])[:_LONGEST].rstrip(".,;:!?" + SCRIPT_ENDS)
        or OTHER
    )
