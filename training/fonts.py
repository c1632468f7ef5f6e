"""Cut each language pack's Noto Sans down to the web fonts that the pages embed."""

import argparse
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

from tatparya.report.typefaces import FACES, Face

DEBIAN = Path("/usr/share/fonts/truetype/noto")  # from the package fonts-noto-core


def cut(face: Face, source: Path) -> None:
    """Keep the script's letters, every conjunct that they form, and the rules that form them."""
    font = TTFont(source / face.path.with_suffix(".ttf").name, recalcTimestamp=False)
    subsetter = Subsetter(Options(layout_features=["*"], name_IDs=["*"], hinting=False))
    subsetter.populate(unicodes=[0x20, 0xA0, *face.code_points])
    subsetter.subset(font)
    font.flavor = "woff2"
    font.save(face.path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "source", type=Path, nargs="?", default=DEBIAN, help="the TTF files' folder"
    )
    source = parser.parse_args().source
    for face in FACES:
        cut(face, source)


if __name__ == "__main__":
    main()
