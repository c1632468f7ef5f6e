"""Commands that run one task on texts given as arguments or on standard input."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from tatparya.errors import TatparyaError
from tatparya.pipeline.plain import plain
from tatparya.pipeline.tasks import TASKS
from tatparya.text.tokens import batches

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


def show(name: str, words: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Run a task on the text that `words` make, or on each line of standard input, and print."""
    task = TASKS[name]
    task.check(options.get("method"))
    for batch in batches(read_texts(words)):
        for result in task.run(batch, **options):
            print(
                json.dumps(plain(result), ensure_ascii=False)
                if as_json
                else task.module.describe(result)
            )


def read_texts(words: tuple[str, ...]) -> list[str]:
    if words and words != ("-",):
        # Under an ASCII locale, UTF-8 arguments arrive as escaped bytes.
        return [" ".join(words).encode(errors="surrogateescape").decode(errors="replace")]
    if sys.stdin.isatty():
        raise TatparyaError("give a text in quotes, or pipe lines to standard input")
    from tatparya.files.decode import decode

    text = decode(sys.stdin.buffer.read(), "standard input").replace("\r\n", "\n")
    return text.removesuffix("\n").split("\n") if text else []


def language(
    *text: Text, as_json: Json = False, method: Method = None, accurate: Accurate = False
) -> None:
    """Name a text's language: hi, kn, en, hi-Latn, kn-Latn or und."""
    show("language", text, as_json, method=method, accurate=accurate)


def sentiment(
    *text: Text,
    as_json: Json = False,
    method: Method = None,
    accurate: Accurate = False,
    model: Annotated[Path | None, Parameter(help="A folder that train-kbert wrote.")] = None,
) -> None:
    """Say whether a text is positive, negative or neutral, and which words decided."""
    show("sentiment", text, as_json, method=method, accurate=accurate, model=model)


def sarcasm(
    *text: Text,
    as_json: Json = False,
    method: Method = None,
    accurate: Accurate = False,
    model: Annotated[Path | None, Parameter(help="A folder that train-sarcasm wrote.")] = None,
) -> None:
    """Say whether a text is sarcastic or literal, or that the model is unsure."""
    show("sarcasm", text, as_json, method=method, accurate=accurate, model=model)


def keywords(
    *text: Text,
    top: Annotated[int, Parameter(help="The most phrases to give.")] = 10,
    as_json: Json = False,
    method: Method = None,
    accurate: Accurate = False,
) -> None:
    """Give the phrases that a text is about, best first."""
    show("keywords", text, as_json, method=method, accurate=accurate, top=top)


def transliterate(
    *text: Text,
    to: Annotated[str, Parameter(help="kn, hi, roman (as people type) or iso (ISO 15919).")] = "kn",
    source: Annotated[
        str | None, Parameter(help="roman or iso: read every Latin word so, even an English one.")
    ] = None,
    as_json: Json = False,
    method: Annotated[str | None, Parameter(show=False)] = None,
    accurate: Annotated[bool, Parameter(negative="", show=False)] = False,
) -> None:
    """Write a text in another script, leaving English words, links and numbers alone."""
    show("transliterate", text, as_json, method=method, accurate=accurate, to=to, source=source)
