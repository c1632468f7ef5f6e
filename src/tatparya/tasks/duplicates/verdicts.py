"""What reading a pair of texts shows."""

from typing import NamedTuple

from tatparya.tasks.duplicates.result import Passage


class Verdict(NamedTuple):
    """For texts `a` and `b`, of which `a` has no more words.

    Without a `kind` they are not copies, but are alike enough to share a group.
    """

    kind: str | None = None
    score: float = 0.0
    share_a: float = 0.0  # how much of `a` stands in `b`
    share_b: float = 0.0
    passages: tuple[Passage, ...] = ()


ALIKE = Verdict()
