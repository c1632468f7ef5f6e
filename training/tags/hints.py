"""Hints about words from untagged text and dictionaries, for words that a treebank lacks."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from itertools import pairwise
from math import log2
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array
from sklearn.cluster import MiniBatchKMeans
from sklearn.utils.extmath import randomized_svd

from tatparya.models.algebra import unit
from tatparya.models.hashes import HashTable, Strings
from tatparya.text.tokens import Batch

Hint = Mapping[str, Hashable]
_CONTEXTS = 400


def hint_table(hints: list[Hint]) -> HashTable:
    """A column for each kind of hint, numbering its 255 commonest values."""
    words = sorted({word for hint in hints for word in hint})
    columns = []
    for hint in hints:
        commonest = Counter(hint.values()).most_common(255)
        numbers = {value: number for number, (value, _) in enumerate(commonest, 1)}
        columns.append([numbers.get(hint.get(word), 0) for word in words])
    return HashTable.of(Strings(words).whole(), np.array(columns, np.uint8).T)


def neighbour_clusters(texts: Batch, fewest: int, ending: int = 0) -> list[Hint]:
    """Words grouped by what precedes them, by what follows them, and by both.

    With `ending`, a neighbour is known by that many of its last letters.
    """
    pairs = Counter(pair for keys in texts.row_keys() for pair in pairwise(keys))
    counts = np.bincount(texts.ids)
    words = [texts.key_list[key] for key in np.flatnonzero((counts >= fewest) & texts.is_word)]
    sides = [
        _context_vectors(words, [(pair[side], pair[1 - side][-ending:]) for pair in pairs])
        for side in (0, 1)
    ]
    clusters = [
        MiniBatchKMeans(size, n_init=1, batch_size=4096, random_state=0).fit_predict(vectors)
        for size, vectors in [(48, sides[0]), (48, sides[1]), (200, np.hstack(sides))]
    ]
    return [dict(zip(words, labels.tolist(), strict=True)) for labels in clusters]


def _context_vectors(words: list[str], pairs: list[tuple[str, str]]) -> np.ndarray:
    commonest = Counter(context for _, context in pairs).most_common(_CONTEXTS)
    columns = {context: number for number, (context, _) in enumerate(commonest)}
    rows = {word: number for number, word in enumerate(words)}
    cells = np.array([(rows[w], columns[c]) for w, c in pairs if w in rows and c in columns])
    matrix = coo_array((np.ones(len(cells), np.float32), cells.T), (len(words), len(columns)))
    left, values, _ = randomized_svd(matrix.tocsr().sqrt(), 32, random_state=0)
    return unit(left * values**0.5)


def capitals(texts: Batch) -> Hint:
    """How often each word starts with a capital inside a sentence, in a few grades."""
    counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for row, keys in enumerate(texts.row_keys()):
        for (before, span), key in zip(pairwise(texts.spans(row)), keys[1:], strict=True):
            if before.text.islower() and key.isalpha():
                counts[key][span.text[0].isupper()] += 1
    return {
        key: (round(3 * upper / (lower + upper)), min(int(log2(lower + upper)), 2))
        for key, (lower, upper) in counts.items()
    }


def endings_taken(words: Iterable[str], kinds: int = 60) -> list[Hint]:
    """Words grouped by the endings that make other words of them."""
    known = set(words)
    pairs = [
        (word[:cut], word[cut:])
        for word in sorted(known)
        for cut in range(2, len(word))
        if word[:cut] in known
    ]
    bases = sorted({base for base, _ in pairs})
    means = MiniBatchKMeans(kinds, n_init=1, batch_size=4096, random_state=0)
    labels = means.fit_predict(_context_vectors(bases, pairs))
    return [dict(zip(bases, labels.tolist(), strict=True))]


def wordnet_classes(sense_index: Path) -> Hint:
    """Each word's parts of speech in WordNet, commonest first."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for line in sense_index.read_text("utf-8").splitlines():
        key, _, _, count = line.split()
        word, _, place = key.partition("%")
        if word.isalpha():
            counts[word][place[0].replace("5", "3")] += 1 + int(count)
    return {word: tuple(pos for pos, _ in found.most_common()) for word, found in counts.items()}
