"""Commands that run one task on texts given as arguments or on standard input."""

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from tatparya.cli.options import LINES, Piped
from tatparya.errors import TatparyaError
from tatparya.parallel import ordered
from tatparya.pipeline.plain import plain
from tatparya.pipeline.tasks import TASKS, Task
from tatparya.text.tokens import Batch, batches

Text = Annotated[
    str, Parameter(help="The text. Without it, each line of standard input is a text.")
]
Json = Annotated[
    bool, Parameter(name="--json", negative="", help="Print JSON, a line for each text.")
]
Method = Annotated[str | None, Parameter(help="A published method in place of the default.")]
Accurate = Annotated[
    bool, Parameter(negative="", help="Use the contextual encoder (fetched once).")
]

_FIRST_CHARACTERS, _MOST_CHARACTERS = 100_000, 1_000_000
_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def show(name: str, words: tuple[str, ...], piped: Piped, as_json: bool, **options: Any) -> None:
    """Run a task on the text that `words` make, or on each text of standard input, and print."""
    task = TASKS[name]
    task.check(options.get("method"))

    def printed(batch: Batch) -> str:
        return lines(task, task.run(batch, **options), as_json)

    for text in ordered(printed, read_batches(words, piped)):
        sys.stdout.write(text)


def lines(task: Task, results: Iterable[Any], as_json: bool) -> str:
    shown = map(_json, map(plain, results)) if as_json else map(task.module.describe, results)
    return "\n".join([*shown, ""])


def read_batches(words: tuple[str, ...], piped: Piped) -> Iterator[Batch]:
    return batches(_texts(words, piped), _FIRST_CHARACTERS, _MOST_CHARACTERS)


def _texts(words: tuple[str, ...], piped: Piped) -> Iterable[str]:
    if words and words != ("-",):
        if piped != LINES:
            raise TatparyaError("--column, --sheet and --encoding apply to standard input only")
        return [" ".join(words).encode(errors="surrogateescape").decode(errors="replace")]
    if sys.stdin.isatty():
        raise TatparyaError("give a text in quotes, or pipe lines to standard input")
    from tatparya.files.piped import piped_texts

    return chain.from_iterable(piped_texts(piped.column, piped.sheet, piped.encoding))


def language(
    *text: Text,
    as_json: Json = False,
    method: Method = None,
    accurate: Accurate = False,
    piped: Piped = LINES,
) -> None:
    """Name a text's language: hi, kn, en, hi-Latn, kn-Latn or und."""
    show("language", text, piped, as_json, method=method, accurate=accurate)


def sentiment(
    *text: Text,
    as_json: Json = False,
    method: Method = None,
    accurate: Accurate = False,
    model: Annotated[Path | None, Parameter(help="An adapted model, or a K-BERT one.")] = None,
    piped: Piped = LINES,
) -> None:
    """Say whether a text is positive, negative or neutral, and which words decided."""
    show("sentiment", text, piped, as_json, method=method, accurate=accurate, model=model)


def sarcasm(
    *text: Text,
    as_json: Json = False,
    method: Method = None,
    accurate: Accurate = False,
    model: Annotated[Path | None, Parameter(help="A folder that train-sarcasm wrote.")] = None,
    piped: Piped = LINES,
) -> None:
    """Say whether a text is sarcastic or literal, or that the model is unsure."""
    show("sarcasm", text, piped, as_json, method=method, accurate=accurate, model=model)


def keywords(
    *text: Text,
    top: Annotated[int, Parameter(help="The most phrases to give.")] = 10,
    as_json: Json = False,
    method: Method = None,
    accurate: Accurate = False,
    piped: Piped = LINES,
) -> None:
    """Give the phrases that a text is about, best first."""
    show("keywords", text, piped, as_json, method=method, accurate=accurate, top=top)


def transliterate(
    *text: Text,
    to: Annotated[str, Parameter(help="kn, hi, roman (as people type) or iso (ISO 15919).")] = "kn",
    source: Annotated[
        str | None, Parameter(help="roman or iso: read every Latin word so, even an English one.")
    ] = None,
    as_json: Json = False,
    method: Annotated[str | None, Parameter(show=False)] = None,
    accurate: Annotated[bool, Parameter(negative="", show=False)] = False,
    piped: Piped = LINES,
) -> None:
    """Write a text in another script, leaving English words, links and numbers alone."""
    show(
        "transliterate",
        text,
        piped,
        as_json,
        method=method,
        accurate=accurate,
        to=to,
        source=source,
    )
