"""Finding the few places that normalising could change.

Nearly all text is ASCII or well-formed syllables, and each character's neighbour to the left is
enough to tell.
"""

import re

import numpy as np

from tatparya.lang import NATIVE_SCRIPTS, Script
from tatparya.text.characters import code_points


def _range(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


# A later kind takes a character from an earlier one. All other characters are irregular.
_KINDS = {
    "other": "",
    "ascii": _range(" ", "~").replace("|", "") + "\t\n\r",
    "look-alike": ":0oO",
    "symbol": "‘’“”–—…₹" + _range("\u2600", "\u27bf") + _range("\U0001f300", "\U0001faff"),
    "style": "\ufe0f",
    "danda": "।",
}
# The kinds that each may follow, or may not. One that is in neither table may follow any.
_AFTER = {"other": [], "look-alike": ["ascii", "look-alike", "symbol"], "style": ["symbol"]}
_NOT_AFTER = {"danda": "danda"}


def _add_syllables(script: Script) -> None:
    """A sign or virama follows a consonant, and a nasal follows a consonant, sign or vowel."""
    block = _range(*map(chr, script.block))
    own = script.regular | {"virama": script.virama, "nukta": script.nukta}
    for kind, characters in own.items():
        found = re.findall(f"[{characters}]", block) if characters else []
        _KINDS[f"{script.name} {kind}"] = "".join(found)

    def named(*kinds: str) -> list[str]:
        return [f"{script.name} {kind}" for kind in kinds]

    bases, lone_vowel = ("consonant", "dottable", "nukta"), "vowel_unless_after_virama"
    _AFTER[f"{script.name} nukta"] = named("dottable")
    _AFTER[f"{script.name} virama"] = _AFTER[f"{script.name} sign"] = named(*bases)
    _AFTER[f"{script.name} nasal"] = named(*bases, "sign", "vowel", lone_vowel)
    _NOT_AFTER[f"{script.name} {lone_vowel}"] = f"{script.name} virama"


for _script in NATIVE_SCRIPTS:
    _add_syllables(_script)
_NUMBERS = {kind: number for number, kind in enumerate(_KINDS)}
_KIND_OF = np.zeros(0x110000, np.uint16)
for _kind, _characters in _KINDS.items():
    _KIND_OF[code_points(_characters)] = _NUMBERS[_kind]
_IRREGULAR = np.array(
    [
        before not in _AFTER.get(kind, _KINDS) or before == _NOT_AFTER.get(kind)
        for before in _KINDS
        for kind in _KINDS
    ]
)


def irregular(codes: np.ndarray, symbols: bool = False) -> np.ndarray:
    """Which characters after the first may need repair. With `symbols`, emoji and the like do."""
    kinds = _KIND_OF.take(codes)
    found = np.zeros(len(codes), bool)
    found[1:] = _IRREGULAR.take(kinds[:-1] * len(_KINDS) + kinds[1:])
    return found | (kinds == _NUMBERS["symbol"]) if symbols else found
