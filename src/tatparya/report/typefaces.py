"""Devanagari and Kannada fonts for pages that are read on machines without any."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("fonts")
_BLOCKS = {"Devanagari": (0x900, 0x97F), "Kannada": (0xC80, 0xCFF)}
# The dandas, the joiners, the rupee sign, and the circle that carries a stray vowel sign.
_SHARED = ((0x964, 0x965), (0x200C, 0x200D), (0x20B9, 0x20B9), (0x25CC, 0x25CC))
_WEIGHTS = {"Regular": "100 500", "Bold": "600 900"}


class Face(NamedTuple):
    script: str
    weight: str

    @property
    def path(self) -> Path:
        return FOLDER / f"NotoSans{self.script}-{self.weight}.woff2"

    @property
    def ranges(self) -> tuple[tuple[int, int], ...]:
        return (_BLOCKS[self.script], *_SHARED)

    @property
    def code_points(self) -> list[int]:
        return [point for first, last in self.ranges for point in range(first, last + 1)]


FACES = [Face(script, weight) for script in _BLOCKS for weight in _WEIGHTS]


def css(text: str | None = None) -> str:
    """Rules that embed "Tatparya Devanagari" and "Tatparya Kannada", or those that `text` needs."""
    return "".join(
        _rule(face)
        for face in FACES
        if text is None or re.search("[{:c}-{:c}]".format(*_BLOCKS[face.script]), text)
    )


@cache
def _rule(face: Face) -> str:
    ranges = ",".join(f"U+{first:X}-{last:X}" for first, last in face.ranges)
    content = b64encode(face.path.read_bytes()).decode()
    return (
        f"/* Noto Sans {face.script}, copyright Google, SIL Open Font License 1.1 */\n"
        f'@font-face {{ font-family: "Tatparya {face.script}"; unicode-range: {ranges}; '
        f"font-weight: {_WEIGHTS[face.weight]}; src: url(data:font/woff2;base64,{content}); }}\n"
    )
