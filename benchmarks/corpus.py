"""Any amount of text to time on, in Hindi, Kannada and English, with no row repeated.

Real rows come first, and of those the test splits. When a form's rows run out, each further row is
the start of one and the end of another. One word in `COINED_EVERY` of those is itself the start of
one word and the end of another, so that the vocabulary keeps growing as that of real text does.
"""

import random
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice

from training.data import Data, text_of

Forms = str | Sequence[str] | None

ARTICLE_WORDS = 600
COINED_EVERY = 30
_COMMENTS = {
    "hi": ("aspects/mabsa-hi", "sentiment/hindi-amazon"),
    "kn": ("sentiment/kannada-codemix", "sentiment/indicsentiment-kn", "sarcasm/kannada-dixit",
           "topics/l3cube-kn", "topics/inltk-kn"),
    "en": ("sentiment/tweeteval", "aspects/mabsa-en"),
    "hi-Latn": ("sentiment/hinglish-sentimix", "sarcasm/hinglish-swami"),
    "kn-Latn": ("sentiment/kannada-codemix", "translit/dakshina-kn-sentences"),
}  # fmt: skip
FORMS = tuple(_COMMENTS)
# No prose in romanised Hindi is to be had.
_PROSE = {
    "hi": ("tags/hindi-hdtb",),
    "kn": ("tags/kannada-bis",),
    "en": ("keywords/duc2001", "tags/english-ewt"),
    "hi-Latn": _COMMENTS["hi-Latn"],
    "kn-Latn": ("translit/dakshina-kn-sentences",),
}
_KANNADA = re.compile("[ಅ-ಹ]")
_SPACED_MARK = re.compile(r" (?=[.,;:!?।](?: |$))")
_SENTENCE_GAP = re.compile(r"(?<=[a-z]{3}\.) (?=[A-Z])")
_SYLLABLE = re.compile("[^्್](?=[a-zक-हಕ-ಹ])")


def comments(data: Data, count: int, form: Forms = None) -> list[str]:
    """Short texts of one line, in one form, or by turns in several or all."""
    streams = [_endless(_real(data, name, prose=False)) for name in _forms(form)]
    return _by_turns(streams, count)


def articles(data: Data, count: int, form: Forms = None, words: int = ARTICLE_WORDS) -> list[str]:
    """Texts of one line and about `words` words: runs of sentences of news or an encyclopedia."""
    streams = [_joined(_endless(_real(data, name, prose=True)), words) for name in _forms(form)]
    return _by_turns(streams, count)


def _forms(form: Forms) -> Sequence[str]:
    return [form] if isinstance(form, str) else form or FORMS


def _by_turns(streams: list[Iterator[str]], count: int) -> list[str]:
    texts, distinct = chain.from_iterable(zip(*streams, strict=True)), dict[str, None]()
    while len(distinct) < count:
        distinct.update(dict.fromkeys(islice(texts, count - len(distinct))))
    return list(distinct)


@cache
def _real(data: Data, form: str, prose: bool) -> list[str]:
    found: list[str] = []
    for split in ("test", "dev", "train"):
        texts = [
            " ".join((row.get("roman") or text_of(row)).split())
            for name in (_PROSE if prose else _COMMENTS)[form]
            if (data.folder / name / f"{split}.jsonl").exists()
            for row in data.rows(name, split)
        ]
        texts = [
            _SPACED_MARK.sub("", t) for t in texts if bool(_KANNADA.search(t)) == (form == "kn")
        ]
        if prose:
            texts = [sentence for text in texts for sentence in _SENTENCE_GAP.split(text)]
        else:
            random.Random(0).shuffle(texts)
        found += texts
    return list(dict.fromkeys(filter(None, found)))


def _endless(real: list[str]) -> Iterator[str]:
    yield from real
    chance, rows = random.Random(0), [text.split() for text in real]
    cuts = [
        (word, syllables[len(syllables) // 2].end())
        for word in dict.fromkeys(chain.from_iterable(rows))
        if word[0].isalpha() and len(syllables := list(_SYLLABLE.finditer(word))) > 1
    ]
    owed = 0
    while True:
        first, second = chance.choices(rows, k=2)
        words = first[: (len(first) + 1) // 2] + second[len(second) // 2 :]
        coined, owed = divmod(owed + len(words), COINED_EVERY)
        for _ in range(coined):
            (head, end), (tail, start) = chance.choices(cuts, k=2)
            words[chance.randrange(len(words))] = head[:end] + tail[start:]
        yield " ".join(words)


def _joined(sentences: Iterator[str], words: int) -> Iterator[str]:
    while True:
        taken, room = [], words
        while room > 0:
            taken.append(next(sentences))
            room -= taken[-1].count(" ") + 1
        yield " ".join(taken)
