"""Files and folders that appear whole or not at all."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tatparya.errors import TatparyaError

_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_WINDOWS = sys.platform == "win32"


class CannotWrite(TatparyaError, OSError):
    """The disk is full, or the place is closed to us."""


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Give a path to make a file or folder at; it takes `target`'s place if no error escapes."""
    resolved, in_caller = Path(os.path.realpath(target)), False
    try:
        resolved.parent.mkdir(parents=True, exist_ok=True)
        with _scratch_folder(resolved.parent) as scratch:
            draft, in_caller = scratch / resolved.name, True
            yield draft
            in_caller = False
            _move(draft, resolved)
    except OSError as error:
        # Polars gives the error's number only in its message.
        full = any(error.errno == code or f"os error {code})" in str(error) for code in _DISK_FULL)
        if isinstance(error, CannotWrite) or (in_caller and not full):  # as from a reader
            raise
        raise CannotWrite(f"cannot write {target}: {error.strerror or error}") from error


def write_folder(folder: Path, contents: dict[str, bytes]) -> None:
    """Make a folder of files, in place of any that is there."""
    with ExitStack() as stack:
        # A mount point cannot be swapped, and the shell would be left in a deleted folder.
        if folder.is_dir() and (folder.samefile(".") or os.path.ismount(folder.resolve())):
            drafts = {name: stack.enter_context(replacing(folder / name)) for name in contents}
        else:
            draft = stack.enter_context(replacing(folder))
            draft.mkdir()
            drafts = {name: draft / name for name in contents}
        for name, content in contents.items():
            drafts[name].write_bytes(content)


@contextmanager
def _scratch_folder(parent: Path) -> Iterator[Path]:
    """What is made in it gets the rights that it would get in `parent`.

    On Windows the mode 0o700, which `tempfile` uses, sets an owner-only list that files inherit.
    """
    scratch = parent / f".tatparya-{os.urandom(6).hex()}"
    scratch.mkdir(0o777 if _WINDOWS else 0o700)
    try:
        yield scratch
    finally:
        for path in scratch.rglob("*"):
            if (_WINDOWS or path.is_dir()) and not path.is_symlink():
                with suppress(OSError):
                    path.chmod(0o700)  # Read-only, it could not be removed.
        shutil.rmtree(scratch, ignore_errors=True)


def _move(draft: Path, target: Path) -> None:
    for path in filter(Path.is_file, [draft, *draft.rglob("*")]):
        _sync(path)
    if target.exists():
        if sys.platform != "win32":
            with suppress(OSError):  # It may not be one of our groups.
                os.chown(draft, -1, target.stat().st_gid)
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


def _sync(path: Path) -> None:
    """Windows syncs only a file that is open for writing, which a read-only one cannot be."""
    if not _WINDOWS or os.access(path, os.W_OK):
        with path.open("rb+" if _WINDOWS else "rb") as file:
            os.fsync(file.fileno())
