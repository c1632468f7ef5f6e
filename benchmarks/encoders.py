"""How well the static vectors find translations, and how close the compiled LaBSE stays."""

import numpy as np

from benchmarks.tools import table
from tatparya.models import contextual, labse, static
from tatparya.text.tokens import Batch
from training.data import Data
from training.static.retrieval import found_first

_LANGUAGES = ("en", "hi", "kn")
_COMPARED = 60


def ntrex(data: Data) -> dict[str, list[str]]:
    rows = sorted(data.rows("duplicates/ntrex", "sentences"), key=lambda row: row["group"])
    return {name: [row["text"] for row in rows if row["lang"] == name] for name in _LANGUAGES}


def retrieval(data: Data) -> dict[str, float]:
    def encode(texts: list[str]) -> np.ndarray:
        return static.vectors().encode(Batch(texts))

    vectors = {name: encode(texts) for name, texts in ntrex(data).items()}
    pairs = (("en", "kn"), ("en", "hi"), ("hi", "kn"))
    found = {f"NTREX, {a} and {b}": found_first(vectors[a], vectors[b]) for a, b in pairs}
    spelt = {
        row["native"]: row["roman"] for row in data.rows("translit/dakshina-kn-sentences", "test")
    }
    found["Dakshina, romanised and native Kannada"] = found_first(
        encode(list(spelt)), encode(list(spelt.values()))
    )
    return found


def _fidelity(data: Data) -> list[tuple[str, float, float]]:
    from sentence_transformers import SentenceTransformer

    original = SentenceTransformer(labse.REPOSITORY, revision=labse.REVISION, device="cpu")
    sets = ntrex(data) | {
        "hi-Latn": data.texts("sentiment/hinglish-sentimix", "test"),
        "kn-Latn": [row["roman"] for row in data.rows("translit/dakshina-kn-sentences", "test")],
    }
    rows = []
    for name, texts in sets.items():
        sample = texts[:: len(texts) // _COMPARED][:_COMPARED]
        cosines = (contextual.encoder().encode(sample) * original.encode(sample)).sum(axis=1)
        rows.append((name, float(cosines.mean()), float(cosines.min())))
    return rows


def measure(data: Data) -> str:
    return f"""Static vectors: the percentage of sentences whose nearest neighbour on the other side
is their own translation (1,997 candidates) or spelling (about 5,000), averaged over both
directions. No test sentence was trained on.

{table(["Pair", "Found first"], retrieval(data).items())}

Contextual encoder: cosine to LaBSE as sentence-transformers runs it, on {_COMPARED} test
sentences of each form. Ours also normalises the text.

{table(["Form", "Mean", "Lowest"], _fidelity(data), 4)}"""
