"""`tatparya senses`: what the ambiguous words of a text mean."""

import json
import sys
import warnings
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tatparya.cli.texts import Accurate, Json, Method, Text, read_texts
from tatparya.errors import TatparyaError
from tatparya.pipeline.plain import plain
from tatparya.pipeline.tasks import TASKS
from tatparya.text.tokens import batches

_MOST_GRAPHS = 200


def senses(
    *text: Text,
    as_json: Json = False,
    method: Method = None,
    accurate: Accurate = False,
    wordnet: Annotated[
        str | None, Parameter(help="A wordnet's folder, or `starter` for the shipped lexicon.")
    ] = None,
    window: Annotated[
        int | None, Parameter(help="For the paper's methods: nouns read on each side (2).")
    ] = None,
    graph: Annotated[
        Path | None, Parameter(help="Draw each word's sense graph in this page.")
    ] = None,
) -> None:
    """Say which sense each ambiguous word has, and which words around it decided."""
    task = TASKS["senses"]
    task.check(method)
    if graph and graph.suffix.lower() not in (".html", ".htm"):
        raise TatparyaError(f"--graph writes a web page: name it .html, not {graph}")
    drawn: list[tuple] = []
    count = 0
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("default", UserWarning)
        for batch in batches(read_texts(text), first=2000):
            results = task.run(batch, method, accurate, wordnet=wordnet, window=window)
            for passage, result in zip(batch.texts, results, strict=True):
                shown = json.dumps(plain(result), ensure_ascii=False) if as_json else None
                print(shown or task.module.describe(result))
                drawn += [(passage, sense) for sense in result][: _MOST_GRAPHS - len(drawn)]
                count += len(result)
    for note in dict.fromkeys(str(note.message) for note in notes):
        print("tatparya:", note, file=sys.stderr)
    if graph:
        from tatparya.report import page, sense_graph

        page.save(sense_graph.sense_page(drawn, method, count), graph)
        print(f"Drew {len(drawn)} of {count} words in {graph}", file=sys.stderr)
