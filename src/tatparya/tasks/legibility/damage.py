"""Text that a wrong encoding or a lossy export has damaged."""

import re

GARBLED = "unreadable: saved or opened in the wrong encoding"
LOST = "unreadable: the letters were saved as question marks"
ESCAPED = "unreadable: the letters were saved as character codes"

# The first two bytes of an Indic letter in UTF-8, as the usual code pages show them.
_STARTS = "|".join(
    [
        "[àŕ][¤-·]",  # Windows-1252 and Latin-1
        "Ã\\s?Â[¤-·]",  # the same twice
        "‡[§•≤≥]",  # Mac Roman
        "[αÓ][ñÑ▓│]",  # the Windows console
    ]
)
_MISREAD = re.compile(f"(?:{_STARTS}).{{0,3}}(?:{_STARTS})|(?:[^\x00]\x00){{4}}|[\t\x0c] \x00")
# Quotes and emoji that were misread do not make the words around them unreadable.
MISREAD_MARK = re.compile("ð[Ÿ\x9f]\\S{0,2}|â[€\x80œ™\x9c\x9d]\\S?|ï¸\x8f?|Ã¢â‚¬\\S{1,3}")
_CODE = re.compile(
    r"&#(?:2[3-9]|3[0-4])\d\d;|&#x0?[9a-dA-D]\w\w;|\\u0[9a-dA-D]\w\w|<U\+0[9A-D]\w\w>"
    r"|%[Ee]0%[ABab]\w%\w\w|\\xe0\\x[ab]\w\\x\w\w"
)
_WORD = re.compile("[^\\W\\d_](?:[^\\W_]|[\u0900-\u0dff])*")
_MARKS = re.compile(r"\?{2,}")
_LOST_WORD = re.compile(r"(?<![^\s(\"'])\?{2,}")


def cause(text: str) -> str | None:
    """What damaged the text, which has no links."""
    if _MISREAD.search(text):
        return GARBLED
    text, codes = _CODE.subn("", text)
    text, marks = MISREAD_MARK.subn(" ", text)
    runs, unknown = _MARKS.findall(text), text.count("\ufffd")
    if not (codes or marks or runs or unknown):
        return None
    words = len(_WORD.findall(text))
    if unknown > 2 + 2 * words or (marks and not words):
        return GARBLED
    if codes > 1 + 2 * words:
        return ESCAPED
    # Lost words stand alone and differ in length. A lost emoji is two marks.
    sizes = list(map(len, _LOST_WORD.findall(text)))
    mixed = len(sizes) > max(2, words) and len(set(sizes)) > 1 and any(n % 2 for n in sizes)
    return LOST if mixed or len(runs) > max(1, 2 * words) else None
