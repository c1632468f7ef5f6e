"""Language identification beside py3langid."""

import py3langid

import tatparya as tp
from benchmarks.tools import accuracy, table
from tatparya.lang import LANGUAGES
from training.data import Data
from training.language_sets import held_out


def _peer(text: str) -> str:
    found = py3langid.classify(text)[0]
    return found if found in LANGUAGES else "und"


def measure(data: Data) -> str:
    rows = []
    for name, (form, texts) in held_out(data, "test").items():
        gold = [form] * len(texts)
        peer = "has no such form" if form.endswith("Latn") else accuracy(gold, [*map(_peer, texts)])
        rows.append((name, len(texts), accuracy(gold, tp.language(texts)), peer))
    return (
        "Accuracy in percent. Nepali, Punjabi and the ten others are the last fifth of NTREX's "
        "articles, which training never saw. The last two sets are model-written. Many of "
        "Dakshina's lines are only names. Any language of py3langid's other than ours counts "
        "as `und`.\n\n" + table(["Set", "Texts", "tatparya", "py3langid"], rows)
    )
