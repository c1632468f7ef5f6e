"""From labelled texts to an attention network's model. Only this needs torch."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.extras import require
from tatparya.models.folder import Card, Model
from tatparya.papers.attention import BILSTM, Network, Vectors, Windows, check_method, glove
from tatparya.tasks.topics.labels import label_key
from tatparya.tasks.topics.learning import deal, fingerprints
from tatparya.text.tokens import Batch

EPOCHS = 50
_FOLDS = 10  # one of them decides when to stop
_SARCASTIC = {"sarcastic", "sarcasm", "sarc", "ironic", "irony", "yes", "true", "1", "1.0"}


def marked(labels: Sequence[str], sarcastic: str | None = None) -> list[bool]:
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
    vectors = Vectors(glove.read(glove_file)) if glove_file else Vectors.learnt_from(batch)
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
    right = (Network(model).read(batch)[0] > 0.5) == truth
    card.quality["training accuracy"] = round(100 * float(right[~held].mean()), 1)
    card.quality["validation accuracy"] = round(100 * float(right[held].mean()), 1)
    return model
