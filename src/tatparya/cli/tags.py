"""Commands that tag texts and train taggers."""

from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from tatparya.cli.answers import read_batches, show
from tatparya.cli.labelled import read_conllu
from tatparya.cli.options import LINES, Encoding, Json, ModelOutput, Piped, Text
from tatparya.cli.targets import check_model
from tatparya.cli.task_commands import with_options
from tatparya.cli.terminal import say
from tatparya.errors import TatparyaError
from tatparya.tasks.tags import TASK, check_language, conllu
from tatparya.tasks.tags.tagger import Tagger


@with_options(TASK)
def tag(
    *text: Text,
    as_conllu: Annotated[
        bool, Parameter(name="--conllu", negative="", help="Print CoNLL-U.")
    ] = False,
    as_json: Json = False,
    piped: Piped = LINES,
    **options: Any,
) -> None:
    if as_conllu and as_json:
        raise TatparyaError("choose either --conllu or --json")
    check_language(options.get("language"))
    TASK.check(options.get("method"))
    if options.get("model"):
        options["model"] = Tagger.load(options["model"])
    if not as_conllu:
        show(TASK, text, piped, as_json, **options)
        return
    tagged = (
        each for batch in read_batches(text, piped) for each in TASK.results(batch, **options)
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
