"""A stand-in for ONNX Runtime records its settings, so that even a failing test sends nothing."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

SWITCH = "ORT_DISABLE_TELEMETRY"
STAND_IN = f"""
import os
print("imported with", os.environ.get("{SWITCH}"))
def disable_telemetry_events():
    print("events off")
"""
PROGRAM = f"""
import os
import tatparya.models.contextual
print("left with", os.environ.get("{SWITCH}"))
"""


@pytest.mark.parametrize("before", [None, "0"])
def test_telemetry_is_off_before_the_runtime_starts(tmp_path, monkeypatch, before):
    (tmp_path / "onnxruntime.py").write_text(STAND_IN)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.delenv(SWITCH, raising=False)
    if before:
        monkeypatch.setenv(SWITCH, before)
    said = subprocess.check_output([sys.executable, "-c", PROGRAM], text=True)
    assert said.splitlines() == ["imported with 1", "events off", f"left with {before}"]


def test_a_runtime_that_has_an_uploader_knows_the_switch():
    [folder] = find_spec("onnxruntime").submodule_search_locations
    [library] = Path(folder, "capi").glob("onnxruntime_pybind11_state*")
    content = library.read_bytes()
    assert b"events.data.microsoft.com" not in content or SWITCH.encode() in content
