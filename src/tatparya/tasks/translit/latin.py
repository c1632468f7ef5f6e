"""Latin words, everyday or ISO 15919, in a native script."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import regex

from tatparya.lang import LANGUAGES
from tatparya.models.folder import SHIPPED, Model, named, pack_words, part, unpack_words
from tatparya.models.hashes import HashTable
from tatparya.models.memo import Memo
from tatparya.models.window import Window
from tatparya.tasks.translit.decoding import Hypotheses, NgramModel, beam_search
from tatparya.text import iso
from tatparya.text.normalize import normalize
from tatparya.text.scripts import rewriter, to_script
from tatparya.text.sounds import from_sounds
from tatparya.text.words import Words

KIND = "transliteration"
_WORDS_AT_ONCE = 256
_HELD = 2**16
# A nukta belongs on a consonant, and a nasal or visarga after a vowel.
_tidy = rewriter([("(?<![क-ह])़", ""), ("(?<=^|[क-हँंः़])[ँंः]+", "")])
LONGEST = 40
_EVERYDAY = regex.compile(f"[a-z]{{1,{LONGEST}}}")
_TELLING = regex.compile(iso.TELLING)


@dataclass(frozen=True)
class Transliterator:
    """Everyday roman to a native script: a network's readings, ranked again by a language model."""

    language: str
    network: Window
    chunks: np.ndarray  # the sounds of each of the network's labels
    language_model: NgramModel
    weights: np.ndarray  # of the columns of `features`
    common: dict[str, str]  # the commonest words, which are looked up

    def read(self, words: Iterable[str]) -> dict[str, str]:
        """Each word, which has only the letters a to z, in the native script."""
        distinct = set(words)
        found = {word: self.common[word] for word in distinct if word in self.common}
        return found | self._decoded(list(distinct - found.keys()))

    @cached_property
    def _decoded(self) -> Memo[str, str]:
        return Memo(self._best, _HELD)

    def _best(self, words: list[str]) -> list[str]:
        found: dict[str, str] = {}
        for group, hypotheses in self.hypotheses(words):
            order = np.lexsort((-(self.features(hypotheses) @ self.weights), hypotheses.words))
            best = order[np.searchsorted(hypotheses.words, np.arange(len(group)))]
            spelt = self._spell([hypotheses.sounds[number] for number in best.tolist()])
            found.update(zip(group, spelt, strict=True))
        return [found[word] or word for word in words]

    def hypotheses(self, words: Iterable[str]) -> Iterator[tuple[list[str], Hypotheses]]:
        waiting = sorted(sorted(words), key=len, reverse=True)
        for start in range(0, len(waiting), _WORDS_AT_ONCE):
            group = waiting[start : start + _WORDS_AT_ONCE]
            yield group, beam_search(self.network, self.chunks, group)

    def features(self, hypotheses: Hypotheses) -> np.ndarray:
        features = np.c_[hypotheses.scores, self.language_model.features(hypotheses.sounds)]
        features[[not sounds for sounds in hypotheses.sounds], 0] = -1000
        return features

    def _spell(self, sounds: list[str]) -> list[str]:
        native = from_sounds(_tidy("\n".join(sounds)))
        return normalize(to_script(native, LANGUAGES[self.language].script)).split("\n")

    def arrays(self) -> dict[str, np.ndarray]:
        return {
            **named("network", self.network.arrays()),
            **named("words", _packed(self.language_model.words)),
            **named("ngrams", _packed(self.language_model.ngrams)),
            "chunks": pack_words(self.chunks.tolist()),
            "weights": self.weights,
            "common_roman": pack_words(list(self.common)),
            "common_native": pack_words(list(self.common.values())),
        }


def _packed(table: HashTable) -> dict[str, np.ndarray]:
    """The gaps between sorted hashes, byte by byte, compress far better than the hashes."""
    gaps = np.diff(table.hashes, prepend=0).astype("<u4")
    return {"gaps": gaps.view(np.uint8).reshape(-1, 4).T, "values": table.values}


def _unpacked(arrays: dict[str, np.ndarray]) -> HashTable:
    gaps = np.ascontiguousarray(arrays["gaps"].T).view("<u4").ravel()
    return HashTable(gaps.cumsum(dtype=np.uint32), arrays["values"])


@cache
def shipped(language: str) -> Transliterator:
    arrays = Model.load(SHIPPED / f"translit-{language}", KIND).arrays
    common = (unpack_words(arrays[f"common_{side}"]) for side in ("roman", "native"))
    return Transliterator(
        language,
        Window.from_arrays(part("network", arrays)),
        np.array(unpack_words(arrays["chunks"]), object),
        NgramModel(*(_unpacked(part(name, arrays)) for name in ("words", "ngrams"))),
        arrays["weights"],
        dict(zip(*common, strict=True)),
    )


def to_native(words: np.ndarray, is_iso: np.ndarray, language: str) -> list[str]:
    """Each word in the script of a language, or as it is if it cannot be read."""
    in_iso = {word: _from_iso(word, language) for word in set(words[is_iso])}
    others = _read(list(set(words[~is_iso])), language)
    return [
        (in_iso if marked else others)[word] for word, marked in zip(words, is_iso, strict=True)
    ]


def _read(words: list[str], language: str) -> dict[str, str]:
    keys = Words.of([words]).keys
    everyday = list(filter(_EVERYDAY.fullmatch, keys))
    read = shipped(language).read(everyday) if everyday else {}
    return {
        word: _from_iso(word, language) if _TELLING.search(key) else read.get(key, word)
        for word, key in zip(words, keys, strict=True)
    }


def _from_iso(word: str, language: str) -> str:
    composed = unicodedata.normalize("NFC", word)
    return iso.WORD.sub(lambda letters: iso.from_iso(letters[0], LANGUAGES[language]), composed)
