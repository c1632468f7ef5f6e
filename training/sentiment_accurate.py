"""Train the head that gives sentiment's second opinion from LaBSE's vectors."""

import random
from collections import defaultdict

import numpy as np
import torch
from scipy.optimize import minimize
from torch import nn

from tatparya.models.folder import SHIPPED, Card, Model
from tatparya.models.head import Head
from tatparya.tasks import language
from tatparya.tasks.polarity import accurate
from tatparya.tasks.polarity.model import LABELS, shipped
from tatparya.text.tokens import Batch
from training import teacher
from training.data import Data
from training.sentiment.examples import DATA, TERMS, Example, dev_sets, training_examples
from training.sentiment.scoring import Sets, dev_accuracy, dev_loss

# Encoding is slow, so each source gives at most this many rows.
_SAMPLES = {
    "written": 12_000,
    "aspects/semeval14-kn": 800,
    "sentiment/hinglish-sentimix": 6000,
    "sentiment/kannada-codemix": 1500,
    "sentiment/uci": 1500,
    "aspects/mabsa-en": 1200,
    "sentiment/tweeteval": 1200,
}
_DEV_ROWS = 1000
_EPOCHS, _BATCH = 12, 256
_DOUBT_BELOW = 0.8
CARD = Card(
    summary="A second opinion on sentiment from LaBSE, for accurate=True", data=DATA, terms=TERMS
)


def encoded(texts: list[str]) -> np.ndarray:
    return teacher.vectors(accurate.for_encoder(texts, language.identify(Batch(texts))))


def sample(data: Data) -> list[Example]:
    by_source = defaultdict(list)
    for example in training_examples(data):
        by_source[example.source].append(example)
    chance = random.Random(0)
    return [
        e
        for name, size in _SAMPLES.items()
        for e in chance.sample(by_source[name], min(size, len(by_source[name])))
    ]


def choosing_sets(data: Data) -> Sets:
    return {
        name: rows[:_DEV_ROWS]
        for name, rows in dev_sets(data).items()
        if name not in ("sst3", "tweeteval")
    }


def fit(examples: list[Example], vectors: np.ndarray) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    mean, spread = vectors.mean(axis=0), vectors.std()
    inputs = torch.from_numpy((vectors - mean) / spread)
    labels = torch.tensor([LABELS.index(example.label) for example in examples])
    weights = torch.tensor([example.weight for example in examples]).sqrt()
    hidden, output = nn.Linear(inputs.shape[1], 256), nn.Linear(256, len(LABELS))
    network = nn.Sequential(nn.Dropout(0.3), hidden, nn.ReLU(), nn.Dropout(0.4), output)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.3)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 2e-3, epochs=_EPOCHS, steps_per_epoch=-(-len(labels) // _BATCH)
    )
    for _ in range(_EPOCHS):
        for part in torch.randperm(len(labels)).split(_BATCH):
            losses = nn.functional.cross_entropy(
                network(inputs[part]), labels[part], reduction="none"
            )
            optimiser.zero_grad()
            (losses * weights[part]).mean().backward()
            optimiser.step()
            schedule.step()
    first = hidden.weight.detach().numpy().T / spread
    return {
        "hidden": first,
        "hidden_bias": hidden.bias.detach().numpy() - mean @ first,
        "output": output.weight.detach().numpy().T,
        "output_bias": output.bias.detach().numpy(),
    }


def main() -> None:
    data = Data.from_arguments(__doc__)
    examples, dev = sample(data), choosing_sets(data)
    arrays = fit(examples, encoded([example.text for example in examples]))
    texts = {name: [row["text"] for row in rows] for name, rows in dev.items()}
    first = {name: shipped().read(Batch(own)).probabilities for name, own in texts.items()}
    second = {name: Head(**arrays).scores(encoded(own)) for name, own in texts.items()}
    forms = {name: language.identify(Batch(own)) for name, own in texts.items()}

    def mixed(mix: np.ndarray) -> dict[str, np.ndarray]:
        return {n: accurate.combine(first[n], second[n], forms[n], mix.reshape(2, 2)) for n in dev}

    best = minimize(lambda mix: dev_loss(dev, mixed(mix)), np.full(4, 0.5), method="Nelder-Mead")
    arrays["mix"] = best.x.reshape(2, 2).astype(np.float32)
    CARD.quality.update(dev_accuracy(dev, mixed(arrays["mix"])))
    print(arrays["mix"], CARD.quality)
    Model(accurate.NAME, CARD, {"doubt_below": _DOUBT_BELOW}, arrays).save(SHIPPED / accurate.NAME)


if __name__ == "__main__":
    main()
