"""Refusing an output that is of the wrong kind, or that would replace a user's corrections."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from tatparya.errors import TatparyaError
from tatparya.files.targets import check_model_target, check_target
from tatparya.models.folder import MANIFEST, read_kind

if TYPE_CHECKING:
    from tatparya.files.corrected import Corrected
    from tatparya.pipeline.job import Job


def check_page(page: Path | None, *sources: Path | None) -> None:
    if page:
        check_target(page, *sources)
        if page.suffix.lower() not in (".html", ".htm"):
            raise TatparyaError(f"{page.name} would be a web page: end its name with .html")


def check_model(folder: Path, *sources: Path | None, adapting: bool = False) -> None:
    """An adapted sentiment model and a model of another kind never replace one another."""
    from tatparya.tasks.sentiment.adapted import KIND

    check_model_target(folder, *sources)
    if (folder / MANIFEST).is_file() and ((kind := read_kind(folder)) == KIND) != adapting:
        raise TatparyaError(
            f"{folder} holds another kind of model ({kind}): name another folder, or delete it"
        )


def check_workbook(path: Path, job: Job | None = None) -> None:
    """A workbook with corrections is replaced only by a job whose models have learnt them."""
    from tatparya.files.corrected import read_corrected

    try:
        corrected = read_corrected(path)
    except TatparyaError as error:
        raise TatparyaError(f"{path} has been edited: name another output ({error})") from None
    if not corrected:
        return
    lost = f"{path} holds corrections that would be lost: name another output"
    if job is None:
        if corrected.topics_changed or not corrected.labelled.is_empty():
            raise TatparyaError(lost)
    elif _has_new_sentiments(corrected, job) or _has_new_topics(corrected, job):
        raise TatparyaError(f"{lost}, or learn them with tatparya train and give that --model")


def _has_new_sentiments(corrected: Corrected, job: Job) -> bool:
    from tatparya.text.tokens import Batch

    labelled = corrected.labelled
    if labelled.is_empty() or "sentiment" not in job.own:
        return not labelled.is_empty()
    found = job.own["sentiment"].results(Batch(labelled["text"].to_list()))
    pairs = zip(found, labelled["label"], strict=True)
    return any(given.label and given.label.lower() != label.lower() for given, label in pairs)


def _has_new_topics(corrected: Corrected, job: Job) -> bool:
    """Deleting rows changes the counts too, but raises none."""
    if not corrected.topics_changed or ("topic" in job.own and job.topics is None):
        return False
    now = Counter(filter(None, corrected.table.strings(corrected.ledger.columns["topic"])))
    return any(count > int(corrected.ledger.topics.get(topic, 0)) for topic, count in now.items())
