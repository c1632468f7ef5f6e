"""A Devanagari word as a row of sounds, in which any order of sounds can be spelt.

A consonant stands for itself with no vowel, and every vowel is its full letter: क्या is कयआ.
"""

from tatparya.text.scripts import DEVANAGARI, rewriter

_AS_SIGNS = {DEVANAGARI.vowels[iso]: sign for iso, sign in DEVANAGARI.vowel_signs.items()}
_AS_LETTERS = str.maketrans({sign: vowel for vowel, sign in _AS_SIGNS.items()})
_AS_SIGNS["अ"] = ""
_CONSONANT = "[क-ह]़?+"
_VOWEL = f"[{''.join(_AS_SIGNS)}]"
# A virama stays only where a full vowel follows it.
_sound_out = rewriter([(f"({_CONSONANT})(?![ा-्ॢॣ])", r"\1अ"), (f"्(?!{_VOWEL})", "")])
_spell = rewriter(
    [
        (f"({_CONSONANT})(?!{_VOWEL}|्)", r"\1्"),
        (f"(?<=[क-ह़]){_VOWEL}", lambda vowel: _AS_SIGNS[vowel[0]]),
    ]
)


def to_sounds(word: str) -> str:
    return _sound_out(word).translate(_AS_LETTERS)


def from_sounds(sounds: str) -> str:
    return _spell(sounds)
