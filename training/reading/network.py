"""The reader's network, and its export to ONNX."""

import io
import warnings

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tatparya.models import static
from tatparya.models.ngrams import ngram_counts
from tatparya.models.reader import ngram_places
from tatparya.models.reading import COLUMNS, HEADS, LONGEST_PASSAGE
from tatparya.text.tokens import Batch

WIDTH, NGRAM_WIDTH = 128, 32
_INNER = 256
_LAYERS, _ATTENTION_HEADS, _WINDOW, _CASES = 2, 4, 5, 3
_DROPOUT = 0.1
_LEVELS = 31


class Words(nn.Module):
    """A word's vector, from its static vector and the sum of its n-grams' rows."""

    def __init__(self) -> None:
        super().__init__()
        self.ngram_step = 1.0  # what one stands for in the stored table
        self.inner = nn.Linear(static.WIDTH + NGRAM_WIDTH + 1, 2 * _INNER)
        self.outer = nn.Linear(2 * _INNER, WIDTH)

    def forward(self, vectors: Tensor, ngrams: Tensor, letters: Tensor) -> Tensor:
        size = vectors.square().sum(1, keepdim=True).sqrt()
        direction = vectors * (static.WIDTH**0.5 / (size + 1e-6))
        spelling = ngrams * (self.ngram_step / (letters[:, None] + 1).sqrt())
        given = torch.cat(
            [functional.dropout(direction, _DROPOUT, self.training), spelling, size], 1
        )
        return self.outer(self.inner(given).relu())


class KeyVectors(nn.Module):
    """`Words` with its table of n-grams, over the keys of a batch that holds all training text."""

    def __init__(self, batch: Batch, rows: int, unspelt: float) -> None:
        """`unspelt` is the share of words that lose their spelling in training."""
        super().__init__()
        self.vectors, self.counts = static.vectors().words(batch), ngram_counts(batch)
        self.letters = batch.joined.lengths.astype(np.float32)
        self.places, self.unspelt = ngram_places(rows), unspelt
        self.ngrams = nn.EmbeddingBag(rows, NGRAM_WIDTH, mode="sum")
        nn.init.zeros_(self.ngrams.weight)
        self.words = Words()

    def forward(self, keys: np.ndarray) -> Tensor:
        counts = self.counts[keys]
        rows, starts = map(torch.from_numpy, (self.places[counts.indices], counts.indptr[:-1]))
        spelling = self.ngrams(rows, starts) * (torch.rand(len(keys), 1) > self.unspelt)
        vectors, letters = map(torch.from_numpy, (self.vectors[keys], self.letters[keys]))
        with torch.autocast("cpu", torch.bfloat16):
            return self.words(vectors, spelling, letters).float()

    def arrays(self) -> dict[str, np.ndarray]:
        """The stored table, and the graph that reads its sums."""
        table = self.ngrams.weight.detach().numpy()
        self.words.ngram_step = float(np.quantile(np.abs(table), 0.9999)) / _LEVELS
        inputs = {
            "vectors": torch.ones(2, static.WIDTH),
            "ngrams": torch.ones(2, NGRAM_WIDTH),
            "letters": torch.ones(2),
        }
        return {
            "ngrams": np.rint(table / self.words.ngram_step).clip(-127, 127).astype(np.int8),
            "words": exported(self.words, inputs, ["words"], {0: "keys"}),
        }


def optimiser(network: nn.Module, rate: float, ngram_rate: float) -> torch.optim.Optimizer:
    """For a network that holds `KeyVectors`."""
    dense, ngrams = (
        [p for name, p in network.named_parameters() if ("ngrams" in name) == wanted]
        for wanted in (False, True)
    )
    groups = [
        {"params": dense, "lr": rate, "weight_decay": 0.05},
        {"params": ngrams, "lr": ngram_rate, "weight_decay": 0.02},
    ]
    return torch.optim.AdamW(groups, fused=True)


class Attention(nn.Module):
    """Each head learns a penalty for distance, on the left and on the right apart."""

    def __init__(self) -> None:
        super().__init__()
        self.first_norm, self.second_norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.query, self.key, self.value, self.mix = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.inner, self.outer = nn.Linear(WIDTH, _INNER), nn.Linear(_INNER, WIDTH)
        slopes = torch.tensor([[1.0, 0.2], [0.2, 1.0], [0.3, 0.3], [0.02, 0.02]])
        self.slopes = nn.Parameter(slopes)
        offsets = torch.arange(LONGEST_PASSAGE) - torch.arange(LONGEST_PASSAGE)[:, None]
        distances = torch.stack([(-offsets).clamp(min=0), offsets.clamp(min=0)]).float()
        self.register_buffer("distances", 2 * distances.log1p(), persistent=False)

    def forward(self, x: Tensor) -> Tensor:
        texts, length = x.shape[0], x.shape[1]
        given = self.first_norm(x)
        q, k, v = (
            layer(given).view(texts, length, _ATTENTION_HEADS, WIDTH // _ATTENTION_HEADS)
            for layer in (self.query, self.key, self.value)
        )
        scores = q.transpose(1, 2) @ k.permute(0, 2, 3, 1) * (_ATTENTION_HEADS / WIDTH) ** 0.5
        weights = (scores - self.penalties(length)).softmax(-1)
        mixed = (weights @ v.transpose(1, 2)).transpose(1, 2).reshape(texts, length, WIDTH)
        x = x + self.mix(mixed)
        return x + self.outer(self.inner(self.second_norm(x)).relu())

    def penalties(self, length: int) -> Tensor:
        near = self.distances[:, :length, :length]
        return (self.slopes[:, :, None, None] * near).sum(1)


class Window(nn.Module):
    """One convolution, and the word classes, which need no more than that."""

    def __init__(self) -> None:
        super().__init__()
        self.cases = nn.Embedding(_CASES, WIDTH)
        nn.init.normal_(self.cases.weight, std=0.1)
        self.window = nn.Linear(_WINDOW * WIDTH, WIDTH)
        self.classes = nn.Linear(WIDTH, COLUMNS - HEADS["classes"].start)

    def forward(self, words: Tensor, cases: Tensor) -> tuple[Tensor, Tensor]:
        x = functional.dropout(words + self.cases(cases), _DROPOUT, self.training)
        edge = torch.zeros_like(x[:, :1])
        padded = torch.cat([edge, edge, x, edge, edge], 1)
        around = [padded[:, at : at + 1 - _WINDOW or None] for at in range(_WINDOW)]
        states = x + self.window(torch.cat(around, 2)).relu()
        return self.classes(states), states


class Context(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.near = Window()
        self.layers = nn.Sequential(*(Attention() for _ in range(_LAYERS)))
        self.norm = nn.LayerNorm(WIDTH)
        self.heads = nn.Linear(WIDTH, HEADS["classes"].start)

    def forward(self, words: Tensor, cases: Tensor) -> tuple[Tensor, Tensor]:
        classes, near = self.near(words, cases)
        states = self.norm(self.layers(near))
        return torch.cat([self.heads(states), classes], 2), states


def graphs(context: Context) -> dict[str, np.ndarray]:
    """ONNX graphs, as arrays of bytes."""
    inputs = {"words": torch.ones(2, 3, WIDTH), "cases": torch.ones(2, 3, dtype=torch.long)}
    outputs, axes = ["logits", "states"], {0: "passages", 1: "tokens"}
    return {
        "window": exported(context.near, inputs, outputs, axes),
        "context": exported(context, inputs, outputs, axes),
    }


def exported(
    module: nn.Module, inputs: dict[str, Tensor], outputs: list[str], axes: dict[int, str]
) -> np.ndarray:
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            file,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=dict.fromkeys([*inputs, *outputs], axes),
            opset_version=17,
            dynamo=False,  # The newer exporter writes paths of this machine into the graph.
        )
    return np.frombuffer(file.getvalue(), np.uint8)
