"""BiLSTM and CNN-BiLSTM networks with attention, run without torch.

Chandrasekaran and others, IJECE 14(6), 2024, doi:10.11591/ijece.v14i6.pp6786-6796.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.lang import word_list
from tatparya.models import static
from tatparya.models.algebra import sigmoid, softmax
from tatparya.models.folder import SHIPPED, Model, pack_words, unpack_words
from tatparya.models.recurrent import bilstm
from tatparya.text.stems import stems
from tatparya.text.tokens import Batch

BILSTM, CNN = METHODS = ("bilstm-attention", "cnn-bilstm-attention")
WINDOW = 50
FILTERS, FILTER_WIDTH = 32, 5
UNITS = 128
DENSE = (256, 128)
_STATIC_LENGTH = 6  # about that of a GloVe vector
_WINDOWS_AT_ONCE = 128


def shapes(method: str, inputs: int) -> dict[str, tuple[int, ...]]:
    """The shape of every trained array, for word vectors of `inputs` numbers."""
    convolution = {"filters": (FILTER_WIDTH, inputs, FILTERS), "filters_bias": (FILTERS,)}
    return (convolution if method == CNN else {}) | {
        "kernels": (2, FILTERS if method == CNN else inputs, 4 * UNITS),
        "loops": (2, UNITS, 4 * UNITS),
        "biases": (2, 1, 4 * UNITS),
        "attention": (UNITS, 1),
        "attention_bias": (1,),
        "first": (UNITS, DENSE[0]),
        "first_bias": (DENSE[0],),
        "second": DENSE,
        "second_bias": (DENSE[1],),
        "output": (DENSE[1], 1),
        "output_bias": (1,),
    }


def reach(method: str) -> int:
    """How many words one step of the LSTM sees."""
    return FILTER_WIDTH if method == CNN else 1


def stems_of(batch: Batch) -> tuple[list[str], np.ndarray]:
    """The distinct stems, and each key's place among them: -1 for punctuation and stop words."""
    english = word_list("joiners", "en") | word_list("toneless", "en")
    stop = batch.among(english | word_list("stop", "hi", "kn"))
    kept = np.flatnonzero(batch.matches(r"[\pL\pN\p{So}]") & ~stop)
    numbers: dict[str, int] = {}
    places = np.full(len(stop), -1)
    found = stems(batch.key_list[key] for key in kept.tolist())
    places[kept] = [numbers.setdefault(stem, len(numbers)) for stem in found]
    return list(numbers), places


class Windows(NamedTuple):
    """The kept words, end to end; each text is cut evenly into runs of at most `WINDOW`."""

    stems: list[str]
    tokens: np.ndarray  # each word's place among the batch's tokens
    words: np.ndarray  # each word's place among the stems
    rows: np.ndarray  # each window's text
    starts: np.ndarray
    lengths: np.ndarray

    @classmethod
    def of(cls, batch: Batch) -> "Windows":
        found, places = stems_of(batch)
        tokens = np.flatnonzero(places[batch.ids] >= 0)
        sizes = np.bincount(batch.rows[tokens], minlength=len(batch))
        counts = -(-sizes // WINDOW)
        rows = np.repeat(np.arange(len(batch)), counts)
        nth = np.arange(len(rows)) - (np.cumsum(counts) - counts)[rows]
        lengths = (sizes[rows] + nth) // counts[rows]
        starts = np.cumsum(lengths) - lengths
        return cls(found, tokens, places[batch.ids[tokens]], rows, starts, lengths)

    def padded(self, chosen: np.ndarray, least: int) -> tuple[np.ndarray, np.ndarray]:
        """Some windows as rows of places among the kept words, and where those are real."""
        along = np.arange(max(least, self.lengths[chosen].max()))
        real = along < self.lengths[chosen, None]
        return (self.starts[chosen, None] + along) * real, real


class StemVectors:
    """Frozen vectors for `stems`: a `table` from a GloVe file, or the static ones of `words`."""

    def __init__(
        self, arrays: dict[str, np.ndarray], carried: static.StaticVectors | None = None
    ) -> None:
        self.arrays, self._carried = arrays, carried
        self.own = "table" in arrays
        self.width = arrays["table"].shape[1] if self.own else self.source.width
        self.rows = {stem: row for row, stem in enumerate(unpack_words(arrays["stems"]))}
        self.words = [] if self.own else unpack_words(arrays["words"])

    @property
    def source(self) -> static.StaticVectors:
        return self._carried or static.vectors()

    @classmethod
    def learnt_from(cls, batch: Batch) -> "StemVectors":
        """Static vectors, where each stem stands for its commonest word in the batch."""
        found, places = stems_of(batch)
        counts, words = np.bincount(batch.ids).tolist(), dict[str, str]()
        for key in sorted(
            np.flatnonzero(places >= 0), key=lambda k: (-counts[k], batch.key_list[k])
        ):
            words.setdefault(found[places[key]], batch.key_list[key])
        words = {stem: word for stem, word in words.items() if stem != word}
        return cls({"stems": pack_words(list(words)), "words": pack_words(list(words.values()))})

    def of(self, found: list[str]) -> np.ndarray:
        """A vector for each stem; zeros for one that a GloVe file lacks."""
        if not self.own:
            words = [self.words[self.rows[stem]] if stem in self.rows else stem for stem in found]
            return (_STATIC_LENGTH * self.source.encode(Batch(words))).astype(np.float32)
        rows = np.array([self.rows.get(stem, -1) for stem in found], np.int64)
        return self.arrays["table"][rows] * (self.arrays["scales"][rows] * (rows >= 0))[:, None]


class AttentionNetwork:
    def __init__(self, model: Model) -> None:
        self.method = model.kind
        carried = None
        if static.KIND in model.settings:
            carried = static.StaticVectors(model.carried(static.KIND))
        self.vectors = StemVectors(model.arrays, carried)
        self.weights = {
            name: model.arrays[name].astype(np.float32).reshape(shape)
            for name, shape in shapes(self.method, self.vectors.width).items()
        }

    def predict(self, batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        windows = Windows.of(batch)
        probabilities, attention = np.full(len(batch), 0.5), np.zeros(len(batch.ids))
        if not len(windows.rows):
            return probabilities, attention
        table = self.vectors.of(windows.stems)
        sizes = np.bincount(windows.rows, windows.lengths, len(batch))
        shares = windows.lengths / sizes[windows.rows]
        found = np.empty(len(shares))
        order = np.argsort(windows.lengths, kind="stable")
        for at in range(0, len(order), _WINDOWS_AT_ONCE):
            chosen = order[at : at + _WINDOWS_AT_ONCE]
            places, real = windows.padded(chosen, reach(self.method))
            found[chosen], weights = self._run(table[windows.words[places]] * real[..., None], real)
            attention[windows.tokens[places[real]]] = (weights * shares[chosen, None])[real]
        means = np.bincount(windows.rows, found * shares, len(batch))
        return np.where(sizes > 0, means, probabilities), attention

    def _run(self, words: np.ndarray, real: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each window's probability, and the attention paid to each of its words."""
        weights, width = self.weights, reach(self.method)
        count, time = len(words), words.shape[1] - width + 1
        if self.method == CNN:
            taps = (words[:, at : at + time] @ tap for at, tap in enumerate(weights["filters"]))
            words = np.maximum(sum(taps) + weights["filters_bias"], 0)
        lengths = np.maximum(real.sum(axis=1) - width + 1, 1)
        layer = weights["kernels"], weights["loops"], weights["biases"]
        states = np.add(*bilstm(*layer, words.swapaxes(0, 1), lengths)).swapaxes(0, 1)
        energies = self._dense("attention", states).reshape(count, time)
        attended = softmax(np.where(np.arange(time) < lengths[:, None], energies, -np.inf))
        state = (attended[:, None] @ states)[:, 0]
        for name in ("first", "second"):
            state = np.maximum(self._dense(name, state), 0)
        # A step's attention is shared equally by the words that it saw.
        spread = real * sum(np.pad(attended, ((0, 0), (at, width - 1 - at))) for at in range(width))
        probabilities = sigmoid(self._dense("output", state)[:, 0])
        return probabilities, spread / spread.sum(axis=1, keepdims=True)

    def _dense(self, layer: str, state: np.ndarray) -> np.ndarray:
        return state @ self.weights[layer] + self.weights[f"{layer}_bias"]


def check_method(method: str) -> None:
    if method not in METHODS:
        raise TatparyaError(f"there is no network {method!r}: choose from {', '.join(METHODS)}")


def _load(folder: Path, method: str) -> AttentionNetwork:
    model = Model.load(folder, method)
    try:
        return AttentionNetwork(model)
    except (KeyError, ValueError) as error:
        raise TatparyaError(f"the model in {folder} is damaged: {error!r}") from error


@cache
def _shipped(method: str) -> AttentionNetwork:
    return _load(SHIPPED / method, method)


def predict(
    batch: Batch, method: str, model: str | Path | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Each text's probability of sarcasm, and the attention paid to each of the batch's tokens.

    A text's weights add up to one. With no word left to read it gets 0.5 and no weights.
    """
    check_method(method)
    return (_shipped(method) if model is None else _load(Path(model), method)).predict(batch)
