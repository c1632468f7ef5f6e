"""Commands that find aspects and learn them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from tatparya.cli.labelled import read_terms
from tatparya.cli.options import (
    Accurate,
    Column,
    Encoding,
    ModelOutput,
    Sheet,
)
from tatparya.cli.targets import check_model
from tatparya.cli.terminal import say
from tatparya.tasks.aspects.result import Example

Method = Annotated[str | None, Parameter(help="kbert, in place of the default.")]
Folder = Annotated[Path | None, Parameter(help="A folder from train-aspects or train-kbert.")]
Labelled = Annotated[Path, Parameter(help="SemEval XML, or a table of texts, terms, polarities.")]


def train_aspects(
    *files: Labelled,
    output: ModelOutput,
    test: Annotated[Path | None, Parameter(help="A file to measure before and after on.")] = None,
    accurate: Accurate = False,
    column: Column = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Train the aspect model further on labelled terms, for `aspects --model`."""
    from tatparya.tasks.aspects.learning import train

    check_model(output, *files)
    examples = read_terms(files, column=column, sheet=sheet, encoding=encoding)
    held_out = read_terms([test], column=column, encoding=encoding) if test else []
    terms = sum(len(example.aspects) for example in examples)
    say(f"Learning from {terms:,} terms in {len(examples):,} texts")
    train(examples, accurate).save(output)
    if held_out:
        if shared := {e.text for e in held_out} & {e.text for e in examples}:
            say(f"{len(shared):,} of the test texts were also learnt from")
        print("shipped:", _measured(held_out, accurate=accurate))
        print("trained:", _measured(held_out, accurate=accurate, model=output))


def evaluate_aspects(
    *files: Labelled,
    method: Method = None,
    accurate: Accurate = False,
    model: Folder = None,
    column: Column = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Measure how well the labelled terms of a file are found and judged."""
    examples = read_terms(files, column=column, sheet=sheet, encoding=encoding)
    print(_measured(examples, method=method, accurate=accurate, model=model))


def _measured(examples: Sequence[Example], **options: Any) -> str:
    from tatparya.tasks.aspects.labelled import measure

    polarity, terms = measure(examples, **options)
    return f"term F1 {terms:.1f}, polarity given the term {polarity:.1f}%"
