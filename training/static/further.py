"""Add the further languages' rows to the shipped static vectors, whose own rows stay as they are.

LaBSE's vectors are mapped onto the axes of the first languages' rows. Encoding takes about half
an hour the first time.
"""

from collections import Counter
from dataclasses import replace

import numpy as np
from sklearn.linear_model import Ridge

from tatparya.lang import LANGUAGES
from tatparya.models import static
from tatparya.models.algebra import unit
from tatparya.models.folder import SHIPPED, Model, pack_words, quantise, unpack_words
from tatparya.models.ngrams import batch_counts
from tatparya.models.runs import counts
from tatparya.text.tokens import Batch
from training import labse
from training.marked import twins
from training.open_data import FURTHER, LABSE, WORDFREQ, WRITTEN, OpenData
from training.static import corpus, fit, further_rows
from training.static.retrieval import translations_found
from training.static.vocabulary import Rows, loudness

_LEVELS = 3  # few, for the wheel's size
_PER_ROW = ("table", "scales", "loudness")
_TWIN_REPEATS, _COMMONEST = 2, 9000


def _core(model: Model) -> static.StaticVectors:
    """The shipped vectors without any further rows."""
    arrays = dict(model.arrays)
    rows, aliases = model.settings.get("core", (None, None))
    arrays |= {name: arrays[name][:rows] for name in _PER_ROW}
    arrays["pieces"] = pack_words(unpack_words(arrays["pieces"])[:rows])
    arrays["aliases"] = pack_words(unpack_words(arrays["aliases"])[:aliases])
    arrays["alias_rows"] = arrays["alias_rows"][:aliases]
    return static.StaticVectors(replace(model, arrays=arrays))


def _mapping(given: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    return Ridge(0.5, fit_intercept=False).fit(given, wanted).coef_.T.astype(np.float32)


def _text_mapping(data: OpenData, core: static.StaticVectors) -> np.ndarray:
    plain = [(text, name) for name, texts in corpus.sentences(data).items() for text in texts]
    texts, languages = zip(*plain, strict=True)
    given = fit.centred(labse.vectors(texts), np.array(languages))
    return _mapping(given, core.encode(Batch(texts)))


def _word_mapping(core: static.StaticVectors) -> tuple[np.ndarray, float]:
    """From a Hindi or Kannada word's vector to its row, and the usual length of such a row."""
    pieces = unpack_words(core.model.arrays["pieces"])
    places, languages = [], []
    for code in ("hi", "kn"):
        own = [at for at, piece in enumerate(pieces) if LANGUAGES[code].script.has(piece[0])]
        places += own[:18_000]
        languages += [code] * 18_000
    given = fit.centred(labse.vectors([pieces[at] for at in places]), np.array(languages))
    rows = core.rows(np.array(places))
    return _mapping(given, unit(rows)), float(np.median(np.linalg.norm(rows, axis=1)))


def _sources(data: OpenData) -> list[tuple[str, str, str]]:
    """Each text, the one whose vector it learns, and the language of that."""
    found = []
    for code in FURTHER:
        found += [(text, text, code) for text in corpus.further_sentences(data, code)]
    for native, roman in twins("train") * _TWIN_REPEATS:
        found += [(text, native.text, native.form) for text in (native.text, roman.text)]
    return found


def _fitted(data: OpenData, core: static.StaticVectors, rows: Rows) -> np.ndarray:
    by_word, length = _word_mapping(core)
    vectors = fit.centred(rows.vectors, rows.languages)
    axes = np.linalg.svd(vectors[::10], full_matrices=False)[2][: fit.INNER - fit.WIDTH]
    alone = np.hstack([unit(vectors @ by_word), vectors @ axes.T])
    texts, encoded, languages = zip(*_sources(data), strict=True)
    targets = fit.centred(labse.vectors(encoded), np.array(languages))
    targets = unit(targets @ _text_mapping(data, core))
    batch, first = Batch(texts), len(core)
    vocabulary = further_rows.vocabulary(core, rows)
    pieces = batch_counts(batch) @ counts(*vocabulary.split(batch.key_list), first + len(alone))
    fixed = pieces[:, :first] @ core.rows(np.arange(first)) / length
    table = fit.fit(rows, alone, pieces[:, first:], targets, fixed.astype(np.float32))
    for code in FURTHER:
        own = rows.languages == code
        table[own] /= np.median(np.linalg.norm(table[own][:_COMMONEST], axis=1))
    return table * length


def main() -> None:
    data = OpenData.from_arguments(__doc__)
    core = _core(static.vectors().model)
    rows = further_rows.choose(data, core)
    print(Counter(rows.languages.tolist()), f"{len(rows.aliases):,} aliases")
    table, scales = quantise(_fitted(data, core, rows), _LEVELS)
    old, settings = core.model.arrays, core.model.settings
    added = {
        "table": table,
        "scales": scales.astype(np.float16).astype(np.float32),
        "loudness": loudness(rows.shares, settings["split_loudness"]),
        "alias_rows": np.array(list(rows.aliases.values()), np.int32),
    }
    arrays = old | {name: np.concatenate([old[name], more]) for name, more in added.items()}
    arrays["pieces"] = pack_words(unpack_words(old["pieces"]) + rows.pieces)
    arrays["aliases"] = pack_words(unpack_words(old["aliases"]) + list(rows.aliases))
    card = data.card(
        "Word vectors shared by all languages, native or romanised", LABSE, WORDFREQ, WRITTEN
    )
    card = replace(card, data=list(dict.fromkeys(core.model.card.data + card.data)))
    sizes = {"core": [len(core), len(old["alias_rows"])]}
    model = Model(static.KIND, card, settings | sizes, arrays)
    card.quality.update(
        translations_found(data, static.StaticVectors(model), ["kn", "hi", *FURTHER])
    )
    print(card.quality)
    model.save(SHIPPED / static.KIND)


if __name__ == "__main__":
    main()
