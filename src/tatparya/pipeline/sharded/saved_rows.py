"""Rows that wait in the output folder until all shards can be compared."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from tatparya.pipeline.sharded.output import WORK, OutputFolder


@dataclass(frozen=True)
class SavedRows:
    """The `Job.rows` of one part of a shard. Its texts are also kept so that one can be fetched."""

    folder: OutputFolder
    shard: int
    number: int

    @property
    def _name(self) -> str:
        return f"{WORK}/{self.shard}-{self.number}"

    def save(self, rows: pl.DataFrame) -> None:
        with self.folder.publishing(f"{self._name}.rows") as path, path.open("wb") as file:
            rows.write_parquet(file, compression="lz4")
        sizes = rows["text"].str.len_bytes().to_numpy()
        offsets = np.cumsum(np.concatenate([[8 * (len(rows) + 1)], sizes]), dtype="<i8")
        with self.folder.publishing(f"{self._name}.texts") as path:
            path.write_bytes(offsets.tobytes() + rows["text"].str.join("").item().encode())

    def __call__(self, columns: list[str] | None = None) -> pl.DataFrame:
        with self.folder.open(f"{self._name}.rows") as file:
            return pl.read_parquet(file, columns=columns)

    def texts(self, rows: np.ndarray) -> list[str]:
        """The texts of `rows`, which ascend."""
        with self.folder.open(f"{self._name}.texts") as file:
            file.seek(8 * int(rows[0]))
            offsets = np.frombuffer(file.read(8 * int(rows[-1] - rows[0] + 2)), "<i8")
            found = []
            for start, end in offsets[rows[:, None] - rows[0] + [0, 1]].tolist():
                file.seek(start)
                found.append(file.read(end - start).decode())
        return found


class SavedTexts:
    """Fetches texts by their positions among all the parts' rows."""

    def __init__(self, parts: Sequence[SavedRows], sizes: Sequence[int]) -> None:
        self._parts, self._starts = parts, np.cumsum([0, *sizes])

    def __call__(self, positions: Sequence[int]) -> list[str]:
        wanted, order = np.unique(np.asarray(positions, np.int64), return_inverse=True)
        cuts = np.searchsorted(wanted, self._starts)
        found: list[str] = []
        for at in np.flatnonzero(np.diff(cuts)).tolist():
            found += self._parts[at].texts(wanted[cuts[at] : cuts[at + 1]] - self._starts[at])
        return [found[at] for at in order.tolist()]
