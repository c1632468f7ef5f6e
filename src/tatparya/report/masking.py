"""Private details in users' text: names, addresses, handles, links, numbers and codes."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from tatparya.tasks.names import people
from tatparya.text.cutting import cut

PRIVATE, _PERSON = "[private]", "[name]"
_MASKS = {
    "email": "[e-mail]",
    "link": "[link]",
    "handle": "@…",
    "identity": "[ID]",
    "vehicle": "[vehicle]",
    "code": "[code]",
    "mobile": "[number]",
    "number": "[number]",
}
_LONGEST = 400  # a detail is looked for this far beyond a stretch of text
# The patterns see every script's digits as 0 to 9. A Kannada ending may follow a code directly.
_OTHER_DIGIT = regex.compile(r"[^\D0-9]")
_START, _END = r"(?<![a-z\d])", r"(?![a-z\d])"
_RUPEES = r"(?:\b(?:rs|inr|mrp|rupees?|रु|रू|रुपये|रुपए|ರೂ)(?![\p{L}\p{M}])|[₹$])"

# "@" also stands for "at": before a price or a time, and before these words.
_AT = (
    rf"[@＠](?! ?(?:(?:{_RUPEES}|just|only)[. ]{{0,2}})?"
    r"\d[\d.,:]*+(?:[ap]m|k|kg|rs)?(?!\w|(?<=\.)\w)"
    r"| ?(?:the|an?|its?|my|this|that|home|night|around|just|only)\b(?!\.\w))"
)
_NAME = r"[\w.%+'-]{1,64}"
_DOT = r"(?:\.| ?[\[(]dot[\])] ?| dot )"
_PROVIDER = r"(?:g ?mail|yahoo|hotmail|outlook|rediff(?:mail)?|icloud|protonmail)\b"
_ADDRESS = (
    rf"(?P<email>(?<![\w.%+'-]){_NAME}(?:{_AT}\w[\w-]*(?:{_DOT}[\w-]+)*"
    rf"|(?: ?{_AT} ?| ?[\[(]at[\])] ?)[\w-]+(?:{_DOT}\p{{L}}[\w-]+)+"
    rf"|(?: ?[@＠] ?| at (?:the rate (?:of )?)?){_PROVIDER}(?: ?{_DOT} ?(?:com|co|in)\b)*))"
    r"|(?P<link>(?:https?://|www\.|\b[\w-]{1,40}\.(?:com|in|me|net|org|ly|co)/)\S+)"
    rf"|(?P<handle>{_AT}(?:\w| (?=[\p{{L}}_]))[\w.]*(?<!\.))"
)

# A PAN, alone or inside a GST number. With spaces, its fourth letter tells it from "PRICE 1500 A".
_PAN = r"(?:\d\d)?[a-z]{5}\d{4}[a-z](?:\dz[a-z\d])?|(?-i:[A-Z]{3}P[A-Z][ -]?\d{4}[ -]?[A-Z])"
_PASSPORT_OR_VOTER = r"(?!inr|mrp)(?:[a-z]|[a-z]{3})\d{7}|(?!INR|MRP)(?-i:[A-Z]{3}[ /]\d{7})"
_DOCUMENT = r"(?:pan|passport|voter|epic|पैन|पासपोर्ट|मतदाता|वोटर|ಪ್ಯಾನ್|ಪಾಸ್\u200c?ಪೋರ್ಟ್|ಮತದಾರ|ವೋಟರ್)"
_AFTER_DOCUMENT = (
    rf"(?<={_START}{_DOCUMENT}(?![a-z])\D{{0,30}})(?!rs|inr|no|is)"
    r"(?:[a-z]{1,3}[ /-]?\d{6,7}|[a-z]{5}[ -]?\d{4}[ -]?[a-z]|[a-z]{2}/\d\d/\d{3}/\d{6,7})"
)

_STATE = (
    r"(?:(?:a[pr]|br|c[gh]|d[dln]|g[aj]|h[pr]|j[hk]|k[al]|l[ad]|m[hlnpz]|nl|od|p[by]|rj|sk|t[gnrs]"
    r"|u[akp]|wb)|(?:an|as|or)(?! )|(?-i:AN|AS|OR))"
)
_NO_SERIES = r"(?!(?:to|se|of|in|or|at|on|is|and|for|[gmt]b|kg|km|rs|inr|ram|pro)\b(?<= \w+))"
_SPELT_LETTER = (
    "(?:ए[फचलमनस]?|एक्स|[बसडजपटव]ी|ई|आई|[जक]े|ओ|क्यू|आर|यू|डब्ल्यू|वाई|जेड"
    "|ಎ(?:ಫ್|ಚ್|ಲ್|ಂ|ಮ್|ನ್|ಸ್|ಕ್ಸ್)?|[ಬಸಡಜಪಟವ]ಿ|[ಇಐಒ]|[ಜಕ]ೆ|ಹೆಚ್|ಕ್ಯೂ|ಆರ್|ಯು|ಡಬ್ಲ್ಯೂ|ವೈ|ಝಡ್)"
    r"[ .\u200c-]{0,2}"
)
_VEHICLE = (
    rf"{_STATE}[ .-]?\d\d?(?:[a-z][ -])?[ .-]?(?:{_NO_SERIES}[a-z]{{1,3}}|(?-i:[A-Z]{{2}}))"
    rf"[ .-]?\d{{4}}"
    rf"|(?-i:(?=[A-Z]{{2}})){_STATE}[ -]?\d\d(?:[ -]\d{{4}}|[ -]?(?-i:[A-Z]{{1,2}})[ -]?\d{{3}})"
    r"|\d\d[ -]?bh[ -]?\d{4}[ -]?[a-z]{1,2}"
    rf"|(?<!\w)(?:{_SPELT_LETTER}){{2}}\d\d?[ -]?(?:{_SPELT_LETTER}){{1,3}}\d{{4}}"
)

# A one-time code is known by the words beside it. Six digits may stand further off than four.
_SECRET = (
    rf"{_START}(?:o\.?t\.?p|one[ -]time (?:password|code|pin)|pass ?(?:word|code)"
    r"|(?:m|upi |atm )pin"
    r"|(?:verification|security|delivery|login|secret|sms|confirmation) (?:code|pin)"
    r"|ओ\.?टी\.?पी|पासवर्ड|[ಒಓ]\.?ಟಿ\.?ಪಿ|ಪಾಸ್\u200c?ವರ್ಡ್)(?![a-z])\p{M}*"
)
_LINKING = (
    r"(?:\W{1,3}(?:is|was|no|number|code|as|my|your|the|sent|received|hai|h|tha|aaya|है|था|आया|नंबर"
    r"|ಸಂಖ್ಯೆ)(?!\w)){0,3}"
)
_NO_AMOUNT = rf"(?![.,]?\d| ?(?:{_RUPEES}|/-|times))"
_CODE = (
    rf"(?<!\d|{_RUPEES}[. ]{{0,2}})(?=\d)(?:"
    rf"(?<={_SECRET}{_LINKING}\W{{0,4}})"
    r"(?:\d{4,8}|\d{3}[ -]\d{3}|\d(?:[ -]\d){3,6})(?![ -]\d)"
    rf"|(?<={_SECRET}\D{{0,40}})\d{{6}}(?<!000)"
    rf"|(?<=\b(?:pin|cvv|पिन|ಪಿನ್){_LINKING}\W{{0,4}})\d{{3,4}}(?! \d)"
    rf"|\d{{4,6}}(?= (?:(?:is|was|as) (?:\w+ ){{0,3}}|(?:आपका|मेरा|ನಿಮ್ಮ|ನನ್ನ) ){_SECRET})"
    rf"){_NO_AMOUNT}"
)

_GAP = r"[\s\p{Cf}\p{Pd}()./_*]{0,3}"
_SAID = r"(?:(?:double|triple) )?(?:zero|one|two|three|four|five|six|seven|eight|nine)"
_YEAR, _DAY = r"(?:19|20)\d\d", r"(?:[0-2]?\d|3[01])"
_DATE = (
    rf"{_DAY}(?P<mark>[-./ ]){_DAY}(?P=mark){_YEAR}|{_DAY}(?P<mark>[-./]){_DAY}(?P=mark)\d\d"
    rf"|{_YEAR}[-./]{_DAY}[-./]{_DAY}|{_YEAR}(?: ?[-–/ ] ?{_YEAR})+"
)
_IN_A_TEXT = regex.compile(
    rf"{_ADDRESS}|{_START}(?:(?P<identity>{_PAN}|{_PASSPORT_OR_VOTER}|{_AFTER_DOCUMENT})"
    rf"|(?P<vehicle>{_VEHICLE})){_END}|(?P<code>{_CODE})"
    rf"|(?P<date>(?<!\d)(?:{_DATE})(?![-./]?\d| \d{{3}}))"
    rf"|(?P<number>\+?\(?\d(?:{_GAP}\d){{7,}}|\b{_SAID}(?:[ ,-]+{_SAID}){{6,}}\b)",
    regex.IGNORECASE,
)
# A product's code or a file's name has long numbers that are nobody's phone or passport.
_IN_A_NAME = regex.compile(
    rf"{_ADDRESS}|{_START}(?:(?P<identity>{_PAN}|{_AFTER_DOCUMENT})|(?P<vehicle>{_VEHICLE})){_END}"
    r"|(?P<mobile>(?<!\d)(?:\+?91[ -]?|0)?[6-9]\d{4}[ -]?\d{5}(?!\d))",
    regex.IGNORECASE,
)

_MOBILE = regex.compile(rf"(?<!\d)[6-9](?:{_GAP}\d){{9}}(?!\d)")
_STOP = regex.compile(r"\.\s|/-")
_BETWEEN = r"[\s\p{Pd}()/]+"
_ROUND = r"(?:[1-9]\d{0,4}00|[1-9]\d?0)"
_SMALL = r"(?:\d{1,6}\.\d\d?|\d\d?(?:\.\d)?/(?:5|10))"  # a price with paise, a time or a score
_QUANTITIES = regex.compile(
    rf"\(?(?:{_ROUND}(?:{_BETWEEN}{_ROUND}){{1,9}}"
    rf"|{_SMALL}(?:{_BETWEEN}{_SMALL}){{0,9}}|[1-5]\d{{2,6}}00000)"
)
_AMOUNT = r"[1-9]\d{0,6}(?:\.\d\d)?"
_AMOUNTS = regex.compile(rf"\(?{_AMOUNT}(?:{_BETWEEN}{_AMOUNT})?")
_TWO_PRICES = regex.compile(rf"\d{{3}}(?:00|99){_BETWEEN}\d{{3}}(?:00|99)")
_RUPEES_BEFORE = regex.compile(rf"(?<={_RUPEES}[.: ]{{0,3}})", regex.IGNORECASE)
_RUPEES_AFTER = regex.compile(rf" ?(?:{_RUPEES}(?![. ]*\d)|/-)", regex.IGNORECASE)


class Detail(NamedTuple):
    start: int
    end: int
    mask: str


def details(text: str, start: int, end: int) -> Iterator[Detail]:
    """Those that reach into a stretch, so that a cut cannot leave part of one showing."""
    offset = max(0, start - _LONGEST)
    around = text[offset : end + _LONGEST]
    found = list(_find(_IN_A_TEXT, around))
    names = [
        n for n in _people(around) if not any(d.start < n.end and n.start < d.end for d in found)
    ]
    for first, last, mask in found + names:
        if offset + first < end and offset + last > start:
            yield Detail(offset + first, offset + last, mask)


def _people(text: str) -> list[Detail]:
    """A word that is a person's name at one place in a text is masked at every other too."""
    names, found = people(text), list[Detail]()
    words = {word.casefold() for name in names for word in name.text.split() if len(word) > 2}
    follows = False
    for token in cut(text) if names else ():
        inside = any(name.start <= token.start < name.end for name in names)
        hidden = inside or token.text.casefold() in words
        if hidden:
            found.append(Detail(found.pop().start if follows else token.start, token.end, _PERSON))
        follows = hidden
    return found


def masked(text: str) -> str:
    return _replace(_IN_A_TEXT, text)


def masked_name(name: str) -> str:
    """For the name of a file, branch, product or class."""
    return _replace(_IN_A_NAME, name)


def masked_word(text: str, start: int, end: int) -> str:
    """A word of `text`. It may be part of a private detail, as a name is of an address."""
    return PRIVATE if any(details(text, start, end)) else text[start:end]


def masked_phrase(phrase: str, texts: Iterable[str]) -> str:
    """A phrase from `texts`, hidden if in each of them it is part of a private detail."""
    pattern = regex.compile(regex.escape(phrase), regex.IGNORECASE)
    hidden = [
        any(details(text, *found.span())) for text in texts if (found := pattern.search(text))
    ]
    return PRIVATE if hidden and all(hidden) else masked(phrase)


def _replace(pattern: regex.Pattern[str], text: str) -> str:
    parts, done = [], 0
    for start, end, mask in _find(pattern, text):
        parts += [text[done:start], mask]
        done = end
    return "".join([*parts, text[done:]])


def _find(pattern: regex.Pattern[str], text: str) -> Iterator[Detail]:
    text = _OTHER_DIGIT.sub(_ascii_digit, text)
    for found in pattern.finditer(text):
        kind = found.lastgroup
        if kind in _MASKS and not (kind == "number" and _is_quantity(found)):
            yield Detail(found.start(), found.end(), _MASKS[kind])


def _ascii_digit(found: regex.Match[str]) -> str:
    return str(unicodedata.digit(found[0], 0))


def _is_quantity(found: regex.Match[str]) -> bool:
    """Whether a long run of digits is only prices, times or scores that stand side by side."""
    run, text = found[0], found.string
    if _QUANTITIES.fullmatch(run):
        return True
    priced = _RUPEES_BEFORE.match(text, found.start()) or _RUPEES_AFTER.match(text, found.end())
    if _MOBILE.search(run):
        return bool(priced and _TWO_PRICES.fullmatch(run))
    if priced and _AMOUNTS.fullmatch(run):
        return True
    return all(0 < sum(map(str.isdecimal, part)) < 8 for part in _STOP.split(run))
