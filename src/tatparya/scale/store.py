"""The output folder of a sharded run. Every file in it appears whole or not at all.

`_run.json` names the input and the options, `_work/` holds what finished shards have given so far,
and `_SUCCESS` marks the end.
"""

import json
import posixpath
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from glob import has_magic
from pathlib import Path
from typing import Any
from uuid import uuid4

import fsspec

from tatparya.errors import TatparyaError
from tatparya.scale.shards import is_local

MANIFEST, SUCCESS, WORK = "_run.json", "_SUCCESS", "_work"


@dataclass(frozen=True)
class Store:
    system: fsspec.AbstractFileSystem
    root: str

    def has(self, name: str) -> bool:
        self.system.invalidate_cache()  # Other processes write here.
        return self.system.exists(f"{self.root}/{name}")

    def open(self, name: str) -> Any:
        return self.system.open(f"{self.root}/{name}", "rb")

    def remove(self, name: str) -> None:
        with suppress(FileNotFoundError):
            self.system.rm(f"{self.root}/{name}", recursive=True)

    @contextmanager
    def publishing(self, name: str) -> Iterator[Path]:
        """A local path to write at. The file gets its name here if no error escapes."""
        draft = f"{self.root}/{WORK}/draft-{uuid4().hex}{posixpath.splitext(name)[1]}"
        target = f"{self.root}/{name}"
        for path in (draft, target):
            self.system.makedirs(posixpath.dirname(path), exist_ok=True)
        if is_local(self.system):
            yield Path(draft)
            Path(draft).replace(target)
            return
        with tempfile.TemporaryDirectory(prefix="tatparya-") as folder:
            yield (local := Path(folder, posixpath.basename(draft)))
            self.system.put_file(str(local), draft)
        self.system.mv(draft, target)

    def save(self, name: str, value: Any) -> None:
        with self.publishing(name) as path:
            path.write_text(json.dumps(value, indent=1), "ascii")

    def load(self, name: str) -> Any:
        try:
            with self.open(name) as file:
                return json.load(file)
        except ValueError:
            raise TatparyaError(f"{self.root}/{name} is damaged: name a new folder") from None

    def check_usable(self) -> None:
        """Refuse anything but a new folder, an empty one, or that of an earlier run."""
        if has_magic(self.root) and not is_local(self.system):  # fsspec would read it as a pattern
            raise TatparyaError(f"name the output folder without *, ? or [, not {self.root}")
        if self.system.isfile(self.root):
            raise TatparyaError(f"{self.root} is a file: shards go into a folder")
        if self.system.exists(self.root) and not self.has(MANIFEST):
            # A run that died before its manifest leaves only a draft of it.
            drafts = f"{self.root}/{WORK}/draft-"
            if not all(path.startswith(drafts) for path in self.system.find(self.root)):
                raise TatparyaError(f"{self.root} holds other files: name a new or empty folder")

    def begin(self, options: dict[str, Any], digests: dict[str, str]) -> None:
        """Record a new run, or check that it is the one that began here."""
        wanted = json.loads(json.dumps({"options": options, "shards": digests}))
        if not self.has(MANIFEST):
            self.save(MANIFEST, wanted)
        stored = self.load(MANIFEST)
        for part, what in (("options", "option"), ("shards", "input shard")):
            old, new = stored.get(part, {}), wanted[part]
            if changed := [name for name in old | new if old.get(name) != new.get(name)]:
                raise TatparyaError(
                    f"cannot resume the run in {self.root}: the {what} {changed[0]!r} has changed. "
                    "Name a new folder"
                )
