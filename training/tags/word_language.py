"""The network that says whether a Latin word is English, Hindi or Kannada."""

import random
from collections import Counter
from collections.abc import Iterator

import numpy as np

from tatparya.lang import FORMS, word_list
from tatparya.models.folder import SHIPPED, Card, Model
from tatparya.models.word_features import word_features
from tatparya.tasks.word_language import EN, KIND, by_script
from tatparya.text.tokens import Batch, tokenize
from tatparya.text.words import Words
from training import window
from training.data import Data, written
from training.romanise import Romaniser
from training.translit.words import running_texts
from training.window import UNLABELLED, Plan

LABELLED = ("tags/hinglish-language-swami", "tags/hinglish-language-icon")
PLAN = Plan(
    width=16, epochs=4, items_a_step=1500, rate=0.01, dropout=0.1, vector_rate=0.1, fewest=12
)
_LABELS = {"en": 0, "hi": 1, "kn": 2}
_SAMPLE = 5000
_ALSO_ENGLISH = {
    "hi": "to me main the is do par log bar use he so band din lag mat pad",
    "kn": "mane hole bale tale mare nod ant",
}
_CARD = Card(
    "Each Latin word's language: English, Hindi or Kannada",
    [
        "Hinglish tweets with word languages (Swami et al.; in a GPL-3.0 repository)",
        "ICON 2016 code-mixed posts (Amitava Das; no licence stated)",
        "the text of UD English EWT (CC BY-SA 4.0), MAMS (Apache-2.0), TweetEval and L3Cube "
        "(CC BY-NC-SA 4.0)",
        "the text of KanCMD (Hande et al.; no licence stated) and model-written comments, "
        "with words labelled by rule",
        "the texts that the transliteration models count, romanised by rule and by Dakshina",
    ],
    "research only",
)

Labelled = list[tuple[str, int]]


def _cut(texts: list[str]) -> list[list[str]]:
    return [[token.text for token in row] for row in tokenize(Batch(texts)) if row]


class Examples:
    """Sentences with a label for each word. Few are labelled by people, so most are made."""

    def __init__(self, data: Data) -> None:
        self.data, self.chance = data, random.Random(0)
        self.comments = [row for row in written("comments/*.tsv") if all(map(row.get, FORMS))]
        clean = data.train_texts("tags/english-ewt") + data.train_texts("aspects/mams")
        self.english = _cut(clean + [row["en"] for row in self.comments])
        self.counts = Counter(word.lower() for sentence in self.english for word in sentence)
        stop = word_list("stop", "en")
        self.content = [w for s in self.english for w in s if w.isalpha() and w.lower() not in stop]

    def all(self) -> Iterator[Labelled]:
        for name in LABELLED:
            for row in self.data.train(name):
                labels = [_LABELS.get(tag, UNLABELLED) for tag in row["tags"]]
                yield list(zip(row["tokens"], labels, strict=True))
        english = self._some(self.english) + self._some(self.english)
        for name in ("sentiment/tweeteval", "topics/l3cube-en"):
            english += _cut(self._some(self.data.train_texts(name)))
        yield from ([(word, 0) for word in sentence] for sentence in english)
        romaniser = Romaniser(self.data)
        for language in ("hi", "kn"):
            typed = [self._by_rule(words, language) for words in self._typed(language)]
            yield from typed
            texts = self._some(running_texts(self.data, language))
            texts += [row[language] for row in self.comments[::3]]
            for words in _cut([romaniser.text(text) for text in texts] + texts[::4]):
                yield self._with_english(words[:25], _LABELS[language])
            for sentence in self._some(typed)[:4000]:
                yield self._within_english(sentence, self.chance.choice(self.english)[:10])

    def _some(self, items: list) -> list:
        return self.chance.sample(items, min(len(items), _SAMPLE))

    def _typed(self, language: str) -> list[list[str]]:
        texts = [row[f"{language}-Latn"] for row in self.comments]
        if language == "kn":
            rows = self.data.train("sentiment/kannada-codemix")
            texts += [row["text"] for row in rows if row["label"] != "not-Kannada"]
        return _cut(texts)

    def _by_rule(self, words: list[str], language: str) -> Labelled:
        """A word that English text has is English, unless it is a common word of the language."""
        common = word_list("stop", f"{language}-Latn") | set(_ALSO_ENGLISH[language].split())

        def label(key: str) -> int:
            if key in common or not (self.counts[key] or self.counts[key.removesuffix("s")]):
                return _LABELS[language]
            return 0 if len(key) > 3 or self.counts[key] > 15 else UNLABELLED

        return [(word, label(word.lower())) for word in words]

    def _with_english(self, words: list[str], label: int) -> Labelled:
        share = self.chance.choice([0, 0.1, 0.3])
        if self.chance.random() < 0.4:
            words[0] = words[0].capitalize()
        return [
            (self.chance.choice(self.content), 0) if self.chance.random() < share else (word, label)
            for word in words
        ]

    def _within_english(self, sentence: Labelled, english: list[str]) -> Labelled:
        """An English sentence with one long Indic word in it, or an Indic sentence at one end."""
        host = [(word, 0) for word in english]
        long = [(word, label) for word, label in sentence if label > 0 and len(word) > 4]
        if long and self.chance.random() < 0.7:
            host.insert(self.chance.randint(0, len(host) + 3), self.chance.choice(long))
            return host
        return self.chance.choice([host + sentence, sentence + host])


def train(data: Data) -> None:
    sentences = [sentence for sentence in Examples(data).all() if sentence]
    words = Words.of([[word for word, _ in sentence] for sentence in sentences])
    labels = np.array([label for sentence in sentences for _, label in sentence])
    labels[by_script(words)[words.ids] != EN] = UNLABELLED
    network = window.fit(word_features(words), words.ids, words.lengths, labels, PLAN)
    Model(KIND, _CARD, {"labels": ["en", "hi-Latn", "kn-Latn"]}, network.arrays()).save(
        SHIPPED / "word-language"
    )
