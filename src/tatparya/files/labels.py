"""The label of each row: a column of a table, or the folder that holds each file."""

from tatparya.errors import TatparyaError
from tatparya.files.names import listed, same_name
from tatparya.files.table import Table

_USUAL_NAMES = ("label", "class", "category", "topic")


def labels_of(table: Table, column: str | None, usual: str | None = None) -> tuple[str, list[str]]:
    """The name of the labels, and one for each row. With no `column`, `usual` is tried first."""
    if table.is_folder:
        parts = [path.split("/") for path in table.strings("file")]
        if all(len(part) == 1 for part in parts):
            raise TatparyaError(f"{table.name} has no class folders: make a folder for each class")
        return column or "topic", [part[0] if len(part) > 1 else "" for part in parts]
    column = table.find(column) if column else _plain_column(table, usual)
    if column == table.column:
        raise TatparyaError(
            f"{column!r} cannot be both the text and the label: check --column and --label"
        )
    return column, table.strings(column)


def places_of(table: Table) -> list[str]:
    """Where the user finds each row."""
    return table.strings("file") if table.is_folder else [f"row {n}" for n in table.row_numbers]


def _plain_column(table: Table, usual: str | None) -> str:
    others = [name for name in table.frame.columns if name != table.column]
    if not others:
        raise TatparyaError(f"{table.name} has one column: it needs another with the labels")
    for wanted in ([usual] if usual else [], _USUAL_NAMES):
        named = [name for name in others if any(same_name(name, each) for each in wanted)]
        if len(named) == 1:
            return named[0]
    raise TatparyaError(
        f"which column of {table.name} holds the labels? Give --label with one of {listed(others)}"
    )
