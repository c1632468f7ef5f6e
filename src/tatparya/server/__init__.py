"""The JSON API and the web app."""

import logging
import traceback

log = logging.getLogger(__name__)
APOLOGY = "the server met a fault of its own: its log says where"


def trace(error: BaseException) -> str:
    """Where a fault arose. Its message is left out, since that may quote a text."""
    return "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__
