"""SRS's training time and memory on as many articles as its paper had."""

import multiprocessing
import resource
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.tools import seconds
from benchmarks.topics_speed import ARTICLE, articles
from tatparya import Classifier
from training.data import Data

_ARTICLES = 11_000


def train(data: Data) -> tuple[float, float]:
    """Seconds, and the process's peak memory in GB."""
    taken = seconds(partial(Classifier("srs").fit, *articles(data, _ARTICLES)), 1)
    return taken, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def measure(data: Data) -> str:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        taken, memory = fresh.submit(train, data).result()
    return f"SRS trains on {_ARTICLES:,} articles in {taken:.0f} s and {memory:.1f} GB. {ARTICLE}"
