"""Adapting the shipped sentiment model to a user's corrections."""

from collections.abc import Iterable
from heapq import nsmallest
from itertools import compress
from typing import NamedTuple
from zlib import crc32

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.tasks.reading import with_states
from tatparya.tasks.sentiment import LABELS
from tatparya.tasks.sentiment.adapted import Adapted
from tatparya.tasks.sentiment.learning import learn
from tatparya.tasks.sentiment.rounds import signatures
from tatparya.tasks.topics.labels import label_key
from tatparya.tasks.topics.learning import fingerprints
from tatparya.text.tokens import Batch, as_text

_OTHERS, _OTHER_CHARACTERS = 2000, 2_000_000


class Adaptation(NamedTuple):
    """`changed` of the `taught` labels differ from the earlier model's; the rest confirm it.

    `unread` are the positions of texts that can have no sentiment. In a sample of `compared` other
    texts, `moved` now get another label.
    """

    model: Adapted
    taught: int
    changed: int
    unread: list[int]
    compared: int
    moved: int


def adapt(
    pairs: Iterable[tuple[str, str]], others: Iterable[str] = (), base: Adapted | None = None
) -> Adaptation:
    """Learn from (text, label) pairs; `adapt(...).model.save(folder)` stores the result.

    `others` are the collection's texts, which show what the corrections should leave alone; they
    may include the corrected ones. `base` is an earlier adapted model to go on from.
    """
    given = [(as_text(text), _position(label)) for text, label in pairs]
    base = base or Adapted()
    texts = [text for text, _ in given] + _sample(others)
    first = base.verdicts(batch := Batch(texts))
    usable, own = first.chosen < len(LABELS), np.arange(len(texts)) < len(given)
    unread = np.flatnonzero(own & ~usable).tolist()
    usable &= own | ~np.isin(signed := signatures(batch), signed[own])
    if not (taught := int(usable[own].sum())):
        raise TatparyaError("there is no corrected text in a language that tatparya reads")

    labels = np.array([label for _, label in given])[usable[own]]
    batch = Batch(list(compress(texts, usable)))
    _, states = with_states(batch, base.base)
    added = learn(batch, base.base.vectors, states, first.probabilities[usable], labels)
    model = base.with_round(added, fingerprints(batch)[:taught])
    before, after = first.chosen[usable], model.verdicts(batch).chosen
    changed, moved = (before[:taught] != labels).sum(), (before != after)[taught:].sum()
    return Adaptation(model, taught, int(changed), unread, len(batch) - taught, int(moved))


def _position(label: str) -> int:
    if label_key(label) not in LABELS:
        raise TatparyaError(f"a sentiment is {', '.join(LABELS)}; {label!r} is none of them")
    return LABELS.index(label_key(label))


def _sample(texts: Iterable[str]) -> list[str]:
    """The same ones in whatever order they come."""
    distinct = set(map(as_text, texts))
    chosen = nsmallest(_OTHERS, distinct, lambda t: (crc32(t.encode(errors="replace")), t))
    return list(compress(chosen, np.cumsum(list(map(len, chosen))) <= _OTHER_CHARACTERS))
