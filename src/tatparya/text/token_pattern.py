"""What a token is."""

import re
from functools import cache

from tatparya.lang import SCRIPT_ENDS, SCRIPTS
from tatparya.text.normalize import APOSTROPHE, VISARGA_INSIDE, VISARGA_WORD

LINE_BREAKS = "\n\r\u2028\u2029"
_SPACE = r"\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_CONTROL = r"\x00-\x1f\x7f-\x9f"
_DIGIT = f"[{''.join(script.digits for script in SCRIPTS)}]"
# The stretches of Unicode that words are made of, by their first and last characters.
_STRETCHES = (
    "09 AZ az ÀÖ Øö ø\u05ff \u0620\u06d3 \u06d5\u096f \u0971\u167f \u1681\u1fff \u3041\ud7ff "
    "\uf900\ufdff ０９ ＡＺ ａｚ \U0001d400\U0001d7ff"
)


def _word_characters() -> str:
    """Those stretches as a class, without the marks in them that end a script's sentences."""
    marks = sorted(map(ord, SCRIPT_ENDS))
    ranges = []
    for stretch in _STRETCHES.split(" "):
        first, last = map(ord, stretch)
        for gap in [*(mark for mark in marks if first <= mark <= last), last + 1]:
            if first < gap:
                ranges.append(f"{first:c}-{gap - 1:c}")
            first = gap + 1
    return "".join(ranges)


_LETTER = _word_characters()
_INVISIBLE = r"\xad\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
_INNER = rf"[{_LETTER}{_INVISIBLE}\u20e3]"
_EMOJI = (
    r"[©®\u203c\u2049\u2122\u2139\u2190-\u2bff\U0001f000-\U0001faff]"
    r"[\U0001f3fb-\U0001f3ff\ufe0e\ufe0f\U000e0020-\U000e007f]*"
)
_ALPHANUMERIC = "[A-Za-z0-9]+"
_HOST = r"[a-z0-9]+(?:[.-][a-z0-9]+){0,2}\."
_BARE_DOMAIN = r"(?:com|org|edu|(?:co|gov|nic|ac)\.in)"
_LINK_TAIL = rf"""[^{_SPACE}<>"“”।॥]*[^{_SPACE}<>"“”।॥.,;:!?)\]}}'’|…]"""
ADDRESS = "|".join(
    [
        rf"(?:[hH][tT][tT][pP][sS]?://|[wW]{{3}}\.){_LINK_TAIL}",
        rf"{_ALPHANUMERIC}(?:[._%+-]{_ALPHANUMERIC}){{0,4}}@{_ALPHANUMERIC}(?:[.-]{_ALPHANUMERIC})+",
        rf"{_HOST}(?:[a-z]{{2,3}}/{_LINK_TAIL}|{_BARE_DOMAIN}(?a:\b))",
    ]
)
# The first alternative that matches wins. One that can fail after reading on spans a bounded
# number of tokens, which keeps the whole scan linear.
_TOKEN = "|".join(
    [
        ADDRESS,
        rf"[#@][{_LETTER}_](?:{_INNER}|_)*|[#*]\ufe0f?\u20e3",
        rf"{VISARGA_INSIDE}{_INNER}*|{VISARGA_WORD}:",
        rf"{_DIGIT}{{1,4}}-{_DIGIT}{{1,2}}-{_DIGIT}+|{_DIGIT}+(?:[.,:/]{_DIGIT}+)+{_INNER}*",
        rf"[{_LETTER}]{_INNER}*(?:(?:['’]|{APOSTROPHE})[A-Za-z]+)*",
        rf"[\U0001f1e6-\U0001f1ff]{{2}}|{_EMOJI}(?:\u200d{_EMOJI})*",
        r":-?[()]|;-?\)|\.{2,}|[!?]+|[।|]{2}",
        rf"\r\n|[{LINE_BREAKS}]|[^{_SPACE}{_CONTROL}{_INVISIBLE}]",
    ]
)
# What lies between tokens: always the first class, and the second unless a token runs on over it.
BETWEEN = (rf"(?![{LINE_BREAKS}])[{_SPACE}]", rf"(?![{_SPACE}])[{_CONTROL}{_INVISIBLE}]")
# Most tokens are a word or a mark that no other alternative could claim. Trying those first is
# only quicker.
_PLAIN = rf"""[{_LETTER}]++(?=[,.!?।]?(?![^ ]))|[,"()-]|[.।](?![^ ])"""


@cache
def token_pattern() -> re.Pattern[str]:
    """Its `findall` gives the tokens. Taking the spaces after each along is quicker."""
    return re.compile(f"({_PLAIN}|{_TOKEN}) *")
