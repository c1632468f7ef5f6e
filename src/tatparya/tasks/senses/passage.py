"""Texts as the sense methods read them: tagged tokens, spelt as an inventory spells them."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from tatparya.lang import LANGUAGE_OF_SCRIPT, ROMANISED, SCRIPTS
from tatparya.models import static
from tatparya.tasks import language, tags
from tatparya.tasks.translit.latin import to_native
from tatparya.text.lazy import lazy
from tatparya.text.tokens import LINE_BREAKS, Batch, Span, tokenize
from tatparya.wordnet.forms import ADJECTIVE, ADVERB, NOUN, VERB, spellings, token_hashes
from tatparya.wordnet.net import Wordnet, WordSense
from tatparya.wordnet.vocabulary import NO_TERM

# What is worked out about a wordnet is kept for the last few in use.
for_each_wordnet = lru_cache(6)
_PARTS = {
    "NOUN": NOUN,
    "PROPN": NOUN,
    "NUM": NOUN | ADJECTIVE,
    "VERB": VERB,
    "AUX": VERB,
    "ADJ": ADJECTIVE,
    **dict.fromkeys(["ADV", "ADP", "PART", "CCONJ", "SCONJ"], ADVERB),
}


@dataclass(eq=False)
class Passage:
    """One text. `languages` has each token's inventory, or "" for a token that is not a word."""

    batch: Batch
    row: int
    keys: np.ndarray
    spans: list[Span]
    words: list[str]
    languages: list[str]
    _terms: dict[Wordnet, np.ndarray] = field(default_factory=dict)

    @lazy
    def tokens(self) -> list[tags.Token]:
        """The batch is tagged only when some tag is asked for."""
        return tags.run(self.batch)[self.row]

    def parts(self, at: int) -> int:
        """The wordnet parts of speech that fit a token's tag."""
        return _PARTS.get(self.tokens[at].pos, 0)

    def terms(self, wordnet: Wordnet) -> np.ndarray:
        if wordnet not in self._terms:
            term, own = wordnet.vocabulary.term, wordnet.language
            pairs = zip(self.words, self.languages, strict=True)
            found = [term(word) if name == own else NO_TERM for word, name in pairs]
            self._terms[wordnet] = np.array(found, np.int32)
        return self._terms[wordnet]

    def vectors(self, places: np.ndarray) -> np.ndarray:
        """The static vectors of the tokens there; zero for those that are not words."""
        keys = self.keys[places]
        return self.batch.shared(static.vectors().words)[keys] * self.batch.is_word[keys, None]

    @lazy
    def lemmas(self) -> list[str]:
        return spellings([token.lemma.lower() for token in self.tokens])

    @lazy
    def hashes(self) -> np.ndarray:
        """Each token's hash, then that of a sentence end, which index -1 also reaches."""
        return token_hashes([*self.words, "."])


@dataclass(eq=False)
class Target:
    """The word or phrase at tokens `first` to `last`, and the senses to choose among."""

    passage: Passage
    span: Span
    first: int
    last: int
    wordnet: Wordnet
    senses: list[WordSense]

    @lazy
    def synsets(self) -> list[int]:
        return [sense.synset for sense in self.senses]

    def fits_tag(self) -> np.ndarray:
        """For each sense: has it the token's part of speech? All have, if they share one."""
        parts = self.wordnet.parts[self.synsets]
        if len(set(parts)) < 2:
            return np.ones(len(parts), bool)
        return (parts & self.passage.parts(self.last)) > 0


def passages(batch: Batch) -> list[Passage]:
    words = np.array(spellings(batch.key_list), object)
    codes = np.array([*(LANGUAGE_OF_SCRIPT[script].code for script in SCRIPTS), ""])
    scripts = batch.shared(language.word_scripts)
    languages = np.where(batch.is_word, codes[scripts.argmax(axis=1)], "")
    is_break = batch.matches(f"^[{LINE_BREAKS}]")
    found = []
    for row, spans in enumerate(tokenize(batch)):
        keys = batch.ids[batch.starts[row] : batch.starts[row + 1]]
        keys = keys[~is_break[keys]]
        found.append(
            Passage(batch, row, keys, spans, words[keys].tolist(), languages[keys].tolist())
        )
    _read_romanised(found)
    return found


def _read_romanised(read: list[Passage]) -> None:
    """In a romanised text, its language's words are put in its own script."""
    places: dict[str, list[tuple[Passage, int]]] = {x.code: [] for x in ROMANISED.values()}
    for passage in read:
        if "en" not in passage.languages:
            continue
        if passage.batch.shared(language.identify)[passage.row] == "en":
            continue
        for at, token in enumerate(passage.tokens):
            if passage.languages[at] == "en" and token.language in ROMANISED:
                places[ROMANISED[token.language].code].append((passage, at))
    for name, romanised in places.items():
        if romanised:
            typed = np.array([passage.words[at] for passage, at in romanised], object)
            native = spellings(to_native(typed, np.zeros(len(typed), bool), name))
            for (passage, at), word in zip(romanised, native, strict=True):
                passage.words[at], passage.languages[at] = word, name
