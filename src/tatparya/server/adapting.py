"""Adapting the sentiment model to a job's corrections. The result is held as a zip archive."""

import io
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tatparya.errors import TatparyaError
from tatparya.models.folder import MANIFEST, WEIGHTS
from tatparya.pipeline import own_models
from tatparya.pipeline.corrections import adapt
from tatparya.tasks.sentiment.adapted import Adapted
from tatparya.text.tokens import Batch

_FOLDER = "sentiment-model"
_LARGEST = 300_000_000  # A larger file in an archive is read only so far, and counts as damaged.


def adapted(models: Sequence[Path], texts: list[str], labels: dict[int, str]) -> bytes:
    """Each round starts from the same `models`, so a correction that is undone is unlearnt."""
    pairs = [(texts[at], label) for at, label in sorted(labels.items())]
    return _archive(adapt(pairs, texts, _base(models)).model)


def brought(models: Sequence[Path], archive: bytes) -> bytes:
    """The rounds of a model that a caller sent, on the shipped reader: its graphs never run."""
    _base(models)
    with TemporaryDirectory() as folder:
        try:
            with ZipFile(io.BytesIO(archive)) as packed:
                members = {PurePosixPath(own.filename).name: own for own in packed.infolist()}
                for name in (MANIFEST, WEIGHTS):
                    with packed.open(members[name]) as file:
                        Path(folder, name).write_bytes(file.read(_LARGEST))
            model = Adapted.load(folder).on_shipped_reader()
            model.verdicts(Batch(["The model must be able to read this."]))
        except TatparyaError as error:
            raise TatparyaError(str(error).replace(folder, "this archive")) from None
        except Exception:
            raise TatparyaError("this is no archive of an adapted sentiment model") from None
        return _archive(model)


def _base(models: Sequence[Path]) -> Adapted | None:
    base = next((own_models.load(folder) for folder in models if _gives_sentiment(folder)), None)
    if not (base is None or isinstance(base, Adapted)):
        raise TatparyaError("this server's sentiment comes from a classifier, which cannot adapt")
    return base


def _archive(model: Adapted) -> bytes:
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
