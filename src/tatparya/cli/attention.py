"""`tatparya train-sarcasm`."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from tatparya.cli.labelled import read_labelled
from tatparya.cli.options import Column, Encoding, Label, ModelOutput, Sheet
from tatparya.cli.targets import check_model
from tatparya.cli.terminal import say


def train_sarcasm(
    source: Annotated[Path, Parameter(help="A table, or a folder with a folder for each label.")],
    /,
    *,
    output: ModelOutput,
    label: Label = None,
    method: Annotated[
        Literal["bilstm-attention", "cnn-bilstm-attention"], Parameter(help="The network.")
    ] = "bilstm-attention",
    glove: Annotated[Path | None, Parameter(help="Word vectors in GloVe's text format.")] = None,
    sarcastic: Annotated[
        str | None, Parameter(help="The label that means sarcastic, if that is not plain.")
    ] = None,
    epochs: Annotated[int, Parameter(help="The most passes over the texts.")] = 50,
    seed: Annotated[int, Parameter(help="The same seed gives the same model.")] = 0,
    column: Column = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Train an attention network, for `sarcasm --method NETWORK --model FOLDER`."""
    from tatparya.papers.attention.training import marked, train

    check_model(output, source)
    _, examples = read_labelled(source, label, column, sheet, encoding)
    truth = marked(examples.labels, sarcastic)
    model = train(examples.texts, truth, method, glove, epochs, seed, say)
    model.save(output)
    say(f"Saved the network of epoch {model.settings['epoch']} in {output}")
    print(", ".join(f"{name} {value}%" for name, value in model.card.quality.items()))
