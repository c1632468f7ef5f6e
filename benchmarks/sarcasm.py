"""The default for sarcasm: what it catches, and its false alarms."""

import tatparya as tp
from benchmarks.sentiment import labelled
from benchmarks.tools import cases, table
from training.data import Data

_REAL = ("isarcasmeval", "tweeteval-irony", "hinglish-swami", "kannada-dixit")
_REVIEWS = ("playstore-zomato", "flipkart", "amazon-india", "zomato-restaurants")
_MOST_ACCURATE = 500


def flagged(texts: list[str], accurate: bool = False) -> float:
    labels = [result.label for result in tp.sarcasm(texts, accurate=accurate)]
    return 100 * labels.count("sarcastic") / len(labels)


def praise(data: Data) -> dict[str, list[str]]:
    """The test reviews of four or five stars, by set."""
    return {name: labelled(data, f"reviews/{name}", "test", ("positive",))[0] for name in _REVIEWS}


def _rates(texts: list[str]) -> list[float]:
    return [flagged(texts), flagged(texts[:_MOST_ACCURATE], True)]


def measure(data: Data) -> str:
    sets = {name: data.rows(f"sarcasm/{name}", "test") for name in _REAL}
    sets["model-written cases"] = [
        row | {"label": "sarcastic" if row["sarcastic"] else ""} for row in cases("comments")
    ]
    lines = []
    for name, rows in sets.items():
        sarcastic = [row["text"] for row in rows if row["label"] == "sarcastic"]
        literal = [row["text"] for row in rows if row["label"] != "sarcastic"]
        lines.append((name, len(sarcastic), *_rates(sarcastic), len(literal), *_rates(literal)))
    accurate = "with `accurate=True`"
    header = ["Test set", "Sarcastic rows", "Caught", accurate, "Literal rows", "Flagged", accurate]
    reviews = [(name, len(texts), *_rates(texts)) for name, texts in praise(data).items()]
    return f"""The percentage of sarcastic rows, and of literal ones, that are called sarcastic.
`accurate=True` reads the first {_MOST_ACCURATE} of each. Of these sets the models learnt only from
iSarcasmEval. Their other sarcastic examples are model-written, like the cases in the last line, so
that line says little of real text.

{table(header, lines)}

False alarms on reviews of four or five stars, in percent:

{table(["Test set", "Rows", "Flagged", accurate], reviews, 2)}"""
