"""Results in a notebook and as data frames. Nothing more is imported until one is shown."""

from tatparya.records import Record


class Shown(Record):
    """A result that a notebook draws."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from tatparya.notebook.drawing import one

        return one(self)
