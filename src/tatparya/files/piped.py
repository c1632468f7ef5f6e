"""The texts on standard input, for the commands that print a result for each."""

import io
import sys
from collections.abc import Iterator

from tatparya.files.decode import blocks
from tatparya.files.source import PARQUET_START, WORKBOOK_START, name_of
from tatparya.files.targets import STANDARD_INPUT


def piped_texts(column: str | None, sheet: str | None, encoding: str | None) -> Iterator[list[str]]:
    """Lines, as they arrive. A table is read as one if it is not text, or if a part is named."""
    stream = sys.stdin.buffer
    start = stream.peek(8) if isinstance(stream, io.BufferedReader) else b""
    if column is None and sheet is None and not start.startswith((*WORKBOOK_START, PARQUET_START)):
        end = ""
        for block in blocks(stream, name_of(STANDARD_INPUT), encoding):
            text = block.decode(errors="replace")
            # Where lines end with LF, a lone CR is no line end: results stay in step with lines.
            end = end or ("\n" if "\n" in text else "\r")
            yield text.replace("\r\n", "\n").removesuffix(end).split(end)
        return
    from tatparya.files.read import read_parts

    for part in read_parts(STANDARD_INPUT, column=column, sheet=sheet, encoding=encoding):
        for note in () if part.first_row else part.notes:
            print(note, file=sys.stderr)
        for at, problem in part.problems.items():
            print(f"row {part.row_numbers[at]} is {problem}", file=sys.stderr)
        yield part.texts
