"""What numbers are worth, in figures or words of any form."""

import re
from collections.abc import Iterable
from functools import cache

from tatparya.lang import word_list

Value = float | str

_DIGIT = re.compile(r"\d")
_FIGURE = re.compile(r"[^0-9]*([0-9]+(?:[-.:/][0-9]+)*)(k$)?([^0-9]*)")
_PLAIN = re.compile(r"(?:0|[1-9][0-9]{0,11})(?:\.[0-9]+)?|0[0-9]")
_SCALE = 100


@cache
def number_words(*forms: str) -> dict[str, float]:
    entries = (entry.split("=") for entry in sorted(word_list("number_values", *forms)))
    return {word: float(worth) for word, worth in entries}


def plain_digits(key: str) -> str:
    """With the digits of any script as Latin ones."""
    return key if key.isascii() else _DIGIT.sub(lambda digit: str(int(digit[0])), key)


def plain_figure(key: str) -> str:
    return plain_digits(key).replace(",", "")


def value(key: str) -> Value:
    """A quantity as a number, without letters around it. A date or long code stays a string."""
    if key in number_words():
        return number_words()[key]
    key = plain_figure(key)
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
