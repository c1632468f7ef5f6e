"""What a user's examples teach: linear models on top of the networks, which stay as they are.

Each token's new scores come from the networks' scores, the plain network's state and the words
around it. Its place in a term also depends on the place of the token before.
"""

from dataclasses import dataclass

import numpy as np

from tatparya.models.algebra import softmax
from tatparya.models.folder import named, part
from tatparya.models.hashed_linear import HashedLinear, counted, neighbours
from tatparya.models.hashes import common
from tatparya.models.recurrent import Inputs, padded
from tatparya.tasks.aspects.result import BEGINS, OUTSIDE, PLACE, POLARITY
from tatparya.text.characters import bounds_of

# Smaller features are penalised more, so the networks' scores count most where examples are few.
_STATE_SCALE, _WORD_SCALE = 0.3, 0.4
_ANCHOR_WEIGHT = 30
_TERM_BONUS = 0.6  # The likeliest path has fewer terms than give the best F1.


@dataclass(frozen=True)
class Tuning:
    of_scores: np.ndarray  # questions x answers x answers
    of_states: np.ndarray  # width x 6
    of_words: HashedLinear
    transitions: np.ndarray  # the place before x places

    @classmethod
    def fit(
        cls, inputs: Inputs, scores: np.ndarray, states: np.ndarray, targets: np.ndarray
    ) -> "Tuning":
        """`scores` and `targets` are tokens x (PLACE, POLARITY) x 3."""
        from scipy.sparse import csr_array, hstack

        hashes = _words_around(inputs)
        known = common(hashes, np.arange(len(hashes)), fewest=1)[0]
        before = np.roll(targets[:, PLACE], 1, axis=0)
        before[bounds_of(inputs.lengths)[:-1]] = np.eye(3)[OUTSIDE]
        shared = [csr_array(_STATE_SCALE * states), _WORD_SCALE * counted(hashes, known)]
        learnt = []
        for question, seen in ((PLACE, before), (POLARITY, np.zeros_like(before))):
            own = csr_array(np.hstack([_centred(scores[:, question]), seen]))
            learnt.append(_regression(hstack([own, *shared], "csr"), targets[:, question]))
        weights, bias = (np.hstack(each) for each in zip(*learnt, strict=True))
        of_scores, transitions, of_states, of_words = np.split(weights, [3, 6, 6 + states.shape[1]])
        words = HashedLinear(known, csr_array(_WORD_SCALE * of_words), bias)
        by_question = np.stack(np.hsplit(of_scores, 2))
        return cls(by_question, _STATE_SCALE * of_states, words, transitions[:, :3])

    def apply(self, inputs: Inputs, scores: np.ndarray, from_states: np.ndarray) -> np.ndarray:
        """New scores. `from_states` is the plain network's states times `of_states`."""
        new = (from_states + self.of_words.scores(_words_around(inputs))).reshape(-1, 2, 3)
        new += np.einsum("tqa,qab->tqb", _centred(scores), self.of_scores)
        places = _viterbi(new[:, PLACE], self.transitions, inputs.lengths)
        new[:, PLACE] = np.where(places[:, None] == np.arange(3), 0, -np.inf)
        return new

    def arrays(self) -> dict[str, np.ndarray]:
        dense = {name: a.astype(np.float32) for name, a in vars(self).items() if name != "of_words"}
        return dense | named("words", self.of_words.arrays())

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> "Tuning":
        words = HashedLinear.from_arrays(part("words", arrays))
        return cls(arrays["of_scores"], arrays["of_states"], words, arrays["transitions"])


def _words_around(inputs: Inputs) -> np.ndarray:
    own = inputs.features[inputs.kinds]
    return np.hstack([own, *(neighbours(own[:, :1], inputs.lengths, step) for step in (-1, 1))])


def _centred(scores: np.ndarray) -> np.ndarray:
    return scores - scores.mean(axis=-1, keepdims=True)


def _regression(features: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Logistic weights and biases. The first three features are the networks' scores.

    Made-up rows in which those scores are right anchor it to the networks, and give it every class.
    """
    from scipy.sparse import csr_array, vstack
    from sklearn.linear_model import LogisticRegression

    sure = _centred(3 * np.eye(3))
    anchors = csr_array(sure)
    anchors.resize(3, features.shape[1])
    targets = np.vstack([targets, _ANCHOR_WEIGHT * softmax(sure)])
    rows, answers = targets.nonzero()
    examples = vstack([features, anchors], "csr", np.float32)[rows]
    fitted = LogisticRegression(max_iter=1000, tol=3e-4)
    fitted.fit(examples, answers, targets[rows, answers])
    return fitted.coef_.T, fitted.intercept_


def _viterbi(scores: np.ndarray, transitions: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Each token's place on its passage's likeliest path."""
    steps = np.log(softmax(scores[:, None] + transitions) + 1e-9)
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
