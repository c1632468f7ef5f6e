"""The default sentiment model with a user's corrections in it."""

from dataclasses import dataclass, field, replace
from hashlib import blake2b
from pathlib import Path

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.migrations.adapted import upgraded
from tatparya.models import reader
from tatparya.models.folder import Card, Model, cached_load, named, part
from tatparya.models.hashes import places
from tatparya.models.reading import LABELS
from tatparya.models.runtime import BadGraph
from tatparya.tasks import status
from tatparya.tasks.reading import with_states
from tatparya.tasks.sentiment import default
from tatparya.tasks.sentiment.result import Verdicts
from tatparya.tasks.sentiment.rounds import Round, signatures
from tatparya.text.tokens import Batch

KIND = "corrected sentiment"
VERSION = 2
_CERTAIN = 0.99


@dataclass(frozen=True)
class Adapted:
    """A reader, and each round of corrections by its identity.

    `seen` holds the fingerprints of the corrected texts, by which a test can tell them.
    """

    base: reader.Reader = field(default_factory=reader.shipped)
    rounds: dict[str, Round] = field(default_factory=dict)
    seen: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint64))
    labels = LABELS
    label_column = "sentiment"

    @property
    def identity(self) -> str:
        return next(reversed(self.rounds), "")

    @property
    def taught(self) -> int:
        return sum(len(each.texts) for each in self.rounds.values())

    def until(self, identity: str) -> "Adapted":
        """The model as it was when it had that identity. An empty one gives the reader alone."""
        count = [*self.rounds].index(identity) + 1 if identity else 0
        rounds = dict([*self.rounds.items()][:count])
        return replace(self, rounds=rounds, seen=self.seen if count else self.seen[:0])

    def with_round(self, added: Round, seen: np.ndarray) -> "Adapted":
        content = b"".join(array.tobytes() for array in vars(added).values())
        identity = blake2b(self.identity.encode() + content, digest_size=8).hexdigest()
        return Adapted(self.base, self.rounds | {identity: added}, np.union1d(self.seen, seen))

    def on_shipped_reader(self) -> "Adapted":
        """What was learnt on another reader's states is left out."""
        if self.base is reader.shipped():
            return self
        none = np.zeros(0, np.float32)
        rounds = {name: replace(each, weights=none) for name, each in self.rounds.items()}
        return Adapted(rounds=rounds, seen=self.seen)

    def verdicts(self, batch: Batch, accurate: bool = False) -> Verdicts:
        view, states = with_states(batch, self.base)
        first = default.verdicts(batch if accurate else view, None, accurate)
        probabilities, votes = first.probabilities, first.votes
        labels = np.full(len(batch), -1)
        for each in self.rounds.values():
            probabilities, added = each.apply(batch, self.base.vectors, states, probabilities)
            votes = votes + added
            at = places(each.texts, batch.shared(signatures))
            labels[at > 0] = each.text_labels[at[at > 0] - 1]
        # A corrected text keeps its label, whatever a later round or language model makes of it.
        taught = labels >= 0
        probabilities[taught] = (1 - _CERTAIN) / (len(LABELS) - 1)
        probabilities[taught, labels[taught]] = _CERTAIN
        statuses = np.where(taught, status.OK, first.statuses)
        unread = statuses != status.OK
        probabilities[unread] = first.probabilities[unread]
        chosen = np.where(unread, len(LABELS), probabilities.argmax(axis=1))
        corrected = first.corrected & (chosen == first.chosen)
        return Verdicts(chosen, corrected, statuses, probabilities, batch.texts, votes)

    def probabilities(self, batch: Batch) -> np.ndarray:
        return self.verdicts(batch).probabilities

    def save(self, folder: str | Path) -> None:
        card = Card(
            summary="Positive, negative or neutral: the shipped model, adapted",
            data=[f"{self.taught:,} texts that the user labelled", *self.base.model.card.data],
            terms=self.base.model.card.terms,
        )
        base_settings, base_arrays = reader.pack(self.base)
        arrays = named("base", base_arrays) | {"seen": self.seen}
        for identity, each in self.rounds.items():
            arrays |= named(identity, vars(each))
        settings = {"version": VERSION, "base": base_settings, "rounds": [*self.rounds]}
        Model(KIND, card, settings, arrays).save(folder)

    @staticmethod
    def load(folder: str | Path) -> "Adapted":
        return _load(folder)


@cached_load
def _load(folder: Path) -> Adapted:
    model = Model.load(folder, KIND)
    settings, arrays = upgraded(model.settings, model.arrays)
    if (version := settings["version"]) != VERSION:
        raise TatparyaError(f"the model in {folder} needs a newer tatparya (version {version})")
    try:
        rounds = {name: Round(**part(name, arrays)) for name in settings["rounds"]}
        own = settings["base"]
        base = reader.unpack(own, part("base", arrays)) if own else reader.shipped()
    except (KeyError, TypeError, BadGraph) as error:
        raise TatparyaError(f"the model in {folder} is damaged ({error!r})") from error
    return Adapted(base, rounds, arrays["seen"])
