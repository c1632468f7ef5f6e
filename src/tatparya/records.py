"""The fields of results, and results as the plain values that JSON can hold."""

import dataclasses
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, get_type_hints

_PLAIN = frozenset({str, int, bool, type(None)})


class Record:
    """A result. One that is no dataclass or named tuple lists its `FIELDS`."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain JSON types."""
        return plain(self)


def field_names(kind: Any) -> tuple[str, ...]:
    """None for a type that is no record."""
    if dataclasses.is_dataclass(kind):
        return tuple(field.name for field in dataclasses.fields(kind) if field.repr)
    return getattr(kind, "FIELDS", None) or getattr(kind, "_fields", ())


def field_types(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {
        name: hints.get(name) or get_type_hints(getattr(kind, name).fget)["return"]
        for name in field_names(kind)
    }


def plain(value: Any) -> Any:
    kind: Any = type(value)
    return value if kind in _PLAIN else _converter(kind)(value)


@cache
def _converter(kind: Any) -> Callable[[Any], Any]:
    if names := field_names(kind):
        return lambda value: _record((name, getattr(value, name)) for name in names)
    if issubclass(kind, dict):
        return lambda value: _record((str(key), item) for key, item in value.items())
    if issubclass(kind, list | tuple):
        return lambda value: list(map(plain, value))
    if issubclass(kind, Record):
        return lambda value: _record(vars(value).items())
    if issubclass(kind, float):
        return lambda value: round(float(value), 4)
    return (lambda value: plain(value.item())) if hasattr(kind, "item") else lambda value: value


def _record(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    return {key: item if type(item) in _PLAIN else plain(item) for key, item in pairs}
