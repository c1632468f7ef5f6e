import os
import subprocess
import sys

from tatparya import __version__
from tatparya.cli import application


def run(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, check=True
    ).stdout.decode()


def test_help_describes_every_command(cli):
    status, out, _ = cli("--help")
    assert (
        status == 0 and all(name in out for name in application()) and "Annotate every row" in out
    )
    assert cli("--version")[1].strip() == __version__


def test_an_unknown_command_is_one_line(cli):
    status, _, message = cli("analyse", "x.csv")
    assert status == 2 and message.count("\n") == 1 and "analyze" in message


def test_an_ascii_locale_reads_and_prints_kannada():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    out = run("-m", "tatparya", "sentiment", "ಊಟ ಚೆನ್ನಾಗಿಲ್ಲ", **ascii_only)
    assert out.startswith("negative") and "ಚೆನ್ನಾಗಿಲ್ಲ" in out


def test_heavy_libraries_load_only_when_needed():
    script = """import sys, tatparya
print("numpy" in sys.modules)
tatparya.sentiment("good")
print({"scipy", "sklearn", "polars", "torch"} & set(sys.modules))"""
    assert run("-c", script).split() == ["False", "set()"]
