"""Which sense of a word a text means."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypeVar

from tatparya.errors import TatparyaError
from tatparya.lang import LANGUAGES
from tatparya.notebook.frames import Layout
from tatparya.notebook.results import Parts
from tatparya.tasks import paper
from tatparya.tasks.senses import default
from tatparya.tasks.senses.result import Sense
from tatparya.tasks.senses.target_words import (
    TaggedText,
    Target,
    Wordnets,
    ambiguous_words,
    tagged_texts,
    word_at,
)
from tatparya.tasks.task import ACCURATE, METHOD, Offsets, Option, Task, is_many, one_or_many
from tatparya.text import patterns
from tatparya.text.spans import checked_span
from tatparya.text.tokens import Batch
from tatparya.wordnet import inventories
from tatparya.wordnet.contents import Synset, SynsetId
from tatparya.wordnet.entries import NOUN
from tatparya.wordnet.net import Wordnet

if TYPE_CHECKING:
    import polars as pl

T = TypeVar("T")

WINDOW, WIDEST_WINDOW = 2, 10  # nouns that a published method reads on each side
_NONE = "no ambiguous word that the inventory knows"
_AT_ONCE = 256
_RUNNERS_UP = 2


def run(
    batch: Batch,
    method: str | None = None,
    accurate: bool = False,
    wordnet: inventories.Choice = None,
    window: int | None = None,
) -> list[list[Sense]]:
    """Each text's ambiguous words. The paper's methods decide nouns only."""
    return _each_word(batch, lambda sense: sense, method, accurate, wordnet, window)


def columns(batch: Batch, accurate: bool) -> "dict[str, pl.Series]":
    """Each sense is described as soon as it is decided, since its graph is far larger."""
    rows = _each_word(batch, _describe, accurate=accurate)
    return {"senses": patterns.column(["\n".join(row) or _NONE for row in rows])}


def _each_word(
    batch: Batch,
    keep: Callable[[Sense], T],
    method: str | None = None,
    accurate: bool = False,
    wordnet: inventories.Choice = None,
    window: int | None = None,
) -> list[list[T]]:
    wordnets = _wordnets(method, accurate, wordnet, window)
    read = tagged_texts(batch)
    _warn_of_lacking(read, wordnets)
    words = (target for tagged in read for target in ambiguous_words(tagged, wordnets))
    targets = [word for word in words if not method or word.tagged.parts(word.first) == NOUN]
    kept = {target: keep(sense) for target, sense in _decided(targets, method, accurate, window)}
    results: list[list[T]] = [[] for _ in read]
    for target in targets:
        results[target.tagged.row].append(kept[target])
    return results


def _at_spans(
    batch: Batch,
    span: Sequence[object],
    candidates: Sequence[Sequence[SynsetId] | None] | None = None,
    method: str | None = None,
    accurate: bool = False,
    wordnet: inventories.Choice = None,
    window: int | None = None,
) -> list[Sense]:
    """One word of each text. For each there is its `span`, and its `candidates` or None."""
    wordnets = _wordnets(method, accurate, wordnet, window)
    read = tagged_texts(batch)
    results, targets = [], []
    for tagged, place, choices in zip(read, span, candidates or [None] * len(read), strict=True):
        word = checked_span(batch.texts[tagged.row], place)
        target = word_at(tagged, word, choices, wordnets)
        results.append(Sense(*word, inventory=target.wordnet.name if target else None))
        if target is None:
            _warn_of_lacking([tagged], wordnets)
        elif target.senses:
            targets.append(target)
    for target, sense in _decided(targets, method, accurate, window):
        results[target.tagged.row] = sense
    return results


def _wordnets(
    method: str | None, accurate: bool, wordnet: inventories.Choice, window: int | None
) -> Wordnets:
    if method and accurate:
        raise TatparyaError(f"accurate applies to the default method, not to {method}")
    if window is not None and not method:
        raise TatparyaError("window applies to the published methods only")
    if window not in (None, *range(1, WIDEST_WINDOW + 1)):
        raise TatparyaError(f"window must be from 1 to {WIDEST_WINDOW}, not {window!r}")
    inventories.check(wordnet)
    return cache(partial(inventories.inventory, choice=wordnet))


def _warn_of_lacking(read: Sequence[TaggedText], wordnets: Wordnets) -> None:
    """English words in another language's text are passed over in silence."""
    found = [set(tagged.languages) - {""} for tagged in read]
    for code in sorted({code for own in found for code in own - {"en"} or own}):
        if not wordnets(code):
            message = f"{LANGUAGES[code].name} words need `tatparya models fetch wordnet-{code}`"
            warnings.warn(message, stacklevel=2)


def _decided(
    targets: Sequence[Target], method: str | None, accurate: bool, window: int | None
) -> Iterator[tuple[Target, Sense]]:
    """In any order."""
    if method:
        for target in targets:
            yield target, paper(method).decide(target, method, int(window or WINDOW))
        return
    groups: dict[Wordnet, list[Target]] = defaultdict(list)
    # A word's uses go together, so its senses are worked out once. The encoder reads neighbours.
    for target in targets if accurate else sorted(targets, key=lambda t: min(t.synsets)):
        groups[target.wordnet].append(target)
    for group in groups.values():
        for start in range(0, len(group), _AT_ONCE):
            some = group[start : start + _AT_ONCE]
            yield from zip(some, default.decide(some, accurate), strict=True)


def describe(result: Sequence[Sense]) -> str:
    return "\n".join(map(_describe, result)) or _NONE


def _describe(sense: Sense) -> str:
    if not sense.synset:
        return f"{sense.text}: not in {sense.inventory or 'any inventory'}"
    best, *others = sense.alternatives()
    score = sense.scores[best.id]
    lines = [f"{sense.text}: {_meaning(best)}  {score:.2f}  [{sense.inventory} {best.id}]"]
    if sense.evidence:
        lines.append(f"  context: {', '.join(word.text for word in sense.evidence)}")
    lines += [f"  or: {_meaning(s)}  {sense.scores[s.id]:.2f}" for s in others[:_RUNNERS_UP]]
    return "\n".join(lines)


def _meaning(synset: Synset) -> str:
    return f"{synset.english} ({synset.gloss})" if synset.english else synset.gloss


def _layout() -> Layout:
    def row(sense: Sense) -> tuple[Any, ...]:
        synset = sense.synset
        found = (str(synset.id), synset.gloss, sense.scores[synset.id]) if synset else (None,) * 3
        return sense.text, sense.start, sense.end, *found

    schema = {"text": str, "start": int, "end": int, "synset": str, "gloss": str, "score": float}
    return Layout(schema, row)


@one_or_many
def senses(
    text: Any,
    wordnet: inventories.Choice = None,
    *,
    method: str | None = None,
    accurate: bool = False,
    window: int | None = None,
) -> Parts[Sense]:
    """Say which sense each ambiguous word has, and which words around it decided.

    Parameters
    ----------
    text
        One text, or many.
    wordnet
        A wordnet's folder, or `starter` for the shipped lexicon. By default an installed wordnet
        serves, or else that lexicon.
    method
        pagerank, closeness, eigenvector or betweenness, in place of the default.
    accurate
        Use the contextual encoder, which is fetched once.
    window
        Only with a `method`: the nouns read on each side, 2 by default.
    """
    return TASK.apply(text, wordnet=wordnet, method=method, accurate=accurate, window=window)


@one_or_many
def disambiguate(
    text: Any,
    span: Any,
    candidates: Any = None,
    wordnet: inventories.Choice = None,
    *,
    method: str | None = None,
    accurate: bool = False,
    window: int | None = None,
) -> Sense:
    """Say which sense one word has.

    Parameters
    ----------
    text
        One text, or many.
    span
        The word's start and end. For many texts, one for each.
    candidates
        The ids of the synsets to choose among. For many texts, a list or None for each.
    wordnet
        A wordnet's folder, or `starter` for the shipped lexicon. By default an installed wordnet
        serves, or else that lexicon.
    method
        pagerank, closeness, eigenvector or betweenness, in place of the default.
    accurate
        Use the contextual encoder, which is fetched once.
    window
        Only with a `method`: the nouns read on each side, 2 by default.
    """
    given = {"span": span} | ({} if candidates is None else {"candidates": candidates})
    for_each = {name: list(value) if is_many(text) else [value] for name, value in given.items()}
    return DISAMBIGUATE.apply(
        text, for_each, wordnet=wordnet, method=method, accurate=accurate, window=window
    )


TASK = Task(
    name="senses",
    function=senses,
    run=run,
    options=(
        Option("wordnet", local=True),
        METHOD,
        ACCURATE,
        Option("window", int, limits=(1, WIDEST_WINDOW)),
    ),
    methods=("pagerank", "closeness", "eigenvector", "betweenness"),
    describe=describe,
    layout=_layout,
    needs=("language", "tag"),
    gives=("senses",),
    columns=columns,
    threads=False,  # A wordnet is walked in Python.
)
DISAMBIGUATE = Task(
    name="disambiguate",
    function=disambiguate,
    run=_at_spans,
    options=(
        Option("span", Offsets, for_each=True),
        Option("candidates", list[int | str], for_each=True),
        *TASK.options,
    ),
    methods=TASK.methods,
    layout=_layout,
    threads=False,
)
