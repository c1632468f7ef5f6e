"""Compile a reader's contents into the arrays of a `Wordnet`."""

import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from tatparya.models.folder import Card, Model, pack_words
from tatparya.text.normalize import fold_words
from tatparya.text.tokens import Batch
from tatparya.wordnet.contents import Contents, SynsetId
from tatparya.wordnet.entries import (
    ANY_PART,
    LOOKALIKE,
    NO_TERM,
    PARTS,
    WordIndex,
    spellings,
    token_hashes,
)

KIND = "wordnet"
_BITS = {pos: 1 << at for at, pos in enumerate(PARTS)}
_SPACED = str.maketrans("_-", "  ")


def build(contents: Contents, name: str, language: str, card: Card) -> Model:
    synsets = contents.synsets
    parts = np.array([_BITS[synset.pos] for synset in synsets], np.uint8)
    entries = _entries(contents)
    entry_parts = [sum({int(parts[row[0]]) for row in rows}) for rows in entries.values()]
    lookalikes = dict.fromkeys(lookup_keys(contents.lookalikes), ANY_PART | LOOKALIKE)
    entry_parts = [
        bits or lookalikes.get(key, ANY_PART)
        for key, bits in zip(entries, entry_parts, strict=True)
    ]
    irregular = {
        form.translate(_SPACED): [(root.translate(_SPACED), _BITS[pos]) for root, pos in roots]
        for form, roots in contents.irregular.items()
    }
    vocabulary = WordIndex(language, list(entries), np.array(entry_parts, np.uint8), irregular)
    texts = Batch([" \n ".join((s.gloss, *s.examples, *s.cues, "")) for s in synsets])
    terms, tokens = _terms(texts, vocabulary)
    kept = tokens != NO_TERM
    records = [json.dumps(list(vars(s).values()), ensure_ascii=False).encode() for s in synsets]
    arrays = {
        "parts": parts,
        "ids": pack_words([str(synset.id) for synset in synsets]),
        "keys": pack_words([" ".join(synset.keys) for synset in synsets]),
        "records": np.frombuffer(b"".join(records), np.uint8),
        "record_starts": np.cumsum([0, *map(len, records)]),
        "terms": pack_words(terms),
        "entry_parts": np.array(entry_parts, np.uint8),
        "irregular": pack_words([json.dumps(irregular)]),
        "senses": np.array([row for rows in entries.values() for row in rows], np.int32),
        "sense_starts": np.cumsum([0, *map(len, entries.values())]),
        "uses": _uses(texts, tokens, len(entries)),
    }
    numbers = {synset.id: number for number, synset in enumerate(synsets)}
    matrices = {
        "mentions": _pairs(texts.rows[kept], tokens[kept], (len(synsets), len(terms))),
        "hypernyms": _relation(contents.hypernyms, numbers, len(synsets)),
        "links": _relation(contents.links, numbers, len(synsets)),
    }
    for matrix_name, matrix in matrices.items():
        arrays[matrix_name] = matrix.indices.astype(np.int32)
        arrays[f"{matrix_name}_starts"] = matrix.indptr.astype(np.int32)
    settings = {"name": name, "language": language, "skipped": contents.skipped}
    return Model(KIND, card, settings, arrays)


def lookup_keys(phrases: Sequence[str]) -> list[str]:
    """Words and phrases as the vocabulary spells them. A hyphen counts as a space."""
    spaced = pl.Series(phrases, dtype=pl.String).str.replace_all(r"[\s_-]+", " ").str.strip_chars()
    return spellings(fold_words(spaced.to_list()))


def _entries(contents: Contents) -> dict[str, list[tuple[int, int, int]]]:
    """Each lemma's senses as (synset, rank within its part of speech, count). Cues have none.

    Where the wordnet gives no order, the earlier synset comes first.
    """
    synsets = contents.synsets
    pairs = [(number, lemma) for number, synset in enumerate(synsets) for lemma in synset.lemmas]
    found: dict[str, dict[int, tuple[int, int, int, int]]] = defaultdict(dict)
    for (number, lemma), key in zip(pairs, lookup_keys([p[1] for p in pairs]), strict=True):
        sense = lemma.lower(), synsets[number].id
        order = _BITS[synsets[number].pos], contents.ranks.get(sense, number)
        found[key].setdefault(number, (*order, number, contents.counts.get(sense, 0)))
    entries = {
        key: [
            (number, rank, seen)
            for _, group in groupby(sorted(senses.values()), lambda sense: sense[0])
            for rank, (_, _, number, seen) in enumerate(group)
        ]
        for key, senses in found.items()
    }
    cues = lookup_keys([cue for synset in synsets for cue in synset.cues] + contents.lookalikes)
    return entries | {cue: [] for cue in cues if cue not in entries}


def _terms(texts: Batch, vocabulary: WordIndex) -> tuple[list[str], np.ndarray]:
    """All terms, and each token's."""
    numbers = dict(vocabulary.numbers)
    terms = [
        numbers.setdefault(vocabulary.term_name(word), len(numbers))
        if is_word and word not in vocabulary.stop
        else NO_TERM
        for word, is_word in zip(spellings(texts.key_list), texts.is_word, strict=True)
    ]
    return list(numbers), np.array(terms, np.int64)[texts.ids]


def _uses(texts: Batch, tokens: np.ndarray, entries: int) -> np.ndarray:
    """Four rows, sorted by the first: an entry, a synset whose text has it, and its neighbours."""
    hashes = token_hashes(spellings(texts.key_list))[texts.ids]
    at = np.flatnonzero((tokens != NO_TERM) & (tokens < entries))
    at = at[np.argsort(tokens[at], kind="stable")]
    # Every text ends with a line break, so each word has a token on both sides.
    return np.stack([tokens[at], texts.rows[at], hashes[at - 1], hashes[at + 1]]).astype(np.int32)


def _relation(
    pairs: list[tuple[SynsetId, SynsetId]], numbers: dict[SynsetId, int], size: int
) -> csr_array:
    """Languages share one set of relations, so a pair may name a synset that this one lacks."""
    known = [(numbers[a], numbers[b]) for a, b in pairs if a != b and a in numbers and b in numbers]
    rows, columns = np.array(known, np.int64).reshape(-1, 2).T
    return _pairs(rows, columns, (size, size))


def _pairs(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows), bool), (rows, columns)), shape)
