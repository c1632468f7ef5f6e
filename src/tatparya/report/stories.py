"""The reports of one event, as a story with a summary in their own sentences."""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from tatparya.models import static
from tatparya.models.algebra import unit
from tatparya.models.clusters import totals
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


def story_column(tallies: Tallies) -> pl.Series:
    """Each row's story, counted from the largest. A copy, or an event's only report, has none."""
    rows = tallies.read.filter(is_own)["row"]
    column = pl.repeat(None, tallies.rows.height, dtype=pl.Int64, eager=True).alias("story")
    if len(rows) < 2:
        return column
    groups = events(tallies.rows["text"].gather(rows).str.head(_LEAD))
    _, firsts, groups, sizes = np.unique_all(groups)
    numbers = np.lexsort((firsts, -sizes)).argsort() + 1
    shared = sizes[groups] > 1
    return column.scatter(rows.filter(shared), numbers[groups][shared])


def largest_stories(tallies: Tallies, column: pl.Series) -> list[Story]:
    numbers = range(1, min(column.n_unique() - column.has_nulls(), _SHOWN) + 1)
    return [_story(tallies, (column == number).arg_true().to_list()) for number in numbers]


def events(leads: pl.Series) -> np.ndarray:
    """A number for each text's event. An even sample is grouped, and the rest join its groups."""
    sampled = np.linspace(0, len(leads) - 1, min(len(leads), _MOST_COMPARED)).round().astype(int)
    sample = Batch(leads.gather(sampled).to_list())
    uses = dict(zip(sample.key_list, (batch_counts(sample) > 0).sum(axis=0), strict=True))
    vectors = _vectors(sample, uses, len(sample))
    usual = vectors.sum(axis=0) / (len(sample) + _FEW)
    vectors = _without(vectors, usual)
    distances = squareform((1 - vectors @ vectors.T).clip(0), checks=False)
    groups = fcluster(linkage(distances, "average"), 1 - _ONE_EVENT, "distance") - 1
    means = totals(vectors, groups, groups.max() + 1) / np.bincount(groups)[:, None]
    means = means.astype(np.float32)
    found = np.arange(len(leads)) + len(means)
    found[sampled] = groups
    rest = np.flatnonzero(found >= len(means))
    for start in range(0, len(rest), _MOST_COMPARED):
        some = rest[start : start + _MOST_COMPARED]
        fits = _without(_vectors(Batch(leads.gather(some).to_list()), uses, len(sample)), usual)
        fits = fits @ means.T
        found[some] = np.where(fits.max(axis=1) > _ONE_EVENT, fits.argmax(axis=1), found[some])
    return found


def _vectors(batch: Batch, uses: dict[str, int], among: int) -> np.ndarray:
    """Rare words, such as names, weigh most. `uses` says how many of `among` texts hold each."""
    counts = batch_counts(batch)
    counts.sum_duplicates()
    counts.data = np.sqrt(counts.data)
    rarity = np.log([(among + _FEW) / uses.get(key, 1) for key in batch.key_list])
    weights = (rarity * batch.shared(is_content)).astype(np.float32)
    return unit(counts @ (batch.shared(static.vectors().words) * weights[:, None]))


def _without(vectors: np.ndarray, usual: np.ndarray) -> np.ndarray:
    return unit(vectors - usual * vectors.any(axis=1, keepdims=True))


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
