"""The `tatparya` command."""

import gc
import io
import signal
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from cyclopts import App, CycloptsError, Group

from tatparya.cli import process, usage
from tatparya.errors import TatparyaError
from tatparya.tasks import TASKS, get_task
from tatparya.version import __version__

_ONE_TEXT = "One text, or piped lines"
# The help's panels, each with its commands as `module:function`.
_PANELS = {
    "Tables and folders": {
        "analyze": "analyze:analyze",
        "dedupe": "dedupe:dedupe",
        "top-keywords": "top_keywords:top_keywords",
        "serve": "serve:serve",
    },
    # Any other task that can describe its result has a command here too.
    _ONE_TEXT: {"tag": "tag:tag", "senses": "senses:senses"},
    "Your own models": {
        "train": "classifiers:train",
        "evaluate": "classifiers:evaluate",
        "train-aspects": "trainers:train_aspects",
        "evaluate-aspects": "trainers:evaluate_aspects",
        "train-tagger": "trainers:train_tagger",
        "train-kbert": "trainers:train_kbert",
        "train-sarcasm": "trainers:train_sarcasm",
    },
    "Setting up": {"models": "models:app", "completion": "completion:completion"},
}


def _commands(title: str, wanted: str | None) -> Iterator[tuple[str, Any]]:
    """A panel's commands: all, or only the one that is wanted."""
    listed = _PANELS[title]
    for name in TASKS if title == _ONE_TEXT else listed:
        if wanted in (None, name):
            if name in listed:
                module, function = listed[name].split(":")
                yield name, getattr(import_module(f"tatparya.cli.{module}"), function)
            elif get_task(name).describe:
                yield name, import_module("tatparya.cli.task_commands").command_of(get_task(name))


def application(wanted: str = "") -> App:
    """Only the wanted command is imported, which keeps the start quick; the help needs all."""
    app = App(
        name="tatparya",
        help="What text in Indian languages and English means.",
        version=__version__,
        result_action="return_value",
        suppress_keyboard_interrupt=False,
    )
    known = wanted == "--version" or any(list(_commands(title, wanted)) for title in _PANELS)
    for place, title in enumerate(_PANELS):
        panel = Group(title, sort_key=place)
        for name, command in _commands(title, wanted if known else None):
            app.command(command, name=name)
            app[name].group = panel
    app["--help"].group = app["--version"].group = panel
    return app


def main(arguments: list[str] | None = None) -> int:
    if arguments is None:
        arguments = sys.argv[1:]
        process.prepare()
        # Results are millions of small objects without cycles: scanning them often wastes time.
        gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        application("".join(arguments[:1]))(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except BrokenPipeError:
        pass
    except SystemExit as end:  # how the help's printer takes a closed pipe
        if not isinstance(end.__context__, BrokenPipeError):
            raise
    except KeyboardInterrupt as stop:
        return _failed("interrupted", 128 + getattr(stop, "number", signal.SIGINT))
    except MemoryError:
        return _failed("not enough memory")
    except CycloptsError as error:
        return _failed(usage.explained(error, arguments), 2)
    except TatparyaError as error:
        return _failed(str(error))
    except OSError as error:
        cause = error.strerror or str(error)
        return _failed(f"{error.filename}: {cause}" if error.filename else cause)
    finally:
        process.settle_output()
    return 0


def _failed(cause: str, status: int = 1) -> int:
    print("tatparya:", " ".join(cause.split()), file=sys.stderr)
    return status
