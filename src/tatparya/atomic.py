"""Files and folders that appear whole or not at all."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Give a path to make a file or folder at; it takes `target`'s place if no error escapes."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".tatparya-", dir=target.parent) as scratch:
        draft = Path(scratch, target.name)
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        if not (draft.is_dir() and target.is_dir()):
            draft.replace(target)
            return
        old = target.rename(Path(scratch, f"{target.name}.old"))
        try:
            draft.rename(target)
        except BaseException:
            old.rename(target)
            raise
