"""Text whose letters were lost on the way, and the likely cause."""

import re
from collections.abc import Iterator

from tatparya.tasks.legibility import damage, fonts, screen, text_layer
from tatparya.text.normalize import normalize
from tatparya.text.tokens import Batch, chunks

LEGACY = "unreadable: typed in a legacy font such as Kruti Dev or Nudi"

_ACCENT = re.compile("[\u0300-\u036f]")
_LINK = re.compile(r"(?:https?:|www\.)\S+|(?<!\S)[@#]\w+")
# The characters that are scored at a time, and the most of one text.
_PART, _SAMPLE = 200_000, 100_000


def faults(batch: Batch) -> dict[int, str]:
    """The status of each row whose letters cannot be read."""
    found = text_layer.faults(batch)
    if not (rows := screen.suspects(batch.shown)):
        return found
    parts = chunks((_sample(batch.shown[row]) for row in rows), _PART, _PART)
    causes = (cause for part in parts for cause in _causes(part))
    return found | {row: cause for row, cause in zip(rows, causes, strict=True) if cause}


def without_faults(batch: Batch) -> Batch:
    """The batch with an empty text for each that cannot be read."""
    if not (found := batch.shared(faults)):
        return batch
    return Batch(["" if row in found else text for row, text in enumerate(batch.texts)])


def _sample(text: str) -> str:
    """The text without links, or twenty evenly spaced stretches of a long one."""
    if len(text) > _SAMPLE:
        text = " ".join(
            text[at : at + _SAMPLE // 20] for at in range(0, len(text), len(text) // 20)
        )
    return _LINK.sub("", normalize(text) if _ACCENT.search(text) else text)


def _causes(texts: list[str]) -> Iterator[str | None]:
    legacy = fonts.is_legacy([damage.MISREAD_MARK.sub(" ", text) for text in texts])
    for text, is_legacy in zip(texts, legacy.tolist(), strict=True):
        yield damage.cause(text) or (LEGACY if is_legacy else None)
