"""Which sounds each Latin letter of a word stands for, learnt by expectation maximisation."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

_LONGEST = 3  # sounds for one letter
_ROUNDS = 6
_SAMPLE = 60  # pairs of each size that the probabilities are estimated from
_WORST = -4.6  # mean log probability of a letter, below which a pair is taken for a mistake


def align(pairs: list[tuple[str, str]]) -> list[list[str] | None]:
    """For each roman word and its sounds: the sounds of each letter, or None if they do not fit."""
    groups = defaultdict(list)
    for number, (roman, sounds) in enumerate(pairs):
        groups[len(roman), len(sounds)].append(number)
    chunks: dict[str, int] = {}
    lattices = [_lattice([pairs[n] for n in group], chunks) for group in groups.values()]
    sizes = np.array([len(chunk) for chunk in chunks])
    probabilities = np.tile(np.array([0.2, 1, 0.2, 0.02])[sizes], (26, 1))
    for _ in range(_ROUNDS):
        counts = np.full(probabilities.shape, 1e-6)
        for letters, spans in lattices:
            step = -(-len(letters) // _SAMPLE)
            _expect(letters[::step], spans[::step], probabilities, counts, step)
        probabilities = counts / counts.sum(axis=1, keepdims=True)
    aligned: list[list[str] | None] = [None] * len(pairs)
    for group, lattice in zip(groups.values(), lattices, strict=True):
        cuts, scores = _best_cuts(*lattice, probabilities)
        for number, cut, score in zip(group, cuts.tolist(), scores, strict=True):
            if score > _WORST:
                aligned[number] = [pairs[number][1][a:b] for a, b in pairwise(cut)]
    return aligned


def _lattice(pairs: list[tuple[str, str]], chunks: dict[str, int]) -> tuple[np.ndarray, np.ndarray]:
    """Of pairs of one size: the letters, and the chunk of each length that ends at each place."""
    letters = np.array([list(roman.encode()) for roman, _ in pairs]) - ord("a")
    spans = [
        chunks.setdefault(sounds[max(end - size, 0) : end], len(chunks))
        for _, sounds in pairs
        for size in range(_LONGEST + 1)
        for end in range(len(sounds) + 1)
    ]
    return letters, np.array(spans, np.int32).reshape(len(pairs), _LONGEST + 1, -1)


def _shifted(values: np.ndarray, by: int) -> np.ndarray:
    return np.roll(np.pad(values, [(0, 0), (0, _LONGEST)]), by, axis=1)[:, :-_LONGEST]


def _arrivals(reached: np.ndarray, moves: np.ndarray) -> np.ndarray:
    """The probability of arriving at each place by a chunk of each length."""
    return np.stack([_shifted(reached, size) for size in range(_LONGEST + 1)], axis=1) * moves


def _start(spans: np.ndarray) -> np.ndarray:
    return np.tile(np.eye(1, spans.shape[2]), (len(spans), 1))


def _expect(
    letters: np.ndarray,
    spans: np.ndarray,
    probabilities: np.ndarray,
    counts: np.ndarray,
    weight: int,
) -> None:
    reached, trail = _start(spans), []
    for letter in letters.T[:, :, None, None]:
        moves = probabilities[letter, spans]
        arrivals = _arrivals(reached, moves)
        trail.append((letter, moves, arrivals))
        reached = arrivals.sum(axis=1)
    rest = _start(spans)[:, ::-1] * weight / np.maximum(reached[:, -1:], 1e-200)
    for letter, moves, arrivals in reversed(trail):
        np.add.at(counts, (letter, spans), arrivals * rest[:, None])
        rest = np.sum([_shifted(rest * moves[:, n], -n) for n in range(_LONGEST + 1)], axis=0)


def _best_cuts(
    letters: np.ndarray, spans: np.ndarray, probabilities: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    reached, trail = _start(spans), []
    for letter in letters.T[:, :, None, None]:
        # The slight tilt breaks ties one way: in "aa" the first letter has the sound.
        arrivals = _arrivals(reached, probabilities[letter, spans]) * (
            1 + 1e-9 * np.arange(spans.shape[2])
        )
        trail.append(arrivals.argmax(axis=1))
        reached = arrivals.max(axis=1)
    cuts = [np.full(len(spans), spans.shape[2] - 1)]
    for sizes in reversed(trail):
        cuts.append(cuts[-1] - sizes[np.arange(len(spans)), cuts[-1]])
    return np.stack(cuts[::-1], axis=1), np.log(reached[:, -1] + 1e-300) / letters.shape[1]
