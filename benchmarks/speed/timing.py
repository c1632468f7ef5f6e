"""Timing with the models loaded and the caches cold."""

import gc
import random
from collections.abc import Callable
from functools import cache, lru_cache, partial

from benchmarks.corpus import ARTICLE_WORDS, comments
from benchmarks.speed.tasks import Task, tasks
from benchmarks.tools import seconds
from tatparya.models.memo import Memo
from training.data import Data

COMMENT_WORDS = 17
ARTICLE_COMMENTS = ARTICLE_WORDS // COMMENT_WORDS
SAMPLED = "†"
_WARMING = [
    "ಹತ್ತಿ ಬಟ್ಟೆ ಚೆನ್ನಾಗಿದೆ",
    "आम मीठा था",
    "The bank is good",
    "oota sakkath guru",
    "khana accha tha",
]
_BRIEF = 0.1  # seconds; a shorter run is repeated
_FEWEST_WORDS = 1000  # a smaller cache holds models or patterns
_LruCache = type(lru_cache(1)(len))


@cache
def _word_caches(data: Data) -> list[Callable[[], None]]:
    """Load every model and library, and give what empties each cache of words or senses."""
    many = comments(data, 1000)
    for task in tasks(data):
        task.run(_WARMING)
        task.run(many[: task.most // 10])
    found = gc.get_objects()
    return [each.clear for each in found if type(each) is Memo] + [
        each.cache_clear
        for each in found
        if type(each) is _LruCache
        and each.__module__.startswith("tatparya")
        and (each.cache_info().maxsize or 0) > _FEWEST_WORDS
    ]


def cold_seconds(data: Data, work: Callable[[], object]) -> float:
    """The time of one run, or the best of three brief ones."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < 2 * _BRIEF:
        for clear in _word_caches(data):
            clear()
        times.append(seconds(work, 1))
    return min(times)


def sample(texts: list[str], amount: int) -> list[str]:
    """At most `amount` comments drawn at random, or as much text in articles."""
    is_article = min(text.count(" ") for text in texts[:5]) > ARTICLE_WORDS // 2
    count = max(amount // ARTICLE_COMMENTS, 5) if is_article else amount
    return random.Random(0).sample(texts, count) if count < len(texts) else texts


def rate(data: Data, run: Callable[[list[str]], object], texts: list[str]) -> float:
    return len(texts) / cold_seconds(data, partial(run, texts))


def peer_rate(data: Data, task: Task, texts: list[str], singly: bool = False) -> float | None:
    """The rate of the task's fastest peer, on a sample of the texts."""
    rates = []
    for make in task.peers:
        run = make(data)
        run(_WARMING)
        timed = partial(_singly, run) if singly else run
        rates.append(rate(data, timed, sample(texts, task.peer_sample)))
    return max(rates, default=None)


def _singly(run: Callable[[list[str]], object], texts: list[str]) -> object:
    return [run([text]) for text in texts]


def figure(value: float) -> str:
    """To three digits."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def cell(ours: float, theirs: float | None, sampled: bool = False) -> str:
    return figure(ours) + SAMPLED * sampled + (f" ({ours / theirs:.1f}×)" if theirs else "")


def compared(data: Data, task: Task, texts: list[str], with_peer: bool = True) -> str:
    """The task's rate on a batch, and how many times its peer's that is."""
    own = sample(texts, task.most)
    theirs = peer_rate(data, task, texts) if with_peer else None
    return cell(rate(data, task.run, own), theirs, len(own) < len(texts))
