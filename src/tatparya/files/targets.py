"""Refusing, before any work, an output that cannot be written or that would replace an input."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from tatparya.errors import TatparyaError
from tatparya.models.folder import MANIFEST, check_replaceable

STANDARD_INPUT = Path("-")


def check_target(path: Path, *sources: Path | None) -> None:
    """`path` is a file to write. `sources` are all that the command reads, models included."""
    if os.name != "nt" and re.match(r"[A-Za-z]:\\", str(path)):
        raise TatparyaError(f"{path} is a Windows path: name a place on this system")
    target = Path(os.path.realpath(path))
    existing = next(place for place in (target, *target.parents) if place.exists())
    if existing == target and not target.is_file():
        raise TatparyaError(f"cannot write {path}: it is a folder or a device, not a file")
    for source in filter(None, sources):
        with suppress(OSError):  # the reader reports a missing input
            given = os.fstat(sys.stdin.fileno()) if source == STANDARD_INPUT else source.stat()
            if existing == target and os.path.samestat(given, target.stat()):
                raise TatparyaError(f"{path} is the input: choose another name for the output")
            if source.is_dir() and any(map(source.samefile, (existing, *existing.parents))):
                raise TatparyaError(
                    f"the output is inside the input folder {source}: write it elsewhere"
                )
    folder = target.parent if existing == target else existing
    if not folder.is_dir():
        raise TatparyaError(f"cannot write {path}: {folder} is a file, not a folder")
    if not (os.access(folder, os.W_OK | os.X_OK) and os.access(existing, os.W_OK)):
        raise TatparyaError(f"cannot write {path}: permission denied")


def check_model_target(folder: Path, *sources: Path | None) -> None:
    """The same for the folder that a model will be saved in."""
    check_replaceable(folder)
    check_target(folder / MANIFEST, *sources)
