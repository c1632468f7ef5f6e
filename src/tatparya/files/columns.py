"""Finding the column that a user names, or the column of texts if none is named."""

from collections.abc import Iterable, Mapping, Sequence

import polars as pl
import regex

from tatparya.errors import TatparyaError
from tatparya.lang import any_of, word_list
from tatparya.text.normalize import normalize


def _singular(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in words)


# Beside a column of people's own words, one with such a name holds what others said to them.
_ANSWER_WORDS = _singular(word_list("answer_headers"))
_TEXT_WORDS = _ANSWER_WORDS | _singular(word_list("text_headers"))
_DETAIL_WORDS = _singular(word_list("detail_headers"))
_NOT_OWN_WORDS = regex.compile(
    r"repl(?:y|ie)|translat|resolution|action taken|funding|response (?:from|by)"
    r"|(?:internal|work|close|closing|private) (?:note|comment)|(?:user|channel) description"
    r"|(?:developer|owner|agent|admin|officer) ?(?:comment|remark|note|message)"
    r"|(?:developer|owner|agent|admin|officer|company|business|seller|hotel|management|support"
    rf"|official) ?(?:response|answer)|{any_of(word_list('reply_headers'))}"
)
_ASKS_DETAIL = regex.compile(r"(?:what i |(?:please )?enter )?your (?:\w+ ){0,2}(?:name|addres)")
_WORD = regex.compile(r"\p{L}[\p{Ll}\p{Lo}\p{M}]+|\p{Lu}+")
_QUALIFIER = regex.compile(
    r" (?:(?:of|on|about|for|with|if) .*|original|display|detail|(?<=remark |response )text)$"
)
_LONGEST_NAME, _LISTED = 200, 30
_FIRST_SAMPLE, _LATER_SAMPLE, _MOST_SAMPLED, _CHARACTERS = 1000, 50, 3000, 1000
# A column is plainly the text if its cells have this many times the words of any other's.
_LEAD = 2.5
_PHRASE, _PROSE = 2, 3  # words in a cell


def _words(name: str) -> str:
    found = _WORD.findall(normalize(name[:_LONGEST_NAME]))
    return " ".join(word.lower().removesuffix("s") for word in found)


def header_words(name: str) -> set[str]:
    """In lower case, and without a final s."""
    return set(_words(name).split())


def _head(name: str) -> str:
    """The word that says what a short name's column holds: `date` in `Date of review`."""
    words = _QUALIFIER.sub("", _words(name.rstrip(". ").rpartition(".")[2])).split()
    return words[-1] if 0 < len(words) <= 3 else ""


def means_text(name: str) -> bool:
    """Is it a name such as `Comments`, `textOriginal` or `Feedback on the course`?"""
    return _head(name) in _TEXT_WORDS


def is_text_word(name: str) -> bool:
    """Is it a name such as `Comments`, with no other word?"""
    return _words(name) in _TEXT_WORDS


def names_writer(name: str) -> bool:
    """Is it a name such as `Author`, which no cell below a header would hold?"""
    return _words(name) in ("name", "user", "author", "respondent")


def same_name(a: str, b: str) -> bool:
    def key(name: str) -> str:
        return regex.sub(r"[\s_]", "", normalize(name)).casefold()

    return key(a) == key(b)


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return ", ".join(repr(name[:80]) for name in names[:_LISTED]) + more


def choose(wanted: str, names: Sequence[str], kind: str, source: str) -> str:
    """The name that the user means, forgiving case and spaces. A number counts from 1."""
    if wanted in names:
        return wanted
    alike = [name for name in names if same_name(name, wanted)]
    if len(alike) == 1:
        return alike[0]
    if wanted.isdecimal() and 0 < int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise TatparyaError(f"{source} has no {kind} {wanted!r}: choose from {listed(names)}")


def continuation(name: str, part: int) -> str:
    """The column that holds a further part of texts too long for a workbook's cell."""
    return f"{name} (part {part})"


class Sample:
    """Counts over some of a column's cells that hold words."""

    def __init__(self) -> None:
        self.words = self.cells = 0
        self._distinct: set[int] = set()
        self._choices: set[int] = set()  # A cell may list several.

    @property
    def mean(self) -> float:
        return self.words / max(self.cells, 1)

    @property
    def is_varied(self) -> bool:
        """Labels, ticked choices and stock replies are not."""
        distinct = min(len(self._distinct), len(self._choices))
        return distinct > min(self.cells / 2, 2 * self.cells**0.5)

    @property
    def has_phrases(self) -> bool:
        return self.mean >= _PHRASE

    def add(self, column: pl.Series) -> "Sample":
        if self.cells > _MOST_SAMPLED:
            return self
        if column.dtype == pl.Object:
            column = pl.Series([cell for cell in column if type(cell) is str], dtype=pl.String)
        if column.dtype in (pl.String, pl.Categorical, pl.Enum):
            filled = column.cast(pl.String).replace("", None).drop_nulls()
            size = _LATER_SAMPLE if self.cells >= _FIRST_SAMPLE else _FIRST_SAMPLE
            cells = filled.sample(min(size, len(filled)), seed=0).str.head(_CHARACTERS)
            counts = cells.str.count_matches(r"(?:^|\s)[\pP\pS]*\pL")
            self.words += int(counts.sum())
            self.cells += int((counts > 0).sum())
            cells = cells.filter(counts > 0)
            self._distinct.update(cells.hash())
            self._choices.update(
                cells.str.extract_all(r"[^,;\s][^,;]*").explode(empty_as_null=False).hash()
            )
        return self


def text_column(samples: Mapping[str, Sample], source: str) -> str:
    """The column that plainly holds people's own words. Where there is doubt, the user is asked."""
    if len(samples) == 1:
        return next(iter(samples))
    words = {name: samples[name].mean for name in _candidates(samples)}
    varied = [name for name in words if samples[name].is_varied]
    most = max((words[name] for name in varied), default=0)
    rivals = [name for name in varied if words[name] * _LEAD > most]
    prose = [name for name in varied if words[name] >= _PROSE]
    named = [name for name in words if means_text(name)]
    plain = [name for name in named if _words(name) == "text" and words[name]]
    if len(plain) == 1:
        return plain[0]
    if most >= _PHRASE or any(words[name] for name in named):
        named = [name for name in named if words[name] and (name in varied or most < _PROSE)]
    if chosen := _best_named(named):
        questions = [name for name in rivals if name != chosen and name.rstrip().endswith("?")]
        # A response may be somebody's reply to the other column.
        if _head(chosen) in _ANSWER_WORDS:
            questions += [name for name in prose if name != chosen]
        if most < _PROSE or (chosen in rivals and not questions):
            return chosen
    elif not named and len(rivals) == 1 and most >= _PHRASE:
        # A few long answers do not outweigh a full column of short ones.
        fullest = max((samples[name].words for name in prose), default=0)
        if samples[rivals[0]].words >= fullest:
            return rivals[0]
    names = listed(sorted(samples, key=lambda name: (name not in varied, -samples[name].mean)))
    if named or most >= _PHRASE:
        question = f"which column of {source} holds the text?"
    else:
        question = f"no column of {source} holds text, other than labels, names or replies."
    raise TatparyaError(f"{question} Give --column with one of {names}")


def _candidates(samples: Mapping[str, Sample]) -> list[str]:
    """All but the columns of replies, translations and details such as names."""
    names = []
    for name in samples:
        if _ASKS_DETAIL.fullmatch(_words(name)):
            continue
        is_question = name.rstrip().endswith("?") or len(name.split()) > 4
        if is_question or not (_head(name) in _DETAIL_WORDS or _NOT_OWN_WORDS.search(_words(name))):
            names.append(name)
    own = [name for name in names if _head(name) in _TEXT_WORDS - _ANSWER_WORDS]
    if any(samples[name].is_varied and samples[name].mean > 1 for name in own):
        return [name for name in names if _head(name) not in _ANSWER_WORDS]
    return names


def _best_named(names: list[str]) -> str | None:
    """`Review` before `clean review`. A description may be of the product, so it beats no other."""
    originals = [name for name in names if _words(name).endswith(("text original", "raw content"))]
    bare = [name for name in names if is_text_word(name)]
    if {"description"} < set(map(_head, names)):
        bare = []
    return next((choice[0] for choice in (names, originals, bare) if len(choice) == 1), None)
