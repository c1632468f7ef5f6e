"""Tokens tagged a second, beside CRFsuite and NLTK's TnT."""

from functools import partial

import tatparya as tp
from benchmarks.tag_peers import crfsuite, nltk_tnt
from benchmarks.tools import seconds, table
from training.data import Data
from training.tags.corpora import NAMES


def measure(data: Data) -> str:
    lines = []
    for language, name in NAMES.items():
        train = data.rows(name, "train")
        sentences = [row["tokens"] for row in data.rows(name, "test")]
        taggers = [
            partial(tp.tag, language=language),
            tp.tag,
            partial(tp.tag, language=language, method="tnt"),
            nltk_tnt(train),
            crfsuite(train[::8], passes=1),
        ]
        count = sum(map(len, sentences))
        speeds = [round(count / seconds(partial(tagger, sentences))) for tagger in taggers]
        lines.append([name, *speeds, speeds[0] / max(speeds[-2:])])
    header = ["Set", "Default", "Default, language not given", "`tnt`", "NLTK's TnT", "CRFsuite"]
    return (
        "Tokens a second on the test sentences, already cut into words, with the model loaded; the "
        "best of three runs. tatparya also gives lemmas, offsets and languages. CRFsuite's time "
        "includes its features; it is trained on an eighth of the corpus here.\n\n"
        + table([*header, "Default / faster peer"], lines)
    )
