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
from tatparya.pipeline.sharded.shards import is_folder_marker, is_local, uncached

MANIFEST, SUCCESS, WORK = "_run.json", "_SUCCESS", "_work"
_DRAFT = f"{WORK}/draft-"


@dataclass(frozen=True)
class OutputFolder:
    system: fsspec.AbstractFileSystem
    root: str

    @property
    def _in_bucket(self) -> bool:
        return not (is_local(self.system) or self.root.startswith("/"))

    def has(self, name: str) -> bool:
        return uncached(self.system).exists(f"{self.root}/{name}")

    def open(self, name: str) -> Any:
        return uncached(self.system).open(f"{self.root}/{name}", "rb")

    def remove(self, name: str) -> None:
        with suppress(FileNotFoundError):
            uncached(self.system).rm(f"{self.root}/{name}", recursive=True)

    @contextmanager
    def publishing(self, name: str) -> Iterator[Path]:
        """A local path to write at. The file gets its name here if no error escapes."""
        draft = f"{self.root}/{_DRAFT}{uuid4().hex}{posixpath.splitext(name)[1]}"
        target = f"{self.root}/{name}"
        if not self._in_bucket:  # There `makedirs` would make the bucket.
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
            for path in self.system.find(self.root):
                # A run that died before its manifest leaves only a draft of it.
                if not (path.startswith(f"{self.root}/{_DRAFT}") or is_folder_marker(path)):
                    raise TatparyaError(
                        f"{self.root} holds other files: name a new or empty folder"
                    )
        if self._in_bucket and not self.has(MANIFEST):
            self._check_writable()

    def _check_writable(self) -> None:
        """Only a write tells a missing bucket from one that we may not list."""
        probe = f"{self.root}/{_DRAFT}{uuid4().hex}"
        try:
            self.system.pipe_file(probe, b"")
            self.system.rm_file(probe)
        except OSError as error:
            raise TatparyaError(f"cannot write to {self.root}: {error}") from None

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
