"""The phrases that the network of issues learns from, as lists of words."""

import random
from collections.abc import Container, Iterator
from typing import NamedTuple

import numpy as np

from tatparya.lang import LANGUAGES
from tatparya.tasks.issues.statements import windows
from tatparya.text.tokens import Batch
from training.data import comments, written
from training.marked import catalogue, marked, marked_comments
from training.open_data import OpenData
from training.reading.typing_noise import Typist

NONE, NO_COMPLAINT = "none", "no complaint"
# A window that covers so much of a marked phrase states it, or states nothing.
_MOST, _LITTLE = 0.75, 0.35
_FROM_A_SET = 9000
_RUN_ON = 3  # Reviews as real ones are typed count so many times.
_SENTIMENT = {
    "cebab": ("positive",),
    "dynasent": ("positive", "neutral"),
    "uci": ("positive",),
    "hinglish-sentimix": ("positive",),
    "kannada-codemix": ("positive",),
}
_WITHOUT_ISSUE = 40_000  # of each kind, in an epoch
_FILLED, _STUMPS_FILLED, _RETYPED = 0.5, 1, 0.15
_STUMPS, _LONG = 12_000, 5


class Phrase(NamedTuple):
    """`entry` is an id of the catalogue, `NONE` or `NO_COMPLAINT`.

    `tokens` are the places of its words in `Phrases.batch`, which has the texts around them too.
    """

    tokens: list[int]
    entry: str


class Phrases:
    """Marked phrases, windows over them and beside them, listed ones, and windows of real praise.

    The last teach that to mention a thing is not to complain of it.
    """

    def __init__(self, data: OpenData, left_out: Container[str], content_step: int) -> None:
        """`left_out` are entries that are not learnt. Every so many texts of praise are read."""
        run_on = [comment for comment in marked("run-on") if not data.is_test(comment.text)]
        told = [c for c in marked_comments("train") if not c.sarcastic] + _RUN_ON * run_on
        listed = [(p, r["id"]) for r in written("issues/*.tsv") for p in r["phrases"].split("|")]
        listed += [(row["name"], id) for id, row in catalogue().items() if row["sector"] != "other"]
        listed = [(text, entry) for text, entry in listed if not data.is_test(text)]
        own_texts, content = len(told) + len(listed), _content(data)[::content_step]
        self.batch = Batch([*(c.text for c in told), *(p for p, _ in listed), *content])
        tokens, spans, _ = windows(self.batch)
        starts, ends = (offsets[tokens] for offsets in self.batch.tokens.offsets())
        firsts, places = tokens.searchsorted(self.batch.starts), tokens.tolist()

        stated = []
        for comment, first, past in zip(told, firsts, firsts[1:], strict=False):
            own = slice(first, past)
            found = [
                (
                    first + ends[own].searchsorted(a, "right"),
                    first + starts[own].searchsorted(b),
                    id,
                )
                for a, b, id in comment.phrases
            ]
            stated.append([each for each in found if each[0] < each[1]])
        self.exact = [Phrase(places[a:b], entry) for own in stated for a, b, entry in own]
        bounds = firsts[len(told) :]
        self.listed = [
            Phrase(places[first:past], entry)
            for (_, entry), first, past in zip(listed, bounds, bounds[1:], strict=False)
            if first < past
        ]
        self.over, self.beside, self.content = list[Phrase](), list[Phrase](), list[Phrase]()
        for (first, past), row in zip(
            spans.tolist(), self.batch.rows[tokens[spans[:, 0]]], strict=True
        ):
            if row >= own_texts:
                self.content.append(Phrase(places[first:past], NO_COMPLAINT))
            elif row < len(told) and (entry := _entry(first, past, stated[row])):
                (self.beside if entry == NONE else self.over).append(
                    Phrase(places[first:past], entry)
                )
        for phrases in (self.exact, self.over, self.listed):
            phrases[:] = [phrase for phrase in phrases if phrase.entry not in left_out]
        self.words = np.array(self.batch.key_list, object)[self.batch.ids]

    def epoch(self, chance: random.Random) -> Iterator[Phrase]:
        """A listed phrase comes twice, and often among words that state nothing."""
        yield from self.exact
        yield from chance.sample(self.over, len(self.over) // 2)
        for phrases in (self.beside, self.content):
            yield from chance.sample(phrases, _WITHOUT_ISSUE)
        fillers: dict[bool, list[list[int]]] = {True: [], False: []}
        for tokens, _ in self.beside + 4 * [each for each in self.listed if each.entry == NONE]:
            fillers[self.words[tokens[0]].isascii()].append(tokens)
        cut = [each for each in self.listed if len(each.tokens) >= _LONG]
        stumps = [Phrase(_stump(each.tokens, chance), NONE) for each in chance.sample(cut, _STUMPS)]
        for tokens, entry in 2 * self.listed + stumps:
            if chance.random() < (_STUMPS_FILLED if len(tokens) < 3 and entry == NONE else _FILLED):
                before, after = chance.choices(fillers[self.words[tokens[0]].isascii()], k=2)
                first, last = (chance.choice([0, 0, 0, 1, 2, 3, 4]) for _ in range(2))
                tokens = before[len(before) - first :] + tokens + after[:last]
            yield Phrase(tokens, entry)

    def typed(self, phrase: Phrase, typist: Typist) -> list[str]:
        """Its words, one for one, at times with slips."""
        words = self.words[phrase.tokens].tolist()
        if typist.chance.random() > _RETYPED:
            return words
        retyped = (word.lower().strip("\b") for word in typist.retype(words))
        return [new if new.isalpha() else old for new, old in zip(retyped, words, strict=True)]


def _stump(tokens: list[int], chance: random.Random) -> list[int]:
    """Too little of a phrase to state it."""
    size = chance.randint(1, int(0.4 * len(tokens)))
    start = chance.randint(0, len(tokens) - size)
    return tokens[start : start + size]


def _entry(first: int, past: int, stated: list[tuple[int, int, str]]) -> str | None:
    """None if the window holds part of a phrase, or two."""
    covered = [((min(past, b) - max(first, a)) / (b - a), entry) for a, b, entry in stated]
    (most, entry), (next_most, _), *_ = sorted([*covered, (0, NONE), (0, NONE)], reverse=True)
    if most <= _LITTLE:
        return NONE
    return entry if most >= _MOST and next_most < 0.5 else None


def _content(data: OpenData) -> list[str]:
    """Texts that complain of nothing."""
    texts = []
    for name, labels in _SENTIMENT.items():
        rows = data.train(f"sentiment/{name}")
        texts += [row["text"] for row in rows if row["label"] in labels][:_FROM_A_SET]
    for name in ("mams", "mabsa-en", "mabsa-hi", "tsa-md"):
        for row in data.train(f"aspects/{name}"):
            polarities = {aspect["polarity"] for aspect in row["aspects"]}
            texts += [row["text"]] * bool(polarities and "negative" not in polarities)
    praise = [row for row in comments("train") if row["label"] == "positive"]
    return texts + [row[form] for row in praise for form in LANGUAGES if form in row]
