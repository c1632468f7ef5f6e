"""100,000 rows searched for copies, beside SemHash, datasketch and rensa."""

import random
import time
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import tatparya as tp
from benchmarks.duplicates import (
    PEER,
    PEER_THRESHOLD,
    Finder,
    Pairs,
    by_datasketch,
    by_tatparya,
    f1,
    pairs_in,
    words_of,
)
from benchmarks.speed import peers
from benchmarks.tools import table
from training.copies.changes import COPIES, LOOK_ALIKES, changed
from training.data import Data

ROWS, COPIED, ALTERED = 100_000, 10_000, 2_000
SETS = [
    "sentiment/hinglish-sentimix",
    "sentiment/kannada-codemix",
    "sentiment/tweeteval",
    "topics/l3cube-en",
    "topics/l3cube-kn",
    "topics/inltk-kn",
    "tags/hindi-hdtb",
]


def real_texts(data: Data) -> list[str]:
    """Distinct comments, headlines and sentences in all five forms, shuffled."""
    texts = [*dict.fromkeys(text for name in SETS for text in data.texts(name, "train"))]
    return random.Random(0).sample(texts, len(texts))


def planted(data: Data) -> tuple[list[str], Pairs]:
    """Real texts, then copies of some, half of them edited, then look-alikes of others."""
    texts, chance = real_texts(data)[: ROWS - COPIED - ALTERED], random.Random(0)
    forms = [form if form != "und" else "en" for form in tp.language(texts)]
    wanted = {(at, len(texts) + at) for at in range(COPIED)}
    made = (
        changed(texts[at], forms[at], chance.choice(COPIES), chance) if at % 2 else None
        for at in range(COPIED)
    )
    added = [copy or texts[at] for at, copy in enumerate(made)]
    for text, form in zip(texts[COPIED:], forms[COPIED:], strict=True):
        if len(added) < COPIED + ALTERED and (
            other := changed(text, form, chance.choice(LOOK_ALIKES), chance)
        ):
            added.append(other)
    return texts + added, wanted


def by_semhash(data: Data, texts: Sequence[str]) -> Pairs:
    result, positions = peers.semhash(data)(list(texts)), defaultdict(list)
    for at, text in enumerate(texts):
        positions[text].append(at)
    alike = (
        [dropped.record, other] for dropped in result.filtered for other, _ in dropped.duplicates
    )
    return pairs_in(sorted({at for text in both for at in positions[text]}) for both in alike)


def by_rensa(texts: Sequence[str]) -> Pairs:
    from rensa import RMinHash, RMinHashLSH

    index, found = RMinHashLSH(PEER_THRESHOLD, 128, 16), set()
    for b, text in enumerate(texts):
        sketch = RMinHash(128, 0)
        sketch.update(list(words_of(text)))
        found |= {(a, b) for a in index.query(sketch)}
        index.insert(b, sketch)
    return found


def measure(data: Data) -> str:
    texts, wanted = planted(data)
    finders: dict[str, Finder] = {
        "tatparya": by_tatparya,
        "datasketch": by_datasketch,
        "SemHash": partial(by_semhash, data),
        "rensa": by_rensa,
    }
    rows, times = [], {}
    for name, find in finders.items():
        find(texts[:200] + texts[:20])
        start, used = time.perf_counter(), time.process_time()
        found = find(texts)
        times[name], used = time.perf_counter() - start, time.process_time() - used
        labelled = {pair for pair in found if pair[1] >= ROWS - COPIED - ALTERED}
        rows.append([name, times[name], used, f1(labelled, wanted)])
    ratio = min(times["datasketch"], times["SemHash"]) / times["tatparya"]
    return f"""{ROWS:,} rows end to end, models loaded: real comments, headlines and sentences, with
{COPIED:,} planted copies (half exact, half edited) and {ALTERED:,} look-alikes (negated,
renumbered or renamed). F1 counts the pairs that have a planted row.
The peers are {PEER} at {PEER_THRESHOLD},
rensa's with as many hashes in 16 bands,
and SemHash at its default threshold with tatparya's static vectors.

{table(["Tool", "Seconds", "Processor seconds", "F1"], rows, digits=2)}

tatparya is {ratio:.1f} times as fast as the faster of datasketch and SemHash (target 2)."""
