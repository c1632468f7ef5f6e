"""Model-written examples in the five forms, for subjects that the public sets lack."""

import random
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import regex

from tatparya.lang import FORMS
from tatparya.models import word_classes
from tatparya.tasks.aspects import translations as names
from tatparya.tasks.aspects.result import Aspect, Example
from tatparya.tasks.polarity.scope import CONCEDED, DECIDING, scopes
from tatparya.text.tokens import Batch
from training.data import comments, written

_MARKED = regex.compile(r"\[(.+?)\]([-+=])")
_SIGNS = {"+": "positive", "-": "negative", "=": "neutral"}
_OPPOSITE = {"positive": "negative", "negative": "positive"}
# For each form: "but", "and", and what may open a clause.
_LINKS = {
    "en": ("but,however,though", "and", "the,the,the,their,The"),
    "hi": ("लेकिन,पर,मगर", "और", "इसका,यहाँ का,इनकी"),
    "kn": ("ಆದರೆ,ಆದ್ರೆ", "ಮತ್ತು,ಹಾಗೂ", "ಇಲ್ಲಿನ,ಇದರ,ಈ"),
    "hi-Latn": ("lekin,par,but,magar", "aur,and", "iska,yaha ka,bhai"),
    "kn-Latn": ("adre,aadre,but,aadare", "mattu,matte,and", "illi,idra,guru"),
}


def unmarked(marked: str) -> Example:
    """The example that `The [food]+ was good` stands for."""
    text, aspects, done = "", [], 0
    for match in _MARKED.finditer(marked):
        text += marked[done : match.start()]
        aspects.append(Aspect(match[1], len(text), len(text) + len(match[1]), _SIGNS[match[2]]))
        text, done = text + match[1], match.end()
    return Example(text + marked[done:], aspects)


def labelled(forms: Sequence[str] = FORMS) -> list[Example]:
    return [unmarked(row[form]) for row in written("aspects/labelled-*.tsv") for form in forms]


def composed(count: int, forms: Sequence[str] = FORMS) -> list[Example]:
    """Comments of one to three clauses, each an everyday aspect and an opinion of it."""
    chance = random.Random(0)
    opinions, table = written("aspects/opinions.tsv"), names.table()
    weights = [1 if row["of"] else 3 if row["label"] == "neutral" else 14 for row in opinions]
    signs = {label: sign for sign, label in _SIGNS.items()}

    def pick(listed: str) -> str:
        return chance.choice(listed.split(","))

    def term(form: str, among: str, label: str) -> str:
        row = table[pick(among) if among else chance.choice(list(table))]
        borrowed = row["en"] if "Latn" in form or chance.random() < 0.1 else []
        return f"[{chance.choice(2 * row[form] + borrowed)}]{signs[label]}"

    def comment(form: str) -> Iterator[str]:
        but, also, openers = _LINKS[form]
        last = None
        for row in chance.choices(opinions, weights, k=chance.choice([1, 2, 2, 2, 3])):
            if last:
                link = pick(also if row["label"] == last else but)
                yield chance.choice([f" {link} ", f" {link} ", f", {link} ", ", ", ". ", " ", "\n"])
            if chance.random() < (0.7 if form == "en" else 0.12):
                yield f"{pick(openers)} "
            last = row["label"]
            if chance.random() < 0.12:
                yield f"{term(form, row['of'], last)} {pick(also)} "
            yield f"{term(form, row['of'], last)} {pick(row[form])}"
        yield chance.choice(["", "", ".", "!"])

    return [unmarked("".join(comment(forms[n % len(forms)]))) for n in range(count)]


def from_comments(forms: Sequence[str] = FORMS) -> list[Example]:
    """The comments that name a listed aspect, which takes the polarity of its clause.

    Other nouns may or may not be aspects, and so teach nothing.
    """
    rows = [(row, row[form]) for row in comments("train") for form in forms if row.get(form)]
    batch = Batch([text for _, text in rows])
    listed = np.array([bool(names.name_of(ways[:2])) for ways in names.spellings(batch.key_list)])
    classes = word_classes.probabilities(batch)
    nouns = classes[:, word_classes.NOUN] + classes[:, word_classes.NAME] > 0.3
    clauses, examples = scopes(batch).clause, []
    for number, (row, text) in enumerate(rows):
        tokens, own = batch.spans(number), slice(*batch.starts[number : number + 2])
        known, noun = listed[batch.ids[own]], nouns[own]
        beside = np.convolve(noun, [1, 0, 1])[1:-1] > 0
        by_clause = {DECIDING: row["label"], CONCEDED: _OPPOSITE.get(row["label"])}
        aspects: list[Aspect] = []
        for at in np.flatnonzero(known & noun & ~beside):
            whole = row["label"] if not aspects or row["label"] == "neutral" else None
            polarity = by_clause.get(clauses[own][at]) if row["kind"] == "contrast" else whole
            aspects.append(Aspect(*tokens[at], polarity))
        if aspects:
            unknown = [tokens[at][1:] for at in np.flatnonzero(noun | known)]
            examples.append(Example(text, aspects, unknown=unknown))
    return examples


def rewritten(example: Example, write: Callable[[str], str]) -> Example:
    """The same example in another script."""
    text, aspects, done = "", [], 0
    for aspect in sorted(example.aspects, key=lambda aspect: aspect.start):
        if aspect.start >= done:
            text += write(example.text[done : aspect.start])
            term, done = write(aspect.term), aspect.end
            aspects.append(Aspect(term, len(text), len(text) + len(term), aspect.polarity))
            text += term
    return example._replace(text=text + write(example.text[done:]), aspects=aspects)
