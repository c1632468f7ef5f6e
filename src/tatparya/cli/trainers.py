"""The commands that train a model of aspects, tags or sarcasm, or a K-BERT head."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Parameter

from tatparya.cli.checks import check_model
from tatparya.cli.labelled import read_conllu, read_labelled, read_terms
from tatparya.cli.options import (
    Accurate,
    Column,
    Encoding,
    Label,
    ModelOutput,
    Sheet,
)
from tatparya.cli.terminal import say
from tatparya.errors import TatparyaError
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
    from tatparya.tasks.aspects.examples import measure

    polarity, terms = measure(examples, **options)
    return f"term F1 {terms:.1f}, polarity given the term {polarity:.1f}%"


def train_tagger(
    *files: Annotated[Path, Parameter(help="CoNLL-U files.")],
    output: ModelOutput,
    test: Annotated[Path | None, Parameter(help="A CoNLL-U file to measure accuracy on.")] = None,
    encoding: Encoding = None,
) -> None:
    """Learn tags and lemmas from CoNLL-U, for `tag --model`."""
    from tatparya.tasks.tags.tagger import Tagger

    if not files:
        raise TatparyaError("name a CoNLL-U file to learn from")
    check_model(output, *files, test)
    sentences = [sentence for path in files for sentence in read_conllu(path, encoding)]
    held_out = read_conllu(test, encoding) if test else []
    say(f"Learning from {sum(map(len, sentences)):,} words")
    tagger = Tagger.fit(sentences)
    tagger.save(output)
    for method in (None, "tnt", "tnt-grouped") if held_out else ():
        scores = tagger.score(held_out, method).items()
        print(
            f"{method or 'default'}:", ", ".join(f"{name} {share:.1f}%" for name, share in scores)
        )


def train_kbert(
    task: Annotated[Literal["tags", "sentiment", "aspects"], Parameter(help="What to learn.")],
    /,
    *files: Annotated[
        Path, Parameter(help="CoNLL-U for tags, tables for sentiment, XML or tables for aspects.")
    ],
    output: ModelOutput,
    label: Label = None,
    column: Column = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Train a K-BERT head, for `--method kbert --model FOLDER`."""
    from tatparya.papers import kbert

    if not files:
        raise TatparyaError("name a file to learn from")
    check_model(output, *files)
    options: dict[str, Any] = {"column": column, "sheet": sheet, "encoding": encoding}
    if task == "tags":
        sentences = [sentence for path in files for sentence in read_conllu(path, encoding)]
        model = kbert.fit_tagger(sentences).model
    elif task == "aspects":
        model = kbert.with_taggers(kbert.fit_aspects(read_terms(files, **options)))
    else:
        rows = [row for path in files for row in _labelled(path, label, **options)]
        head = kbert.fit_sentiment([text for text, _ in rows], [name for _, name in rows])
        model = kbert.with_taggers(head)
    model.save(output)
    say(f"{model.card.summary}: {output}")


def _labelled(path: Path, label: str | None, **options: Any) -> list[tuple[str, str]]:
    from tatparya.files.read import read
    from tatparya.files.table import labels_of

    table = read(path, **options)
    rows = enumerate(zip(table.texts, labels_of(table, label, "sentiment")[1], strict=True))
    kept = [
        (text, name.strip().lower())
        for at, (text, name) in rows
        if text.strip() and name.strip() and at not in table.problems
    ]
    say(*table.notes)
    if left_out := len(table.texts) - len(kept):
        say(f"{table.name}: left out {left_out:,} rows that are unreadable or lack a text or label")
    return kept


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
    from tatparya.papers.attention.training import is_sarcastic, train

    check_model(output, source)
    _, examples = read_labelled(source, label, column, sheet, encoding)
    truth = is_sarcastic(examples.labels, sarcastic)
    model = train(examples.texts, truth, method, glove, epochs, seed, say)
    model.save(output)
    say(f"Saved the network of epoch {model.settings['epoch']} in {output}")
    print(", ".join(f"{name} {value}%" for name, value in model.card.quality.items()))
