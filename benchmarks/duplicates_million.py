"""A million rows searched for copies, each time in a process of its own. It takes some minutes."""

import random
import time

import tatparya as tp
from benchmarks.duplicates_speed import real_texts
from benchmarks.memory import in_new_process, peak_megabytes
from benchmarks.tools import table
from training.copies.changes import mistyped
from training.data import Data

ROWS = 1_000_000
_COPY_EVERY = 10


def _search(data: Data, flooded: bool) -> list[object]:
    real, chance = [text.split() for text in real_texts(data)], random.Random(0)
    texts: list[str] = []
    for at in range(ROWS // 2 if flooded else ROWS):
        if at % _COPY_EVERY == 1:
            words = mistyped(texts[-1].split(), "en", chance) or texts[-1].split()
        else:
            a, b = chance.choices(real, k=2)
            words = a[: len(a) // 2 + 1] + b[len(b) // 2 :]
        texts.append(" ".join(words))
    copies = range(1, len(texts), _COPY_EVERY)
    texts += ["Please share this message with all of your friends"] * (ROWS - len(texts))
    del real
    start, used = time.perf_counter(), time.process_time()
    found = tp.duplicates(texts)
    times = time.perf_counter() - start, time.process_time() - used
    gigabytes = peak_megabytes() / 1024
    firsts = {position: group[0] for group in found.groups for position in group}
    merged = sum(at in firsts and firsts[at] == firsts.get(at - 1) for at in copies)
    return [*times, gigabytes, 100 * merged / len(copies), max(map(len, found.groups))]


def measure(data: Data) -> str:
    rows = []
    for name, flooded in (("A tenth are copies", False), ("Half are one text", True)):
        rows.append([name, *in_new_process(_search, data, flooded)])
    header = ["Rows", "Seconds", "Processor seconds", "Peak GB", "Copies found, %", "Largest group"]
    return f"""`tp.duplicates` on {ROWS:,} rows, each joined from halves of two real
texts, so that many share a passage. Planted copies have typing errors.
Memory includes the texts. The targets are 600 seconds and 4 GB.

{table(header, rows)}"""
