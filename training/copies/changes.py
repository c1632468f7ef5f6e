"""Edits that leave a copy, and changes that leave a look-alike, in any of the five forms."""

import random
from collections.abc import Callable, Sequence

import regex

from tatparya.lang import negators, word_list

Change = Callable[[list[str], str, random.Random], list[str] | None]

_PLAIN_WORD = regex.compile(r"[\p{Ll}\p{Lo}\p{M}]{5,}")
_ADDITIONS = ["RT @asha:", "Forwarded:", "👍👍", "https://t.co/x1y", "#news", "please share"]
# A verb that can be negated, and its negative.
_NEGATIONS = {
    "en": (r"(is|are|was|were|will|has|have|can)", r"\1 not"),
    "hi": (r"(है|हैं|था|थी|थे|गया|गई|हुआ|किया)([।.,]?)", r"नहीं \1\2"),
    "hi-Latn": (r"(h|hai|hain|tha|thi|gaya|gayi|hua|kiya)([.,]?)", r"nahi \1\2"),
    "kn": (r"(.+)(?:ಿದೆ|ಿತ್ತು|ಿವೆ|ಿತು|ಿದರು|ಿದ್ದಾರೆ)([.,]?)", r"\1ಿಲ್ಲ\2"),
    "kn-Latn": (r"(.*)(?:ide|ittu|ive|itu|idru|idare|utte)([.,]?)", r"\1illa\2"),
}


def _places(words: list[str], pattern: regex.Pattern | str) -> list[int]:
    return [at for at, word in enumerate(words) if regex.fullmatch(pattern, word)]


def _replaced(
    words: list[str], places: list[int], chance: random.Random, new: Callable[[str], str]
) -> list[str] | None:
    if not places:
        return None
    at = chance.choice(places)
    return [*words[:at], new(words[at]), *words[at + 1 :]]


def mistyped(words: list[str], form: str, chance: random.Random) -> list[str] | None:
    """A letter dropped, doubled or swapped with the next, in one word of twelve."""
    words, places = list(words), _places(words, _PLAIN_WORD)
    for at in chance.sample(places, min(1 + len(words) // 12, len(places))):
        cut = chance.randrange(1, len(words[at]) - 1)
        word = words[at]
        head, a, b, tail = word[:cut], word[cut], word[cut + 1], word[cut + 2 :]
        words[at] = head + chance.choice([b, a + a + b, b + a]) + tail
    return words if places else None


def restyled(words: list[str], form: str, chance: random.Random) -> list[str]:
    case = chance.choice([str.lower, str.upper])
    return [case(word.strip('.,!?।"')) for word in words]


def added_to(words: list[str], form: str, chance: random.Random) -> list[str]:
    addition = chance.choice(_ADDITIONS)
    return [addition, *words] if addition.endswith(":") else [*words, addition]


def shortened(words: list[str], form: str, chance: random.Random) -> list[str]:
    return words[: -max(len(words) // 10, 1)]


def negated(words: list[str], form: str, chance: random.Random) -> list[str] | None:
    verb, negative = _NEGATIONS[form]
    places = [
        at for at in _places(words, verb) if negators().isdisjoint(words[max(at - 2, 0) : at + 2])
    ]
    return _replaced(words, places, chance, lambda word: regex.sub(f"^{verb}$", negative, word))


def renumbered(words: list[str], form: str, chance: random.Random) -> list[str] | None:
    return _replaced(words, _places(words, "[0-9]{1,6}"), chance, lambda word: str(int(word) + 1))


def renamed(words: list[str], form: str, chance: random.Random) -> list[str] | None:
    places = [at for at in _places(words, "[A-Z][a-z]{3,}") if at and words[at - 1][-1].isalpha()]
    names = ["Ramesh", "Mysuru", "Fatima", "Patna"]
    return _replaced(words, places, chance, lambda _: chance.choice(names))


def content_places(words: Sequence[str]) -> list[int]:
    plain = _places(list(words), r"[\p{L}\p{M}]{3,}")
    idle = word_list("stop") | word_list("fillers")
    return [at for at in plain if words[at].lower() not in idle]


def with_word_of(words: list[str], donor: list[str], chance: random.Random) -> list[str] | None:
    """One word that carries meaning gives way to one of another text's."""
    others = [donor[at] for at in content_places(donor) if donor[at] not in words]
    places = content_places(words) if others else []
    return _replaced(words, places, chance, lambda _: chance.choice(others))


COPIES: list[Change] = [mistyped, restyled, added_to, shortened]
LOOK_ALIKES: list[Change] = [negated, renumbered, renamed]


def changed(text: str, form: str, change: Change, chance: random.Random) -> str | None:
    words = change(text.split(), form, chance) if len(text.split()) >= 6 else None
    return " ".join(words) if words else None
