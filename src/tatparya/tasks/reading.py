"""One pass of the reader, or of the teacher, over a batch, which the tasks share."""

from typing import TYPE_CHECKING

import numpy as np

from tatparya.lang import ROMANISED
from tatparya.models import reader
from tatparya.models.algebra import softmax
from tatparya.models.reading import COLUMNS, NOUN, Reading, passage_lengths
from tatparya.tasks import language, status
from tatparya.text.tokens import Batch
from tatparya.text.words import of_batch

if TYPE_CHECKING:
    from tatparya.models.teacher import Teacher

_LONGEST_ACRONYM = 3


def read(batch: Batch, accurate: bool = False) -> Reading:
    return batch.shared(_by_teacher if accurate else _by_reader)


def word_classes(batch: Batch) -> np.ndarray:
    """For each token, the probability of each coarse class. Words of unknown scripts are nouns."""
    own = reader.shipped()
    logits = read(batch).head("classes") if batch.has(_by_reader) else own.logits(batch, "window")
    found, unknown = softmax(logits), np.diff(own.vectors.pieces(batch).starts) == 0
    unknown &= batch.is_word & (batch.joined.initials() > 127)
    found[unknown[batch.ids]] = np.eye(found.shape[1])[NOUN]
    return found


def with_states(batch: Batch, own: reader.Reader) -> tuple[Batch, np.ndarray]:
    """The batch with `own` as its reader, and each text's mean state.

    If that is the shipped reader, the tasks that follow share this pass.
    """
    logits, states = batch.shared(own.logits_and_states)
    if own is not reader.shipped():
        batch = batch.given({status.statuses: batch.shared(status.statuses)})
    batch.keep(_by_reader, Reading(batch, logits))
    return batch, states


def _by_reader(batch: Batch) -> Reading:
    return Reading(batch, reader.shipped().logits(batch))


def _by_teacher(batch: Batch) -> Reading:
    return Reading(batch, teacher_logits(batch, batch.shared(status.statuses) == status.OK))


def teacher_logits(
    batch: Batch, wanted: np.ndarray, own: "Teacher | None" = None, head: np.ndarray | None = None
) -> np.ndarray:
    """A row for each token. Those of the texts that are not `wanted` are zero."""
    from tatparya.models import teacher

    found = np.zeros((len(batch.ids), COLUMNS if head is None else head.shape[1]), np.float32)
    lengths = batch.shared(passage_lengths)
    if (tokens := wanted[batch.rows]).any():
        words, ends = teacher_words(batch), lengths.cumsum()
        bounds = zip((ends - lengths).tolist(), ends.tolist(), strict=True)
        passages = [words[start:end] for start, end in bounds if tokens[start]]
        found[tokens] = (own or teacher.shipped()).logits(passages, head)
    return found


def teacher_words(batch: Batch) -> list[str]:
    """Each token as LaBSE reads it best: in its own script, not shouted, and with no address."""
    from tatparya.tasks.translit.latin import to_native
    from tatparya.tasks.word_language import ADDRESS, NUMBER_OF, having, word_forms

    words, places = batch.shared(of_batch)
    typed, forms = words.typed(), batch.shared(language.identify)
    for form, own in ROMANISED.items():
        if (rows := forms == form).any():
            at = rows[words.sentence_ids].nonzero()[0]
            at = at[word_forms(words.select(rows), own.code) == NUMBER_OF[form]]
            typed[at] = to_native(typed[at], np.zeros(len(at), bool), own.code)
    typed[having(words, ADDRESS)] = "@"
    found = np.full(len(batch.ids), "\n", object)
    found[places] = typed
    return [w.lower() if len(w) > _LONGEST_ACRONYM and w.isupper() else w for w in found.tolist()]
