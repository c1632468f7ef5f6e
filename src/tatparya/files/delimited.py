"""CSV, TSV and plain lines."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

import polars as pl

from tatparya.files.csv_records import LONGEST_QUOTED, ONE_COLUMN, Records, split
from tatparya.files.decode import text_of
from tatparya.files.grid import SAMPLE, Heading, filled, find_header, names_text, piece_of
from tatparya.files.pieces import PIECE_CELLS, Piece, Rows, check_size

Blocks = Callable[[], Iterator[bytes]]

_SEPARATORS = {".csv": ",;\t|", ".tsv": "\t,;|"}
_DECLARED = re.compile(rb'"?sep=([^"\r\n\x80-\xff])"?(?:\r\n?|\n)', re.IGNORECASE)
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

    def sample(separator: str) -> list[tuple[int, list[str]]]:
        chunks = split(name, _finer(blocks()), separator)
        rows = enumerate(chain.from_iterable(records for _, records in chunks), 1)
        return list(islice(((number, row) for number, row in rows if filled(row)), SAMPLE))

    if declared:
        separator = declared[1].decode()
    else:
        separator = _separator(lambda s: [row for _, row in sample(s)], suffix, column)
    if separator == ONE_COLUMN and suffix not in _SEPARATORS:
        first_line = text_of(b"".join(opening.splitlines()[:1]))
        if not names_text([first_line], column):
            return Rows(name, size, lambda: _lines(blocks()), lambda f: dict.fromkeys(f, "text"))
    heading = Heading.find(name, *_with_gaps(sample(separator)), column)
    if _has_spaces_before_quotes(heading, [row for _, row in sample(separator)]):
        separator += " "
        heading = Heading.find(name, *_with_gaps(sample(separator)), column)
    return heading.rows(name, size, lambda: _pieces(name, blocks(), separator, heading))


def _has_spaces_before_quotes(heading: Heading, rows: Records) -> bool:
    """As in `id, text` above `1, "good, but late"`."""
    names = (heading.cells or [])[1:]
    spaced = bool(names) and all(name.startswith(" ") for name in names)
    return spaced and any(cell.startswith(' "') for row in rows for cell in row[1:])


def _with_gaps(sample: list[tuple[int, list[str]]]) -> tuple[Records, list[int]]:
    """A blank row stands for any that were passed over, since it sets a header apart."""
    rows: Records = []
    numbers: list[int] = []
    for number, row in sample:
        if numbers and number > numbers[-1] + 1:
            rows.append([])
            numbers.append(number - 1)
        rows.append(row)
        numbers.append(number)
    return rows, numbers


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
        try:
            text = pl.Series([block], dtype=pl.Binary).cast(pl.String)
        except pl.exceptions.PolarsError:  # damaged bytes
            yield Piece.of(numbers, [(0, text_of(block).split("\n"))])
        else:
            yield Piece(numbers, {0: text.str.split("\n").explode()})


def _pieces(
    name: str, blocks: Iterable[bytes], separator: str, heading: Heading
) -> Iterator[Piece]:
    done, width = 0, len(heading.cells or ())
    for regular, records in split(name, blocks, separator, quickly=True):
        skipped = max(heading.first_number - 1 - done, 0)
        if regular.height > skipped:
            numbers = range(done + skipped + 1, done + regular.height + 1)
            piece = Piece(numbers, dict(enumerate(regular.slice(skipped).get_columns())))
            yield _marked(piece, width)
        done += regular.height
        kept = [
            number
            for number, row in enumerate(records, done + 1)
            if number >= heading.first_number
            and (len(row) > 1 or separator == ONE_COLUMN or "".join(row).strip())
        ]
        widest = max(map(len, records), default=0)
        check_size(name, 0, widest)
        for start in range(0, len(kept), step := PIECE_CELLS // (widest + 1) + 1):
            part = kept[start : start + step]
            yield _marked(piece_of([records[number - done - 1] for number in part], part), width)
        done += len(records)


def _marked(piece: Piece, width: int) -> Piece:
    """With a status for each row that has more cells than the header, if there is one."""
    for at in range(width, len(piece.columns)) if width else ():
        piece.problems |= dict.fromkeys((piece.columns[at] != "").arg_true(), _TOO_MANY)
    return piece


def _separator(sample: Callable[[str], Records], suffix: str, column: str | None) -> str:
    """The separator that gives a header, and most rows of the header's width."""
    best, chosen = (False, 0.0), ONE_COLUMN
    for separator in _SEPARATORS.get(suffix, _SEPARATORS[".tsv"]):
        rows = sample(separator)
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
