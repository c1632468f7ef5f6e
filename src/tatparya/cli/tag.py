"""`tatparya tag`."""

from typing import Annotated, Any

from cyclopts import Parameter

from tatparya.cli.answers import read_batches, show
from tatparya.cli.options import LINES, Json, Piped, Text
from tatparya.cli.task_commands import with_options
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
