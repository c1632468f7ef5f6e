"""What Hindi, Kannada and English text means, in native script, romanised or mixed."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tatparya.errors import TatparyaError
from tatparya.version import __version__ as __version__

if TYPE_CHECKING:
    from tatparya.pipeline.analysis import analyze
    from tatparya.pipeline.api import (
        disambiguate,
        duplicates,
        keywords,
        language,
        normalize,
        sarcasm,
        senses,
        sentences,
        sentiment,
        tokenize,
        transliterate,
    )
    from tatparya.pipeline.aspects import aspects, group_aspects, train_aspects
    from tatparya.pipeline.dedupe.index import DuplicateIndex
    from tatparya.pipeline.sharded.run import analyze_shards
    from tatparya.pipeline.tagging import tag, to_conllu, train_tagger
    from tatparya.pipeline.top_keywords import top_keywords
    from tatparya.tasks.topics.classifier import Classifier

__all__ = [
    "Classifier",
    "DuplicateIndex",
    "TatparyaError",
    "analyze",
    "analyze_shards",
    "aspects",
    "disambiguate",
    "duplicates",
    "group_aspects",
    "keywords",
    "language",
    "normalize",
    "sarcasm",
    "senses",
    "sentences",
    "sentiment",
    "tag",
    "to_conllu",
    "tokenize",
    "top_keywords",
    "train_aspects",
    "train_tagger",
    "transliterate",
]
_HOMES = {"Classifier": "tasks.topics.classifier", "analyze": "pipeline.analysis"}
_HOMES["DuplicateIndex"] = "pipeline.dedupe.index"
_HOMES["top_keywords"] = "pipeline.top_keywords"
_HOMES["analyze_shards"] = "pipeline.sharded.run"
_HOMES |= dict.fromkeys(["tag", "to_conllu", "train_tagger"], "pipeline.tagging")
_HOMES |= dict.fromkeys(["aspects", "group_aspects", "train_aspects"], "pipeline.aspects")


def __getattr__(name: str) -> Any:
    """Import on first use, so that `import tatparya` costs nothing."""
    if name not in __all__:
        raise AttributeError(f"module 'tatparya' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"tatparya.{_HOMES.get(name, 'pipeline.api')}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
