"""`tatparya top-keywords`: the phrases that run through a table or a folder."""

import json
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tatparya.cli.options import Accurate, Column, Encoding, Method, Sheet
from tatparya.cli.terminal import say
from tatparya.files.read import STANDARD_INPUT, read
from tatparya.pipeline.job import legible
from tatparya.tasks import keywords


def top_keywords(
    source: Annotated[Path, Parameter(allow_leading_hyphen=True)] = STANDARD_INPUT,
    /,
    *,
    top: int = 10,
    as_json: Annotated[bool, Parameter(name="--json", negative="")] = False,
    method: Method = None,
    accurate: Accurate = False,
    column: Column = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Give the phrases that run through a whole table or folder, and how many texts have each.

    Parameters
    ----------
    source
        A table, a text file with a text on each line, a folder, or - for standard input.
    top
        The most phrases to give.
    as_json
        Print JSON, a line for each phrase, with its texts' row numbers or file names.
    """
    table = read(source, column=column, sheet=sheet, encoding=encoding)
    say(*table.notes)
    if table.problems:
        say(f"Left out as unreadable: {len(table.problems):,}.")
    texts = list(map(str, legible(table.texts, table.problems)))
    names = table.strings("file") if table.is_folder else table.row_numbers
    for text, rows in keywords.top_keywords(texts, top, method=method, accurate=accurate):
        line = {"text": text, "count": len(rows), "rows": [names[row] for row in rows]}
        print(json.dumps(line, ensure_ascii=False) if as_json else f"{len(rows)}\t{text}")
