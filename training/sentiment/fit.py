"""The sentiment model in torch, and its export to arrays."""

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import nn
from torch.nn import functional

from tatparya.models import static
from tatparya.models.ngrams import BUCKETS, ngram_counts
from tatparya.models.runs import counts, positions
from tatparya.tasks.polarity import scope
from tatparya.tasks.polarity.model import GIST, LABELS, form_columns, pair_buckets, stem_pieces
from tatparya.text.tokens import Batch
from training.sentiment.examples import Example
from training.sparse import times

_EPOCHS, _BATCH = 7, 2048
# How fast each table learns, against the network over static vectors.
_NGRAM_GAIN, _PIECE_GAIN, _PAIR_GAIN = 0.07, 0.2, 0.05
# Dropping table rows makes training texts look as unfamiliar as new ones will.
_ROW_DROPOUT, _SPELLING_DROPOUT, _WORD_DROPOUT = 0.65, 0.2, 0.1


class Corpus:
    """Training texts, reduced once to the indices that the network reads."""

    def __init__(self, examples: list[Example]) -> None:
        self.batch = batch = Batch([example.text for example in examples])
        self.grammar = scope.scopes(batch)
        pieces, chosen = stem_pieces(batch, self.grammar)
        self.pieces = counts(*pieces, len(static.vectors()))[chosen]
        self.ngrams = ngram_counts(batch)
        self.pairs = pair_buckets(batch)
        self.forms = torch.from_numpy(form_columns(batch))
        self.labels = torch.tensor([LABELS.index(example.label) for example in examples])
        self.weights = torch.tensor([example.weight for example in examples])


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        vectors = torch.from_numpy(static.vectors().rows(np.arange(len(static.vectors()))))
        lengths = vectors.norm(dim=1, keepdim=True)
        self.vectors = torch.hstack([functional.normalize(vectors) * 8, lengths / lengths.median()])
        self.meaning = nn.Sequential(
            nn.Dropout(0.1),
            nn.Linear(self.vectors.shape[1], 128),
            nn.GELU(),
            nn.Linear(128, 2 + GIST),
        )
        self.ngrams = nn.Parameter(torch.zeros(BUCKETS, 4))
        self.pieces = nn.Parameter(torch.zeros(len(vectors), 4))
        self.pairs = nn.Parameter(torch.zeros(BUCKETS, 2))
        distances = torch.arange(scope.REACH).repeat(4)
        self.negation = nn.Parameter(
            torch.cat([torch.zeros(1), 2 - distances / 2, torch.tensor([3.0])])
        )
        self.flip = nn.Parameter(torch.tensor([0.8, 0.8]))
        self.clause = nn.Parameter(torch.tensor([[1.0, 1.0], [0.4, 1.0], [1.4, 1.0], [0.7, 1.0]]))
        self.hidden = nn.Linear(11 + GIST, 24)
        self.output = nn.Linear(35 + GIST, 3)
        with torch.no_grad():
            self.output.weight.mul_(0.1)
            self.output.weight[:, :3] = torch.tensor([[1.0, 0, 0], [-1, 0, 0], [0, 0, 1]])

    def piece_scores(self, rows: torch.Tensor) -> torch.Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=self.training):
            meant = self.meaning(self.vectors[rows])
        meant = meant.float()
        own = _PIECE_GAIN * self.pieces[rows]
        own = functional.dropout1d(own, _ROW_DROPOUT, self.training)
        return torch.hstack([functional.pad(meant[:, :2], (0, 2)) + own, meant[:, 2:]])

    def forward(self, corpus: Corpus, texts: np.ndarray) -> torch.Tensor:
        batch = corpus.batch
        lengths = batch.lengths[texts]
        text = np.repeat(np.arange(len(texts)), lengths)
        at = positions(batch.starts[texts], lengths)
        keys, key = np.unique(batch.ids[at], return_inverse=True)
        pieces = corpus.pieces[keys]
        rows, columns = np.unique(pieces.indices, return_inverse=True)
        pieces = csr_array((pieces.data, columns, pieces.indptr), (len(keys), len(rows)))
        meant = times(pieces, self.piece_scores(torch.from_numpy(rows).long()))[key]
        spelt = (
            _NGRAM_GAIN
            * times(corpus.ngrams[keys], functional.dropout1d(self.ngrams, _ROW_DROPOUT))[key]
        )
        # Some texts are read by meaning alone, or spelling would leave it nothing to learn.
        literate = (torch.rand(len(texts), 1) > _SPELLING_DROPOUT)[text]
        said = meant[:, :4] + spelt * literate

        flipped = said[:, 0].clamp(min=0) * self.flip[0] + said[:, 0].clamp(max=0) * self.flip[1]
        negated = torch.stack([said[:, 2] - flipped, said[:, 1] + said[:, 3]], dim=1)
        state = torch.from_numpy(corpus.grammar.negation[at]).long()
        tokens = said[:, :2] + (self.negation.sigmoid()[state] * (state > 0))[:, None] * (
            negated - said[:, :2]
        )
        tokens = tokens + _PAIR_GAIN * self.pairs[corpus.pairs[at]] * literate
        tokens = tokens * self.clause[torch.from_numpy(corpus.grammar.clause[at]).long()]
        tokens = (
            tokens
            * ((torch.rand(len(tokens)) > _WORD_DROPOUT) | torch.from_numpy(lengths[text] < 8))[
                :, None
            ]
        )

        polarity, index = tokens[:, 0], torch.from_numpy(text)
        blank = torch.zeros(len(texts))
        scale = 2 / torch.tensor(lengths + 4.0, dtype=torch.float32).sqrt()
        totals = [
            blank.index_add(0, index, v) * scale for v in (polarity, polarity.abs(), tokens[:, 1])
        ]
        peaks = [
            blank.scatter_reduce(0, index, polarity, how, include_self=False)
            for how in ("amax", "amin")
        ]
        gist = torch.zeros(len(texts), GIST).index_add(0, index, meant[:, 4:]) * scale[:, None] ** 2
        features = torch.column_stack([*totals, *peaks, scale, corpus.forms[texts], gist])
        return self.output(torch.hstack([features, self.hidden(features).tanh()]))

    @torch.no_grad()
    def arrays(self) -> dict[str, np.ndarray]:
        self.eval()
        tables = {
            "ngrams": _NGRAM_GAIN * self.ngrams,
            "pieces": self.piece_scores(torch.arange(len(self.pieces))),
            "pairs": _PAIR_GAIN * self.pairs,
        }
        found = {
            "negation": self.negation.sigmoid(), "flip": self.flip, "clause": self.clause,
            "hidden": self.hidden.weight.T, "hidden_bias": self.hidden.bias,
            "output": self.output.weight.T, "output_bias": self.output.bias,
        }  # fmt: skip
        for name, table in tables.items():
            scale = table.abs().amax(dim=0).clamp(min=1e-6) / 127
            found |= {name: (table / scale).round().to(torch.int8), f"{name}_scale": scale}
        return {name: tensor.detach().numpy().copy() for name, tensor in found.items()}


def fit(examples: list[Example]) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    corpus, chance = Corpus(examples), np.random.default_rng(0)
    network = Network()
    head = [*network.hidden.parameters(), *network.output.parameters()]
    optimiser = torch.optim.AdamW(
        [
            {"params": network.meaning.parameters(), "lr": 4e-3, "weight_decay": 0.1},
            {
                "params": [network.negation, network.flip, network.clause, *head],
                "lr": 0.01,
                "weight_decay": 0,
            },
            {"params": [network.ngrams, network.pieces, network.pairs], "lr": 0.02, "eps": 1e-5},
        ],
        fused=True,
    )
    texts = np.flatnonzero(corpus.batch.lengths)
    parts = len(texts) // _BATCH
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.02, _EPOCHS * parts)
    for _ in range(_EPOCHS):
        for part in np.array_split(chance.permutation(texts), parts):
            losses = functional.cross_entropy(
                network(corpus, part), corpus.labels[part], reduction="none", label_smoothing=0.03
            )
            optimiser.zero_grad()
            (losses * corpus.weights[part]).mean().backward()
            optimiser.step()
            schedule.step()
    return network.arrays()
