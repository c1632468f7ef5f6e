"""CSV, TSV and plain lines.

A separator is one character, or one and a space if spaces after it are to be passed over.
"""

import importlib.util
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Any

from tatparya.errors import TatparyaError
from tatparya.files.header import Header, Row, find_header, first_rows, names_text
from tatparya.files.pieces import PIECE_CELLS, Piece, Rows, check_size
from tatparya.files.source import bytes_of, lines_of, text_of

Blocks = Callable[[], Iterator[bytes]]
Records = list[list[str]]

LONGEST_QUOTED = 32_000_000
_ONE_COLUMN = "\ud800"  # a separator that decoding never gives
_SEPARATORS = {".csv": ",;\t|", ".tsv": "\t,;|"}
_DECLARED = re.compile(rb'"?sep=([^"\r\n\x80-\xff])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_LINE_END = re.compile(rb"\r\n?|\n|")
_TOO_MANY = "unreadable: more cells than the header has (a separator outside quotes?)"


def read_delimited(name: str, size: int, text: Blocks, suffix: str, column: str | None) -> Rows:
    """Text that `suffix` does not call a table is one only if its header or its tabs show it."""
    opening = next(text(), b"")
    declared = _DECLARED.match(opening)

    def blocks() -> Iterator[bytes]:
        given = text()
        first = next(given, b"")[declared.end() if declared else 0 :]
        return _without_last_blank_lines(chain([first], given))

    def sample(separator: str) -> dict[int, Row]:
        return first_rows(chain.from_iterable(split(name, _finer(blocks()), separator)))

    separator = declared[1].decode() if declared else _separator(sample, suffix, column)
    if separator == _ONE_COLUMN and suffix not in _SEPARATORS:
        first_line = text_of(b"".join(opening.splitlines()[:1]))
        if not names_text([first_line], column):
            return Rows(name, size, lambda: _lines(blocks()))
    rows = sample(separator)
    header = Header.find(name, rows, column)
    # As in `id, text` above `1, "good, but late"`.
    spaced = header.cells and all(str(title).startswith(" ") for title in header.cells[1:])
    if spaced and any(cell.startswith(' "') for row in rows.values() for cell in row[1:]):
        separator += " "
        header = Header.find(name, sample(separator), column)
    return header.rows(name, size, lambda: _pieces(name, blocks(), separator, header))


def _separator(sample: Callable[[str], dict[int, Row]], suffix: str, column: str | None) -> str:
    """Of those that give a table, the one that gives most rows of its first row's width."""
    best, chosen = (0.0, 0, 0), _ONE_COLUMN
    for separator in _SEPARATORS.get(suffix, _SEPARATORS[".tsv"]):
        numbered = sample(separator)
        if not numbered:
            continue
        first, has_header = find_header(numbered, column)
        rows = list(numbered.values())
        head = rows[first]
        # Web of Science ends each row but the header with a separator.
        widths = [len(row) - (len(row) > len(head) and not row[-1]) for row in rows[first:]]
        regular = widths.count(len(head)) / len(widths)
        # Below a lone name, separators that spaces follow are those of prose.
        is_prose = len(rows[0]) == 1 and all(cell.startswith(" ") for cell in head[1:])
        if names_text(head, column) and (first == 0 or regular > (0.9 if is_prose else 0.5)):
            fits = True
        elif separator == "\t":
            fits = regular > 0.9 or (suffix == ".tsv" and (has_header or regular > 0.5))
        elif suffix in _SEPARATORS or column is not None:
            terse = has_header and not any(cell.startswith(" ") for cell in head)
            fits = not is_prose and (regular > 0.9 or (terse and (first == 0 or regular > 0.8)))
        else:
            fits = has_header and first == 0 and regular > 0.9 and " " not in "".join(head)
        shape = regular * (len(rows) - first), len(head), -first
        if fits and len(head) > 1 and shape > best:
            best, chosen = shape, separator
    return chosen


def _without_last_blank_lines(blocks: Iterable[bytes]) -> Iterator[bytes]:
    blank: list[bytes] = []
    for block in blocks:
        end = len(block.rstrip(b"\r\n"))
        if end and (line_end := _LINE_END.match(block, end)):
            end = line_end.end()
            yield from blank
            yield block[:end]
            blank = []
        if end < len(block):
            blank.append(block[end:])


def _finer(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The same lines, in blocks that start small, for a reader that will stop early."""
    size = 2**14
    for block in blocks:
        while block:
            end = block.find(b"\n", size) + 1 or len(block)
            yield block[:end]
            block, size = block[end:], min(4 * size, LONGEST_QUOTED)


def _lines(blocks: Iterable[bytes]) -> Iterator[Piece]:
    done = 0
    for block in blocks:
        block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n").removesuffix(b"\n")
        numbers = range(done + 1, (done := done + block.count(b"\n") + 1) + 1)
        yield Piece.of(numbers, [("text", text_of(block).split("\n"))])


def _pieces(name: str, blocks: Iterable[bytes], separator: str, header: Header) -> Iterator[Piece]:
    done, width = 0, len(header.cells or ())
    for records in split(name, blocks, separator):
        kept = [
            number
            for number, row in enumerate(records, done + 1)
            if number >= header.first_number
            and (len(row) > 1 or separator == _ONE_COLUMN or "".join(row).strip())
        ]
        widest = max(map(len, records), default=0)
        check_size(name, 0, widest)
        for start in range(0, len(kept), step := PIECE_CELLS // (widest + 1) + 1):
            part = kept[start : start + step]
            yield _marked(Piece.of_rows(part, [records[n - done - 1] for n in part]), width)
        done += len(records)


def _marked(piece: Piece, width: int) -> Piece:
    """With a status for each row that has more cells than the header, if there is one."""
    for at in range(width, len(piece.columns)) if width else ():
        piece.problems |= dict.fromkeys((piece.columns[at] != "").arg_true(), _TOO_MANY)
    return piece


def split(name: str, blocks: Iterable[bytes], separator: str) -> Iterator[Records]:
    """The records of each block."""
    rest = b""
    for block in chain(blocks, [b""]):
        still_open = rest and block and b'"' not in block
        rest += block
        if not (still_open and len(rest) <= LONGEST_QUOTED):
            records, rest = _records(name, rest, separator, more=bool(block))
            yield records


@cache
def _own_csv() -> Any:
    """A second instance of the module, since the limit on a cell's length is the whole module's."""
    spec: Any = importlib.util.find_spec("_csv")
    csv = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(csv)
    csv.field_size_limit(2**31 - 1)
    return csv


def _records(name: str, block: bytes, separator: str, more: bool) -> tuple[Records, bytes]:
    """The block's records, and the start of one that goes on in the next block.

    A line whose quotes break the rules is taken as it stands, and swallows no other.
    """
    csv, lines, spaced = _own_csv(), lines_of(block), len(separator) > 1
    records: Records = []
    done = wasted = 0
    while done < len(lines):
        start = done
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator[0], skipinitialspace=spaced, strict=True)
        with suppress(csv.Error):
            for row in reader:
                done = start + reader.line_num
                records.append(row)
            break
        if more and start + reader.line_num == len(lines):
            unfinished = bytes_of("".join(lines[done:]))
            if len(unfinished) <= LONGEST_QUOTED:
                return records, unfinished
        wasted += start + reader.line_num - done
        if wasted > 20 * len(lines):
            raise TatparyaError(f"{name}: the quote in {lines[done][:40]!r} never closes")
        records.append(lines[done].rstrip("\r\n").split(separator[0]))
        done += 1
    return records, b""
