"""A folder of documents."""

import os
from collections.abc import Iterator
from pathlib import Path

from tatparya.errors import TatparyaError
from tatparya.files.decode import decode
from tatparya.files.documents import DOCUMENT_SUFFIXES, TEXT_SUFFIXES, text_of
from tatparya.files.table import Table

__all__ = ["TEXT_SUFFIXES", "files_of", "read_folder"]

_HIDDEN = (".", "~$")  # The second is Word's lock on an open document.
_OF_WINDOWS = ("thumbs.db", "desktop.ini")


def read_folder(folder: Path, encoding: str | None, paths: list[Path] | None = None) -> Table:
    """A row for each file in the folder or below it, by its relative path."""
    decode(b" " * 4, folder.name, encoding)  # a wrong --encoding is not the fault of each file
    paths = files_of(folder) if paths is None else paths
    if not any(path.suffix.lower() in DOCUMENT_SUFFIXES for path in paths):
        raise TatparyaError(f"{folder} holds no text files (.txt, .md, .html, .docx or .pdf)")
    texts, problems = [], {}
    for row, path in enumerate(paths):
        try:
            texts.append(text_of(path, encoding))
        except (OSError, TatparyaError) as error:
            texts.append("")
            problems[row] = f"unreadable: {error.strerror if isinstance(error, OSError) else error}"
    names = [path.relative_to(folder).as_posix() for path in paths]
    table = Table.of(str(folder), ["file", "text"], [names, texts], range(1, len(paths) + 1))
    table.problems, table.is_folder = problems, True
    return table


def files_of(folder: Path) -> list[Path]:
    """All but hidden files. A folder that is closed or is a link counts as a file."""
    return sorted(_files(folder))


def _files(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name.startswith(_HIDDEN) or path.name.lower() in _OF_WINDOWS:
            continue
        if os.access(path, os.R_OK | os.X_OK) and path.is_dir() and not path.is_symlink():
            yield from _files(path)
        else:
            yield path
