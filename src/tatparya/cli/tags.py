"""Commands that tag texts and train taggers."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tatparya.cli.texts import Json, Text, read_texts, show
from tatparya.errors import TatparyaError
from tatparya.models.folder import check_replaceable
from tatparya.pipeline.tasks import TASKS
from tatparya.tasks.tags import check_language, conllu
from tatparya.tasks.tags.corpus import Word
from tatparya.tasks.tags.tagger import Tagger
from tatparya.text.tokens import batches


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
) -> None:
    """Give each word's Universal tag, corpus tag, lemma and language."""
    if as_conllu and as_json:
        raise TatparyaError("choose either --conllu or --json")
    check_language(language)
    TASKS["tag"].check(method)
    options = {"language": language, "model": Tagger.load(model) if model else None}
    if not as_conllu:
        show("tag", text, as_json, method=method, accurate=accurate, **options)
        return
    tagged = (
        tokens
        for batch in batches(read_texts(text))
        for tokens in TASKS["tag"].run(batch, method, accurate, **options)
    )
    for number, tokens in enumerate(tagged, 1):
        print(conllu.write(tokens, str(number)), end="")


def train_tagger(
    *files: Annotated[Path, Parameter(help="CoNLL-U files.")],
    output: Annotated[Path, Parameter(name=["--output", "-o"], help="The model's folder.")],
    test: Annotated[Path | None, Parameter(help="A CoNLL-U file to measure accuracy on.")] = None,
) -> None:
    """Learn tags and lemmas from CoNLL-U, for `tag --model`."""
    if not files:
        raise TatparyaError("name a CoNLL-U file to learn from")
    check_replaceable(output)
    sentences = [sentence for path in files for sentence in read_conllu(path)]
    held_out = read_conllu(test) if test else []
    print(f"Learning from {sum(map(len, sentences)):,} words", file=sys.stderr)
    tagger = Tagger.fit(sentences)
    tagger.save(output)
    for method in (None, "tnt", "tnt-grouped") if held_out else ():
        scores = tagger.score(held_out, method).items()
        print(
            f"{method or 'default'}:", ", ".join(f"{name} {share:.1f}%" for name, share in scores)
        )


def read_conllu(path: Path) -> list[list[Word]]:
    try:
        return conllu.parse(path.read_text("utf-8-sig"), str(path))
    except UnicodeError:
        raise TatparyaError(f"{path} is not UTF-8, as CoNLL-U must be") from None
