"""Everyday aspects and what they are called in the five forms, from the model-written table."""

import csv
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import regex

from tatparya.lang import ROMANISED
from tatparya.models.phonetics import loose
from tatparya.text.stems import stems
from tatparya.text.tokens import Batch

_ENDINGS = "|".join(x.patterns.get("romanised_ending", "") for x in ROMANISED.values())
_ROMAN_ENDING = regex.compile(rf"(?<=\p{{Latn}}{{3}})(?:{_ENDINGS})$")


@cache
def table() -> dict[str, dict[str, list[str]]]:
    """For each aspect's English name, its words in each form."""
    with Path(__file__).with_name("names.tsv").open(encoding="utf-8", newline="") as file:
        rows = [
            {form: cell.split(",") if cell else [] for form, cell in row.items()}
            for row in csv.DictReader(file, delimiter="\t")
        ]
    return {row["en"][0]: row for row in rows}


def spellings(terms: Sequence[str]) -> list[tuple[str, str, str]]:
    """Each term as folded words, as stems, and as it sounds without romanised endings."""
    batch = Batch(terms)
    keys = batch.key_list
    bare = loose([_ROMAN_ENDING.sub("", key, count=1) for key in keys])
    ways = dict(zip(keys, zip(keys, stems(keys), bare, strict=True), strict=True))
    joined = (
        [" ".join(ways[key][way] for key in words if key != "-") for way in range(3)]
        for words in batch.row_keys()
    )
    return [(folded, stemmed, sound) for folded, stemmed, sound in joined]


@cache
def _index() -> tuple[dict[str, str], ...]:
    listed = [(n, word) for n, row in table().items() for words in row.values() for word in words]
    index: tuple[dict[str, str], ...] = ({}, {}, {})
    for (name, _), ways in zip(listed, spellings([word for _, word in listed]), strict=True):
        for known, spelling in zip(index, ways, strict=True):
            known.setdefault(spelling, name)
    return index


def name_of(ways: Sequence[str]) -> str | None:
    """The listed aspect that the first of a term's `spellings` to be known stands for."""
    return next(filter(None, map(dict.get, _index(), ways)), None)


def english_names(terms: Sequence[str]) -> list[str]:
    """For each term, the listed aspect that it stands for, or else itself in lower case."""
    distinct = list(dict.fromkeys(terms))
    listed = dict(zip(distinct, map(name_of, spellings(distinct)), strict=True))
    return [listed[term] or " ".join(term.lower().split()) for term in terms]
