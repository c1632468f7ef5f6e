"""Train the coarse word classes that keywords and duplicates rest on."""

import random

import numpy as np

from tatparya.models import word_classes
from tatparya.models.folder import SHIPPED, Card, Model
from tatparya.models.window import Window
from tatparya.models.word_classes import ADJECTIVE, KIND, NAME, NOUN, OTHER, VERB
from tatparya.text.tokens import Batch
from training.data import Data, Row
from training.romanise import Romaniser
from training.window import Plan, fit

SETS = {
    "english-ewt": "UD English EWT (Silveira, Dozat, Manning and others), CC BY-SA 4.0",
    "hindi-hdtb": "Hindi Dependency Treebank (IIIT Hyderabad), CC BY-NC-SA 4.0",
    "kannada-bis": "Kannada BIS-tagged text (probably LTRC, IIIT Hyderabad), no licence stated",
    "kannada-kasthuri": "Kannada tagged sentences (adrsh18), no licence stated",
    "hinglish-language-icon": "ICON 2016 code-mixed tags (Amitava Das), no licence stated",
}
PLAN = Plan(
    width=16,
    layers=2,
    epochs=4,
    items_a_step=1500,
    rate=0.01,
    vector_rate=0.1,
    dropout=0.05,
    fewest=5,
)
# By the start of a tag, in any of the sets' tag sets. The first that matches wins.
_CLASSES = {
    NAME: ("PROPN", "NNP", "N_NNP"),
    NOUN: ("NOUN", "NN", "N_NN", "G_N"),
    ADJECTIVE: ("ADJ", "JJ", "G_J"),
    VERB: ("VERB", "AUX", "VM", "VAUX", "V_", "G_V"),
}
_BEFORE_MODIFIER = ("DET", "ADJ", "ADP", "PUNCT")

Sentence = tuple[list[str], list[int]]


def sentence_of(row: Row) -> Sentence:
    tokens, tags = row["tokens"], row["pos" if "pos" in row else "tags"]
    classes = [next((c for c, s in _CLASSES.items() if tag.startswith(s)), OTHER) for tag in tags]
    for at in range(1, len(tokens) - 1):
        # The participle of "a distributed system" belongs to the phrase.
        between = tags[at - 1] in _BEFORE_MODIFIER and tags[at + 1] == "NOUN"
        if tags[at] == "VERB" and between and tokens[at].endswith("ed"):
            classes[at] = ADJECTIVE
    return tokens, [
        NAME if tag == "ne" else found for tag, found in zip(row["tags"], classes, strict=True)
    ]


def training_sentences(data: Data) -> list[Sentence]:
    """Each set, and copies of part of it as people type: in Latin letters, or in one case."""
    chance, romaniser = random.Random(0), Romaniser(data)
    sentences = []
    for name in SETS:
        for tokens, classes in map(sentence_of, data.train(f"tags/{name}")):
            sentences.append((tokens, classes))
            if chance.random() < 0.4:
                case = chance.choices([str.lower, str.title, str.upper], [16, 3, 1])[0]
                sentences.append(([case(romaniser.text(token)) for token in tokens], classes))
    return sentences


def examples(sentences: list[Sentence]) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Features, their rows, lengths and labels. Our tokeniser may split a corpus's token."""
    batch = Batch([token for tokens, _ in sentences for token in tokens])
    bounds = batch.starts[np.cumsum([0, *(len(tokens) for tokens, _ in sentences)])]
    labels = np.repeat([label for _, labels in sentences for label in labels], batch.lengths)
    labels[~batch.is_word[batch.ids]] = OTHER
    return *word_classes.features(batch), np.diff(bounds), labels


def main(data: Data) -> None:
    arrays = fit(*examples(training_sentences(data)), PLAN).arrays()
    quality = {}
    for name in SETS:
        *inputs, labels = examples(list(map(sentence_of, data.rows(f"tags/{name}", "test"))))
        right = Window.from_arrays(arrays).predict(*inputs) == labels
        quality[f"accuracy on {name} test"] = round(100 * float(right.mean()), 1)
    card = Card(
        "Noun, name, adjective, verb or other, for each token of any of the five language forms.",
        [*SETS.values(), "Spellings from Dakshina (Google) and Aksharantar (AI4Bharat)"],
        "research only",
        quality,
    )
    Model(KIND, card, arrays=arrays).save(SHIPPED / KIND)
    print(quality)


if __name__ == "__main__":
    main(Data.from_arguments(__doc__))
