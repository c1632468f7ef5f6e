"""Fine-tune LaBSE with low-rank adapters (Hu and others, 2021). It takes about 45 minutes."""

import json
import random
from collections.abc import Sequence
from itertools import cycle, islice, pairwise

import numpy as np
import torch
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional

from tatparya.models import contextual, labse
from tatparya.models.folder import SHIPPED, Card, Model, named
from tatparya.models.reading import COLUMNS
from tatparya.models.teacher import KIND
from tatparya.tasks.reading import teacher_words
from tatparya.text.tokens import Batch
from training.open_data import LABSE, WRITTEN, OpenData
from training.reading import sources
from training.reading.calibration import calibrate
from training.reading.examples import Example, examples
from training.reading.loop import train
from training.reading.loss import Loss
from training.reading.variants import Variants

_RANK = 32
_ADAPTED = ("attention.self.query", "attention.self.value", "intermediate.dense", "output.dense")
_FROZEN_LAYERS = 4
_MOST_PIECES, _ROWS_A_STEP, _RATE = 160, 32, 7e-4
_TEMPERATURE, _NEUTRAL_SHIFT = 1.3, -0.3
_ROUNDS, _JOINED_A_ROUND = 2, 2500
_VARIANTS = {"clean": 65, "retyped": 35}
# The rows that a round takes from each source. A source that has fewer is read again.
_ROWS = {
    "marked": 25_000,
    "stances": 2800,
    "parallel": 6000,
    "mock praise": 1200,
    "exclaimed": 2000,
    "opinion words": 5300,
    "word classes": 900,
    "english-ewt": 1000,
    "isarcasmeval": 700,
    "hiner-hi": 2000,
    "kaner-kn": 500,
    "wikipedia": 2000,
    "dynasent": 6400,
    "uci": 2000,
    "nusax-en": 500,
    "cebab": 1500,
    "hinglish-sentimix": 9000,
    "kannada-codemix": 3800,
    "tweeteval": 1500,
    "goemotions": 1500,
    "mams": 4200,
    "tsa-md": 750,
    "mabsa-en": 2500,
    "mabsa-hi": 5000,
}
_SUMMARY = "An adapter for LaBSE; serves accurate=True for sentiment, sarcasm, aspects and names"

Pieces = list[list[int]]  # of each word
Item = tuple[Example, Pieces]


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        source = labse.download()
        self.config = json.loads((source / "config.json").read_bytes())
        with safe_open(source / "model.safetensors", "pt") as file:
            wanted = [n for n in file.keys() if n.startswith("encoder.") or "LayerNorm" in n]  # noqa: SIM118
            self.frozen = {name: file.get_tensor(name).bfloat16() for name in wanted}
        layers = range(_FROZEN_LAYERS, self.config["num_hidden_layers"])
        self.adapted = [f"encoder.layer.{layer}.{part}" for layer in layers for part in _ADAPTED]
        shapes = [self.frozen[f"{name}.weight"].shape for name in self.adapted]
        self.down = nn.ParameterList(torch.randn(_RANK, n) / (3 * n) ** 0.5 for _, n in shapes)
        self.up = nn.ParameterList(torch.zeros(n, _RANK) for n, _ in shapes)
        self.heads = nn.Linear(self.config["hidden_size"], COLUMNS)
        self.loss = Loss(self.config["hidden_size"])

    def dense(self, x: Tensor, name: str) -> Tensor:
        y = functional.linear(x, self.frozen[f"{name}.weight"], self.frozen[f"{name}.bias"])
        if name not in self.adapted:
            return y
        at = self.adapted.index(name)
        low = functional.linear(x, self.down[at].bfloat16())
        return torch.addmm(y, low, self.up[at].bfloat16().T)

    def norm(self, x: Tensor, name: str) -> Tensor:
        gain, bias = (self.frozen[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(x, gain.shape, gain, bias, self.config["layer_norm_eps"])

    def encode(self, embeddings: Tensor, real: Tensor) -> Tensor:
        """The last layer's states. Between the layers, the texts lie end to end."""
        heads, hidden = self.config["num_attention_heads"], ~real[:, None, None]
        x = self.norm(embeddings.bfloat16().flatten(0, 1), "embeddings")
        for layer in range(self.config["num_hidden_layers"]):
            name = f"encoder.layer.{layer}"
            q, k, v = (
                self.dense(x, f"{name}.attention.self.{part}").view(*real.shape, heads, -1)
                for part in ("query", "key", "value")
            )
            scores = q.transpose(1, 2) @ k.permute(0, 2, 3, 1) * q.shape[-1] ** -0.5
            mixed = scores.masked_fill(hidden, -1e4).softmax(-1) @ v.transpose(1, 2)
            mixed = mixed.transpose(1, 2).reshape(x.shape)
            x = x + self.dense(mixed, f"{name}.attention.output.dense")
            x = self.norm(x, f"{name}.attention.output")
            wide = functional.gelu(self.dense(x, f"{name}.intermediate.dense"))
            x = self.norm(x + self.dense(wide, f"{name}.output.dense"), f"{name}.output")
        return x.view(*real.shape, -1).float()

    def forward(self, items: Sequence[Item]) -> Tensor:
        encoder = contextual.encoder()
        pieces = np.zeros((len(items), max(map(_length, items))), np.int64)
        means = torch.zeros(len(items), max(len(words) for _, words in items), pieces.shape[1])
        for row, (_, words) in enumerate(items):
            flat = [encoder.cls, *(piece for word in words for piece in word), encoder.sep]
            pieces[row, : len(flat)] = flat
            for at, (start, end) in enumerate(pairwise(np.cumsum([1, *map(len, words)]).tolist())):
                means[row, at, start:end] = 1 / (end - start)
        real = torch.arange(pieces.shape[1]) < torch.tensor(list(map(_length, items)))[:, None]
        states = means @ self.encode(torch.from_numpy(encoder.embeddings(pieces)), real)
        states = functional.dropout(states, 0.1)
        return self.loss(self.heads(states), states, [example for example, _ in items]) / len(items)

    def model(self, card: Card) -> Model:
        parts = {
            "down": dict(zip(self.adapted, self.down, strict=True)),
            "up": dict(zip(self.adapted, self.up, strict=True)),
            "heads": self.heads.state_dict(),
        }
        arrays = {}
        for name, tensors in parts.items():
            arrays |= named(name, {key: t.detach().half().numpy() for key, t in tensors.items()})
        return Model(KIND, card, arrays=arrays)


def _length(item: Item) -> int:
    return 2 + sum(map(len, item[1]))


def training_items(data: OpenData, seed: int) -> list[Item]:
    chance, drawn = random.Random(seed), {}
    labelled = sources.labelled(data)
    for name, rows in _ROWS.items():
        chance.shuffle(labelled[name])
        drawn[name] = examples([*islice(cycle(labelled[name]), rows)])
    chosen = [example for own in drawn.values() for example in own]
    variants = Variants(data, chosen, seed)
    chosen = variants.of(chosen, _VARIANTS) + variants.joined(drawn["marked"], _JOINED_A_ROUND)
    batch = Batch([example.text for example in chosen])
    words = teacher_words(batch)
    pieces = contextual.encoder().word_pieces(words)
    items = [
        (example, [pieces[word] for word in words[first:past]])
        for example, (first, past) in zip(chosen, pairwise(batch.starts.tolist()), strict=True)
    ]
    return [item for item in items if _length(item) <= _MOST_PIECES]


def steps_of(items: list[Item]) -> list[list[Item]]:
    chance = random.Random(0)
    chance.shuffle(items)
    items.sort(key=_length)
    steps = [items[at : at + _ROWS_A_STEP] for at in range(0, len(items), _ROWS_A_STEP)]
    chance.shuffle(steps)
    print(f"{len(items):,} rows, {sum(map(_length, items)):,} pieces")
    return steps


def main() -> None:
    torch.manual_seed(0)
    data, network = OpenData.from_arguments(__doc__), Network()
    steps = [step for seed in range(_ROUNDS) for step in steps_of(training_items(data, seed))]
    train(KIND, network, torch.optim.AdamW(network.parameters(), _RATE, fused=True), steps)
    calibrate(network.heads, _TEMPERATURE, _NEUTRAL_SHIFT)
    network.model(data.card(_SUMMARY, LABSE, WRITTEN)).save(SHIPPED / KIND)


if __name__ == "__main__":
    main()
