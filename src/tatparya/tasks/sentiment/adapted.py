"""The default sentiment model with a user's corrections in it."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.models.folder import MANIFEST, SHIPPED, Card, Model, named, part, read_card
from tatparya.tasks.polarity.model import LABELS, reader
from tatparya.tasks.sentiment import default
from tatparya.tasks.sentiment.frozen import Frozen
from tatparya.tasks.sentiment.lesson import Lesson
from tatparya.tasks.sentiment.result import Verdicts
from tatparya.text.tokens import Batch

KIND = "corrected sentiment"
VERSION = 1
# A token's shift for each label, as polarity and neutrality.
_AS_PULLS = np.array([[0.5, -0.5], [-0.5, -0.5], [0, 1]], np.float32)


@dataclass(frozen=True)
class Adapted:
    """A copy of the shipped models, and a lesson from each round of corrections, by its identity.

    `seen` holds the fingerprints of the corrected texts, by which a test can tell them.
    """

    base: Frozen
    lessons: dict[str, Lesson] = field(default_factory=dict)
    seen: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint64))
    labels = LABELS
    label_column = "sentiment"

    @property
    def identity(self) -> str:
        return next(reversed(self.lessons), "")

    @property
    def taught(self) -> int:
        return sum(len(lesson.texts) for lesson in self.lessons.values())

    def until(self, identity: str) -> "Adapted":
        """The model as it was when it had that identity. An empty one gives the shipped model."""
        count = [*self.lessons].index(identity) + 1 if identity else 0
        lessons = dict([*self.lessons.items()][:count])
        return replace(self, lessons=lessons, seen=self.seen if count else self.seen[:0])

    def with_lesson(self, lesson: Lesson, seen: np.ndarray) -> "Adapted":
        content = b"".join(array.tobytes() for array in vars(lesson).values())
        identity = blake2b(self.identity.encode() + content, digest_size=8).hexdigest()
        return Adapted(self.base, self.lessons | {identity: lesson}, np.union1d(self.seen, seen))

    def verdicts(self, batch: Batch, accurate: bool = False) -> Verdicts:
        view = self.base.view(batch)
        first = default.verdicts(view, None, accurate)
        probabilities, added = first.probabilities, np.zeros_like(first.pulls)
        for lesson in self.lessons.values():
            probabilities, shifts = lesson.apply(view, probabilities)
            added += shifts @ _AS_PULLS
        unread = first.chosen == len(LABELS)
        probabilities[unread] = first.probabilities[unread]
        chosen = np.where(unread, len(LABELS), probabilities.argmax(axis=1))
        corrected = first.corrected & (chosen == first.chosen)
        added[corrected[batch.rows]] *= -1  # Evidence turns the pulls of a sarcastic text round.
        return replace(
            first,
            chosen=chosen,
            unsure=probabilities.max(axis=1) < view.shared(reader).unsure_below,
            corrected=corrected,
            probabilities=probabilities,
            pulls=first.pulls + added,
        )

    def probabilities(self, batch: Batch) -> np.ndarray:
        return self.verdicts(batch).probabilities

    def save(self, folder: str | Path) -> None:
        shipped = read_card(SHIPPED / "sentiment")
        card = Card(
            summary="Positive, negative or neutral: the shipped model, adapted",
            data=[f"{self.taught:,} texts that the user labelled", *shipped.data],
            terms=shipped.terms,
        )
        arrays = named("base", self.base.arrays) | {"seen": self.seen}
        for identity, lesson in self.lessons.items():
            arrays |= named(identity, vars(lesson))
        settings = {"version": VERSION, "base": self.base.settings, "lessons": [*self.lessons]}
        Model(KIND, card, settings, arrays).save(folder)

    @staticmethod
    def load(folder: str | Path) -> "Adapted":
        """A folder is read once, and again when it changes."""
        manifest = Path(folder, MANIFEST)
        return _load(Path(folder), manifest.read_bytes() if manifest.is_file() else b"")


@lru_cache(maxsize=2)
def _load(folder: Path, manifest: bytes) -> Adapted:
    model = Model.load(folder, KIND)
    if (version := model.settings["version"]) != VERSION:
        raise TatparyaError(f"the model in {folder} needs a newer tatparya (version {version})")
    try:
        lessons = {name: Lesson(**part(name, model.arrays)) for name in model.settings["lessons"]}
        base = Frozen(model.settings["base"], part("base", model.arrays))
    except (KeyError, TypeError) as error:
        raise TatparyaError(f"the model in {folder} is damaged ({error!r})") from error
    return Adapted(base, lessons, model.arrays["seen"])
