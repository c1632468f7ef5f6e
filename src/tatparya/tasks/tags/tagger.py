"""One language's tagger: a network or linear model, TnT and the lemmatiser."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.models.folder import SHIPPED, Card, Model, named, part
from tatparya.models.hashed_linear import HashedLinear
from tatparya.models.hashes import HashTable
from tatparya.models.window import Window
from tatparya.models.word_features import NO_HINTS, word_features
from tatparya.tasks import paper
from tatparya.tasks.tags import context
from tatparya.tasks.tags.conllu import Sentence, Word, parse
from tatparya.tasks.tags.lemmas import Lemmatiser
from tatparya.text.words import Words

KIND = "tagger"
MOST_LABELS = 1000


@dataclass(frozen=True)
class Tagger:
    """A trained tagger. Pass it, or the folder it is saved in, as `tag`'s `model`."""

    model: Model

    @classmethod
    def fit(
        cls,
        sentences: Sequence[Sentence],
        *,
        counted: Sequence[Sentence] = (),
        hints: HashTable = NO_HINTS,
        lemmatiser: Lemmatiser | None = None,
        learn: Callable[..., Window | HashedLinear] = context.fit,
    ) -> "Tagger":
        """Learn from sentences of words with `text`, `pos`, `xpos` and `lemma`.

        If `counted` is given, TnT learns from it instead; it must have no other tags.
        """
        sentences = [sentence for sentence in sentences if sentence]
        flat = [word for sentence in sentences for word in sentence]
        labels = [label for label, _ in Counter((w.pos, w.xpos) for w in flat).most_common()]
        if not 1 < len(labels) <= MOST_LABELS:
            raise TatparyaError(
                f"a tagger needs 2 to {MOST_LABELS} different tags, and these words have "
                f"{len(labels)}"
            )
        words, gold = _numbered(sentences, labels)
        model = learn(word_features(words, hints), words.ids, words.lengths, gold)
        arrays = (
            named("network" if isinstance(model, Window) else "linear", model.arrays())
            | named("hints", vars(hints))
            | named(
                "tnt", paper("tnt").Counts.of(*_numbered(counted or sentences, labels)).arrays()
            )
            | named("lemmas", (lemmatiser or Lemmatiser.fit(flat)).arrays())
        )
        card = Card(f"Tags and lemmas, learnt from {len(flat):,} words")
        return cls(Model(KIND, card, {"labels": labels}, arrays))

    def save(self, folder: str | Path, card: Card | None = None) -> None:
        replace(self.model, card=card or self.model.card).save(folder)

    @classmethod
    def load(cls, folder: str | Path) -> "Tagger":
        return cls(Model.load(folder, KIND))

    @cached_property
    def labels(self) -> np.ndarray:
        """Each label's Universal tag and corpus tag."""
        return np.array(self.model.settings["labels"], object)

    @cached_property
    def _predict(self) -> Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]:
        if linear := part("linear", self.model.arrays):
            return partial(context.predict, HashedLinear.from_arrays(linear))
        return Window.from_arrays(part("network", self.model.arrays)).predict

    @cached_property
    def _hints(self) -> HashTable:
        return HashTable(**part("hints", self.model.arrays))

    @cached_property
    def _tnt(self) -> Callable[..., Any]:
        tnt = paper("tnt")
        return cache(partial(tnt.TnT, tnt.Counts.from_arrays(part("tnt", self.model.arrays))))

    @cached_property
    def _lemmatiser(self) -> Lemmatiser:
        return Lemmatiser.from_arrays(part("lemmas", self.model.arrays))

    def label(self, words: Words, method: str | None = None) -> np.ndarray:
        """Each word's row of `labels`."""
        if method:
            return self._tnt(grouped=method == "tnt-grouped").label(words)
        return self._predict(word_features(words, self._hints), words.ids, words.lengths)

    def annotate(self, words: Words, method: str | None = None) -> np.ndarray:
        """Three rows: each word's Universal tag, corpus tag and lemma."""
        labels = self.label(words, method)
        pairs, inverse = np.unique(words.ids * len(self.labels) + labels, return_inverse=True)
        ids, pair_labels = np.divmod(pairs, len(self.labels))
        found = np.empty((3, len(pairs)), object)
        found[:2] = self.labels.take(pair_labels, axis=0).T
        texts, keys = (
            [*map(each.__getitem__, ids.tolist())] for each in (words.spellings, words.keys)
        )
        found[2] = self._lemmatiser.lemmas(texts, keys, found[0].tolist())
        return found.take(inverse, axis=1)

    def score(self, sentences: Sequence[Sentence], method: str | None = None) -> dict[str, float]:
        """The percentage right of `pos`, `xpos` and `lemma`, where the sentences give them."""
        found = self.annotate(Words.of([[word.text for word in s] for s in sentences]), method)
        gold = np.array([word[1:4] for sentence in sentences for word in sentence], object).T
        return {
            name: 100 * float(np.mean((ours == theirs)[theirs != ""]))
            for name, ours, theirs in zip(Word._fields[1:], found, gold, strict=False)
            if any(theirs)
        }


def train_tagger(text: str) -> Tagger:
    """A tagger learnt from tagged sentences.

    Parameters
    ----------
    text
        The contents of a CoNLL-U file.
    """
    return Tagger.fit(parse(text))


def _numbered(
    sentences: Sequence[Sentence], labels: list[tuple[str, str]]
) -> tuple[Words, np.ndarray]:
    numbers = {label: number for number, label in enumerate(labels)}
    gold = [numbers[word.pos, word.xpos] for sentence in sentences for word in sentence]
    return Words.of([[word.text for word in sentence] for sentence in sentences]), np.array(gold)


@cache
def shipped(language: str) -> Tagger:
    return Tagger.load(SHIPPED / f"tags-{language}")
