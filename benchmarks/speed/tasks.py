"""What is timed, beside which peers, and on how much."""

import warnings
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import tatparya as tp
from benchmarks.corpus import FORMS
from benchmarks.speed import peers
from benchmarks.speed.peers import Maker
from benchmarks.topics import labelled
from tatparya.models import static
from tatparya.pipeline.job import TABLE_TASKS
from tatparya.tasks.spread import over_batches
from training.data import Data


class Task(NamedTuple):
    """`run` takes one text or a list. Amounts are in comments, or as much text in articles."""

    name: str
    run: Callable[[Any], object]
    peers: tuple[Maker, ...] = ()
    peer_name: str = ""
    target: float | None = None
    peer_sample: int = 5000
    most: int = 1_000_000
    forms: tuple[str, ...] = tuple(FORMS)  # those that its peers can read


def _listed(text: Any) -> list[str]:
    return [text] if isinstance(text, str) else text


def _sentiment(text: Any) -> list[str | None]:
    found = tp.sentiment(text)
    return [result.label for result in ([found] if isinstance(text, str) else found)]


def _vectors(text: Any) -> object:
    return list(over_batches(static.vectors().encode, _listed(text)))


def _senses(text: Any) -> object:
    with warnings.catch_warnings(action="ignore"):
        return tp.senses(text)


def _duplicates(text: Any) -> object:
    return tp.duplicates(_listed(text))


def analyze(text: Any, accurate: bool = False) -> object:
    """One text has no themes or duplicates."""
    return list(tp.analyze(text, None if isinstance(text, str) else TABLE_TASKS, accurate=accurate))


@cache
def tasks(data: Data) -> list[Task]:
    topics = tp.Classifier().fit(*labelled(data, peers.TOPICS, "train"))
    taggers, finders = (peers.crfsuite, peers.tnt), (peers.datasketch, peers.semhash)
    fasttext, few, many = (peers.fasttext,), 30_000, 100_000
    return [
        Task("tokenize", tp.tokenize, (peers.indic_nlp,), "indic-nlp-library", 2, 10_000),
        Task("sentences", tp.sentences, most=many),
        Task("language", tp.language, (peers.py3langid,), "py3langid", 3, 1500),
        Task("sentiment", _sentiment, fasttext, "fastText", 3),
        Task("sarcasm", tp.sarcasm, most=many),
        Task("topics", lambda text: topics.predict(_listed(text)), fasttext, "fastText", 3),
        Task("static vectors", _vectors, (peers.model2vec,), "model2vec", 2),
        Task("tag", tp.tag, taggers, "CRFsuite, TnT", 2, 600, few, ("hi", "kn", "en")),
        Task("keywords", tp.keywords, (peers.yake,), "YAKE", 10, 200, many),
        Task("duplicates", _duplicates, finders, "datasketch, SemHash", 2, 2000),
        Task("analyze", analyze, (peers.glued,), "those glued", 3, 200, few),
        Task("aspects", tp.aspects, most=few),
        Task("transliterate", partial(tp.transliterate, to="kn"), most=few),
        Task("senses", _senses, most=100),
    ]
