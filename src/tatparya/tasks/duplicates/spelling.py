"""Whether two spellings are one word: after a slip of typing, or in two scripts."""

import re
import unicodedata
from functools import cache, lru_cache

from rapidfuzz.distance import OSA

from tatparya.lang import SCRIPTS, language_of_letter, word_list
from tatparya.models.folder import SHIPPED, Model, unpack_words
from tatparya.text.scripts import rewriter, to_roman, usual_spelling

KIND = "spellings"
_SHORTEST = 5  # letters; most slips in a shorter word give some other word or name
_RUN = re.compile(r"(.)\1+")
_STRETCHED = re.compile(r"(.)\1\1")
_KEYBOARD, _SHORTEST_MISHIT = "qwertyuiop asdfghjkl zxcvbnm", 7
_OPEN_O = re.compile("[ॉऑ]")  # It tells बॉल from बाल.

_SHORT_VOWELS = str.maketrans({k: v for script in SCRIPTS for k, v in script.long_vowels.items()})
_NASALS = tuple(filter(None, (s.other_signs.get(iso) for s in SCRIPTS for iso in ("ṁ", "m̐"))))

# What people spell at will in Latin letters. A last vowel stays: Kamal is not Kamala.
_as_heard = rewriter(
    [
        ("ee|ii", "i"),
        ("oo|uu", "u"),
        ("eh", "ah"),
        ("(?<=[^aeiou][yvwr])a$", ""),
        ("(?<=[aeiou])h$|(?<=[^aeiou])h", ""),
        ("a[ie]|ei|ay$", "e"),
        ("[ao]u", "o"),
        ("w", "v"),
        ("z", "j"),
        ("f", "p"),
        ("q", "k"),
        ("x", "ks"),
        (r"(.)\1+", r"\1"),
        ("(?<=.)a(?=.)", ""),
    ]
)
# These depend on a silent a, which one spelling may have and the other lack: upayog, upyog.
_as_slurred = rewriter([("(?<=[aeiou])y(?=[aeiou])", ""), ("m(?=[^aeiouy])", "n")])
# An English word keeps little but its consonants in an Indian script.
_as_borrowed = rewriter(
    [
        ("(?<=[^aeiou])y$", "i"),
        ("sch", "sk"),
        ("[ts]s?i(?=on|al)|c(?=[eiy])|t?ch", "s"),
        ("d?g(?=e$|e[^t])|z", "j"),
        ("(?<=[aeiou])gh|[hwy]", ""),
        ("[cq]", "k"),
        ("x", "ks"),
        ("f", "p"),
        ("m(?=[^aeiou])", "n"),
        (r"(.)\1+", r"\1"),
        ("[aeiou](?=.)|v", ""),
        ("j", "s"),
    ]
)


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(unpack_words(Model.load(SHIPPED / KIND, KIND).arrays[name]))


def is_listed(word: str) -> bool:
    return word in _listed("words") or word in _listed("look_alikes")


def vowel_blind(words: str) -> str:
    """Words, one on each line, without their optional marks and the length of their vowels."""
    return usual_spelling(words).translate(_SHORT_VOWELS)


@lru_cache(maxsize=2**16)
def same_word(a: str, b: str) -> bool:
    """For two different spellings, folded and of letters alone."""
    if a.isascii() and b.isascii():
        return _is_slip(a, b) or _is_slip(b, a)
    if usual_spelling(a) == usual_spelling(b) and _OPEN_O.findall(a) == _OPEN_O.findall(b):
        return True
    if vowel_blind(a) == vowel_blind(b):
        return _is_vowel_slip(a, b)
    return language_of_letter(a[0]).script != language_of_letter(b[0]).script and _sound_alike(
        *sorted((a, b))
    )


def _is_vowel_slip(a: str, b: str) -> bool:
    """Not in a short word, nor in a last vowel, which may be an ending, nor between two stems."""
    letters = sum(not unicodedata.combining(letter) for letter in a)
    if letters < _SHORTEST or usual_spelling(a)[-1] != usual_spelling(b)[-1]:
        return False
    stems = [(a[:end], b[:end]) for end in range(_SHORTEST - 1, max(len(a), len(b)) + 1)]
    return not any(x != y and is_listed(x) and is_listed(y) for x, y in stems)


def _is_slip(wrong: str, right: str) -> bool:
    """Letters repeated, two swapped or an inner one dropped, where that gives no word or name.

    A letter in place of another is evident only in a long word, and from the next key.
    """
    if _RUN.sub(r"\1", wrong) == _RUN.sub(r"\1", right):
        likely = len(right) >= _SHORTEST or (len(right) > 2 and bool(_STRETCHED.search(wrong)))
    elif len(right) < _SHORTEST or wrong[0] != right[0] or OSA.distance(wrong, right) > 1:
        likely = False
    elif len(wrong) == len(right):
        typed, meant = next((x, y) for x, y in zip(wrong, right, strict=True) if x != y)
        is_near = typed + meant in _KEYBOARD or meant + typed in _KEYBOARD
        likely = sorted(wrong) == sorted(right) or (is_near and len(right) >= _SHORTEST_MISHIT)
    else:
        likely = len(wrong) < len(right) and wrong[-1] == right[-1]
    # The list's words that end thus are often Indian names too: kamala.
    if not likely or right not in _listed("words") or right.endswith(("a", "i", "u")):
        return False
    return wrong not in _listed("words") and wrong not in _listed("names")


def _sound_alike(first: str, native: str) -> bool:
    """`first` is in Latin letters, or in another Indian script."""
    ours, theirs = to_roman(first), to_roman(native)
    if not (ours.isascii() and theirs.isascii()):
        return False
    if f"{first}:{usual_spelling(native)}" in word_list("irregular_spellings"):
        return True
    for spelling in (theirs, theirs[:-1]) if native.endswith(_NASALS) else (theirs,):
        pairs = (ours, spelling), (_as_slurred(ours), _as_slurred(spelling))
        if any(_as_heard(a) == _as_heard(b) for a, b in pairs):
            return True
    if first not in _listed("words") and not (len(first) > _SHORTEST and first in _listed("names")):
        return False
    sounded = _as_borrowed(theirs.replace("c", "s"))
    return sounded in (_as_borrowed(first), _as_borrowed(first).removesuffix("e"))
