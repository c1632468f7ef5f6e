"""Results that draw themselves, and lists of them that also make tables."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import is_
from typing import TYPE_CHECKING, Any, TypeVar

from tatparya.errors import TatparyaError
from tatparya.notebook import PARTS_SHOWN, ROWS_SHOWN, frames
from tatparya.records import Record, plain

if TYPE_CHECKING:
    import polars as pl

T = TypeVar("T")


class Shown(Record):
    """A result that a notebook draws."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from tatparya.notebook.drawing import one

        return one(self)


class _List(list[T]):
    __slots__ = ("_task",)
    _task: frames.Declared

    def to_dict(self) -> dict[str, Any]:
        """The list as plain JSON types, under the name of its task."""
        return {self._task.name: plain(self)}

    def __reduce_ex__(self, _: object) -> tuple[Any, ...]:
        """A copy or a pickle is a plain list, which takes no text along."""
        return list, (list(self),)


class Parts(_List[T]):
    """What was found in one text: its tokens, aspects, keywords or senses."""

    __slots__ = ("_text",)

    def __init__(self, parts: Iterable[T] = (), task: Any = None, text: object = "") -> None:
        self.extend(parts)
        self._task, self._text = task, text

    def to_polars(self) -> pl.DataFrame:
        """A row for each thing found."""
        return frames.of_rows(self._task, self)

    def to_pandas(self) -> Any:
        """A row for each thing found."""
        return frames.in_pandas(self.to_polars())

    def _repr_html_(self) -> str:
        from tatparya.notebook.drawing import parts

        return parts(self._text, self, frames.of_rows(self._task, self[:PARTS_SHOWN]))


class Results(_List[T]):
    """A task's result for each text, in order."""

    __slots__ = ("_head", "_index", "_made")

    def __init__(
        self,
        results: Iterable[T] = (),
        task: Any = None,
        head: Sequence[Any] = (),
        index: Any = None,
    ) -> None:
        super().__init__(results)
        self._task, self._head, self._index = task, head, index
        self._made = self[: ROWS_SHOWN if index is None else None]

    def to_polars(self, explode: bool = False) -> pl.DataFrame:
        """A row for each text or, with `explode`, for each thing found in one."""
        return (frames.exploded if explode else frames.of_texts)(self._task, self)

    def to_pandas(self, explode: bool = False) -> Any:
        """The same, with the index of the pandas column that was given."""
        if self._index is not None and not (len(self) == len(self._index) and self._in_place()):
            raise TatparyaError("the list was changed, so it no longer fits its column's index")
        return frames.in_pandas(self.to_polars(explode), self._index)

    def _in_place(self) -> bool:
        return all(map(is_, self, self._made))

    def _repr_html_(self) -> str | None:
        """A list that was reordered is shown as a plain one, rather than beside wrong texts."""
        from tatparya.notebook.drawing import many

        if not self._in_place():
            return None
        labels = range(ROWS_SHOWN) if self._index is None else self._index[:ROWS_SHOWN]
        return many(self._task.name, labels, self._head, self)
