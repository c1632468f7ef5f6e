"""One module or package for each task."""

from importlib import import_module
from types import ModuleType

_PAPERS = {
    "hbtsg": "hbtsg",
    "kbert": "kbert",
    "srs": "srs",
    **dict.fromkeys(["tnt", "tnt-grouped"], "tnt"),
    **dict.fromkeys(["bilstm-attention", "cnn-bilstm-attention"], "attention"),
    **dict.fromkeys(["pagerank", "closeness", "eigenvector", "betweenness"], "centrality"),
}


def paper(method: str) -> ModuleType:
    """The module of a published method, which is loaded only when it is asked for."""
    return import_module(f"tatparya.papers.{_PAPERS[method]}")
