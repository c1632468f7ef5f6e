"""The error that a user can act on."""


class TatparyaError(ValueError):
    """A mistake in input or options. Its message is one line that names the cause."""
