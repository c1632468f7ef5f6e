"""Reading the texts of a one-task command, and printing its results."""

import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from tatparya.cli.options import LINES, Piped
from tatparya.errors import TatparyaError
from tatparya.files import source
from tatparya.files.targets import STANDARD_INPUT
from tatparya.parallel import ordered
from tatparya.records import plain
from tatparya.tasks.task import Task
from tatparya.text.tokens import Batch, batches

_FIRST_CHARACTERS, _MOST_CHARACTERS = 100_000, 1_000_000
_FILE_NAME = re.compile(r"\.[A-Za-z]{2,7}$")
_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def show(task: Task, words: tuple[str, ...], piped: Piped, as_json: bool, **options: Any) -> None:
    """Run a task on the text that `words` make, or on each text of standard input, and print."""
    task.check(options.get("method"))

    def printed(batch: Batch) -> str:
        return lines(task, task.results(batch, **options), as_json)

    for text in ordered(printed, read_batches(words, piped)):
        sys.stdout.write(text)


def lines(task: Task, results: Iterable[Any], as_json: bool) -> str:
    assert task.describe
    shown = map(_json, map(plain, results)) if as_json else map(task.describe, results)
    return "\n".join([*shown, ""])


def read_batches(words: tuple[str, ...], piped: Piped) -> Iterator[Batch]:
    return batches(_texts(words, piped), _FIRST_CHARACTERS, _MOST_CHARACTERS)


def _texts(words: tuple[str, ...], piped: Piped) -> Iterable[str]:
    if words and words != ("-",):
        if piped != LINES:
            raise TatparyaError("--column, --sheet and --encoding apply to standard input only")
        if len(words) == 1 and _FILE_NAME.search(words[0]) and os.path.isfile(words[0]):  # noqa: PTH113
            raise TatparyaError(
                f"{words[0]} is a file, and this command takes a text: "
                "give the file to tatparya analyze, or pipe it in with <"
            )
        return [" ".join(words).encode(errors="surrogateescape").decode(errors="replace")]
    if sys.stdin.isatty():
        raise TatparyaError("give a text in quotes, or pipe lines to standard input")
    return chain.from_iterable(_piped_texts(piped))


def _piped_texts(piped: Piped) -> Iterator[list[str]]:
    """Lines, as they arrive. A table is read as one if it is not text, or if a part is named."""
    stream, name = sys.stdin.buffer, source.name_of(STANDARD_INPUT)
    start = stream.peek(8) if isinstance(stream, io.BufferedReader) else b""
    is_packed = start.startswith((source.ZIP_START, source.OLE_START, source.PARQUET_START))
    if piped.column is None and piped.sheet is None and not is_packed:
        end, warned = "", False
        for block in source.blocks(stream, name, piped.encoding):
            text = block.decode(errors="replace")
            if not warned and (warned := "\ufffd" in text):
                print(f"{name} has damaged characters: {source.NAME_ENCODING}", file=sys.stderr)
            # Where lines end with LF, a lone CR is no line end: results stay in step with lines.
            end = end or ("\n" if "\n" in text else "\r")
            yield text.replace("\r\n", "\n").removesuffix(end).split(end)
        return
    from tatparya.files.read import read_parts

    for part in read_parts(STANDARD_INPUT, **vars(piped)):
        for note in () if part.first_row else part.notes:
            print(note, file=sys.stderr)
        for at, problem in part.problems.items():
            print(f"row {part.row_numbers[at]} is {problem}", file=sys.stderr)
        yield part.texts
