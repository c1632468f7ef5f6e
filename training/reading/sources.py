"""The labelled text that the teacher and the reader learn from: open sets, and our own."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate

import regex

from tatparya.lang import FORMS
from tatparya.models.reading import ADJECTIVE, LABELS, NAME, NOUN, OTHER, SIDES, VERB
from training.data import Row, comments, written
from training.marked import NAME_TYPES, POLARITIES, Comment, catalogue, marked_comments, twins
from training.open_data import CORE, FURTHER, OpenData
from training.reading.examples import Labelled, Spans, listed_words

# Each set's weight. Tweets and video comments have noisy labels.
_SENTIMENT = {
    "dynasent": 1.0,
    "uci": 1.0,
    "nusax-en": 1.0,
    "cebab": 0.7,
    "hinglish-sentimix": 0.7,
    "kannada-codemix": 0.8,
    "tweeteval": 0.4,
    "goemotions": 0.4,
    "tamil-codemix": 0.6,
    "malayalam-codemix": 0.7,
    "bengali-bnsentmix": 0.8,
    "bengali-sazzed": 0.8,
    "telugu-marreddy": 0.5,
}
_REVIEWS = ("dynasent", "uci", "nusax-en", "cebab")
_EVENTS, _LONGEST_EVENT = ("event", "grievance", "implied", "negator"), 14
_NAME_TAGS = {"PERSON": 0, "PER": 0, "LOCATION": 1, "LOC": 1, "ORGANIZATION": 2, "ORG": 2}
_NAME_TAGS |= {"NEP": 0, "NEL": 1, "NEO": 2}
_UNIVERSAL_TAGS = {"PROPN": NAME, "NOUN": NOUN, "ADJ": ADJECTIVE, "VERB": VERB, "AUX": VERB}
_CLASS_MARKS = {"/P": NAME, "/N": NOUN, "/A": ADJECTIVE, "/V": VERB}
_BEFORE_MODIFIER = ("DET", "ADJ", "ADP", "PUNCT")


def labelled(data: OpenData) -> dict[str, list[Labelled]]:
    """Each source's texts, shuffled, without any that stands in a test set."""
    wikipedia = data.wikipedia("hi") + data.wikipedia("kn")
    found = {
        "marked": [_of_comment(c) for c in marked_comments("train") if c.form[:2] in CORE],
        "twins": [_of_comment(native) for native, _ in twins("train")],
        "romanised twins": [_of_comment(roman) for _, roman in twins("train")],
        "stances": [
            Labelled(row["text"], LABELS[POLARITIES.index(row["sentiment"])])
            for row in written("stances/*.tsv")
        ],
        "parallel": list(_parallel()),
        "mock praise": [
            Labelled(row[form], "negative" if mocks else None, mocks)
            for row in written("sarcasm/*.tsv")
            for mocks in [row["label"] == "sarcastic"]
            for form in FORMS
            if form in row
        ],
        "exclaimed": list(_exclaimed()),
        "opinion words": [Labelled(word, label, False) for word, label in listed_words()],
        "word classes": [_of_class_marks(row["text"]) for row in written("word-classes/*.tsv")],
        "english-ewt": [_of_treebank(row) for row in data.train("tags/english-ewt")],
        "isarcasmeval": [
            Labelled(row["text"], sarcastic=row["label"] == "sarcastic", weight=0.5)
            for row in data.train("sarcasm/isarcasmeval")
        ],
        "hiner-hi": [_of_names(row) for row in data.train("entities/hiner-hi")],
        "kaner-kn": [
            _of_names(row)._replace(weight=0.5) for row in data.train("entities/kaner-kn")
        ],
        "wikipedia": [Labelled(text, "neutral", False, weight=0.7) for text in wikipedia],
        "further wikipedia": [
            Labelled(text, "neutral", False, weight=0.7)
            for code in FURTHER
            for text in data.wikipedia(code)
        ],
        "ilner-te": [_of_names(row) for row in data.train("entities/ilner-te")],
    }
    for name, weight in _SENTIMENT.items():
        rows = [row for row in data.train(f"sentiment/{name}") if row["label"] in LABELS]
        found[name] = [
            Labelled(row["text"], row["label"], False if sincere else None, weight=weight)
            for row in rows
            for sincere in [name in _REVIEWS or row["label"] == "positive"]
        ]
    for name in ("mams", "tsa-md", "mabsa-en", "mabsa-hi"):
        found[name] = [_of_aspects(row, name != "mams") for row in data.train(f"aspects/{name}")]
    for name, texts in found.items():
        found[name] = [each for each in texts if not data.is_test(each.text)]
        random.Random(0).shuffle(found[name])
    return found


def _of_comment(comment: Comment) -> Labelled:
    entries = catalogue()
    numbers = list(entries)
    return Labelled(
        comment.text,
        LABELS[POLARITIES.index(comment.sentiment)],
        comment.sarcastic,
        terms=[(start, end, 0) for start, end, _ in comment.aspects],
        polarity=[(start, end, POLARITIES.index(sign)) for start, end, sign in comment.aspects],
        phrases=[(a, b, SIDES.index(entries[entry]["side"])) for a, b, entry in comment.phrases],
        names=[(start, end, NAME_TYPES.index(kind)) for start, end, kind in comment.names],
        issues=[(start, end, numbers.index(entry)) for start, end, entry in comment.phrases],
    )


def _exclaimed() -> Iterator[Labelled]:
    """Short events inside cries of praise, which are sincere only if the event is good."""
    chance, cries = random.Random(0), {row["form"]: row for row in written("exclamations.tsv")}
    for comment in marked_comments("train") * 2:
        told = comment.kind in _EVENTS and comment.phrases and comment.sentiment != "0"
        if told and len(comment.text.split()) <= _LONGEST_EVENT:
            before, after = (
                chance.choice(cries[comment.form][side].split("|")) for side in ("before", "after")
            )
            event = comment.text.rstrip(".।! ")
            texts = f"{before} {event}", f"{before} {event}. {after}", f"{event}. {after}"
            label = LABELS[POLARITIES.index(comment.sentiment)]
            yield Labelled(chance.choices(texts, [3, 1, 1])[0], label, label == "negative")


def _parallel() -> Iterator[Labelled]:
    for row in comments("train") + written("typical/*.tsv"):
        yield from (Labelled(row[form], row["label"], False) for form in FORMS if form in row)


def _of_aspects(row: Row, sets_sentiment: bool) -> Labelled:
    spans = [(a["start"], a["end"], a["polarity"]) for a in row["aspects"]]
    polarities = {polarity for _, _, polarity in spans}
    # Most of these reviews are praise, and words such as "charger" would come to mean it.
    one_in_three = len(row["text"]) % 3 == 0
    agreed = polarities == {"negative"} or (polarities == {"positive"} and one_in_three)
    whole_opinions = row.get("domain") == "phone"
    return Labelled(
        row["text"],
        polarities.pop() if agreed and sets_sentiment else None,
        False,
        terms=None if whole_opinions else [(start, end, 0) for start, end, _ in spans],
        polarity=[(a, b, LABELS.index(polarity)) for a, b, polarity in spans if polarity in LABELS],
    )


def _word_spans(words: Sequence[str], kinds: Sequence[int]) -> Spans:
    ends = accumulate(len(word) + 1 for word in words)
    return [(end - len(w) - 1, end - 1, k) for w, end, k in zip(words, ends, kinds, strict=True)]


def name_spans(row: Row) -> Spans:
    """The names of a row with BIO tags, in its words joined by spaces."""
    kinds = [_NAME_TAGS.get(tag[2:], -1) for tag in row["tags"]]
    spans: list[tuple[int, int, int]] = []
    for (start, end, kind), tag in zip(_word_spans(row["tokens"], kinds), row["tags"], strict=True):
        if tag.startswith("I-") and spans and spans[-1][1:] == (start - 1, kind):
            start = spans.pop()[0]
        spans.append((start, end, kind))
    return [span for span in spans if span[2] >= 0]


def _of_names(row: Row) -> Labelled:
    return Labelled(" ".join(row["tokens"]), sarcastic=False, names=name_spans(row))


def _of_class_marks(text: str) -> Labelled:
    kinds = [_CLASS_MARKS.get(word[-2:], OTHER) for word in text.split()]
    words = [regex.sub("/[PNAV]$", "", word) for word in text.split()]
    return Labelled(" ".join(words), classes=_word_spans(words, kinds))


def _of_treebank(row: Row) -> Labelled:
    words, tags = row["tokens"], row["tags"]
    kinds = [_UNIVERSAL_TAGS.get(tag, OTHER) for tag in tags]
    for at in range(1, len(words) - 1):
        # The participle of "a distributed system" belongs to the phrase.
        between = tags[at - 1] in _BEFORE_MODIFIER and tags[at + 1] == "NOUN"
        if tags[at] == "VERB" and between and words[at].endswith("ed"):
            kinds[at] = ADJECTIVE
    return Labelled(" ".join(words), classes=_word_spans(words, kinds))
