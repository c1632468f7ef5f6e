"""Train the networks that find issues: the default, and one that reads the teacher's states."""

import random
from collections import Counter
from collections.abc import Container

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tatparya.lang import word_list
from tatparya.models import contextual
from tatparya.models.clusters import totals
from tatparya.models.folder import SHIPPED, Card, Model, pack_words, quantise
from tatparya.models.reading import SIDES
from tatparya.models.runs import positions
from tatparya.tasks.issue_model import ACCURATE, KIND, WIDTH
from tatparya.tasks.issues.statements import gists
from tatparya.tasks.reading import teacher_logits
from tatparya.text.characters import bounds_of
from tatparya.text.cutting import numbered
from tatparya.text.tokens import Batch
from training.data import written
from training.issues.phrases import NO_COMPLAINT, NONE, Phrases
from training.marked import catalogue, marked_comments
from training.open_data import WRITTEN, OpenData
from training.reading.corpus import teacher_version
from training.reading.loop import train
from training.reading.network import KeyVectors, exported, optimiser
from training.reading.typing_noise import Typist
from training.stored import stored

_EPOCHS, _ROWS_A_STEP, _RATE, _NGRAM_RATE = 8, 1024, 6e-3, 2e-2
_NGRAM_ROWS, _UNSPELT = 2**16, 0.4
_INNER, _DROPOUT, _SCALE = 256, 0.15, 16
_STATES_DROPOUT, _ACCURATE_STEP = 0.3, 4
_DROPPED, _LONG = 0.1, 5  # the share of words that a long phrase loses
_SUMMARY = "Puts the wordings of one problem, praise or request together, and names common ones"


class Encoder(nn.Module):
    """From the sum of a phrase's word vectors to its own, and the probability of each side."""

    def __init__(self, left_out: Container[str]) -> None:
        super().__init__()
        self.inner, self.outer = nn.Linear(WIDTH, _INNER), nn.Linear(_INNER, WIDTH)
        self.direct = nn.Linear(WIDTH, WIDTH)
        self.entries = [entry for entry in catalogue() if entry not in left_out]
        self.directions = nn.Parameter(0.1 * torch.randn(len(self.entries) + 1, WIDTH))
        sides = [SIDES.index(catalogue()[entry]["side"]) for entry in self.entries]
        self.sides = torch.eye(len(SIDES) + 1)[[*sides, len(SIDES)], :-1]

    def prototypes(self) -> Tensor:
        return _SCALE * functional.normalize(self.directions)

    def encode(self, totals: Tensor, sizes: Tensor) -> Tensor:
        x = functional.dropout(totals / sizes[:, None].sqrt(), _DROPOUT, self.training)
        return functional.normalize(self.outer(self.inner(x).relu()) + self.direct(x))

    def forward(self, totals: Tensor, sizes: Tensor) -> tuple[Tensor, Tensor]:
        vectors = self.encode(totals, sizes)
        probabilities = (vectors @ self.prototypes().T).softmax(1)
        return vectors, probabilities @ self.sides


class Network(nn.Module):
    def __init__(self, phrases: Phrases, left_out: Container[str], accurate: bool) -> None:
        super().__init__()
        chance = random.Random(0)
        typist, self.chance = Typist(chance), np.random.default_rng(0)
        shown = [phrase for _ in range(_EPOCHS) for phrase in phrases.epoch(chance)]
        words, self.ids = numbered(word for each in shown for word in phrases.typed(each, typist))
        keys = Batch(words)
        self.ids = keys.ids[keys.starts[:-1]][self.ids]
        self.sizes = np.array([len(phrase.tokens) for phrase in shown])
        self.starts = bounds_of(self.sizes)
        self.states = torch.from_numpy(teacher_states(phrases.batch)) if accurate else None
        if self.states is not None:
            self.tokens = np.concatenate([phrase.tokens for phrase in shown])
            self.teacher = nn.Linear(self.states.shape[1], WIDTH, bias=False)
        self.keys, self.encoder = KeyVectors(keys, _NGRAM_ROWS, _UNSPELT), Encoder(left_out)
        numbers = {
            entry: at for at, entry in enumerate([*self.encoder.entries, NONE, NO_COMPLAINT])
        }
        self.labels = np.array([numbers[phrase.entry] for phrase in shown])

    def steps(self) -> list[np.ndarray]:
        epochs = np.array_split(np.arange(len(self.sizes)), _EPOCHS)
        order = np.concatenate([self.chance.permutation(rows) for rows in epochs])
        return np.array_split(order, len(order) // _ROWS_A_STEP)

    def forward(self, rows: np.ndarray) -> Tensor:
        sizes = self.sizes[rows]
        places, owners = positions(self.starts[rows], sizes), np.arange(len(rows)).repeat(sizes)
        kept = (self.chance.random(len(places)) > _DROPPED) | (sizes[owners] < _LONG)
        sizes = np.bincount(owners[kept], minlength=len(rows))
        keys, ids = np.unique(self.ids[places[kept]], return_inverse=True)
        ids, starts = torch.from_numpy(ids), torch.from_numpy(bounds_of(sizes)[:-1])
        summed = functional.embedding_bag(ids, self.keys(keys), starts, mode="sum")
        if self.states is not None:
            tokens = torch.from_numpy(self.tokens[places[kept]])
            states = functional.embedding_bag(tokens, self.states, starts, mode="sum").float()
            summed = summed + self.teacher(functional.dropout(states, _STATES_DROPOUT))
        vectors = self.encoder.encode(summed, torch.from_numpy(sizes.clip(1)).float())
        logs = (vectors @ self.encoder.prototypes().T).log_softmax(1)
        no_complaint = logs[:, self.encoder.sides[:, 0] == 0].logsumexp(1, keepdim=True)
        labels = torch.from_numpy(self.labels[rows])
        return functional.nll_loss(torch.hstack([logs, no_complaint]), labels)

    def model(self, phrases: Phrases, card: Card) -> Model:
        entries = self.encoder.entries
        rows = [catalogue()[entry] for entry in entries]
        named = [(row["side"], "" if row["sector"] == "other" else row["name"]) for row in rows]
        issues = list(dict.fromkeys(named))
        of_entries = np.array(list(map(issues.index, named)))
        own = [each for each in phrases.exact + phrases.listed if each.entry != NONE]
        bounds = bounds_of(np.array([len(each.tokens) for each in own]))
        tokens = np.concatenate([each.tokens for each in own])
        vectors = gists(phrases.batch, tokens, np.column_stack([bounds[:-1], bounds[1:]]))
        groups = of_entries[[entries.index(each.entry) for each in own]]
        inputs = {"totals": torch.ones(2, WIDTH), "sizes": torch.ones(2)}
        arrays = self.keys.arrays() | {
            "phrases": exported(self.encoder, inputs, ["vectors", "sides"], {0: "phrases"}),
            "prototypes": self.encoder.prototypes()[:-1].detach().half().numpy(),
            "issues": of_entries,
            "sides": np.array([SIDES.index(side) for side, _ in issues]),
            "prior": np.bincount(of_entries[self.labels[self.labels < len(entries)]]).astype("f"),
            "typical": quantise(totals(vectors, groups, len(issues)))[0],
        }
        if self.states is not None:
            arrays["teacher"] = self.teacher.weight.T.detach().half().numpy()
        return Model(KIND, card, {"width": WIDTH, "names": [name for _, name in issues]}, arrays)


def teacher_states(batch: Batch) -> np.ndarray:
    """A row for each token."""
    width = contextual.encoder().width

    def ask(texts: list[str]) -> list[np.ndarray]:
        own, every = Batch(texts), np.eye(width, dtype=np.float32)
        return np.split(teacher_logits(own, np.ones(len(own), bool), head=every), own.starts[1:-1])

    return np.concatenate(
        stored("answers", f"states{teacher_version()}", batch.texts, ask)
    ).reshape(-1, width)


def english_words() -> list[str]:
    """The words from which a gloss is made."""
    texts = [comment.text for comment in marked_comments("train") if comment.form == "en"]
    texts += [row["en"] for row in written("comments/*.tsv")]
    texts += [row["text"] for row in written("keywords/documents-*.tsv")]
    counts = Counter(key for keys in Batch(texts).row_keys() for key in keys)
    common = (word for word, count in counts.most_common() if count > 3)
    return [w for w in common if w.isascii() and w.isalpha() and w not in word_list("stop")]


def fit(data: OpenData, accurate: bool = False, left_out: Container[str] = ()) -> Model:
    """`left_out` are entries of the catalogue that the network does not learn."""
    torch.manual_seed(0)
    phrases = Phrases(data, left_out, _ACCURATE_STEP if accurate else 1)
    network = Network(phrases, left_out, accurate)
    train(
        ACCURATE if accurate else KIND,
        network,
        optimiser(network, _RATE, _NGRAM_RATE),
        network.steps(),
    )
    read = "The teacher and the static vectors" if accurate else "The static vectors"
    return network.model(phrases, data.card(_SUMMARY, read, WRITTEN))


def main() -> None:
    model = fit(data := OpenData.from_arguments(__doc__))
    model.arrays["english"] = pack_words(english_words())
    model.save(SHIPPED / KIND)
    fit(data, accurate=True).save(SHIPPED / ACCURATE)


if __name__ == "__main__":
    main()
