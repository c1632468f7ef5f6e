"""K-BERT beside plain frozen BERT, the paper's classical baselines and our defaults."""

import random
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn import ensemble
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from xgboost import XGBClassifier

import tatparya as tp
from benchmarks.aspects import majority
from benchmarks.tools import accuracy, table
from tatparya.models.contextual import encoder
from tatparya.papers import kbert
from tatparya.tasks.aspects.result import POLARITIES, Example
from tatparya.tasks.aspects.term_spans import of_spans
from tatparya.text.tokens import Batch
from training import aspect_sets
from training.data import Data
from training.tags.corpora import NAMES

_CLAIMED = {
    "K-BERT": 98,
    "Plain frozen BERT": 81,
    "Gradient boosting": 69,
    "XGBoost": 68,
    "Logistic regression": 67,
    "AdaBoost": 67,
    "Random forest": 66,
    "Voting": 58,
}
_TAGGED_SENTENCES = 60
_REVIEWS = 200


def _trigram_features(examples: list[Example]) -> np.ndarray:
    batch = Batch([example.text for example in examples])
    return kbert.polarity_features(batch, of_spans(batch, [e.aspects for e in examples]))


def _plain_features(examples: list[Example]) -> np.ndarray:
    """The state of [CLS] in `[CLS] text [SEP] term [SEP]`."""
    bert = encoder()

    def segment(text: str) -> list[int]:
        return [*bert.tokenizer.encode(tp.normalize(text)).ids, bert.sep]

    pairs = [[bert.cls, *segment(e.text), *segment(a.term)] for e in examples for a in e.aspects]
    found = {at: states[0].copy() for at, states in bert.states(pairs)}
    return np.stack([found[at] for at in range(len(pairs))])


def _bags(examples: list[Example]) -> Iterator[list[str]]:
    """For each term: the cleaned words of its text, and its own."""
    tagged = tp.tag([example.text for example in examples], method="tnt")
    for example, tokens in zip(examples, tagged, strict=True):
        words = [word for word, _ in kbert.clean(tokens)]
        for aspect in example.aspects:
            yield words + [f"={t.lemma}" for t in tokens if aspect.start <= t.start < aspect.end]


def _classical() -> dict[str, Any]:
    learners = {
        "Gradient boosting": ensemble.GradientBoostingClassifier(random_state=0),
        "XGBoost": XGBClassifier(n_jobs=1),
        "Logistic regression": LogisticRegression(C=3, max_iter=500),
        "AdaBoost": ensemble.AdaBoostClassifier(random_state=0),
        "Random forest": ensemble.RandomForestClassifier(random_state=0),
    }
    return learners | {"Voting": ensemble.VotingClassifier(list(learners.items()))}


def _aspects(data: Data) -> str:
    train, test = (
        aspect_sets.training(data, aspect_sets.KANNADA),
        aspect_sets.held_out(data, aspect_sets.KANNADA, "test"),
    )
    labels, gold = (
        [POLARITIES.index(a.polarity) for e in rows for a in e.aspects] for rows in (train, test)
    )
    scores = {}
    for name, features in (("K-BERT", _trigram_features), ("Plain frozen BERT", _plain_features)):
        head = kbert.polarity_head(features(train), np.array(labels))
        scores[name] = accuracy(gold, head.probabilities(features(test)).argmax(axis=1).tolist())
    words = TfidfVectorizer(analyzer=list, min_df=2)
    seen, unseen = words.fit_transform(_bags(train)), words.transform(_bags(test))
    for name, learner in _classical().items():
        scores[name] = accuracy(gold, learner.fit(seen, labels).predict(unseen).tolist())
    scores["Majority class"] = majority(train, test)
    judged = tp.aspects([e.text for e in test], [e.aspects for e in test], method="kbert")
    scores["K-BERT, the shipped head, which also saw English and Hindi"] = accuracy(
        [POLARITIES[label] for label in gold], [a.polarity for own in judged for a in own]
    )
    rows = [[name, score, _CLAIMED.get(name)] for name, score in scores.items()]
    return (
        f"Polarity of the {len(gold)} test terms of semeval14-kn, after training on its "
        f"{len(labels):,} training terms. Both BERTs are LaBSE with the same head. The classical "
        "learners read TF-IDF of the cleaned words and the term, and Voting joins the other five. "
        "The paper's claims are for its own, unpublished translation.\n\n"
        + table(["Method", "Accuracy", "Claimed in the paper"], rows)
    )


def _other_heads(data: Data) -> str:
    lines = []
    for language, name in NAMES.items():
        rows = random.Random(0).sample(data.rows(name, "test"), _TAGGED_SENTENCES)
        gold = [tag for row in rows for tag in row["tags"]]
        line: list[object] = [f"{name}, {len(gold):,} words"]
        for method in ("kbert", None):
            tagged = tp.tag([row["tokens"] for row in rows], language, method=method)
            found = [t.pos if language == "en" else t.xpos for own in tagged for t in own]
            line.append(accuracy(gold, found))
        lines.append(line)
    rows = random.Random(0).sample(data.rows("sentiment/indicsentiment-kn", "test"), _REVIEWS)
    line = [f"sentiment/indicsentiment-kn, {_REVIEWS} reviews, neutral ruled out"]
    for method in ("kbert", None):
        results = tp.sentiment([row["text"] for row in rows], method=method)
        found = [max(POLARITIES[:2], key=result.scores.__getitem__) for result in results]
        line.append(accuracy([row["label"] for row in rows], found))
    return (
        "Accuracy of the other shipped heads, on samples of the test sets. They learn from "
        "[small samples](kbert.md#shipped-heads), and the defaults from whole sets.\n\n"
        + table(["Sample", "`kbert`", "Default"], [*lines, line])
    )


def measure(data: Data) -> str:
    return f"{_aspects(data)}\n\n{_other_heads(data)}"
