"""Fetch a wordnet, from its address or from a local folder or archive."""

import lzma
import shutil
import tarfile
import tempfile
import urllib.request
import zipfile
import zlib
from collections.abc import Iterable
from http.client import HTTPException
from itertools import accumulate
from pathlib import Path
from typing import IO, cast

from tatparya.atomic import replacing
from tatparya.errors import TatparyaError
from tatparya.models.folder import filling
from tatparya.wordnet import inventories
from tatparya.wordnet.catalogue import Resource
from tatparya.wordnet.net import Wordnet

MOST_BYTES = 1_000_000_000
MOST_MEMBERS = 5_000
_TIMEOUT = 60
# zipfile raises RuntimeError for a password, and a kind of it for an unknown compression.
_BAD_ARCHIVE = (
    *(OSError, EOFError, ValueError, RuntimeError),
    *(tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError),
)


def fetch(resource: Resource, source: Path | None = None) -> Wordnet:
    """Copy the wordnet's own files into the cache and compile them. A failure changes nothing."""
    if source and not source.exists():
        raise TatparyaError(f"{source} does not exist")
    origin = str(source or resource.url)
    with tempfile.TemporaryDirectory(prefix="tatparya-") as scratch:
        source = source or _download(resource, Path(scratch, "download.tar.gz"))
        if not source.is_dir():
            source = _unpack(source, Path(scratch, "unpacked"), origin)
        found = resource.locate(source)
        if found and found.is_file():
            found = resource.locate(_unpack(found, Path(scratch, "inner"), origin))
        if not found:
            raise TatparyaError(f"{origin} does not hold {resource.name}")
        with filling(resource.folder), replacing(resource.folder) as draft:
            for path in resource.files(found):
                copy = draft / path.relative_to(found)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
            return inventories.compiled(resource, draft)


def _download(resource: Resource, target: Path) -> Path:
    try:
        with urllib.request.urlopen(resource.url, timeout=_TIMEOUT) as reply:
            promised = int(reply.headers.get("Content-Length", 0))
            with target.open("wb") as file:
                while max(promised, file.tell()) <= MOST_BYTES and (chunk := reply.read(2**20)):
                    file.write(chunk)
        size = target.stat().st_size
        if max(promised, size) > MOST_BYTES:
            raise ValueError(f"it is larger than {MOST_BYTES:,} bytes")
        if size < promised:
            raise ValueError(f"it broke off after {size:,} of {promised:,} bytes")
    except (OSError, HTTPException, ValueError) as error:
        raise TatparyaError(
            f"could not fetch {resource.url} ({error}): get a copy and run "
            f"`tatparya models fetch {resource.name} --from PATH`"
        ) from error
    return target


def _unpack(path: Path, target: Path, origin: str) -> Path:
    """Only plain files are made, and none outside `target`."""
    try:
        if zipfile.is_zipfile(path) and not tarfile.is_tarfile(path):
            with zipfile.ZipFile(path) as archive:
                _check_sizes(member.file_size for member in archive.infolist())
                archive.extractall(target)
        else:
            with tarfile.open(path) as tar:
                _check_sizes(member.size for member in tar)
                _extract_files(tar, target)
    except _BAD_ARCHIVE as error:
        raise TatparyaError(f"could not unpack {origin}: {error}") from error
    return target


def _extract_files(tar: tarfile.TarFile, target: Path) -> None:
    """`extractall` is safe only with a filter, which Python has had since 3.11.4."""
    for member in filter(tarfile.TarInfo.isfile, tar):
        path = (target / member.name).resolve()
        if not path.is_relative_to(target.resolve()):
            raise ValueError(f"{member.name} lies outside the archive")
        path.parent.mkdir(parents=True, exist_ok=True)
        with cast(IO[bytes], tar.extractfile(member)) as packed, path.open("wb") as file:
            shutil.copyfileobj(packed, file)


def _check_sizes(sizes: Iterable[int]) -> None:
    for count, total in enumerate(accumulate(sizes), 1):
        if count > MOST_MEMBERS or total > MOST_BYTES:
            raise ValueError(f"the limits are {MOST_MEMBERS:,} files and {MOST_BYTES:,} bytes")
