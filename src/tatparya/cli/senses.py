"""`tatparya senses`: what the ambiguous words of a text mean."""

import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tatparya.cli.answers import lines, read_batches
from tatparya.cli.options import LINES, Accurate, Json, Method, Piped, Text
from tatparya.cli.targets import check_page
from tatparya.cli.terminal import say
from tatparya.files.targets import STANDARD_INPUT
from tatparya.pipeline.tasks import TASKS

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
    piped: Piped = LINES,
) -> None:
    """Say which sense each ambiguous word has, and which words around it decided."""
    task = TASKS["senses"]
    task.check(method)
    check_page(graph, STANDARD_INPUT)
    drawn: list[tuple] = []
    count = 0
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("default", UserWarning)
        for batch in read_batches(text, piped):
            results = task.run(batch, method, accurate, wordnet=wordnet, window=window)
            with suppress(*[BrokenPipeError] if graph else []):  # the page is still wanted
                sys.stdout.write(lines(task, results, as_json))
            for passage, result in zip(batch.texts, results, strict=True):
                drawn += [(passage, sense) for sense in result][: _MOST_GRAPHS - len(drawn)]
                count += len(result)
    for note in dict.fromkeys(str(note.message) for note in notes):
        say(f"tatparya: {note}")
    if graph:
        from tatparya.report import page, sense_graph

        page.save(sense_graph.sense_page(drawn, method, count), graph)
        say(f"Drew {len(drawn)} of {count} words in {graph}")
