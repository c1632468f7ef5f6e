"""Keywords against the phrases that were chosen for a text, matched by stems."""

from collections.abc import Sequence

import numpy as np

from tatparya.lang import word_list
from tatparya.tasks.keywords import Keyword
from tatparya.text.stems import stems
from tatparya.text.tokens import Batch
from training.data import Row

INSPEC = (
    "Inspec abstracts (Anette Hulth; data from the Inspec Database kindly supplied by The IET), "
    "for research"
)

Stems = tuple[str, ...]


def stemmed(phrases: Sequence[Sequence[str]]) -> list[list[Stems]]:
    """Each text's phrases as the stems of their words and numbers."""
    batch = Batch([phrase for row in phrases for phrase in row])
    stem_of = dict(zip(batch.key_list, stems(batch.key_list), strict=True))
    each = (tuple(stem_of[key] for key in keys if key[0].isalnum()) for keys in batch.row_keys())
    return [[next(each) for _ in row] for row in phrases]


def gold_of(documents: Sequence[Row]) -> list[set[Stems]]:
    return list(map(set, stemmed([document["keywords"] for document in documents])))


def texts_of(results: Sequence[Sequence[Keyword]]) -> list[list[str]]:
    return [[keyword.text for keyword in row] for row in results]


def overlap(gold: Sequence[set], found: Sequence[set]) -> tuple[float, float, float]:
    """Precision, recall and F1 in percent, each a mean over the texts."""
    hits, wanted, given = np.array(
        [(len(a & b), len(a), len(b)) for a, b in zip(gold, found, strict=True)]
    ).T
    shares = hits / given.clip(1), hits / wanted.clip(1), 2 * hits / (given + wanted).clip(1)
    precision, recall, f1 = (100 * float(share.mean()) for share in shares)
    return precision, recall, f1


def f1_at(gold: Sequence[set[Stems]], found: Sequence[Sequence[str]], top: int = 10) -> float:
    return overlap(gold, [set(ranked[:top]) for ranked in stemmed(found)])[2]


def word_overlap(
    gold: Sequence[set[Stems]], found: Sequence[Sequence[str]]
) -> tuple[float, float, float]:
    """The overlap of the words of all phrases on either side, without stop words."""
    skipped = set(stems(word_list("stop", "en")))
    wanted, given = (
        [set().union(*phrases) - skipped for phrases in side] for side in (gold, stemmed(found))
    )
    return overlap(wanted, given)
