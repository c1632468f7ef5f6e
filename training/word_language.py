"""The network that says whether a Latin word is English, or which language it is romanised from."""

import random
from collections import Counter
from collections.abc import Iterator

import numpy as np
from wordfreq import zipf_frequency

from tatparya.lang import ROMANISED, word_list
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.word_features import word_features
from tatparya.tasks.word_language import EN, KIND, by_script
from tatparya.text.tokens import Batch, tokenize
from tatparya.text.words import Words
from training import window
from training.data import written
from training.keywords import documents
from training.marked import marked_comments
from training.open_data import CORE, INDIC, WORDFREQ, WRITTEN, OpenData
from training.romanise import Romaniser
from training.translit.words import running_texts
from training.window import UNLABELLED, Plan

PLAN = Plan(
    width=24, epochs=4, items_a_step=1500, rate=0.01, dropout=0.1, vector_rate=0.1, fewest=12
)
_LABELS = {code: number for number, code in enumerate(["en", *INDIC])}
_SAMPLE = 5000
_ALSO_ENGLISH = {
    "hi": "to me main the is do par log bar use he so band din lag mat pad",
    "kn": "mane hole bale tale mare nod ant",
}

Labelled = list[tuple[str, int]]


def _cut(texts: list[str]) -> list[list[str]]:
    return [[token.text for token in row] for row in tokenize(Batch(texts)) if row]


class Examples:
    """Sentences with a label for each word. The labels are given by rule."""

    def __init__(self, data: OpenData) -> None:
        self.data, self.chance = data, random.Random(0)
        self.comments = [row for row in written("comments/*.tsv") if all(row.values())]
        self.marked = marked_comments("train")
        clean = data.prose("en") + data.train_texts("aspects/mams")
        clean += [line for row in documents.own() for line in row["text"].split(". ")]
        self.english = _cut(clean + [row["en"] for row in self.comments])
        self.counts = Counter(word.lower() for sentence in self.english for word in sentence)
        stop = word_list("stop", "en")
        self.content = [w for s in self.english for w in s if w.isalpha() and w.lower() not in stop]

    def all(self) -> Iterator[Labelled]:
        english = [sentence for _ in range(4) for sentence in self._some(self.english)]
        for name in ("sentiment/tweeteval", "sentiment/goemotions"):
            english += _cut(self._some(self.data.train_texts(name)))
        yield from ([(word, 0) for word in sentence] for sentence in english)
        own = _cut([comment.text for comment in self.marked if comment.form == "en"])
        yield from ([(word, self._in_english(word)) for word in sentence] for sentence in own)
        romaniser = Romaniser(self.data)
        for language in INDIC:
            typed = [self._by_rule(words, language) for words in self._typed(language)]
            yield from typed
            texts = self._some(running_texts(self.data, language))
            texts += [row[language] for row in self.comments[::3] if language in row]
            for words in _cut([romaniser.text(text, language) for text in texts] + texts[::4]):
                yield self._with_english(words[:25], _LABELS[language])
            for sentence in self._some(typed)[: 4000 if language in CORE else 1500]:
                yield self._within_english(sentence, self.chance.choice(self.english)[:10])

    def _some(self, items: list) -> list:
        return self.chance.sample(items, min(len(items), _SAMPLE))

    def _typed(self, language: str) -> list[list[str]]:
        form, real = f"{language}-Latn", self.data.typed(language)
        texts = [row[form] for row in self.comments if form in row]
        texts += [comment.text for comment in self.marked if comment.form == form]
        return _cut(texts + real[-_SAMPLE * (3 if language in CORE else 1) :])

    def _in_english(self, word: str) -> int:
        """A word that English lacks may be a slip, a name or a borrowed word."""
        return 0 if zipf_frequency(word, "en") > 2 or not word.islower() else UNLABELLED

    def _by_rule(self, words: list[str], language: str) -> Labelled:
        """A word that English text has is English, unless it is a common word of the language."""
        common = word_list("stop", f"{language}-Latn") | set(
            _ALSO_ENGLISH.get(language, "").split()
        )

        def label(key: str) -> int:
            if key in common:
                return _LABELS[language]
            if not (self.counts[key] or self.counts[key.removesuffix("s")]):
                return _LABELS[language] if zipf_frequency(key, "en") < 3 else UNLABELLED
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


def main() -> None:
    data = OpenData.from_arguments(__doc__)
    sentences = [sentence for sentence in Examples(data).all() if sentence]
    words = Words.of([[word for word, _ in sentence] for sentence in sentences])
    labels = np.array([label for sentence in sentences for _, label in sentence])
    labels[by_script(words)[words.ids] != EN] = UNLABELLED
    network = window.fit(word_features(words), words.ids, words.lengths, labels, PLAN)
    card = data.card("Each Latin word's language: English, or a romanised one", WRITTEN, WORDFREQ)
    settings = {"labels": ["en", *ROMANISED]}
    Model(KIND, card, settings, network.arrays()).save(SHIPPED / "word-language")


if __name__ == "__main__":
    main()
