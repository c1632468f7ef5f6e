"""Choose a language's inventory, and compile a wordnet once into the cache."""

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from tatparya.errors import TatparyaError
from tatparya.models.folder import Model
from tatparya.wordnet import indowordnet, princeton, starter
from tatparya.wordnet.build import KIND, build
from tatparya.wordnet.catalogue import INDOWORDNET_NAMES, RESOURCES, Resource
from tatparya.wordnet.net import Wordnet

STARTER = "starter"
_LAYOUT = b"1"  # Change this when `build` or `entries` changes what is compiled.
_SLOW_BYTES = 2**20

Choice = str | os.PathLike[str] | None


def inventory(language: str, choice: Choice = None) -> Wordnet | None:
    """The wordnet in the folder `choice`, else an installed one, else the starter lexicon."""
    resource = RESOURCES.get(language)
    if resource and choice != STARTER:
        folder = (choice is not None and resource.locate(_folder(choice))) or resource.find()
        if folder:
            return _opened(language, folder.absolute(), resource.stamp(folder))
    return _starter(language) if language in starter.LANGUAGES else None


def check(choice: Choice) -> None:
    """Refuse a folder that holds no wordnet, which would otherwise be passed over in silence."""
    if choice is None or choice == STARTER:
        return
    if not any(resource.locate(_folder(choice)) for resource in RESOURCES.values()):
        raise TatparyaError(
            f"{choice} is not a wordnet folder: it has no data.noun, and no file such as "
            "synsets/all.hindi"
        )


def _folder(choice: str | os.PathLike[str]) -> Path:
    if not isinstance(choice, str | os.PathLike):
        raise TatparyaError(f"wordnet must be a folder, not {type(choice).__name__}")
    return Path(choice).expanduser()


@cache
def _starter(language: str) -> Wordnet:
    return Wordnet(build(starter.read(language), f"{STARTER}-{language}", language, starter.CARD))


@lru_cache(8)
def _opened(language: str, folder: Path, stamp: int) -> Wordnet:
    return compiled(RESOURCES[language], folder)


def compiled(resource: Resource, folder: Path) -> Wordnet:
    """The cache is named by the files' contents, so a changed wordnet is compiled again."""
    files = resource.files(folder)
    digest = hashlib.sha1(_LAYOUT, usedforsecurity=False)
    for path in files:
        digest.update(path.name.encode())
        digest.update(path.read_bytes())
    target = resource.compiled / digest.hexdigest()[:16]
    with suppress(TatparyaError):
        return Wordnet(Model.load(target, KIND))
    if sum(path.stat().st_size for path in files) > _SLOW_BYTES:
        print(f"Compiling {resource.name}, once.", file=sys.stderr)
    name = INDOWORDNET_NAMES.get(resource.language)
    contents = indowordnet.read(folder, name) if name else princeton.read(folder)
    if not contents.synsets:
        raise TatparyaError(f"{resource.name} has no readable synset ({contents.skipped} bad rows)")
    model = build(contents, resource.name, resource.language, resource.card)
    with suppress(OSError):  # A cache that cannot be written only costs time.
        model.save(target)
    return Wordnet(model)
