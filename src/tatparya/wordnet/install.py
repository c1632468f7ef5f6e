"""Fetch a wordnet, from its address or from a local folder or archive."""

import shutil
import tarfile
import tempfile
import urllib.request
import zipfile
import zlib
from http.client import HTTPException
from pathlib import Path

from tatparya.atomic import replacing
from tatparya.errors import TatparyaError
from tatparya.wordnet import store
from tatparya.wordnet.catalogue import Resource
from tatparya.wordnet.net import Wordnet

_TIMEOUT = 60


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
        if not found:
            raise TatparyaError(f"{origin} does not hold {resource.name}")
        with replacing(resource.folder) as draft:
            for path in resource.files(found):
                copy = draft / path.relative_to(found)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
            return store.compiled(resource, draft)


def _download(resource: Resource, target: Path) -> Path:
    try:
        with urllib.request.urlopen(resource.url, timeout=_TIMEOUT) as reply:
            target.write_bytes(reply.read())
    except (OSError, HTTPException) as error:
        raise TatparyaError(
            f"could not fetch {resource.url} ({error}): get a copy and run "
            f"`tatparya models fetch {resource.name} --from PATH`"
        ) from error
    return target


def _unpack(archive: Path, target: Path, origin: str) -> Path:
    """Members cannot leave `target`: tar's data filter refuses them, and zip drops them."""
    try:
        if archive.suffix == ".zip":
            shutil.unpack_archive(archive, target)
        else:
            shutil.unpack_archive(archive, target, format="tar", filter="data")
    except (OSError, EOFError, tarfile.TarError, zipfile.BadZipFile, zlib.error) as error:
        raise TatparyaError(f"could not unpack {origin}: {error}") from error
    return target
