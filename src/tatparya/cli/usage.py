"""The parser's errors, in words that say what to type."""

from collections.abc import Sequence
from difflib import get_close_matches

from cyclopts.exceptions import (
    CycloptsError,
    MissingArgumentError,
    UnknownCommandError,
    UnusedCliTokensError,
)

# Options whose values stand between commas.
_LISTS = ("--tasks", "--topics", "--kinds")
_SECOND_PATH = {
    "analyze": "-o before the output",
    "train": "-o before the model's folder",
    "dedupe": "-o before the output, or --against before older material",
}


def explained(error: CycloptsError, arguments: Sequence[str]) -> str:
    command = list(error.command_chain or ())
    spare = error.unused_tokens or []
    if isinstance(error, UnknownCommandError) and error.app is not None:
        close = get_close_matches(spare[0], list(error.app), 1)
        advice = f"did you mean {close[0]}?" if close else " ".join([*command, "--help lists them"])
        return f"there is no command {spare[0]!r}: {advice}"
    if isinstance(error, UnusedCliTokensError):
        return f"did not expect {spare[0]!r}: {_advice(spare[0], arguments)}"
    if isinstance(error, MissingArgumentError) and error.argument is not None:
        name, about = error.argument.name, error.argument.parameter.help or ""
        if error.keyword:
            return f"{error.keyword} needs a value after it"
        about = about.partition(". ")[0].removesuffix(".")
        return f"{' '.join(command)} needs {name}" + f": {about[:1].lower()}{about[1:]}" * bool(
            about
        )
    return str(error)


def _advice(word: str, arguments: Sequence[str]) -> str:
    before = arguments[: arguments.index(word)] if word in arguments else []
    if len(before) > 1 and before[-2] in _LISTS:
        return f'give {before[-2]} one value with commas in it, such as "a,b"'
    ways = ["put quotes round a name with spaces", _SECOND_PATH.get(arguments[0])]
    return ", or ".join(filter(None, ways))
