"""Bytes to text, whole or a block of lines at a time."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from tatparya.errors import TatparyaError

BLOCK = 2**21
# What Hindi, Kannada and English are saved in, if there is no byte-order mark. With more to
# choose from, a short Windows-1252 file passes for Chinese.
_ENCODINGS = ["utf_8", "cp1252"]
_EVIDENCE = 2**20
_ASCII, _OTHERS = bytes(range(128)), bytes(range(128, 256))
_SAMPLE = 4096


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
    if encoding is None and not head.isascii():
        from charset_normalizer.utils import identify_sig_or_bom

        encoding = identify_sig_or_bom(head)[0]
    chunks = _recoded(chunks, name, encoding) if encoding else _detected(chunks, name)
    opening = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
    sample = text_of(opening)[:_SAMPLE]
    if sum(c < "\t" or "\udc80" <= c <= "\udcff" for c in sample) > 2 + len(sample) / 20:
        raise TatparyaError(
            f"{name} is not text in {encoding or 'a usual encoding'}: "
            "if it is text, name its encoding with --encoding"
        )
    return _whole_lines(chain([opening], chunks))


def _detected(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """The encoding is that of the megabyte from the first byte that is not ASCII."""
    for chunk in chunks:
        if chunk.isascii():
            yield chunk
            continue
        from charset_normalizer import from_bytes

        held, ahead = [chunk], len(chunk.lstrip(_ASCII))
        while ahead <= _EVIDENCE and (further := next(chunks, b"")):
            held.append(further)
            ahead += len(further)
        evidence = b"".join(held)[-ahead:]
        if ahead > _EVIDENCE:
            evidence = evidence[:_EVIDENCE].rstrip(_OTHERS)
        # The space keeps the first letters from passing for a byte-order mark.
        fits = from_bytes(
            b" " + evidence, threshold=100, cp_isolation=_ENCODINGS, preemptive_behaviour=False
        )
        encoding = min((fit.encoding for fit in fits), key=lambda e: e == "cp1252", default="utf_8")
        yield from _recoded(chain(held, chunks), name, encoding)


def _recoded(chunks: Iterator[bytes], name: str, encoding: str) -> Iterator[bytes]:
    try:
        " ".encode(encoding)  # a codec such as base64 is no encoding of text
        if codecs.lookup(encoding).name == "utf-8":
            yield from chunks
            return
        decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
        for chunk in chain(chunks, [b""]):
            yield bytes_of(decoder.decode(chunk, not chunk))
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
