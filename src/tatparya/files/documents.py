"""A folder of documents as a table. The readers of markup and PDF load when first needed."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tatparya.errors import TatparyaError
from tatparya.files import source
from tatparya.files.table import Table
from tatparya.text.limits import check_length

TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown", "")
DOCUMENT_SUFFIXES = (*TEXT_SUFFIXES, ".html", ".htm", ".xhtml", ".docx", ".pdf")
MOST_BYTES = 100_000_000
_HIDDEN = (".", "~$")  # The second is Word's lock on an open document.
_OF_WINDOWS = ("thumbs.db", "desktop.ini")


def text_of(path: Path, encoding: str | None = None) -> str:
    """Raises TatparyaError or OSError with the reason that a file has no text to read."""
    size, suffix = path.stat().st_size, path.suffix.lower()
    if suffix not in DOCUMENT_SUFFIXES or not path.is_file():
        raise TatparyaError("not a text file")
    if size > MOST_BYTES:
        raise TatparyaError(f"the file is larger than {MOST_BYTES:,} bytes")
    data = path.read_bytes()
    if suffix in TEXT_SUFFIXES:
        text = source.decode(data, "the file", encoding)
    elif suffix == ".pdf":
        from tatparya.files import pdf

        text = pdf.text(data)
    else:
        from tatparya.files import markup

        if suffix == ".docx":
            text = markup.word_text(data)
        else:
            text = markup.html_text(source.decode(data, "the file", encoding))
    check_length(len(text))
    return text


def extras_of(path: Path) -> set[int]:
    """Checksums of what a readable file holds besides its text, such as pictures and comments."""
    if path.suffix.lower() == ".pdf":
        from tatparya.files import pdf

        return pdf.extras(path.read_bytes())
    if path.suffix.lower() == ".docx":
        from tatparya.files import markup

        return markup.word_extras(path.read_bytes())
    return set()


def read_folder(folder: Path, encoding: str | None, paths: list[Path] | None = None) -> Table:
    """A row for each file in the folder or below it, by its relative path."""
    source.decode(
        b" " * 4, folder.name, encoding
    )  # a wrong --encoding is not the fault of each file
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


def folder_parts(folder: Path, encoding: str | None) -> Iterator[Table]:
    """A few megabytes of files at a time."""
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
            if size > source.BLOCK:
                yield group
                group, size = [], 0
            with suppress(OSError):  # the file's row will say why
                size += path.stat().st_size
        group.append(path)
    yield group
