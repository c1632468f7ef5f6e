"""Commands that run one task on texts given as arguments or on standard input."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tatparya.cli.answers import show
from tatparya.cli.options import LINES, Accurate, Json, Method, Piped, Text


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
