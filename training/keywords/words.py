"""Count how common each stem is, and list the nouns of the languages that join endings to them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice
from math import log10

import numpy as np
import wordfreq

from tatparya.lang import GUESTS, LANGUAGES, Language
from tatparya.models.folder import Card, Model, pack_words
from tatparya.models.hashes import HashTable
from tatparya.tasks.keywords.word_facts import KIND, WordFacts, is_sure, readings
from tatparya.text.tokens import Batch
from training.marked import marked_comments
from training.open_data import FURTHER, WORDFREQ, WRITTEN, OpenData

_ROMANISED = ("sentiment/hinglish-sentimix", "sentiment/kannada-codemix")
_LISTED = {"en": 40_000, "hi": 15_000}
_FEWEST_TEXTS = 4
_FEWEST_ENDINGS, _FEWEST_DOUBTFUL = 2, 4
_RAREST = 2.5  # on the Zipf scale; a stored level is a tenth of a step above it


def word_counts(texts: list[str]) -> Counter[str]:
    """The number of texts that hold each word."""
    batch = Batch(texts)
    words = set(np.array(batch.key_list)[batch.is_word].tolist())
    return Counter(key for keys in batch.row_keys() for key in words.intersection(keys))


def nouns_of(seen: Iterable[str], language: Language) -> list[str]:
    """Words that are seen bare and with several endings."""
    words = {word for word in seen if language.script.has(word[-1])}
    taken = defaultdict(set)
    for word in words:
        for noun, ending, *_ in readings(word, language):
            taken[noun].add(ending)
    nouns = {
        noun: found
        for noun, found in taken.items()
        if noun in words
        and len(found)
        >= (_FEWEST_ENDINGS if any(is_sure(e, language) for e in found) else _FEWEST_DOUBTFUL)
    }
    # A plural or a genitive takes endings too, but fewer than its noun does. A dative takes none.
    return sorted(
        noun
        for noun, found in nouns.items()
        if all(
            len(nouns.get(shorter, ())) < len(found) or ending.endswith("ಗೆ")
            for shorter, ending, *_ in readings(noun, language)
        )
    )


def commonness(facts: WordFacts, sources: list[dict[str, float]]) -> dict[int, int]:
    """Each stem's level in the source that uses it most. A source gives its words' shares."""
    levels: dict[int, int] = {}
    for shares in sources:
        by_stem: dict[int, float] = defaultdict(float)
        for stem, share in zip(facts.stem_hashes([*shares]).tolist(), shares.values(), strict=True):
            by_stem[stem] += share
        for stem, share in by_stem.items():
            levels[stem] = max(round(10 * (9 + log10(share) - _RAREST)), levels.get(stem, 0))
    return levels


def _listed_shares(language: str) -> dict[str, float]:
    listed = dict(islice(wordfreq.get_frequency_dict(language).items(), _LISTED[language]))
    rows = zip(Batch([*listed]).row_keys(), listed.values(), strict=True)
    return {keys[0]: share for keys, share in reversed([*rows]) if len(keys) == 1}


def _shares(counts: Counter[str]) -> dict[str, float]:
    total = counts.total()
    return {word: count / total for word, count in counts.items() if count >= _FEWEST_TEXTS}


def build(data: OpenData) -> Model:
    marked = marked_comments("train")

    def counted(form: str, texts: list[str]) -> Counter[str]:
        return word_counts(texts + [comment.text for comment in marked if comment.form == form])

    native = {code: counted(code, data.prose(code)) for code in ("kn", *FURTHER)}
    listed = {"kn": word_counts(data.lines("text/wordlists/kan.wordlist"))}
    nouns = [
        noun
        for code, words in native.items()
        for noun in nouns_of([*words, *listed.get(code, ())], LANGUAGES[code])
    ]
    arrays = {"nouns": pack_words(nouns)}
    blank = {"stems": np.zeros(0, np.uint32), "commonness": np.zeros(0, np.uint8)}
    typed = [word_counts(data.train_texts(name)) for name in _ROMANISED]
    bare = Model(KIND, Card(""), arrays=arrays | blank)
    sources = [*map(_listed_shares, _LISTED), *map(_shares, [native["kn"], *typed])]
    levels = commonness(WordFacts(bare), sources)
    # A further language speaks only for the stems that the first ones lack.
    for code in FURTHER:
        guest = LANGUAGES[code] if LANGUAGES[code] in GUESTS else None
        levels = commonness(WordFacts(bare, guest), [_shares(native[code])]) | levels
        romanised = _shares(counted(LANGUAGES[code].romanised, data.typed(code)))
        levels = commonness(WordFacts(bare), [romanised]) | levels
    table = HashTable.of(np.array([*levels], np.uint32), np.array([*levels.values()], np.uint8))
    card = data.card("How common each stem is, and a list of nouns.", WORDFREQ, WRITTEN)
    return Model(KIND, card, arrays=arrays | {"stems": table.hashes, "commonness": table.values})
