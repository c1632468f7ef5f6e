"""Making the process behave in any locale, in a pipeline, and when it is told to stop."""

import io
import os
import signal
import sys
from contextlib import suppress
from types import FrameType
from typing import Any


class Stopped(KeyboardInterrupt):
    """A signal to end. Like Ctrl-C, it unwinds the stack, which removes unfinished files."""

    def __init__(self, number: int) -> None:
        self.number = number


class _Messages(io.FileIO):
    """Standard error. Work goes on when nobody reads its messages any longer."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def prepare() -> None:
    _restart_in_utf8()
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115, PTH123
    with suppress(OSError):
        raw = _Messages(sys.stderr.fileno(), "w", closefd=False)
        if os.name == "posix":
            sys.stderr = io.TextIOWrapper(io.BufferedWriter(raw), line_buffering=True)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), _stop)


def _stop(number: int, frame: FrameType | None) -> None:
    raise Stopped(number)


def _restart_in_utf8() -> None:
    """Python decodes arguments and file names by the locale, unless it starts in UTF-8 mode."""
    if sys.getfilesystemencoding() == "utf-8" or os.environ.get("PYTHONUTF8") == "1":
        return
    with suppress(UnicodeError, OSError):  # arguments that really are in the locale's encoding
        os.fsencode(" ".join(sys.argv)).decode()
        command = [sys.executable, "-X", "utf8", *sys.orig_argv[1:]]
        os.execve(sys.executable, command, os.environ | {"PYTHONUTF8": "1"})


def settle_output() -> None:
    """Send what is still to be printed, or drop it, so that Python does not complain at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
