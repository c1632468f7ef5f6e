"""Everyday roman to a native script: a network's guesses, ranked again by a vocabulary."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from tatparya.lang import LANGUAGES
from tatparya.models.folder import SHIPPED, Model, named, pack_words, part, unpack_words
from tatparya.models.hashes import Table
from tatparya.models.memo import Memo
from tatparya.models.window import Window
from tatparya.tasks.translit.guesses import Guesses, guess
from tatparya.tasks.translit.vocabulary import Vocabulary
from tatparya.text.normalize import normalize
from tatparya.text.scripts import rewriter, to_script
from tatparya.text.sounds import from_sounds

KIND = "transliteration"
_WORDS_AT_ONCE = 256
_HELD = 2**16
# A nukta belongs on a consonant, and a nasal or visarga after a vowel.
_tidy = rewriter([("(?<![क-ह])़", ""), ("(?<=^|[क-हँंः़])[ँंः]+", "")])


@dataclass(frozen=True)
class Reader:
    language: str
    network: Window
    chunks: np.ndarray  # the sounds of each of the network's labels
    vocabulary: Vocabulary
    weights: np.ndarray  # of the columns of `evidence`
    common: dict[str, str]  # the commonest words, which are looked up

    def read(self, words: Iterable[str]) -> dict[str, str]:
        """Each word, which has only the letters a to z, in the native script."""
        distinct = set(words)
        found = {word: self.common[word] for word in distinct if word in self.common}
        return found | self._guessed(list(distinct - found.keys()))

    @cached_property
    def _guessed(self) -> Memo[str, str]:
        return Memo(self._best, _HELD)

    def _best(self, words: list[str]) -> list[str]:
        found: dict[str, str] = {}
        for group, guesses in self.guesses(words):
            order = np.lexsort((-(self.evidence(guesses) @ self.weights), guesses.words))
            best = order[np.searchsorted(guesses.words, np.arange(len(group)))]
            spelt = self._spell([guesses.sounds[number] for number in best.tolist()])
            found.update(zip(group, spelt, strict=True))
        return [found[word] or word for word in words]

    def guesses(self, words: Iterable[str]) -> Iterator[tuple[list[str], Guesses]]:
        waiting = sorted(sorted(words), key=len, reverse=True)
        for start in range(0, len(waiting), _WORDS_AT_ONCE):
            group = waiting[start : start + _WORDS_AT_ONCE]
            yield group, guess(self.network, self.chunks, group)

    def evidence(self, guesses: Guesses) -> np.ndarray:
        evidence = np.c_[guesses.scores, self.vocabulary.evidence(guesses.sounds)]
        evidence[[not sounds for sounds in guesses.sounds], 0] = -1000
        return evidence

    def _spell(self, sounds: list[str]) -> list[str]:
        native = from_sounds(_tidy("\n".join(sounds)))
        return normalize(to_script(native, LANGUAGES[self.language].script)).split("\n")

    def arrays(self) -> dict[str, np.ndarray]:
        return {
            **named("network", self.network.arrays()),
            **named("words", vars(self.vocabulary.words)),
            **named("ngrams", vars(self.vocabulary.ngrams)),
            "chunks": pack_words(self.chunks.tolist()),
            "weights": self.weights,
            "common_roman": pack_words(list(self.common)),
            "common_native": pack_words(list(self.common.values())),
        }


@cache
def shipped(language: str) -> Reader:
    arrays = Model.load(SHIPPED / f"translit-{language}", KIND).arrays
    common = (unpack_words(arrays[f"common_{side}"]) for side in ("roman", "native"))
    return Reader(
        language,
        Window.from_arrays(part("network", arrays)),
        np.array(unpack_words(arrays["chunks"]), object),
        Vocabulary(Table(**part("words", arrays)), Table(**part("ngrams", arrays))),
        arrays["weights"],
        dict(zip(*common, strict=True)),
    )
