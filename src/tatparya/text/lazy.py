"""Values that are worked out when first needed, by any thread."""

from collections.abc import Callable
from functools import cache, cached_property, wraps
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")

if TYPE_CHECKING:
    lazy = cached_property
else:

    class lazy(cached_property):
        """A cached property without Python 3.11's lock, for which all instances queue."""

        def __get__(self, instance: object, owner: type | None = None) -> Any:
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))


def once(load: Callable[[], T]) -> Callable[[], T]:
    """`cache` for a loader: threads that ask together wait for one result."""
    cached, lock = cache(load), RLock()

    @wraps(load)
    def loaded() -> T:
        with lock:
            return cached()

    return loaded
