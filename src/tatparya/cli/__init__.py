"""The `tatparya` command."""

import gc
import io
import signal
import sys
from importlib import import_module

from cyclopts import App, CycloptsError, Group

from tatparya.cli import process, usage
from tatparya.errors import TatparyaError
from tatparya.version import __version__

# The help's panels, each with its commands as `module:function`.
_PANELS = {
    "Tables and folders": {
        "analyze": "analyze:analyze",
        "dedupe": "dedupe:dedupe",
        "top-keywords": "keywords:top_keywords",
        "serve": "serve:serve",
    },
    "One text, or piped lines": {
        "language": "texts:language",
        "sentiment": "texts:sentiment",
        "aspects": "aspects:aspects",
        "sarcasm": "texts:sarcasm",
        "keywords": "texts:keywords",
        "tag": "tags:tag",
        "senses": "senses:senses",
        "transliterate": "texts:transliterate",
    },
    "Your own models": {
        "train": "classifiers:train",
        "evaluate": "classifiers:evaluate",
        "train-aspects": "aspects:train_aspects",
        "evaluate-aspects": "aspects:evaluate_aspects",
        "train-tagger": "tags:train_tagger",
        "train-kbert": "kbert:train_kbert",
        "train-sarcasm": "attention:train_sarcasm",
    },
    "Setting up": {"models": "models:app", "completion": "completion:completion"},
}
COMMANDS = {name: target for panel in _PANELS.values() for name, target in panel.items()}


def application(wanted: str = "") -> App:
    """Only the wanted command is imported, which keeps the start quick; the help needs all."""
    app = App(
        name="tatparya",
        help="What Hindi, Kannada and English text means.",
        version=__version__,
        result_action="return_value",
        suppress_keyboard_interrupt=False,
    )
    for place, (title, commands) in enumerate(_PANELS.items()):
        panel = Group(title, sort_key=place)
        for name, target in commands.items():
            if name == wanted or wanted not in (*COMMANDS, "--version"):
                module, function = target.split(":")
                app.command(getattr(import_module(f"tatparya.cli.{module}"), function), name=name)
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
