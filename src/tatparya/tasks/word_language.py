"""Each word's language."""

import numpy as np

from tatparya.text.lists import FORMS
from tatparya.text.words import Words

LABELS = np.array([*FORMS, "und"], object)
HI, KN, EN, HI_LATN, KN_LATN, UND = range(6)
ADDRESS = (
    r"^(?:(?i:https?://|www\.)|@\w|[\w.%+-]+@[\w-]+\.)|\.(?:com|org|(?:co|gov|nic|ac)\.in)(?:/|$)"
)


def by_script(words: Words) -> np.ndarray:
    """For each spelling: HI, KN, EN for any Latin word, or UND."""
    scripts = [words.matches(ADDRESS), words.matches("[ಅ-ಹ]"), words.matches("[ऄ-ह\u0958-\u095f]")]
    latin = words.keys.str.contains(r"\p{Latin}").to_numpy()
    return np.select([*scripts, latin], [UND, KN, HI, EN], UND)


def word_forms(words: Words, language: str | None) -> np.ndarray:
    """Each word's place in `LABELS`."""
    return by_script(words)[words.ids]
