"""Train the shipped K-BERT heads, on samples: a sentence's trigrams take long to encode."""

import random
from dataclasses import replace
from functools import reduce

from tatparya.models.folder import SHIPPED, Card, Model
from tatparya.papers import kbert
from tatparya.tasks.aspects import aspects
from tatparya.tasks.aspects.scoring import polarity_accuracy
from tatparya.tasks.tags.conllu import Word
from training import aspect_sets
from training.data import Data, comments
from training.tags import corpora

TAGGED_SENTENCES = {"kn": 400, "hi": 200, "en": 300}
COMMENTS = 1200
ASPECT_TEXTS = {
    aspect_sets.KANNADA: 1050,
    aspect_sets.RESTAURANTS: 200,
    aspect_sets.LAPTOPS: 200,
    "mabsa-hi": 200,
}
_COMMENT_FORMS = ("kn", "en", "kn", "hi")
_LONGEST = 22
_TAGGED = [
    "a BIS-tagged Kannada corpus (credited to LTRC, IIIT Hyderabad)",
    "UD Hindi HDTB (Bhat, Zeman and the Hindi treebank team; CC BY-NC-SA 4.0)",
    "UD English EWT (Silveira, Dozat, Manning and others; CC BY-SA 4.0)",
]


def tagged(data: Data, language: str) -> list[list[Word]]:
    short = [s for s in corpora.read(data, language, "train") if len(s) <= _LONGEST]
    return random.Random(0).sample(short, TAGGED_SENTENCES[language])


def sentiment_head() -> Model:
    rows = random.Random(0).sample([row for row in comments("train") if "hi" in row], COMMENTS)
    texts = [row[_COMMENT_FORMS[at % len(_COMMENT_FORMS)]] for at, row in enumerate(rows)]
    return kbert.fit_sentiment(texts, [row["label"] for row in rows])


def aspect_head(data: Data) -> Model:
    examples = [
        example
        for name, count in ASPECT_TEXTS.items()
        for example in aspect_sets.sample(
            [e for e in aspect_sets.training(data, name) if e.aspects], count
        )
    ]
    return kbert.fit_aspects(examples)


def main() -> None:
    data = Data.from_arguments(__doc__)
    heads = [aspect_head(data), sentiment_head()]
    heads += [kbert.fit_tags(tagged(data, code), f"tags-{code}") for code in TAGGED_SENTENCES]
    card = Card(
        "K-BERT heads for tags, sentiment and aspect polarity, each learnt from a small sample",
        [
            *aspect_sets.CREDITS,
            *_TAGGED,
            "Model-written, model-labelled comments",
        ],
        "research only: several of the sets state no licence",
    )
    model = replace(reduce(kbert.joined, heads), card=card)
    model.save(SHIPPED / kbert.KIND)
    test = aspect_sets.held_out(data, aspect_sets.KANNADA, "test")
    judged = aspects([e.text for e in test], [e.aspects for e in test], method="kbert")
    quality = {f"{aspect_sets.KANNADA} polarity": round(polarity_accuracy(test, judged), 1)}
    replace(model, card=replace(card, quality=quality)).save(SHIPPED / kbert.KIND)


if __name__ == "__main__":
    main()
