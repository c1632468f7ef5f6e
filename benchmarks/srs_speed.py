"""SRS's training time and memory on as many articles as its paper had."""

from functools import partial

from benchmarks.memory import in_new_process, peak_megabytes
from benchmarks.tools import seconds
from benchmarks.topics_speed import ARTICLE, articles
from tatparya import Classifier
from training.data import Data

_ARTICLES = 11_000


def train(data: Data) -> tuple[float, float]:
    """Seconds, and the process's peak memory in GB."""
    taken = seconds(partial(Classifier("srs").fit, *articles(data, _ARTICLES)), 1)
    return taken, peak_megabytes() / 1024


def measure(data: Data) -> str:
    taken, memory = in_new_process(train, data)
    return f"SRS trains on {_ARTICLES:,} articles in {taken:.0f} s and {memory:.1f} GB. {ARTICLE}"
