"""The limit on one text's length."""

from tatparya.errors import TatparyaError

MOST_CHARACTERS = 5_000_000  # "War and Peace" has about three million
_CAUSE = f"the text is longer than {MOST_CHARACTERS:,} characters"
TOO_LONG = f"unreadable: {_CAUSE}"


def check_length(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise TatparyaError(_CAUSE)
