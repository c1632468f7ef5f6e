"""JSON Lines in and out, and JSON arrays."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby, islice
from typing import Any

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.files.cells import as_json, as_strings, cell_text, repaired, unnamed
from tatparya.files.columns import means_text
from tatparya.files.pieces import PIECE_CELLS, Piece, Rows, check_size, regular_start
from tatparya.files.source import lines_of, text_of

_parse = json.JSONDecoder(strict=False).decode
_encode = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=cell_text
).encode
_means_text = lru_cache(1024)(means_text)
_DEEPEST_TEXT = 4
_DOCUMENT_START = re.compile(r"\s*(?:\[\s*\{|[\[{][ \t]*[\r\n])")
_NOT_JSON = "unreadable: not valid JSON"
_ESCAPE = (
    r'\\(?:["\\/bfnrt]|u(?i-u:[0-9a-ce-f][0-9a-f]{3}|d[0-7][0-9a-f]{2}'
    r"|d[89ab][0-9a-f]{2}(?-i:\\u)d[c-f][0-9a-f]{2}))"
)
_PLAIN_KEY = re.compile(r"[\w \u0900-\u0cff-]+")
_WHOLE = r"-?(?:0|[1-9][0-9]{0,17})"
# The values that every parser reads alike.
_PLAIN_VALUES = {
    str: (pl.String, rf'"(?:[^"\\\x00-\x1f]|{_ESCAPE})*"'),
    int: (pl.Int64, _WHOLE),
    float: (pl.Float64, _WHOLE + r"\.[0-9]{1,17}"),
    bool: (pl.Boolean, "true|false"),
}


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
        regular, block = _regular(block)
        if regular.height:
            yield Piece(range(done + 1, done + regular.height + 1), regular.to_dict())
        done += regular.height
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
        rows, unreadable = rows + regular.height + len(records), unreadable + len(bad)
    if 2 * unreadable > rows:
        raise fault


def _regular(block: bytes) -> tuple[pl.DataFrame, bytes]:
    """The first lines that have the same keys, with plain values of the same types."""
    end = 0
    kinds: dict[str, type] = {}
    for _ in range(20):  # the first lines show the types, unless they hold nulls
        try:
            record = _record(_parse(text_of(block[end : (end := block.index(b"\n", end) + 1)])))
        except (ValueError, RecursionError):
            break
        kinds |= {k: type(v) for k, v in record.items() if v is not None or k not in kinds}
    plain = {key: _PLAIN_VALUES.get(str if k is type(None) else k) for key, k in kinds.items()}
    typed = {key: value for key, value in plain.items() if value and _PLAIN_KEY.fullmatch(key)}
    if not typed or len(typed) < len(kinds):
        return pl.DataFrame(), block
    pairs = ", ?".join(f'"{key}": ?(?:{value}|null)' for key, (_, value) in typed.items())
    size = regular_start(block, rf"\{{{pairs}\}}\r?\n")
    if not size:
        return pl.DataFrame(), block
    frame = pl.read_ndjson(block[:size], schema={key: kind for key, (kind, _) in typed.items()})
    # As in any other piece, a column of nulls has no type of its own.
    columns = (c.cast(pl.String) if c.null_count() == len(c) else c for c in frame.get_columns())
    return pl.DataFrame(list(columns)), block[size:]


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
    """Polars writes the columns that it can. Python writes the others, a cell at a time."""
    columns = {name: _prepared(column) for name, column in unnamed(frame).items()}
    runs = groupby(columns, key=lambda name: _is_plain(columns[name].dtype))
    parts = [_written({name: columns[name] for name in names}, plain) for plain, names in runs]
    if len(parts) == 1:
        return parts[0]
    rows = zip(*(part.splitlines() for part in parts), strict=True)
    return b"".join([b"{%b}\n" % b",".join([cells[1:-1] for cells in row]) for row in rows])


def _written(columns: dict[str, pl.Series], plain: bool) -> bytes:
    if plain:
        lines = io.BytesIO()
        pl.DataFrame(columns).write_ndjson(lines)
        return lines.getvalue()
    rows = zip(*(column.to_list() for column in columns.values()), strict=True)
    text = "".join([_object(dict(zip(columns, row, strict=True))) + "\n" for row in rows])
    return repaired(text).encode()


def _object(row: dict[str, object]) -> str:
    try:
        return _encode(row)
    except ValueError:  # JSON has no NaN or infinity
        return _encode(json.loads(as_json(row), parse_constant=lambda _: None))


def _prepared(column: pl.Series) -> pl.Series:
    kind = column.dtype
    return as_strings(column) if kind.is_temporal() or kind.is_decimal() else column


def _is_plain(kind: Any) -> bool:
    if isinstance(kind, pl.List):
        return _is_plain(kind.inner)
    if isinstance(kind, pl.Struct):
        return bool(kind.fields) and all(_is_plain(field.dtype) for field in kind.fields)
    words = (pl.String, pl.Categorical, pl.Enum, pl.Boolean, pl.Null)
    return kind.is_integer() or kind.is_float() or kind in words
