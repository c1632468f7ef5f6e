"""`tatparya train` where it adapts the sentiment model."""

from pathlib import Path
from typing import NamedTuple

from tatparya.errors import TatparyaError, counted
from tatparya.files import ledger
from tatparya.files.corrected import Corrected
from tatparya.files.table import Table, labels_of, places_of
from tatparya.models.folder import MANIFEST, read_kind
from tatparya.pipeline.corrections import adapt
from tatparya.pipeline.examples import some
from tatparya.tasks.sentiment import LABELS
from tatparya.tasks.sentiment.adapted import KIND, Adapted
from tatparya.tasks.topics.labels import label_key


class Labels(NamedTuple):
    """A user's own labels, each with its text and place, and the texts that have none."""

    lines: list[tuple[str, str, str]]
    others: list[str]
    notes: list[str]


def is_meant(corrected: Corrected) -> bool:
    """Is a workbook from `analyze` for adapting, and not for learning topics or another column?"""
    if corrected.labelled.height and corrected.ledger.model == ledger.CLASSIFIER:
        raise TatparyaError(
            f"your own classifier labelled {corrected.table.name}: give "
            f"--label {corrected.ledger.columns['sentiment']} to train another on it"
        )
    if corrected.labelled.height:
        return True
    try:
        column, _ = labels_of(corrected.table, None)
    except TatparyaError:
        return True
    return column == corrected.ledger.columns.get("topic") and not corrected.topics_changed


def of_workbook(corrected: Corrected) -> Labels:
    columns, notes = corrected.ledger.columns, []
    if corrected.labelled.is_empty():
        raise TatparyaError(
            f"{corrected.table.name} has no corrections: change {columns['sentiment']!r} cells "
            f"or fill in {ledger.CORRECTED!r} in the sheet {ledger.REVIEW}, and save; or give "
            "--label to learn a whole column"
        )
    if places := corrected.left_out:
        notes.append(
            f"Left out {counted(len(places), 'row')} whose text was edited or had no sentiment: "
            f"{some(places)}."
        )
    if corrected.topics_changed:
        notes.append(f"Topics are not adapted: --label {columns['topic']} learns them separately.")
    lines = corrected.labelled.select("text", "label", "place").rows()
    return Labels(lines, corrected.untouched, notes)


def of_table(table: Table, column: str | None) -> Labels:
    _, labels = labels_of(table, column, "sentiment")
    texts = ("" if row in table.problems else text for row, text in enumerate(table.texts))
    lines = list(zip(texts, labels, places_of(table), strict=True))
    others = [text for text, label, _ in lines if not label.strip()]
    return Labels([line for line in lines if line[1].strip()], others, table.notes)


def bases_of(model: Path | None, output: Path, corrected: Corrected | None) -> list[Adapted | None]:
    """The models to go on from, best first. The last has learnt the most."""
    identity = corrected.ledger.model if corrected else ""
    if identity in ("", ledger.CLASSIFIER):
        return [Adapted.load(model) if model else None]
    folder = model or output
    if (folder / MANIFEST).is_file() and read_kind(folder) == KIND:
        base = Adapted.load(folder)
        if identity in base.rounds:  # Its later rounds may be from this workbook, or from others.
            return [base.until(identity), base]
        if model:
            return [base]
    raise TatparyaError(
        "an adapted model labelled this workbook: give its folder with --model, "
        "so that its corrections are kept"
    )


def _taught(model: Adapted | None) -> set[int]:
    rounds = model.rounds.values() if model else ()
    return {text for each in rounds for text in each.texts.tolist()}


def train(labels: Labels, bases: list[Adapted | None], output: Path) -> list[str]:
    """Adapt and save, and give what to tell the user."""
    if wrong := [f"{x!r} in {place}" for _, x, place in labels.lines if label_key(x) not in LABELS]:
        raise TatparyaError(f"a sentiment is {', '.join(LABELS)}: change {some(wrong)}")
    for base in bases:
        found = adapt([(text, label) for text, label, _ in labels.lines], labels.others, base)
        if _taught(bases[-1]) <= _taught(found.model):
            break
    replaced = Adapted.load(output) if (output / MANIFEST).is_file() else None
    if lost := _taught(replaced) - _taught(found.model):
        raise TatparyaError(
            f"the model in {output} has learnt {counted(len(lost), 'label')} that would be lost: "
            f"add to it with --model {output}, name another folder, or delete it"
        )
    found.model.save(output)
    notes = list(labels.notes)
    if unread := [labels.lines[at][2] for at in found.unread]:
        notes.append(
            f"Left out {counted(len(unread), 'row')} with no readable text: {some(unread)}."
        )
    notes.append(
        f"Adapted the sentiment model to {counted(found.changed, 'correction')} and "
        f"{counted(found.taught - found.changed, 'confirmed label')}, and saved it in {output}."
    )
    if found.compared:
        notes.append(f"It relabels {found.moved:,} of {counted(found.compared, 'other text')}.")
    return notes
