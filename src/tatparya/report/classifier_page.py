"""The report on a classifier: its scores, its confusion matrix and its worst mistakes."""

from collections.abc import Sequence

import numpy as np

from tatparya.pipeline.evaluation import Evaluation
from tatparya.report.page import render
from tatparya.report.quotes import quote

_MISTAKES = 25
_WIDEST_MATRIX = 20


def evaluation_page(results: Sequence[Evaluation]) -> str:
    """The first result in full, and the others beside it."""
    result = results[0]
    wrong = result.confusion * ~np.eye(len(result.labels), dtype=bool)
    most_confused = np.argsort(-wrong.sum(axis=0) - wrong.sum(axis=1), kind="stable")
    shown = np.sort(most_confused[:_WIDEST_MATRIX])
    shares = result.confusion / result.confusion.sum(axis=1, keepdims=True).clip(1)
    matrix = [
        (result.labels[i], [(int(result.confusion[i, j]), float(shares[i, j])) for j in shown])
        for i in shown
    ]
    true, found = np.unravel_index(wrong.argmax(), wrong.shape)
    return render(
        "evaluation.html",
        result=result,
        results=results,
        notes=result.examples.notes + result.warnings,
        matrix=matrix,
        commonest=(result.labels[true], result.labels[found], int(wrong.max())),
        mistakes=[(each, quote("", each.text)) for each in result.worst_mistakes(_MISTAKES)],
    )
