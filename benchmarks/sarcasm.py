"""The shipped sarcasm model: what it catches, its false alarms, and its effect on sentiment."""

import tatparya as tp
from benchmarks.sentiment import SETS, labelled, shown
from benchmarks.tools import accuracy, cases, table
from tatparya.lang import FORMS
from tatparya.tasks.polarity.model import reading
from tatparya.tasks.sentiment import LABELS
from tatparya.text.tokens import Batch
from training.data import Data

_REAL = ("isarcasmeval", "tweeteval-irony", "hinglish-swami", "kannada-dixit")


def flagged(texts: list[str], accurate: bool = False) -> float:
    labels = [result.label for result in tp.sarcasm(texts, accurate=accurate)]
    return 100 * labels.count("sarcastic") / len(labels)


def sincere_sets(data: Data) -> dict[str, list[str]]:
    """Positive test rows of the sentiment sets, by language form."""
    texts = [text for name in SETS for text in labelled(data, name, "test", LABELS[:1])[0]]
    forms = tp.language(texts)
    return {form: [t for t, f in zip(texts, forms, strict=True) if f == form] for form in FORMS}


def _real_sets(data: Data) -> str:
    lines = []
    for name in _REAL:
        rows = data.rows(f"sarcasm/{name}", "test")
        sarcastic = [row["text"] for row in rows if row["label"] == "sarcastic"]
        literal = [row["text"] for row in rows if row["label"] != "sarcastic"]
        rates = [
            flagged(texts, accurate) for accurate in (False, True) for texts in (sarcastic, literal)
        ]
        lines.append((name, len(sarcastic), len(literal), *rates))
    header = ["Test set", "Sarcastic rows", "Literal rows", "Caught", "False alarms"]
    return table([*header, "Caught, `accurate=True`", "False alarms, `accurate=True`"], lines)


def _effect(data: Data) -> str:
    lines = []
    for name in SETS:
        texts, gold = labelled(data, name, "test")
        corrected, best = shown(texts), reading(Batch(texts)).probabilities.argmax(axis=1)
        plain = [label and LABELS[at] for label, at in zip(corrected, best, strict=True)]
        lines.append((name, accuracy(gold, plain), accuracy(gold, corrected)))
    return table(["Test set", "Without", "With"], lines, 2)


def measure(data: Data) -> str:
    praise = [(form, len(texts), flagged(texts)) for form, texts in sincere_sets(data).items()]
    written = [row["text"] for row in cases("comments") if row["sarcastic"]]
    return f"""The shipped model catches little real sarcasm. The table gives the percentage of
sarcastic rows, and of literal ones, that it calls sarcastic. It trained on none of these sets.

{_real_sets(data)}

It knows mock praise, from model-written examples. Of the {len(written)} sarcastic comments in
`tests/cases`, which are model-written too, it catches {flagged(written):.0f}%. That says nothing of
real text.

False alarms on the positive test rows of the sentiment sets, in percent:

{table(["Form", "Rows", "Called sarcastic"], praise)}

Accuracy of the default's [sentiment](#sentiment) label without and with the correction for sarcasm:

{_effect(data)}"""
