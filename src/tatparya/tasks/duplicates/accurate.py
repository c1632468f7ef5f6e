"""The second opinion of `accurate=True`: how alike the contextual encoder finds two short texts."""

import numpy as np

from tatparya.models.algebra import unit
from tatparya.tasks.duplicates.words import STOP, Words

# The encoder reads only the pairs whose chance of being copies lies between these.
UNSURE = 0.03, 0.97


def encoder_features(words: Words, a: np.ndarray, b: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """For rows `a` and `b`: the default's odds, their cosine, and how well their words match."""
    from tatparya.models.contextual import encoder

    rows = np.union1d(a, b).tolist()
    parts = [slice(*words.starts[row : row + 2]) for row in rows]
    typed = words.batch.tokens.listed()
    states = encoder().word_states(
        [[typed[at] for at in words.tokens[part].tolist()] for part in parts]
    )
    read = {
        row: (encoder().pool(found[-1]), unit(found[:-1]), words.roles[part] != STOP)
        for row, part, found in zip(rows, parts, states, strict=True)
    }
    likeness = []
    for first, second in zip(a.tolist(), b.tolist(), strict=True):
        (whole_a, words_a, content_a), (whole_b, words_b, content_b) = read[first], read[second]
        grid = words_a @ words_b.T
        best = np.append(grid.max(axis=1)[content_a], grid.max(axis=0)[content_b])
        best = np.sort(best if len(best) else grid.ravel())
        likeness.append([whole_a @ whole_b, best.mean(), best[0], best[:3].mean()])
    one_form = (words.forms[a] == words.forms[b])[:, None]
    measured = np.column_stack([np.log(chances / (1 - chances)), likeness, np.ones(len(a))])
    return np.hstack([measured, measured * one_form])
