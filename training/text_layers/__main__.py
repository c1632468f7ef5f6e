"""Train the model that knows words from a PDF's broken text layer."""

from collections import Counter
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression

from tatparya.models.folder import SHIPPED, Model
from tatparya.models.ngrams import ngram_counts
from tatparya.tasks.legibility import text_layer
from tatparya.text.tokens import Batch
from training.data import Data, comments, written
from training.open_data import WRITTEN, OpenData
from training.text_layers.damage import IN_THE_SCRIPT, damaged

_SCRIPT_STARTS = {"hi": 0x900, "kn": 0xC80, "bn": 0x980, "gu": 0xA80, "te": 0xC00, "ml": 0xD00}
_SUMMARY = "Knows Hindi and Kannada words that a PDF's broken text layer has made impossible"


def _respelt(texts: list[str], source: str, target: str) -> list[str]:
    """Letter for letter, which stands in for the other languages that use a script."""
    table = {_SCRIPT_STARTS[source] + at: _SCRIPT_STARTS[target] + at for at in range(0x70)}
    return [text.translate(table) for text in texts]


def _words(texts: list[str]) -> Counter[str]:
    batch = Batch(texts)
    counts = np.bincount(batch.ids) * text_layer.is_native(batch)
    return +Counter(dict(zip(batch.key_list, counts.tolist(), strict=True)))


def _prose(data: Data) -> dict[str, list[str]]:
    found = {
        "hi": data.lines("text/wikipedia-hi/text.txt") + data.train_texts("entities/hiner-hi"),
        "kn": data.lines("text/kannada-wikipedia/text.txt") + data.train_texts("topics/inltk-kn"),
    }
    return {name: [t for t in texts if not data.is_test(t)] for name, texts in found.items()}


def _other_sound(data: Data, chance: Random) -> list[str]:
    marathi = data.lines("text/wikipedia-mr/text.txt")
    texts = marathi + _respelt(marathi[:2000], "hi", "kn")
    for source in ("bn", "gu", "te", "ml"):
        lines = data.lines(f"text/wikipedia-{source}/text.txt")
        texts += _respelt(lines[:2500], source, "hi") + _respelt(lines[2500:4000], source, "kn")
    texts += data.train_texts("sentiment/kannada-codemix")
    texts += [text for row in comments("train") for text in row.values()]
    texts += [row["text"] for row in written("other-languages.tsv")]
    texts += [row["text"] for row in written("neighbour-words.tsv")] * 100  # They are all common.
    texts += data.lines("text/wordlists/hin.wordlist")
    texts += chance.sample(data.lines("text/wordlists/kan.wordlist"), 40_000)
    for language in ("hi", "kn", "mr"):
        texts += [row["native"] for row in data.rows(f"translit/aksharantar-{language}", "train")]
    return texts


def main() -> None:
    data, chance = OpenData.from_arguments(__doc__), Random(0)
    prose = _prose(data)
    sound = _words([*prose["hi"], *prose["kn"], *_other_sound(data, chance)])
    broken: Counter[str] = Counter()
    for language, texts in prose.items():
        for kind in IN_THE_SCRIPT:
            size = 9000 if "paired" in kind else 2500
            broken += _words(damaged(chance.sample(texts, size), language, kind, chance))
    # A rare word of the sound text may itself have come from a PDF.
    broken = Counter({w: n for w, n in broken.items() if n > 20 * sound[w]})
    batch = Batch([*sound, *broken])
    counts = np.array([[sound[key], broken[key]] for key in batch.key_list])
    kept = counts.any(axis=1).nonzero()[0]
    weights = (
        LogisticRegression(C=0.5, fit_intercept=False, max_iter=200)
        .fit(ngram_counts(batch)[kept], counts[kept, 1] > 0, np.sqrt(counts[kept].max(axis=1)))
        .coef_.T
    )
    scale = np.abs(weights).max() / 127
    arrays = {"ngrams": np.rint(weights / scale).astype(np.int8), "scale": np.array([scale])}
    card = data.card(_SUMMARY, WRITTEN)
    Model(text_layer.KIND, card, arrays=arrays).save(SHIPPED / text_layer.KIND)


if __name__ == "__main__":
    main()
