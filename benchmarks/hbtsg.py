"""HBTSG: keywords beside the paper's figures, ablations, clusters and duplicates."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
from sklearn.metrics import normalized_mutual_info_score
from sklearn.metrics.cluster import contingency_matrix

import tatparya as tp
from benchmarks.duplicates import pairs_in
from benchmarks.keywords import SETS
from benchmarks.keywords_across import EVERY, articles
from benchmarks.tools import table
from tatparya.models import static
from tatparya.models.folder import SHIPPED, Model
from tatparya.papers.hbtsg import pairs
from tatparya.papers.hbtsg.graph import WordGraph
from tatparya.papers.hbtsg.network import KIND, GraphNetwork
from tatparya.papers.hbtsg.pairs import Blocks, k_means
from tatparya.text.tokens import Batch
from training import hbtsg
from training.data import Data, Row
from training.keywords.scoring import f1_at, gold_of, overlap, texts_of, word_overlap
from training.word_states import cached_states

PAPER = {"inspec": (41.1, 80.1, 55.1), "duc2001": (35.4, 39.4, 39.6)}
TOPS = (5, 10, 15)


class WithoutNetwork(GraphNetwork):
    """The better half of the nodes, by score, are keywords."""

    def probabilities(self, graph: WordGraph) -> np.ndarray:
        return (graph.scores.argsort(kind="stable").argsort() + 1) / len(graph.scores)


def variants(data: Data, whole: GraphNetwork) -> dict[str, GraphNetwork]:
    def retrained(**edges: float) -> GraphNetwork:
        changed = replace(whole.edges, **edges)  # type: ignore[arg-type]
        return hbtsg.fit(data.train("keywords/inspec"), whole.shifts, changed)

    return {
        "HBTSG": whole,
        "without the GCN": WithoutNetwork(**vars(whole)),
        "without semantic edges": retrained(meaning=0),
        "without any edges": retrained(meaning=0, meeting=0),
    }


def _keywords(data: Data, networks: dict[str, GraphNetwork]) -> str:
    rows: list[list[object]] = []
    for name in SETS:
        documents = data.rows(f"keywords/{name}", "test")
        gold = gold_of(documents)
        found = {
            title: hbtsg.keywords_of(network, documents) for title, network in networks.items()
        }
        found["The default"] = texts_of(tp.keywords(data.texts(f"keywords/{name}", "test"), 15))
        rows.append([name, "The paper (published; level not stated)", *PAPER[name], *[""] * 3])
        for title, phrases in found.items():
            words = word_overlap(gold, [ranked[:10] for ranked in phrases])
            rows.append([name, title, *words, *(f1_at(gold, phrases, top) for top in TOPS)])
            if title == "HBTSG":
                rows.append([name, "HBTSG, every keyword", *word_overlap(gold, phrases), *[""] * 3])
    return table(["Set", "Method", "Word P", "Word R", "Word F1", *(f"F1@{n}" for n in TOPS)], rows)


def _purity_and_nmi(vectors: np.ndarray, labels: Sequence[str]) -> list[float]:
    found, _ = k_means(vectors, len(set(labels)), tries=10)
    purity = contingency_matrix(labels, found).max(axis=0).sum() / len(labels)
    return [float(purity), float(normalized_mutual_info_score(labels, found))]


def _clusters(sets: dict[str, tuple[list[Row], str]], network: GraphNetwork) -> str:
    rows = []
    for title, (documents, field) in sets.items():
        texts = [document["text"] for document in documents]
        blocks = Blocks.of(texts, network)
        labels = [documents[row][field] for row in blocks.rows]
        spans = zip(blocks.rows, blocks.starts, blocks.ends, strict=True)
        plain = static.vectors().encode(Batch([texts[row][start:end] for row, start, end in spans]))
        figures = [*_purity_and_nmi(blocks.vectors, labels), *_purity_and_nmi(plain, labels)]
        rows.append([title, len(labels), len(set(labels)), *figures])
    header = ["Set", "Blocks", "k", "Purity", "NMI", "Static vectors: purity", "NMI"]
    return table(header, rows, digits=2)


def _duplicates(sets: dict[str, list[Row]], network: GraphNetwork) -> str:
    rows = []
    for title, documents in sets.items():
        texts, groups = ([document[field] for document in documents] for field in ("text", "group"))
        wanted = {(a, b) for a, b in combinations(range(len(texts)), 2) if groups[a] == groups[b]}
        figures = []
        for found in (pairs.find(texts, None, network), tp.duplicates(texts)):
            figures += [figure / 100 for figure in overlap([wanted], [pairs_in(found.groups)])]
        rows.append([title, *figures])
    return table(["Set", "P", "R", "F1", "The default: P", "R", "F1"], rows, digits=2)


def measure(data: Data) -> str:
    network = GraphNetwork.of(Model.load(SHIPPED / KIND, KIND), cached_states)
    answers, news = data.rows("duplicates/clough-stevenson", "all"), articles(data, EVERY)
    labelled = {
        "Clough and Stevenson's answers, by question": (answers, "task"),
        "NTREX in three languages, by article": (news, "group"),
        "SIB-200 English test, by topic": (data.rows("topics/sib200-en", "test"), "label"),
    }
    copied = {"Clough and Stevenson": answers, "NTREX, every fourth article": news}
    return "\n\n".join(
        [
            "Keywords on the test sets, as means over texts. Word figures compare the stems of the "
            "top ten phrases, or of every keyword, with those of all gold phrases. F1@n matches "
            "whole stemmed phrases. Without the GCN, the half of the nodes with the higher scores "
            "are keywords. The GCN is trained anew for each change of edges.",
            _keywords(data, variants(data, network)),
            "Clusters of blocks, with k set to the number of classes, beside k-means on the "
            "blocks' static vectors.",
            _clusters(labelled, network),
            "Duplicates, by the pairs in each group, with the shipped threshold.",
            _duplicates(copied, network),
        ]
    )
