"""The `tatparya` command."""

import gc
import io
import os
import sys
from importlib import import_module

from cyclopts import App, CycloptsError

from tatparya import __version__
from tatparya.errors import TatparyaError

COMMANDS = {
    "analyze": "analyze:analyze",
    "language": "texts:language",
    "transliterate": "texts:transliterate",
    "tag": "tags:tag",
    "train-tagger": "tags:train_tagger",
    "sentiment": "texts:sentiment",
    "sarcasm": "texts:sarcasm",
    "aspects": "aspects:aspects",
    "train-aspects": "aspects:train_aspects",
    "evaluate-aspects": "aspects:evaluate_aspects",
    "train-kbert": "kbert:train_kbert",
    "train-sarcasm": "attention:train_sarcasm",
    "keywords": "texts:keywords",
    "senses": "senses:senses",
    "train": "classifiers:train",
    "evaluate": "classifiers:evaluate",
    "serve": "serve:serve",
    "models": "models:app",
}


def _app(wanted: str) -> App:
    """Only the wanted command is imported, which keeps the start quick; the help needs all."""
    app = App(
        name="tatparya",
        help="What Hindi, Kannada and English text means.",
        version=__version__,
        result_action="return_value",
    )
    for name, target in COMMANDS.items():
        if name == wanted or wanted not in (*COMMANDS, "--version"):
            module, function = target.split(":")
            app.command(getattr(import_module(f"tatparya.cli.{module}"), function), name=name)
    return app


def main(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if arguments is None:
        arguments = sys.argv[1:]
        # Results are millions of small objects without cycles: scanning them often wastes time.
        gc.set_threshold(200_000)
    try:
        _app("".join(arguments[:1]))(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (TatparyaError, CycloptsError, OSError) as error:
        print("tatparya:", " ".join(str(error).split()), file=sys.stderr)
        return 2 if isinstance(error, CycloptsError) else 1
    return 0
