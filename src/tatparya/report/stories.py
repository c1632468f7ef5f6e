"""The reports of one event, as a story with a summary in their own sentences."""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from tatparya.models import static
from tatparya.models.algebra import unit
from tatparya.models.ngrams import batch_counts
from tatparya.report.quotes import Quote, quote
from tatparya.report.tallies import Tallies, is_own
from tatparya.tasks import language
from tatparya.tasks.content_words import is_content
from tatparya.text.sentences import sentences
from tatparya.text.tokens import Batch

_MOST_COMPARED = 5000
_LEAD = 1500  # characters, which say what a report is about
_ONE_EVENT = 0.58  # the mean cosine of two groups of reports
_SHOWN, _PLACES, _READ, _SENTENCES = 10, 8, 30, 3
_SAID_ALREADY = 0.8
_FEW = 20


class Story(NamedTuple):
    size: int
    places: list[str]
    summary: list[Quote]


class Stories(NamedTuple):
    """The largest of `total`, among `compared` rows."""

    shown: list[Story]
    total: int
    compared: int


def stories(tallies: Tallies) -> Stories:
    rows = tallies.read.filter(is_own)["row"]
    rows = rows.gather(
        np.linspace(0, len(rows) - 1, min(len(rows), _MOST_COMPARED)).round().astype(int)
    )
    groups = events(tallies.rows["text"].gather(rows).to_list())
    shown = [_story(tallies, rows.gather(group).to_list()) for group in groups[:_SHOWN]]
    return Stories(shown, len(groups), len(rows))


def events(texts: list[str]) -> list[np.ndarray]:
    """The positions of each event's reports, if it has several. The largest comes first."""
    if len(texts) < 2:
        return []
    vectors = _vectors(Batch([text[:_LEAD] for text in texts]))
    worded = np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors = unit(vectors - vectors.sum(axis=0) / (len(texts) + _FEW) * worded)
    distances = squareform((1 - vectors @ vectors.T).clip(0), checks=False)
    groups = fcluster(linkage(distances, "average"), 1 - _ONE_EVENT, "distance")
    sizes = np.bincount(groups)
    found = [np.flatnonzero(groups == group) for group in np.flatnonzero(sizes > 1)]
    return sorted(found, key=lambda members: (-len(members), members[0]))


def _vectors(batch: Batch) -> np.ndarray:
    """Rare words, such as names, weigh most."""
    counts = batch_counts(batch)
    counts.sum_duplicates()
    counts.data = np.sqrt(counts.data)
    rarity = np.log((len(batch) + _FEW) / np.bincount(counts.indices, minlength=counts.shape[1]))
    weights = (rarity * batch.shared(is_content)).astype(np.float32)
    return unit(counts @ (batch.shared(static.vectors().words) * weights[:, None]))


def _story(tallies: Tallies, rows: list[int]) -> Story:
    """The sentences nearest to all the others, the first of them in English if any is."""
    read = rows[:: len(rows) // _READ + 1]
    leads = Batch([text[:_LEAD] for text in tallies.texts(read)])
    found = []
    for row, lead, own in zip(read, leads.texts, sentences(leads), strict=True):
        whole = own[:-1] if len(lead) == _LEAD and len(own) > 1 else own
        found += [(row, sentence.text) for sentence in whole]
    batch = Batch([text for _, text in found])
    vectors = static.vectors().encode(batch)
    merit = vectors @ unit(vectors.sum(axis=0))
    bonus, summary = batch.shared(language.identify) == "en", list[Quote]()
    while len(summary) < _SENTENCES and merit.max() > -np.inf:
        best = int((merit + bonus * (not summary)).argmax())
        summary.append(quote(tallies.source(found[best][0]), found[best][1]))
        merit[vectors @ vectors[best] > _SAID_ALREADY] = merit[best] = -np.inf
    return Story(len(rows), [tallies.place(row) for row in rows[:_PLACES]], summary)
