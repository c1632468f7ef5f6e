"""How fast word senses are decided, beside a plain NetworkX version of the paper's methods."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, product

import networkx as nx

import tatparya as tp
from benchmarks.memory import in_new_process, peak_megabytes
from benchmarks.senses import decide
from benchmarks.tools import seconds, table
from tatparya.papers import centrality
from tatparya.tasks.senses.target_words import tagged_texts, word_at
from tatparya.text.spans import checked_span
from tatparya.text.tokens import Batch
from tatparya.wordnet import inventories
from tatparya.wordnet.catalogue import RESOURCES
from tatparya.wordnet.net import Wordnet
from training.data import Data

Words = Sequence[Sequence[int]]
_GRAPHS = 150
_NETWORKX: dict[str, Callable[[nx.Graph], dict]] = {
    "pagerank": nx.pagerank,
    "closeness": partial(nx.closeness_centrality, distance="length", wf_improved=False),
    "eigenvector": partial(nx.eigenvector_centrality, weight="weight", max_iter=10_000),
    "betweenness": partial(nx.betweenness_centrality, weight="length"),
}


def plain_choice(taxonomy: nx.DiGraph, words: Words, method: str) -> int:
    """The paper's steps 3 to 6, as one would write them with NetworkX."""
    senses = [[(at, synset) for synset in synsets] for at, synsets in enumerate(words)]
    graph = nx.Graph()
    graph.add_nodes_from(sense for word in senses for sense in word)
    above = {sense: nx.single_source_shortest_path_length(taxonomy, sense[1]) for sense in graph}
    for a, b in (pair for two in combinations(senses, 2) for pair in product(*two)):
        if common := above[a].keys() & above[b].keys():
            nodes = 1 + min(above[a][upper] + above[b][upper] for upper in common)
            if (weight := -math.log(nodes / (2 * centrality.INDOWORDNET_DEPTH))) > 0:
                graph.add_edge(a, b, weight=weight, length=1 / weight)
    scores = _NETWORKX[method](graph)
    return max(range(len(words[0])), key=lambda at: round(scores[senses[0][at]], 9))


def our_choice(wordnet: Wordnet, words: Words, method: str) -> int:
    scores = centrality.MEASURES[method](centrality.similarities(wordnet, words))
    return int(scores[: len(words[0])].round(9).argmax())


def _paper_methods(rows: Sequence[dict], wordnet: Wordnet) -> str:
    graphs = []
    for row, passage in zip(rows, tagged_texts(Batch([row["text"] for row in rows])), strict=True):
        span = checked_span(row["text"], row["span"])
        if target := word_at(passage, span, row["candidates"], lambda _: wordnet):
            graphs.append([target.synsets, *centrality.context(target).values()])
    taxonomy = nx.from_scipy_sparse_array(wordnet.hypernyms, create_using=nx.DiGraph)
    lines = []
    for method in centrality.MEASURES:
        runs = [
            partial(_choices, partial(choose, inventory, method=method), graphs)
            for choose, inventory in [(our_choice, wordnet), (plain_choice, taxonomy)]
        ]
        ours, plain = (len(graphs) / seconds(run, 5) for run in runs)
        same = sum(a == b for a, b in zip(runs[0](), runs[1](), strict=True))
        lines.append([method, round(ours), round(plain), ours / plain, f"{same} of {len(graphs)}"])
    return table(["Method", "Graphs a second", "NetworkX", "Times as fast", "Same choice"], lines)


def _choices(choose: Callable[[Words], int], graphs: Sequence[Words]) -> list[int]:
    return list(map(choose, graphs))


def measure(data: Data) -> str:
    return in_new_process(_measure, data)


def _measure(data: Data) -> str:
    rows, folder = data.rows("senses/hindi-nouns", "test"), data.folder / "senses/iwn_data"
    wordnet = inventories.compiled(RESOURCES["hi"], folder)
    opening = seconds(lambda: inventories.compiled(RESOURCES["hi"], folder))
    decide(rows[:1], wordnet=folder)
    few = rows[:: len(rows) // _GRAPHS][:_GRAPHS]

    def singly() -> None:
        for row in few:
            tp.disambiguate(row["text"], row["span"], row["candidates"], folder)

    rates = {
        "default, first pass": len(rows) / seconds(partial(decide, rows, wordnet=folder), 1),
        "default, second pass": len(rows) / seconds(partial(decide, rows, wordnet=folder), 1),
        "default, a call for each passage": len(few) / seconds(singly, 1),
        "pagerank": len(rows)
        / seconds(partial(decide, rows, wordnet=folder, method="pagerank"), 1),
    }
    memory = peak_megabytes()
    texts = [row["text"] for row in few[::15]]
    every_word = seconds(partial(tp.senses, texts, folder), 1)
    words = sum(len(text.split()) for text in texts)
    return f"""\
One word of each Hindi test passage, tagging included. Compiled Hindi WordNet opens in
{opening:.2f} s, and the process peaks at {memory:,} MB. Deciding every word of new text runs at
{words / every_word:,.0f} words a second, since a sense's walk is taken when the sense is first met.

{table(["Method", "Passages a second"], [[name, round(rate)] for name, rate in rates.items()])}

The paper's methods beside a plain NetworkX version: building and scoring the graph, from the same
context nouns.

{_paper_methods(few, wordnet)}"""
