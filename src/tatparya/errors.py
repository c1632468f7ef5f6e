"""The error that a user can act on, and the wording of messages."""

from importlib.util import find_spec


class TatparyaError(ValueError):
    """A mistake in input or options. Its message is one line that names the cause."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def require(module: str, extra: str) -> None:
    """Say how to install the extra, unless its top-level `module` is there."""
    if find_spec(module) is None:
        raise TatparyaError(
            f'this needs {module}: in the tatparya folder, run pip install ".[{extra}]"'
        )
