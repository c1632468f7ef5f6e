"""What a task declares. Its command, endpoint, data frames and columns all follow from that."""

# A str is also an iterable of str; the first overload wins.
# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import (
    TYPE_CHECKING,
    Any,
    Concatenate,
    NamedTuple,
    ParamSpec,
    Protocol,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

from tatparya.errors import TatparyaError
from tatparya.notebook import index_of, peek
from tatparya.notebook.frames import Layout
from tatparya.notebook.results import Parts, Results
from tatparya.tasks.spread import over_batches
from tatparya.text.patterns import column
from tatparya.text.tokens import Batch, as_text, batches

if TYPE_CHECKING:
    import polars as pl

    from tatparya.parallel import Map

P = ParamSpec("P")
R = TypeVar("R")
Offsets = tuple[int, int]  # a start and an end, in code points
Texts = Iterable[str | None]
Fetch = Callable[[list[int]], Sequence[str]]  # the texts at some rising positions
# Gives some columns of a part of a collection, which may be a table or a file that a worker reads.
Part = Callable[[list[str]], "pl.DataFrame"]

_ARGUMENT = re.compile(r"^(\w+)\n((?:    .+\n?)+)", re.MULTILINE)


class Option(NamedTuple):
    """An argument of a task's function, which also holds its default and its explanation.

    The other interfaces take it as `type`, among `choices` and within `limits`. A `local` option
    names a file, so no server offers it. One that is `for_each` text no command offers.
    """

    name: str
    type: Any = str
    choices: Sequence[str] = ()
    limits: tuple[int, int] | None = None
    local: bool = False
    for_each: bool = False


METHOD, ACCURATE = Option("method"), Option("accurate", bool)


class Comparison(NamedTuple):
    """How a task that compares texts gives its columns for a collection.

    `traits(batch, accurate)` are the columns that it keeps of each batch. `compare(parts, texts,
    accurate, map)` reads them, with `text` and the columns of the tasks that it needs.
    """

    traits: Callable[[Batch, bool], dict[str, pl.Series]]
    compare: Callable[[Sequence[Part], Fetch, bool, Map], pl.DataFrame]


@dataclass(frozen=True, kw_only=True)
class Task:
    """A task's declaration.

    Attributes
    ----------
    function
        The public function. Its return type gives the fields of the result.
    collective
        Whether it gives one result for all its texts, and not one for each.
    run
        `run(batch, **options)` gives a result for each text.
    methods
        The published methods that it offers beside its default.
    describe
        Words a result for a terminal. A task that has this has a command.
    layout
        Gives the result's columns in a data frame, if those are not just its fields.
    needs
        The tasks on whose work it builds. `analyze` runs those first.
    gives, details
        The columns that it adds in `analyze`, and further ones that only the report reads.
    columns
        `columns(batch, accurate)` gives them, if that is quicker than describing each result.
    cell
        Words its column for the output table, if that holds lists.
    only_if_read
        In `analyze`, a row whose status is not `ok` gets an empty list.
    comparison
        How it gives its columns, if they depend on the other texts.
    threads
        Whether several threads make it quicker.
    """

    name: str
    function: Callable[..., Any] | None = None
    collective: bool = False
    run: Callable[..., Sequence[Any]] | None = None
    options: Sequence[Option] = ()
    methods: Sequence[str] = ()
    describe: Callable[[Any], str] | None = None
    layout: Callable[[], Layout] | None = None
    needs: Sequence[str] = ()
    gives: Sequence[str] = ()
    details: Sequence[str] = ()
    columns: Callable[[Batch, bool], dict[str, pl.Series]] | None = None
    cell: Callable[[pl.Expr], pl.Expr] | None = None
    only_if_read: bool = False
    comparison: Comparison | None = None
    threads: bool = True

    @cached_property
    def result(self) -> Any:
        """The type of one result."""
        kind = get_type_hints(self.function)["return"]
        return list[get_args(kind)[0]] if get_origin(kind) is Parts else kind  # type: ignore[misc]

    @cached_property
    def is_listed(self) -> bool:
        """Does it find several things in a text?"""
        return get_origin(self.result) is list

    @cached_property
    def frame_layout(self) -> Layout:
        if self.layout:
            return self.layout()
        if self.is_listed:
            return Layout.of(get_args(self.result)[0])
        return Layout({self.name: str}, lambda result: (result,))

    @property
    def summary(self) -> str:
        return " ".join((inspect.getdoc(self.function) or "").partition("\n\n")[0].split())

    def explanation(self, option: Option) -> str:
        listed = dict(_ARGUMENT.findall(inspect.getdoc(self.function) or ""))
        return " ".join(listed[option.name].split())

    def default(self, option: Option) -> Any:
        """`inspect.Parameter.empty` for an option that must be given."""
        assert self.function
        return inspect.signature(self.function).parameters[option.name].default

    def check(self, method: str | None) -> str | None:
        """The method as `run` takes it: None for the default."""
        if method not in (None, "default", *self.methods):
            choices = ", ".join(("default", *self.methods))
            raise TatparyaError(f"{self.name} has no method {method!r}: choose from {choices}")
        return None if method == "default" else method

    def results(self, batch: Batch, **options: Any) -> Sequence[Any]:
        assert self.run
        if "method" in options:
            options["method"] = self.check(options["method"])
        return self.run(batch, **options)

    def table_columns(self, batch: Batch, accurate: bool) -> dict[str, pl.Series]:
        """What it adds to the table of one batch in `analyze`."""
        if self.comparison:
            return self.comparison.traits(batch, accurate)
        if self.columns:
            return self.columns(batch, accurate)
        assert self.describe
        described = map(self.describe, self.results(batch, accurate=accurate))
        return {self.name: column(list(described))}

    def apply(self, text: Any, for_each: Mapping[str, list] | None = None, **options: Any) -> Any:
        """What the public function returns: a result for one text, and a list of them for many.

        `for_each` are the options that have a value for each text.
        """
        if not is_many(text):
            batch = Batch([as_text(text)])
            return self.one(self.results(batch, **(for_each or {}), **options)[0], text)
        head, texts = peek(text)
        if for_each:
            return self.many(self._with_values(list(texts), for_each, options), head, text)
        # The encoder uses every core by itself.
        threads = self.threads and not (options.get("accurate") or options.get("method"))
        parts = over_batches(partial(self.results, **options), texts, threads)
        return self.many(chain.from_iterable(parts), head, text)

    def _with_values(
        self, texts: list[Any], for_each: Mapping[str, list], options: dict[str, Any]
    ) -> Iterator[Any]:
        for name, values in for_each.items():
            if len(values) != len(texts):
                raise TatparyaError(f"give {name} for each text, no more and no fewer")
        start = 0
        for batch in batches(texts):
            own = {name: values[start : start + len(batch)] for name, values in for_each.items()}
            yield from self.results(batch, **own, **options)
            start += len(batch)

    def one(self, result: Any, text: object) -> Any:
        return Parts(result, self, text) if self.is_listed else result

    def many(self, results: Iterable[Any], head: Sequence[Any], texts: object) -> Any:
        return Results(results, self, head, index_of(texts))


def is_many(text: object) -> bool:
    if type(text) is str:
        return False
    if isinstance(text, Mapping) or hasattr(text, "columns"):
        raise TatparyaError("expected a text or a column of texts, not a whole table")
    return isinstance(text, Iterable) and not isinstance(text, str | bytes)


class OneOrMany(Protocol[P, R]):
    @overload
    def __call__(self, text: str, *args: P.args, **kwargs: P.kwargs) -> R: ...
    @overload
    def __call__(self, text: Iterable[Any], *args: P.args, **kwargs: P.kwargs) -> Results[R]: ...


def one_or_many(function: Callable[Concatenate[Any, P], R]) -> OneOrMany[P, R]:
    """Tell type checkers that a function gives a list of its results for many texts."""
    return cast(OneOrMany[P, R], function)
