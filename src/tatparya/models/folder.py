"""A model is a folder: `model.json` (format, kind, settings, card) and `weights.safetensors`."""

import json
import os
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from tatparya.atomic import write_folder
from tatparya.errors import TatparyaError

T = TypeVar("T")

FORMAT = 2
SHIPPED = Path(__file__).parent / "shipped"
MANIFEST = "model.json"
WEIGHTS = "weights.safetensors"


@dataclass(frozen=True)
class Card:
    """What a model does, what it learnt from, and on which terms it may be used."""

    summary: str
    data: list[str] = field(default_factory=list)
    terms: str = ""
    quality: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Model:
    kind: str
    card: Card
    settings: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    format: int = FORMAT  # as loaded, for `migrations`; `save` writes the present one

    def save(self, folder: str | Path, files: dict[str, bytes] | None = None) -> None:
        """Write the folder whole. Only an empty folder or an earlier model is replaced."""
        folder = Path(folder)
        files = files or {}
        check_replaceable(folder, *files)
        weights = save({name: np.ascontiguousarray(a) for name, a in self.arrays.items()})
        contents = {WEIGHTS: weights} | files
        manifest = {
            "format": FORMAT,
            "kind": self.kind,
            "card": asdict(self.card),
            "settings": self.settings,
            "crc32": {name: zlib.crc32(content) for name, content in contents.items()},
        }
        contents[MANIFEST] = (json.dumps(manifest, ensure_ascii=False, indent=1) + "\n").encode()
        write_folder(folder, contents)

    def carrying(self, models: Mapping[str, "Model"]) -> "Model":
        settings, arrays = pack(models)
        return replace(self, settings=self.settings | settings, arrays=self.arrays | arrays)

    def carried(self, name: str) -> "Model":
        return unpack(name, self.settings, self.arrays)

    @classmethod
    def load(cls, folder: str | Path, kind: str) -> "Model":
        folder = Path(folder)
        manifest = _manifest(folder)
        if manifest["kind"] != kind:
            raise TatparyaError(f"{folder} holds a {manifest['kind']} model, not a {kind} model")
        try:
            arrays = load_file(folder / WEIGHTS)
            checksums = {} if folder.parent == SHIPPED else manifest["crc32"]
            for name in set(checksums) & {path.name for path in folder.iterdir()}:
                if _crc32(folder / name) != checksums[name]:
                    raise _damaged(folder, f"{name} is not the file that was saved")
        except (OSError, SafetensorError, TypeError) as error:
            raise _damaged(folder, error) from error
        settings = _Stored(manifest["settings"], folder)
        return cls(kind, manifest["card"], settings, _Stored(arrays, folder), manifest["format"])


def pack(models: Mapping[str, Model]) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The settings and arrays with which a user's model carries the models that it reads."""
    settings: dict[str, Any] = {}
    arrays: dict[str, np.ndarray] = {}
    for name, model in models.items():
        settings[name] = {"card": asdict(model.card), "settings": dict(model.settings)}
        arrays |= named(name, model.arrays)
    return settings, arrays


def unpack(name: str, settings: dict[str, Any], arrays: dict[str, np.ndarray]) -> Model:
    own = settings[name]
    return Model(name, Card(**own["card"]), own["settings"], part(name, arrays))


class _Stored(dict[str, Any]):
    """Settings or arrays from a folder. One that a task needs and cannot find is damage."""

    def __init__(self, entries: dict[str, Any], folder: Path) -> None:
        super().__init__(entries)
        self.folder = folder

    def __missing__(self, key: str) -> NoReturn:
        raise _damaged(self.folder, f"it lacks {key!r}")


def _damaged(folder: Path, cause: object) -> TatparyaError:
    fetched = folder == cache_folder() / "labse"
    remedy = ": run `tatparya models remove labse`" if fetched else ""
    return TatparyaError(f"the model in {folder} is damaged ({cause}){remedy}")


def _crc32(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while chunk := file.read(2**20):
            checksum = zlib.crc32(chunk, checksum)
    return checksum


def check_replaceable(folder: Path, *own_files: str) -> None:
    """Refuse a place where saving a model would remove anything but an earlier model."""
    if not folder.exists():
        return
    if folder.is_dir():
        names = {path.name for path in folder.iterdir()}
        known = names <= {MANIFEST, WEIGHTS, *own_files}
        if not names or (known and (folder.is_relative_to(cache_folder()) or _is_ours(folder))):
            return
    raise TatparyaError(f"{folder} holds other files: name a new or empty folder for the model")


def _is_ours(folder: Path) -> bool:
    """Other programs, too, call a file `model.json`."""
    with suppress(TatparyaError):
        return bool(_manifest(folder))
    return False


def cache_folder() -> Path:
    """Where fetched and compiled models are kept: `TATPARYA_HOME`, else the user's cache."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("TATPARYA_HOME") or user_cache_path("tatparya"))


@contextmanager
def filling(place: Path) -> Iterator[None]:
    """Make any other process wait before it fills this place in the cache."""
    from filelock import FileLock

    place.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(place.with_suffix(".lock")):
        yield


def read_kind(folder: Path) -> str:
    return _manifest(folder)["kind"]


def read_settings(folder: Path) -> dict[str, Any]:
    return _manifest(folder)["settings"]


def read_card(folder: Path) -> Card:
    return _manifest(folder)["card"]


def cached_load(load: Callable[[Path], T]) -> Callable[[str | Path], T]:
    """`load`, such that a folder is read once, and again when it changes."""
    cached = lru_cache(maxsize=2)(lambda folder, manifest: load(folder))

    def current(folder: str | Path) -> T:
        manifest = Path(folder, MANIFEST)
        return cached(Path(folder), manifest.read_bytes() if manifest.is_file() else b"")

    return current


def _manifest(folder: Path) -> dict[str, Any]:
    if folder.suffix.lower() == ".zip" and folder.is_file():
        raise TatparyaError(f"{folder} is an archive: unpack it, and name the model's folder")
    if not (folder / MANIFEST).is_file():
        raise TatparyaError(f"{folder} is not a model folder: it has no {MANIFEST}")
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        if stored["format"] <= FORMAT:
            return {
                "format": stored["format"],
                "kind": stored["kind"],
                "card": Card(**stored["card"]),
                "settings": dict(stored["settings"]),
                "crc32": dict(stored.get("crc32", {})),
            }
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise _damaged(folder, f"{MANIFEST}: {error}") from error
    raise TatparyaError(f"the model in {folder} needs a newer tatparya (format {stored['format']})")


def quantise(table: np.ndarray, levels: int = 127) -> tuple[np.ndarray, np.ndarray]:
    """Rows as int8, and the scale that restores each. Fewer levels compress better."""
    scales = np.maximum(np.abs(table).max(axis=1), 1e-12).astype(np.float32) / levels
    return np.rint(table / scales[:, None]).astype(np.int8), scales


def pack_words(words: list[str]) -> np.ndarray:
    """A list of one-line strings as an array that safetensors can hold."""
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def unpack_words(packed: np.ndarray) -> list[str]:
    return packed.tobytes().decode().split("\n") if len(packed) else []


def named(name: str, arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The arrays of one part of a model, named so that `part` finds them again."""
    return {f"{name}.{key}": array for key, array in arrays.items()}


def part(name: str, arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    prefix = f"{name}."
    own = {key.removeprefix(prefix): a for key, a in arrays.items() if key.startswith(prefix)}
    return _Stored(own, arrays.folder) if isinstance(arrays, _Stored) else own
