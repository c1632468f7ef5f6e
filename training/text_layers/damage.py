"""Hindi and Kannada as they come out of a PDF whose map from glyphs to characters is wrong.

A PDF stores glyphs in the order in which they are drawn: the sign ि before its consonant, a first
र् after its syllable, and a Kannada subscript consonant after the vowel sign. Each function here
makes up one document's map, and gives the function that damages a text by it.
"""

import re
import unicodedata
from collections.abc import Callable
from random import Random

Damage = Callable[[str], str]
Kind = Callable[[str, Random], Damage]

_SYLLABLE = re.compile(r"([रರ][्್](?=[क-हಕ-ಹ]))?((?:[क-हಕ-ಹ]़?[्್])*[क-हಕ-ಹ]़?)([ा-ौಾ-ೌ]?)|.", re.DOTALL)
_CONJUNCT = re.compile(r"[क-हಕ-ಹ]़?[्್]?")
_CONSONANTS = {"hi": "कखगचजटडणतथदधनपबभमयरलवशषसह", "kn": "ಕಗಚಜಟಡಣತಥದಧನಪಬಭಮಯರಲವಶಷಸಹಳ"}
_COMMON = {"hi": "कतदनमरलवसह", "kn": "ಕಗತದನಮಯರಲವಸ"}
_SIGNS = {"hi": "ािीुूेैों", "kn": "ಾಿೀುೂೆೇೈಂ"}


def glyphs(text: str) -> list[str]:
    """Each glyph, named by its characters, in the order of drawing."""
    found: list[str] = []
    for syllable in _SYLLABLE.finditer(text):
        reph, cluster, sign = syllable.groups()
        if not cluster:
            found.append(syllable[0])
        elif cluster < "\u0c80":
            letters = _CONJUNCT.findall(cluster)
            if len(letters) > 1 and letters[-1] == "र":
                letters[-2:] = [letters[-2] + "र"]
            found += [sign, *letters] if sign == "ि" else [*letters, sign]
        else:
            base, *below = cluster.split("್")
            first, *rest = unicodedata.normalize("NFD", sign) or [""]
            found += [base, first, *("್" + letter for letter in below), *rest]
        found.append(reph or "")
    return list(filter(None, found))


def _is_shaped(glyph: str) -> bool:
    """Is it a half form, subscript or ligature, which has no character of its own?"""
    return len(glyph) > 1 and ("्" in glyph or "್" in glyph)


def _mapped(wrong: Callable[[str], str]) -> Damage:
    table: dict[str, str] = {}

    def damage(text: str) -> str:
        drawn = glyphs(text)
        table.update({glyph: wrong(glyph) for glyph in sorted(set(drawn) - table.keys())})
        return "".join(map(table.__getitem__, drawn))

    return damage


def drawing_order(language: str, chance: Random) -> Damage:
    """Every glyph has its characters, but nothing puts them back in order: िकया."""
    return _mapped(str)


def paired_by_position(language: str, chance: Random) -> Damage:
    """A word processor pairs a syllable's glyphs with its characters by position: ककया, भारि."""
    letters, signs = _CONSONANTS[language], _SIGNS[language]
    swapped = chance.sample(_COMMON[language], chance.randint(0, 3))

    def wrong(glyph: str) -> str:
        if glyph == "ि":
            return chance.choice(_COMMON[language])
        if glyph in swapped:
            return "ि" if language == "hi" else glyph + "್"
        if glyph in ("र्", "ರ್"):
            return chance.choice(letters + signs[0] * 8)
        if glyph.startswith("್"):
            return chance.choice([glyph[-1], glyph[-1], chance.choice(letters + signs)])
        if _is_shaped(glyph):
            return chance.choice([glyph, glyph, glyph[0], glyph + chance.choice(letters)])
        if glyph in signs and chance.random() < 0.15:
            return chance.choice([f" {glyph}", chance.choice(signs) + glyph, f"{glyph} "])
        return {"ೕ": "ೇ"}.get(glyph, glyph)

    return _mapped(wrong)


def shifted(language: str, chance: Random) -> Damage:
    """The map is another font's, so a stretch of the alphabet is off by one: बायत for भारत."""
    letters = _CONSONANTS[language]
    first, step = chance.randrange(len(letters) - 10), chance.choice([-1, 1])
    moved = {letters[at]: letters[(at + step) % len(letters)] for at in range(first, first + 11)}
    return _mapped(
        lambda glyph: chance.choice(letters) if glyph == "ि" else moved.get(glyph, glyph)
    )


def signs_as_consonants(language: str, chance: Random) -> Damage:
    """Each syllable's later glyphs take the character of some consonant: सपमपनद for सामान्य."""
    letters, doubles = _CONSONANTS[language], chance.random() < 0.3

    def wrong(glyph: str) -> str:
        if glyph in _SIGNS[language] and chance.random() < 0.85:
            return chance.choice(letters)
        return glyph.replace("्", "").replace("್", "")

    if doubles:
        sign = re.compile(f"(.)[{_SIGNS[language]}]")
        return lambda text: _mapped(wrong)(sign.sub(r"\1\1", text))
    return _mapped(wrong)


def _unmapped(stand_in: Callable[[Random], str]) -> Kind:
    """Only the glyphs that have a character of their own are in the map."""

    def make(language: str, chance: Random) -> Damage:
        return _mapped(lambda g: stand_in(chance) if _is_shaped(g) or g in "िಿೆ" else g)

    return make


# What the model learns from. The other kinds leave characters that a rule counts.
IN_THE_SCRIPT: dict[str, Kind] = {
    "glyphs in drawing order": drawing_order,
    "glyphs paired with the wrong characters": paired_by_position,
    "part of the alphabet shifted": shifted,
    "vowel signs as consonants": signs_as_consonants,
    "conjuncts left out": _unmapped(lambda chance: chance.choice(["", " ", "\0"])),
}
WITHOUT_LETTERS: dict[str, Kind] = {
    "conjuncts as private-use characters": _unmapped(lambda c: chr(c.randrange(0xE000, 0xF8FF))),
    "conjuncts as (cid:12)": _unmapped(lambda chance: f"(cid:{chance.randrange(3, 900)})"),
}
_FOREIGN = _unmapped(lambda chance: chr(chance.randrange(0x100, 0x2B0)))
KINDS = IN_THE_SCRIPT | {"conjuncts as foreign letters": _FOREIGN} | WITHOUT_LETTERS


def damaged(texts: list[str], language: str, kind: str, chance: Random) -> list[str]:
    """Every twenty texts are one document."""
    found: list[str] = []
    for start in range(0, len(texts), 20):
        found += map(KINDS[kind](language, chance), texts[start : start + 20])
    return found
