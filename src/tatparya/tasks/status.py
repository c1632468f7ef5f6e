"""Whether a text can be read, and if not, why."""

import numpy as np

from tatparya.models.runs import sums
from tatparya.tasks import language, legibility
from tatparya.tasks.task import Task
from tatparya.text.patterns import column
from tatparya.text.tokens import Batch

OK = "ok"
EMPTY = "empty"
NO_WORDS = "no words"
UNSUPPORTED = "unsupported language"
_STATUSES = np.array([OK, UNSUPPORTED, EMPTY, NO_WORDS], object)

_TOKEN = r"[^\n\r]"
_EXPRESSIVE = r"[\x{2600}-\x{27bf}\x{2b50}\x{1f000}-\x{1faff}]|^[:;]-?[()]$|^#"


def statuses(batch: Batch) -> np.ndarray:
    kinds = (batch.shared(language.identify) == language.UNDETERMINED).astype(np.int8)
    if kinds.any():
        wordless = ~batch.shared(language.script_counts).any(axis=1)
        if rows := np.flatnonzero(wordless).tolist():
            kinds[rows] = _wordless_kinds(Batch([batch.texts[row] for row in rows]))
    found = _STATUSES.take(kinds)
    found[batch.shared(language.placeholders)] = EMPTY
    for row, fault in batch.shared(legibility.faults).items():
        found[row] = fault
    return found


def _wordless_kinds(batch: Batch) -> np.ndarray:
    signs = np.stack([batch.matches(_TOKEN), batch.matches(_EXPRESSIVE)], axis=1)
    tokens, expressive = sums(batch.ids, batch.starts, signs).T
    return np.where(expressive > 0, 0, 2 + (tokens > 0))


def run(batch: Batch, accurate: bool = False) -> list[str]:
    return batch.shared(statuses).tolist()


TASK = Task(
    name="status",
    run=run,
    needs=("language",),
    gives=("status",),
    columns=lambda batch, accurate: {"status": column(run(batch))},
)
