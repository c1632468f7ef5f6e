"""Run parts of the benchmark and rewrite their sections of docs/benchmarks.md."""

import argparse
import os
import platform
import re
from importlib import import_module
from pathlib import Path

from filelock import FileLock

from tatparya.models.folder import cache_folder
from training.data import Data

PAGE = Path(__file__).parents[1] / "docs" / "benchmarks.md"
# Each part is a module with `measure(data) -> str`, which gives its section's Markdown.
PARTS = {
    "language": "Language",
    "transliteration": "Transliteration",
    "transliteration_speed": "Transliteration speed",
    "tags": "Tags",
    "tags_speed": "Tagging speed",
    "encoders": "Encoders",
    "sentiment": "Sentiment",
    "sarcasm": "Sarcasm",
    "topics": "Topics",
    "topics_speed": "Topics: speed",
    "srs": "Topics: SRS",
    "srs_speed": "Topics: SRS at scale",
    "senses": "Word senses",
    "senses_speed": "Word senses: speed",
    "aspects": "Aspects",
    "aspects_speed": "Aspect speed",
    "kbert": "K-BERT",
    "sarcasm_learner": "Sarcasm: the learner",
    "sarcasm_learner_speed": "Sarcasm: the learner's speed",
    "attention": "Sarcasm: attention networks",
    "keywords": "Keywords",
    "keywords_speed": "Keyword speed",
    "duplicates": "Duplicates",
    "duplicates_speed": "Duplicate speed",
    "server_speed": "Server speed",
    "server_load": "Server under load",
    "speed": "Speed",
}
INTRODUCTION = """# Benchmarks

`make bench DATA=folder` writes this page; `PARTS="language speed"` measures only those parts.
Settings are chosen on dev splits and figures come from test splits. A peer runs on the same
machine, in the same run, unless it is marked "published"."""


def machine() -> str:
    details = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    processor = named[1] if named else platform.machine()
    return f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}"


def rewrite(title: str, body: str) -> None:
    page = PAGE.read_text("utf-8") if PAGE.exists() else ""
    sections = {s.partition("\n")[0]: s.strip() for s in re.split(r"(?m)^## ", page)[1:]}
    sections[title] = f"{title}\n\n{body.strip()}\n\nMachine: {machine()}."
    ordered = [f"## {sections[name]}" for name in PARTS.values() if name in sections]
    PAGE.write_text("\n\n".join([INTRODUCTION, *ordered]) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    arguments = parser.parse_args()
    for part in arguments.parts or PARTS:
        body = import_module(f"benchmarks.{part}").measure(Data(arguments.data))
        print(body)
        with FileLock(cache_folder() / "benchmarks.lock"):
            rewrite(PARTS[part], body)


if __name__ == "__main__":
    main()
