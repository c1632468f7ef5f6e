"""Language identification beside py3langid."""

import py3langid

import tatparya as tp
from benchmarks.tools import accuracy, cases, table
from training.data import Data
from training.language_sets import held_out


def _peer(text: str) -> str:
    found = py3langid.classify(text)[0]
    return found if found in ("hi", "kn", "en") else "und"


def measure(data: Data) -> str:
    sets = {
        name: ([form] * len(texts), texts) for name, (form, texts) in held_out(data, "test").items()
    }
    comments = cases("comments")
    sets["five forms, model-written comments"] = (
        [r["language"] for r in comments],
        [r["text"] for r in comments],
    )
    rows = [
        (
            name,
            len(texts),
            accuracy(gold, tp.language(texts)),
            accuracy(gold, list(map(_peer, texts))),
        )
        for name, (gold, texts) in sets.items()
    ]
    return (
        "Accuracy in percent. The other languages are the last fifth of NTREX's articles, which "
        "training never saw. py3langid has no romanised forms; any language of its other than "
        "ours counts as `und`.\n\n" + table(["Set", "Texts", "tatparya", "py3langid"], rows)
    )
