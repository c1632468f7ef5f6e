"""Labelled pairs of short texts, public and generated. No test row is among them."""

import random
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import regex

import tatparya as tp
from tatparya.lang import FORMS
from tatparya.models.static import vectors
from tatparya.tasks.duplicates.nearest import cosines, nearest
from tatparya.tasks.duplicates.sketches import VECTOR_LENGTH
from tatparya.text.tokens import Batch
from training.copies.changes import COPIES, LOOK_ALIKES, changed, with_word_of
from training.data import comments, written
from training.open_data import OpenData
from training.romanise import Romaniser

Parallel = dict[str, str]  # one text by form
_CHOICE = regex.compile(r"\{(.*?)/(.*?)\}")
_DEV_EVERY = 5
_REWORDED = 0.85  # a cosine
# Sets of independent texts, and the cosine below which two of them are hardly ever copies.
_CROWDS = {
    "headlines": (["topics/inltk-kn", "entities/ilner-hi"], 0.9),
    "tweets": (["sentiment/tweeteval", "sentiment/goemotions"], 0.82),
    "mixed": (
        ["sentiment/kannada-codemix", "sentiment/hinglish-sentimix", "aspects/mabsa-hi"],
        0.78,
    ),
}


class Example(NamedTuple):
    a: str
    b: str
    copy: bool
    source: str


def cut(rows: list, split: str, every: int = _DEV_EVERY) -> list:
    return [row for at, row in enumerate(rows) if (at % every == 0) == (split == "dev")]


def public(data: OpenData, split: str) -> Iterator[Example]:
    for row in cut(data.rows("duplicates/paws", "dev"), split)[:6000]:
        if not (data.is_test(row["a"]) or data.is_test(row["b"])):
            yield Example(row["a"], row["b"], bool(row["label"]), "paws")


def questions(data: OpenData, split: str) -> Iterator[Example]:
    """Questions that are worded alike. The closest with one intent are taken for rewordings."""
    rows = cut(data.train("intents/banking77") + data.train("intents/clinc150"), split)
    texts = [row["text"] for row in rows]
    found, nearest_ones = vectors().encode(Batch(texts)), nearest_others(texts)
    for at, near in enumerate(nearest_ones):
        if rows[at]["label"] != rows[near]["label"]:
            yield Example(texts[at], texts[near], False, "crowd, questions")
        elif found[at] @ found[near] > _REWORDED:
            yield Example(texts[at], texts[near], True, "questions")


def parallel(data: OpenData, split: str) -> dict[str, list[Parallel]]:
    """Texts in several forms, by source."""
    languages = ("en", "hi", "kn")
    sib = [
        {row["id"]: row["text"] for row in data.rows(f"topics/sib200-{x}", "train")}
        for x in languages
    ]
    reviews = [{"en": english["text"], "hi": hindi["text"]} for english, hindi in data.mabsa_twins]
    random.Random(0).shuffle(reviews)
    health = [{"en": row["en"], "hi": row["text"]} for row in data.train("parallel/tico19-hi")]
    spelt = data.rows("translit/dakshina-kn-sentences", "dev")[:1000]
    found = {
        "sib200": cut(
            [{x: texts[key] for x, texts in zip(languages, sib, strict=True)} for key in sib[0]],
            split,
            3,
        ),
        "tico19": cut(health, split)[:800],
        "mabsa": cut(reviews, split)[:2000],
        "dakshina": cut([{"kn": row["native"], "kn-Latn": row["roman"]} for row in spelt], split),
        "comments": [
            {form: row[form] for form in FORMS if row.get(form)} for row in comments(split)
        ],
    }
    return {
        name: [row for row in rows if not any(map(data.is_test, row.values()))]
        for name, rows in found.items()
    }


def nearest_others(texts: list[str]) -> list[int]:
    """For each text, the position of the nearest other."""
    found = vectors().encode(Batch(texts))
    products = found @ found.T
    np.fill_diagonal(products, -1)
    return products.argmax(axis=1).tolist()


def _from_parallel(
    name: str, rows: list[Parallel], romaniser: Romaniser, chance: random.Random
) -> Iterator[Example]:
    for row in rows:
        for language in ("hi", "kn"):
            if language in row and (f"{language}-Latn" not in row or chance.random() < 0.15):
                row[f"{language}-Latn"] = romaniser.text(row[language], language)
    leads = [next(iter(row.values())) for row in rows]
    near = nearest_others(leads)
    for row, neighbour in zip(rows, (rows[at] for at in near), strict=True):
        forms = [form for form in row if form in neighbour]
        for first, second in chance.sample([*combinations(forms, 2)], min(len(forms) // 2, 2)):
            first, second = chance.sample([first, second], 2)
            a, b = row[first], row[second]
            kind = "other script" if first[:2] == second[:2] else "translated"
            yield Example(a, b, True, f"{kind}, {name}")
            if row[second] != neighbour[second]:
                yield Example(
                    chance.choice([a, b]), neighbour[second], False, f"nearest other, {name}"
                )
            yield from _changed(a, b, second, neighbour[second], chance)


def _changed(a: str, b: str, form: str, donor: str, chance: random.Random) -> Iterator[Example]:
    """`a` is a copy of `b`, and `donor` another text of `b`'s form."""
    draw = chance.random()
    if draw < 0.25:
        change = chance.choice(COPIES[:3])
        if text := changed(b, form, change, chance):
            yield Example(b, text, True, change.__name__)
    elif draw < 0.4:
        change, across = chance.choice(LOOK_ALIKES), chance.random() < 0.5
        if text := changed(b, form, change, chance):
            yield Example(a if across else b, text, False, change.__name__ + ", across" * across)
    elif draw < 0.85:
        across = chance.random() < 0.5 and len(b.split()) < 16
        if words := with_word_of(b.split(), donor.split(), chance):
            yield Example(
                a if across else b, " ".join(words), False, "word replaced" + ", across" * across
            )
    else:
        words, other = b.split(), donor.split()
        yield Example(
            chance.choice([a, b]),
            " ".join(words[: len(words) // 2] + other[len(other) // 2 :]),
            False,
            "half replaced",
        )


def rewordings(split: str) -> Iterator[Example]:
    """Model-written: a sentence with two words that can be changed, then its rewording."""
    rows = written("copies/rewordings.tsv")
    for base, reworded in cut(list(zip(rows[::2], rows[1::2], strict=True)), split, 2):
        plain = {form: _CHOICE.sub(r"\1", text) for form, text in base.items()}
        for first, second in product(base, repeat=2):
            across = ", across" * (first != second)
            yield Example(plain[first], reworded[second], True, f"written, reworded{across}")
            if first < second:
                yield Example(plain[first], plain[second], True, "written, other form")
            for choice in _CHOICE.finditer(base[first]):
                text = _CHOICE.sub(
                    r"\1", base[first][: choice.start()] + choice[2] + base[first][choice.end() :]
                )
                yield Example(text, plain[second], False, f"written, word changed{across}")
                if not across:
                    yield Example(text, reworded[first], False, "written, reworded and changed")


def loose_copies(
    rows: list[Parallel], romaniser: Romaniser, chance: random.Random
) -> Iterator[Example]:
    """A romanised comment words things its own way: put it in one script with the native one."""
    for language in ("hi", "kn"):
        both = [
            (row[language], row[f"{language}-Latn"])
            for row in rows
            if {language, f"{language}-Latn"} <= row.keys()
        ]
        respelt = tp.transliterate([roman for _, roman in both[::3]], to=language)
        pairs = [(native, text) for (native, _), text in zip(both[::3], respelt, strict=True)]
        pairs += [(romaniser.text(native, language), roman) for native, roman in both[1::3]]
        for (a, b), near in zip(pairs, nearest_others([a for a, _ in pairs]), strict=True):
            yield Example(a, b, True, "reworded, comments")
            if chance.random() < 0.3 and (
                words := with_word_of(a.split(), pairs[near][0].split(), chance)
            ):
                yield Example(" ".join(words), b, False, "reworded and changed")


def crowds(data: OpenData, split: str) -> Iterator[Example]:
    """Nearest neighbours among real texts. Few are copies, and the closest are left out."""
    for crowd, (names, most) in _CROWDS.items():
        texts = [text for name in names for text in data.train_texts(name)]
        texts = [*dict.fromkeys(cut(texts, split, 2))]
        found = np.rint(vectors().encode(Batch(texts)) * VECTOR_LENGTH)
        a, b = nearest(found, found, 1, 0.6)
        scores = cosines(found, a, found, b)
        kept = np.flatnonzero((a < b) & (scores < most))
        # The closest are the hardest; a random few of the rest will do.
        kept = kept[np.argsort(-scores[kept] - 0.15 * np.random.default_rng(0).random(len(kept)))][
            :2500
        ]
        yield from (
            Example(texts[a[at]], texts[b[at]], False, f"crowd, {crowd}") for at in kept.tolist()
        )


def examples(data: OpenData, split: str) -> list[Example]:
    chance, romaniser = random.Random(0), Romaniser(data)
    found = [*public(data, split), *rewordings(split), *crowds(data, split)]
    found += questions(data, split)
    sources = parallel(data, split)
    found += loose_copies(sources["comments"], romaniser, chance)
    for name, rows in sources.items():
        found += _from_parallel(name, rows, romaniser, chance)
    return found
