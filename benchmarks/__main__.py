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

DOCS, PAGE = Path(__file__).parents[1] / "docs", "benchmarks.md"
# Each part is a module with `measure(data) -> str`, which gives its section's Markdown.
# It may name another `PAGE`, whose last section it then is.
PARTS = {
    "language": "Language",
    "legibility": "Unreadable text",
    "transliteration": "Transliteration",
    "tags": "Tags",
    "encoders": "Encoders",
    "sentiment": "Sentiment",
    "closed_sets": "Sentiment: what closed sets would add",
    "further_languages": "Tamil, Telugu, Malayalam, Marathi, Bengali and Gujarati",
    "corrections": "Corrections",
    "issues": "Issues",
    "issues_speed": "Issues: speed",
    "report_speed": "Report and workbook speed",
    "sarcasm": "Sarcasm",
    "topics": "Topics",
    "themes": "Themes",
    "topics_speed": "Topics: training time",
    "srs": "Topics: SRS",
    "srs_speed": "Topics: SRS at scale",
    "senses": "Word senses",
    "senses_speed": "Word senses: speed",
    "aspects": "Aspects",
    "names": "Names",
    "kbert": "K-BERT",
    "sarcasm_learner": "Sarcasm: the learner",
    "sarcasm_learner_speed": "Sarcasm: the learner's speed",
    "attention": "Sarcasm: attention networks",
    "keywords": "Keywords",
    "keywords_across": "Keywords across languages",
    "keywords_speed": "Keyword speed",
    "hbtsg": "HBTSG",
    "duplicates": "Duplicates",
    "duplicates_speed": "Duplicate speed",
    "duplicates_million": "Duplicates in a million rows",
    "server_speed": "Server speed",
    "server_load": "Server under load",
    "speed.sizes": "Speed",
    "speed.release": "Speed: beside the last release",
    "speed.million": "Speed: a million rows",
    "speed.forms": "Speed: by language form",
    "speed.encoder": "Speed: the contextual encoder",
    "speed.interfaces": "Speed: command line and HTTP",
    "speed.growth": "Speed: growth",
    "scaling": "Measured",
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


def rewrite(name: str, title: str, body: str) -> None:
    page = (DOCS / name).read_text("utf-8")
    section = f"{title}\n\n{body.strip()}\n\nMachine: {machine()}."
    if name == PAGE:
        sections = {s.partition("\n")[0]: s.strip() for s in re.split(r"(?m)^## ", page)[1:]}
        sections[title] = section
        parts = [INTRODUCTION, *(sections[name] for name in PARTS.values() if name in sections)]
    else:
        parts = [page.partition(f"\n\n## {title}")[0], section]
    (DOCS / name).write_text("\n\n## ".join(parts) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    arguments = parser.parse_args()
    data = Data(arguments.data)
    # "speed" names all of "speed.sizes" and its fellows.
    named = ([p for p in PARTS if p.startswith(f"{name}.")] or [name] for name in arguments.parts)
    for part in [part for parts in named for part in parts] or PARTS:
        module = import_module(f"benchmarks.{part}")
        body = module.measure(data)
        print(body)
        with FileLock(cache_folder() / "benchmarks.lock"):
            rewrite(getattr(module, "PAGE", PAGE), PARTS[part], body)


if __name__ == "__main__":
    main()
