"""Train the default sarcasm model against sincere comments in every language form."""

import random
import re
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from tatparya.lang import FORMS
from tatparya.models import static
from tatparya.models.algebra import unit
from tatparya.models.folder import SHIPPED, Card, Model
from tatparya.models.head import Head
from tatparya.models.ngrams import BUCKETS, batch_counts, word_buckets
from tatparya.models.runs import counts
from tatparya.tasks.polarity.model import pair_buckets, reading
from tatparya.tasks.sarcasm import accurate, clash
from tatparya.text.tokens import Batch
from training import sentiment_accurate, teacher
from training.data import Data, Row, comments, written
from training.romanise import Romaniser
from training.sentiment.examples import DATA, TERMS, Example, training_examples

_FOLDS = 3
_PUBLIC_SINCERE = 20_000
_COMPOSED_WEIGHT = 0.4
_COMPOSED_ENCODED = 1500
_SARCASTIC_WEIGHT, _LOOK_ALIKE_WEIGHT = 3.0, 7.0
_STRENGTH = 0.7
# The share of sincere praise that may be called sarcastic, over the dev sets.
_FALSE_ALARMS = 0.008
CARD = Card(
    summary="Whether praise is meant, in all five language forms",
    data=[
        "Model-written, model-labelled sarcastic comments and sincere look-alikes",
        *DATA,
    ],
    terms=TERMS,
)


class Text(NamedTuple):
    text: str
    label: str  # sarcastic, a sentiment, or literal for a sincere look-alike
    group: int  # shared by the forms of one comment
    composed: bool = False


def own_rows(split: str) -> list[Row]:
    rows = written("sarcasm/*.tsv")
    return [row for at, row in enumerate(rows) if (at % 7 == 0) == (split == "dev")]


def own_texts(split: str) -> list[Text]:
    return [
        Text(row[form], row["label"], at)
        for at, row in enumerate(own_rows(split))
        for form in FORMS
    ]


def composed(chance: random.Random, split: str) -> list[Text]:
    """Praise from a sarcastic comment, joined to a complaint (sarcastic) or to praise (sincere).

    Only the event tells these apart, and they hold far more events than the sarcastic rows do.
    Plain praise joined to a complaint is only a mixed review.
    """

    def joined(*parts: str) -> str:
        ordered = parts[:: chance.choice((1, 1, -1))]
        return chance.choice((", ", "! ", ". ")).join(part.rstrip(".।") for part in ordered)

    rows = comments(split) + (written("typical/common-*.tsv") * 3 if split == "train" else [])
    found = []
    for form in FORMS:
        clauses = [
            (clause.strip(), at)
            for at, row in enumerate(own_rows(split))
            if row["label"] == "sarcastic"
            for clause in re.split("[,.!?।]", row[form])
            if 0 < len(clause.split()) < 7
        ]
        positive = reading(Batch([clause for clause, _ in clauses])).probabilities[:, 0]
        praises = [pair for pair, share in zip(clauses, positive, strict=True) if share > 0.85]
        events = [
            r for r in rows if form in r and r["label"] != "neutral" and r["kind"] != "contrast"
        ]
        plain = [r[form] for r in events if r["label"] == "positive" and len(r[form].split()) < 7]
        for row in events:
            praise, group = chance.choice(praises)
            if row["label"] == "positive":
                found.append(Text(joined(praise, row[form]), "positive", group, True))
            else:
                found.append(Text(joined(praise, row[form]), "sarcastic", group, True))
                found.append(Text(joined(chance.choice(plain), row[form]), "negative", group, True))
    return found


def training_texts(data: Data) -> list[Text]:
    chance, roman = random.Random(0), Romaniser(data)
    found = own_texts("train")
    found += [
        Text(roman.text(row[form]), row["label"], at)
        for at, row in enumerate(own_rows("train"))
        for form in ("hi", "kn")
    ]
    examples = [e for e in training_examples(data) if e.source != "words"]
    public = [e for e in examples if "/" in e.source]
    sincere = [e for e in examples if "/" not in e.source] + chance.sample(public, _PUBLIC_SINCERE)
    found += [Text(e.text, e.label, at // len(FORMS)) for at, e in enumerate(sincere)]
    return [text for text in found if not data.is_test(text.text)] + composed(chance, "train")


def _design(batch: Batch, meanings: np.ndarray) -> csr_array:
    """Texts by summed piece meanings, then by hashed words and word pairs."""
    pieces = batch_counts(batch) @ counts(*static.vectors().pieces(batch), len(meanings))
    words = counts(word_buckets(batch)[batch.ids], batch.starts, BUCKETS)
    pairs = counts(pair_buckets(batch), batch.starts, BUCKETS)
    return diags_array(clash.damping(batch)) @ hstack(
        [csr_array(pieces @ meanings), words + pairs], "csr"
    )


def _weights(labels: np.ndarray) -> np.ndarray:
    return np.select(
        [labels == "sarcastic", labels == "literal"], [_SARCASTIC_WEIGHT, _LOOK_ALIKE_WEIGHT], 1.0
    )


def _readers(design: csr_array, labels: np.ndarray, worth: np.ndarray) -> np.ndarray:
    """Weights of the bad-event reader and of the mock-praise reader."""
    weights = []
    for others in (("positive", "literal"), ("negative", "neutral")):
        rows = np.isin(labels, ["sarcastic", *others])
        learner = LogisticRegression(
            C=_STRENGTH, solver="liblinear", dual=True, tol=0.1, random_state=0
        )
        weights.append(learner.fit(design[rows], labels[rows] == "sarcastic", worth[rows]).coef_[0])
    return np.stack(weights, axis=1).astype(np.float32)


def _network(features: np.ndarray, labels: np.ndarray, worth: np.ndarray) -> Head:
    learner = MLPClassifier(
        (16,), batch_size=512, learning_rate_init=0.01, tol=1e-3, random_state=0
    )
    return Head.of(learner.fit(features, labels == "sarcastic", worth))


def fit(texts: list[Text]) -> dict[str, np.ndarray]:
    batch, labels = Batch([t.text for t in texts]), np.array([t.label for t in texts])
    meanings = 2 * unit(static.vectors().rows(np.arange(len(static.vectors()))))
    design, real = _design(batch, meanings), ~np.array([t.composed for t in texts])
    worth = np.where(real, _weights(labels), _COMPOSED_WEIGHT)

    def tables(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        weights = _readers(design[rows], labels[rows], worth[rows])
        of_meanings, of_words = np.split(weights, [meanings.shape[1]])
        return meanings @ of_meanings, of_words

    # The network must see the readers as they do on new text.
    folds = np.array([text.group for text in texts]) % _FOLDS
    unseen = np.zeros((len(batch.ids), 2), np.float32)
    for fold in range(_FOLDS):
        held = folds[batch.rows] == fold
        unseen[held] = clash.cues(batch, tables(folds != fold))[held]
    head = _network(clash.features(batch, unseen), labels, worth)
    pieces, words = tables(folds >= 0)
    return head.arrays() | {"pieces": pieces.astype(np.float16), "words": words.astype(np.float16)}


def fit_encoder_head(data: Data) -> dict[str, np.ndarray]:
    chance, sincere = random.Random(0), sentiment_accurate.sample(data)
    joined = composed(chance, "train")
    own = own_texts("train")
    for sarcastic in (True, False):
        own += chance.sample(
            [t for t in joined if (t.label == "sarcastic") == sarcastic], _COMPOSED_ENCODED
        )
    both: list[Text | Example] = [*own, *sincere]
    vectors = sentiment_accurate.encoded([example.text for example in both])
    labels = np.array([example.label == "sarcastic" for example in both], int)
    return {
        accurate.PREFIX + name: array
        for name, array in Head.fit(vectors, labels, 2).arrays().items()
    }


def _threshold(name: str, sarcastic: np.ndarray, alike: np.ndarray, praise: np.ndarray) -> float:
    threshold = max(0.5, float(np.quantile(praise, 1 - _FALSE_ALARMS)))
    for rows, chances in (("sarcastic comments", sarcastic), ("sincere look-alikes", alike)):
        share = round(100 * float((chances >= threshold).mean()), 1)
        CARD.quality[f"dev: model-written {rows} called sarcastic, {name}"] = share
    return round(threshold, 3)


def main() -> None:
    data = Data.from_arguments(__doc__)
    model = Model(clash.NAME, CARD, arrays=fit(training_texts(data)) | fit_encoder_head(data))
    model.save(SHIPPED / clash.NAME)  # The thresholds are chosen with the model as it will run.
    own = own_texts("dev")
    sets = [Batch([t.text for t in own if t.label == label]) for label in ("sarcastic", "literal")]
    rows = [row for rows in sentiment_accurate.choosing_sets(data).values() for row in rows]
    sets.append(Batch([row["text"] for row in rows if row["label"] == "positive"]))
    first = [clash.chances(batch) for batch in sets]
    second = [
        accurate.refine(b, c, clash.shipped().arrays, teacher.vectors)
        for b, c in zip(sets, first, strict=True)
    ]
    model.settings["sarcastic_from"] = _threshold("default", *first)
    model.settings["accurate_from"] = _threshold("accurate", *second)
    print(model.settings, CARD.quality)
    model.save(SHIPPED / clash.NAME)


if __name__ == "__main__":
    main()
