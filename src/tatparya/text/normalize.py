"""One spelling for text that looks the same, and the key by which models know a word."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import regex

from tatparya.lang import SCRIPTS, Script, any_of, scripts_in, word_list
from tatparya.text.characters import bounds_of, code_points, lengths_of
from tatparya.text.limits import check_length
from tatparya.text.regular import irregular

_LOOK_ALIKES = {old: new for script in SCRIPTS for old, new in script.look_alikes.items()}
_JOINED = {old: new for script in SCRIPTS for old, new in script.joined_letters.items()}
_JOINER_AFTER_VIRAMA = re.compile(f"[\u200c\u200d](?<=[{''.join(s.virama for s in SCRIPTS)}].)")
VISARGA_WORD = any_of(word_list("before_visarga"))
VISARGA_INSIDE = any_of(word_list("around_visarga"))

# What people type for an apostrophe between Latin letters. A mark with another use inside a word
# counts only before the end of a contraction: can;t, it"s.
APOSTROPHE = (
    r"""[‘´`ʼ′＇‛;"”\x92\ufffd](?<=[A-Za-z].)(?:(?<![;"”\ufffd])(?=[A-Za-z])|(?i:"""
    r"(?<=n.)(?=t(?![\w;-]))|(?<=\bi.)(?=(?:m|d|ll|ve)\b)"
    r"|(?<=[a-z]{2}.)(?=(?:s|d|ll|ve|re)(?![\w;-]))))"
)

_APOSTROPHE = re.compile(APOSTROPHE)
_INVISIBLE = regex.compile(
    r"(?!(?<=[\p{ExtPict}\p{EMod}\ufe0f])\u200d\p{ExtPict}|[\U000e0020-\U000e007f])"
    r"[\p{Cf}\x00-\x08\x0e-\x1b\x7f]"
)
# No script stacks thirty marks on a letter, and ordering a longer run takes quadratic time.
_MARK_FLOOD = regex.compile(r"(\p{M}{30})\p{M}+")
_SPACE = regex.compile(r"(?! )\p{Zs}")
_LOOK_ALIKE = regex.compile(any_of(_LOOK_ALIKES))
_STRETCH = regex.compile(r"([a-z])\1{2,}")
_VARIANTS = regex.compile(r"(?<=[^\t])[\ufe0e\ufe0f\p{EMod}]")


def _sign_repairs(script: Script) -> list[list[str]]:
    """Signs that are doubled or out of order, and a colon typed for a visarga."""
    rules = [[rf"([{script.never_doubled}])\1+", r"\1"]] if script.never_doubled else []
    if script.before_nasal:
        nasals = "".join(script.other_signs.get(iso, "") for iso in ("ṁ", "m̐", "ḥ"))
        signs, nukta = f"[{script.before_nasal}]+", script.nukta or "(?!)"
        rules += [[f"([{nasals}]+)({signs}|{nukta})", r"\2\1"], [f"({signs})({nukta})", r"\2\1"]]
    if visarga := script.other_signs.get("ḥ"):
        listed = rf"\b{VISARGA_WORD}:|\b(?={VISARGA_INSIDE})[^\s:]{{1,6}}:"
        rules.append([rf":(?<={listed})(?<=[{script.letters}{script.marks}]:)", visarga])
    return rules


@cache
def _repairs(script: Script) -> list[tuple[regex.Pattern, str]]:
    rules = script.repairs + _sign_repairs(script)
    return [(regex.compile(pattern), replacement) for pattern, replacement in rules]


def _without_joined_letters(text: str) -> str:
    if "\u200d" in text:
        for old, new in _JOINED.items():
            text = text.replace(old, new)
    return text


def normalize(text: str) -> str:
    """Unicode NFC, with invisible characters dropped and typing faults of the scripts repaired.

    Case, digits, real colons, nuktas and vowel length are kept.
    """
    while True:
        repaired = _MARK_FLOOD.sub(r"\1", _INVISIBLE.sub("", _without_joined_letters(text)))
        if not repaired.isascii():
            repaired = _SPACE.sub(" ", unicodedata.normalize("NFC", repaired))
            for script in scripts_in(repaired):
                for pattern, replacement in _repairs(script):
                    repaired = pattern.sub(replacement, repaired)
            repaired = _LOOK_ALIKE.sub(lambda match: _LOOK_ALIKES[match[0]], repaired)
        if repaired == text:
            return text
        text = repaired


def normalize_all(texts: Sequence[str]) -> list[str]:
    """`normalize` for many or long texts: only the stretches that may need it are repaired."""
    check_length(max(map(len, texts), default=0))
    whole = "\t".join(["", *texts, ""])
    codes = code_points(whole)
    odd = irregular(codes)
    if not odd.any():
        return list(texts)
    # No repair reaches over a tab, or over a space that a regular character follows.
    parting = codes == ord("\t")
    parting[:-1] |= (codes[:-1] == ord(" ")) & ~odd[1:]
    cuts = np.flatnonzero(parting)
    chosen = np.flatnonzero(np.logical_or.reduceat(odd, cuts))
    starts, ends = cuts[chosen] + 1, cuts[chosen + 1]
    edges = [0, *np.column_stack([starts, ends]).ravel().tolist(), len(whole)]
    parts = [whole[start:end] for start, end in pairwise(edges)]
    parts[1::2] = repaired = normalize("\t".join(parts[1::2])).split("\t")
    whole = "".join(parts)
    tabs = bounds_of(lengths_of(texts) + 1)
    tabs += bounds_of(lengths_of(repaired) - (ends - starts))[ends.searchsorted(tabs, "right")]
    return [whole[start + 1 : end] for start, end in pairwise(tabs.tolist())]


def fold_words(tokens: Sequence[str]) -> list[str]:
    """Each token's key: normalised, lower case, unstyled and unstretched.

    It has one apostrophe and no skin tone. No token may hold a tab.
    """
    if not tokens:
        return []
    text = _APOSTROPHE.sub("'", "\t".join(tokens).lower())
    # Dropping the commonest joiners here keeps most words that have them off the slow path.
    if "\u200c" in text or "\u200d" in text:
        text = _JOINER_AFTER_VIRAMA.sub("", _without_joined_letters(text))
    keys, codes = text.split("\t"), code_points(f"\t{text}\t")
    odd, repeated = irregular(codes, symbols=True), codes[:-1] == codes[1:]
    odd[:-2] |= repeated[:-1] & repeated[1:] & (codes[:-2] - ord("a") < 26)
    tabs = (codes == ord("\t")).nonzero()[0]
    odd[tabs[:-1]] = repeated[tabs[:-1]]  # an empty token
    if chosen := np.logical_or.reduceat(odd, tabs).nonzero()[0].tolist():
        text = unicodedata.normalize("NFKC", normalize("\t".join([keys[at] for at in chosen])))
        text = _STRETCH.sub(r"\1\1", _VARIANTS.sub("", text.lower().replace("’", "'")))
        for at, key in zip(chosen, text.split("\t"), strict=True):
            keys[at] = key or "\ufffd"
    return keys
