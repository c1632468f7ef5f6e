"""The language packs' fonts, for pages that are read on machines without any."""

from base64 import b64encode
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tatparya.lang import SCRIPTS, Script, scripts_in

# The dandas, the joiners, the rupee sign, and the circle that carries a stray vowel sign.
_SHARED = ((0x964, 0x965), (0x200C, 0x200D), (0x20B9, 0x20B9), (0x25CC, 0x25CC))
_WEIGHTS = {"Regular": "100 500", "Bold": "600 900"}


class Face(NamedTuple):
    script: Script
    weight: str

    @property
    def family(self) -> str:
        return f'"Tatparya {self.script.name}"'

    @property
    def path(self) -> Path:
        return self.script.folder / f"{self.script.font}-{self.weight}.woff2"

    @property
    def ranges(self) -> tuple[tuple[int, int], ...]:
        return (self.script.block, *_SHARED)

    @property
    def code_points(self) -> list[int]:
        return [point for first, last in self.ranges for point in range(first, last + 1)]


FACES = [Face(script, weight) for script in SCRIPTS if script.font for weight in _WEIGHTS]


def embedded(text: str) -> str:
    """A style sheet that holds the fonts which `text` needs."""
    scripts = scripts_in(text)
    return _css([face for face in FACES if face.script in scripts], _data_url)


def linked() -> str:
    """A style sheet that names every font's file."""
    return _css(FACES, lambda face: face.path.name)


@cache
def _data_url(face: Face) -> str:
    return f"data:font/woff2;base64,{b64encode(face.path.read_bytes()).decode()}"


def _css(faces: Iterable[Face], url: Callable[[Face], str]) -> str:
    """Pages name the families as `var(--scripts)`."""
    rules = [f":root {{ --scripts: {', '.join(dict.fromkeys(face.family for face in FACES))}; }}\n"]
    for face in faces:
        ranges = ",".join(f"U+{first:X}-{last:X}" for first, last in face.ranges)
        rules.append(
            f"/* Noto Sans {face.script.name}, copyright Google, SIL Open Font License 1.1 */\n"
            f"@font-face {{ font-family: {face.family}; unicode-range: {ranges}; "
            f"font-weight: {_WEIGHTS[face.weight]}; src: url({url(face)}); }}\n"
        )
    return "".join(rules)
