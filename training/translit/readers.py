"""One reader for each language."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from tatparya.lang import LANGUAGES
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.window import Window
from tatparya.tasks.translit.decoding import NgramModel, letter_features
from tatparya.tasks.translit.latin import KIND, Transliterator
from tatparya.text.scripts import to_roman
from training import window
from training.data import written
from training.marked import twin_words
from training.open_data import FURTHER, IN_WORDFREQ, WORDFREQ, WRITTEN, OpenData
from training.translit import words
from training.translit.align import align
from training.window import UNLABELLED, Plan

Pair = tuple[str, str]
LABELS = 160
COMMON_WORDS = 1000
PLAN = Plan(
    layers=4, epochs=4, items_a_step=1500, rate=0.006, dropout=0.05, feature_dropout=0.15, fewest=12
)
# The wheel has less room for the further languages, so they forget more of what is rare.
_FURTHER_PLAN = replace(PLAN, fewest=30, epochs=6)
_FEWEST_SOUNDS = {"hi": 3, "kn": 4} | dict.fromkeys(FURTHER, 3) | {"mr": 2, "gu": 2}


# These have little text, and share many words with Hindi.
_NEAR_HINDI, _HINDI_WORDS = ("mr", "gu"), 25_000


def fit_network(pairs: list[Pair], plan: Plan) -> tuple[Window, np.ndarray]:
    aligned = align([(roman, words.sounds_of(native)) for roman, native in pairs])
    romans = [roman for (roman, _), chunks in zip(pairs, aligned, strict=True) if chunks]
    flat = [chunk for chunks in aligned if chunks for chunk in chunks]
    numbers = {chunk: n for n, (chunk, _) in enumerate(Counter(flat).most_common(LABELS))}
    labels = np.array([numbers.get(chunk, UNLABELLED) for chunk in flat])
    network = window.fit(*letter_features(romans), labels, plan)
    return Window.from_arrays(network.arrays()), np.array(list(numbers), object)


def fit_weights(reader: Transliterator, pairs: list[Pair]) -> np.ndarray:
    """The weights under which the right reading is likeliest among the hypotheses."""
    answers = defaultdict(set)
    for roman, native in pairs:
        answers[roman].add(words.sounds_of(native))
    blocks, romans, right = [], [], []
    for group, hypotheses in reader.hypotheses(answers):
        blocks.append(reader.features(hypotheses))
        romans += [group[word] for word in hypotheses.words]
        right += [
            s in answers[group[w]] for w, s in zip(hypotheses.words, hypotheses.sounds, strict=True)
        ]
    features, ids = np.vstack(blocks), np.unique(romans, return_inverse=True)[1]
    reachable = np.bincount(ids, right) > 0

    def loss(weights: np.ndarray) -> float:
        scores = features @ weights
        best = np.full(len(reachable), -np.inf)
        np.maximum.at(best, ids, scores)
        powers = np.exp(scores - best[ids])
        shares = np.bincount(ids, powers * mask) / np.bincount(ids, powers)
        return -np.log(shares[reachable] + 1e-4).mean()

    mask = np.array(right)
    return minimize(loss, np.eye(features.shape[1])[0], method="L-BFGS-B").x


def common_words(pairs: list[Pair], frequencies: Counter[str], language: str) -> dict[str, str]:
    """Spellings of the commonest words. Where two share one, the commoner has it."""
    spellings = defaultdict(list)
    for roman, native in pairs:
        spellings[native].append(roman)
    common = {
        roman: native
        for native, _ in reversed(frequencies.most_common(COMMON_WORDS))
        for roman in (to_roman(native, LANGUAGES[language]), *spellings[native])
        if roman.isalpha()
    }
    # A twin's spelling is common if it is seen twice, and stands for its usual word.
    for (roman, native), count in reversed(twin_words(language).most_common()):
        if count > 1 and words.is_pair(roman, native, language):
            common[roman] = native
    for row in written(f"spellings/{language}.tsv"):
        common |= dict.fromkeys(row["roman"].split(), row["native"])
    return dict(sorted(common.items()))


def language_model(pairs: list[Pair], frequencies: Counter[str], fewest: int) -> NgramModel:
    by_sounds: Counter[str] = Counter()
    for native, count in (frequencies | Counter({native for _, native in pairs})).items():
        by_sounds[words.sounds_of(native)] += count
    return NgramModel.of(by_sounds, fewest)


def top_one(reader: Transliterator, pairs: list[Pair]) -> float:
    found = reader.read(roman for roman, _ in pairs)
    return 100 * sum(found[roman] == native for roman, native in pairs) / len(pairs)


def train(data: OpenData, language: str) -> None:
    pairs, frequencies = words.training_pairs(data, language), words.frequencies(data, language)
    dev = list(words.pairs(data, "dakshina", language, "dev"))
    kindred = Counter[str]()
    if language in _NEAR_HINDI:
        kindred.update(word for word, _ in words.frequencies(data, "hi").most_common(_HINDI_WORDS))
    reader = Transliterator(
        language,
        *fit_network(pairs, _FURTHER_PLAN if language in FURTHER else PLAN),
        language_model(pairs, frequencies | kindred, _FEWEST_SOUNDS[language]),
        np.zeros(0),
        common_words(pairs, frequencies, language),
    )
    reader = replace(reader, weights=fit_weights(reader, dev))
    quality = {"dev top-1": round(top_one(reader, dev), 1)}
    print(language, quality)
    name = LANGUAGES[language].name
    card = data.card(
        f"Everyday roman to {name}", WRITTEN, *[WORDFREQ] * (language in IN_WORDFREQ + _NEAR_HINDI)
    )
    card.quality.update(quality)
    Model(KIND, card, arrays=reader.arrays()).save(SHIPPED / f"translit-{language}")
