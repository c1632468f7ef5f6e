"""LaBSE's vectors for training text, cached on disk because they take long to compute."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing

import numpy as np
from rich.progress import track

from tatparya.models.contextual import encoder
from tatparya.models.folder import cache_folder

_AT_ONCE = 2000


def vectors(texts: Sequence[str]) -> np.ndarray:
    return _cached("texts", texts, lambda missing: encoder().encode(missing))


def piece_vectors(pieces: Sequence[str]) -> np.ndarray:
    """The vector of each of LaBSE's own pieces, encoded alone."""

    def encode(missing: list[str]) -> np.ndarray:
        model = encoder()
        sequences = [[model.cls, model.tokenizer.token_to_id(p), model.sep] for p in missing]
        pooled = {at: model.pool(states[0]) for at, states in model.states(sequences)}
        return np.stack([pooled[at] for at in range(len(missing))])

    return _cached("pieces", pieces, encode)


def _cached(
    table: str, keys: Sequence[str], encode: Callable[[list[str]], np.ndarray]
) -> np.ndarray:
    cache_folder().mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(cache_folder() / "teacher.sqlite", timeout=600)) as store:
        store.execute(f"create table if not exists {table} (key text primary key, vector blob)")

        def read(key: str) -> tuple[bytes] | None:
            return store.execute(f"select vector from {table} where key = ?", [key]).fetchone()

        found = {key: row[0] for key in keys if (row := read(key))}
        missing = sorted(set(keys) - found.keys(), key=len)
        for at in track(range(0, len(missing), _AT_ONCE), "Encoding", disable=not missing):
            part = missing[at : at + _AT_ONCE]
            fresh = dict(zip(part, map(bytes, encode(part).astype(np.float16)), strict=True))
            with store:
                store.executemany(f"insert or replace into {table} values (?, ?)", fresh.items())
            found |= fresh
    stored = np.frombuffer(b"".join(found[key] for key in keys), np.float16)
    return stored.reshape(len(keys), -1).astype(np.float32)
