"""A bounded cache for values that are cheaper to compute many at a time."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    def __init__(self, compute: Callable[[list[int]], Iterable[T]], room: int) -> None:
        self._compute = compute
        self._room = room
        self._recent: dict[int, T] = {}
        self._older: dict[int, T] = {}

    def __call__(self, keys: Sequence[int]) -> dict[int, T]:
        held = self._older, self._recent
        found = {key: store[key] for store in held for key in keys if key in store}
        if missing := [key for key in dict.fromkeys(keys) if key not in found]:
            found.update(zip(missing, self._compute(missing), strict=True))
        if 2 * len(self._recent) > self._room:
            self._older, self._recent = self._recent, {}
        self._recent.update(found)
        return found
