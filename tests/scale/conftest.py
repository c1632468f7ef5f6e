import json
import random
from pathlib import Path

import polars as pl
import pytest

EXAMPLE = Path(__file__).parents[1] / "cases" / "orders.csv"


@pytest.fixture(scope="session")
def comments():
    """Rows of two example comments each, some of them repeated, and a few without words."""
    given = pl.read_csv(EXAMPLE, infer_schema=False)["comment"].drop_nulls().to_list()

    def make(count, seed=0):
        chance = random.Random(seed)
        texts = [" ".join(chance.sample(given, 2)) for _ in range(count)]
        for _ in range(count // 6):
            texts[chance.randrange(count)] = chance.choice([*texts[:5], "", "42", None])
        return pl.DataFrame({"id": range(count), "text": texts})

    return make


@pytest.fixture
def sharded(comments, tmp_path):
    """Write rows as shards of both kinds in `tmp_path / "in"`."""

    def write(count, shards):
        rows, folder = comments(count), tmp_path / "in"
        folder.mkdir()
        for at, part in enumerate(rows.iter_slices(-(-count // shards))):
            if at % 2:
                part.write_ndjson(folder / f"{at:03}.jsonl")
            else:
                part.write_parquet(folder / f"{at:03}.parquet")
        return folder, rows

    return write


@pytest.fixture(scope="session")
def gathered():
    """Every row that a reader finds in an output folder, in order."""

    def read(folder):
        rows = []
        for path in sorted(folder.rglob("*")):
            if path.suffix == ".parquet":
                rows += pl.read_parquet(path).to_dicts()
            elif path.suffix == ".jsonl":
                rows += map(json.loads, path.read_text("utf-8").splitlines())
        return rows

    return read
