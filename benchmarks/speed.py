"""Speed of the text layer, language, sentiment and the encoders, each beside its peer."""

import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import floret
import py3langid
from indicnlp.tokenize.indic_tokenize import trivial_tokenize

import tatparya as tp
from benchmarks.tools import seconds, table
from tatparya.models import contextual, labse
from training.data import Data

_ENCODED = 150


def _fasttext(data: Data) -> Any:
    names = ("sentiment/hinglish-sentimix", "sentiment/kannada-codemix")
    rows = [row for name in names for row in data.rows(name, "train")]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "train.txt")
        lines = (f"__label__{r['label'].split()[0]} {' '.join(r['text'].split())}\n" for r in rows)
        path.write_text("".join(lines), "utf-8")
        return floret.train_supervised(str(path), minn=2, maxn=5, bucket=200_000, verbose=0)


def _sets(data: Data) -> dict[str, list[str]]:
    """Real text without repeats, and one line each, as fastText needs."""
    names = [
        "sentiment/hinglish-sentimix",
        "sentiment/kannada-codemix",
        "sentiment/tweeteval",
        "aspects/mabsa-hi",
        "topics/l3cube-kn",
        "sentiment/hindi-amazon",
        "topics/inltk-kn",
    ]
    mixed = [
        text for name in names for split in ("train", "test") for text in data.texts(name, split)
    ]
    mixed = list(dict.fromkeys(" ".join(text.split()) for text in mixed))
    random.Random(0).shuffle(mixed)
    return {
        "five forms mixed, 100 rows": mixed[:100],
        "five forms mixed, 10,000 rows": mixed[:10_000],
        f"five forms mixed, {len(mixed):,} rows": mixed,
        "Kannada Wikipedia, 10,000 rows": data.lines("text/kannada-wikipedia/text.txt")[:10_000],
    }


def _batch_rows(data: Data) -> list[tuple[object, ...]]:
    peer = _fasttext(data)
    tasks = {
        "sentiment": (
            lambda texts: [result.label for result in tp.sentiment(texts)],
            "fastText",
            lambda texts: peer.predict(texts),
        ),
        "language": (tp.language, "py3langid", lambda texts: list(map(py3langid.classify, texts))),
        "tokenize": (
            tp.tokenize,
            "indic-nlp-library",
            lambda texts: list(map(trivial_tokenize, texts)),
        ),
    }
    lines, sets = [], _sets(data)
    for task, (ours, peer_name, theirs) in tasks.items():
        ours(["warm"]), theirs(["warm"])
        for name, texts in sets.items():
            if task == "sentiment" or len(texts) == 10_000:
                rates = [len(texts) / seconds(partial(work, texts)) for work in (ours, theirs)]
                lines.append(
                    (task, name, round(rates[0]), peer_name, round(rates[1]), rates[0] / rates[1])
                )
    return lines


def _encoder_rows(data: Data) -> list[tuple[object, ...]]:
    from sentence_transformers import SentenceTransformer

    original = SentenceTransformer(labse.REPOSITORY, revision=labse.REVISION, device="cpu")
    texts = [
        text
        for name in ("indicsentiment-kn", "hinglish-sentimix")
        for text in data.texts(f"sentiment/{name}", "test")[: _ENCODED // 2]
    ]
    tp.sentiment(["it is there", "kya hai ye", "enu idu"], accurate=True), original.encode(["warm"])
    theirs = _ENCODED / seconds(lambda: original.encode(texts), 2)
    lines = []
    for task, work in {
        "contextual vectors": lambda: contextual.encoder().encode(texts),
        "sentiment, `accurate=True`": lambda: tp.sentiment(texts, accurate=True),
    }.items():
        ours = _ENCODED / seconds(work, 2)
        lines.append(
            (
                task,
                f"{_ENCODED} reviews and tweets",
                round(ours),
                "sentence-transformers",
                round(theirs),
                ours / theirs,
            )
        )
    return lines


def _command(*arguments: str) -> float:
    return seconds(
        lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    )


def measure(data: Data) -> str:
    header = ["Task", "Input", "Rows a second", "Peer", "Peer's rows a second", "Ratio"]
    texts = _sets(data)["five forms mixed, 10,000 rows"]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "texts.txt")
        source.write_text("\n".join(texts), "utf-8")
        outputs = ["-o", f"{folder}/out.xlsx", "--report", f"{folder}/report.html"]
        latencies = {
            "`import tatparya`, with Python's start": _command("-c", "import tatparya"),
            '`tatparya sentiment "movie super alla"`, cold': _command(
                "-m", "tatparya", "sentiment", "movie super alla"
            ),
            "`tp.sentiment(text)`, once loaded": seconds(
                lambda: list(map(tp.sentiment, texts[:200]))
            )
            / 200,
            "`tatparya analyze`, 10,000 rows to XLSX and a report": _command(
                "-m", "tatparya", "analyze", str(source), *outputs
            ),
        }
    return f"""The best of three runs (two with the encoder), models loaded. Nothing is cached
between calls. Timings on this machine vary by about a quarter. fastText
(the `floret` build, 100 dimensions, character 2- to 5-grams) predicts on one thread, as its batch
call does. Our sentiment includes language identification, and our tokens include offsets.

{table(header, _batch_rows(data) + _encoder_rows(data))}

{table(["One call", "Seconds"], latencies.items(), 4)}"""
