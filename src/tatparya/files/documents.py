"""One file's text, whatever its format. Each reader is imported when it is first needed."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from tatparya.errors import TatparyaError
from tatparya.files.decode import decode
from tatparya.text.limits import check_length

TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown", "")
_WEB_SUFFIXES = (".html", ".htm", ".xhtml")
_PACKED_SUFFIXES = (".docx", ".pdf")
DOCUMENT_SUFFIXES = (*TEXT_SUFFIXES, *_WEB_SUFFIXES, *_PACKED_SUFFIXES)
MOST_BYTES = 100_000_000


def text_of(path: Path, encoding: str | None = None) -> str:
    """Raises TatparyaError or OSError with the reason that a file has no text to read."""
    size, suffix = path.stat().st_size, path.suffix.lower()
    if suffix not in DOCUMENT_SUFFIXES or not path.is_file():
        raise TatparyaError("not a text file")
    if size > MOST_BYTES:
        raise TatparyaError(f"the file is larger than {MOST_BYTES:,} bytes")
    if suffix in _PACKED_SUFFIXES:
        text = _reader(suffix).text(path.read_bytes())
    else:
        text = decode(path.read_bytes(), "the file", encoding)
    if suffix in _WEB_SUFFIXES:
        from tatparya.files.markup import html_text

        text = html_text(text)
    check_length(len(text))
    return text


def extras_of(path: Path) -> set[int]:
    """Checksums of what a readable file holds besides its text, such as pictures and comments."""
    suffix = path.suffix.lower()
    return _reader(suffix).extras(path.read_bytes()) if suffix in _PACKED_SUFFIXES else set()


def _reader(suffix: str) -> ModuleType:
    return import_module(f"tatparya.files{suffix}")
