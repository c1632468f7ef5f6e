"""JSON Lines in and out, and JSON arrays."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.files.cells import as_json, as_strings, cell_text, repaired, unnamed
from tatparya.files.columns import means_text
from tatparya.files.pieces import PIECE_CELLS, Piece, Rows, check_size
from tatparya.files.source import lines_of, text_of

_parse = json.JSONDecoder(strict=False).decode
_encode = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=cell_text
).encode
_means_text = lru_cache(1024)(means_text)
_DEEPEST_TEXT = 4
_DOCUMENT_START = re.compile(r"\s*(?:\[\s*\{|[\[{][ \t]*[\r\n])")
_NOT_JSON = "unreadable: not valid JSON"


def read_json(name: str, size: int, blocks: Callable[[], Iterator[bytes]]) -> Rows:
    """JSON Lines are parsed a block at a time, and a single document whole."""
    opening = text_of(b"".join(islice(blocks(), 2)))
    if not opening.strip():
        raise TatparyaError(f"{name} is empty")
    try:
        whole = _whole(opening, blocks)
    except TatparyaError:
        raise
    except (ValueError, RecursionError) as error:
        fault = TatparyaError(f"{name} is not valid JSON: {error}")
    else:
        return _document(name, size, whole)
    if _DOCUMENT_START.match(opening):
        raise fault
    return Rows(name, size, lambda: _lines(name, blocks(), fault))


def _whole(opening: str, blocks: Callable[[], Iterator[bytes]]) -> Any:
    """The document, unless its opening already shows that the file is not one."""
    try:
        _parse(opening)
    except json.JSONDecodeError as error:
        if opening[error.pos :].strip() and not error.msg.startswith("Unterminated"):
            raise
    return _parse(text_of(b"".join(blocks())))


def _document(name: str, size: int, whole: Any) -> Rows:
    notes = []
    if isinstance(whole, dict) and not any(type(v) is str and " " in v for v in whole.values()):
        lists = [k for k, v in whole.items() if v and type(v) is list and type(v[0]) is dict]
        if len(lists) == 1:
            whole, notes = whole[lists[0]], [f"the rows are those under {lists[0]!r}"]
    records = whole if isinstance(whole, list) else [whole]
    if not records:
        raise TatparyaError(f"{name} is empty")
    records = list(map(_record, records))
    if not any(map(_means_text, records[0])):
        records = [record | _nested_texts(record) for record in records]
    numbers = range(1, len(records) + 1)
    return Rows(name, size, lambda: _pieces(name, records, numbers, set()), notes=notes)


def _nested_texts(record: dict[str, Any], path: str = "") -> dict[str, str]:
    """Texts inside a record, where web APIs put them: `attributes.body`."""
    found: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict) and path.count(".") < _DEEPEST_TEXT:
            found |= _nested_texts(value, f"{path}{key}.")
        elif isinstance(value, str) and _means_text(key):
            found[path + key] = value
    return found


def _lines(name: str, blocks: Iterable[bytes], fault: TatparyaError) -> Iterator[Piece]:
    done = rows = unreadable = 0
    for block in blocks:
        lines = lines_of(block)
        records, numbers, bad = [], [], set()
        for number, line in enumerate(lines, done + 1):
            if line.strip():
                try:
                    records.append(_parse(line))
                except (ValueError, RecursionError):
                    records.append({"unreadable_line": line.rstrip("\r\n")})
                    bad.add(number)
                numbers.append(number)
        yield from _pieces(name, records, numbers, bad)
        done += len(lines)
        rows, unreadable = rows + len(records), unreadable + len(bad)
    if 2 * unreadable > rows:
        raise fault


def _pieces(name: str, values: list[Any], numbers: Sequence[int], bad: set[int]) -> Iterator[Piece]:
    """`bad` holds the numbers of the lines that were not JSON."""
    records = list(map(_record, values))
    width = len(set(chain.from_iterable(records)))
    check_size(name, 0, width)
    for start in range(0, len(records), step := min(PIECE_CELLS // (width + 1) + 1, 100_000)):
        some, places = records[start : start + step], numbers[start : start + step]
        keys = dict.fromkeys(chain.from_iterable(some))
        piece = Piece.of(places, ((key, [record.get(key) for record in some]) for key in keys))
        piece.problems = {at: _NOT_JSON for at, number in enumerate(places) if number in bad}
        yield piece


def _record(value: Any) -> dict[str, Any]:
    if isinstance(value, list):
        return {f"column_{position}": cell for position, cell in enumerate(value, 1)}
    if isinstance(value, dict):
        return value
    return {} if value is None else {"text": value}


def json_lines(frame: pl.DataFrame) -> bytes:
    columns = {name: _prepared(column).to_list() for name, column in unnamed(frame).items()}
    rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    return repaired("".join(f"{_object(row)}\n" for row in rows)).encode()


def _object(row: dict[str, object]) -> str:
    try:
        return _encode(row)
    except ValueError:  # JSON has no NaN or infinity
        return _encode(json.loads(as_json(row), parse_constant=lambda _: None))


def _prepared(column: pl.Series) -> pl.Series:
    kind = column.dtype
    if kind == pl.Float32:  # Widening it would add digits.
        return column.cast(pl.String).cast(pl.Float64)
    return as_strings(column) if kind.is_temporal() or kind.is_decimal() else column
