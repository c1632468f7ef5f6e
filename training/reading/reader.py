"""Train the reader on labels and on the teacher's answers. It takes about 45 minutes."""

import random
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tatparya.models.folder import SHIPPED, Card, Model
from tatparya.models.reader import KIND
from tatparya.models.reading import LONGEST_PASSAGE
from tatparya.text import surface
from tatparya.text.tokens import Batch
from training.open_data import WRITTEN, OpenData
from training.reading import corpus
from training.reading.calibration import calibrate
from training.reading.examples import Example
from training.reading.loop import train
from training.reading.loss import Loss
from training.reading.network import WIDTH, Context, KeyVectors, graphs, optimiser
from training.reading.variants import Variants

_EPOCHS, _JOINED_AN_EPOCH = 7, 16_000
_ROWS_A_GROUP, _GROUPS_A_STEP = 64, 3
_RATE, _NGRAM_RATE = 2.5e-3, 1e-2
# The shares of words that lose their spelling, and of tokens that are hidden whole.
_UNSPELT, _HIDDEN = 0.3, 0.03
_VARIANTS = {"clean": 39, "retyped": 28, "romanised": 8, "iso": 1, "translated": 24}
# The further languages have less text, so they are romanised more and get translations besides.
_FURTHER_VARIANTS = {"clean": 42, "retyped": 18, "romanised": 22, "iso": 1, "further": 17}
_BORROWED, _BORROWED_VARIANTS = 45_000, {"further": 4, "further romanised": 1}
_TEMPERATURE = 1.1
_NGRAM_ROWS = 2**18
_COMMENTS = ("marked", "stances", "parallel", "mabsa-en", "mabsa-hi", "twins", "romanised twins")
_LENT = ("marked", "stances", "parallel", "mock praise", "dynasent", "uci", "mabsa-hi", "hiner-hi")
_SUMMARY = "Sentiment, sarcasm, aspects, problem phrases, names and word classes"


class Group(NamedTuple):
    """Examples of one length, and where each one's tokens begin in the batch of all."""

    examples: list[Example]
    starts: np.ndarray


class Network(nn.Module):
    def __init__(self, batch: Batch) -> None:
        super().__init__()
        self.ids, self.cases = batch.ids, surface.cases(batch)
        self.keys = KeyVectors(batch, _NGRAM_ROWS, _UNSPELT)
        self.context, self.loss = Context(), Loss(WIDTH)

    def forward(self, groups: Sequence[Group]) -> Tensor:
        tokens = [g.starts[:, None] + np.arange(len(g.examples[0].words)) for g in groups]
        keys = np.unique(np.concatenate([self.ids[own].ravel() for own in tokens]))
        words, total = self.keys(keys), torch.zeros(())
        for group, own in zip(groups, tokens, strict=True):
            given = functional.embedding(torch.from_numpy(keys.searchsorted(self.ids[own])), words)
            if own.shape[1] > 8:
                given = given * (torch.rand(*own.shape, 1) > _HIDDEN)
            with torch.autocast("cpu", torch.bfloat16):
                logits, states = self.context(given, torch.from_numpy(self.cases[own]))
            total = total + self.loss(logits.float(), states, group.examples)
        return total / (_ROWS_A_GROUP * _GROUPS_A_STEP)

    def model(self, card: Card) -> Model:
        return Model(KIND, card, {"width": WIDTH}, self.keys.arrays() | graphs(self.context))


def epochs(data: OpenData) -> list[list[Example]]:
    """Each has another sample of the corpus, in other variants."""
    (by_source, shares), chance = corpus.corpus(data), random.Random(0)
    variants = Variants(data, [example for own in by_source.values() for example in own])
    comments = [example for name in _COMMENTS for example in by_source[name]]
    comments += by_source["wikipedia"][::3]  # so that an opinion among facts is still one
    lent = [e for name in _LENT for e in by_source[name] if variants.is_native(e)]
    found = []
    for _ in range(_EPOCHS):
        drawn, further = [], []
        for name, own in by_source.items():
            whole, part = divmod(shares[name], 1)
            some = own * int(whole) + chance.sample(own, int(part * len(own)))
            (further if name in corpus.FURTHER_SOURCES else drawn).extend(some)
        longer = variants.joined(comments, _JOINED_AN_EPOCH)
        longer += variants.joined(by_source["wikipedia"], _JOINED_AN_EPOCH // 12)
        varied = variants.of(drawn, _VARIANTS) + variants.of(further, _FURTHER_VARIANTS)
        varied += variants.of(chance.sample(lent, _BORROWED), _BORROWED_VARIANTS)
        found.append([each for each in varied + longer if len(each.words) <= LONGEST_PASSAGE])
    return found


def steps_of(shown: list[list[Example]], batch: Batch) -> list[list[Group]]:
    chance, groups, first = random.Random(0), [], 0
    for epoch in shown:
        by_length: dict[int, list[int]] = {}
        for at in chance.sample(range(len(epoch)), len(epoch)):
            by_length.setdefault(len(epoch[at].words), []).append(at)
        own = [
            Group([epoch[at] for at in some], batch.starts[first + np.array(some)])
            for rows in by_length.values()
            for a, b in pairwise([*range(0, len(rows), _ROWS_A_GROUP), len(rows)])
            for some in [rows[a:b]]
        ]
        groups += chance.sample(own, len(own))
        first += len(epoch)
    return [groups[at : at + _GROUPS_A_STEP] for at in range(0, len(groups), _GROUPS_A_STEP)]


def fit(shown: list[list[Example]]) -> Network:
    torch.manual_seed(0)
    batch = Batch([example.text for epoch in shown for example in epoch])
    print(f"{len(batch):,} rows, {len(batch.ids):,} tokens, {len(batch.key_list):,} words")
    network = Network(batch)
    train(KIND, network, optimiser(network, _RATE, _NGRAM_RATE), steps_of(shown, batch))
    return network


def main() -> None:
    data = OpenData.from_arguments(__doc__)
    network = fit(epochs(data))
    calibrate(network.context.heads, _TEMPERATURE)
    card = data.card(_SUMMARY, "The teacher's answers, and the static vectors", WRITTEN)
    network.model(card).save(SHIPPED / KIND)


if __name__ == "__main__":
    main()
