"""A user's aspect model: linear models on top of the reader, or of the reader and the teacher.

One gives each token's polarity. The other gives its place in a term, given the place before it.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.migrations import aspect_lstm
from tatparya.models import reader
from tatparya.models.algebra import softmax, unit
from tatparya.models.blas import one_thread
from tatparya.models.folder import Model, cached_load
from tatparya.models.hashed_linear import counted, neighbours, shifted
from tatparya.models.reading import COLUMNS, Reading, passage_lengths
from tatparya.models.runs import padded
from tatparya.models.word_features import WHOLE, word_features
from tatparya.tasks import language
from tatparya.tasks.reading import teacher_logits
from tatparya.text.characters import bounds_of
from tatparya.text.lazy import lazy
from tatparya.text.tokens import Batch, batches
from tatparya.text.words import Words

if TYPE_CHECKING:
    from tatparya.models.teacher import Teacher

KIND, TEACHER = "aspects", "teacher"
OUTSIDE, BEGINS, CONTINUES = range(3)
WEIGHTS = {False: "weights", True: "accurate weights"}
# Smaller features are penalised more, so the logits count most where examples are few.
_STATE_SCALE, _VECTOR_SCALE, SPELLING_SCALE = 0.15, 2.0, 0.5
_TERM_BONUS = 0.6  # The likeliest path has fewer terms than give the best F1.
_CHARACTERS_AT_ONCE = 100_000


@dataclass(frozen=True)
class AspectModel:
    """A trained model. Pass it, or the folder it is saved in, as `aspects`'s `model`."""

    model: Model

    @staticmethod
    def load(folder: str | Path) -> "AspectModel":
        return _load(folder)

    def save(self, folder: str | Path) -> None:
        self.model.save(folder)

    def __reduce__(self) -> tuple[Any, ...]:
        return AspectModel, (self.model,)  # without the open graphs

    def logits(self, batch: Batch, accurate: bool) -> np.ndarray:
        """For each token, the three logits for `terms` and then the three for `polarity`."""
        has_accurate = self._lstm.has_accurate if self._lstm else TEACHER in self.model.settings
        if accurate and not has_accurate:
            raise TatparyaError("this aspect model was trained without the accurate option")
        found = []
        for some in batches(batch.texts, _CHARACTERS_AT_ONCE, _CHARACTERS_AT_ONCE):
            if len(some.ids):
                with one_thread():
                    found.append(self._logits(some, bool(accurate)))
        return np.concatenate(found)

    def _logits(self, batch: Batch, accurate: bool) -> np.ndarray:
        if self._lstm:
            return self._lstm.logits(batch, language.identify(batch) if accurate else None)
        dense = features(batch, self._reader, self._teacher if accurate else None)
        sparse = SPELLING_SCALE * counted(spellings(batch), self.model.arrays["spellings"])
        weights = self.model.arrays[WEIGHTS[accurate]]
        of_dense, of_sparse, transitions = np.split(weights, [dense.shape[1], -3])
        logits = dense @ of_dense + sparse @ of_sparse
        places = viterbi(logits[:, :3], transitions[:, :3], batch.shared(passage_lengths))
        logits[:, :3] = np.where(places[:, None] == np.arange(3), 0, -np.inf)
        return logits

    @lazy
    def _lstm(self) -> aspect_lstm.Networks | None:
        return aspect_lstm.Networks(self.model) if aspect_lstm.holds_lstm(self.model) else None

    @lazy
    def _reader(self) -> reader.Reader:
        return reader.unpack(self.model.settings, self.model.arrays)

    @lazy
    def _teacher(self) -> "Teacher":
        from tatparya.models.teacher import Teacher

        return Teacher(self.model.carried(TEACHER))


@cached_load
def _load(folder: Path) -> AspectModel:
    return AspectModel(Model.load(folder, KIND))


def features(batch: Batch, own: reader.Reader, adapted: "Teacher | None") -> np.ndarray:
    """A row for each token. It begins with the `terms` and `polarity` logits, each centred."""
    logits = np.empty((len(batch.ids), COLUMNS), np.float32)
    states = np.empty((len(batch.ids), own.width), np.float32)
    for tokens, *found in own.passes(batch):
        logits[tokens], states[tokens] = found
    readings = [Reading(batch, logits)]
    if adapted:
        everything = np.ones(len(batch), bool)
        readings.insert(0, Reading(batch, teacher_logits(batch, everything, adapted)))
    heads = [reading.head(name) for reading in readings for name in ("terms", "polarity")]
    columns = [head - head.mean(axis=1, keepdims=True) for head in heads]
    roles = np.hstack([softmax(heads[0]), softmax(readings[-1].head("classes"))])
    columns += [shifted(roles, batch.lengths, offset) for offset in (1, 0, -1)]
    vectors = _VECTOR_SCALE * unit(batch.shared(own.vectors.words))
    return np.hstack([*columns, _STATE_SCALE * states, vectors[batch.ids]], dtype=np.float32)


def spellings(batch: Batch) -> np.ndarray:
    """For each token, hashes of its spelling and of the words beside it."""
    typed, ids = batch.spellings
    hashes = word_features(Words(typed, ids, batch.lengths))[ids]
    beside = [neighbours(hashes[:, [WHOLE]], batch.lengths, step) for step in (-1, 1)]
    return np.hstack([hashes, *beside])


def viterbi(logits: np.ndarray, transitions: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Each token's place on its passage's likeliest path."""
    steps = np.log(softmax(logits[:, None] + transitions) + 1e-9)
    steps[..., BEGINS] += _TERM_BONUS
    tokens, real = padded(bounds_of(lengths)[:-1], lengths)
    # From each place before a token: the best total of the rest, and the place that gives it.
    rest, choices = np.zeros((len(lengths), 3)), []
    for at, inside in zip(tokens[::-1], real[::-1], strict=True):
        totals = steps[at] + rest[:, None]
        rest = totals.max(axis=2) * inside[:, None]
        choices.append(totals.argmax(axis=2))
    path = [np.full(len(lengths), OUTSIDE)]
    for choice in reversed(choices):
        path.append(choice[np.arange(len(lengths)), path[-1]])
    return np.array(path[1:]).T[real.T]
