"""What each endpoint runs. This needs no web library, so that a worker can run it as well."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import tatparya as tp
from tatparya.pipeline.job import Job, analysed
from tatparya.records import plain
from tatparya.report.sense_graph import figure
from tatparya.server.settings import Resources
from tatparya.tasks import get_task
from tatparya.tasks.senses.result import Sense
from tatparya.text.tokens import batches

_MOST_GRAPHS = 50


def results(name: str, resources: Resources, options: dict[str, Any], texts: list[str]) -> Any:
    """The endpoint's results as plain values."""
    if name == "analyze":
        return _analyses(resources, texts, **options)
    if name in ("senses", "sense-graphs", "disambiguate"):
        options = options | {"wordnet": resources.wordnet}
    if name == "sense-graphs":
        found = tp.senses(texts, **options)
        return [[_graph(sense) for sense in senses[:_MOST_GRAPHS]] for senses in found]
    own = own_job(resources, options.get("accurate", False)).own.get(name)
    if own and options.get("method") in (None, "default"):
        return plain([result for batch in batches(texts) for result in own.results(batch)])
    # Given a list, `tp.tag` would take texts of one word for the words of a sentence.
    return plain(get_task(name.replace("-", "_")).function(iter(texts), **options))


def encoded_results(*call: Any) -> bytes:
    return encoded(results(*call))


def encoded(value: object) -> bytes:
    """Half of a surrogate pair, which JSON can carry and UTF-8 cannot, becomes a question mark."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


@lru_cache(4)
def own_job(resources: Resources, accurate: bool = False) -> Job:
    """A job that holds the operator's models, loaded once."""
    return Job((), (), accurate, None, resources.models)


def warm(resources: Resources) -> None:
    """Load the default models, so that no request waits for one."""
    texts = ["ಹತ್ತಿ ಬಟ್ಟೆ ಚೆನ್ನಾಗಿದೆ", "आम मीठा था", "The bank is good", "oota sakkath, khana accha tha"]
    results("analyze", resources, {"tasks": analysed()}, texts)
    results("transliterate", resources, {}, texts)


def _analyses(resources: Resources, texts: Sequence[str], **options: Any) -> list[dict[str, Any]]:
    found = [vars(result) for result in tp.analyze(texts, model=resources.models, **options)]
    if resources.wordnet and found and "senses" in found[0]:
        senses = tp.senses(texts, resources.wordnet, accurate=options.get("accurate", False))
        found = [result | {"senses": own} for result, own in zip(found, senses, strict=True)]
    return [{name: plain(v) for name, v in result.items() if name != "text"} for result in found]


def _graph(sense: Sense) -> dict[str, Any]:
    drawn = plain(figure(sense))
    drawn["dots"] = [dot.pop("vertex") | dot for dot in drawn["dots"]]
    return drawn
