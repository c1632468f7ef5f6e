"""An aspect, and a text whose aspects are known."""

from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from tatparya.errors import TatparyaError
from tatparya.records import plain
from tatparya.tasks.evidence import Polarity
from tatparya.text.spans import checked_span

POLARITIES: tuple[Polarity, ...] = get_args(Polarity)
_UNDECIDED = ("conflict", "mixed", "none", "")


class Aspect(NamedTuple):
    """`term == text[start:end]`, and `score` is the probability of the polarity.

    `corrected` says that the text is sarcastic, and that this turned the polarity to negative.
    """

    term: str
    start: int
    end: int
    polarity: Polarity | None
    score: float = 1.0
    corrected: bool = False

    def to_dict(self) -> dict[str, Any]:
        return plain(self)


class Example(NamedTuple):
    """A text to learn from. An aspect whose polarity is none of the three teaches only its span."""

    text: str
    aspects: Sequence[Aspect]


def marked(text: str, span: Any, polarity: object) -> Aspect:
    """A labelled term. One whose polarity is mixed or missing has none."""
    term = checked_span(text, span)
    name = str(polarity).strip().lower()
    if name not in (*POLARITIES, *_UNDECIDED):
        choices = ", ".join(POLARITIES)
        raise TatparyaError(f"a polarity is one of {choices} or conflict, not {polarity!r}")
    return Aspect(*term, name if name in POLARITIES else None)
