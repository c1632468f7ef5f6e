"""Brants, "TnT: a statistical part-of-speech tagger", ANLP 2000.

With the frequency-grouped weights of Eshwarappa and Shivasubramanyan, IJEECS 37(3), 2025.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import log

import numpy as np

from tatparya.models.folder import pack_words, unpack_words
from tatparya.models.word_features import zeroed_keys
from tatparya.text.characters import Classes
from tatparya.text.words import Words

_CAPITAL = Classes(r"\p{Lu}")
BEAM = 1000  # a path this many times less likely than the best is dropped
RARE = 10  # words seen at most this often teach the suffix model
LONGEST_SUFFIX = 10
_MOST_PATHS = 100
# A state is 1 + 2 * label, plus 1 for a capitalised word. State 0 is the edge of a sentence.
_EDGE = 0

Emissions = list[tuple[int, float]]


@dataclass(frozen=True)
class Counts:
    """All that TnT keeps of a corpus."""

    keys: list[str]
    lexicon: np.ndarray  # rows of key, state, count
    trigrams: np.ndarray  # rows of three states and a count

    @classmethod
    def of(cls, words: Words, labels: np.ndarray) -> "Counts":
        keys, key_ids = np.unique(np.array(zeroed_keys(words), object), return_inverse=True)
        states = 1 + 2 * labels + _capitalised(words)[words.ids]
        ends = np.cumsum(words.lengths)
        padded = np.insert(states, np.repeat(np.append(0, ends), 2), _EDGE)
        trigrams = np.lib.stride_tricks.sliding_window_view(padded, 3)
        trigrams = trigrams[trigrams[:, 1:].any(axis=1)]
        return cls(keys.tolist(), _count(np.c_[key_ids[words.ids], states]), _count(trigrams))

    def arrays(self) -> dict[str, np.ndarray]:
        # Columns, with the keys as steps, compress far better than rows.
        lexicon = np.c_[np.diff(self.lexicon[:, 0], prepend=0), self.lexicon[:, 1:]]
        return {"keys": pack_words(self.keys), "lexicon": lexicon.T, "trigrams": self.trigrams.T}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> "Counts":
        steps, *rest = arrays["lexicon"]
        lexicon = np.stack([steps.cumsum(), *rest], axis=1)
        return cls(unpack_words(arrays["keys"]), lexicon, arrays["trigrams"].T)


def _count(rows: np.ndarray) -> np.ndarray:
    return np.c_[np.unique(rows, axis=0, return_counts=True)].astype(np.int32)


def _capitalised(words: Words) -> np.ndarray:
    return _CAPITAL(words.joined.initials()) > 0


class Transitions(dict[tuple[int, int], list[float]]):
    """For two states, the log probability of each next state; worked out on first use."""

    def __init__(self, trigrams: np.ndarray, grouped: bool) -> None:
        self.grouped = grouped
        size = trigrams[:, :3].max() + 1
        self.bigrams = np.zeros((size, size))
        np.add.at(self.bigrams, (trigrams[:, 1], trigrams[:, 2]), trigrams[:, 3])
        self.unigrams = self.bigrams.sum(axis=0)
        self.trigrams: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
        for first, second, third, count in trigrams.tolist():
            self.trigrams[first, second][third] = count
        self.weights = self._deleted_interpolation()

    def _group(self, frequency: int) -> int:
        """Contexts share weights if their frequencies lie between the same powers of two."""
        return max(frequency, 2).bit_length() if self.grouped else 0

    def _deleted_interpolation(self) -> dict[int, np.ndarray]:
        votes: dict[int, np.ndarray] = defaultdict(lambda: np.full(3, 1e-3))
        total, before = self.unigrams.sum(), self.bigrams.sum(axis=1)
        for (_, second), following in self.trigrams.items():
            context = following.total()
            for third, count in following.items():
                estimates = [
                    (self.unigrams[third] - 1) / max(total - 1, 1),
                    (self.bigrams[second, third] - 1) / max(before[second] - 1, 1),
                    (count - 1) / max(context - 1, 1),
                ]
                votes[self._group(context)][estimates.index(max(estimates))] += count
        return {group: vote / vote.sum() for group, vote in votes.items()}

    def __missing__(self, context: tuple[int, int]) -> list[float]:
        following = self.trigrams.get(context, Counter())
        trigrams = np.zeros_like(self.unigrams)
        trigrams[list(following)] = list(following.values())
        counts = np.stack([self.unigrams, self.bigrams[context[1]], trigrams])
        totals = counts.sum(axis=1)
        weights = self.weights.get(self._group(following.total()), self.weights[min(self.weights)])
        mixed = weights @ (counts / np.maximum(totals, 1)[:, None]) / weights[totals > 0].sum()
        self[context] = np.log(np.maximum(mixed, 1e-300)).tolist()
        return self[context]


class TnT:
    """A second-order hidden Markov model."""

    def __init__(self, counts: Counts, grouped: bool = False) -> None:
        self.transitions = Transitions(counts.trigrams, grouped)
        self.totals = np.maximum(self.transitions.unigrams, 1)
        self.lexicon: dict[tuple[str, bool], dict[int, int]] = defaultdict(dict)
        for key, state, count in counts.lexicon.tolist():
            self.lexicon[counts.keys[key], state % 2 == 0][state] = count
        self.suffixes: dict[tuple[str, bool], dict[int, int]] = defaultdict(dict)
        rare = max(RARE, min(sum(states.values()) for states in self.lexicon.values()))
        for (key, capital), states in self.lexicon.items():
            if sum(states.values()) <= rare:
                for suffix in _suffixes(key):
                    seen = self.suffixes[suffix, capital]
                    for state, count in states.items():
                        seen[state] = seen.get(state, 0) + count
        self.theta = float(np.std(self.totals / self.totals.sum(), ddof=1))

    def label(self, words: Words) -> np.ndarray:
        emissions = list(map(self.emissions, zeroed_keys(words), _capitalised(words).tolist()))
        flat = [emissions[number] for number in words.ids.tolist()]
        bounds = pairwise([0, *np.cumsum(words.lengths).tolist()])
        states = [state for start, end in bounds for state in self.viterbi(flat[start:end])]
        return (np.array(states, np.int64) - 1) // 2

    def emissions(self, key: str, capital: bool) -> Emissions:
        """The states that can give a word, each with log P(word | state) up to a constant."""
        seen = self.lexicon.get((key, capital))
        if seen:
            return [(state, log(count / self.totals[state])) for state, count in seen.items()]
        if ("", capital) not in self.suffixes:
            capital = not capital
        probabilities = np.zeros_like(self.totals)
        found = [self.suffixes.get((suffix, capital)) for suffix in _suffixes(key)]
        # The same word in the other case counts as its longest suffix.
        for states in filter(None, [*found, self.lexicon.get((key, not capital))]):
            probabilities *= self.theta
            probabilities[list(states)] += np.array(list(states.values())) / sum(states.values())
            probabilities /= probabilities.sum()
        likely = np.flatnonzero(probabilities * BEAM >= probabilities.max())
        scores = np.log(probabilities[likely] / self.totals[likely])
        return list(zip(likely.tolist(), scores.tolist(), strict=True))

    def viterbi(self, sentence: Sequence[Emissions]) -> list[int]:
        """The likeliest states."""
        paths = [((_EDGE, _EDGE), 0.0)]
        trail = []
        for emissions in [*sentence, [(_EDGE, 0.0)]]:
            scores: dict[tuple[int, int], float] = {}
            sources = {}
            for context, so_far in paths:
                following = self.transitions[context]
                for state, emitted in emissions:
                    pair, score = (context[1], state), so_far + following[state] + emitted
                    if pair not in scores or score > scores[pair]:
                        scores[pair], sources[pair] = score, context
            trail.append(sources)
            ranked = sorted(scores.items(), key=lambda path: -path[1])[:_MOST_PATHS]
            floor = ranked[0][1] - log(BEAM)
            paths = [path for path in ranked if path[1] >= floor]
        pair, states = paths[0][0], []
        for sources in reversed(trail[1:]):
            states.append(pair[0])
            pair = sources[pair]
        return states[::-1]


def _suffixes(key: str) -> list[str]:
    """Shortest first, from the empty one."""
    return [key[len(key) - size :] for size in range(min(len(key), LONGEST_SUFFIX) + 1)]
