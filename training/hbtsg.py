"""Train HBTSG's graph network on Inspec, and choose the cosine from which blocks match."""

import random
from dataclasses import asdict
from itertools import combinations

import numpy as np
import torch
from scipy.sparse import block_diag
from torch.nn.functional import cross_entropy, dropout

from tatparya.models.folder import SHIPPED, Card, Model
from tatparya.papers import hbtsg
from tatparya.papers.hbtsg.graph import Edges, graphs
from tatparya.papers.hbtsg.network import KIND, GraphNetwork
from tatparya.papers.hbtsg.pairs import Blocks
from tatparya.tasks.keywords.blocks import unit_states
from tatparya.tasks.keywords.phrases import row_keys
from tatparya.tasks.keywords.units import units
from tatparya.tasks.keywords.word_facts import token_facts
from tatparya.text.sentences import sentences
from tatparya.text.tokens import Batch
from training.data import Data, Row
from training.keywords import scripts
from training.keywords.scoring import INSPEC, f1_at, gold_of, texts_of, word_overlap
from training.open_data import CREDITS
from training.word_states import cached_states

_WIDTH, _STEPS, _RATE, _DECAY, _DROPOUT = 32, 60, 0.02, 1e-4, 0.3
_KEYWORD_WEIGHT = 2.0
_ALL = 10**6
_EDITED, _PARAPHRASES = 60, 100


def _labels(batch: Batch, documents: list[Row]) -> np.ndarray:
    """For each unit: is its last word in one of its text's keywords?"""
    wanted = Batch([" ".join(document["keywords"]) for document in documents])
    found = batch.shared(units)
    own = row_keys(found.rows, batch.shared(token_facts)["stem"][found.last])
    return np.isin(own, row_keys(wanted.rows, token_facts(wanted)["stem"]))


def fit(documents: list[Row], shifts: np.ndarray, edges: Edges) -> GraphNetwork:
    """Full-batch training on one graph that holds every block's."""
    batch = Batch([document["text"] for document in documents])
    centre = np.concatenate([s for *_, s in unit_states(batch, None, cached_states)]).mean(axis=0)
    blocks = [g for g in graphs(batch, edges, centre, shifts, cached_states) if len(g.units)]
    marks = _labels(batch, documents)
    gold = torch.tensor(np.concatenate([np.bincount(g.nodes, marks[g.units]) > 0 for g in blocks]))
    whole = block_diag([graph.normalised for graph in blocks], "coo")
    mixing = torch.sparse_coo_tensor(
        np.array(whole.coords), whole.data, check_invariants=True
    ).coalesce()
    mixed = torch.tensor(whole @ np.concatenate([graph.features for graph in blocks]))
    torch.manual_seed(0)
    first, second = (
        torch.nn.Linear(*shape, bias=False) for shape in ((mixed.shape[1], _WIDTH), (_WIDTH, 2))
    )
    adam = torch.optim.Adam([first.weight, second.weight], _RATE, weight_decay=_DECAY)
    for _ in range(_STEPS):
        totals = mixing @ second(dropout(first(mixed).relu(), _DROPOUT))
        adam.zero_grad()
        cross_entropy(totals, gold.long(), torch.tensor([1, _KEYWORD_WEIGHT])).backward()
        adam.step()
    inner, outer = (layer.weight.detach().numpy().T for layer in (first, second))
    return GraphNetwork(inner, outer, centre, shifts, edges, alike=1.0, reader=cached_states)


def keywords_of(network: GraphNetwork, documents: list[Row]) -> list[list[str]]:
    """All of each text's phrases, best first."""
    batch = Batch([document["text"] for document in documents])
    return texts_of(hbtsg.select(batch, network, _ALL).results())


def copies_to_choose_on(data: Data) -> list[list[str]]:
    """Groups of copies: abstracts with a sentence left out, paraphrases and translations."""
    rng = random.Random(0)
    groups = [[text] for text in data.texts("keywords/inspec", "dev")]
    edited = groups[:_EDITED]
    for group, parts in zip(edited, sentences(Batch([text for [text] in edited])), strict=True):
        left_out = rng.choice(parts)
        group.append(" ".join(part.text for part in parts if part != left_out))
    same = [row for row in data.rows("duplicates/mrpc", "train") if row["label"]]
    groups += [[row["a"], row["b"]] for row in same[:_PARAPHRASES]]
    translated = (data.texts(f"topics/sib200-{code}", "dev") for code in ("en", "hi", "kn"))
    return groups + [list(group) for group in zip(*translated, strict=True)]


def choose_alike(network: GraphNetwork, groups: list[list[str]]) -> tuple[float, float]:
    """The cosine with the best pairwise F0.5, since a false match costs more, and that figure."""
    blocks = Blocks.of([text for group in groups for text in group], network)
    labels = np.repeat(np.arange(len(groups)), list(map(len, groups)))[blocks.rows]
    above = np.triu_indices(len(labels), 1)
    cosines, same = (blocks.vectors @ blocks.vectors.T)[above], (labels[:, None] == labels)[above]
    wanted = sum(len([*combinations(group, 2)]) for group in groups)
    figures = {
        alike: 1.25 * same[cosines >= alike].sum() / ((cosines >= alike).sum() + wanted / 4)
        for alike in np.arange(50, 100) / 100
    }
    best = max(figures, key=figures.__getitem__)
    return float(best), float(figures[best])


def main(data: Data) -> None:
    network = fit(data.train("keywords/inspec"), scripts.shifts(data), Edges())
    alike, figure = choose_alike(network, copies_to_choose_on(data))
    dev = data.rows("keywords/inspec", "dev")
    found = keywords_of(network, dev)
    quality = {
        "word F1 on Inspec dev": round(word_overlap(gold_of(dev), found)[2], 1),
        "phrase F1 at 10 on Inspec dev": round(f1_at(gold_of(dev), found), 1),
        "pairwise F0.5 where the threshold was chosen": round(figure, 2),
    }
    card = Card(
        "HBTSG's graph convolutional network, which labels nouns as keywords or not.",
        [
            INSPEC,
            CREDITS["topics/sib200-*"],
            "MRPC (Dolan and Brockett, Microsoft), for the threshold",
        ],
        "research only",
        quality,
    )
    arrays = {
        name: getattr(network, name).astype(np.float16)
        for name in ("first", "second", "centre", "shifts")
    }
    Model(KIND, card, {"edges": asdict(network.edges), "alike": alike}, arrays).save(SHIPPED / KIND)
    print(alike, quality)


if __name__ == "__main__":
    main(Data.from_arguments(__doc__))
