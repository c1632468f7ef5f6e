"""An adapted model's own copy of every shipped model that the default sentiment depends on."""

import numpy as np

from tatparya.models import static
from tatparya.models.folder import SHIPPED, Card, Model, named, part
from tatparya.models.vocabulary import Vocabulary
from tatparya.tasks import language
from tatparya.tasks.polarity import model as sentiment
from tatparya.tasks.sarcasm import clash
from tatparya.text.tokens import Batch

_MODELS = ("language", "sentiment", "sarcasm")
# Releases up to 0.2.0 stored the language model without the names of its columns.
_UNNAMED_CLASSES = {
    "Latin": ["en", "hi-Latn", "kn-Latn", "und"],
    "Devanagari": ["", "hi", "", "und"],
}


class Frozen:
    """`settings` and `arrays` are those of each model, under its name."""

    def __init__(self, settings: dict[str, dict], arrays: dict[str, np.ndarray]) -> None:
        self.settings, self.arrays = settings, arrays
        own = {name: Model(name, Card(""), settings[name], part(name, arrays)) for name in _MODELS}
        own["language"].settings.setdefault("classes", _UNNAMED_CLASSES)
        self._language = language.Identifier(own["language"])
        self._reader = sentiment.SentimentModel(own["sentiment"])
        self._detector = clash.Detector.of(own["sarcasm"])
        self._vocabulary = Vocabulary.of(part("vocabulary", arrays))

    @classmethod
    def shipped(cls) -> "Frozen":
        models = {name: Model.load(SHIPPED / name, name) for name in _MODELS}
        vectors = static.vectors().model.arrays
        arrays = named("vocabulary", {name: vectors[name] for name in Vocabulary.ARRAYS})
        for name, model in models.items():
            own = {key: a for key, a in model.arrays.items() if not key.startswith("encoder_")}
            arrays |= named(name, own)
        return cls({name: dict(model.settings) for name, model in models.items()}, arrays)

    def view(self, batch: Batch) -> Batch:
        """The batch as these models read it."""
        return batch.given(
            {
                language.form_numbers: self._language.form_numbers(batch),
                sentiment.splitting: sentiment.Splitting(
                    self._vocabulary, self._vocabulary.split(batch.key_list)
                ),
                sentiment.reader: self._reader,
                clash.detector: self._detector,
            }
        )
