"""The encoder's outputs, kept on disk because they take long to compute."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

import numpy as np
from rich.progress import track

from tatparya.models.folder import cache_folder

_AT_ONCE = 2000


def stored(
    file: str, table: str, keys: Sequence[str], encode: Callable[[list[str]], Iterable[np.ndarray]]
) -> list[np.ndarray]:
    """Each key's array, flat and in half precision. `encode` gives those that are not yet kept."""
    cache_folder().mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(cache_folder() / f"{file}.sqlite", timeout=600)) as store:
        store.execute(f"create table if not exists {table} (key text primary key, vector blob)")
        query = f"select * from {table} where key = ?"
        found = dict(row for key in keys if (row := store.execute(query, [key]).fetchone()))
        missing = sorted(set(keys) - found.keys(), key=len)
        for at in track(range(0, len(missing), _AT_ONCE), "Encoding", disable=len(missing) < 500):
            part = missing[at : at + _AT_ONCE]
            arrays = (array.astype(np.float16).tobytes() for array in encode(part))
            fresh = dict(zip(part, arrays, strict=True))
            with store:
                store.executemany(f"insert or replace into {table} values (?, ?)", fresh.items())
            found |= fresh
    return [np.frombuffer(found[key], np.float16) for key in keys]
