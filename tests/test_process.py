"""The library changes nothing process-wide in the program that calls it."""

import json
import subprocess
import sys

PROGRAM = """
import csv, gc, json, logging, mimetypes, os, random, signal, socket, sys, tempfile, warnings
from pathlib import Path

# What these do as they are imported is their own affair.
import fsspec, numpy as np, polars, scipy.cluster.hierarchy, scipy.sparse.linalg, sklearn.cluster
import sklearn.linear_model, sklearn.model_selection, threadpoolctl, tokenizers

def state():
    os.umask(umask := os.umask(0))
    return {
        "environment": dict(os.environ),
        "signals": [signal.getsignal(number) for number in sorted(signal.valid_signals())],
        "warnings": list(warnings.filters),
        "threads": threadpoolctl.threadpool_info(),
        "csv": (csv.field_size_limit(), csv.list_dialects()),
        "logging": (logging.root.level, list(logging.root.handlers), logging.root.manager.disable),
        "umask": umask,
        "recursion": (sys.getrecursionlimit(), sys.getswitchinterval()),
        "garbage": (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()),
        "folders": (os.getcwd(), tempfile.gettempdir(), list(sys.path)),
        "streams": (sys.stdout, sys.stderr, sys.excepthook, socket.getdefaulttimeout()),
        "random": (random.getstate(), np.random.get_state()[1].tolist(), np.geterr()),
        "polars": polars.Config.state(if_set=True),
    }

texts = [f"The bus {n} was very late, ಊಟ ಚೆನ್ನಾಗಿತ್ತು, कलम से लिखो" for n in range(400)]
Path("in.csv").write_text("id,text\\n1,a \\"b\\n2," + "long " * 30_000, "utf-8")
before, changed = state(), set()

def compare():
    changed.update(name for name, value in state().items() if value != before[name])

import tatparya as tp
results = tp.analyze(texts, "language,sentiment,sarcasm,aspects,topic,keywords,duplicates,tag")
next(results)
compare()
tp.senses("कलम से लिखो"), tp.transliterate("namaste", "hi"), tp.tokenize(texts * 30)
tp.Classifier().fit(texts[:8], ["a", "b"] * 4).predict(texts)
assert tp.analyze_shards("in.csv", "out", "language").statuses == {"ok": 2}
compare()
print(json.dumps(sorted(changed)))
"""


def test_a_program_finds_its_process_as_it_left_it(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM, "utf-8")
    changed = subprocess.check_output([sys.executable, "program.py"], cwd=tmp_path)
    assert json.loads(changed) == []
