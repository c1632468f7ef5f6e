"""A file that someone sent, and its preview."""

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
# How a message that names a command's option is said of a form's field.
_REWORDINGS = [
    (r"\b([Gg])ive --([a-z-]+) with one of", r"\1ive the \2, one of"),
    (r"\bgive --encoding with the right one", "choose its encoding"),
    (r"\bgive --date-order ", "set the date order to "),
    (r" or --date-order ", " or "),
    (r"--date-order\b", "the date order"),
    (r"(?<= )--(?=(?:column|sheet|encoding|date|rating)\b)", "the "),
]


@dataclass(frozen=True)
class Upload:
    """`name` is only a label and a suffix: it never becomes part of a path."""

    name: str
    content: bytes = field(repr=False)
    column: str | None = None
    sheet: str | None = None
    encoding: str | None = None

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        suffix = _SUFFIX.search(self.name)
        with TemporaryDirectory() as folder:
            path = Path(folder, f"uploaded-file{suffix[0] if suffix else ''}")
            path.write_bytes(self.content)
            try:
                yield path
            except TatparyaError as error:
                raise TatparyaError(self._named(str(error), path)) from None

    def table(self) -> Table:
        with self.on_disk() as path:
            table = read(path, column=self.column, sheet=self.sheet, encoding=self.encoding)
        table.name = self.name
        table.notes = [reworded(self._named(note, path)) for note in table.notes]
        return table

    def _named(self, message: str, path: Path) -> str:
        return message.replace(str(path), self.name).replace(path.name, self.name)


def result_column(table: Table, name: str) -> str | None:
    """The column in which `analyze` last wrote this result, if the table came from there."""
    ours = [own for own in table.frame.columns if re.fullmatch(f"(tatparya_)*{name}", own)]
    return max(ours, key=len, default=None)


@contextmanager
def without_command_line() -> Iterator[None]:
    """A message that names a command's option is reworded to name the form's field."""
    try:
        yield
    except TatparyaError as error:
        raise TatparyaError(reworded(str(error))) from None


def reworded(message: str) -> str:
    for pattern, wording in _REWORDINGS:
        message = re.sub(pattern, wording, message)
    return message


def preview(upload: Upload) -> dict[str, Any]:
    """What a person needs in order to choose. `question` says what could not be told."""
    shown: dict[str, Any] = {"sheets": _sheets(upload.content), "question": None}
    try:
        table = upload.table()
    except TatparyaError as error:
        shown["question"] = reworded(str(error))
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
        "has_results": bool(result_column(table, "sentiment_score")),
    }


def _sheets(content: bytes) -> list[str]:
    with suppress(CalamineError), CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
        return [
            sheet.name
            for sheet in book.sheets_metadata
            if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]
    return []
