"""Features from the contextual encoder, which reads a window of the text and each sense's entry."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from tatparya.models.algebra import unit
from tatparya.models.contextual import encoder
from tatparya.models.memo import Memo
from tatparya.tasks.senses.target_words import Target, for_each_wordnet
from tatparya.wordnet.net import Wordnet

WINDOW_SIZE = 40
_STRIDE = WINDOW_SIZE // 2
_LONGEST = 48
_HELD = 2**13


def window(length: int, at: int) -> range:
    """Windows start at fixed places, so that neighbouring targets share one."""
    if length <= WINDOW_SIZE + _STRIDE:
        return range(length)
    start = min(max(round(at / _STRIDE) - 1, 0) * _STRIDE, length - WINDOW_SIZE)
    return range(start, start + WINDOW_SIZE)


def states(targets: Sequence[Target]) -> np.ndarray:
    """For each target two rows: its own state, and that of its window as a whole."""
    ranges = [window(len(target.tagged.spans), target.first) for target in targets]
    sentences = [
        tuple(span.text for span in target.tagged.spans[near.start : near.stop])
        for target, near in zip(targets, ranges, strict=True)
    ]
    distinct = list(dict.fromkeys(sentences))
    found = dict(zip(distinct, encoder().word_states(distinct), strict=True))
    pairs = []
    for target, near, sentence in zip(targets, ranges, sentences, strict=True):
        *words, whole = found[sentence]
        own = words[target.first - near.start : target.last + 1 - near.start]
        pairs.append([np.mean(own, axis=0), whole])
    return np.array(pairs, np.float32)


def features(target: Target, states: np.ndarray) -> dict[str, np.ndarray]:
    """`states` has the target's own state and its window's."""
    encoded = _entries(target.wordnet)(target.synsets)
    entries = np.array([encoded[synset] for synset in target.synsets])
    return {
        "lemma state": entries[:, 0] @ unit(states[0]),
        "window": entries[:, 1] @ encoder().pool(states[1]),
    }


@for_each_wordnet
def _entries(wordnet: Wordnet) -> Memo[int, np.ndarray]:
    return Memo(partial(_encode, wordnet), _HELD)


def _encode(wordnet: Wordnet, numbers: list[int]) -> list[np.ndarray]:
    sentences = [
        " ".join((s.lemmas[0], ":", s.gloss, ".", s.english, *s.examples, *s.cues)).split()[
            :_LONGEST
        ]
        for s in map(wordnet.synset, numbers)
    ]
    return [
        unit(np.array([states[0], encoder().pool(states[-1])]))
        for states in encoder().word_states(sentences)
    ]
