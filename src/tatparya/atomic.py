"""Files and folders that appear whole or not at all."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tatparya.errors import TatparyaError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class CannotWrite(TatparyaError, OSError):
    """The disk is full, or the place is closed to us."""


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Give a path to make a file or folder at; it takes `target`'s place if no error escapes."""
    place, drafting = Path(os.path.realpath(target)), False
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".tatparya-", dir=place.parent) as scratch:
            draft, drafting = Path(scratch, place.name), True
            yield draft
            drafting = False
            _move(draft, place)
    except OSError as error:
        # Polars gives the error's number only in its message.
        no_room = any(error.errno == code or f"os error {code})" in str(error) for code in _NO_ROOM)
        if isinstance(error, CannotWrite) or (drafting and not no_room):  # as from a reader
            raise
        raise CannotWrite(f"cannot write {target}: {error.strerror or error}") from error


def write_folder(folder: Path, contents: dict[str, bytes]) -> None:
    """Make a folder of files, in place of any that is there."""
    with ExitStack() as stack:
        # A mount point cannot be swapped, and the shell would be left in a deleted folder.
        if folder.is_dir() and (folder.samefile(".") or folder.resolve().is_mount()):
            drafts = {name: stack.enter_context(replacing(folder / name)) for name in contents}
        else:
            draft = stack.enter_context(replacing(folder))
            draft.mkdir()
            drafts = {name: draft / name for name in contents}
        for name, content in contents.items():
            drafts[name].write_bytes(content)


def _move(draft: Path, target: Path) -> None:
    for path in filter(Path.is_file, [draft, *draft.rglob("*")]):
        with path.open("rb+") as file:
            os.fsync(file.fileno())
    if target.exists():
        shutil.copymode(target, draft)
    if not (draft.is_dir() and target.is_dir()):
        draft.replace(target)
        return
    old = draft.with_name(f"{draft.name}.old")
    try:
        target.rename(old)
        draft.rename(target)
    finally:
        if not target.exists():
            old.rename(target)
