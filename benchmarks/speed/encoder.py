"""The contextual encoder beside sentence-transformers, and the tasks that use it."""

from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any

import numpy as np

import tatparya as tp
from benchmarks.corpus import articles, comments
from benchmarks.speed.tasks import analyze
from benchmarks.speed.timing import cell, figure
from benchmarks.tools import seconds, table
from tatparya.models import contextual, labse
from training.data import Data

_ACCURATE: dict[str, Callable[..., Any]] = {
    "sentiment": tp.sentiment,
    "sarcasm": tp.sarcasm,
    "aspects": tp.aspects,
    "keywords": tp.keywords,
    "duplicates": tp.duplicates,
    "analyze": analyze,
}


def _encoded(model: Any, calls: list[list[str]]) -> tuple[float, np.ndarray]:
    """Texts a second, and their vectors."""
    model.encode(["warm"])
    start = perf_counter()
    vectors = np.concatenate([model.encode(texts) for texts in calls])
    return len(vectors) / (perf_counter() - start), vectors


def _beside_peer(data: Data, scale: float) -> str:
    from sentence_transformers import SentenceTransformer

    peer = SentenceTransformer(labse.REPOSITORY, revision=labse.REVISION, device="cpu")
    encoder, short = contextual.encoder(), comments(data, 120)
    long = [
        text
        for text in articles(data, 50, words=90)
        if len(encoder.tokenizer.encode(text)) <= contextual.WINDOW
    ]
    inputs = {
        "comments, one a call": [[text] for text in short[100:][: round(20 * scale)]],
        "comments": [short[: round(100 * scale)]],
        "passages of about 100 words": [long[: round(15 * scale)]],
    }
    rows = []
    for name, calls in inputs.items():
        (ours, found), (theirs, wanted) = (_encoded(model, calls) for model in (encoder, peer))
        cosine = float((found * wanted).sum(axis=1).mean())
        rows.append([f"{len(found)} {name}", cell(ours, theirs), cosine])
    return table(["Contextual vectors", "Texts a second", "Mean cosine"], rows, 4)


def measure(data: Data, scale: float = 1) -> str:
    texts, rates = comments(data, 5 + round(50 * scale)), []
    analyze(texts[:5], accurate=True)
    for run in _ACCURATE.values():
        rates.append(figure(len(texts[5:]) / seconds(partial(run, texts[5:], accurate=True), 1)))
    return f"""\
The peer is LaBSE in sentence-transformers, and the target 2.5× at a cosine of 0.99. Both use all
cores. The peer drops what follows a text's 256th piece, so the passages are shorter than that.

{_beside_peer(data, scale)}

With `accurate=True`, on {len(texts[5:])} comments. Some tasks encode only the texts that leave
them in doubt.

{table(["Task", *_ACCURATE], [["Texts a second", *rates]])}"""
