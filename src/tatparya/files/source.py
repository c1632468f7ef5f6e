"""An input as a file that can be read from its start, again and again."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tatparya.errors import TatparyaError
from tatparya.files.cells import repaired
from tatparya.files.decode import decode
from tatparya.files.targets import STANDARD_INPUT

WORKBOOK_START = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
PARQUET_START = b"PAR1\x15"


def name_of(source: Path) -> str:
    return "standard input" if source == STANDARD_INPUT else repaired(source.name)


@contextmanager
def on_disk(source: Path) -> Iterator[Path]:
    """A pipe is copied to the temporary folder."""
    if source == STANDARD_INPUT and sys.stdin.isatty():
        raise TatparyaError("name a file or folder, or pipe texts to standard input")
    if source != STANDARD_INPUT and not source.exists():
        raise TatparyaError(f"there is no file or folder {source}")
    if source != STANDARD_INPUT and source.is_file():
        yield source
        return
    with ExitStack() as stack:
        pipe = (
            sys.stdin.buffer if source == STANDARD_INPUT else stack.enter_context(source.open("rb"))
        )
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tatparya-")), "input")
        with copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        yield copy


def whole_text(source: Path, encoding: str | None) -> str:
    """All of a text file, with LF for every line end. A damaged byte is refused."""
    with on_disk(source) as path:
        text = decode(path.read_bytes(), name_of(source), encoding)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        line = text.count("\n", 0, error.start) + 1
        raise TatparyaError(f"line {line:,} of {name_of(source)} has damaged characters") from None
    return text
