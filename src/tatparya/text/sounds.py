"""A Devanagari word as a row of sounds, in which any order of sounds can be spelt.

A consonant stands for itself with no vowel, and every vowel is its full letter: क्या is कयआ.
"""

from tatparya.text.letters import VOWEL_SIGNS, VOWELS
from tatparya.text.scripts import rewriter

_FULL = {vowel.iso: vowel.hi for vowel in VOWELS}
_AS_LETTERS = str.maketrans({sign.hi: _FULL[sign.iso] for sign in VOWEL_SIGNS})
_AS_SIGNS = {_FULL[sign.iso]: sign.hi for sign in VOWEL_SIGNS} | {"अ": ""}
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
