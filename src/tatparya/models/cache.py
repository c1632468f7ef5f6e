"""Where fetched and compiled resources are kept."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def cache_folder() -> Path:
    """`TATPARYA_HOME`, else the user's cache."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("TATPARYA_HOME") or user_cache_path("tatparya"))


@contextmanager
def filling(place: Path) -> Iterator[None]:
    """Make any other process wait before it fills this place in the cache."""
    from filelock import FileLock

    place.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(place.with_suffix(".lock")):
        yield
