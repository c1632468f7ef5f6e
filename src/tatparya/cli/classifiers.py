"""`tatparya train` and `tatparya evaluate`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from tatparya.cli.checks import check_model, check_page
from tatparya.cli.labelled import read_labelled
from tatparya.cli.options import Accurate, Column, Encoding, Label, ModelOutput, Sheet
from tatparya.cli.terminal import progress, say
from tatparya.errors import TatparyaError
from tatparya.models.folder import MANIFEST

if TYPE_CHECKING:
    from tatparya.pipeline.evaluation import Evaluation
    from tatparya.pipeline.examples import Examples

Method = Annotated[str | None, Parameter(help="default or srs.")]
Compare = Annotated[bool, Parameter(negative="", help="Cross-validate every method as well.")]
Report = Annotated[
    Path | None, Parameter(help="An HTML file for the confusion matrix and the worst mistakes.")
]
_FOLDS = 5


def train(
    source: Annotated[Path, Parameter(help="A table, or a folder with a folder for each class.")],
    /,
    *,
    output: ModelOutput,
    label: Label = None,
    column: Column = None,
    adapt: Annotated[
        bool, Parameter(negative="", help="Adapt the sentiment model to the labels of any table.")
    ] = False,
    model: Annotated[Path | None, Parameter(help="An adapted model to go on from.")] = None,
    method: Method = None,
    accurate: Accurate = False,
    balanced: Annotated[
        bool, Parameter(negative="", help="Take all classes to be equally likely.")
    ] = False,
    folds: Annotated[int, Parameter(help="Folds of cross-validation; 0 skips it.")] = _FOLDS,
    compare: Compare = False,
    report: Report = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Learn to sort texts from labelled examples, and say how well that works.

    Given a workbook from `analyze` and no --label, adapt the sentiment model to its corrections.
    """
    from tatparya.cli import adapting
    from tatparya.files.corrected import read_corrected
    from tatparya.files.read import read
    from tatparya.pipeline.evaluation import TooFewExamples
    from tatparya.tasks.topics import training

    corrected = None if label else read_corrected(source, column)
    adapt = bool(adapt or model or (corrected and adapting.is_meant(corrected)))
    check_model(output, source, adapting=adapt)
    if adapt:
        if method or accurate or balanced or compare or report or folds not in (0, _FOLDS):
            raise TatparyaError(
                "--method, --accurate, --balanced, --folds, --compare and --report are for a "
                "classifier, not for adapting the sentiment model: leave them out, or give --label"
            )
        labels = (
            adapting.of_workbook(corrected)
            if corrected
            else adapting.of_table(
                read(source, column=column, sheet=sheet, encoding=encoding), label
            )
        )
        say(*adapting.train(labels, adapting.bases_of(model, output, corrected), output))
        return
    method = training.check_method(method, accurate, balanced)
    _check_report(report, source, output)
    if not folds and (compare or report):
        raise TatparyaError("--compare and --report need cross-validation: leave out --folds 0")
    label, examples = read_labelled(source, label, column, sheet, encoding)
    results = []
    try:
        if folds:
            results = _cross_validate(examples, folds, compare, method, accurate, balanced)
    except TooFewExamples as error:
        say(f"No scores and no report: {error}.")
    with progress("Training"):
        classifier = training.train(examples.texts, examples.labels, method, accurate, balanced)
    classifier.label_column = label
    classifier.save(
        output, {"cross-validated accuracy": round(100 * results[0].accuracy, 1)} if results else {}
    )
    say(f"Saved {len(classifier.labels)} classes, from {len(examples.texts):,} texts, in {output}")
    if results:
        _show(results, report)


def evaluate(
    *paths: Annotated[
        Path, Parameter(help="A model's folder and the test data, or data to cross-validate.")
    ],
    model: Annotated[Path | None, Parameter(help="The model's folder, if not given first.")] = None,
    label: Label = None,
    column: Column = None,
    method: Method = None,
    accurate: Accurate = False,
    folds: Annotated[int | None, Parameter(help="Folds of cross-validation (5).")] = None,
    compare: Compare = False,
    report: Report = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Test a model on labelled texts or, given no model, cross-validate a method on them.

    With a model, --method, --accurate, --folds and --compare set cross-validated scores beside it.
    """
    from tatparya.pipeline import evaluation
    from tatparya.pipeline.own_models import load
    from tatparya.tasks.sentiment.adapted import Adapted
    from tatparya.tasks.topics.training import check_method

    paths = (model, *paths) if model else paths
    if len(paths) not in (1, 2) or (paths[-1] / MANIFEST).exists():
        raise TatparyaError("give a model's folder and then the test data, or labelled data alone")
    model, source = paths[0] if paths[1:] else None, paths[-1]
    chosen = check_method(method, accurate)
    _check_report(report, source, model)
    classifier = load(model) if model else None
    _, examples = read_labelled(source, label, column, sheet, encoding, classifier)
    results = [evaluation.evaluate(classifier, examples, f"saved in {model}")] if classifier else []
    if isinstance(classifier, Adapted):
        results.append(
            evaluation.evaluate(classifier.until(""), examples, "without the corrections")
        )
    if not classifier or method or accurate or compare or folds is not None:
        folds = _FOLDS if folds is None else folds
        results += _cross_validate(examples, folds, compare, chosen, accurate)
    _show(results, report)


def _check_report(report: Path | None, source: Path, model: Path | None = None) -> None:
    check_page(report, source)
    if report and model and report.resolve().is_relative_to(model.resolve()):
        raise TatparyaError(f"{report} is in the model's folder: write it somewhere else")


def _cross_validate(
    examples: Examples,
    folds: int,
    compare: bool,
    method: str,
    accurate: bool,
    balanced: bool = False,
) -> list[Evaluation]:
    from tatparya.pipeline.evaluation import cross_validate
    from tatparya.tasks.topics.training import METHODS, train

    name = ", ".join([method, *["accurate"] * accurate, *["balanced"] * balanced])
    trainers = {name: partial(train, method=method, accurate=accurate, balanced=balanced)}
    for other in METHODS if compare else ():
        trainers.setdefault(other, partial(train, method=other))
    with progress("Cross-validating"):
        return [
            cross_validate(trainer, examples, folds, name) for name, trainer in trainers.items()
        ]


def _show(results: Sequence[Evaluation], report: Path | None) -> None:
    result = results[0]
    say(*(f"Warning: {warning}" for warning in result.warnings))
    if report:
        from tatparya.report.classifier_page import evaluation_page
        from tatparya.report.page import save

        save(evaluation_page(results), report)
    print("precision  recall      F1    texts  label")
    for label, precision, recall, f1, rows in result.classes:
        print(f"{precision:9.1%} {recall:7.1%} {f1:7.1%} {rows:8,}  {label}")
    print("\n accuracy  macro-F1  method")
    for each in results:
        basis = f" ({each.folds}-fold cross-validation)" if each.folds else ""
        print(f"{each.accuracy:9.1%} {each.macro_f1:9.1%}  {each.method}{basis}")
    print(f"{result.baseline:9.1%} {'':9}  always the commonest label")
    say(
        f"Wrote {report}"
        if report
        else "For the confusion matrix and the worst mistakes, add --report FILE.html"
    )
