"""JSON Lines, and JSON arrays."""

import json
from typing import Any

from tatparya.errors import TatparyaError
from tatparya.files.delimited import lines_of
from tatparya.files.grid import check_size
from tatparya.files.table import Table


def read_json(name: str, text: str) -> Table:
    try:
        whole = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        return _read_lines(name, text, error)
    notes = []
    if isinstance(whole, dict) and not any(type(v) is str and " " in v for v in whole.values()):
        lists = [k for k, v in whole.items() if v and type(v) is list and type(v[0]) is dict]
        if len(lists) == 1:
            whole, notes = whole[lists[0]], [f"the rows are those under {lists[0]!r}"]
    records = whole if isinstance(whole, list) else [whole]
    table = _table(name, records, list(range(1, len(records) + 1)))
    table.notes = notes
    return table


def _read_lines(name: str, text: str, fault: Exception) -> Table:
    records: list[Any] = []
    numbers, problems = [], {}
    parse = json.JSONDecoder(strict=False).decode
    for number, line in enumerate(lines_of(text), 1):
        if line.strip():
            try:
                records.append(parse(line))
            except (ValueError, RecursionError):
                problems[len(records)] = "unreadable: not valid JSON"
                records.append({"unreadable_line": line.rstrip("\r\n")})
            numbers.append(number)
    if 2 * len(problems) > len(records) or text.lstrip()[:2].strip() in ("[", "{", "[{"):
        raise TatparyaError(f"{name} is not valid JSON: {fault}")
    table = _table(name, records, numbers)
    table.problems = problems
    return table


def _table(name: str, records: list[Any], numbers: list[int]) -> Table:
    if not records:
        raise TatparyaError(f"{name} is empty")
    records = [_record(record) for record in records]
    keys = list(dict.fromkeys(key for record in records for key in record)) or ["text"]
    check_size(name, len(records), len(keys))
    return Table.of(name, keys, ([record.get(key) for record in records] for key in keys), numbers)


def _record(value: Any) -> dict[str, Any]:
    if isinstance(value, list):
        return {f"column_{position}": cell for position, cell in enumerate(value, 1)}
    if isinstance(value, dict):
        return value
    return {} if value is None else {"text": value}
