"""The public functions. Each gives one result for one text, and a list for many."""

# A str is also an iterable of str; the first overload of each pair wins.
# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, wraps
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar, cast, overload

from tatparya.errors import TatparyaError
from tatparya.notebook.frames import PARTS
from tatparya.notebook.lists import Parts, Results
from tatparya.notebook.source import index_of, is_column, peek
from tatparya.pipeline.tasks import TASKS
from tatparya.tasks.spread import over_batches
from tatparya.text import normalize as _normalize
from tatparya.text import sentences as _sentences
from tatparya.text.cutting import cut
from tatparya.text.rendering import shown
from tatparya.text.tokens import Batch, Span, as_text, chunks

if TYPE_CHECKING:
    from pathlib import Path

    from tatparya.tasks.duplicates import Duplicates
    from tatparya.tasks.keywords import Keyword
    from tatparya.tasks.sarcasm import Sarcasm
    from tatparya.tasks.senses.result import Sense
    from tatparya.tasks.sentiment import Sentiment
    from tatparya.wordnet.contents import SynsetId
    from tatparya.wordnet.store import Choice

Texts = Iterable[str | None]
F = TypeVar("F", bound=Callable[..., Any])

_NORMALISED_AT_ONCE = 250_000


def is_many(text: object) -> bool:
    if type(text) is str:
        return False
    if isinstance(text, Mapping) or hasattr(text, "columns"):
        raise TatparyaError("expected a text or a column of texts, not a whole table")
    return isinstance(text, Iterable) and not isinstance(text, str | bytes)


def with_tables(function: F) -> F:
    """Make the lists that a task's public function returns into `Results` and `Parts`."""
    task = function.__name__

    @wraps(function)
    def run(text: Any, *values: Any, **options: Any) -> Any:
        if not is_many(text):
            found = function(text, *values, **options)
            return Parts(found, task, text) if task in PARTS else found
        head, texts = peek(text)
        found = function(texts, *values, **options)
        if task == "tag" and found and not isinstance(found[0], list):  # One sentence's words.
            return Parts(found, task, " ".join(text))
        return Results(found, task, head, index_of(text))

    return cast(F, run)


def _each(run: Callable[[Batch], Sequence[Any]], text: Any, threads: bool = True) -> Any:
    if not is_many(text):
        return run(Batch([as_text(text)]))[0]
    return list(chain.from_iterable(over_batches(run, text, threads)))


def run_task(name: str, text: Any, **options: Any) -> Any:
    # The encoder uses every core by itself, and a wordnet is walked in Python.
    threads = not (options.get("accurate") or options.get("method") or name == "senses")
    return _each(partial(TASKS[name].run, **options), text, threads)


@overload
def normalize(text: str) -> str: ...
@overload
def normalize(text: Texts) -> Results[str]: ...
@with_tables
def normalize(text: Any) -> Any:
    """One spelling for text that looks the same. Case, digits and vowel length are kept."""
    if not is_many(text):
        return _normalize.normalize_all([shown(as_text(text))])[0]
    parts = chunks(text, _NORMALISED_AT_ONCE, _NORMALISED_AT_ONCE)
    return [each for part in parts for each in _normalize.normalize_all(list(map(shown, part)))]


@overload
def tokenize(text: str) -> Parts[Span]: ...
@overload
def tokenize(text: Texts) -> Results[list[Span]]: ...
@with_tables
def tokenize(text: Any) -> Any:
    """Words, numbers, links, emoji and marks, with offsets into the text as given."""
    return [cut(as_text(each)) for each in text] if is_many(text) else cut(as_text(text))


@overload
def sentences(text: str) -> Parts[Span]: ...
@overload
def sentences(text: Texts) -> Results[list[Span]]: ...
@with_tables
def sentences(text: Any) -> Any:
    """Sentences, with offsets into the text as given."""
    return _each(_sentences.sentences, text)


@overload
def language(text: str, *, method: str | None = ..., accurate: bool = ...) -> str: ...
@overload
def language(text: Texts, *, method: str | None = ..., accurate: bool = ...) -> Results[str]: ...
@with_tables
def language(text: Any, *, method: str | None = None, accurate: bool = False) -> Any:
    """One of hi, kn, en, hi-Latn, kn-Latn, or und for another language or none."""
    return run_task("language", text, method=method, accurate=accurate)


@overload
def sentiment(
    text: str, *, method: str | None = ..., accurate: bool = ..., model: str | Path | None = ...
) -> Sentiment: ...
@overload
def sentiment(
    text: Texts, *, method: str | None = ..., accurate: bool = ..., model: str | Path | None = ...
) -> Results[Sentiment]: ...
@with_tables
def sentiment(
    text: Any, *, method: str | None = None, accurate: bool = False, model: str | Path | None = None
) -> Any:
    """Positive, negative or neutral, with calibrated scores and the words that decided."""
    return run_task("sentiment", text, method=method, accurate=accurate, model=model)


@overload
def keywords(
    text: str, top: int = ..., *, method: str | None = ..., accurate: bool = ...
) -> Parts[Keyword]: ...
@overload
def keywords(
    text: Texts, top: int = ..., *, method: str | None = ..., accurate: bool = ...
) -> Results[list[Keyword]]: ...
@with_tables
def keywords(text: Any, top: int = 10, *, method: str | None = None, accurate: bool = False) -> Any:
    """The phrases that a text is about, best first, each with the places where it stands."""
    return run_task("keywords", text, method=method, accurate=accurate, top=top)


def duplicates(
    texts: Texts, against: Texts | None = None, *, method: str | None = None, accurate: bool = False
) -> Duplicates:
    """Copies and similar texts among `texts`, or between them and `against`: exact, edited,
    reworded, in another script, translated, or contained in a longer text."""
    task = TASKS["duplicates"]
    task.check(method)
    if not is_many(texts) or not (against is None or is_many(against)):
        raise TatparyaError("duplicates compares many texts: give a list of them")
    new, old = (x if x is None or is_column(x) else list(x) for x in (texts, against))
    found = task.module.find(new, old, method, accurate)
    found.remember(new, old)
    return found


@overload
def senses(text: str, wordnet: Choice = ..., **options: Any) -> Parts[Sense]: ...
@overload
def senses(text: Texts, wordnet: Choice = ..., **options: Any) -> Results[list[Sense]]: ...
@with_tables
def senses(text: Any, wordnet: Choice = None, **options: Any) -> Any:
    """The sense of every ambiguous word. Options are `method`, `accurate` and `window`.

    `wordnet` is a folder. Without it an installed wordnet serves, or else the starter lexicon.
    """
    return run_task("senses", text, wordnet=wordnet, **options)


@overload
def disambiguate(
    text: str,
    span: tuple[int, int] | Span | Sequence[int],
    candidates: Sequence[SynsetId] | None = ...,
    wordnet: Choice = ...,
    **options: Any,
) -> Sense: ...
@overload
def disambiguate(
    text: Texts,
    span: Iterable[tuple[int, int] | Span | Sequence[int]],
    candidates: Iterable[Sequence[SynsetId] | None] | None = ...,
    wordnet: Choice = ...,
    **options: Any,
) -> Results[Sense]: ...
@with_tables
def disambiguate(
    text: Any, span: Any, candidates: Any = None, wordnet: Choice = None, **options: Any
) -> Any:
    """The sense of the word at `span`, among `candidates` (synset ids) if they are given.

    For many texts, give a span and a list of candidates for each. Options are those of `senses`.
    """
    task = TASKS["senses"]
    method = task.check(options.pop("method", None))
    if is_many(text):
        text, spans = list(text), list(span)
        choices = [None] * len(text) if candidates is None else list(candidates)
        if not len(text) == len(spans) == len(choices):
            raise TatparyaError("give one span, and one list of candidates if any, for each text")
    else:
        spans, choices = [span], [candidates]
    places = zip(spans, choices, strict=True)
    options |= {"method": method, "wordnet": wordnet}
    return _each(
        lambda b: task.module.disambiguate(b, islice(places, len(b)), **options), text, False
    )


@overload
def transliterate(
    text: str,
    to: str = ...,
    *,
    source: str | None = ...,
    method: str | None = ...,
    accurate: bool = ...,
) -> str: ...
@overload
def transliterate(
    text: Texts,
    to: str = ...,
    *,
    source: str | None = ...,
    method: str | None = ...,
    accurate: bool = ...,
) -> Results[str]: ...
@with_tables
def transliterate(
    text: Any,
    to: str = "kn",
    *,
    source: str | None = None,
    method: str | None = None,
    accurate: bool = False,
) -> Any:
    """The text in the script `to`: kn, hi, roman (as people type) or iso (ISO 15919).

    English words, links and numbers are kept. `source="roman"` or `"iso"` reads every Latin word
    that way.
    """
    return run_task("transliterate", text, method=method, accurate=accurate, to=to, source=source)


@overload
def sarcasm(
    text: str, *, method: str | None = ..., accurate: bool = ..., model: str | Path | None = ...
) -> Sarcasm: ...
@overload
def sarcasm(
    text: Texts, *, method: str | None = ..., accurate: bool = ..., model: str | Path | None = ...
) -> Results[Sarcasm]: ...
@with_tables
def sarcasm(
    text: Any, *, method: str | None = None, accurate: bool = False, model: str | Path | None = None
) -> Any:
    """Sarcastic, literal or unsure. `model` is a folder that `train-sarcasm` wrote."""
    return run_task("sarcasm", text, method=method, accurate=accurate, model=model)
