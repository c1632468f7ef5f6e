"""From labelled texts to an attention network's model. Only this needs torch."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from tatparya.errors import TatparyaError, require
from tatparya.models import static
from tatparya.models.folder import Card, Model, pack_words, quantise
from tatparya.papers.attention import (
    BILSTM,
    AttentionNetwork,
    StemVectors,
    Windows,
    check_method,
    stems_of,
)
from tatparya.tasks.topics.labels import label_key
from tatparya.tasks.topics.learning import deal, fingerprints
from tatparya.text.tokens import Batch

EPOCHS = 50
_FOLDS = 10  # one of them decides when to stop
_SARCASTIC = {"sarcastic", "sarcasm", "sarc", "ironic", "irony", "yes", "true", "1", "1.0"}
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")


def is_sarcastic(labels: Sequence[str], sarcastic: str | None = None) -> list[bool]:
    """Which labels say "sarcastic": the one named, or else the one with a usual name."""
    distinct = sorted(set(labels))
    if len(distinct) != 2:
        raise TatparyaError(f"expected two labels, sarcastic and not, but found {len(distinct):,}")
    wanted = {label_key(sarcastic)} if sarcastic else _SARCASTIC
    found = [label for label in distinct if label_key(label) in wanted]
    if len(found) != 1:
        raise TatparyaError(
            f"which label means sarcastic? Give --sarcastic with {distinct[0]!r} or {distinct[1]!r}"
        )
    return [label == found[0] for label in labels]


def train(
    texts: Sequence[str],
    sarcastic: Sequence[bool],
    method: str = BILSTM,
    glove_file: Path | None = None,
    epochs: int = EPOCHS,
    seed: int = 0,
    progress: Callable[[str], None] = lambda line: None,
) -> Model:
    check_method(method)
    if epochs < 1 or not 0 <= seed < 2**32:
        raise TatparyaError("epochs must be at least 1, and the seed from 0 to 4,294,967,295")
    if len(texts) != len(sarcastic):
        raise TatparyaError(f"there are {len(texts):,} texts but {len(sarcastic):,} labels")
    batch, truth = Batch(texts), np.array(sarcastic, bool)
    windows = Windows.of(batch)
    readable, prints = np.unique(windows.rows), fingerprints(batch)
    if min(len(set(prints[readable][truth[readable] == kind])) for kind in (True, False)) < _FOLDS:
        raise TatparyaError(f"a network needs at least {_FOLDS} different texts of each label")
    require("torch", "train")
    from tatparya.papers.attention.torch_network import Trainer

    if unread := len(texts) - len(readable):
        progress(f"Left out {unread:,} texts of only stop words and punctuation")
    vectors = StemVectors(read_glove(glove_file)) if glove_file else StemVectors.learnt_from(batch)
    table = vectors.of(windows.stems)
    if glove_file:
        known = np.asarray(table.any(axis=1))[windows.words].mean()
        if not known:
            raise TatparyaError(f"{glove_file} has none of the words of these texts")
        progress(f"{glove_file.name} has a vector for {known:.1%} of the words")
    held = np.zeros(len(texts), bool)
    held[readable] = deal(truth[readable], prints[readable], _FOLDS) == seed % _FOLDS
    trainer = Trainer(method, windows, table, truth[windows.rows])
    network, epoch = trainer.fit(held[windows.rows], epochs, seed, progress)
    card = Card(f"A {method} network for sarcasm, learnt from {len(readable):,} texts")
    model = Model(method, card, {"epoch": epoch, "seed": seed}, network.arrays() | vectors.arrays)
    if not glove_file:
        model = model.carrying({static.KIND: vectors.source.model})
    right = (AttentionNetwork(model).predict(batch)[0] > 0.5) == truth
    card.quality["training accuracy"] = round(100 * float(right[~held].mean()), 1)
    card.quality["validation accuracy"] = round(100 * float(right[held].mean()), 1)
    return model


def read_glove(path: Path) -> dict[str, np.ndarray]:
    """The arrays of `StemVectors`. A stem has the vector of its first, so its commonest, word."""
    words, rows, scales = [], [], []
    try:
        for word, vector in _entries(path):
            row, scale = quantise(vector[None])
            words.append(word)
            rows.append(row[0])
            scales.append(scale[0])
    except UnicodeDecodeError:
        raise TatparyaError(f"{path} is not UTF-8 text: unpack it if it is an archive") from None
    batch = Batch(words)
    found, places = stems_of(batch)
    whole = np.flatnonzero(batch.lengths == 1)
    used, first = np.unique(places[batch.ids[batch.starts[whole]]], return_index=True)
    kept = whole[first[used >= 0]]
    if not len(kept):
        raise TatparyaError(f"{path} holds no word vectors")
    return {
        "stems": pack_words([found[place] for place in used[used >= 0]]),
        "table": np.array(rows)[kept],
        "scales": np.array(scales)[kept],
    }


def _entries(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    width = 0
    with path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(file, 1):
            cells = line.rstrip().split(" ")
            is_header = number == 1 and len(cells) == 2 and "".join(cells).isdigit()
            if is_header or cells == [""]:
                continue
            width = width or len(cells) - 1
            try:
                vector = np.array(cells[-width:], np.float32)
            except ValueError:
                vector = np.array([np.nan])
            # A word may hold spaces, but a number after it is one too many.
            too_long = len(cells) > width + 1 and _NUMBER.fullmatch(cells[-width - 1])
            if too_long or not 0 < width < len(cells) or not np.isfinite(vector).all():
                raise TatparyaError(f"line {number:,} of {path} is not a word and its numbers")
            yield " ".join(cells[:-width]), vector
