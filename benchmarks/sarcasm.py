"""The shipped sarcasm model: what it catches, its false alarms, and its effect on sentiment."""

import numpy as np

import tatparya as tp
from benchmarks.sentiment import SETS, labelled, predictions, sarcasm, score
from benchmarks.tools import accuracy, cases, table
from tatparya.tasks.sentiment import LABELS
from tatparya.text.lists import FORMS
from tatparya.text.tokens import Batch
from training.data import Data

_ENCODED = 150


def flagged(texts: list[str], with_encoder: bool = False) -> float:
    return 100 * float(np.mean(sarcasm(Batch(texts), with_encoder)[1]))


def sincere_sets(data: Data) -> dict[str, list[str]]:
    """Positive test rows of the sentiment sets, by language form."""
    texts = [text for name in SETS for text in labelled(data, name, "test", LABELS[:1])[0]]
    forms = tp.language(texts)
    return {form: [t for t, f in zip(texts, forms, strict=True) if f == form] for form in FORMS}


def measure(data: Data) -> str:
    comments = cases("comments")
    mocking = [row["text"] for row in comments if row["sarcastic"]]
    sets = {"sarcastic comments": mocking} | {
        f"sincere comments, {form}": [
            r["text"] for r in comments if r["language"] == form and not r["sarcastic"]
        ]
        for form in FORMS
    }
    sets |= {f"positive test rows, {form}": texts for form, texts in sincere_sets(data).items()}
    for name in ("isarcasmeval", "hinglish-swami", "kannada-dixit"):
        sets[f"sarcastic test rows of {name}"] = [
            r["text"] for r in data.rows(f"sarcasm/{name}", "test") if r["label"] == "sarcastic"
        ]
    rates = [
        (name, len(texts), flagged(texts), flagged(texts[:_ENCODED], True))
        for name, texts in sets.items()
    ]

    negative = ["negative"] * len(mocking)
    effects = [
        (
            "sarcastic comments",
            *(accuracy(negative, predictions(mocking, LABELS, 0, c)) for c in (False, True)),
        )
    ]
    for name, (labels, _, _) in SETS.items():
        texts, gold = labelled(data, name, "test", labels)
        effects.append(
            (name, *(score(gold, predictions(texts, labels, 0, c), labels) for c in (False, True)))
        )
    return f"""The percentage of rows that the shipped model calls sarcastic. The comments are the
model-written ones of `tests/cases`, and the model's sarcastic training text is model-written too,
so real sarcasm is caught far less often, as the last three rows show. `accurate=True` reads the
first {_ENCODED} rows of each set.

{table(["Rows", "Count", "Default", "`accurate=True`"], rates)}

Default sentiment without and with the correction, by each set's measure under
[Sentiment](#sentiment):

{table(["Test set", "Without", "With"], effects, 2)}"""
