"""Texts as they are compared: their words, loosely spelt, and the part that each plays."""

import re
from string import ascii_lowercase

import numpy as np

from tatparya import lang
from tatparya.lang import any_of, negators, word_list
from tatparya.models.hashes import Strings
from tatparya.models.phonetics import loose, skeletons
from tatparya.models.reading import NAME
from tatparya.tasks import language
from tatparya.tasks.duplicates.numbers import number_words, plain_figure
from tatparya.tasks.duplicates.spelling import vowel_blind
from tatparya.tasks.reading import word_classes
from tatparya.text import surface
from tatparya.text.lazy import lazy
from tatparya.text.sentences import boundaries
from tatparya.text.tokens import Batch

# An extra is an emoji, link, hashtag, or a handle before or after the words.
WORD, NUMBER, NEGATOR, STOP, EXTRA, MARK = range(6)
SHORT = 64  # Texts of up to this many words are compared word by word.
# For each form of `language.NAMES`.
_LANGUAGES = [*lang.LANGUAGES.values(), None]
LANGUAGES = np.array([_LANGUAGES.index(lang.LANGUAGE_OF_FORM.get(form)) for form in language.NAMES])
ROMANISED = np.array([form in lang.ROMANISED for form in language.NAMES])

_ENGLISH, OTHER_FORM = map(language.form_number, ("en", "und"))
_SIGNS = {"₹": "rupee", "%": "percent"}
# People often leave out the anusvara after a last e.
_FINAL_NASAL = re.compile(
    "|".join(
        f"(?<={s.alphabet['-ē']}){s.alphabet['ṁ']}$"
        for s in lang.NATIVE_SCRIPTS
        if {"-ē", "ṁ"} <= s.alphabet.keys()
    ),
    re.MULTILINE,
)
_DOUBLE = "|".join(letter * 2 for letter in ascii_lowercase)
# Keys lose stretched letters, but III is not II, nor one code another.
_UNSTRETCHED = (
    rf"^(?:[xv]*ii|xx[vi]*)$|^[a-z0-9]*(?:[0-9][a-z]*(?:{_DOUBLE})|(?:{_DOUBLE})[a-z]*[0-9])"
)


def hashes(strings: list[str]) -> np.ndarray:
    """64 bits for each string, the same in every version."""
    laid = Strings(strings)
    return laid.whole().astype(np.uint64) << np.uint64(32) | laid.whole(1)


class ComparedWords:
    """The words of a batch's texts: those of text `i` are `starts[i]:starts[i + 1]`.

    `ids` are positions in `keys`, which add a few exact spellings to the batch's keys. `sources`
    leads from each of them back to the batch's key, and `tokens` from a word to its token.
    """

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        exact = np.flatnonzero(batch.matches(_UNSTRETCHED)[batch.ids])
        self.keys = batch.key_list + batch.tokens.flat.gather(exact).str.to_lowercase().to_list()
        self.sources = np.append(np.arange(len(batch.keys)), batch.ids[exact])
        self.token_ids = batch.ids.copy()
        self.token_ids[exact] = len(batch.keys) + np.arange(len(exact))
        self.key_roles = _key_roles(batch)
        self.token_roles = _token_roles(batch, self.key_roles, self.forms)
        kept = self.token_roles < EXTRA
        self.tokens = np.flatnonzero(kept)
        self.ids, self.roles = self.token_ids[kept], self.token_roles[kept]
        self.starts = np.append(0, np.cumsum(kept))[batch.starts]
        self.sizes = np.diff(self.starts)
        self.rows = batch.rows[kept]

    def of_keys(self, values: np.ndarray) -> np.ndarray:
        """Values for the batch's keys, as values for each word."""
        return values[self.batch.ids[self.tokens]]

    def totals(self, values: np.ndarray) -> np.ndarray:
        """Each text's sum of some values of its words."""
        return np.bincount(self.rows, values, len(self.batch))

    @lazy
    def forms(self) -> np.ndarray:
        """Each text's form, as its position in `language.NAMES`."""
        return self.batch.shared(language.form_numbers)

    @lazy
    def spellings(self) -> list[str]:
        """The keys without vowel length, nuktas, doubled letters and other matters of taste."""
        keys = loose([" ".join(key.replace("'", "").split()) for key in self.keys])
        spelt = _FINAL_NASAL.sub("", vowel_blind("\n".join(keys))).split("\n")[: len(keys)]
        for at in np.flatnonzero(self.key_roles[self.sources] == NUMBER).tolist():
            spelt[at] = plain_figure(self.keys[at])
        for sign, name in _SIGNS.items():
            for at in np.flatnonzero(self.batch.among(word_list(name))).tolist():
                spelt[at] = sign
        return spelt

    @lazy
    def codes(self) -> np.ndarray:
        """A hash of each word's loose spelling."""
        return hashes(self.spellings)[self.ids]

    @lazy
    def skeletons(self) -> tuple[np.ndarray, np.ndarray]:
        """For the batch's keys: hashes of the first 3, 4 and 6 consonants, and their number."""
        return skeletons(self.batch.joined)

    @lazy
    def sounds(self) -> np.ndarray:
        """A code for each word that is the same in any script, and after most typing errors."""
        prefixes, lengths = self.skeletons
        codes = (prefixes[:, 0] << 24 | prefixes[:, 1] << 12 | prefixes[:, 2]).astype(np.uint64)
        foreign = np.flatnonzero((lengths == 0) & (self.scripts == language.OTHER))
        codes[foreign] = hashes(self.batch.keys.gather(foreign).to_list())
        return self.of_keys(codes)

    @lazy
    def scripts(self) -> np.ndarray:
        """The script of each of the batch's keys."""
        found = self.batch.shared(language.word_scripts)
        return np.where(found.any(axis=1), found.argmax(axis=1), language.OTHER).astype(np.int8)

    @lazy
    def cases(self) -> np.ndarray:
        return self.batch.shared(surface.cases)[self.tokens]

    @lazy
    def named(self) -> np.ndarray:
        """How likely each word is to be a name, by the reader and by telling capitals."""
        probabilities = self.batch.shared(word_classes)[self.tokens, NAME]
        capitals = self.cases != surface.LOWER
        telling = self.totals(capitals & (self.roles == WORD)) < 0.7 * self.totals(
            self.roles == WORD
        )
        marked = capitals & telling[self.rows] & ~self.opens
        marked |= self.of_keys(self.key_roles) == EXTRA
        return np.maximum(probabilities, 0.8 * marked) * (self.roles == WORD)

    @lazy
    def opens(self) -> np.ndarray:
        """Is each word the first of a sentence, or of a reference's field?"""
        sentence = self.batch.shared(boundaries).first.searchsorted(self.tokens, "right")
        return np.diff(sentence, prepend=-1) > 0

    @lazy
    def denying(self) -> np.ndarray:
        """Does each word negate or deny?"""
        return self.of_keys(self.batch.among(word_list("denials"))) | (self.roles == NEGATOR)

    def extras(self, row: int) -> set[int]:
        tokens = slice(*self.batch.starts[row : row + 2])
        return set(self.token_ids[tokens][self.token_roles[tokens] == EXTRA].tolist())

    def numbers(self, start: int, stop: int) -> list[tuple[int, str]]:
        """The numbers among some words, each with its token's place."""
        at = start + np.flatnonzero(self.roles[start:stop] == NUMBER)
        keys = [self.keys[key] for key in self.ids[at].tolist()]
        return list(zip(self.tokens[at].tolist(), keys, strict=True))

    def characters(self, start: int, stop: int) -> tuple[int, int]:
        """Where the words `start:stop` stand in their text."""
        starts, ends = self.batch.tokens.offsets()
        return int(starts[self.tokens[start]]), int(ends[self.tokens[stop - 1]])


def _key_roles(batch: Batch) -> np.ndarray:
    negated = batch.matches(f"..{any_of(word_list('negative_endings'))}$")
    tests = {
        EXTRA: batch.matches(r"^[#@].|^https?:|^www\.|.@|\pL\.\pL|^[:;].|^[\p{So}\p{Sk}]"),
        NEGATOR: batch.among(negators()) | (negated & ~batch.among(word_list("false_endings"))),
        NUMBER: batch.matches(r"\pN|^(?:[xv]*ii|i[vx]|[xv]+i)$")
        | batch.among(frozenset(number_words())),
        STOP: batch.among(word_list("stop") | word_list("fillers")),
        WORD: batch.matches(r"[\pL\p{Sm}\p{Sc}%--|~]"),
    }
    return np.select([*tests.values()], [*tests], MARK).astype(np.int8)


def _token_roles(batch: Batch, key_roles: np.ndarray, forms: np.ndarray) -> np.ndarray:
    """The roles that depend on a token's language or place, as of minus signs and handles."""
    roles, forms = key_roles[batch.ids], forms[batch.rows]
    english = batch.among(frozenset(number_words(*lang.ROMANISED)))[batch.ids] & (forms == _ENGLISH)
    roles[english] = np.where(batch.among(word_list("stop", "en"))[batch.ids[english]], STOP, WORD)
    for form in lang.FORMS:
        own = batch.among(word_list("own_negators", form))[batch.ids]
        roles[own & (forms == language.form_number(form))] = NEGATOR
    inside = np.diff(batch.rows, prepend=-1) == 0
    figure = batch.matches(r"^\d")[batch.ids]
    minus = batch.among(frozenset("-−"))[batch.ids] & ~(np.roll(figure, 1) & inside)
    signed = batch.column.str.contains(r"(?:^|[ (])[-−]\d").to_numpy()[batch.rows]
    roles[minus & signed & np.roll(figure & inside, -1)] = NUMBER
    handles = np.flatnonzero(batch.matches("@.")[batch.ids])
    passed = np.append(0, np.cumsum(roles == WORD))
    first, last = (passed[batch.starts[batch.rows[handles] + end]] for end in (0, 1))
    between = (first < passed[handles]) & (passed[handles] < last)
    roles[handles[between | batch.matches(".@")[batch.ids[handles]]]] = WORD
    return roles
