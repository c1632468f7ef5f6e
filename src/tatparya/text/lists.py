"""Each language form's word lists, read from `data/<form>.toml`."""

import tomllib
from functools import cache
from pathlib import Path

FORMS = ("hi", "kn", "en", "hi-Latn", "kn-Latn")


@cache
def _lists(form: str) -> dict[str, str]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{form}.toml").read_text("utf-8"))


@cache
def word_list(name: str, *forms: str) -> frozenset[str]:
    """The list `name` of the given forms, or of all. Entries are normalised and lower case."""
    return frozenset(word for form in forms or FORMS for word in _lists(form).get(name, "").split())


@cache
def negators(*forms: str) -> frozenset[str]:
    """Words that negate in any direction."""
    names = ("negators_forward", "negators_back", "negators_both")
    return frozenset().union(*(word_list(name, *forms) for name in names))


def any_of(words: frozenset[str]) -> str:
    """A pattern for any of some plain words, longest first."""
    return "(?:" + "|".join(sorted(words, key=lambda word: (-len(word), word))) + ")"
