"""Copies found and look-alikes kept apart, beside datasketch's MinHash LSH."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations

import regex

import tatparya as tp
from benchmarks.tools import cases, table
from training.copies import collections
from training.copies.changes import COPIES, LOOK_ALIKES, changed
from training.data import Data

Pairs = set[tuple[int, int]]
Finder = Callable[[Sequence[str]], Pairs]

COLLECTIONS = {
    "dblp-acm": ("all", "0.90"),
    "clough-stevenson": ("all", "0.87"),
    "ntrex": ("documents", "0.95"),
}
PEER_THRESHOLD = 0.7
PEER = "datasketch's MinHash LSH (128 hashes of lower-case words, without punctuation)"
_THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_PAIRS_A_SET = 600
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")


def pairs_in(groups: Iterable[list[int]]) -> Pairs:
    return {pair for group in groups for pair in combinations(group, 2)}


def by_tatparya(texts: Sequence[str], accurate: bool = False) -> Pairs:
    return pairs_in(tp.duplicates(texts, accurate=accurate).groups)


def words_of(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def by_datasketch(texts: Sequence[str], threshold: float = PEER_THRESHOLD) -> Pairs:
    """The index's candidates, kept if their estimated Jaccard likeness reaches the threshold."""
    from datasketch import MinHash, MinHashLSH

    index, found, sketches = MinHashLSH(threshold, 128), set(), []
    words = ({word.encode() for word in words_of(text)} for text in texts)
    for b, sketch in enumerate(MinHash.generator(words, num_perm=128)):
        found |= {(a, b) for a in index.query(sketch) if sketch.jaccard(sketches[a]) >= threshold}
        index.insert(b, sketch)
        sketches.append(sketch)
    return found


def by_copies(texts: Sequence[str]) -> Pairs:
    """The pairs of which `dedupe --keep` would leave one out."""
    return {(min(pair), max(pair)) for pair in tp.duplicates(texts).copy_of.items()}


by_accurate = partial(by_tatparya, accurate=True)


def f1(found: Pairs, wanted: Pairs) -> float:
    return 2 * len(found & wanted) / (len(found) + len(wanted))


def _together(find: Finder, pairs: Sequence[tuple[str, str]]) -> float:
    """The per cent of the pairs that are merged when all their texts are one collection."""
    found = find([text for pair in pairs for text in pair])
    return 100 * sum((2 * at, 2 * at + 1) in found for at in range(len(pairs))) / len(pairs)


def _collections(data: Data) -> str:
    rows = []
    for name, (split, target) in COLLECTIONS.items():
        records, groups = data.rows(f"duplicates/{name}", split), defaultdict(list)
        for at, record in enumerate(records):
            groups[record["group"]].append(at)
        texts, wanted = [record["text"] for record in records], pairs_in(groups.values())
        found = by_tatparya(texts)
        shares = [len(found & wanted) / max(len(pairs), 1) for pairs in (found, wanted)]
        best = max((f1(by_datasketch(texts, least), wanted), least) for least in _THRESHOLDS)
        accurate = f1(by_accurate(texts), wanted)
        rows.append([name, target, f1(found, wanted), *shares, accurate, best[0], str(best[1])])
    header = ["F1", "precision", "recall", "F1, accurate", "F1, peer", "at its best threshold"]
    return table(["Set", "Target", *header], rows, digits=3)


def _cases() -> str:
    labelled = cases("copies")
    sets = {
        "that say the same": [case for case in labelled if case["duplicate"]],
        "look-alikes": [case for case in labelled if not case["duplicate"]],
        "that each say something of their own": cases("not-copies"),
    }
    rows = []
    for name, own in sets.items():
        pairs = [(case["a"], case["b"]) for case in own]
        finders = (by_tatparya, by_accurate, by_copies, by_datasketch)
        shares = [100 * sum(bool(find(pair)) for pair in pairs) / len(pairs) for find in finders]
        rows.append([f"{len(pairs)} {name}", *shares])
    return table(["Pairs", "Found", "Found, accurate", "One is spare", "Peer"], rows)


def _headlines(data: Data) -> str:
    rows = []
    for name in ("l3cube-en", "l3cube-kn", "inltk-kn"):
        texts = [t for split in ("train", "test") for t in data.texts(f"topics/{name}", split)]
        found = tp.duplicates(texts)
        edited = sum(texts[copy] != texts[kept] for copy, kept in found.copy_of.items())
        counts = len(texts), len(found.pairs) - len(found.copy_of), len(found.copy_of), edited
        rows.append([name, *(f"{count:,}" for count in counts)])
    return table(["Set", "Headlines", "Similar", "Spare", "Spare, and not identical"], rows)


def _paraphrases(data: Data) -> str:
    rows = []
    for name in ("mrpc", "paws"):
        records = data.rows(f"duplicates/{name}", "test")[:_PAIRS_A_SET]
        by_label = [
            [(row["a"], row["b"]) for row in records if row["label"] == label] for label in (1, 0)
        ]
        rows.append(
            [
                name,
                *(
                    _together(find, pairs)
                    for pairs in by_label
                    for find in (by_tatparya, by_datasketch)
                ),
            ]
        )
    return table(["Set", "Paraphrases", "peer", "Others", "peer"], rows)


def _edits(data: Data) -> str:
    sets = [
        data.texts("duplicates/ntrex", "sentences")[::10],
        data.texts("duplicates/ntrex", "documents")[::4],
    ]
    rows = []
    for change in COPIES + LOOK_ALIKES:
        row: list[object] = [
            change.__name__.replace("_", " "),
            "all" if change in COPIES else "none",
        ]
        for texts in sets:
            chance, forms = random.Random(0), tp.language(texts)
            made = [
                (text, changed(text, form, change, chance))
                for text, form in zip(texts, forms, strict=True)
                if form != "und"
            ]
            pairs = [(text, copy) for text, copy in made if copy]
            row += [_together(find, pairs) for find in (by_tatparya, by_copies, by_datasketch)]
        rows.append(row)
    return table(
        ["Edit", "Should be found", "Sentences", "spare", "peer", "Articles", "spare", "peer"], rows
    )


def _generated(data: Data) -> str:
    rows = []
    for make in collections.MAKERS:
        texts, groups = collections.collection(data, make)
        found, wanted = by_tatparya(texts), pairs_in(groups)
        rows.append(
            [
                make.__name__,
                len(texts),
                str(len(wanted)),
                str(len(found & wanted)),
                str(len(found - wanted)),
            ]
        )
    return table(["Collection", "Texts", "Pairs", "Found", "False"], rows)


def measure(data: Data) -> str:
    return f"""The peer is {PEER}.
In the first table it has the best of {len(_THRESHOLDS)} thresholds for each set, chosen on that
set, and elsewhere {PEER_THRESHOLD}. tatparya has one setting throughout. It *finds* copies and
similar texts, and only a copy is *spare*.

Pairwise F1 on references from two catalogues, plagiarised answers, and articles in three languages.
No row of these sets or of the cases was read or trained on. The rules for long texts were revised
twice after these totals had been seen, so the last two sets are not wholly unseen.

{_collections(data)}

Per cent of the model-written pairs in tests/cases, each pair on its own. The rule for copies was
written with the last of these sets in view.

{_cases()}

Real headlines, of which different stories often share most of their words.

{_headlines(data)}

Per cent found of the first {_PAIRS_A_SET} test pairs of two paraphrase sets. PAWS's others are its
paraphrases' words in another order.

{_paraphrases(data)}

Per cent found of NTREX texts in the three languages and their generated edits. `renamed` changes
a capitalised word, so it applies mostly to English.

{_edits(data)}

Dev: the generated collections of training/copies/collections.py, on which the rules were chosen.

{_generated(data)}"""
