"""A model is a folder: `model.json` (format, kind, settings, card) and `weights.safetensors`."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from tatparya.atomic import replacing
from tatparya.errors import TatparyaError

FORMAT = 1
SHIPPED = Path(__file__).parent / "shipped"
_MANIFEST = "model.json"
_WEIGHTS = "weights.safetensors"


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

    def save(self, folder: str | Path, files: dict[str, bytes] | None = None) -> None:
        """Write the folder whole. Only an empty folder or an earlier model is replaced."""
        folder = Path(folder)
        files = files or {}
        check_replaceable(folder, *files)
        manifest = {
            "format": FORMAT,
            "kind": self.kind,
            "card": asdict(self.card),
            "settings": self.settings,
        }
        contents = {
            _MANIFEST: (json.dumps(manifest, ensure_ascii=False, indent=1) + "\n").encode(),
            _WEIGHTS: save({name: np.ascontiguousarray(a) for name, a in self.arrays.items()}),
        }
        with replacing(folder) as draft:
            draft.mkdir()
            for name, content in (contents | files).items():
                (draft / name).write_bytes(content)

    @classmethod
    def load(cls, folder: str | Path, kind: str) -> "Model":
        folder = Path(folder)
        manifest = _manifest(folder)
        if manifest["kind"] != kind:
            raise TatparyaError(f"{folder} holds a {manifest['kind']} model, not a {kind} model")
        try:
            arrays = load_file(folder / _WEIGHTS)
        except (OSError, SafetensorError) as error:
            raise TatparyaError(f"the model in {folder} is damaged: {error}") from error
        return cls(kind, manifest["card"], manifest["settings"], arrays)


def check_replaceable(folder: Path, *own_files: str) -> None:
    """Refuse a place where saving a model would remove anything but an earlier model."""
    if not folder.exists():
        return
    own = {_MANIFEST, _WEIGHTS, *own_files}
    if not folder.is_dir() or any(path.name not in own for path in folder.iterdir()):
        raise TatparyaError(f"{folder} holds other files: name a new or empty folder for the model")


def read_card(folder: Path) -> Card:
    return _manifest(folder)["card"]


def _manifest(folder: Path) -> dict[str, Any]:
    if not (folder / _MANIFEST).is_file():
        raise TatparyaError(f"{folder} is not a model folder: it has no {_MANIFEST}")
    try:
        stored = json.loads((folder / _MANIFEST).read_bytes())
        if stored["format"] <= FORMAT:
            card = Card(**stored["card"])
            return {"kind": stored["kind"], "card": card, "settings": stored["settings"]}
    except (ValueError, KeyError, TypeError) as error:
        raise TatparyaError(f"the model in {folder} is damaged: {error!r}") from error
    raise TatparyaError(f"the model in {folder} needs a newer tatparya (format {stored['format']})")


def cache_folder() -> Path:
    """Where fetched and compiled resources live: `TATPARYA_HOME`, else the user's cache."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("TATPARYA_HOME") or user_cache_path("tatparya"))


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
    return {key.removeprefix(prefix): a for key, a in arrays.items() if key.startswith(prefix)}
