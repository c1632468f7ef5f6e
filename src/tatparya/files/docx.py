"""The text of a Word document."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from tatparya.errors import TatparyaError
from tatparya.files.markup import word_text

MOST_UNPACKED = 100_000_000
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_BODY = re.compile(r"word/document\d*\.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_MARGINS = re.compile(r"word/(?:header|footer|comments)\d*\.xml")
_OBJECTS = re.compile(r"(?:word/)?(?:media|embeddings|charts|diagrams)/.*[^/]")
_CHUNK = 2**16


def text(data: bytes) -> str:
    """The body with its tables and text boxes, then the footnotes."""
    with _opened(data) as archive:
        names = archive.namelist()
        if not (body := next(filter(_BODY.fullmatch, names), None)):
            raise TatparyaError("not a Word document")
        parts = [_part(archive, name) for name in (body, *_NOTES) if name in names]
    if not any(parts) and any(map(_OBJECTS.fullmatch, names)):
        raise TatparyaError("a scan or picture with no text")
    return "\n".join(filter(None, parts))


def extras(data: bytes) -> set[int]:
    """Checksums of what the text leaves out: pictures, comments, headers and footers."""
    with _opened(data) as archive:
        margins = (_part(archive, name) for name in archive.namelist() if _MARGINS.fullmatch(name))
        found = {zlib.crc32(part.encode()) for part in margins if any(map(str.isalpha, part))}
        return found | {m.CRC for m in archive.infolist() if _OBJECTS.fullmatch(m.filename)}


@contextmanager
def _opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    if data.startswith(_OLD_OR_LOCKED):
        raise TatparyaError("the document has a password, or is in the old .doc format")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(m.file_size for m in members if m.filename.endswith(".xml")) > MOST_UNPACKED:
                raise TatparyaError(f"the document unpacks to more than {MOST_UNPACKED:,} bytes")
            # Word knows no other methods, and they would be unpacked without a bound.
            if {m.compress_type for m in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
                raise zipfile.BadZipFile
            yield archive
    except TatparyaError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise TatparyaError("the document is damaged") from None


def _part(archive: zipfile.ZipFile, name: str) -> str:
    with archive.open(name) as part:
        return word_text(iter(partial(part.read, _CHUNK), b""))
