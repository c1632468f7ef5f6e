"""A rough English gloss of a short phrase, word by word."""

from functools import cache

import numpy as np

from tatparya.lang import ENGLISH, negators, word_list
from tatparya.models import static
from tatparya.models.algebra import unit
from tatparya.models.folder import SHIPPED, Model, unpack_words
from tatparya.tasks import language
from tatparya.text.tokens import Batch

_TRANSLATES = 0.5


def glossed(phrase: str) -> str:
    """The phrase, and then its gloss in brackets, unless it is English or none can be given."""
    batch = Batch([phrase])
    if not len(batch.ids) or batch.shared(language.identify)[0] == ENGLISH.code:
        return phrase
    words, vectors = _english()
    cosines = unit(static.vectors().words(batch)) @ vectors.T
    gloss, endings = [], tuple(word_list("negative_endings"))
    for at in batch.ids.tolist():
        if (
            batch.key_list[at] not in word_list("stop") | negators()
            and cosines[at].max() > _TRANSLATES
        ):
            gloss.append(words[cosines[at].argmax()])
    if gloss and any(key in negators() or key.endswith(endings) for key in batch.key_list):
        gloss.insert(0, "no")
    is_new = any(word not in batch.key_list for word in gloss)
    return f"{phrase} ({' '.join(dict.fromkeys(gloss))})" if is_new else phrase


@cache
def _english() -> tuple[list[str], np.ndarray]:
    words = unpack_words(Model.load(SHIPPED / "issues", "issues").arrays["english"])
    return words, static.vectors().encode(Batch(words))
