"""What a label is, and which sets of labels can be learnt."""

import unicodedata
from collections.abc import Sequence
from typing import TypeVar

from tatparya.errors import TatparyaError
from tatparya.text.normalize import normalize

Label = str | int | float | bool
L = TypeVar("L", bound=Label)
OTHER = "other"
MOST_CLASSES = 500


def label_key(label: Label) -> str:
    """The same for labels that differ only by case, spaces, Unicode form or a last full stop."""
    key = "".join(normalize(unicodedata.normalize("NFKC", str(label))).casefold().split())
    return key.rstrip(".।") or key


def check_labels(labels: Sequence[L]) -> list[L]:
    """The distinct labels in order, if a classifier can be learnt from them."""
    if len({isinstance(label, str) for label in labels}) > 1:
        raise TatparyaError("the labels mix text and numbers: use one or the other")
    distinct = sorted(set(labels))
    if len(distinct) < 2:
        found = f"only one class, {distinct[0]!r}" if distinct else "no labelled texts"
        raise TatparyaError(f"found {found}: a classifier needs examples of at least two classes")
    if len(distinct) > MOST_CLASSES:
        raise TatparyaError(
            f"{len(labels):,} texts have {len(distinct):,} different labels: a classifier takes "
            f"at most {MOST_CLASSES} classes"
        )
    return distinct
