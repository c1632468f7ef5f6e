"""The openly licensed text and word counts that the static vectors learn from."""

import random
from collections import Counter
from itertools import islice

import regex
import wordfreq

from tatparya.lang import LANGUAGES, scripts_in, word_list
from tatparya.text.normalize import normalize
from tatparya.text.scripts import word_pattern
from tatparya.text.tokens import Batch, tokenize
from training.data import Row, written
from training.marked import marked_comments
from training.open_data import IN_WORDFREQ, WORD_LISTS, OpenData

_SCRIPTS = {
    "en": regex.compile(r"[A-Za-z]+(?:'[a-z]+)?"),
    "hi": regex.compile(r"[\p{Deva}&&\p{L}][\p{Deva}--\p{N}--\p{P}]*", regex.V1),
    "kn": regex.compile(r"[\p{Knda}&&\p{L}][\p{Knda}--\p{N}]*", regex.V1),
}
# Only word counts are taken from these, and from a language's prose.
_COUNTED = {
    "en": ["aspects/mams", "sentiment/tweeteval", "sentiment/cebab", "sentiment/goemotions"],
    "hi": [],
    "kn": ["sentiment/kannada-codemix"],
}
_COMMENTS_WEIGHT = 4
_LISTED_ENGLISH, _ENGLISH_LISTS_WEIGHT = 40_000, 2_000_000


def sentences(data: OpenData) -> dict[str, list[str]]:
    """Plain sentences by language, none in a test set."""
    chance = random.Random(0)
    semcor = [row["text"] for row in data.semcor()]
    found = {
        "kn": data.wikipedia("kn") + data.texts("topics/inltk-kn", "train"),
        "en": chance.sample(semcor, 7000)
        + chance.sample(data.texts("tags/english-ewt", "train"), 7000)
        + chance.sample(data.texts("sentiment/tweeteval", "train"), 4000),
    }
    return {
        language: [t for t in dict.fromkeys(texts) if 8 < len(t) < 300 and not data.is_test(t)]
        for language, texts in found.items()
    }


def word_counts(data: OpenData, language: str, plain: list[str]) -> Counter[str]:
    """How common each word is. An English word stands in its most usual case."""
    texts = [*dict.fromkeys(plain + data.prose(language))]
    texts += [text for name in _COUNTED[language] for text in data.train_texts(name)]
    texts += [comment.text for comment in marked_comments("train") if comment.form == language]
    if language in WORD_LISTS:
        texts += data.lines(f"{WORD_LISTS[language]}.word.bigrams")
    raw = Counter(span.text for row in tokenize(Batch(texts)) for span in row)
    if language in WORD_LISTS:
        for rank, word in enumerate(data.lines(f"{WORD_LISTS[language]}.wordlist")):
            raw[word] += 100_000 / (rank + 100)  # The lists are in order of frequency.
        for row in data.rows(f"translit/dakshina-{language}", "train"):
            raw[row["native"]] += 0.3
    counts: Counter[str] = Counter()
    usual: dict[str, str] = {}
    for spelling, count in raw.most_common():
        word = normalize(spelling)
        if len(word) < 25 and _SCRIPTS[language].fullmatch(word):
            counts[usual.setdefault(word.lower(), word)] += count
    if language == "en":
        for word, share in islice(wordfreq.get_frequency_dict("en").items(), _LISTED_ENGLISH):
            if _SCRIPTS["en"].fullmatch(word):
                counts[usual.get(word, word)] += share * _ENGLISH_LISTS_WEIGHT
    return counts


def romanised_counts(comments: list[Row]) -> Counter[str]:
    """How often each word stands in romanised comments and not in their English version."""
    counts = Counter(dict.fromkeys(word_list("stop", "hi-Latn", "kn-Latn"), 3))
    english = {word for row in comments for word in _SCRIPTS["en"].findall(row["en"].lower())}
    for row in comments:
        text = f"{row.get('hi-Latn', '')} {row.get('kn-Latn', '')}".lower()
        counts.update(word for word in regex.findall("[a-z]+", text) if word not in english)
    return Counter(dict(sorted(counts.items())))


def further_sentences(data: OpenData, code: str) -> list[str]:
    texts = dict.fromkeys(data.prose(code) + data.typed(code))
    return [t for t in texts if 8 < len(t) < 300 and LANGUAGES[code].script in scripts_in(t)]


def further_word_counts(data: OpenData, code: str) -> Counter[str]:
    """The words of comments count most, since there are few of those."""
    own = [comment.text for comment in marked_comments("train") if comment.form == code]
    own += [row["words"] for row in written(f"polarity/{code}.tsv")]
    batch = Batch(further_sentences(data, code) + _COMMENTS_WEIGHT * own)
    counts = Counter(key for keys in batch.row_keys() for key in keys)
    for row in data.rows(f"translit/dakshina-{code}", "train"):
        counts[normalize(row["native"])] += 0.3
    if code in IN_WORDFREQ:
        for word, share in wordfreq.get_frequency_dict(code).items():
            counts[normalize(word)] += share * 200_000
    pattern = word_pattern(LANGUAGES[code].script)
    return Counter({w: n for w, n in counts.items() if len(w) < 25 and pattern.fullmatch(w)})
