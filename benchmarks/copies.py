"""Edited copies, and look-alikes that say something else, made from real texts."""

import random
from collections.abc import Callable, Sequence

import regex

Edit = Callable[[list[str], random.Random], list[str] | None]

_PLAIN_WORD = regex.compile(r"[\p{Ll}\p{Lo}\p{M}]{5,}")
_NEGATORS = {r"\p{Deva}": "नहीं", r"\p{Knda}": "ಇಲ್ಲ", "": "not"}
_ADDITIONS = ["RT @asha:", "Forwarded:", "👍👍", "https://t.co/x1y", "#news", "please share"]


def _places(words: list[str], pattern: regex.Pattern) -> list[int]:
    return [at for at, word in enumerate(words) if pattern.fullmatch(word)]


def _somewhere(words: list[str], chance: random.Random, pattern: regex.Pattern) -> int | None:
    places = _places(words, pattern)
    return chance.choice(places) if places else None


def mistyped(words: list[str], chance: random.Random) -> list[str] | None:
    """A letter dropped, doubled or swapped with the next, in one word of twelve."""
    words, places = list(words), _places(words, _PLAIN_WORD)
    for at in chance.sample(places, min(1 + len(words) // 12, len(places))):
        cut = chance.randrange(1, len(words[at]) - 1)
        head, (a, b), tail = words[at][:cut], words[at][cut : cut + 2], words[at][cut + 2 :]
        words[at] = head + chance.choice([b, a + a + b, b + a]) + tail
    return words if places else None


def restyled(words: list[str], chance: random.Random) -> list[str]:
    case = chance.choice([str.lower, str.upper])
    return [case(word.strip('.,!?।"')) for word in words]


def added_to(words: list[str], chance: random.Random) -> list[str]:
    addition = chance.choice(_ADDITIONS)
    return [addition, *words] if addition.endswith(":") else [*words, addition]


def shortened(words: list[str], chance: random.Random) -> list[str]:
    return words[: -max(len(words) // 10, 1)]


def negated(words: list[str], chance: random.Random) -> list[str]:
    at = chance.randrange(1, len(words))
    negator = next(n for script, n in _NEGATORS.items() if regex.search(script, words[at]))
    return [*words[:at], negator, *words[at:]]


def renumbered(words: list[str], chance: random.Random) -> list[str] | None:
    at = _somewhere(words, chance, regex.compile("[0-9]{1,6}"))
    return None if at is None else [*words[:at], str(int(words[at]) + 1), *words[at + 1 :]]


def renamed(words: list[str], chance: random.Random) -> list[str] | None:
    at = _somewhere(words[1:], chance, regex.compile("[A-Z][a-z]{3,}"))
    name = chance.choice(["Ramesh", "Mysuru", "Fatima", "Patna"])
    return None if at is None else [*words[: at + 1], name, *words[at + 2 :]]


COPIES: list[Edit] = [mistyped, restyled, added_to, shortened]
LOOK_ALIKES: list[Edit] = [negated, renumbered, renamed]


def edited(texts: Sequence[str], edit: Edit) -> list[tuple[str, str]]:
    """Each text that the edit applies to, with its new form."""
    chance = random.Random(0)
    made = [(text, edit(text.split(), chance)) for text in texts if len(text.split()) >= 6]
    return [(text, " ".join(words)) for text, words in made if words]
