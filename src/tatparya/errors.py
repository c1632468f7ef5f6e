"""The error that a user can act on, and the wording of messages."""


class TatparyaError(ValueError):
    """A mistake in input or options. Its message is one line that names the cause."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
