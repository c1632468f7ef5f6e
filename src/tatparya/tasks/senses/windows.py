"""The contextual encoder's view of a target: a short window of its text."""

from collections.abc import Sequence

import numpy as np

from tatparya.tasks.senses.passage import Target

SIZE = 40
_STRIDE = SIZE // 2


def window(length: int, at: int) -> range:
    """Windows start at fixed places, so that neighbouring targets share one."""
    if length <= SIZE + _STRIDE:
        return range(length)
    start = min(max(round(at / _STRIDE) - 1, 0) * _STRIDE, length - SIZE)
    return range(start, start + SIZE)


def states(targets: Sequence[Target]) -> np.ndarray:
    """For each target two rows: its own state, and that of its window as a whole."""
    from tatparya.models.contextual import encoder

    ranges = [window(len(target.passage.spans), target.first) for target in targets]
    sentences = [
        tuple(span.text for span in target.passage.spans[near.start : near.stop])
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
