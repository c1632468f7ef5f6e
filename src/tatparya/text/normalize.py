"""One spelling for text that looks the same, and the key by which models know a word."""

import string
import unicodedata

import numpy as np
import polars as pl
import regex

from tatparya.text.lists import any_of, word_list

# Vowels that people assemble from pieces which draw the same shape.
_LOOK_ALIKES = {
    "अा": "आ", "अो": "ओ", "अौ": "औ", "अॉ": "ऑ", "अॅ": "ॲ", "आे": "ओ", "आै": "औ", "आॅ": "ऑ",
    "एे": "ऐ", "एॅ": "ऍ", "उु": "ऊ", "र्इ": "ई", "ाे": "ो", "ेा": "ो", "ाै": "ौ", "ैा": "ौ",
    "ाॅ": "ॉ", "ॅा": "ॉ", "ॅं": "ँ", "अॆ": "ऄ", "आॆ": "ऒ", "अॊ": "ऒ", "एॆ": "ऎ", "ऋृ": "ॠ",
    "ಉಾ": "ಊ", "ಒೌ": "ಔ", "ಋಾ": "ೠ", "ಒೕ": "ಓ", "ಎೕ": "ಏ", "ೂೆ": "ೊ", "ೂೇ": "ೋ", "ೇೂ": "ೋ",
}  # fmt: skip
_VOWEL_SIGN = "[\u093e-\u094c\u0cbe-\u0ccc\u0cd5\u0cd6]"
_NASAL_OR_VISARGA = "[\u0901-\u0903\u0c82\u0c83]"
_NUKTA = "[\u093c\u0cbc]"
VISARGA_WORD = any_of(word_list("before_visarga", "hi", "kn"))
VISARGA_INSIDE = any_of(word_list("around_visarga", "hi", "kn"))

_INVISIBLE = regex.compile(
    r"(?!(?<=[\p{ExtPict}\p{EMod}\ufe0f])\u200d\p{ExtPict}|[\U000e0020-\U000e007f])"
    r"[\p{Cf}\x00-\x08\x0e-\x1b\x7f]"
)
# No script stacks thirty marks on a letter, and ordering a longer run takes quadratic time.
_MARK_FLOOD = regex.compile(r"(\p{M}{30})\p{M}+")
_LOOK_ALIKE = regex.compile(any_of(frozenset(_LOOK_ALIKES)))
_REPAIRS = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?! )\p{Zs}", " "),
        # A half letter, completed by the upright stroke of a vowel sign.
        ("्ा(?<=[क-ह]़?..)", ""),
        ("्ो(?<=[क-ह]़?..)", "े"),
        ("्ौ(?<=[क-ह]़?..)", "ै"),
        (r"([\u0901-\u0903\u093c\u093e-\u094d\u0c82\u0c83\u0cbc\u0cbe-\u0cd6])\1+", r"\1"),
        (f"({_NASAL_OR_VISARGA}+)({_VOWEL_SIGN}+|{_NUKTA})", r"\2\1"),
        (f"({_VOWEL_SIGN}+)({_NUKTA})", r"\2\1"),
        (r"(?<=[\u0c85-\u0cb9\u0cbe-\u0ccc])(?:[೦0](?![.,:]?\d)|[oO](?=[\u0c85-\u0cb9]))", "ಂ"),
        (rf":(?<=\b{VISARGA_WORD}:|\b(?={VISARGA_INSIDE})[^\s:]{{1,6}}:)(?<=\p{{Deva}}:)", "ः"),
        (rf":(?<=\b(?={VISARGA_INSIDE})[^\s:]{{1,6}}:)(?<=\p{{Knda}}:)", "ಃ"),
        (r"\|(?<=[\u0900-\u0963] ?\|)", "।"),
        ("।[।|]", "॥"),
    ]
]
# Words of well-formed syllables need no repair, and nearly all words are such.
_PLAIN = (
    "^(?:[ -~]+"
    "|(?:[क-नप-रलळव-ह](?:्|[ा-ृेैॉोौ]?[ँं]?)|[अआईउ-ऋएऐऑओऔ][ँं]?)+"
    "|(?:[ಕ-ನಪ-ಳವ-ಹ](?:್|[ಾ-ೃೆ-ೈೊ-ೌ]?ಂ?)|[ಅ-ಋಎ-ಐಒ-ಔ]ಂ?)+)$"
)
_STRETCHED = "|".join(letter * 3 for letter in string.ascii_lowercase)
_STRETCH = regex.compile(r"([a-z])\1{2,}")
_VARIANTS = regex.compile(r"(?<=[^\t])[\ufe0e\ufe0f\p{EMod}]")


def normalize(text: str) -> str:
    """Unicode NFC, with invisible characters dropped and typing faults of both scripts repaired.

    Case, digits, real colons, nuktas and vowel length are kept.
    """
    while True:
        repaired = _MARK_FLOOD.sub(r"\1", _INVISIBLE.sub("", text))
        if not repaired.isascii():
            repaired = unicodedata.normalize("NFC", repaired)
            for pattern, replacement in _REPAIRS:
                repaired = pattern.sub(replacement, repaired)
            repaired = _LOOK_ALIKE.sub(lambda match: _LOOK_ALIKES[match[0]], repaired)
        if repaired == text:
            return text
        text = repaired


def fold(tokens: pl.Series) -> pl.Series:
    """Each token's key: normalised, lower case, unstyled and unstretched, with no skin tone."""
    # Dropping the commonest joiners here keeps most words that have them off the slow path.
    keys = tokens.str.to_lowercase().str.replace_all("([्್])[\u200b-\u200d]+", "$1")
    odd = np.flatnonzero(
        keys.str.contains(_STRETCHED).to_numpy() | ~keys.str.contains(_PLAIN).to_numpy()
    )
    if not len(odd):
        return keys
    text = unicodedata.normalize("NFKC", normalize("\t".join(keys.gather(odd))))
    text = _STRETCH.sub(r"\1\1", _VARIANTS.sub("", text.lower().replace("’", "'")))
    return keys.scatter(odd, [key or "\ufffd" for key in text.split("\t")])
