"""Finding the few places that normalising could change.

Nearly all text is ASCII or well-formed syllables, and each character's neighbour to the left is
enough to tell.
"""

import numpy as np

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
    "consonant": _range("क", "न") + _range("प", "र") + "लळवशषसह",
    "dottable": "कखगजडढफ",
    "nukta": "़",
    "virama": "्",
    "sign": "ािीुूृेैॉोौ",
    "nasal": "ँं",
    "vowel": "अआईउऊऋएऐऑओऔ",
    "i": "इ",
    "kn consonant": _range("ಕ", "ನ") + _range("ಪ", "ಳ") + "ವಶಷಸಹ",
    "kn virama": "್",
    "kn sign": "ಾಿೀುೂೃೆೇೈೊೋೌ",
    "kn nasal": "ಂ",
    "kn vowel": "ಅಆಇಈಉಊಋಎಏಐಒಓಔ",
}
_NUMBERS = {kind: number for number, kind in enumerate(_KINDS)}
_BASES = ["consonant", "dottable", "nukta"]
# The kinds that each may follow. One that is not listed may follow any.
_AFTER = {
    "other": [],
    "look-alike": ["ascii", "look-alike", "symbol"],
    "style": ["symbol"],
    "danda": [kind for kind in _KINDS if kind != "danda"],
    "nukta": ["dottable"],
    "virama": _BASES,
    "sign": _BASES,
    "nasal": [*_BASES, "sign", "vowel", "i"],
    "i": [kind for kind in _KINDS if kind != "virama"],
    "kn virama": ["kn consonant"],
    "kn sign": ["kn consonant"],
    "kn nasal": ["kn consonant", "kn sign", "kn vowel"],
}
_KIND_OF = np.zeros(0x110000, np.uint16)
for _kind, _characters in _KINDS.items():
    _KIND_OF[code_points(_characters)] = _NUMBERS[_kind]
_IRREGULAR = np.array(
    [before not in _AFTER.get(kind, _KINDS) for before in _KINDS for kind in _KINDS]
)


def irregular(codes: np.ndarray, symbols: bool = False) -> np.ndarray:
    """Which characters after the first may need repair. With `symbols`, emoji and the like do."""
    kinds = _KIND_OF.take(codes)
    found = np.zeros(len(codes), bool)
    found[1:] = _IRREGULAR.take(kinds[:-1] * len(_KINDS) + kinds[1:])
    return found | (kinds == _NUMBERS["symbol"]) if symbols else found
