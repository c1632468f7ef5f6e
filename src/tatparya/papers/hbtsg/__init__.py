"""HBTSG: keywords from a graph of contextual word vectors, then near-duplicates from clusters.

Devarajan and Subramanian, IJEECS 25(3), 2022, doi:10.11591/ijeecs.v25.i3.pp1703-1711.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tatparya.papers.hbtsg import network, phrases
from tatparya.tasks.keywords.selection import Selection
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    from tatparya.tasks.duplicates.result import Duplicates


def keywords(batch: Batch, top: int) -> Selection:
    return phrases.select(batch, network.shipped(), top)


def duplicates(texts: Sequence[str], against: Sequence[str] | None = None) -> "Duplicates":
    from tatparya.papers.hbtsg import pairs

    return pairs.find(texts, against, network.shipped())
