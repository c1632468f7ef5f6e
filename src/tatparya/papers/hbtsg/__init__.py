"""HBTSG: keywords from a graph of contextual word vectors, then near-duplicates from clusters.

Devarajan and Subramanian, IJEECS 25(3), 2022, doi:10.11591/ijeecs.v25.i3.pp1703-1711.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from tatparya.papers.hbtsg import network
from tatparya.tasks.keywords.candidates import LONGEST, merged
from tatparya.tasks.keywords.distinct import leading, ranked
from tatparya.tasks.keywords.selection import Selection, placed
from tatparya.tasks.keywords.units import after, before, units
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    from tatparya.tasks.duplicates.result import Duplicates


def keywords(batch: Batch, top: int) -> Selection:
    return select(batch, network.shipped(), top)


def duplicates(texts: Sequence[str], against: Sequence[str] | None = None) -> "Duplicates":
    from tatparya.papers.hbtsg.pairs import find  # Keywords need none of its slow imports.

    return find(texts, against, network.shipped())


def select(batch: Batch, labeller: network.Network, top: int) -> Selection:
    """A phrase's score is the sum of its words' chances, as a share of the most that it can be."""
    labelled = [(graph.units, chances[graph.nodes]) for graph, chances in labeller.labelled(batch)]
    if not labelled:
        return Selection.empty(batch)
    words = batch.shared(units)
    chances = np.zeros(len(words.first))
    which, values = map(np.concatenate, zip(*labelled, strict=True))
    chances[which] = values
    keyword, at = chances > 0, np.arange(len(chances))
    continues = keyword & before(keyword) & words.joins
    continues &= (at - np.maximum.accumulate(at * ~continues)) % LONGEST > 0
    first, last = np.flatnonzero(keyword & ~continues), np.flatnonzero(keyword & ~after(continues))
    found = merged(words, first, last)
    totals = np.add.reduceat(chances, first)[first.searchsorted(found.first)]
    scores = (np.maximum.reduceat(totals, found.bounds[:-1]) / LONGEST).round(4)
    return placed(batch, found, scores, leading(found, ranked(found, scores), top))
