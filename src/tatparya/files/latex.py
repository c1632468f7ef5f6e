"""The plain text of a BibTeX field."""

import re
import unicodedata

_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdckb",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331",
        strict=True,
    )
)
_ACCENTED = re.compile(r"""\\([`'^~=."]|[urHvdckb](?=[ {])) ?\{?\\?([A-Za-z])""")
_COMMAND = re.compile(r"\\([A-Za-z]+)( ?\{(?!\})| ?)|\\(.)")
_LETTERS = {"ss": "ß", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "ae": "æ", "aa": "å", "AA": "Å"}
_LETTERS |= dict.fromkeys(["em", "it", "bf", "sc", "tt", "rm", "sl", "sf", "relax"], "")


def plain(value: str) -> str:
    """A field without its LaTeX."""

    def spelt(command: re.Match[str]) -> str:
        name, takes_text = command[1], "{" in (command[2] or "")
        return command[3] or _LETTERS.get(name, "" if takes_text else name + command[2])

    value = _ACCENTED.sub(lambda accent: accent[2] + _ACCENTS[accent[1]], value)
    value = re.sub("[{}$]", "", _COMMAND.sub(spelt, value)).replace("~", " ")
    return unicodedata.normalize("NFC", " ".join(value.split()))
