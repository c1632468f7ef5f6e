"""What numbers are worth, in figures or words of any of the five forms."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tatparya.text.normalize import normalize

Value = float | str

_DIGITS = str.maketrans("०१२३४५६७८९೦೧೨೩೪೫೬೭೮೯", "0123456789" * 2, ",")
_FIGURE = re.compile(r"[^0-9]*([0-9]+(?:[-.:/][0-9]+)*)(k$)?([^0-9]*)")
_PLAIN = re.compile(r"(?:0|[1-9][0-9]{0,11})(?:\.[0-9]+)?|0[0-9]")
_SCALE = 100


@cache
def _table() -> list[list[str]]:
    lines = (Path(__file__).parent / "numbers.tsv").read_text("utf-8").splitlines()
    return [[normalize(cell) for cell in line.split("\t")] for line in lines[1:]]


@cache
def number_words() -> dict[str, float]:
    return {word: float(row[0]) for row in _table() for word in " ".join(row[1:]).split()}


@cache
def romanised_number_words() -> frozenset[str]:
    """In English these are no numbers: do, teen, bees."""
    return frozenset(word for row in _table() for word in row[3].split())


def plain_digits(key: str) -> str:
    return key.translate(_DIGITS)


def value(key: str) -> Value:
    """A quantity as a number, without letters around it. A date or long code stays a string."""
    if key in number_words():
        return number_words()[key]
    key = plain_digits(key)
    if not (found := _FIGURE.fullmatch(key)):
        return key
    figure = found[1].removesuffix(":00")
    if _PLAIN.fullmatch(figure := figure.replace(":", ".")):
        return float(figure) * (1000 if found[2] else 1)
    return re.sub("[-/]", ".", figure)


def quantities(numbers: Iterable[tuple[int, str]]) -> list[Value]:
    """The values of a text's numbers, given with their places. "Two lakh" is one value."""
    found: list[Value] = []
    last, sign, in_words = -2, 1, False
    for place, key in numbers:
        if key in "-−":
            sign = -1
            continue
        worth, spelt = value(key), key in number_words()
        before = found[-1] if place == last + 1 and spelt else None
        if isinstance(worth, str):
            found.append(worth)
        elif isinstance(before, float) and worth >= _SCALE and before < worth:
            found[-1] = round(before * worth, 3)
        elif isinstance(before, float) and in_words and before >= 20 and worth < before / 2:
            found[-1] = before + worth
        else:
            found.append(sign * worth)
        last, sign, in_words = place, 1, spelt
    return found
