"""What text in Indian languages and English means, in native script, romanised or mixed."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tatparya.errors import TatparyaError
from tatparya.tasks import TASKS, get_task
from tatparya.version import __version__ as __version__

if TYPE_CHECKING:
    from tatparya.pipeline.analyze import analyze
    from tatparya.pipeline.dedupe.index import DuplicateIndex
    from tatparya.pipeline.sharded.run import analyze_shards
    from tatparya.tasks.aspects import aspects
    from tatparya.tasks.aspects.examples import group_aspects, train_aspects
    from tatparya.tasks.basics import normalize, sentences, tokenize
    from tatparya.tasks.duplicates import duplicates
    from tatparya.tasks.issues import issues
    from tatparya.tasks.keywords import keywords, top_keywords
    from tatparya.tasks.language import language
    from tatparya.tasks.names import names
    from tatparya.tasks.sarcasm import sarcasm
    from tatparya.tasks.senses import disambiguate, senses
    from tatparya.tasks.sentiment import sentiment
    from tatparya.tasks.tags import tag
    from tatparya.tasks.tags.conllu import to_conllu
    from tatparya.tasks.tags.tagger import train_tagger
    from tatparya.tasks.topics.classifier import Classifier
    from tatparya.tasks.translit import transliterate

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
    "issues",
    "keywords",
    "language",
    "names",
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
# The names that are no task's function.
_HOMES = {
    "Classifier": "tasks.topics.classifier",
    "DuplicateIndex": "pipeline.dedupe.index",
    "analyze": "pipeline.analyze",
    "analyze_shards": "pipeline.sharded.run",
    "group_aspects": "tasks.aspects.examples",
    "train_aspects": "tasks.aspects.examples",
    "to_conllu": "tasks.tags.conllu",
    "train_tagger": "tasks.tags.tagger",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `import tatparya` costs nothing."""
    if name in _HOMES:
        globals()[name] = getattr(import_module(f"tatparya.{_HOMES[name]}"), name)
    elif name in TASKS and get_task(name).function:
        globals()[name] = get_task(name).function
    else:
        raise AttributeError(f"module 'tatparya' has no attribute {name!r}")
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
