"""The input of a sharded run: files on any file system that fsspec knows."""

import hashlib
import posixpath
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from glob import escape, has_magic
from pathlib import Path
from zlib import error as ZlibError

import fsspec
from fsspec.implementations.local import LocalFileSystem

from tatparya.errors import TatparyaError
from tatparya.files.read import read_parts
from tatparya.files.table import Table

_SHARD = re.compile(r"(?i)(.+\.(?:parquet|jsonl|ndjson|csv|tsv))(\.(?:gz|bz2|xz))?")
_HIDDEN = (".", "_")


def locate(url: str | Path) -> tuple[fsspec.AbstractFileSystem, str]:
    """A file system that answers, and the full path on it."""
    try:
        system, path = fsspec.url_to_fs(str(url))
    except (ImportError, ValueError) as error:
        raise TatparyaError(f"cannot open this kind of address: {error}") from None
    if is_local(system):
        return system, Path(path).resolve().as_posix()
    try:
        uncached(system).exists(path)
    except Exception as error:  # Each service's client has errors of its own.
        raise TatparyaError(f"cannot reach {path}: {error}") from None
    return system, path.rstrip("/")


def uncached(system: fsspec.AbstractFileSystem) -> fsspec.AbstractFileSystem:
    """fsspec keeps listings for the life of a process, while other processes write."""
    system.invalidate_cache()
    return system


def is_folder_marker(path: str) -> bool:
    """An object store has no folders: its console, or Hadoop, leaves an empty object for one."""
    return path.endswith(("/", "_$folder$"))


def is_local(system: fsspec.AbstractFileSystem) -> bool:
    return isinstance(system, LocalFileSystem)


@dataclass(frozen=True)
class Shard:
    """One input file. `name` is its path below the input's folder, less any compression suffix."""

    system: fsspec.AbstractFileSystem
    path: str
    name: str

    def digest(self) -> str:
        with uncached(self.system).open(self.path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def tables(self, column: str | None) -> Generator[Table]:
        """The shard's rows in parts. An empty file, as other programs leave them, has none."""
        with self._local() as path:
            if path.stat().st_size:
                yield from read_parts(path, column=column)

    @contextmanager
    def _local(self) -> Iterator[Path]:
        if is_local(self.system) and self.path.endswith(self.name):
            yield Path(self.path)
            return
        with tempfile.TemporaryDirectory(prefix="tatparya-") as folder:
            copy = Path(folder, posixpath.basename(self.name))
            try:
                file = uncached(self.system).open(self.path, "rb", compression="infer")
                with file, copy.open("wb") as target:
                    shutil.copyfileobj(file, target)
            except (OSError, EOFError, ZlibError) as error:
                raise TatparyaError(f"cannot read the shard {self.name}: {error}") from None
            yield copy


def find_shards(source: str | Path) -> list[Shard]:
    """The shards at `source`, a folder, file or pattern, in the order of their names."""
    system, path = locate(source)
    if system.isdir(path):
        root, pattern = path, f"{escape(path)}/**"
    elif system.exists(path) or not has_magic(path):
        root, pattern = posixpath.dirname(path), escape(path)
    else:
        root, pattern = posixpath.dirname(re.split(r"[*?\[]", path)[0]), path
    shards = []
    for found, info in sorted(system.glob(pattern, detail=True).items()):
        name = found.removeprefix(root).lstrip("/")
        hidden = found != path and any(part.startswith(_HIDDEN) for part in name.split("/"))
        # A link to a folder has the type "other".
        is_folder = info["type"] == "directory" or (info["type"] != "file" and system.isdir(found))
        if hidden or is_folder or is_folder_marker(found):
            continue
        if not (named := _SHARD.fullmatch(name)):
            raise TatparyaError(
                f"a folder as output takes Parquet, JSON Lines, CSV or TSV shards, and {name} is "
                'none: name them with a pattern such as "in/*.parquet", or name a file as output'
            )
        shards.append(Shard(system, found, named[1]))
    if not shards:
        raise TatparyaError(f"there are no shards at {source}")
    [(name, count)] = Counter(shard.name for shard in shards).most_common(1)
    if count > 1:
        raise TatparyaError(f"{name} is there both plain and compressed: keep one, or name one")
    return shards
