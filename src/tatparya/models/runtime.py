"""ONNX Runtime, with its telemetry off. No other module may import it."""

import os
from pathlib import Path
from types import ModuleType
from typing import Any

from tatparya.parallel import thread_limit

_SWITCH = "ORT_DISABLE_TELEMETRY"


class BadGraph(Exception):
    """The runtime cannot load the file."""


def _import_without_telemetry() -> ModuleType:
    """The runtime reads the switch once, as it is imported, so the environment is put back.

    The switch stops the uploader and the device identifier. The call covers builds that lack it,
    and a runtime that the program had imported already.
    """
    before = os.environ.get(_SWITCH)
    os.environ[_SWITCH] = "1"
    try:
        import onnxruntime  # noqa: TID251

        onnxruntime.disable_telemetry_events()
    finally:
        if before is None:
            del os.environ[_SWITCH]
        else:
            os.environ[_SWITCH] = before
    return onnxruntime


_onnxruntime = _import_without_telemetry()


def open_session(graph: Path | bytes, threads: int | None = None) -> Any:
    """An `InferenceSession` on the processor."""
    options = _onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or thread_limit() or 0  # 0 is one for each core
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return _onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no base class.
        raise BadGraph from error
