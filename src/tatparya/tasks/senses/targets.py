"""Which words of a passage to decide, and among which senses."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from tatparya.errors import TatparyaError
from tatparya.lang import LANGUAGES
from tatparya.tasks.senses.passage import Passage, Target
from tatparya.text.tokens import Span
from tatparya.wordnet.build import lookup_keys
from tatparya.wordnet.contents import SynsetId
from tatparya.wordnet.net import Wordnet, WordSense
from tatparya.wordnet.vocabulary import NO_TERM

Inventories = Callable[[str], Wordnet | None]


def ambiguous_words(passage: Passage, inventories: Inventories) -> Iterator[Target]:
    """Words with several senses. A stop word counts only where it is tagged as a noun."""
    for at, (word, language) in enumerate(zip(passage.words, passage.languages, strict=True)):
        wordnet = inventories(language) if language else None
        if wordnet is None:
            continue
        if word in wordnet.vocabulary.stop and passage.tokens[at].pos != "NOUN":
            continue
        senses = senses_at(passage, at, wordnet)
        if len(senses) > 1 or (senses and wordnet.is_ambiguous(senses[0].entry)):
            yield _narrowed(Target(passage, passage.spans[at], at, at, wordnet, senses))


def senses_at(passage: Passage, at: int, wordnet: Wordnet) -> list[WordSense]:
    """By the rules of inflection, or for an irregular form by the tagger's lemma.

    Kannada lemmas can be the roots of derived words, whose senses are not the root's.
    """
    word = passage.words[at]
    if wordnet.vocabulary.entries(word) or LANGUAGES[wordnet.language].agglutinative:
        return wordnet.senses(word)
    senses = wordnet.senses(passage.lemmas[at])
    return [sense for sense in senses if wordnet.parts[sense.synset] & passage.parts(at)]


def word_at(
    passage: Passage, span: Span, candidates: Sequence[SynsetId] | None, inventories: Inventories
) -> Target | None:
    """The word or phrase at `span`, if some inventory serves its language."""
    first = bisect_right(passage.spans, span.start, key=attrgetter("end"))
    last = bisect_left(passage.spans, span.end, key=attrgetter("start")) - 1
    if first > last:
        return None
    language = next(filter(None, passage.languages[first : last + 1]), None)
    if candidates is not None:
        candidates = _listed(candidates)
        if any("%" in str(name) or "-" in str(name) for name in candidates):
            language = "en"  # Only Princeton's ids and keys look so.
    wordnet = inventories(language) if language else None
    if wordnet is None:
        if candidates is not None and language:
            raise TatparyaError(f"candidates need `tatparya models fetch wordnet-{language}`")
        return None
    whole = passage.spans[first] == span
    senses = [] if whole else wordnet.senses(lookup_keys([span.text])[0])
    if not senses and first == last:
        senses = senses_at(passage, first, wordnet)
    if candidates is None:
        return _narrowed(Target(passage, span, first, last, wordnet, senses))
    return Target(passage, span, first, last, wordnet, _among(candidates, senses, wordnet))


def _narrowed(target: Target) -> Target:
    """English tags are reliable enough to rule senses out. Elsewhere a tag is only a clue."""
    if target.wordnet.language != "en" or target.first < target.last:
        return target
    senses = [sense for sense, fits in zip(target.senses, target.fits_tag(), strict=True) if fits]
    place = target.passage, target.span, target.first, target.last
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
