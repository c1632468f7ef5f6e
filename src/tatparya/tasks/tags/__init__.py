"""Parts of speech, lemmas and each word's language."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from typing import Any

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.notebook import ROWS_SHOWN, is_column
from tatparya.notebook.results import Parts
from tatparya.tasks import paper
from tatparya.tasks.tags import mixed
from tatparya.tasks.tags.conllu import Token as Token
from tatparya.tasks.tags.tagger import Tagger
from tatparya.tasks.task import ACCURATE, METHOD, Option, Task, is_many, one_or_many
from tatparya.tasks.word_language import LABELS, UND, word_forms
from tatparya.text.characters import bounds_of
from tatparya.text.limits import check_length
from tatparya.text.sentences import boundaries
from tatparya.text.spans import grouped
from tatparya.text.tokens import Batch
from tatparya.text.words import Words, of_batch

_SENTENCES_AT_ONCE = 20_000
Source = Tagger | Mapping[str, Tagger] | str | Path | None  # or one for each language


def run(
    batch: Batch,
    method: str | None = None,
    accurate: bool = False,
    language: str | None = None,
    model: Source = None,
) -> list[list[Token]]:
    """Each text's tokens, as `tokenize` cuts them."""
    if method is language is model is None:
        return batch.shared(_tagged)
    return _tagged(batch, method, language, model)


def _tagged(
    batch: Batch, method: str | None = None, language: str | None = None, model: Source = None
) -> list[list[Token]]:
    texts, places = batch.shared(of_batch)
    starts, ends = (offsets.take(places) for offsets in batch.tokens.offsets())
    words, numbers = _in_sentences(batch, texts, places)
    cuts = np.append(places, len(batch.ids))[bounds_of(words.lengths)]
    columns = _columns(words, partial(_regrouped, batch, cuts), method, language, model)
    spans = [words.typed().tolist(), starts.tolist(), ends.tolist()]
    return _tokens([*spans, *columns, numbers.repeat(words.lengths).tolist()], texts.lengths)


def _in_sentences(batch: Batch, texts: Words, places: np.ndarray) -> tuple[Words, np.ndarray]:
    """The same words by sentence, and each sentence's number in its text."""
    first, past, _ = batch.shared(boundaries)
    lengths = places.searchsorted(past) - places.searchsorted(first)
    numbers = np.arange(len(first)) - first.searchsorted(batch.starts)[batch.rows[first]]
    return Words(texts.spellings, texts.ids, lengths, texts.keys), numbers


def _regrouped(batch: Batch, cuts: np.ndarray) -> Batch:
    """The batch's keys in rows that begin at `cuts`, which is enough to name their languages."""
    if np.array_equal(cuts, batch.starts):
        return batch
    rows = Batch([""] * (len(cuts) - 1))
    rows.starts, rows.lengths = np.append(0, cuts[1:]), np.diff(cuts[1:], prepend=0)
    rows.key_list, rows.ids, rows.joined = batch.key_list, batch.ids, batch.joined
    return rows


def run_words(
    sentences: Sequence[Sequence[str]],
    method: str | None = None,
    accurate: bool = False,
    language: str | None = None,
    model: Source = None,
) -> list[list[Token]]:
    """Sentences already cut into words. Offsets are into the words joined by spaces."""
    words = Words.of(sentences)
    sizes = words.joined.lengths.take(words.ids)
    check_length(int(words.count(sizes).max(initial=0)))
    passed = bounds_of(sizes + 1)
    starts = passed[:-1] - passed[bounds_of(words.lengths)[:-1]].repeat(words.lengths)
    spans = [chain.from_iterable(sentences), starts.tolist(), (starts + sizes).tolist()]
    columns = _columns(words, lambda: Batch([*map(" ".join, sentences)]), method, language, model)
    return _tokens([*spans, *columns, repeat(0)], words.lengths)


def check_language(language: str | None) -> None:
    if language not in (None, *mixed.FORMS):
        raise TatparyaError(f"no tagger for {language!r}: choose from {', '.join(mixed.FORMS)}")


def _columns(
    words: Words,
    sentences: Callable[[], Batch],
    method: str | None,
    language: str | None,
    model: Source,
) -> list[list]:
    check_language(language)
    forms = word_forms(words, language)
    if language is None and len(forms):
        forms = mixed.by_sentence(words, forms, sentences())
    own = Tagger.load(model) if isinstance(model, str | Path) else model
    if isinstance(own, Tagger):
        found = own.annotate(words, method)
    else:
        found = mixed.annotate(words, forms, language, method, own or {})
        for name in mixed.untagged(forms):
            warnings.warn(f"there is no tagger for {name}, so its words get X", stacklevel=2)
    if method == "kbert" and len(forms):  # The lemmas stay those that TnT's tags give.
        tagged = ~mixed.has_no_tagger(forms) | (forms == UND) | isinstance(own, Tagger)
        found[:2, tagged] = paper(method).tag(words, forms, own)[:, tagged]
    return [*found.tolist(), LABELS[forms].tolist()]


def _tokens(columns: Sequence[Iterable], sizes: np.ndarray) -> list[list[Token]]:
    return grouped(Token, zip(*columns, strict=False), bounds_of(sizes).tolist())


def describe(result: list[Token]) -> str:
    lines = ("\t".join([t.text, t.pos, t.xpos or "_", t.lemma, t.language]) for t in result)
    return "".join(f"{line}\n" for line in lines)


@one_or_many
def tag(
    text: Any,
    language: str | None = None,
    *,
    method: str | None = None,
    accurate: bool = False,
    model: Tagger | str | Path | None = None,
) -> Parts[Token]:
    """Give each word's Universal tag, corpus tag, lemma and language.

    Parameters
    ----------
    text
        One text or a list of one sentence's words, or many of either. A list of strings is read as
        words if none has a space in it.
    language
        hi, kn, en, hi-Latn or kn-Latn; found out if not given.
    method
        tnt, tnt-grouped or kbert, in place of the default.
    accurate
        Changes nothing for tags.
    model
        A tagger from train-tagger.
    """
    check_language(language)
    options: dict[str, Any] = {
        "method": TASK.check(method),
        "language": language,
        "model": Tagger.load(model) if isinstance(model, str | Path) else model,
    }
    if not is_many(text):
        return TASK.apply(text, **options)
    if isinstance(text, list | tuple) and text and all(map(_is_word, text)):
        return TASK.one(run_words([text], **options)[0], " ".join(text))
    items = text if is_column(text) else list(text)
    listed = [isinstance(item, list | tuple) for item in items]
    if not any(listed):
        return TASK.apply(items, **options)
    if not all(listed):
        raise TatparyaError("expected texts or lists of words, not some of each")
    sentences, tagged = list(items), []
    for start in range(0, len(sentences), _SENTENCES_AT_ONCE):
        tagged += run_words(sentences[start : start + _SENTENCES_AT_ONCE], **options)
    return TASK.many(tagged, sentences[:ROWS_SHOWN], text)


def _is_word(item: object) -> bool:
    return isinstance(item, str) and item.split() == [item]


TASK = Task(
    name="tag",
    function=tag,
    run=run,
    options=(
        Option("language", choices=mixed.FORMS),
        METHOD,
        ACCURATE,
        Option("model", Path, local=True),
    ),
    methods=("tnt", "tnt-grouped", "kbert"),
    describe=describe,
    needs=("language",),
    gives=("tag",),
)
