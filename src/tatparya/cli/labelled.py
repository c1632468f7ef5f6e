"""Reading what the training commands learn from, and saying what was left out."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tatparya.cli.terminal import say
from tatparya.errors import TatparyaError, counted

if TYPE_CHECKING:
    from tatparya.pipeline.examples import Examples
    from tatparya.tasks.aspects.result import Example
    from tatparya.tasks.sentiment.adapted import Adapted
    from tatparya.tasks.tags.conllu import Word
    from tatparya.tasks.topics.model import TextClassifier


def read_labelled(
    source: Path,
    label: str | None,
    column: str | None,
    sheet: str | None,
    encoding: str | None,
    model: TextClassifier | Adapted | None = None,
) -> tuple[str, Examples]:
    from tatparya.files.corrected import read_corrected
    from tatparya.files.read import read
    from tatparya.files.table import labels_of, places_of
    from tatparya.pipeline.examples import gather, some

    table = read(source, column=column, sheet=sheet, encoding=encoding)
    label, labels = labels_of(table, label, model.label_column if model else None)
    if "sentiment" in label and not sheet and (corrected := read_corrected(source, column)):
        labels = corrected.labels() if label == corrected.ledger.columns["sentiment"] else labels
    places = places_of(table)
    readable = [row for row in range(len(labels)) if row not in table.problems]
    texts, labels, kept = (
        [cells[row] for row in readable] for cells in (table.texts, labels, places)
    )
    examples = gather(table.name, texts, labels, kept, model.labels if model else ())
    examples.notes[:0] = table.notes
    if bad := [f"{places[row]} ({problem})" for row, problem in table.problems.items()]:
        examples.notes.append(f"Left out {counted(len(bad), 'row')}: {some(bad)}.")
    say(*examples.notes)
    return label, examples


def read_terms(files: Sequence[Path], **options: Any) -> list[Example]:
    from tatparya.files.aspects import read_examples

    if not files:
        raise TatparyaError("name a file of labelled terms: SemEval XML or a table")
    return [example for path in files for example in read_examples(path, say=say, **options)]


def read_conllu(path: Path, encoding: str | None) -> list[list[Word]]:
    from tatparya.files.source import whole_text
    from tatparya.tasks.tags import conllu

    return conllu.parse(whole_text(path, encoding), str(path))
