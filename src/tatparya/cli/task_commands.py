"""The commands that run one task on a text, or on each line of standard input."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

from cyclopts import Parameter

from tatparya.cli.answers import show
from tatparya.cli.options import LINES, Json, Piped, Text
from tatparya.tasks.task import Task

Command = Callable[..., None]


def with_options(task: Task) -> Callable[[Command], Command]:
    """Give a command the task's summary, and its options in place of `**options`."""

    def decorate(command: Command) -> Command:
        text, *own, _ = inspect.signature(command).parameters.values()
        declared = []
        for option in task.options:
            if not option.for_each:
                default = task.default(option)
                kind = option.type | None if default is None else option.type
                shown = Parameter(help=task.explanation(option), negative="")
                declared.append(
                    inspect.Parameter(
                        option.name,
                        inspect.Parameter.KEYWORD_ONLY,
                        default=default,
                        annotation=Annotated[kind, shown],
                    )
                )
        command.__signature__ = inspect.Signature([text, *declared, *own])  # type: ignore[attr-defined]
        command.__doc__ = task.summary
        return command

    return decorate


def command_of(task: Task) -> Command:
    @with_options(task)
    def command(*text: Text, as_json: Json = False, piped: Piped = LINES, **options: Any) -> None:
        show(task, text, piped, as_json, **options)

    return command
