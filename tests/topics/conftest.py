from pathlib import Path

import polars as pl
import pytest

import tatparya as tp


@pytest.fixture(scope="session")
def examples():
    """Model-written: ten English texts a class, and two in each other form."""
    return pl.read_csv(Path(__file__).parent / "examples.tsv", separator="\t")


@pytest.fixture(scope="session")
def english(examples):
    rows = examples.filter(language="en")
    return rows["text"].to_list(), rows["label"].to_list()


@pytest.fixture(scope="session", params=["default", "srs"])
def fitted(request, english):
    return tp.Classifier(request.param).fit(*english)
