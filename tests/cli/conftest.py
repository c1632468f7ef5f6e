import os
import subprocess
import sys

import pytest

ROWS = [
    ("ಊಟ ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ", "ಊಟ"),
    ("the food was cold", "ಊಟ"),
    ("डिलीवरी में दो घंटे लगे", "देरी"),
    ("delivery was very late", "देरी"),
]


@pytest.fixture
def labelled(tmp_path):
    """A small table with Indic letters and a space in its path, and in its header."""
    path = tmp_path / "ಹೊಸ फ़ाइल.csv"
    path.write_text("".join(f"{a},{b}\n" for a, b in [("ಮಾತು", "label"), *ROWS]), "utf-8")
    return path


@pytest.fixture
def start(tmp_path):
    """Start the command line as a process, in `tmp_path`, with pipes for its three streams."""
    started = []

    def run(*arguments, environment=None, **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
        command = [sys.executable, "-m", "tatparya", *map(str, arguments)]
        variables = os.environ | (environment or {})
        started.append(subprocess.Popen(command, cwd=tmp_path, env=variables, **pipes))
        return started[-1]

    yield run
    for process in started:
        process.kill()
        process.wait()
