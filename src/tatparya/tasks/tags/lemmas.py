"""Lemmas: looked up for a known word, and guessed from its ending for any other."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from os.path import commonprefix

import numpy as np

from tatparya.models.folder import pack_words, unpack_words
from tatparya.tasks.tags.corpus import Word
from tatparya.text.normalize import normalize
from tatparya.text.words import Words

_CONTEXT = 4  # letters before the part that changes
_LONGEST_ENDING = 14
_SMALLEST_SHARE = 0.1
_KEEP = "0 "
_INFLECTED_NUMBER = re.compile(r"\d[\d.,:/-]*(?=[ಅ-ಹ])")
_LOOSE_SIGN = re.compile("[^क-ह़ಕ-ಹ಼][ा-्ಾ-್]")
_AS_WRITTEN = frozenset({"PROPN", "NUM", "PUNCT", "SYM", "X"})


@dataclass(frozen=True)
class Lemmatiser:
    """An edit is how many letters to cut from a word's end, a space, and what to add."""

    lexicon: dict[str, str]  # "POS key": edit
    endings: dict[str, str]  # "POS ending": edits, likeliest first, with "|" between
    known: frozenset[str]  # a guess that gives one of these is preferred

    @classmethod
    def fit(cls, examples: Sequence[Word]) -> "Lemmatiser":
        counted = Counter(word for word in examples if word.lemma)
        words = Words.of([[word.text for word in counted]])
        lemmas: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for key, (word, count) in zip(words.keys.gather(words.ids), counted.items(), strict=True):
            lemmas[word.pos, key][normalize(word.lemma)] += count
        best = {entry: counts.most_common(1)[0][0] for entry, counts in sorted(lemmas.items())}
        return cls(
            {f"{pos} {key}": _edit(key, lemma) for (pos, key), lemma in best.items()},
            _learn_endings(best),
            frozenset(lemma.lower() for lemma in best.values()),
        )

    def lemma(self, text: str, key: str, pos: str) -> str:
        edit = self.lexicon.get(f"{pos} {key}")
        if edit is None:
            lemma = self._guess(key, pos)
        else:
            lemma = key if edit == _KEEP else _apply(edit, key)
        if pos in _AS_WRITTEN and text != key and key.startswith(lemma):
            written = text if text.isascii() else normalize(text)
            return (written if lemma == key else written[: len(lemma)]) or text
        return lemma or text

    def _guess(self, key: str, pos: str) -> str:
        if number := _INFLECTED_NUMBER.match(key):
            return number[0]
        first = ""
        for start in range(max(len(key) - _LONGEST_ENDING, 1), len(key) + 1):
            if edits := self.endings.get(f"{pos} {key[start:]}"):
                guesses = [_apply(edit, key) for edit in edits.split("|")]
                for guess in guesses:
                    if guess in self.known:
                        return guess
                if first:
                    break
                first = guesses[0]
        return first if first and not _LOOSE_SIGN.search(first) else key

    def arrays(self) -> dict[str, np.ndarray]:
        parts = {
            "words": self.lexicon,
            "word_edits": self.lexicon.values(),
            "endings": self.endings,
            "ending_edits": self.endings.values(),
            "known": sorted(self.known),
        }
        return {name: pack_words(list(part)) for name, part in parts.items()}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> "Lemmatiser":
        parts = {name: unpack_words(array) for name, array in arrays.items()}
        return cls(
            dict(zip(parts["words"], parts["word_edits"], strict=True)),
            dict(zip(parts["endings"], parts["ending_edits"], strict=True)),
            frozenset(parts["known"]),
        )


def _edit(key: str, lemma: str) -> str:
    kept = len(commonprefix([key, lemma]))  # noqa: RUF071
    return f"{len(key) - kept} {lemma[kept:]}"


def _apply(edit: str, key: str) -> str:
    cut, _, added = edit.partition(" ")
    return key[: len(key) - int(cut)] + added


def _learn_endings(lemmas: dict[tuple[str, str], str]) -> dict[str, str]:
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (pos, key), lemma in lemmas.items():
        edit = _edit(key, lemma.lower())
        for size in range(int(edit.partition(" ")[0]), min(len(key), _LONGEST_ENDING + 1)):
            if "|" not in edit:
                counts[pos, key[len(key) - size :]][edit] += 1
    endings = {}
    for (pos, ending), edits in sorted(counts.items()):
        floor = _SMALLEST_SHARE * edits.total()
        likely = [edit for edit, count in edits.most_common(4) if count >= floor]
        cut = max((int(edit.partition(" ")[0]) for edit in likely), default=0)
        if edits.total() > 1 and likely and len(ending) <= cut + _CONTEXT:
            endings[f"{pos} {ending}"] = "|".join(likely)
    return endings
