"""Libraries that only some features need."""

from importlib.util import find_spec

from tatparya.errors import TatparyaError


def require(module: str, extra: str) -> None:
    """Say how to install the extra, unless its top-level `module` is there."""
    if find_spec(module) is None:
        raise TatparyaError(
            f'this needs {module}: in the tatparya folder, run pip install ".[{extra}]"'
        )
