"""CSV, TSV and plain lines."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from tatparya.errors import TatparyaError
from tatparya.files.grid import SAMPLE, filled, find_header, names_text, table_of
from tatparya.files.table import Table

_SEPARATORS = {".csv": ",;\t|", ".tsv": "\t,;|"}
_ONE_COLUMN = "\ud800"  # a separator that decoding never gives
_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]*', re.IGNORECASE)


def lines_of(text: str) -> list[str]:
    """Lines with their ends. Unlike `splitlines`, only CR and LF end a line."""
    return io.StringIO(text, newline="").readlines()


def read_delimited(name: str, text: str, suffix: str, column: str | None) -> Table:
    """Text that `suffix` does not call a table is one only if its header or its tabs show it."""
    csv.field_size_limit(2**31 - 1)
    lines = lines_of(text)
    while lines and not lines[-1].strip("\r\n"):
        lines.pop()
    if not lines:
        raise TatparyaError(f"{name} is empty")
    if declared := _DECLARED.fullmatch(lines[0]):
        separator, lines = declared[1], lines[1:]
    else:
        separator = _separator(name, lines[: SAMPLE * 10], suffix, column)
    if separator == _ONE_COLUMN and suffix not in _SEPARATORS and not names_text(lines[:1], column):
        texts = [line.rstrip("\r\n") for line in lines]
        return Table.of(name, ["text"], [texts], range(1, len(lines) + 1))
    records = list(_records(name, lines, separator))
    numbers = [at for at, row in enumerate(records, 1) if row or separator == _ONE_COLUMN]
    return table_of(name, [records[at - 1] for at in numbers], numbers, column, split=True)


def _records(name: str, lines: list[str], separator: str) -> Iterator[list[str]]:
    """A line whose quotes break the rules is taken as it stands, and swallows no other."""
    done = wasted = 0
    while done < len(lines):
        start = done
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True)
        try:
            for row in reader:
                done = start + reader.line_num
                yield row
        except csv.Error:
            wasted += start + reader.line_num - done
            if wasted > 20 * len(lines):
                raise TatparyaError(f"{name}: a quote in line {done + 1} never closes") from None
            yield lines[done].rstrip("\r\n").split(separator)
            done += 1


def _separator(name: str, lines: list[str], suffix: str, column: str | None) -> str:
    """The separator that gives a header, and most rows of the header's width."""
    best, chosen = (False, 0.0), _ONE_COLUMN
    for separator in _SEPARATORS.get(suffix, _SEPARATORS[".tsv"]):
        rows = [row for row in islice(_records(name, lines, separator), SAMPLE) if filled(row)]
        if not rows:
            continue
        first, has_header = find_header(rows, column)
        head, body = rows[first], rows[first:]
        regular = sum(len(row) == len(head) for row in body) / len(body)
        named = names_text(head, column)
        if len(head) == 1:
            continue
        if named:
            fits = True
        elif separator == "\t":
            fits = regular > 0.9 or (suffix == ".tsv" and (has_header or regular > 0.5))
        elif suffix in _SEPARATORS or column is not None:
            terse = has_header and not any(cell.startswith(" ") for cell in head)
            fits = regular > 0.9 or (terse and (first == 0 or regular > 0.8))
            # Below a lone name, commas that spaces follow are those of prose.
            fits &= not (len(rows[0]) == 1 and all(cell.startswith(" ") for cell in head[1:]))
        else:
            fits = has_header and first == 0 and regular > 0.9 and " " not in "".join(head)
        if fits and (named, regular) > best:
            best, chosen = (named, regular), separator
    return chosen
