"""An input's bytes and its text: whole, or a block of lines at a time."""

import codecs
import io
import json
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain
from pathlib import Path
from typing import IO

from tatparya.errors import TatparyaError
from tatparya.files.targets import STANDARD_INPUT

BLOCK = 2**21
ZIP_START, OLE_START, PARQUET_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1\x15"
NAME_ENCODING = "if it is not UTF-8, give --encoding with the right one, such as cp1252 for Excel"
_SAMPLE = 4096


def name_of(source: Path) -> str:
    if source == STANDARD_INPUT:
        return "standard input"
    return bytes_of(source.name).decode(errors="replace")


@contextmanager
def on_disk(source: Path) -> Iterator[Path]:
    """A file that can be read again and again: a pipe is copied to the temporary folder."""
    piped = source == STANDARD_INPUT
    if piped and sys.stdin.isatty():
        raise TatparyaError("name a file or folder, or pipe texts to standard input")
    if not piped and not source.exists():
        raise TatparyaError(f"there is no file or folder {source}")
    if not piped and source.is_file():
        yield source
        return
    with tempfile.TemporaryDirectory(prefix="tatparya-") as folder:
        copy = Path(folder, "input")
        pipe = nullcontext(sys.stdin.buffer) if piped else source.open("rb")
        with pipe as given, copy.open("wb") as file:
            shutil.copyfileobj(given, file)
        yield copy


def whole_text(source: Path, encoding: str | None) -> str:
    """All of a text file, with LF for every line end. A damaged byte is refused."""
    name = name_of(source)
    with on_disk(source) as path:
        text = decode(path.read_bytes(), name, encoding)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        line = text.count("\n", 0, error.start) + 1
        fault = f"line {line:,} of {name} has damaged characters: {NAME_ENCODING}"
        raise TatparyaError(fault) from None
    return text


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text in `data`, without a byte-order mark. A damaged byte becomes a lone surrogate."""
    return text_of(b"".join(blocks(io.BytesIO(data), name, encoding)))


def text_of(block: bytes) -> str:
    return block.decode(errors="surrogateescape")


def bytes_of(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def lines_of(block: bytes) -> list[str]:
    """Lines with their ends. Unlike `splitlines`, only CR and LF end a line."""
    return io.StringIO(text_of(block), newline="").readlines()


def blocks(file: IO[bytes], name: str, encoding: str | None = None) -> Iterator[bytes]:
    """The file's text as UTF-8, in blocks of whole lines. A damaged byte stays damaged."""
    head = file.read(4 * _SAMPLE)
    chunks: Iterator[bytes] = chain([head], iter(lambda: file.read(BLOCK), b""))
    encoding = encoding or json.detect_encoding(head)  # UTF-8, UTF-16 or UTF-32
    if encoding not in ("utf-8", "utf-8-sig"):
        chunks = _recoded(chunks, name, encoding)
    opening = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
    sample = text_of(opening)[:_SAMPLE]
    if sum(c < "\t" or "\udc80" <= c <= "\udcff" for c in sample) > 2 + len(sample) / 20:
        raise TatparyaError(
            f"{name} is not text in {encoding}: if it is text, give --encoding with the right one"
        )
    return _whole_lines(chain([opening], chunks))


def _recoded(chunks: Iterator[bytes], name: str, encoding: str) -> Iterator[bytes]:
    try:
        " ".encode(encoding)  # a codec such as base64 is no encoding of text
        yield from map(bytes_of, codecs.iterdecode(chunks, encoding, "surrogateescape"))
    except LookupError:
        raise TatparyaError(f"there is no encoding called {encoding!r}") from None
    except UnicodeError as error:
        raise TatparyaError(f"{name} cannot be read as {encoding}: {error}") from None


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    held: list[bytes] = []
    for chunk in chunks:
        start = 0
        # A CR at the very end may be half of a line end.
        end = chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r", 0, -1) + 1
        if end and sum(map(len, held)) + len(chunk) >= BLOCK // 2:
            yield b"".join([*held, chunk[:end]])
            held, start = [], end
        held.append(chunk[start:])
    if any(held):
        yield b"".join(held)
