"""The issues of one side in a collection: the user's own, the catalogue's, and discovered ones."""

from collections.abc import Mapping, Sequence

import numpy as np

from tatparya.models.algebra import unit
from tatparya.models.clusters import natural_groups, smoothed, totals
from tatparya.tasks import issue_model
from tatparya.tasks.gloss import glossed

NONE = -1
_STATED = 0.45  # the probability at which a statement has an issue of the catalogue
_BY_WORDS = 3  # the weight of the words that a statement shares with an issue's training phrases
_ROUNDS, _TRUST = 3, 0.5  # of finding how common each issue is here, and its weight
# An issue whose statements are neither sure nor worded like it stands in for something else.
_TRUE_TO_NAME = 0.95
_GIST_WEIGHT = 1.5
_MOST_NEW, _ALIKE, _FITS = 30, 0.4, 0.47
_FEWEST, _LEFT_OVER, _MEAN_STATED = 5, 0.3, 0.56
_KNOWN_ALREADY = 0.7  # the cosine of a cluster with a known issue
_FAR_MORE = 2
_EXPLAINED = 0.18  # More is asked of what stands beside known issues: it may be their story.
_BENEFIT, _SPLITS = 0.05, 0.5
# One of many examples is more often near by chance, so each of them must be nearer.
_LIKE_AN_EXAMPLE, _FOR_MANY = 0.4, 0.07
_FEW = 100  # The mean of so few statements is half trusted.


class Grouping:
    """`names` are the catalogue's, then the discovered issues', then the user's examples'."""

    def __init__(
        self,
        side: int,
        accurate: bool,
        own: Mapping[str, np.ndarray],
        pinned: Mapping[str, str],
        found: np.ndarray,
        rows: np.ndarray,
        words: Sequence[str],
    ) -> None:
        """`found` are a sample's statements. `own` has one for each example that the user gave.

        `pinned` has the user's name for each example and issue, in lower case. Such an issue of
        the catalogue is never replaced.
        """
        self._side, self._accurate = side, accurate
        known = issue_model.shipped(accurate)
        issues = np.flatnonzero(known.sides == side)
        self.names = [known.names[at] for at in issues]
        self._typical, self._weights = known.typical[issues], np.ones(len(issues), np.float32)
        self._usable = np.array([bool(name) for name in self.names])
        self._own = np.array(list(own.values()), found.dtype)
        owners = [pinned[text.casefold()] for text in own]
        self._least = _LIKE_AN_EXAMPLE + _FOR_MANY * np.log([*map(owners.count, owners)])
        self._mean = _points(found).sum(axis=0) / (len(found) + _FEW)
        self._centres = np.zeros((0, len(self._mean)), np.float32)
        self._replaced = np.zeros((0, len(issues)), bool)

        free = self._nearest_example(found)[0] == NONE
        found, rows, words = found[free], rows[free], np.array(words, object)[free]
        alone = self._probabilities(found)
        for _ in range(_ROUNDS):
            counts = found["stated"] @ _shares(alone * self._weights) + 0.1
            self._weights = (_shares(counts) / _shares(known.prior[issues])) ** _TRUST
        movable = np.array([name.casefold() not in pinned for name in self.names])
        self._usable &= ~(movable & self._stand_ins(found, alone))
        self._discover(found, rows, words, self._of_catalogue(found, alone)[0], movable)
        self._first_example = len(self.names)
        self.names += own

    def of(self, found: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each statement's place in `names`, or `NONE`, and a score up to 1."""
        issues, scores = self._of_catalogue(found, self._probabilities(found))
        if len(self._centres):
            fits = self._centred(found) @ self._centres.T
            best, fit = fits.argmax(axis=1), fits.max(axis=1)
            new = (issues == NONE) | self._replaced[best, issues]
            new &= (fit > _FITS) & (_concrete(found) > _LEFT_OVER)
            issues[new], scores[new] = len(self._usable) + best[new], (fit * _concrete(found))[new]
        example, likeness = self._nearest_example(found)
        own = example != NONE
        issues[own], scores[own] = self._first_example + example[own], likeness[own]
        return issues, scores

    def _probabilities(self, found: np.ndarray) -> np.ndarray:
        known = issue_model.shipped(self._accurate)
        by_words = np.exp(_BY_WORDS * _unit(found, "gist") @ self._typical.T)
        own = known.probabilities(_unit(found, "vector"))[:, known.sides == self._side]
        return _shares(own * by_words)

    def _of_catalogue(self, found: np.ndarray, alone: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        here = _shares(alone * self._weights)
        best, scores = here.argmax(axis=1), here.max(axis=1) * found["stated"]
        return np.where((scores > _STATED) & self._usable[best], best, NONE), scores

    def _stand_ins(self, found: np.ndarray, alone: np.ndarray) -> np.ndarray:
        issues, count = self._of_catalogue(found, alone)[0], len(self._usable)
        at = np.flatnonzero(issues != NONE)
        worded = np.vecdot(_unit(found[at], "gist"), self._typical[issues[at]])
        margins = alone[at, issues[at]] + worded - _TRUE_TO_NAME
        return np.bincount(issues[at], margins, count) < 0

    def _centred(self, found: np.ndarray) -> np.ndarray:
        return unit(_points(found) - self._mean)

    def _nearest_example(self, found: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """An example takes what is like it, and worded more like it than like any known issue.

        Of a known issue it takes a part only if it states that issue itself.
        """
        if not len(self._own):
            return np.full(len(found), NONE), np.zeros(len(found))
        gists, likeness = _unit(found, "gist"), self._centred(found) @ self._centred(self._own).T
        usual = (gists @ self._typical.T).max(axis=1, keepdims=True)
        likeness *= gists @ _unit(self._own, "gist").T > usual - _BENEFIT
        known = self._probabilities(found)
        is_known = known.max(axis=1) * found["stated"] > _STATED
        splits = self._probabilities(self._own)[:, known.argmax(axis=1)].T > _SPLITS
        likeness *= (splits | ~is_known[:, None]) & (_concrete(found) > _LEFT_OVER)[:, None]
        likeness *= likeness > self._least
        best = likeness.max(axis=1)
        return np.where(best > 0, likeness.argmax(axis=1), NONE), best

    def _discover(
        self,
        found: np.ndarray,
        rows: np.ndarray,
        words: np.ndarray,
        issues: np.ndarray,
        movable: np.ndarray,
    ) -> None:
        """Cluster what is left over. A cluster replaces far smaller known issues like it."""
        left = np.flatnonzero((issues == NONE) & (_concrete(found) > _LEFT_OVER))
        if len(left) < _FEWEST:
            return
        points, known, count = self._centred(found), issues != NONE, len(movable)
        sizes = np.bincount(issues[known], minlength=count)
        of_known = unit(totals(points[known], issues[known], count))
        groups = natural_groups(smoothed(points[left]), _MOST_NEW, _ALIKE)
        centres = unit(totals(points[left], groups, groups.max() + 1))
        fits, kept, replaced = points[left] @ centres.T, [], []
        for at, centre in enumerate(centres):
            members = left[(fits.argmax(axis=1) == at) & (fits[:, at] > _FITS)]
            own = found[members]
            if len({*rows[members]}) < _FEWEST:
                continue
            explained = np.isin(rows[members], rows[known]).mean()
            if _concrete(own).mean() < _MEAN_STATED + _EXPLAINED * explained:
                continue
            alike = of_known @ unit(points[members].sum(axis=0)) > _KNOWN_ALREADY
            if _FAR_MORE * sizes[alike].sum() >= len(members) or not np.median(own["as_name"]):
                continue
            merits = (points[members] @ centre) ** 6 * _concrete(own) * own["as_name"]
            self.names.append(_as_name(words[members[merits.argmax()]]))
            kept.append(at)
            replaced.append(alike & movable)
        self._centres, self._replaced = centres[kept], np.array(replaced, bool).reshape(-1, count)


def _unit(found: np.ndarray, field: str) -> np.ndarray:
    return unit(found[field].astype(np.float32))


def _concrete(found: np.ndarray) -> np.ndarray:
    """The network doubts a problem that it never saw, which the reader may still mark."""
    return np.maximum(found["stated"], found["lean"])


def _points(found: np.ndarray) -> np.ndarray:
    """The network knows which problem is meant, and the words tell a problem that it never saw."""
    return unit(np.hstack([_unit(found, "vector"), _GIST_WEIGHT * _unit(found, "gist")]))


def _shares(values: np.ndarray) -> np.ndarray:
    return values / values.sum(axis=-1, keepdims=True)


def _as_name(phrase: str) -> str:
    name = phrase.lower() if phrase.isupper() else phrase
    return glossed(name[0].upper() + name[1:])
