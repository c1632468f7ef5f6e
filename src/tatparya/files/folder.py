"""A folder of text files."""

import os
from collections.abc import Iterator
from pathlib import Path

from tatparya.errors import TatparyaError
from tatparya.files.decode import decode
from tatparya.files.table import Table

TEXT_SUFFIXES = (".txt", ".text", ".md", "")
MOST_BYTES = 100_000_000


def read_folder(folder: Path, encoding: str | None) -> Table:
    """A row for each file in the folder or below it, by its relative path."""
    decode(b" " * 4, folder.name, encoding)  # a wrong --encoding is not the fault of each file
    paths = sorted(_files(folder))
    texts, problems = [], {}
    for row, path in enumerate(paths):
        try:
            texts.append(_text(path, encoding))
        except (OSError, TatparyaError) as error:
            texts.append("")
            problems[row] = f"unreadable: {error.strerror if isinstance(error, OSError) else error}"
    if not any(path.suffix.lower() in TEXT_SUFFIXES for path in paths):
        raise TatparyaError(f"{folder} holds no text files (.txt or .md)")
    names = [path.relative_to(folder).as_posix() for path in paths]
    table = Table.of(str(folder), ["file", "text"], [names, texts], range(1, len(paths) + 1))
    table.problems, table.is_folder = problems, True
    return table


def _files(folder: Path) -> Iterator[Path]:
    """All but hidden files. A folder that is closed or is a link counts as a file."""
    for path in folder.iterdir():
        if path.name.startswith("."):
            continue
        if os.access(path, os.R_OK | os.X_OK) and path.is_dir() and not path.is_symlink():
            yield from _files(path)
        else:
            yield path


def _text(path: Path, encoding: str | None) -> str:
    size = path.stat().st_size
    if path.suffix.lower() not in TEXT_SUFFIXES or not path.is_file():
        raise TatparyaError("not a text file")
    if size > MOST_BYTES:
        raise TatparyaError(f"the file is larger than {MOST_BYTES:,} bytes")
    return decode(path.read_bytes(), "the file", encoding)
