"""A static vector for each sense, from its own words and those of the synsets next to it."""

from functools import partial

import numpy as np

from tatparya.models import static
from tatparya.models.algebra import unit
from tatparya.models.memo import Memo
from tatparya.tasks.senses.passage import for_each_wordnet
from tatparya.text.tokens import Batch
from tatparya.wordnet.net import Wordnet

_NEIGHBOURS = 12
_NEIGHBOUR_WEIGHT = 0.9
_HELD = 2**15


def _own(wordnet: Wordnet, numbers: list[int]) -> np.ndarray:
    synsets = map(wordnet.synset, numbers)
    texts = [" ".join((*s.lemmas[:6], s.gloss, s.english, *s.examples, *s.cues)) for s in synsets]
    return static.vectors().encode(Batch(texts))


@for_each_wordnet
def meanings(wordnet: Wordnet) -> Memo[int, np.ndarray]:
    own = Memo(partial(_own, wordnet), _HELD)
    related = wordnet.relations

    def with_neighbours(numbers: list[int]) -> np.ndarray:
        near = [related.indices[slice(*related.indptr[n : n + 2])] for n in numbers]
        groups = [row[:: len(row) // _NEIGHBOURS + 1].tolist() for row in near]
        vectors = own([*numbers, *(other for group in groups for other in group)])
        centres = np.array([vectors[number] for number in numbers])
        around = [sum((vectors[other] for other in group), 0 * centres[0]) for group in groups]
        return unit(centres + _NEIGHBOUR_WEIGHT * unit(np.array(around)))

    return Memo(with_neighbours, _HELD)
