"""An input as a file that can be read from its start, again and again."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tatparya.errors import TatparyaError
from tatparya.files.targets import STANDARD_INPUT


def name_of(source: Path) -> str:
    return "standard input" if source == STANDARD_INPUT else source.name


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
