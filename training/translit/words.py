"""The word pairs and word counts that transliteration learns from."""

from collections import Counter

import numpy as np
import regex

from tatparya.lang import LANGUAGES, language_of_letter
from tatparya.text.normalize import normalize
from tatparya.text.scripts import DEVANAGARI, to_script, word_pattern
from tatparya.text.sounds import to_sounds
from tatparya.text.tokens import Batch
from training.data import Data
from training.marked import marked_comments, twin_words
from training.open_data import FURTHER, IN_WORDFREQ, WORD_LISTS, OpenData

_NATIVE = {code: word_pattern(language.script) for code, language in LANGUAGES.items()}


def sounds_of(native: str) -> str:
    """A letter such as a Malayalam chillu is its consonant and then a joiner."""
    script = language_of_letter(native[0]).script
    # Bengali's অ্যা is one vowel.
    vowels = {one: own for one, own in script.lacking.items() if one == "ऍ" and len(own) > 1}
    for spelling, letter in (script.joined_letters | vowels).items():
        native = native.replace(letter, spelling)
    return to_sounds(to_script(native, DEVANAGARI)).replace("्", "")


def pairs(data: Data, source: str, language: str, split: str) -> Counter[tuple[str, str]]:
    """How many people gave each roman spelling for each native word."""
    found: Counter[tuple[str, str]] = Counter()
    for row in data.rows(f"translit/{source}-{language}", split):
        native = normalize(row["native"])
        if is_pair(row["roman"], native, language):
            found[row["roman"], native] += row.get("count", 1)
    return found


def is_pair(roman: str, native: str, language: str) -> bool:
    return bool(regex.fullmatch("[a-z]+", roman) and _NATIVE[language].fullmatch(native))


def training_pairs(data: Data, language: str) -> list[tuple[str, str]]:
    """The sets' and the twins' training pairs, less any word of Dakshina's dev and test splits."""
    held_out = {
        native
        for split in ("dev", "test")
        for _, native in pairs(data, "dakshina", language, split)
    }
    found = pairs(data, "dakshina", language, "train") + pairs(
        data, "aksharantar", language, "train"
    )
    found.update(pair for pair in twin_words(language) if is_pair(*pair, language))
    return [pair for pair in found if pair[1] not in held_out]


def running_texts(data: OpenData, language: str) -> list[str]:
    own = [comment.text for comment in marked_comments("train") if comment.form == language]
    return data.prose(language) + own


def frequencies(data: OpenData, language: str) -> Counter[str]:
    """How often each native word stands in running text and in word lists."""
    texts = running_texts(data, language) + data.typed(language) * (language in FURTHER)
    if name := WORD_LISTS.get(language):
        texts += data.lines(f"{name}.wordlist") + data.lines(f"{name}.word.bigrams")
    batch = Batch(texts)
    counts = Counter(dict(zip(batch.key_list, np.bincount(batch.ids).tolist(), strict=True)))
    if language in IN_WORDFREQ:
        from wordfreq import get_frequency_dict

        for word, share in get_frequency_dict(language).items():
            counts[normalize(word)] += round(share * 2e6)
    counts = +counts
    return Counter({w: n for w, n in sorted(counts.items()) if _NATIVE[language].fullmatch(w)})
