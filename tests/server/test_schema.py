"""Schemathesis against a real server on loopback."""

import subprocess
import sys
import time

import httpx2
import pytest

pytestmark = pytest.mark.full
# A request can fit the schema and still be a mistake, such as a span outside its text.
CONFIG = """
[checks.positive_data_acceptance]
expected-statuses = ["2xx", "404", "409", "422", "429"]

[checks.negative_data_rejection]
expected-statuses = ["400", "404", "405", "409", "413", "422"]

[parameters]
"path.job" = "{job}"
"""


def test_generated_requests_get_the_answers_that_the_schema_states(address, comments, tmp_path):
    with httpx2.Client(base_url=f"{address}/api", trust_env=False) as client:
        job = client.post("jobs?name=rows.csv", content=comments.read_bytes()).json()["id"]
        while client.get(f"jobs/{job}").json()["state"] in ("waiting", "running"):
            time.sleep(0.1)
    (tmp_path / "schemathesis.toml").write_text(CONFIG.format(job=job))
    options = "--checks all --max-examples 8 --seed 1 --phases examples,fuzzing --no-color"
    options += " --generation-database none --request-timeout 120"
    run = [sys.executable, "-m", "schemathesis.cli", "run", f"{address}/openapi.json"]
    # Deleting comes last, so that the other operations meet a finished job.
    for some in ("--exclude-method", "--include-method"):
        command = [*run, *options.split(), some, "DELETE"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0 and "passed" in done.stdout, done.stdout + done.stderr
