"""The `tatparya` command."""

import io
import os
import sys

from cyclopts import App, CycloptsError

from tatparya import __version__
from tatparya.errors import TatparyaError

# Each command is imported only when it runs, which keeps the start quick.
COMMANDS = {
    "analyze": "analyze:analyze",
    "language": "texts:language",
    "transliterate": "texts:transliterate",
    "tag": "tags:tag",
    "train-tagger": "tags:train_tagger",
    "sentiment": "texts:sentiment",
    "aspects": "aspects:aspects",
    "train-aspects": "aspects:train_aspects",
    "evaluate-aspects": "aspects:evaluate_aspects",
    "train-kbert": "kbert:train_kbert",
    "keywords": "texts:keywords",
    "senses": "senses:senses",
    "train": "classifiers:train",
    "evaluate": "classifiers:evaluate",
    "models": "models:app",
}


def build_app() -> App:
    app = App(
        name="tatparya",
        help="What Hindi, Kannada and English text means.",
        version=__version__,
        result_action="return_value",
    )
    for name, target in COMMANDS.items():
        app.command(f"tatparya.cli.{target}", name=name)
    return app


def main(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        build_app()(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (TatparyaError, CycloptsError, OSError) as error:
        print("tatparya:", " ".join(str(error).split()), file=sys.stderr)
        return 2 if isinstance(error, CycloptsError) else 1
    return 0
