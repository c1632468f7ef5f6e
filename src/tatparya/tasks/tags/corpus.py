"""What taggers learn from."""

from collections.abc import Sequence
from typing import NamedTuple


class Word(NamedTuple):
    """A word of a training sentence. What is not known is empty."""

    text: str
    pos: str
    xpos: str = ""
    lemma: str = ""


Sentence = Sequence[Word]
