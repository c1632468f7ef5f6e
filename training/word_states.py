"""LaBSE's vectors for words in their context, cached on disk."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing

import numpy as np

from tatparya.models.contextual import encoder
from tatparya.models.folder import cache_folder


def cached_states(passes: Sequence[Sequence[str]]) -> list[np.ndarray]:
    """What `Encoder.word_states` gives, in half precision."""
    keys = ["\t".join(words) for words in passes]
    with closing(sqlite3.connect(cache_folder() / "word-states.sqlite", timeout=600)) as store:
        store.execute("create table if not exists states (key text primary key, rows blob)")
        query = "select rows from states where key = ?"
        found = {key: row[0] for key in keys if (row := store.execute(query, [key]).fetchone())}
        missing = {key: words for key, words in zip(keys, passes, strict=True) if key not in found}
        if missing:
            states = encoder().word_states([*missing.values()])
            fresh = {
                k: s.astype(np.float16).tobytes() for k, s in zip(missing, states, strict=True)
            }
            with store:
                store.executemany("insert or replace into states values (?, ?)", fresh.items())
            found |= fresh
    return [
        np.frombuffer(found[key], np.float16).reshape(len(words) + 1, -1).astype(np.float32)
        for key, words in zip(keys, passes, strict=True)
    ]
