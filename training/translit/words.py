"""The word pairs and word counts that transliteration learns from."""

from collections import Counter

import numpy as np
import regex

from tatparya.lang import LANGUAGES
from tatparya.text.normalize import normalize
from tatparya.text.scripts import DEVANAGARI, to_script, word_pattern
from tatparya.text.sounds import to_sounds
from tatparya.text.tokens import Batch
from training.data import Data
from training.marked import marked_comments
from training.open_data import OpenData

_NATIVE = {code: word_pattern(language.script) for code, language in LANGUAGES.items()}


def sounds_of(native: str) -> str:
    return to_sounds(to_script(native, DEVANAGARI)).replace("्", "")


def pairs(data: Data, source: str, language: str, split: str) -> Counter[tuple[str, str]]:
    """How many people gave each roman spelling for each native word."""
    found: Counter[tuple[str, str]] = Counter()
    for row in data.rows(f"translit/{source}-{language}", split):
        native = normalize(row["native"])
        if regex.fullmatch("[a-z]+", row["roman"]) and _NATIVE[language].fullmatch(native):
            found[row["roman"], native] += row.get("count", 1)
    return found


def training_pairs(data: Data, language: str) -> list[tuple[str, str]]:
    """Both sources' training pairs, less any word of Dakshina's dev and test splits."""
    held_out = {
        native
        for split in ("dev", "test")
        for _, native in pairs(data, "dakshina", language, split)
    }
    found = pairs(data, "dakshina", language, "train") + pairs(
        data, "aksharantar", language, "train"
    )
    return [pair for pair in found if pair[1] not in held_out]


def running_texts(data: OpenData, language: str) -> list[str]:
    own = [comment.text for comment in marked_comments("train") if comment.form == language]
    return data.prose(language) + own


def frequencies(data: OpenData, language: str) -> Counter[str]:
    """How often each native word stands in running text and in word lists."""
    lists = "text/wordlists/" + {"hi": "hin", "kn": "kan"}[language]
    texts = running_texts(data, language)
    batch = Batch(texts + data.lines(f"{lists}.wordlist") + data.lines(f"{lists}.word.bigrams"))
    counts = Counter(dict(zip(batch.key_list, np.bincount(batch.ids).tolist(), strict=True)))
    if language == "hi":
        from wordfreq import get_frequency_dict

        for word, share in get_frequency_dict("hi").items():
            counts[normalize(word)] += round(share * 2e6)
    return Counter({w: n for w, n in sorted(counts.items()) if _NATIVE[language].fullmatch(w)})
