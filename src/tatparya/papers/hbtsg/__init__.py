"""HBTSG: keywords from a graph of contextual word vectors, then near-duplicates from clusters.

Devarajan and Subramanian, IJEECS 25(3), 2022, doi:10.11591/ijeecs.v25.i3.pp1703-1711.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from tatparya.papers.hbtsg import network
from tatparya.tasks.keywords.phrases import LONGEST, merged
from tatparya.tasks.keywords.selection import Selection, placed, ranked
from tatparya.tasks.keywords.units import after, before, units
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    from tatparya.tasks.duplicates.result import Duplicates


def keywords(batch: Batch, top: int) -> Selection:
    return select(batch, network.shipped(), top)


def duplicates(texts: Sequence[str], against: Sequence[str] | None = None) -> "Duplicates":
    from tatparya.papers.hbtsg.pairs import find  # Keywords need none of its slow imports.

    return find(texts, against, network.shipped())


def select(batch: Batch, model: network.GraphNetwork, top: int) -> Selection:
    """A phrase's score is the sum of its words' probabilities, as a share of the most possible."""
    labelled = [
        (graph.units, probabilities[graph.nodes]) for graph, probabilities in model.labelled(batch)
    ]
    if not labelled:
        return Selection.empty(batch)
    words = batch.shared(units)
    probabilities = np.zeros(len(words.first))
    which, values = map(np.concatenate, zip(*labelled, strict=True))
    probabilities[which] = values
    keyword, at = probabilities > 0, np.arange(len(probabilities))
    continues = keyword & before(keyword) & words.joins
    continues &= (at - np.maximum.accumulate(at * ~continues)) % LONGEST > 0
    first, last = np.flatnonzero(keyword & ~continues), np.flatnonzero(keyword & ~after(continues))
    found = merged(words, first, last)
    totals = np.add.reduceat(probabilities, first)[first.searchsorted(found.first)]
    scores = (np.maximum.reduceat(totals, found.bounds[:-1]) / LONGEST).round(4)
    ranks = np.arange(len(found)) - found.rows.searchsorted(found.rows)
    return placed(batch, found, scores, ranked(found, scores)[ranks < top])
