"""Train the model that knows text typed in legacy fonts."""

import random
import re
import string
from collections import Counter
from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from wordfreq import top_n_list

from tatparya.models.folder import SHIPPED, Model
from tatparya.tasks.legibility import LEGACY, faults, fonts, pairs_of
from tatparya.text.tokens import Batch
from training.data import comments, written
from training.keywords import documents
from training.language_sets import foreign
from training.legacy_fonts.layouts import FONTS, invented
from training.legacy_fonts.sets import damaged, sound
from training.marked import marked_comments
from training.open_data import WORDFREQ, WRITTEN, OpenData

_LATIN = [
    "tags/english-ewt",
    "sentiment/tweeteval",
    "sentiment/goemotions",
    "topics/sib200-en",
    "sentiment/hinglish-sentimix",
    "sentiment/kannada-codemix",
    "aspects/mabsa-en",
]
_OTHER_LANGUAGES = "ca cs da de es fi fr hu is it lt lv nb nl pl pt ro sh sk sl sv tr vi"
_NOT_LATIN = re.compile("[^ -\u024f\u1e00-\u2122]")
_NOT_INDIC = re.compile("[A-Za-z]+")
_LINK = re.compile(r"http\S+|[@#]\w+")
_TELLING = 20
_LAYOUTS = "Model-written layouts of Kruti Dev, Shree-Lipi, Shusha, APS and Nudi, and invented ones"


def _words(sets: list[list[str]], each: int, chance: random.Random) -> Counter[str]:
    texts = (text for texts in sets for text in chance.sample(texts, min(len(texts), each)))
    return Counter(word for text in texts for word in text[:600].split())


def _legacy(data: OpenData, chance: random.Random) -> Counter[str]:
    indic = {code: _words([data.prose(code)], 12_000, chance) for code in ("hi", "kn")}
    found: Counter[str] = Counter()
    layouts = [(language, typed, 12_000) for language, typed in FONTS.values()]
    layouts += [("hi", invented(chance), 300) for _ in range(100)]
    common = {language: words.most_common(12_000) for language, words in indic.items()}
    for language, typed, size in layouts:
        for word, count in chance.sample(common[language], size):
            found[typed(_NOT_INDIC.sub("", word))] += count if size > 1000 else 1
    return found


def _ordinary(data: OpenData, chance: random.Random) -> Counter[str]:
    found = _words(list(map(data.train_texts, _LATIN)), 6000, chance)
    texts = [text for texts in foreign(data, "train").values() for text in texts]
    texts += [row["text"] for row in written("other-languages.tsv")]
    texts += [text for row in comments("train") for text in row.values()]
    texts += [comment.text for comment in marked_comments("train")]
    texts += [row["text"] for row in documents.own()]
    for name in ("hi", "kn"):
        rows = chance.sample(data.rows(f"translit/aksharantar-{name}", "train"), 8000)
        texts += [row["roman"] for row in rows]
    texts += [word for code in _OTHER_LANGUAGES.split() for word in top_n_list(code, 1500)]
    found.update(word for text in texts for word in text.split())
    # Shouting, mocking case, missing spaces and codes are odd, but are what was typed.
    plain = [word for word in found if not _NOT_LATIN.search(word)]
    for word, other in zip(chance.sample(plain, 12_000), chance.sample(plain, 12_000), strict=True):
        mocking = "".join(chance.choice([c, c.upper()]) for c in word)
        code = "".join(chance.choices(string.ascii_letters + string.digits * 2, k=len(word)))
        joined = word + chance.choice(",.;/-_(&") + other
        found.update([word.upper(), word.title()])
        found[chance.choice([mocking, code, joined, word + other.title()])] += 1
    return found


def fit(legacy: Counter[str], ordinary: Counter[str]) -> dict[str, np.ndarray]:
    rows = [
        (word, label, count)
        for label, words in enumerate((ordinary, legacy))
        for word, count in words.items()
        if word and not _NOT_LATIN.search(word) and not re.search(r"\s|^[@#]\w|^http", word)
    ]
    words, labels, counts = zip(*rows, strict=True)
    found = fonts.words_of(words)
    columns = found.features.T.ravel()
    starts = np.append(found.starts * len(found.features), len(columns))
    matrix = csr_array((np.ones(len(columns)), columns, starts), (len(words), 2**fonts.BITS))
    model = LogisticRegression(C=0.3, fit_intercept=False, max_iter=200)
    weights = model.fit(matrix, labels, np.sqrt(counts)).coef_[0]
    scale = np.abs(weights).max() / 127
    return {"features": np.rint(weights / scale).astype(np.int8), "scale": np.array([scale])}


def telltales(data: OpenData, chance: random.Random) -> np.ndarray:
    """The pairs of ASCII characters that some font has far more often than ordinary text."""

    def shares(texts: Iterable[str]) -> np.ndarray:
        pairs = pairs_of(" ".join(texts).encode())
        return np.bincount(pairs, minlength=2**16) / len(pairs)

    hindi = chance.sample(data.prose("hi"), 3000)
    latin = [[_LINK.sub("", text) for text in data.train_texts(name)[:5000]] for name in _LATIN]
    legacy = np.max(
        [shares(map(typed, hindi)) for language, typed in FONTS.values() if language == "hi"],
        axis=0,
    )
    found = np.flatnonzero(legacy > _TELLING * np.max(list(map(shares, latin)), axis=0) + 1e-4)
    return found[found & 0x8080 == 0].astype(np.uint16)


def main() -> None:
    data, chance = OpenData.from_arguments(__doc__), random.Random(0)
    arrays = fit(_legacy(data, chance), _ordinary(data, chance))
    arrays["telltales"] = telltales(data, chance)
    summary = "Knows Hindi and Kannada that were typed in a legacy font"
    card = data.card(summary, _LAYOUTS, WRITTEN, WORDFREQ)
    model = Model("legacy-fonts", card, arrays=arrays)
    model.save(SHIPPED / "legacy-fonts")  # It is measured as it is shipped.
    sets = {
        name: texts for name, (status, texts) in damaged(data, "dev").items() if status == LEGACY
    }
    sets["sound text"] = [text for texts in sound(data, "dev").values() for text in texts]
    for name, texts in sets.items():
        share = len(faults(Batch(texts))) / len(texts)
        card.quality[f"dev percent called unreadable: {name}"] = round(100 * share, 1)
    model.save(SHIPPED / "legacy-fonts")


if __name__ == "__main__":
    main()
