"""Further examples that need no new label: retyped, reworded, romanised, translated, joined."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from tatparya.lang import LANGUAGES, negators, word_list
from tatparya.models import static
from tatparya.models.reading import HEADS, LONGEST_PASSAGE, NEUTRAL
from tatparya.tasks import language
from tatparya.text.iso import to_iso
from tatparya.text.normalize import normalize
from tatparya.text.tokens import Batch
from training.data import Data, written
from training.open_data import FURTHER
from training.reading.examples import Example, opinions, reworded
from training.reading.typing_noise import Typist
from training.romanise import Romaniser

_NEIGHBOURS, _LEAST_COSINE, _MOST_WORDS = 6, 0.55, 60_000
_TRANSLATED_WEIGHT = 0.7
# The kinds of variant that are translated word by word, and into what.
_TARGETS = {"translated": ["hi", "kn"], "further": FURTHER, "further romanised": FURTHER}
_SWAPPED = 0.3  # of the examples that have a listed word of opinion


class Variants:
    def __init__(self, data: Data, corpus: Sequence[Example], seed: int = 0) -> None:
        self.chance = random.Random(seed)
        self.typist, self.romaniser = Typist(self.chance), Romaniser(data)
        batch = Batch([example.text for example in corpus])
        self.forms = dict(zip(batch.texts, language.run(batch), strict=True))
        counts: dict[str, Counter[str]] = {code: Counter() for code in LANGUAGES}
        for example in corpus:
            if (form := self.forms[example.text]) in counts:
                own = (word for word in example.words if word.isascii() == (form == "en"))
                counts[form].update(word.lower() for word in own if word[0].isalpha())
        self.by_side: dict[tuple[str | None, tuple[str, bool]], list[str]] = {}
        for code in LANGUAGES:
            for row in written(f"polarity/{code}.tsv"):
                for word in row["words"].split(","):
                    if opinions().get(word) == row["label"]:
                        side = row["label"], (code, word.isascii())
                        self.by_side.setdefault(side, []).append(word)
        words = {code: [w for w, _ in own.most_common(_MOST_WORDS)] for code, own in counts.items()}
        self._dictionary = cache(partial(_dictionary, words))

    def is_native(self, example: Example) -> bool:
        return self.forms[example.text] in LANGUAGES

    def of(self, originals: Sequence[Example], shares: dict[str, int]) -> list[Example]:
        """Each example as it is, or as some variant. `shares` weighs the kinds."""
        clean, changed, wordings = [], [], []
        kinds = self.chance.choices(list(shares), list(shares.values()), k=len(originals))
        for example, kind in zip(originals, kinds, strict=True):
            form, words = self.forms[example.text], example.words
            if self.chance.random() < _SWAPPED:
                words = self._swapped(words, form)
            if kind in _TARGETS and form in LANGUAGES and len(words) > 2:
                code = self.chance.choice([code for code in _TARGETS[kind] if code != form])
                words = self._translated(words, self._dictionary(form, code))
                if kind == "further romanised":
                    words = self._romanised(words, code)
                example = example._replace(targets=example.targets * _TRANSLATED_WEIGHT)
            elif kind == "romanised" and form in LANGUAGES and form != "en":
                words = self._romanised(words, form)
            elif kind == "iso" and form in LANGUAGES and form != "en":
                words = [to_iso(normalize(word)) for word in words]
            elif kind == "retyped":
                words = self.typist.retype(words)
            elif words == example.words:
                clean.append(example)
                continue
            changed.append(example)
            wordings.append(words)
        return clean + reworded(changed, wordings)

    def _swapped(self, words: list[str], form: str) -> list[str]:
        """Each word of opinion gives way to another of its side, to give rare ones a context."""
        found = []
        for word in words:
            side = opinions().get(word.lower())
            own = self.by_side.get((side, _list_of(word, form)), []) if word[0].isalpha() else []
            found.append(self.chance.choice(own or [word]))
        return found

    def _romanised(self, words: list[str], code: str) -> list[str]:
        return [word if word.isascii() else self.romaniser.text(word, code) for word in words]

    def _translated(self, words: list[str], dictionary: dict[str, list[str]]) -> list[str]:
        return [self.chance.choice(dictionary.get(word.lower()) or [word]) for word in words]

    def joined(self, originals: Sequence[Example], count: int) -> list[Example]:
        """Runs of two to five examples of one form, as one longer text."""
        by_form: dict[str, list[Example]] = {}
        for example in originals:
            by_form.setdefault(self.forms[example.text], []).append(example)
        runs, wordings = [], []
        for first in self.chance.choices(originals, k=count):
            more = self.chance.choice([1, 1, 1, 2, 2, 4])
            parts = [first, *self.chance.choices(by_form[self.forms[first.text]], k=more)]
            words = [word for part in parts for word in part.words]
            if len(words) <= LONGEST_PASSAGE:
                issues = np.concatenate([part.issues for part in parts])
                runs.append(Example("", words, _joined_targets(parts), issues))
                wordings.append(self.typist.retype(words) if len(runs) % 3 == 0 else words)
        return reworded(runs, wordings)


def _list_of(word: str, form: str) -> tuple[str, bool]:
    """The language whose list has words like this one, and whether they are in Latin letters."""
    return ("en" if word.lower() in _english_opinions() else form[:2]), word.isascii()


@cache
def _english_opinions() -> set[str]:
    return {word for row in written("polarity/en.tsv") for word in row["words"].split(",")}


def _joined_targets(parts: Sequence[Example]) -> np.ndarray:
    """Neutral parts leave a sentiment as it is. Praise with blame, or any sarcasm, has no label."""
    targets = np.concatenate([part.targets for part in parts])
    sentiment, sarcasm = (targets[:, HEADS[name]] for name in ("sentiment", "sarcasm"))
    answers = [part.targets[0, HEADS["sentiment"]][1:] for part in parts]
    polar = [answer for answer in answers if answer.argmax() != NEUTRAL]
    if len({answer.argmax() for answer in polar}) > 1:
        sentiment[:] = 0
    else:
        sentiment[:, 1:] = np.mean(polar or answers, axis=0)
    sarcasm[:, 1:] = 0 if (sarcasm[:, 2] > sarcasm[:, 1]).any() else sarcasm[0, 1:]
    return targets


def _dictionary(words: dict[str, list[str]], source: str, target: str) -> dict[str, list[str]]:
    """Each word's nearest words by static vectors. A stop word is dropped, unless it negates."""
    ours, theirs = (static.vectors().encode(Batch(words[code])) for code in (source, target))
    found = {}
    for start in range(0, len(ours), 1000):
        cosines = ours[start : start + 1000] @ theirs.T
        for word, row in zip(words[source][start:], cosines, strict=False):
            near = np.flatnonzero(row > max(_LEAST_COSINE, row.max() - 0.12))
            found[word] = [words[target][at] for at in near[:_NEIGHBOURS]]
    denials = [word for word in words[target] if word in negators(target)][:3]
    kept = word_list("contrast", source)
    found |= {word: [""] for word in word_list("stop", source) - kept}
    return found | dict.fromkeys(negators(source), denials)
