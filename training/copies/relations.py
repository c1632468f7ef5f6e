"""Synonyms, opposites and feeling for each row of the static vectors.

They are listed for English words, the anchors. A word of any form takes those of its nearest.
"""

from collections import defaultdict
from itertools import combinations, product
from pathlib import Path

import numpy as np

from tatparya.models.algebra import unit
from tatparya.models.folder import SHIPPED, Card, Model, unpack_words
from tatparya.models.hashes import Strings
from tatparya.models.static import vectors
from tatparya.tasks.duplicates.lexicon import KIND
from tatparya.text.stems import stems
from tatparya.text.tokens import Batch
from training.data import WRITTEN, written

WORDNET = Path("/usr/share/wordnet")
SENSES = 3
NEAREST, FEELS = 0.66, 0.62
_PARTS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}

Sense = tuple[str, str]


def listed() -> list[list[list[str]]]:
    """Sets of senses that exclude each other, each sense as its synonyms."""
    lines = (WRITTEN / "copies" / "senses.txt").read_text("utf-8").splitlines()
    return [[sense.split() for sense in line.split("|")] for line in lines]


def wordnet_senses() -> dict[str, list[Sense]]:
    """Each lemma's senses that have a fifth of its uses, the commonest first."""
    counted = defaultdict(list)
    for line in (WORDNET / "index.sense").read_text().splitlines():
        key, offset, rank, uses = line.split()
        lemma, _, rest = key.partition("%")
        counted[lemma].append((int(uses) + 1 / int(rank) ** 2, (_PARTS[rest[0]], offset)))
    return {
        lemma: [
            sense
            for uses, sense in sorted(senses, reverse=True)
            if uses >= sum(u for u, _ in senses) / 6
        ]
        for lemma, senses in counted.items()
    }


def wordnet_antonyms() -> set[tuple[Sense, Sense]]:
    found = set()
    for part in ("noun", "verb", "adj", "adv"):
        for line in (WORDNET / f"data.{part}").read_text("latin-1").splitlines():
            fields = line.partition("|")[0].split()
            found |= {
                ((part, fields[0]), (part, fields[at + 1]))
                for at, field in enumerate(fields)
                if field == "!"
            }
    return found


def anchor_senses(english: list[str]) -> dict[str, list[Sense]]:
    """The senses of the English words that have some. An inflected word has its lemma's."""
    known, senses = wordnet_senses(), defaultdict(list)
    for line, exclusive in enumerate(listed()):
        for at, synonyms in enumerate(exclusive):
            for word in synonyms:
                senses[word].append((f"line {line}", str(at)))
    by_stem = dict(zip(stems(senses), senses.values(), strict=True))
    for word, stem in zip(english, stems(english), strict=True):
        forms = [
            word.removesuffix(end) + add
            for end in ("s", "es", "ed", "ing")
            for add in ("", "e")
            if word.endswith(end)
        ]
        lemma = next((form for form in (*forms, word) if form in known and len(form) > 2), None)
        if word not in senses and forms and stem in by_stem:
            senses[word] = [*by_stem[stem]]
        if lemma:
            senses[word] = [*senses[word], *known.get(word, [])[:1], *known[lemma]]
    return {word: [*dict.fromkeys(found)][:SENSES] for word, found in senses.items() if found}


def opposites(senses: list[list[Sense]]) -> np.ndarray:
    """Codes for the pairs of anchors, counted from one, that have opposed senses and none alike."""
    having = defaultdict(list)
    for anchor, own in enumerate(senses, 1):
        for sense in own:
            having[sense].append(anchor)
    opposed = wordnet_antonyms()
    for line, exclusive in enumerate(listed()):
        opposed |= set(combinations([(f"line {line}", str(at)) for at in range(len(exclusive))], 2))
    pairs = {(min(pair), max(pair)) for a, b in opposed for pair in product(having[a], having[b])}
    return np.array(
        sorted(a << 16 | b for a, b in pairs if not {*senses[a - 1]} & {*senses[b - 1]}), np.uint32
    )


def nearest_rows(table: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    found = [
        (p.argmax(axis=1), p.max(axis=1))
        for part in np.array_split(table, 100)
        for p in [part @ targets.T]
    ]
    places, cosines = map(np.concatenate, zip(*found, strict=True))
    return places, cosines


def word_vectors(words: list[str]) -> np.ndarray:
    return vectors().encode(Batch(words))


def valence(table: np.ndarray) -> np.ndarray:
    """In hundredths: how much nearer a row is to a word of praise than to one of blame."""
    near = []
    for label in ("positive", "negative"):
        rows = [row for row in written("polarity/[ehk][ni].tsv") if row["label"] == label]
        words = [word for row in rows for word in row["words"].split(",") if " " not in word]
        near.append(nearest_rows(table, word_vectors(words))[1])
    lean = np.clip(4 * (near[0] - near[1]), -1, 1) * np.clip(
        (np.maximum(*near) - FEELS) / 0.25, 0, 1
    )
    return np.rint(100 * lean).astype(np.int8)


def main() -> None:
    static = vectors()
    pieces = unpack_words(static.model.arrays["pieces"])
    table = unit(static.rows(np.arange(len(static))))
    senses = anchor_senses([piece for piece in pieces if piece.isascii() and piece.isalpha()])
    rows = {piece: row for row, piece in enumerate(pieces)}
    words = [word for word in senses if word in rows]
    places, cosines = nearest_rows(table, table[[rows[word] for word in words]])
    anchors = (places + 1) * (cosines >= NEAREST)
    anchors[[rows[word] for word in words]] = np.arange(len(words)) + 1
    numbers: dict[Sense, int] = {}
    coded = np.zeros((len(words) + 1, SENSES), np.uint16)
    for anchor, word in enumerate(words, 1):
        coded[anchor, : len(senses[word])] = [
            numbers.setdefault(s, len(numbers) + 1) for s in senses[word]
        ]
    arrays = {
        "anchors": anchors.astype(np.uint16),
        "spellings": Strings(pieces).whole().astype(np.uint16),
        "senses": coded,
        "opposites": opposites([senses[word] for word in words]),
        "valence": valence(table),
    }
    card = Card(
        "Synonyms, opposites and feeling of words in every form, for telling copies apart.",
        [
            "WordNet 3.0 (Princeton University; WordNet licence)",
            "Model-written word lists",
            "The static vectors",
        ],
        "CC BY-SA 4.0",
    )
    Model(KIND, card, arrays=arrays).save(SHIPPED / KIND)
    print(f"{len(words)} anchors, {len(arrays['opposites'])} pairs of opposites")
