"""`tatparya train-kbert`."""

from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Parameter

from tatparya.cli.labelled import read_conllu, read_terms
from tatparya.cli.options import Column, Encoding, Label, ModelOutput, Sheet
from tatparya.cli.targets import check_model
from tatparya.cli.terminal import say
from tatparya.errors import TatparyaError


def train_kbert(
    task: Annotated[Literal["tags", "sentiment", "aspects"], Parameter(help="What to learn.")],
    /,
    *files: Annotated[
        Path, Parameter(help="CoNLL-U for tags, tables for sentiment, XML or tables for aspects.")
    ],
    output: ModelOutput,
    label: Label = None,
    column: Column = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Train a K-BERT head, for `--method kbert --model FOLDER`."""
    from tatparya.papers import kbert

    if not files:
        raise TatparyaError("name a file to learn from")
    check_model(output, *files)
    options: dict[str, Any] = {"column": column, "sheet": sheet, "encoding": encoding}
    if task == "tags":
        sentences = [sentence for path in files for sentence in read_conllu(path, encoding)]
        model = kbert.fit_tagger(sentences).model
    elif task == "aspects":
        model = kbert.fit_aspects(read_terms(files, **options))
    else:
        rows = [row for path in files for row in _labelled(path, label, **options)]
        model = kbert.fit_sentiment([text for text, _ in rows], [name for _, name in rows])
    model.save(output)
    say(f"{model.card.summary}: {output}")


def _labelled(path: Path, label: str | None, **options: Any) -> list[tuple[str, str]]:
    from tatparya.files.read import read
    from tatparya.files.table import labels_of

    table = read(path, **options)
    rows = enumerate(zip(table.texts, labels_of(table, label, "sentiment")[1], strict=True))
    kept = [
        (text, name.strip().lower())
        for at, (text, name) in rows
        if text.strip() and name.strip() and at not in table.problems
    ]
    say(*table.notes)
    if left_out := len(table.texts) - len(kept):
        say(f"{table.name}: left out {left_out:,} rows that are unreadable or lack a text or label")
    return kept
