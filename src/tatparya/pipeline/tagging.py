"""The public functions for tags, which take words as well as texts."""

# mypy: disable-error-code="overload-overlap"

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypedDict, Unpack, overload

from tatparya.errors import TatparyaError
from tatparya.notebook.lists import Parts, Results
from tatparya.pipeline.api import Texts, is_many, run_task, with_tables
from tatparya.pipeline.tasks import TASKS
from tatparya.tasks import tags
from tatparya.tasks.tags import Source, Token, conllu
from tatparya.tasks.tags.tagger import Tagger

_SENTENCES_AT_ONCE = 20_000


class _Options(TypedDict, total=False):
    method: str | None
    accurate: bool
    model: Source


@overload
def tag(text: str, language: str | None = ..., **options: Unpack[_Options]) -> Parts[Token]: ...
@overload
def tag(
    text: Texts | Iterable[Sequence[str]], language: str | None = ..., **options: Unpack[_Options]
) -> Results[Any]: ...
@with_tables
def tag(
    text: Any,
    language: str | None = None,
    *,
    method: str | None = None,
    accurate: bool = False,
    model: Source = None,
) -> Any:
    """Tokens with their parts of speech, lemmas and languages.

    A text, or a list of one sentence's words, gives a list of tokens. Many texts, or many lists of
    words, give a list for each. A list of strings is read as words if none has a space in it.
    """
    method = TASKS["tag"].check(method)
    tags.check_language(language)
    options: dict[str, Any] = {
        "method": method,
        "accurate": accurate,
        "language": language,
        "model": Tagger.load(model) if isinstance(model, str | Path) else model,
    }
    if isinstance(text, list | tuple) and text and all(map(_is_word, text)):
        return tags.run_words([text], **options)[0]
    items = list(text) if is_many(text) else text
    if not (isinstance(items, list) and items and isinstance(items[0], list | tuple)):
        return run_task("tag", items, **options)
    if not all(isinstance(item, list | tuple) for item in items):
        raise TatparyaError("expected texts or lists of words, not some of each")
    return [
        tokens
        for start in range(0, len(items), _SENTENCES_AT_ONCE)
        for tokens in tags.run_words(items[start : start + _SENTENCES_AT_ONCE], **options)
    ]


def _is_word(item: object) -> bool:
    return isinstance(item, str) and item.split() == [item]


def train_tagger(text: str) -> Tagger:
    """A tagger learnt from the text of a CoNLL-U file."""
    return Tagger.fit(conllu.parse(text))


def to_conllu(tagged: Sequence[Token] | Iterable[Sequence[Token]]) -> str:
    """What `tag` gave, for one text or many, as CoNLL-U."""
    items: list[Any] = list(tagged)
    texts = [items] if items and isinstance(items[0], Token) else items
    return "".join(conllu.write(tokens, str(number)) for number, tokens in enumerate(texts, 1))
