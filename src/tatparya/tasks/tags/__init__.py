"""Parts of speech, lemmas and each word's language."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.tasks.tags import mixed
from tatparya.tasks.tags.tagger import Tagger
from tatparya.tasks.word_language import LABELS, UND, word_forms
from tatparya.text.lists import FORMS
from tatparya.text.records import grouped
from tatparya.text.sentences import sentences as split_sentences
from tatparya.text.tokens import Batch, tokenize
from tatparya.text.words import Words

Source = Tagger | str | Path | None


class Token(NamedTuple):
    """`pos` is the Universal tag and `xpos` the corpus's own. `sentence` counts from zero."""

    text: str
    start: int
    end: int
    pos: str
    xpos: str
    lemma: str
    language: str
    sentence: int


def run(
    batch: Batch,
    method: str | None = None,
    accurate: bool = False,
    language: str | None = None,
    model: Source = None,
) -> list[list[Token]]:
    """Each text's tokens, as `tokenize` cuts them."""
    rows = tokenize(batch)
    lengths: list[int] = []
    numbers: list[int] = []
    for tokens, sentences in zip(rows, split_sentences(batch), strict=True):
        starts = [token.start for token in tokens]
        cuts = [0, *(bisect_left(starts, s.start) for s in sentences[1:]), len(tokens)]
        lengths += [end - start for start, end in pairwise(cuts)]
        numbers += range(len(cuts) - 1)
    flat = list(chain.from_iterable(rows))
    spans = [[token[field] for token in flat] for field in range(3)]
    words = Words.of_flat(spans[0], np.array(lengths, np.int64))  # type: ignore[arg-type]
    columns = _columns(words, method, language, model)
    return _tokens([*spans, *columns, np.repeat(numbers, lengths).tolist()], map(len, rows))


def run_words(
    sentences: Sequence[Sequence[str]],
    method: str | None = None,
    accurate: bool = False,
    language: str | None = None,
    model: Source = None,
) -> list[list[Token]]:
    """Sentences already cut into words. Offsets are into the words joined by spaces."""
    words = Words.of(sentences)
    sizes = words.column.str.len_chars().to_numpy().astype(np.int64)[words.ids]
    passed = np.append(0, np.cumsum(sizes + 1))
    starts = passed[:-1] - np.repeat(passed[words.lengths.cumsum() - words.lengths], words.lengths)
    spans = [chain.from_iterable(sentences), starts.tolist(), (starts + sizes).tolist()]
    columns = _columns(words, method, language, model)
    return _tokens([*spans, *columns, repeat(0)], map(len, sentences))


def check_language(language: str | None) -> None:
    if language not in (None, *FORMS):
        raise TatparyaError(f"no tagger for {language!r}: choose from {', '.join(FORMS)}")


def _columns(words: Words, method: str | None, language: str | None, model: Source) -> list[list]:
    check_language(language)
    forms = word_forms(words, language)
    if language is None and len(forms):
        forms[mixed.in_other_language(words)] = UND
    own = Tagger.load(model) if isinstance(model, str | Path) else model
    found = own.annotate(words, method) if own else mixed.annotate(words, forms, language, method)
    if method == "kbert" and len(forms):  # The lemmas stay those that TnT's tags give.
        from tatparya.tasks import kbert

        found[:2] = kbert.tag(words, forms, own)
    return [*found.tolist(), LABELS[forms].tolist()]


def _tokens(columns: Sequence[Iterable], sizes: Iterator[int]) -> list[list[Token]]:
    return grouped(Token, zip(*columns, strict=False), [0, *accumulate(sizes)])


def describe(result: list[Token]) -> str:
    lines = ("\t".join([t.text, t.pos, t.xpos or "_", t.lemma, t.language]) for t in result)
    return "".join(f"{line}\n" for line in lines)
