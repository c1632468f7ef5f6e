"""Copies found and look-alikes kept apart, beside datasketch's MinHash LSH."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from pathlib import Path

import tatparya as tp
from benchmarks.copies import COPIES, LOOK_ALIKES, edited
from benchmarks.tools import table
from training.data import Data, read_rows

Pairs = set[tuple[int, int]]
Finder = Callable[[Sequence[str]], Pairs]

CASES = Path(__file__).parents[1] / "tests" / "cases" / "copies.jsonl"
COLLECTIONS = {
    "dblp-acm": ("all", "0.90"),
    "clough-stevenson": ("all", "0.87"),
    "ntrex": ("documents", "0.95"),
}
PEER_THRESHOLD = 0.7
PEER = f"datasketch's MinHash LSH (128 hashes of lower-case words, threshold {PEER_THRESHOLD})"


def pairs_in(groups: Iterable[list[int]]) -> Pairs:
    return {pair for group in groups for pair in combinations(group, 2)}


def by_tatparya(texts: Sequence[str]) -> Pairs:
    return pairs_in(tp.duplicates(texts).groups)


def by_datasketch(texts: Sequence[str]) -> Pairs:
    from datasketch import MinHash, MinHashLSH

    index, found = MinHashLSH(PEER_THRESHOLD, 128), set()
    words = ({word.encode() for word in text.lower().split()} for text in texts)
    for b, sketch in enumerate(MinHash.generator(words, num_perm=128)):
        found |= {(a, b) for a in index.query(sketch)}
        index.insert(b, sketch)
    return found


def merged(find: Finder, pairs: Sequence[tuple[str, str]]) -> float:
    """The share of the pairs that are put together when all their texts are one collection."""
    found = find([text for pair in pairs for text in pair])
    return 100 * sum((2 * at, 2 * at + 1) in found for at in range(len(pairs))) / len(pairs)


def f1(found: Pairs, wanted: Pairs) -> float:
    return 2 * len(found & wanted) / (len(found) + len(wanted))


def _edits(data: Data) -> str:
    sentences = data.texts("duplicates/ntrex", "sentences")[::10]
    articles = data.texts("duplicates/ntrex", "documents")[::5]
    rows = [
        [
            edit.__name__.replace("_", " "),
            "all" if edit in COPIES else "none",
            *(
                merged(find, edited(texts, edit))
                for texts in (sentences, articles)
                for find in (by_tatparya, by_datasketch)
            ),
        ]
        for edit in COPIES + LOOK_ALIKES
    ]
    return table(["Edit", "Should merge", "Sentences", "peer", "Articles", "peer"], rows)


def _cases() -> str:
    kinds = defaultdict(list)
    for case in read_rows(CASES):
        kinds["copies" if case["duplicate"] else "not copies"].append((case["a"], case["b"]))
    targets = {"copies": "at least 80", "not copies": "at most 5"}
    rows = [
        [kind, targets[kind], merged(by_tatparya, pairs), merged(by_datasketch, pairs)]
        for kind, pairs in kinds.items()
    ]
    return table(["Pairs", "Target", "tatparya", "peer"], rows)


def _collections(data: Data) -> str:
    rows = []
    for name, (split, target) in COLLECTIONS.items():
        records, groups = data.rows(f"duplicates/{name}", split), defaultdict(list)
        for at, record in enumerate(records):
            groups[record["group"]].append(at)
        texts, wanted = [record["text"] for record in records], pairs_in(groups.values())
        rows.append([name, target, *(f1(f(texts), wanted) for f in (by_tatparya, by_datasketch))])
    return table(["Set", "Target", "tatparya", "peer"], rows, digits=2)


def measure(data: Data) -> str:
    return f"""The peer is {PEER}. Both use one setting throughout.

Per cent of pairs merged, for NTREX texts in the three languages and their generated edits.
`renamed` changes a capitalised word, so it applies mostly to English.

{_edits(data)}

Per cent of the model-written pairs of tests/cases/copies.jsonl merged. Its copies include reworded,
transliterated and translated ones, which the default does not look for.

{_cases()}

Pairwise F1 on collections whose duplicates are mostly reformatted, rewritten or translated.

{_collections(data)}"""
