"""Word senses: the paper's Hindi nouns, English all-words, and Kannada homonyms."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

import tatparya as tp
from benchmarks.tools import cases, table
from tatparya.papers.centrality import DAMPING, MEASURES
from tatparya.tasks.senses.result import Sense
from tatparya.wordnet.inventories import STARTER
from training.data import Data, Row
from training.senses.semcor import candidates, english_wordnet

PAPER = {"pagerank": 66.92, "closeness": 66.49, "eigenvector": 62.38, "betweenness": 48.51}
PAPER |= {"summed similarity": 60.65, "random walk": 63.39}
ENGLISH_SETS = ("senseval2", "senseval3", "semeval2007", "semeval2013", "semeval2015")
OURS = {"default": False, "accurate": True}
HERE = Path(__file__).parent


def decide(rows: Sequence[Row], **options: Any) -> list[Sense]:
    texts, spans = [row["text"] for row in rows], [row["span"] for row in rows]
    return tp.disambiguate(texts, spans, [row.get("candidates") for row in rows], **options)


def by_word(rows: Sequence[Row], credits: Sequence[float]) -> dict[str, float]:
    """The paper's measure: each word's accuracy is the mean over its senses."""
    groups: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row, credit in zip(rows, credits, strict=True):
        groups[row["word"]][row["gold"][0]].append(credit)
    return {word: 100 * fmean(map(fmean, senses.values())) for word, senses in groups.items()}


def baselines(sense: Sense) -> dict[str, object]:
    """What each baseline chooses on the graph that the paper's method built."""
    vertices, edges = sense.graph
    own = len(sense.scores)
    weights = np.zeros((len(vertices), len(vertices)))
    for a, b, weight in edges:
        weights[a, b] = weights[b, a] = weight
    step = DAMPING * weights / weights.sum(axis=0).clip(1e-9)
    walk = np.linalg.solve(np.eye(len(step)) - step, np.arange(len(step)) >= own)
    scores = {
        "summed similarity": weights.sum(axis=1),
        "random walk": walk,
        "first sense": 0 * walk,
    }
    chosen = {name: vertices[each[:own].round(9).argmax()] for name, each in scores.items()}
    return {name: vertex.synset and vertex.synset.id for name, vertex in chosen.items()}


def hindi(data: Data, split: str = "test") -> str:
    rows, folder = data.rows("senses/hindi-nouns", split), data.folder / "senses/iwn_data"
    results = {name: decide(rows, wordnet=folder, accurate=flag) for name, flag in OURS.items()}
    results |= {method: decide(rows, wordnet=folder, method=method) for method in MEASURES}
    chosen: dict[str, list] = {
        name: [next(iter(s.scores)) for s in r] for name, r in results.items()
    }
    others = list(map(baselines, results["pagerank"]))
    chosen |= {name: [each[name] for each in others] for name in others[0]}
    scores = {
        name: by_word(rows, [choice in row["gold"] for row, choice in zip(rows, ids, strict=True)])
        for name, ids in chosen.items()
    }
    scores["random"] = by_word(rows, [1 / len(row["candidates"]) for row in rows])
    lines = [[word, *(each[word] for each in scores.values())] for word in scores["random"]]
    lines.append(["**Mean**", *(fmean(each.values()) for each in scores.values())])
    lines.append(["Published", *map(PAPER.get, scores)])
    return f"""\
Hindi: accuracy (%) on the paper's 20 nouns, {len(rows)} passages of the Sense Annotated Hindi
Corpus, with Hindi WordNet 1.4. The choice is among the corpus's senses. A word's figure is the mean
over its senses. "Random" is its expected value. The published row is the paper's, on its own 965
passages.

{table(["Word", *scores], lines)}"""


def english(data: Data) -> str:
    wordnet = english_wordnet()
    sets = {name: data.rows("senses/english-raganato", name) for name in ENGLISH_SETS}
    rows = [row for each in sets.values() for row in each]
    names = np.repeat(list(sets), list(map(len, sets.values())))
    for row in rows:
        row["candidates"] = candidates(wordnet, row["gold_keys"][0])
    results = {name: decide(rows, accurate=flag) for name, flag in OURS.items()}
    chosen = {name: [sense.synset for sense in senses] for name, senses in results.items()}
    chosen["first sense"] = [wordnet.synset(wordnet.number(r["candidates"][0]) or 0) for r in rows]
    bare = [{"text": row["text"], "span": row["span"]} for row in rows]
    chosen["default, lemma and tag not given"] = [sense.synset for sense in decide(bare)]
    lines: list[list[object]] = []
    for name, synsets in chosen.items():
        pairs = zip(rows, synsets, strict=True)
        right = 100.0 * np.array([bool(s and set(s.keys) & set(r["gold_keys"])) for r, s in pairs])
        lines.append([name, *(right[names == each].mean() for each in sets), right.mean()])
    for name, figure in [("UKB, published", 67.3), ("SREF without SemCor, published", 73.5)]:
        lines.append([name, *[None] * len(sets), figure])
    return f"""\
English: F1 (%) on the five all-words sets of Raganato and others, {len(rows):,} words, with
WordNet 3.0. Each word's lemma and part of speech are given, as is usual, and an unanswered word
counts as wrong.

{table(["Method", *sets, "All"], lines)}"""


def kannada() -> str:
    with (HERE / "homonym_senses.tsv").open(encoding="utf-8", newline="") as file:
        matches = {(word, sense): name for word, sense, name in csv.reader(file, delimiter="\t")}
    homonyms = cases("homonyms")
    rows = [row for row in homonyms if (row["word"], row["sense"]) in matches]
    for row in rows:
        start = row["text"].index(row["form"])
        row["span"] = start, start + len(row["form"])
    lines = []
    for name, flag in OURS.items():
        senses = decide(rows, wordnet=STARTER, accurate=flag)
        right = [
            bool(sense.synset and sense.synset.id == matches[row["word"], row["sense"]])
            for row, sense in zip(rows, senses, strict=True)
        ]
        lines.append([name, 100 * fmean(right)])
    return f"""\
Kannada: accuracy (%) with the starter lexicon on `tests/cases/homonyms.jsonl`. The lexicon has the
word of {len(rows)} of its {len(homonyms)} sentences, and the choice is among all of that word's
senses. The sentences, the lexicon and the match between their senses
(`benchmarks/homonym_senses.tsv`) are all model-written, so expect less on other text.

{table(["Method", "Accuracy"], lines)}"""


def measure(data: Data) -> str:
    return "\n\n".join([hindi(data), english(data), kannada()])
