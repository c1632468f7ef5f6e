"""The table of tasks, which drives the Python API, the command line and `analyze`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from tatparya.errors import TatparyaError
from tatparya.text.patterns import column
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Task:
    """A task whose module in `tatparya.tasks` has these functions:

    - `run(batch, method, accurate, **options)`: a result for each text;
    - `describe(result)`: a result as text for a terminal;
    - `columns(batch, accurate)`: the results as columns by name, where that is quicker than
      describing each result.
    """

    name: str
    module_name: str
    methods: tuple[str, ...] = ()

    @property
    def module(self) -> ModuleType:
        return import_module(f"tatparya.tasks.{self.module_name}")

    def check(self, method: str | None) -> str | None:
        """The method as the task's module takes it: None for the default."""
        if method not in (None, "default", *self.methods):
            choices = ", ".join(("default", *self.methods))
            raise TatparyaError(f"{self.name} has no method {method!r}: choose from {choices}")
        return None if method == "default" else method

    def run(
        self, batch: Batch, method: str | None = None, accurate: bool = False, **options: Any
    ) -> Sequence[Any]:
        method = self.check(method)
        return self.module.run(batch, method, accurate, **options)

    def columns(self, batch: Batch, accurate: bool) -> dict[str, pl.Series]:
        if hasattr(self.module, "columns"):
            return self.module.columns(batch, accurate)
        described = map(self.module.describe, self.run(batch, accurate=accurate))
        return {self.name: column(list(described))}


TASKS = {
    task.name: task
    for task in [
        Task("language", "language"),
        Task("transliterate", "translit"),
        Task("tag", "tags", ("tnt", "tnt-grouped", "kbert")),
        Task("sentiment", "sentiment", ("kbert",)),
        Task("sarcasm", "sarcasm", ("bilstm-attention", "cnn-bilstm-attention")),
        Task("aspects", "aspects", ("kbert",)),
        Task("keywords", "keywords", ("hbtsg",)),
        Task("senses", "senses", ("pagerank", "closeness", "eigenvector", "betweenness")),
        Task("duplicates", "duplicates", ("hbtsg",)),
    ]
}
