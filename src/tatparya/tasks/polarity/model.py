"""The default sentiment model.

Each distinct word gets a polarity and a neutrality, as said and as negated, from its character
n-grams and from its static pieces, which carry what one language taught to the others. Grammar
weighs each occurrence, and a small network turns a text's totals into probabilities.
"""

from typing import NamedTuple

import numpy as np

from tatparya.models import static
from tatparya.models.algebra import softmax
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.ngrams import BITS, ngram_sums, word_buckets
from tatparya.models.runs import pooled, sums
from tatparya.models.vocabulary import Pieces, Vocabulary
from tatparya.tasks import language
from tatparya.tasks.polarity.scope import Scopes, scopes
from tatparya.text.lazy import once
from tatparya.text.tokens import Batch

_FORMS = ("hi", "kn", "en", "hi-Latn", "kn-Latn")  # those that the weights have a row for
LABELS = ("positive", "negative", "neutral")
GIST = 8  # further numbers for each piece, which are only averaged over the text


class Reading(NamedTuple):
    probabilities: np.ndarray  # texts by LABELS
    pulls: np.ndarray  # each token's polarity (above zero is positive) and neutrality


class Splitting(NamedTuple):
    vocabulary: Vocabulary
    pieces: Pieces  # of the batch's keys


def splitting(batch: Batch) -> Splitting:
    """For `batch.shared`, where an adapted model puts its own."""
    return Splitting(static.vectors().vocabulary, static.vectors().pieces(batch))


def stem_pieces(batch: Batch, grammar: Scopes) -> tuple[Pieces, np.ndarray]:
    """Pieces of the keys and then of the stems, and which of those each key is read by."""
    vocabulary, whole = batch.shared(splitting)
    stems = vocabulary.split(grammar.stems)
    chosen = np.arange(len(batch.key_list))
    chosen[grammar.suffixed] = len(chosen) + np.arange(len(grammar.stems))
    starts = np.append(whole.starts, whole.starts[-1] + stems.starts[1:])
    return Pieces(np.append(whole.rows, stems.rows), starts), chosen


def pair_buckets(batch: Batch) -> np.ndarray:
    """For each token, the bucket of the pair that it makes with the token before."""
    words = word_buckets(batch).view(np.uint32)[batch.ids]
    before = np.empty_like(words)
    before[1:] = words[:-1]
    before[batch.starts[:-1][batch.lengths > 0]] = 0
    return ((before * np.uint32(0x10001F) + words) * np.uint32(0x9E3779B1) >> (32 - BITS)).view(
        np.int32
    )


def form_columns(batch: Batch) -> np.ndarray:
    numbers = list(map(language.form_number, _FORMS))
    return (batch.shared(language.form_numbers)[:, None] == numbers).astype(np.float32)


class SentimentModel:
    def __init__(self, model: Model) -> None:
        self.unsure_below: float = model.settings["unsure_below"]
        self.arrays = dict(model.arrays)
        for name in ("pieces", "pairs"):
            self.arrays[name] = self.arrays[name] * self.arrays[f"{name}_scale"]

    def read(self, batch: Batch) -> Reading:
        weights, grammar = self.arrays, batch.shared(scopes)
        pieces, chosen = stem_pieces(batch, grammar)
        meant = sums(*pieces, weights["pieces"]).take(chosen, axis=0)
        words = ngram_sums(batch, weights["ngrams"]) * weights["ngrams_scale"] + meant[:, :4]
        tokens = np.ascontiguousarray(words[:, :2]).take(batch.ids, axis=0)

        at = (grammar.negation > 0).nonzero()[0]
        said, plain = words.take(batch.ids[at], axis=0), tokens.take(at, axis=0)
        flipped = (
            np.maximum(said[:, 0], 0) * weights["flip"][0]
            + np.minimum(said[:, 0], 0) * weights["flip"][1]
        )
        negated = np.column_stack([said[:, 2] - flipped, said[:, 1] + said[:, 3]])
        tokens[at] = plain + weights["negation"][grammar.negation[at], None] * (negated - plain)

        tokens += weights["pairs"].take(batch.shared(pair_buckets), axis=0)
        tokens *= weights["clause"].take(grammar.clause, axis=0)
        gist = sums(batch.ids, batch.starts, meant[:, 4:])
        return Reading(self._decide(batch, tokens, gist), tokens)

    def _decide(self, batch: Batch, tokens: np.ndarray, gist: np.ndarray) -> np.ndarray:
        polarity, neutrality = tokens.T
        size = batch.lengths.astype(np.float32) + 4
        damping = 2 / np.sqrt(size)
        totals = [
            pooled(batch.starts, v) * damping for v in (polarity, np.abs(polarity), neutrality)
        ]
        peaks = [pooled(batch.starts, polarity, pool) for pool in (np.maximum, np.minimum)]
        features = np.column_stack(
            [*totals, *peaks, damping, form_columns(batch), 4 * gist / size[:, None]]
        )
        weights = self.arrays
        hidden = np.tanh(features @ weights["hidden"] + weights["hidden_bias"])
        return softmax(np.hstack([features, hidden]) @ weights["output"] + weights["output_bias"])


@once
def shipped() -> SentimentModel:
    return SentimentModel(Model.load(SHIPPED / "sentiment", "sentiment"))


def reader(batch: Batch) -> SentimentModel:
    """For `batch.shared`, where an adapted model puts its own."""
    return shipped()


def reading(batch: Batch) -> Reading:
    return batch.shared(reader).read(batch)
