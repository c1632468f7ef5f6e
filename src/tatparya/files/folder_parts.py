"""A folder of documents, a few megabytes at a time."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tatparya.files import decode
from tatparya.files.documents import DOCUMENT_SUFFIXES
from tatparya.files.folder import files_of, read_folder
from tatparya.files.table import Table


def folder_parts(folder: Path, encoding: str | None) -> Iterator[Table]:
    paths, done = files_of(folder), 0
    for group in _groups(paths):
        part = read_folder(folder, encoding, group)
        part.first_row, part.total_rows = done, len(paths)
        part.row_numbers = range(done + 1, (done := done + len(group)) + 1)
        yield part


def _groups(paths: list[Path]) -> Iterator[list[Path]]:
    """A new group starts only at a document, so that none is refused for holding no text."""
    group: list[Path] = []
    size = 0
    for path in paths:
        if path.suffix.lower() in DOCUMENT_SUFFIXES:
            if size > decode.BLOCK:
                yield group
                group, size = [], 0
            with suppress(OSError):  # the file's row will say why
                size += path.stat().st_size
        group.append(path)
    yield group
