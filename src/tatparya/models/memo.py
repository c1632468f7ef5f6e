"""A bounded cache for values that are cheaper to compute many at a time."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Generic, TypeVar

K = TypeVar("K")
T = TypeVar("T")


class Memo(Generic[K, T]):
    """It holds about `room` values. Threads may share it, since no entry is ever taken out."""

    def __init__(self, compute: Callable[[list[K]], Iterable[T]], room: int) -> None:
        self._compute = compute
        self._half = room // 2
        self.clear()

    def clear(self) -> None:
        self._recent: dict[K, T] = {}
        self._older: dict[K, T] = {}

    def __call__(self, keys: Sequence[K]) -> dict[K, T]:
        held = self._older, self._recent
        found = {key: store[key] for store in held for key in keys if key in store}
        if missing := [key for key in dict.fromkeys(keys) if key not in found]:
            found.update(zip(missing, self._compute(missing), strict=True))
        if len(self._recent) > self._half:
            self._older, self._recent = self._recent, {}
        self._recent.update(islice(found.items(), self._half))
        return found
