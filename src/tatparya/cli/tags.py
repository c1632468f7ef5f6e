"""Commands that tag texts and train taggers."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tatparya.cli.answers import read_batches, show
from tatparya.cli.labelled import read_conllu
from tatparya.cli.options import LINES, Encoding, Json, ModelOutput, Piped, Text
from tatparya.cli.targets import check_model
from tatparya.cli.terminal import say
from tatparya.errors import TatparyaError
from tatparya.pipeline.tasks import TASKS
from tatparya.tasks.tags import check_language, conllu
from tatparya.tasks.tags.tagger import Tagger


def tag(
    *text: Text,
    language: Annotated[
        str | None, Parameter(help="hi, kn, en, hi-Latn or kn-Latn; found out if not given.")
    ] = None,
    as_conllu: Annotated[
        bool, Parameter(name="--conllu", negative="", help="Print CoNLL-U.")
    ] = False,
    as_json: Json = False,
    model: Annotated[Path | None, Parameter(help="A folder that train-tagger wrote.")] = None,
    method: Annotated[str | None, Parameter(help="tnt, tnt-grouped or kbert.")] = None,
    accurate: Annotated[bool, Parameter(negative="", help="Changes nothing for tags.")] = False,
    piped: Piped = LINES,
) -> None:
    """Give each word's Universal tag, corpus tag, lemma and language."""
    if as_conllu and as_json:
        raise TatparyaError("choose either --conllu or --json")
    check_language(language)
    TASKS["tag"].check(method)
    options = {"language": language, "model": Tagger.load(model) if model else None}
    if not as_conllu:
        show("tag", text, piped, as_json, method=method, accurate=accurate, **options)
        return
    tagged = (
        tokens
        for batch in read_batches(text, piped)
        for tokens in TASKS["tag"].run(batch, method, accurate, **options)
    )
    for number, tokens in enumerate(tagged, 1):
        print(conllu.write(tokens, str(number)), end="")


def train_tagger(
    *files: Annotated[Path, Parameter(help="CoNLL-U files.")],
    output: ModelOutput,
    test: Annotated[Path | None, Parameter(help="A CoNLL-U file to measure accuracy on.")] = None,
    encoding: Encoding = None,
) -> None:
    """Learn tags and lemmas from CoNLL-U, for `tag --model`."""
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
