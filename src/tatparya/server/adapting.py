"""Adapting the sentiment model to a job's corrections. The result is held as a zip archive."""

import io
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tatparya.errors import TatparyaError
from tatparya.pipeline import own_models
from tatparya.pipeline.corrections import adapt
from tatparya.tasks.sentiment.adapted import Adapted

_FOLDER = "sentiment-model"


def adapted(models: Sequence[Path], texts: list[str], labels: dict[int, str]) -> bytes:
    """Each round starts from the operator's model, so a correction that is undone is unlearnt."""
    base = next((own_models.load(folder) for folder in models if _gives_sentiment(folder)), None)
    if not (base is None or isinstance(base, Adapted)):
        raise TatparyaError("this server's sentiment comes from a classifier, which cannot adapt")
    model = adapt([(texts[at], label) for at, label in sorted(labels.items())], texts, base).model
    with TemporaryDirectory() as folder:
        model.save(Path(folder, _FOLDER))
        return Path(shutil.make_archive(f"{folder}/model", "zip", folder, _FOLDER)).read_bytes()


@contextmanager
def folders(models: Sequence[Path], archive: bytes | None) -> Iterator[list[Path]]:
    """The operator's models, with the adapted one in place of any that gives the sentiment."""
    if archive is None:
        yield list(models)
        return
    with TemporaryDirectory() as folder, ZipFile(io.BytesIO(archive)) as packed:
        packed.extractall(folder)
        yield [Path(folder, _FOLDER), *(own for own in models if not _gives_sentiment(own))]


def _gives_sentiment(folder: Path) -> bool:
    return "sentiment" in own_models.own_tasks(None, [folder], False)
