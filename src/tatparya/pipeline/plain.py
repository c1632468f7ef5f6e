"""Results as plain values that JSON can hold."""

from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import Any

_PLAIN = frozenset({str, int, bool, type(None)})


def plain(value: Any) -> Any:
    kind: Any = type(value)
    return value if kind in _PLAIN else _converter(kind)(value)


@lru_cache(256)
def _converter(kind: Any) -> Callable[[Any], Any]:
    if hasattr(kind, "_asdict"):
        return lambda value: _record(value._asdict().items())
    if is_dataclass(kind):
        names = [field.name for field in fields(kind) if field.repr]
        return lambda value: _record((name, getattr(value, name)) for name in names)
    if issubclass(kind, dict):
        return lambda value: _record(value.items())
    if issubclass(kind, list | tuple):
        return lambda value: list(map(plain, value))
    return (lambda value: round(value, 4)) if issubclass(kind, float) else lambda value: value


def _record(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    return {key: item if type(item) in _PLAIN else plain(item) for key, item in pairs}
