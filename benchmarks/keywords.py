"""Keywords against those that people chose, beside YAKE and TF-IDF."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log

import tatparya as tp
from benchmarks.tools import table
from tatparya.text.lists import word_list
from tatparya.text.tokens import Batch
from training.data import Data
from training.keywords import f1_at_ten, stemmed

TARGETS = {"inspec": 39, "duc2001": 28}


def by_yake(texts: Iterable[str]) -> list[list[str]]:
    from yake import KeywordExtractor

    extractor = KeywordExtractor(lan="en", n=3, top=10)
    return [[phrase for phrase, _ in extractor.extract_keywords(text)] for text in texts]


def by_tf_idf(texts: Sequence[str]) -> list[list[str]]:
    """Runs of words between stop words and marks, by the sum of their words' TF-IDF."""
    rows = list(Batch(texts).row_keys())
    holders = Counter(key for keys in rows for key in set(keys))
    found = []
    for keys in rows:
        weights = {key: n * log(len(rows) / holders[key]) for key, n in Counter(keys).items()}
        kept = [
            key if key.isalpha() and key not in word_list("stop", "en") else "|" for key in keys
        ]
        runs = dict.fromkeys(tuple(run.split()) for run in " ".join(kept).split("|"))
        ranked = sorted(runs, key=lambda run: -sum(map(weights.__getitem__, run)))
        found.append([" ".join(run) for run in ranked if 0 < len(run) <= 3][:10])
    return found


def measure(data: Data) -> str:
    rows = []
    for name, target in TARGETS.items():
        documents = data.rows(f"keywords/{name}", "test")
        texts = [document["text"] for document in documents]
        gold = stemmed([document["keywords"] for document in documents])
        ours = [[keyword.text for keyword in found] for found in tp.keywords(texts)]
        scores = [f1_at_ten(gold, found) for found in (ours, by_yake(texts), by_tf_idf(texts))]
        rows.append([f"{name} test", target, *scores])
    return (
        "Macro F1 of the top ten phrases, matched by stems against all gold phrases, also those "
        "that are not in the text. The ranker learns from Inspec's training split only.\n\n"
        + table(["Set", "Target", "tatparya", "YAKE", "TF-IDF on phrases"], rows)
    )
