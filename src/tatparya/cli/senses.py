"""`tatparya senses`: what the ambiguous words of a text mean."""

import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from tatparya.cli.answers import lines, read_batches
from tatparya.cli.checks import check_page
from tatparya.cli.options import LINES, Json, Piped, Text
from tatparya.cli.task_commands import with_options
from tatparya.cli.terminal import say
from tatparya.files.targets import STANDARD_INPUT
from tatparya.tasks.senses import TASK

_MOST_GRAPHS = 200


@with_options(TASK)
def senses(
    *text: Text,
    as_json: Json = False,
    graph: Annotated[
        Path | None, Parameter(help="Draw each word's sense graph in this page.")
    ] = None,
    piped: Piped = LINES,
    **options: Any,
) -> None:
    method = TASK.check(options.get("method"))
    check_page(graph, STANDARD_INPUT)
    drawn: list[tuple] = []
    count = 0
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("default", UserWarning)
        for batch in read_batches(text, piped):
            results = TASK.results(batch, **options)
            with suppress(*[BrokenPipeError] if graph else []):  # the page is still wanted
                sys.stdout.write(lines(TASK, results, as_json))
            for passage, result in zip(batch.texts, results, strict=True):
                drawn += [(passage, sense) for sense in result][: _MOST_GRAPHS - len(drawn)]
                count += len(result)
    for note in dict.fromkeys(str(note.message) for note in notes):
        say(f"tatparya: {note}")
    if graph:
        from tatparya.report import page, sense_graph

        page.save(sense_graph.sense_page(drawn, method, count), graph)
        say(f"Drew {len(drawn)} of {count} words in {graph}")
