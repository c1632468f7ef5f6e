"""The words to decide, each in its tagged text and with the senses to choose among."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.lang import LANGUAGE_OF_SCRIPT, LANGUAGES, ROMANISED, SCRIPTS
from tatparya.models import static
from tatparya.tasks import tags
from tatparya.tasks.language import guest_words, identify, word_scripts
from tatparya.tasks.translit.latin import to_native
from tatparya.text.lazy import lazy
from tatparya.text.tokens import LINE_BREAKS, Batch, Span, tokenize
from tatparya.wordnet.build import lookup_keys
from tatparya.wordnet.contents import SynsetId
from tatparya.wordnet.entries import ADJECTIVE, ADVERB, NO_TERM, NOUN, VERB, spellings, token_hashes
from tatparya.wordnet.net import Wordnet, WordSense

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
Wordnets = Callable[[str], Wordnet | None]


@dataclass(eq=False)
class TaggedText:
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

    tagged: TaggedText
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
        return (parts & self.tagged.parts(self.last)) > 0


def tagged_texts(batch: Batch) -> list[TaggedText]:
    words = np.array(spellings(batch.key_list), object)
    codes = np.array([*(LANGUAGE_OF_SCRIPT[script].code for script in SCRIPTS), ""])
    scripts = batch.shared(word_scripts)
    languages = np.where(batch.is_word, codes[scripts.argmax(axis=1)], "")[batch.ids]
    for guest, tokens in batch.shared(guest_words):
        languages[tokens] = guest.code
    is_break = batch.matches(f"^[{LINE_BREAKS}]")
    found = []
    for row, spans in enumerate(tokenize(batch)):
        own = np.arange(batch.starts[row], batch.starts[row + 1])
        own = own[~is_break[batch.ids[own]]]
        keys = batch.ids[own]
        found.append(
            TaggedText(batch, row, keys, spans, words[keys].tolist(), languages[own].tolist())
        )
    _read_romanised(found)
    return found


def _read_romanised(read: list[TaggedText]) -> None:
    """In a romanised text, its language's words are put in its own script."""
    places: dict[str, list[tuple[TaggedText, int]]] = {x.code: [] for x in ROMANISED.values()}
    for tagged in read:
        if "en" not in tagged.languages:
            continue
        if tagged.batch.shared(identify)[tagged.row] == "en":
            continue
        for at, token in enumerate(tagged.tokens):
            if tagged.languages[at] == "en" and token.language in ROMANISED:
                places[ROMANISED[token.language].code].append((tagged, at))
    for name, romanised in places.items():
        if romanised:
            typed = np.array([tagged.words[at] for tagged, at in romanised], object)
            native = spellings(to_native(typed, np.zeros(len(typed), bool), name))
            for (tagged, at), word in zip(romanised, native, strict=True):
                tagged.words[at], tagged.languages[at] = word, name


def ambiguous_words(tagged: TaggedText, wordnets: Wordnets) -> Iterator[Target]:
    """Words with several senses. A stop word counts only where it is tagged as a noun."""
    for at, (word, language) in enumerate(zip(tagged.words, tagged.languages, strict=True)):
        wordnet = wordnets(language) if language else None
        if wordnet is None:
            continue
        if word in wordnet.vocabulary.stop and tagged.tokens[at].pos != "NOUN":
            continue
        senses = senses_at(tagged, at, wordnet)
        if len(senses) > 1 or (senses and wordnet.is_ambiguous(senses[0].entry)):
            yield _narrowed(Target(tagged, tagged.spans[at], at, at, wordnet, senses))


def senses_at(tagged: TaggedText, at: int, wordnet: Wordnet) -> list[WordSense]:
    """By the rules of inflection, or for an irregular form by the tagger's lemma.

    Kannada lemmas can be the roots of derived words, whose senses are not the root's.
    """
    word = tagged.words[at]
    if wordnet.vocabulary.entries(word) or LANGUAGES[wordnet.language].agglutinative:
        return wordnet.senses(word)
    senses = wordnet.senses(tagged.lemmas[at])
    return [sense for sense in senses if wordnet.parts[sense.synset] & tagged.parts(at)]


def word_at(
    tagged: TaggedText, span: Span, candidates: Sequence[SynsetId] | None, wordnets: Wordnets
) -> Target | None:
    """The word or phrase at `span`, if some inventory serves its language."""
    first = bisect_right(tagged.spans, span.start, key=attrgetter("end"))
    last = bisect_left(tagged.spans, span.end, key=attrgetter("start")) - 1
    if first > last:
        return None
    language = next(filter(None, tagged.languages[first : last + 1]), None)
    if candidates is not None:
        candidates = _listed(candidates)
        if any("%" in str(name) or "-" in str(name) for name in candidates):
            language = "en"  # Only Princeton's ids and keys look so.
    wordnet = wordnets(language) if language else None
    if wordnet is None:
        if candidates is not None and language:
            raise TatparyaError(f"candidates need `tatparya models fetch wordnet-{language}`")
        return None
    whole = tagged.spans[first] == span
    senses = [] if whole else wordnet.senses(lookup_keys([span.text])[0])
    if not senses and first == last:
        senses = senses_at(tagged, first, wordnet)
    if candidates is None:
        return _narrowed(Target(tagged, span, first, last, wordnet, senses))
    return Target(tagged, span, first, last, wordnet, _among(candidates, senses, wordnet))


def _narrowed(target: Target) -> Target:
    """English tags are reliable enough to rule senses out. Elsewhere a tag is only a feature."""
    if target.wordnet.language != "en" or target.first < target.last:
        return target
    senses = [sense for sense, fits in zip(target.senses, target.fits_tag(), strict=True) if fits]
    place = target.tagged, target.span, target.first, target.last
    return Target(*place, target.wordnet, senses) if senses else target


def _listed(candidates: Sequence[SynsetId]) -> list[SynsetId]:
    if isinstance(candidates, str) or not hasattr(candidates, "__iter__"):
        raise TatparyaError("candidates must be a list of synset ids")
    return list(candidates)


def _among(
    candidates: Sequence[SynsetId], senses: list[WordSense], wordnet: Wordnet
) -> list[WordSense]:
    """The candidates in the wordnet's order. One that is not listed for the word comes last."""
    wanted: dict[int, None] = {}
    for name in candidates:
        number = wordnet.number(name)
        if number is None:
            raise TatparyaError(f"{wordnet.name} has no synset {name!r:.60}")
        wanted[number] = None
    listed = [sense for sense in senses if sense.synset in wanted]
    others = sorted(wanted.keys() - {sense.synset for sense in listed})
    return listed + [WordSense(synset, NO_TERM, len(listed), 0) for synset in others]
