"""Which column holds the texts, when the user does not say."""

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.files.names import is_text_word, listed, means_text, same_name

_FIRST_SAMPLE, _LATER_SAMPLE = 1000, 50
_CHARACTERS = 1000
# A column is plainly the text if its cells have this many times the words of any other's.
_LEAD = 2.5


class Wordiness:
    """The mean number of words in those cells of a column that hold any, from a sample."""

    def __init__(self) -> None:
        self._words = self._cells = 0

    @property
    def mean(self) -> float:
        return self._words / max(self._cells, 1)

    def add(self, column: pl.Series) -> "Wordiness":
        if column.dtype not in (pl.String, pl.Object, pl.Categorical, pl.Enum):
            return self
        filled = column.drop_nulls()
        step = len(filled) // (_LATER_SAMPLE if self._cells > _FIRST_SAMPLE else _FIRST_SAMPLE) + 1
        sample = [cell[:_CHARACTERS] for cell in filled[::step].to_list() if type(cell) is str]
        counts = pl.Series(sample, dtype=pl.String).str.count_matches(r"(?:^|\s)[\pP\pS]*\pL")
        self._words += step * int(counts.sum())
        self._cells += step * int((counts > 0).sum())
        return self


def plain_column(words: dict[str, float], source: str) -> str:
    """The plain choice, given each column's name and its mean number of words."""
    names = list(words)
    if len(names) == 1:
        return names[0]
    most = max(words.values())
    rivals = [name for name in names if words[name] * _LEAD > most or not most]
    named = [name for name in names if means_text(name) and (words[name] or most < 2)]
    # A column such as `review` may hold labels while another holds the prose.
    likely = [name for name in named if name in rivals or most < 3 or same_name(name, "text")]
    for choice in (likely, list(filter(is_text_word, likely))):
        if len(choice) == 1:
            return choice[0]
    if len(rivals) == 1 and not named and (most >= 2 or sum(map(bool, words.values())) == 1):
        return rivals[0]
    raise TatparyaError(
        f"which column of {source} holds the text? Give --column with one of "
        f"{listed(sorted(names, key=lambda name: -words[name]))}"
    )
