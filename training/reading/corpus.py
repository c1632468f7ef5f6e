"""What the reader learns from: labels, and the teacher's answers on those texts and on more."""

import random
import zlib
from collections import Counter
from itertools import pairwise

import numpy as np
import regex

from tatparya.models import teacher
from tatparya.models.algebra import softmax
from tatparya.models.folder import MANIFEST, SHIPPED
from tatparya.models.reading import COLUMNS, HEADS, LONGEST_PASSAGE, NEUTRAL, Reading
from tatparya.tasks.reading import teacher_logits
from tatparya.text.sentences import sentences
from tatparya.text.tokens import Batch
from training.keywords import documents
from training.open_data import FURTHER, OpenData
from training.reading import sources
from training.reading.examples import Example, Labelled, examples
from training.static.corpus import further_word_counts
from training.stored import stored

# For each source: the rows that are read, those of them that the teacher labels too, and how many
# times as often as the others they are shown.
_SOURCES = {
    "marked": (None, 14_000, 3.0),
    "stances": (None, 0, 6.0),
    "parallel": (None, 16_000, 1.3),
    "mock praise": (None, 2000, 2.0),
    "exclaimed": (None, 0, 1.3),
    "opinion words": (None, 0, 1.5),
    "word classes": (None, 0, 4.0),
    "english-ewt": (None, 2000, 1.2),
    "isarcasmeval": (None, 1000, 0.5),
    "hiner-hi": (None, 2000, 0.8),
    "kaner-kn": (None, 700, 0.8),
    "wikipedia": (None, 10_000, 0.4),
    "dynasent": (None, 6500, 1.2),
    "uci": (None, 2200, 1.5),
    "nusax-en": (None, 500, 1.5),
    "cebab": (None, 4000, 0.6),
    "hinglish-sentimix": (None, 2500, 1.3),
    "kannada-codemix": (None, 2000, 2.5),
    "tweeteval": (20_000, 3000, 0.3),
    "goemotions": (None, 6000, 0.3),
    "mams": (None, 2000, 2.0),
    "tsa-md": (None, 800, 1.5),
    "mabsa-en": (None, 7500, 1.3),
    "mabsa-hi": (None, 7500, 1.5),
    "questions": (7000, 7000, 0.6),
    "prose": (11_000, 11_000, 0.6),
    "words": (None, 45_000, 0.3),
}
FURTHER_SOURCES = {
    "twins": (None, 13_000, 3.0),
    "romanised twins": (None, 0, 2.5),
    "further wikipedia": (15_000, 15_000, 0.6),
    "ilner-te": (None, 0, 0.5),
    "tamil-codemix": (None, 0, 0.7),
    "malayalam-codemix": (None, 0, 0.7),
    "bengali-bnsentmix": (None, 0, 0.9),
    "bengali-sazzed": (None, 1500, 0.5),
    "telugu-marreddy": (None, 2500, 0.4),
    "further words": (None, 60_000, 0.25),
}
_SOURCES |= FURTHER_SOURCES
_TEACHER_BESIDE_LABEL = 0.5  # its share of a target
# Real feedback is seldom neutral, so "neutral" weighs less in all but these sets. It weighs least
# in Kannada script and the further languages' encyclopaedias, nearly all of their formal text.
_NATURALLY_NEUTRAL = ("hinglish-sentimix", "dynasent", "bengali-bnsentmix")
_NEUTRAL_WEIGHT, _FORMAL_NEUTRAL_WEIGHT = 0.6, 0.15


def corpus(data: OpenData) -> tuple[dict[str, list[Example]], dict[str, float]]:
    """Each source's examples, and how often they are shown."""
    labelled, found = sources.labelled(data), {}
    for name, texts in _unlabelled(data, labelled).items():
        labelled[name] = [Labelled(text) for text in dict.fromkeys(texts) if not data.is_test(text)]
        random.Random(0).shuffle(labelled[name])
    for name, (read, taught, _) in _SOURCES.items():
        own = [e for e in examples(labelled[name][:read]) if len(e.words) <= LONGEST_PASSAGE]
        own.sort(key=lambda example: zlib.crc32(example.text.encode()))
        own = _taught(own[:taught]) + own[taught:]
        found[name] = [example for example in own if example.targets.any()]
        if name not in _NATURALLY_NEUTRAL:
            _lighten_neutral(found[name], name == "further wikipedia")
    return found, {name: share for name, (_, _, share) in _SOURCES.items()}


def _lighten_neutral(found: list[Example], is_formal: bool) -> None:
    for example in found:
        formal = is_formal or regex.search(r"\p{Knda}", example.text)
        votes = example.targets[:, HEADS["sentiment"]][:, 1:]
        votes[:, NEUTRAL] *= _FORMAL_NEUTRAL_WEIGHT if formal else _NEUTRAL_WEIGHT


def _unlabelled(data: OpenData, labelled: dict[str, list[Labelled]]) -> dict[str, list[str]]:
    def texts(*names: str) -> list[str]:
        return [text for name in names for text in data.texts(name, "train")]

    prose = [row["text"] for row in data.semcor()][::8] + texts("topics/inltk-kn")
    prose += [row["en"] for row in data.rows("parallel/tico19-hi", "train")]
    written = Batch([row["text"] for row in documents.own()])
    prose += [span.text for row in sentences(written) for span in row]
    first = [own for name, own in labelled.items() if name not in FURTHER_SOURCES]
    english = Batch([each.text for own in first for each in own])
    counts = Counter(key for keys in english.row_keys() for key in keys if key.isascii())
    words = [word for word, _ in counts.most_common(15_000) if word.isalpha()]
    words += data.lines("text/wordlists/hin.wordlist")
    words += data.lines("text/wordlists/kan.wordlist")[:25_000]
    return {
        "questions": texts("intents/banking77", "intents/clinc150", "intents/hinglish-top"),
        "prose": prose,
        "words": words,
        "further words": [
            word
            for code in FURTHER
            for word, _ in further_word_counts(data, code).most_common(10_000)
        ],
    }


def _taught(originals: list[Example]) -> list[Example]:
    """The examples, with the teacher's probabilities beside their labels or in place of any."""
    if not originals:
        return []
    batch = Batch([example.text for example in originals])
    flat = np.concatenate(stored("answers", f"teacher{teacher_version()}", batch.texts, _ask))
    reading = Reading(batch, flat.reshape(-1, COLUMNS).astype(np.float32))
    targets = np.concatenate([example.targets for example in originals], dtype=np.float32)
    in_term = 1 - softmax(reading.head("terms"))[:, :1]
    for name, columns in HEADS.items():
        if name in ("sentiment", "sarcasm"):
            own, answers = targets[:, columns][:, 1:], softmax(reading.of_texts(name))[batch.rows]
        else:
            own, answers = targets[:, columns], softmax(reading.head(name))
        weights = own.sum(axis=1, keepdims=True)
        alone = {"polarity": 0.5 * in_term, "classes": 0.4}.get(name, 1)
        own += _TEACHER_BESIDE_LABEL * (weights * answers - own) + (weights == 0) * alone * answers
    bounds = pairwise(batch.starts.tolist())
    return [
        example._replace(targets=targets[first:past].astype(np.float16))
        for example, (first, past) in zip(originals, bounds, strict=True)
    ]


def teacher_version() -> int:
    return zlib.crc32((SHIPPED / teacher.KIND / MANIFEST).read_bytes())


def _ask(texts: list[str]) -> list[np.ndarray]:
    batch = Batch(texts)
    return np.split(teacher_logits(batch, np.ones(len(batch), bool)), batch.starts[1:-1])
