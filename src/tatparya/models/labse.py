"""Fetch LaBSE (Feng and others, ACL 2022) and compile it into a small cached model."""

import json
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import regex
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file

from tatparya.errors import TatparyaError
from tatparya.lang import NATIVE_SCRIPTS
from tatparya.models.folder import (
    Card,
    Model,
    cache_folder,
    filling,
    pack_words,
    quantise,
    read_settings,
)

REPOSITORY = "sentence-transformers/LaBSE"
REVISION = "836121a0533e5664b21c7aacc5d22951f2b8b25b"
GRAPH = "encoder.onnx"
CARD = Card(
    summary="LaBSE, pruned to the languages' scripts and quantised; serves accurate=True",
    data=[f"{REPOSITORY} (Feng, Yang, Cer, Arivazhagan and Wang, 2022)"],
    terms="Apache-2.0",
)
_FILES = ["config.json", "vocab.txt", "model.safetensors", "2_Dense/model.safetensors"]
# Every single letter stays, so a piece that is cut splits into kept ones.
_BLOCKS = "".join("{:c}-{:c}".format(*script.block) for script in NATIVE_SCRIPTS)
_KEPT = regex.compile(rf"(?:##)?.|[\p{{ASCII}}{_BLOCKS}\P{{L}}]+")
_SCRIPTS = [script.name for script in NATIVE_SCRIPTS]
_ROWS_AT_ONCE = 20_000


def folder() -> Path:
    return cache_folder() / "labse"


def is_compiled() -> bool:
    """A copy that lacks the pieces of a pack's script must be compiled again."""
    with suppress(TatparyaError):
        return set(read_settings(folder()).get("scripts", ())) >= set(_SCRIPTS)
    return False


def compiled() -> Path:
    return folder() if is_compiled() else fetch()


def fetch(source: Path | None = None) -> Path:
    """Compile LaBSE from the folder `source`, or from the model hub unless it is cached."""
    target = folder()
    with filling(target):
        if source or not is_compiled():
            _compile(source or download(), target)
    return target


def download() -> Path:
    """LaBSE as it is published, in the model hub's cache."""
    from huggingface_hub import snapshot_download

    print(f"Fetching {REPOSITORY} (1.9 GB, {CARD.terms}), once.", file=sys.stderr)
    try:
        return Path(snapshot_download(REPOSITORY, revision=REVISION, allow_patterns=_FILES))
    except Exception as error:  # The hub's client raises its own errors and its transport's.
        raise TatparyaError(
            f"could not fetch {REPOSITORY} ({type(error).__name__}): copy it from huggingface.co "
            "and run `tatparya models fetch labse --from FOLDER`"
        ) from error


def _compile(source: Path, target: Path) -> None:
    from tatparya.models import bert_graph

    if missing := [name for name in _FILES if not (source / name).is_file()]:
        raise TatparyaError(f"{source} is not a copy of {REPOSITORY}: it lacks {missing[0]}")
    try:
        config = json.loads((source / "config.json").read_bytes())
        vocabulary = (source / "vocab.txt").read_bytes().decode().removesuffix("\n").split("\n")
        kept = np.array([_KEPT.fullmatch(piece) is not None for piece in vocabulary])
        dense = load_file(source / "2_Dense/model.safetensors")
        with safe_open(source / "model.safetensors", "np") as weights:
            table = weights.get_slice("embeddings.word_embeddings.weight")
            parts = [
                quantise(table[at : min(at + _ROWS_AT_ONCE, len(kept))][kept[at:][:_ROWS_AT_ONCE]])
                for at in range(0, len(kept), _ROWS_AT_ONCE)
            ]
            positions = weights.get_tensor("embeddings.position_embeddings.weight")
            first_segment = weights.get_tensor("embeddings.token_type_embeddings.weight")[0]
            graph = bert_graph.build(weights.get_tensor, config)
        arrays = {
            "vocabulary": pack_words([vocabulary[i] for i in np.flatnonzero(kept)]),
            "table": np.concatenate([rows for rows, _ in parts]),
            "scales": np.concatenate([scales for _, scales in parts]),
            "positions": positions + first_segment,
            "dense": dense["linear.weight"].T,
            "bias": dense["linear.bias"],
        }
    except (SafetensorError, ValueError, KeyError) as error:
        raise TatparyaError(f"the copy of {REPOSITORY} in {source} is damaged: {error}") from error
    model = Model("encoder", CARD, {"scripts": _SCRIPTS}, arrays)
    model.save(target, {GRAPH: graph.SerializeToString()})
