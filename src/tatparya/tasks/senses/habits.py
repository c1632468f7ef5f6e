"""Hashed features of an English sense in its place: the words and tags that it keeps company with."""

import zlib
from functools import lru_cache

import numpy as np

from tatparya.models.hashes import mix
from tatparya.tasks.senses.passage import Target
from tatparya.wordnet.net import Wordnet, WordSense

_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ"})
_REACH = 12
# A feature belongs to the word's sense, to its synset, or to its broad class, such as noun.food.
_SENSE, _SYNSET, _CLASS = range(3)


def features(target: Target) -> np.ndarray:
    """A row of hashes for each sense. They rest on sense keys, which every copy of WordNet shares."""
    kinds, names = zip(*_surroundings(target), strict=True)
    owners = np.array([_owners(target.wordnet, sense) for sense in target.senses], np.uint64)
    places = np.fromiter(map(_hash, names), np.uint64, len(names))
    return mix(owners[:, kinds] << np.uint64(32) | places)


def synset_hash(wordnet: Wordnet, synset: int) -> int:
    return _hash(wordnet.synset(synset).keys[0])


def _hash(name: str) -> int:
    return zlib.crc32(name.encode())


@lru_cache(2**16)
def _owners(wordnet: Wordnet, sense: WordSense) -> tuple[int, int, int]:
    key = wordnet.synset(sense.synset).keys[0]
    lemma = wordnet.vocabulary.terms[sense.entry] if sense.entry >= 0 else ""
    return _hash(f"{lemma} {key}"), _hash(key), _hash(key.partition("%")[2][:4])


def _surroundings(target: Target) -> list[tuple[int, str]]:
    passage, first, last = target.passage, target.first, target.last
    tokens, lemmas = passage.tokens, passage.lemmas
    near = [first - 2, first - 1, last + 1, last + 2]
    a, b, c, d = (passage.words[at] if 0 <= at < len(tokens) else "." for at in near)
    _, tag_b, tag_c, tag_d = (tokens[at].pos if 0 <= at < len(tokens) else "PUNCT" for at in near)
    before, after = (
        [lemmas[at] for at in places if 0 <= at < len(tokens) and tokens[at].pos in _CONTENT]
        for places in (range(first - 1, first - _REACH, -1), range(last + 1, last + _REACH))
    )
    close = [f"<{b}", f">{c}", f"<t{tag_b}", f">t{tag_c}", f"<c{before[:1]}", f">c{after[:1]}"]
    close += [f"={tokens[first].xpos}", f">t{tag_c} {tag_d}"]
    wider = [f"={target.span.text}", f"<<{a}", f">>{d}", f"<{a} {b}", f">{c} {d}", f"{b}_{c}"]
    return [
        *((_SENSE, name) for name in close + wider),
        *((_SYNSET, name) for name in [*close[:2], *dict.fromkeys(before + after)]),
        *((_CLASS, name) for name in close),
    ]
