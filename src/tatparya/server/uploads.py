"""A file that someone sent. It is on disk only while a worker reads it."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tatparya.errors import TatparyaError
from tatparya.files.cells import as_strings
from tatparya.files.read import Table, read

_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 5, 120
_SUFFIX = re.compile(r"\.[A-Za-z0-9]{1,10}$")
_OPTION = re.compile(r"(?:\b([Gg])ive )?--(column|sheet|encoding|date-order|date|by)\b(?: with)?")


@dataclass(frozen=True)
class Upload:
    """`name` is only a label and a suffix: it never becomes part of a path."""

    name: str
    content: bytes = field(repr=False)
    column: str | None = None
    sheet: str | None = None
    encoding: str | None = None

    def table(self) -> Table:
        suffix = _SUFFIX.search(self.name)
        with TemporaryDirectory() as folder:
            path = Path(folder, f"uploaded-file{suffix[0] if suffix else ''}")
            path.write_bytes(self.content)

            def named(message: str) -> str:
                return message.replace(str(path), self.name).replace(path.name, self.name)

            try:
                table = read(path, column=self.column, sheet=self.sheet, encoding=self.encoding)
            except TatparyaError as error:
                raise TatparyaError(named(str(error))) from None
        table.name, table.notes = self.name, [_reworded(named(note)) for note in table.notes]
        return table


@contextmanager
def without_command_line() -> Iterator[None]:
    """A message that names a command's option is reworded to name the form's field."""
    try:
        yield
    except TatparyaError as error:
        raise TatparyaError(_reworded(str(error))) from None


def _reworded(message: str) -> str:
    def field_name(found: re.Match[str]) -> str:
        name = found[2].replace("-", " ")
        return f"{'S' if found[1] == 'G' else 's'}et {name} to" if found[1] else name

    return _OPTION.sub(field_name, message)


def preview(upload: Upload) -> dict[str, Any]:
    """What a person needs in order to choose. `question` says what could not be told."""
    shown: dict[str, Any] = {"sheets": _sheets(upload.content), "question": None}
    try:
        table = upload.table()
    except TatparyaError as error:
        shown["question"] = _reworded(str(error))
        try:
            table = replace(upload, column="1").table()
        except TatparyaError:
            if len(shown["sheets"]) > 1:
                return shown
            raise TatparyaError(shown["question"]) from None
    head = table.frame.head(_SAMPLE_ROWS).get_columns()
    cells = [as_strings(column).fill_null("").str.head(_SAMPLE_CHARACTERS) for column in head]
    return shown | {
        "columns": table.frame.columns,
        "column": None if shown["question"] else table.column,
        "rows": table.frame.height,
        "sample": [list(row) for row in zip(*cells, strict=True)],
        "notes": table.notes,
    }


def _sheets(content: bytes) -> list[str]:
    with suppress(CalamineError), CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
        return [
            sheet.name
            for sheet in book.sheets_metadata
            if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]
    return []
