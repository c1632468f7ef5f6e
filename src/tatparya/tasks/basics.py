"""The tasks that need no model: normalising, tokens and sentences."""

from typing import Any

from tatparya.notebook import peek
from tatparya.notebook.results import Parts
from tatparya.tasks.task import Task, is_many, one_or_many
from tatparya.text.cutting import cut
from tatparya.text.normalize import normalize_all
from tatparya.text.rendering import shown
from tatparya.text.sentences import sentences as split_sentences
from tatparya.text.spans import Span
from tatparya.text.tokens import as_text, chunks

_AT_ONCE = 250_000  # characters


@one_or_many
def normalize(text: Any) -> str:
    """One spelling for text that looks the same. Case, digits and vowel length are kept.

    Parameters
    ----------
    text
        One text, or many.
    """
    if not is_many(text):
        return normalize_all([shown(as_text(text))])[0]
    head, texts = peek(text)
    parts = (normalize_all(list(map(shown, part))) for part in chunks(texts, _AT_ONCE, _AT_ONCE))
    return NORMALIZE.many((each for part in parts for each in part), head, text)


@one_or_many
def tokenize(text: Any) -> Parts[Span]:
    """Words, numbers, links, emoji and marks, with offsets into the text as given.

    Parameters
    ----------
    text
        One text, or many.
    """
    if not is_many(text):
        return Parts(cut(as_text(text)), TOKENIZE, text)
    head, texts = peek(text)
    return TOKENIZE.many((cut(as_text(each)) for each in texts), head, text)


@one_or_many
def sentences(text: Any) -> Parts[Span]:
    """Sentences, with offsets into the text as given.

    Parameters
    ----------
    text
        One text, or many.
    """
    return SENTENCES.apply(text)


NORMALIZE = Task(name="normalize", function=normalize)
TOKENIZE = Task(name="tokenize", function=tokenize)
SENTENCES = Task(name="sentences", function=sentences, run=split_sentences)
