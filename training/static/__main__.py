"""Distil the static vectors from LaBSE. Encoding takes about 20 minutes the first time."""

import numpy as np
from scipy.linalg import orthogonal_procrustes

from tatparya.lang import FORMS
from tatparya.models import static
from tatparya.models.algebra import unit
from tatparya.models.folder import SHIPPED, Card, Model, pack_words, quantise, unpack_words
from tatparya.models.ngrams import batch_counts
from tatparya.models.phonetics import SKELETON_ROWS
from tatparya.models.runs import counts
from tatparya.text.tokens import Batch
from training import labse
from training.data import comments
from training.open_data import LABSE, WORDFREQ, WRITTEN, OpenData
from training.static import corpus, fit, vocabulary
from training.static.retrieval import translations_found

_LEVELS = 20
# Lengths of a word's sound vector, as shares of a typical row's length.
_EACH_EXTRA_PIECE, _NUMBER = 0.2, 0.7
_SUMMARY = "Word vectors shared by Hindi, Kannada and English, native or romanised"


def _on_released_axes(pieces: list[str], table: np.ndarray) -> np.ndarray:
    """The table, rotated to lie nearest the shipped one, whose vectors users' models have learnt.

    A rotation changes no length or angle, so it carries nothing else over.
    """
    if not (SHIPPED / "static").exists():
        return table
    old = static.vectors()
    places = {piece: at for at, piece in enumerate(unpack_words(old.model.arrays["pieces"]))}
    here, there = np.array([(at, places[p]) for at, p in enumerate(pieces) if p in places]).T
    ours, theirs = unit(table[here]), unit(old.rows(there).astype(np.float32))
    rotation = orthogonal_procrustes(ours, theirs)[0]
    cosine = (ours @ rotation * theirs).sum(axis=1).mean()
    print(f"{len(here):,} of {len(pieces):,} rows were shipped; mean cosine {cosine:.3f}")
    return table @ rotation


def _model(rows: vocabulary.Rows, table: np.ndarray, card: Card) -> Model:
    typical = float(np.median(np.linalg.norm(table, axis=1)) / np.sqrt(3 * fit.WIDTH))
    quantised, scales = quantise(table, _LEVELS)
    signs = np.array([-1, 1], np.int8)
    arrays = {
        "pieces": pack_words(rows.pieces),
        "aliases": pack_words(list(rows.aliases)),
        "alias_rows": np.array(list(rows.aliases.values()), np.int32),
        "table": quantised,
        "scales": scales,
        "sounds": np.random.default_rng(0).choice(signs, (SKELETON_ROWS, fit.WIDTH)),
        "loudness": vocabulary.loudness(rows.shares, _EACH_EXTRA_PIECE * typical),
    }
    settings = {"split_loudness": _EACH_EXTRA_PIECE * typical, "number_loudness": _NUMBER * typical}
    return Model("static", card, settings, arrays)


def main() -> None:
    data = OpenData.from_arguments(__doc__)
    plain, parallel = corpus.sentences(data), comments("train")
    words = {
        name: corpus.word_counts(data, name, plain.get(name, [])) for name in vocabulary.ENCODED
    }
    rows = vocabulary.choose(words, corpus.romanised_counts(parallel), data)

    # Every form of a written comment learns the vector of its English form.
    sources = [(text, name, [text]) for name, texts in plain.items() for text in texts]
    sources += [(row["en"], "en", [row[form] for form in FORMS if form in row]) for row in parallel]
    encoded, languages, versions = zip(*sources, strict=True)
    alone, targets = fit.starting_point(
        rows, fit.centred(labse.vectors(encoded), np.array(languages))
    )
    batch = Batch([text for texts in versions for text in texts])
    pieces = counts(*rows.vocabulary().split(batch.key_list), len(rows.pieces))
    targets = np.repeat(targets.astype(np.float32), list(map(len, versions)), axis=0)
    table = fit.fit(rows, alone, batch_counts(batch) @ pieces, targets)
    card = data.card(_SUMMARY, LABSE, WORDFREQ, WRITTEN)
    model = _model(rows, _on_released_axes(rows.pieces, table), card)

    card.quality.update(translations_found(data, static.StaticVectors(model), ["kn", "hi"]))
    print(card.quality)
    model.save(SHIPPED / "static")


if __name__ == "__main__":
    main()
