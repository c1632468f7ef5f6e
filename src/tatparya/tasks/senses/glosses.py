"""Clues from the contextual encoder that need no tagged text: it reads each sense's own entry."""

from functools import partial

import numpy as np

from tatparya.models.algebra import unit
from tatparya.models.contextual import encoder
from tatparya.models.memo import Memo
from tatparya.tasks.senses.passage import Target, for_each_wordnet
from tatparya.wordnet.net import Wordnet

_LONGEST = 48
_HELD = 2**13


def clues(target: Target, states: np.ndarray) -> dict[str, np.ndarray]:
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
