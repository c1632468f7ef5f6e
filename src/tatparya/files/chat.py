"""A WhatsApp chat, as Android, an iPhone or copying from the screen gives it."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from tatparya.files.pieces import Piece, Rows
from tatparya.files.source import lines_of
from tatparya.lang import any_pattern

_SAMPLE_LINES, _PIECE_ROWS = 200, 20_000
_DIRECTIONS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_DATE = r"\d{1,4}[-/.] ?\d{1,2}(?:[-/.] ?\d{1,4}\.?)?"
_PART_OF_DAY = r"[^\s\d\]:–-]{1,10}"  # pm, p. m., or a word in any language
_CLOCK = rf"(?:{_PART_OF_DAY}\s)?\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?(?:\s?{_PART_OF_DAY}(?:\sm\.)?)?"
_TIME = rf"(?:{_DATE},?\s{_CLOCK}|{_CLOCK},\s{_DATE})"
# A line from WhatsApp itself has no sender, though it may quote a colon.
_START = re.compile(
    rf"[\u200e\u200f\ufeff]*(?:\[(?P<framed>{_TIME})\]\s|(?P<time>{_TIME})(?:\s[-–]|:)\s)"
    r'(?:(?P<sender>[^:"“]{1,100}):(?:\s|$))?'
)
_SIGNS = re.compile(f"whatsapp|_chat|{any_pattern('chat_encrypted')}", re.IGNORECASE)
# An iPhone puts a direction mark before whatever the sender did not type.
_WHOLE_LINES = [
    r"\u200e.*",
    r"<[^\W\d][^<>\n]*>",
    r".*\u200edocument omitted",
    rf".* \({any_pattern('chat_attached')}\)",
    r"[A-Z]{3}-\d{8}-WA\d+\.\w+ \([^()\n]+\)",
    r"null|POLL:|location: http\S+|live location shared|Missed (?:voice|video) call",
    rf"{any_pattern('chat_deleted')}\.?",
]
_ENDINGS = [f"<{any_pattern('chat_edited')}>", r"\u200e<[^<>\n]{1,200}>", r"\u200e\w+ omitted"]
_NOT_TYPED = re.compile(
    rf"\A(?:{'|'.join(_WHOLE_LINES)})$|(?:{'|'.join(_ENDINGS)})\Z",
    re.MULTILINE,
)


def is_chat(name: str, opening: bytes) -> bool:
    """It starts with a time, and most such lines name a sender, or it says what it is."""
    lines = [line for line in lines_of(opening[: 2**16]) if line.strip()][:_SAMPLE_LINES]
    if not lines or not _START.match(lines[0]):
        return False
    senders = [bool(start["sender"]) for start in map(_START.match, lines) if start]
    return 2 * sum(senders) > len(senders) or bool(_SIGNS.search(name + lines[0]))


def read_chat(name: str, size: int, blocks: Callable[[], Iterator[bytes]]) -> Rows:
    """A row for each message that a person typed. Its number is that of its first line."""
    notes: list[str] = []

    def pieces() -> Iterator[Piece]:
        entries, left_out = _entries(chain.from_iterable(map(lines_of, blocks()))), 0
        while some := list(islice(entries, _PIECE_ROWS)):
            typed = [entry for entry in some if entry[-1]]
            left_out += len(some) - len(typed)
            numbers, *columns = list(zip(*typed, strict=True)) or [()] * 4
            yield Piece.of(numbers, zip(("time", "sender", "text"), columns, strict=True))
        if left_out:
            notes[:] = [f"left out as system lines, media or deleted messages: {left_out:,}"]

    return Rows(name, size, pieces, notes=notes)


def _entries(lines: Iterable[str]) -> Iterator[tuple[int, str, str, str]]:
    """Each entry's line number, time, sender and typed text."""
    first, time, sender, body = 0, "", "", list[str]()
    for number, line in enumerate(lines, 1):
        line = line.rstrip("\r\n")
        if not (start := _START.match(line)):
            body.append(line)
            continue
        if first:
            yield first, time, sender, _typed(body)
        first, body = number, [line[start.end() :] if start["sender"] else ""]
        time = " ".join((start["framed"] or start["time"]).split())
        sender = " ".join(_DIRECTIONS.sub("", start["sender"] or "").lstrip("~").split())
    yield first, time, sender, _typed(body)


def _typed(lines: list[str]) -> str:
    """Without the notices of media, deletion and editing. A caption stays."""
    return _DIRECTIONS.sub("", _NOT_TYPED.sub("", "\n".join(lines).strip())).strip()
