"""Distil the static vectors from LaBSE. Encoding takes about 20 minutes the first time."""

import numpy as np

from tatparya.lang import FORMS
from tatparya.models.folder import SHIPPED, Card, Model, pack_words, quantise
from tatparya.models.ngrams import batch_counts
from tatparya.models.phonetics import SKELETON_ROWS
from tatparya.models.runs import counts
from tatparya.models.static import StaticVectors
from tatparya.text.tokens import Batch
from training import labse
from training.data import Data, comments
from training.romanise import Romaniser
from training.static import corpus, fit, vocabulary
from training.static.retrieval import found_first

_LEVELS = 20
# Lengths of a word's sound vector, as shares of a typical row's length.
_RARE_WORD, _EACH_EXTRA_PIECE, _NUMBER = 0.3, 0.2, 0.7
CARD = Card(
    summary="Word vectors shared by Hindi, Kannada and English, native or romanised",
    data=[
        "Distilled from LaBSE (Feng and others, 2022; Apache-2.0)",
        "Kannada Wikipedia and the Dakshina lexicons (Roark and others, 2020; CC BY-SA 4.0)",
        "iNLTK Kannada headlines (Arora; CC BY-SA 4.0); Aksharantar (AI4Bharat; CC0, CC BY)",
        "UD English EWT (CC BY-SA 4.0); SemCor (Princeton); TweetEval (Barbieri and others, 2020)",
        "Tesseract word lists (Apache-2.0); word counts, and nothing else, from other public sets",
        "Model-written comments in the five forms",
    ],
    terms="CC BY-SA 4.0",
)


def _model(rows: vocabulary.Rows, table: np.ndarray) -> Model:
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
        "loudness": (_RARE_WORD * typical * 1e-5 / (1e-5 + rows.shares)).astype(np.float16),
    }
    settings = {"split_loudness": _EACH_EXTRA_PIECE * typical, "number_loudness": _NUMBER * typical}
    return Model("static", CARD, settings, arrays)


def main() -> None:
    data = Data.from_arguments(__doc__)
    plain, parallel = corpus.sentences(data), comments("train")
    words = {
        name: corpus.word_counts(data, name, plain.get(name, [])) for name in vocabulary.ENCODED
    }
    rows = vocabulary.choose(words, corpus.romanised_counts(parallel), Romaniser(data))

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
    model = _model(rows, fit.fit(rows, alone, batch_counts(batch) @ pieces, targets))

    vectors = {}
    for name in ("en", "hi", "kn"):
        dev = [
            row for split in ("train", "dev") for row in data.rows(f"topics/sib200-{name}", split)
        ]
        texts = [row["text"] for row in sorted(dev, key=lambda row: row["id"])]
        vectors[name] = StaticVectors(model).encode(Batch(texts))
    for a, b in (("en", "kn"), ("en", "hi"), ("hi", "kn")):
        CARD.quality[f"dev: translation found among 800 of SIB-200, {a}-{b}"] = round(
            found_first(vectors[a], vectors[b]), 1
        )
    print(CARD.quality)
    model.save(SHIPPED / "static")


if __name__ == "__main__":
    main()
