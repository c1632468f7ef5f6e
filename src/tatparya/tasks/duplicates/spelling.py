"""Whether two spellings are one word: after a slip of typing, or in two scripts."""

import re
from functools import cache, lru_cache

from rapidfuzz.distance import OSA

from tatparya.models.folder import SHIPPED, Model, unpack_words
from tatparya.text.scripts import rewriter, to_roman

KIND = "spellings"
_SHORTEST = 5  # letters; most slips in a shorter word give some other word or name
_RUN = re.compile(r"(.)\1+")
_STRETCHED = re.compile(r"(.)\1\1")

# Marks that people write or leave out at will.
_OPTIONAL = str.maketrans("ँॉ", "ंा", "़಼")
_HALF_NASAL = re.compile("[ङञणन]्(?=[क-ध])|म्(?=[प-भ])")
_LONG_VOWELS = str.maketrans("ीूईऊೀೂೇೋಈಊಏಓ", "िुइउಿುೆೊಇಉಎಒ")
_NASAL_ENDINGS = ("ं", "ँ")

# What people spell at will in Latin letters. A last vowel stays: Kamal is not Kamala.
_as_heard = rewriter(
    [
        ("ee|ii", "i"),
        ("oo|uu", "u"),
        ("eh", "ah"),
        ("(?<=[^aeiou][yvwr])a$", ""),
        ("(?<=[aeiou])h$|(?<=[^aeiou])h", ""),
        ("(?<=[aeiou])y(?=[aeiou])", ""),
        ("a[ie]|ei|ay$", "e"),
        ("[ao]u", "o"),
        ("w", "v"),
        ("z", "j"),
        ("f", "p"),
        ("q", "k"),
        ("x", "ks"),
        ("m(?=[^aeiouy])", "n"),
        (r"(.)\1+", r"\1"),
        ("(?<=.)a(?=.)", ""),
    ]
)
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


def without_optional_marks(word: str) -> str:
    return _HALF_NASAL.sub("ं", word.translate(_OPTIONAL))


def vowel_blind(word: str) -> str:
    return without_optional_marks(word).translate(_LONG_VOWELS)


@lru_cache(maxsize=2**16)
def same_word(a: str, b: str) -> bool:
    """For two different spellings, folded and of letters alone."""
    if a.isascii() and b.isascii():
        return _is_slip(a, b) or _is_slip(b, a)
    if without_optional_marks(a) == without_optional_marks(b):
        return True
    if vowel_blind(a) == vowel_blind(b):
        return not {a, b} <= _listed("look_alikes")
    # Each Indian script has a block of 128 code points.
    return ord(a[0]) >> 7 != ord(b[0]) >> 7 and _sound_alike(*sorted((a, b)))


def _is_slip(wrong: str, right: str) -> bool:
    """Letters repeated, two swapped or an inner one dropped, where that gives no word or name.

    A letter in place of another is never evident: Ramesh and Rajesh, nitrate and nitrite.
    """
    if _RUN.sub(r"\1", wrong) == _RUN.sub(r"\1", right):
        likely = len(right) >= _SHORTEST or (len(right) > 2 and bool(_STRETCHED.search(wrong)))
    elif len(right) < _SHORTEST or wrong[0] != right[0] or OSA.distance(wrong, right) > 1:
        likely = False
    elif len(wrong) == len(right):
        likely = sorted(wrong) == sorted(right)
    else:
        likely = len(wrong) < len(right) and wrong[-1] == right[-1]
    if not likely or right not in _listed("words"):
        return False
    return wrong not in _listed("words") and wrong not in _listed("names")


def _sound_alike(first: str, native: str) -> bool:
    """`first` is in Latin letters, or in another Indian script."""
    ours, theirs = to_roman(first), to_roman(native)
    if not (ours.isascii() and theirs.isascii()):
        return False
    heard = _as_heard(ours)
    if heard == _as_heard(theirs):
        return True
    if native.endswith(_NASAL_ENDINGS) and heard == _as_heard(theirs[:-1]):
        return True
    if first not in _listed("words") and not (len(first) > _SHORTEST and first in _listed("names")):
        return False
    sounded = _as_borrowed(theirs.replace("c", "s"))
    return sounded in (_as_borrowed(first), _as_borrowed(first).removesuffix("e"))
