"""One module or package for each task, which declares it as a `Task`."""

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

# Where each task is declared, in the order of `analyze`'s columns. None is loaded until it is used.
TASKS = {
    "normalize": "basics:NORMALIZE",
    "tokenize": "basics:TOKENIZE",
    "sentences": "basics:SENTENCES",
    "language": "language:TASK",
    "transliterate": "translit:TASK",
    "sentiment": "sentiment:TASK",
    "sarcasm": "sarcasm:TASK",
    "issues": "issues:TASK",
    "aspects": "aspects:TASK",
    "names": "names:TASK",
    "topic": "topics.themes:TASK",
    "keywords": "keywords:TASK",
    "top_keywords": "keywords:TOP_KEYWORDS",
    "tag": "tags:TASK",
    "senses": "senses:TASK",
    "disambiguate": "senses:DISAMBIGUATE",
    "duplicates": "duplicates:TASK",
    "status": "status:TASK",
}
_PAPERS = {
    "hbtsg": "hbtsg",
    "kbert": "kbert",
    "srs": "srs",
    **dict.fromkeys(["tnt", "tnt-grouped"], "tnt"),
    **dict.fromkeys(["bilstm-attention", "cnn-bilstm-attention"], "attention"),
    **dict.fromkeys(["pagerank", "closeness", "eigenvector", "betweenness"], "centrality"),
}


@cache
def get_task(name: str) -> Any:
    module, declaration = TASKS[name].split(":")
    return getattr(import_module(f"tatparya.tasks.{module}"), declaration)


def paper(method: str) -> ModuleType:
    """The module of a published method, which is loaded only when it is asked for."""
    return import_module(f"tatparya.papers.{_PAPERS[method]}")
