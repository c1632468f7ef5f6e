"""Aspect models of releases up to 0.2.0: two-layer bidirectional LSTMs.

A folder holds its networks' weights, but their inputs came from models that are no longer shipped.
They are rebuilt here from the reader's named heads, so the answers are close to the old ones.
"""

import numpy as np

from tatparya.lang import word_list
from tatparya.models import reader, static
from tatparya.models.algebra import softmax, unit
from tatparya.models.folder import Model, part
from tatparya.models.hashes import Strings, mix, places
from tatparya.models.reading import ADJECTIVE, Reading, passage_lengths
from tatparya.models.recurrent import bilstm
from tatparya.models.runs import bag_sums, padded
from tatparya.text import surface
from tatparya.text.characters import bounds_of
from tatparya.text.sentences import boundaries
from tatparya.text.tokens import Batch

_PLAIN, _CONTEXTUAL = "plain", ("fresh", "adapted")  # The last two also read LaBSE's word states.
_CONTEXTUAL_SHARE = 0.8
_ENCODED_FORMS = ("hi", "kn", "en")
_LONGEST_PASSAGE, _PASSAGES_AT_ONCE = 72, 64
_PAUSES = frozenset(",;:")
_NEGATORS_REACH = 6


def holds_lstm(model: Model) -> bool:
    return {name.partition(".")[0] for name in model.arrays} in ({_PLAIN}, {_PLAIN, *_CONTEXTUAL})


class Networks:
    def __init__(self, model: Model) -> None:
        self.has_accurate = bool(part(_CONTEXTUAL[0], model.arrays))
        names = (_PLAIN, *_CONTEXTUAL) if self.has_accurate else (_PLAIN,)
        self._networks = {name: _Network(part(name, model.arrays)) for name in names}

    def logits(self, batch: Batch, forms: np.ndarray | None) -> np.ndarray:
        """For each token, the `terms` and the `polarity` logits.

        Given each text's form, it runs the accurate networks too.
        """
        hashes, lengths = _spellings(batch), passage_lengths(batch, _LONGEST_PASSAGE)
        inputs = np.hstack([_word_vectors(batch)[batch.ids], _analysis(batch)], dtype=np.float32)
        logits = self._networks[_PLAIN].logits(hashes, inputs, lengths)
        if forms is not None and (at := np.isin(forms, _ENCODED_FORMS)[batch.rows]).any():
            from tatparya.models.contextual import encoder

            words, lengths = (
                np.array(batch.tokens.listed(), object),
                lengths[at[lengths.cumsum() - 1]],
            )
            passages = [own.tolist() for own in np.split(words[at], lengths.cumsum()[:-1])]
            states = np.concatenate([rows[:-1] for rows in encoder().word_states(passages)])
            given = hashes[at], np.hstack([inputs[at], states]), lengths
            second = np.mean([self._networks[name].logits(*given) for name in _CONTEXTUAL], axis=0)
            logits[at] += _CONTEXTUAL_SHARE * (second - logits[at])
        return logits


class _Network:
    def __init__(self, arrays: dict[str, np.ndarray]) -> None:
        self.hashes = arrays["features"]
        self.vectors = arrays["vectors"] * arrays["step"].astype(np.float32)[:, None]
        self.entry, self.output, self.bias, *layers = (
            arrays[name].astype(np.float32)
            for name in ("entry", "output", "priors", "kernels", "loops", "biases")
        )
        self.layers = list(zip(*layers, strict=True))

    def logits(self, hashes: np.ndarray, inputs: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        spelling = bag_sums(places(self.hashes, hashes), self.vectors)
        states = np.hstack([spelling, inputs]) @ self.entry
        starts, order = bounds_of(lengths), lengths.argsort(kind="stable")
        for at in range(0, len(order), _PASSAGES_AT_ONCE):
            chosen = order[at : at + _PASSAGES_AT_ONCE]
            tokens, real = padded(starts[chosen], lengths[chosen])
            state = states[tokens]
            for layer, (kernels, loops, biases) in enumerate(self.layers):
                new = np.concatenate(bilstm(kernels, loops, biases, state, lengths[chosen]), axis=2)
                state = state + new if layer else new
            states[tokens[real]] = state[real]
        return states @ self.output + self.bias


def _word_vectors(batch: Batch) -> np.ndarray:
    """Each key's static vector, as a direction and a size."""
    vectors = batch.shared(static.vectors().words)
    return np.column_stack([8 * unit(vectors), np.log1p(np.linalg.norm(vectors, axis=1))])


def _spellings(batch: Batch) -> np.ndarray:
    """For each token, hashes of the word, its beginning, its endings and its shape."""
    words = Strings(batch.key_list)
    starts, ends = words.starts, words.ends
    columns = [words.whole(), words.hashes(starts, np.minimum(starts + 4, ends), 10)]
    columns += [words.hashes(np.maximum(ends - n, starts), ends, n) for n in (1, 2, 3, 4, 6)]
    kinds = 3 * batch.is_word + 6 * (words.codes[starts] >> 7)
    shapes = mix(batch.shared(surface.cases) + kinds[batch.ids], 11)
    return np.column_stack([np.column_stack(columns)[batch.ids], shapes])


def _analysis(batch: Batch) -> np.ndarray:
    """Each token's class and grammar, and the sentiment of it, its clause and its text."""
    own, alone = reader.shipped(), Batch(batch.key_list)
    reading = Reading(batch, own.logits(batch))
    classes, votes = softmax(reading.head("classes")), reading.votes("sentiment")
    marks, clauses = _grammar(batch)
    negated, conceded = marks[:2]
    word = Reading(alone, own.logits(alone)).sentiment[batch.ids] @ [1, -1, 0]
    polarity = (0.28 * word**3 + 0.27 * word * classes[:, ADJECTIVE]) * (1 - 1.5 * negated)
    polarity += 0.14 * np.arcsinh(votes @ [1, -1, 0]) - 0.06 * negated
    polarity = polarity * (1 - 1.25 * conceded) + 0.02
    of_clause = np.arcsinh(np.bincount(clauses, polarity))[clauses]
    of_text = np.tanh(np.bincount(batch.rows, polarity))[batch.rows]
    probabilities = 0.3 * reading.sentiment[batch.rows] + [0.3, 0.33, 0.07]
    probabilities += 0.3 * of_text[:, None] * [1, -1, 0]
    nothing = np.zeros(len(polarity))
    columns = [nothing, 2 * classes, *marks, 2 * np.arcsinh(polarity), nothing]
    return np.column_stack([*columns, 2 * np.tanh(3 * polarity), 2 * of_clause, 2 * probabilities])


def _grammar(batch: Batch) -> tuple[np.ndarray, np.ndarray]:
    """Whether each token is negated, conceded, deciding and asked; and the number of its clause."""
    stops, turns = batch.shared(boundaries).stops, batch.among(word_list("contrast"))[batch.ids]
    sentences = _numbered(batch, stops)
    clauses = _numbered(batch, stops | turns | batch.among(_PAUSES)[batch.ids])
    marks = np.zeros((4, len(stops)), bool)
    negated, conceded, deciding, asked = marks

    for at in np.flatnonzero(stops & batch.matches(r"\?")[batch.ids]).tolist():
        asked[sentences.searchsorted(sentences[at]) : at] = True
    for at in np.flatnonzero(turns).tolist():
        first, past = sentences.searchsorted([sentences[at], sentences[at] + 1])
        conceded[first : at + 1] = deciding[at + 1 : past] = True
    deciding &= ~conceded
    asked &= ~conceded & ~deciding

    endings, both = tuple(word_list("negative_endings")), word_list("negators_both")
    suffixed = np.array([key.endswith(endings) for key in batch.key_list])[batch.ids]
    forward = batch.among(word_list("negators_forward") | both)[batch.ids]
    back = batch.among(word_list("negators_back") | both)[batch.ids] | suffixed
    for step in range(1, _NEGATORS_REACH + 1):
        near = clauses[step:] == clauses[:-step]
        negated[step:] |= near & forward[:-step]
        negated[:-step] |= near & back[step:]
    negated[:] = negated & ~forward & ~back | suffixed
    return marks, clauses


def _numbered(batch: Batch, ends: np.ndarray) -> np.ndarray:
    """Each token's stretch. One ends with its text, or at a token marked in `ends`."""
    return ends.cumsum() - ends + batch.rows
