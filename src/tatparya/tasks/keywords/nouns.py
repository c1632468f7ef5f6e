"""Kannada nouns without their case and plural endings. A doubtful word is left as it is."""

from collections.abc import Container, Iterator
from functools import cache

from tatparya.tasks.keywords.lists import own_list

_SHORTEST = 2  # code points of a noun
_SHORTEST_UNKNOWN = 4
_LONGEST_ENDING = 12
_VOWEL_U, _VIRAMA = "ು", "್"
_AFTER_STEM = frozenset({"ನ್ನು", "ಲ್ಲಿ"})  # these take the place of a final vowel, as ಿ does


@cache
def endings() -> dict[str, bool]:
    """Each ending, and whether it surely is one."""
    linked = {link + ending for link in own_list("links") for ending in own_list("after_link")}
    datives = {link + ending for link in ("", "ನ", "ರ", "ಯರ") for ending in own_list("dative")}
    sure = own_list("sure") | own_list("plural") | linked | {"ಗಳ" + e for e in own_list("dative")}
    doubtful = own_list("genitive") | own_list("plain") | datives | _AFTER_STEM
    # ರ may be the noun's own last letter.
    return dict.fromkeys(doubtful, False) | {ending: ending[0] != "ರ" for ending in sure}


def readings(word: str) -> Iterator[tuple[str, str]]:
    """Each noun that the word could be a form of, with the ending, longest ending first."""
    known = endings()
    for cut in range(max(len(word) - _LONGEST_ENDING, _SHORTEST), len(word)):
        noun, ending = word[:cut], word[cut:]
        if ending not in known or (cut == _SHORTEST and not noun.isalpha()):
            continue
        if ending[0] == "ಿ" or ending in _AFTER_STEM:
            yield from ((noun + last, ending) for last in (_VOWEL_U, _VIRAMA))
        elif _can_follow(noun[-1], ending):
            yield noun, ending
            if ending[0] == "ರ":  # the plural of a borrowed word: ಪೊಲೀಸ್, ಪೊಲೀಸರು
                yield noun + _VIRAMA, ending


def _can_follow(last: str, ending: str) -> bool:
    if ending == "ನ":
        return last in "್ೈಂೂೋ"
    if ending[0] == "ಯ":
        return last in "ಿೀೆೇೈ"
    if ending.startswith("ವಿನ"):
        return last in "ುೂೋ"
    if ending[0] in "ದವಕರ":
        return "ಕ" <= last <= "ಹ" or last in "ಾುೂೋಂ"
    return True


def split(word: str, nouns: Container[str]) -> tuple[str, str]:
    """The noun that a folded word is a form of, given the known `nouns`, and its ending."""
    if word in nouns:
        return word, ""
    options = list(readings(word))
    known = (reading for reading in options if reading[0] in nouns)
    sure = (
        (noun, ending)
        for noun, ending in options
        if (endings()[ending] or noun[-1] + ending == "್ಗೆ") and len(noun) >= _SHORTEST_UNKNOWN
    )
    return next(known, None) or next(sure, (word, ""))
