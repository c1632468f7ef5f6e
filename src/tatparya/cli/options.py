"""Options that several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

Text = Annotated[
    str, Parameter(help="The text. Without it, each line of standard input is a text.")
]
Json = Annotated[
    bool, Parameter(name="--json", negative="", help="Print JSON, a line for each text.")
]
Method = Annotated[str | None, Parameter(help="A published method in place of the default.")]
Accurate = Annotated[
    bool, Parameter(negative="", help="Use the contextual encoder (fetched once).")
]
Column = Annotated[str | None, Parameter(help="The column of texts, if that is not plain.")]
Sheet = Annotated[str | None, Parameter(help="The sheet of a workbook.")]
Encoding = Annotated[str | None, Parameter(help="The text encoding, if it is not Unicode.")]
Label = Annotated[str | None, Parameter(help="The column of labels.")]
ModelOutput = Annotated[Path, Parameter(name=["--output", "-o"], help="The model's folder.")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Piped:
    """How standard input is read by a command that takes a text."""

    column: Annotated[
        str | None, Parameter(help="Read standard input as a table, and take this column.")
    ] = None
    sheet: Sheet = None
    encoding: Encoding = None


LINES = Piped()
