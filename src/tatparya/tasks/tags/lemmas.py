"""Lemmas: looked up for a known word, and guessed from its ending for any other."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from os.path import commonprefix

import numpy as np

from tatparya.lang import LANGUAGES, SCRIPTS
from tatparya.models.folder import pack_words, unpack_words
from tatparya.tasks.tags.conllu import Word
from tatparya.text.normalize import normalize
from tatparya.text.words import Words

_CONTEXT = 4  # letters before the part that changes
_LONGEST_ENDING = 14
_SMALLEST_SHARE = 0.1
_ENDING_LETTERS = "".join(x.script.letters for x in LANGUAGES.values() if x.agglutinative)
_INFLECTED_NUMBER = re.compile(rf"\d[\d.,:/-]*(?=[{_ENDING_LETTERS}])")
_CONSONANTS = "".join("".join(script.consonants.values()) for script in SCRIPTS)
_SIGNS = "".join("".join(script.vowel_signs.values()) + script.virama for script in SCRIPTS)
_LOOSE_SIGN = re.compile(f"[^{_CONSONANTS}][{_SIGNS}]")
_AS_WRITTEN = frozenset({"PROPN", "NUM", "PUNCT", "SYM", "X"})

Edit = tuple[slice, str]  # what to keep of a word, and what to add


@dataclass(frozen=True)
class Lemmatiser:
    """A stored edit is how many letters to cut from a word's end, a space, and what to add."""

    lexicon: dict[str, str]  # "POS key": edit
    endings: dict[str, str]  # "POS ending": edits, likeliest first, with "|" between
    known: frozenset[str]  # a guess that gives one of these is preferred

    @classmethod
    def fit(cls, examples: Sequence[Word]) -> "Lemmatiser":
        counted = Counter(word for word in examples if word.lemma)
        words = Words.of([[word.text for word in counted]])
        lemmas: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for at, (word, count) in zip(words.ids.tolist(), counted.items(), strict=True):
            lemmas[word.pos, words.keys[at]][normalize(word.lemma)] += count
        best = {entry: counts.most_common(1)[0][0] for entry, counts in sorted(lemmas.items())}
        return cls(
            {f"{pos} {key}": _edit(key, lemma) for (pos, key), lemma in best.items()},
            _learn_endings(best),
            frozenset(lemma.lower() for lemma in best.values()),
        )

    def lemmas(self, texts: list[str], keys: list[str], tags: list[str]) -> list[str]:
        """The lemma of each word, given as written, folded, and by its Universal tag."""
        edits = map(self._word_edits.get, map(" ".join, zip(tags, keys, strict=True)))
        lemmas = [
            key[edit[0]] + edit[1] if edit else self._guess(key, pos)
            for key, pos, edit in zip(keys, tags, edits, strict=True)
        ]
        return [
            _as_written(lemma, text, key) if pos in _AS_WRITTEN and text != key else lemma or text
            for lemma, text, key, pos in zip(lemmas, texts, keys, tags, strict=True)
        ]

    @cached_property
    def _word_edits(self) -> dict[str, Edit]:
        parsed = {edit: _parse(edit) for edit in set(self.lexicon.values())}
        return dict(zip(self.lexicon, map(parsed.__getitem__, self.lexicon.values()), strict=True))

    @cached_property
    def _ending_edits(self) -> dict[str, dict[str, list[Edit]]]:
        """By tag and ending."""
        parsed = {edits: list(map(_parse, edits.split("|"))) for edits in {*self.endings.values()}}
        by_tag: dict[str, dict[str, list[Edit]]] = defaultdict(dict)
        for entry, edits in self.endings.items():
            pos, _, ending = entry.partition(" ")
            by_tag[pos][ending] = parsed[edits]
        return dict(by_tag)

    def _guess(self, key: str, pos: str) -> str:
        """By the two longest endings that have edits."""
        if number := _INFLECTED_NUMBER.match(key):
            return number[0]
        endings, first = self._ending_edits.get(pos, {}), ""
        for start in range(max(len(key) - _LONGEST_ENDING, 1), len(key) + 1):
            if edits := endings.get(key[start:]):
                for kept, added in edits:
                    if key[kept] + added in self.known:
                        return key[kept] + added
                if first:
                    break
                first = key[edits[0][0]] + edits[0][1]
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


def _parse(edit: str) -> Edit:
    cut, _, added = edit.partition(" ")
    return slice(-int(cut) or None), added


def _as_written(lemma: str, text: str, key: str) -> str:
    """The lemma of a name, number or mark, with the word's own capitals."""
    if not key.startswith(lemma):
        return lemma
    written = text if text.isascii() else normalize(text)
    return (written if lemma == key else written[: len(lemma)]) or text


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
