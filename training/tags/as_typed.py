"""Corpus sentences as the tokeniser would cut them, for the corpora cut words their own way."""

from collections import Counter
from collections.abc import Sequence

import regex

from tatparya.tasks.tags.conllu import Sentence, Word
from tatparya.text.tokens import Batch, tokenize

_CLITIC = regex.compile(r"n['’]t|['’](?:s|m|re|ve|ll|d)", regex.IGNORECASE)
_MARK = regex.compile(r"\W+")
_LAST_VOWEL = regex.compile("[ಾಿುೆ]?$")
_SIGNS = {"ಆ": "ಾ", "ಇ": "ಿ", "ಒ": "ೊ"}


def as_typed(sentences: Sequence[Sentence]) -> list[list[Word]]:
    """Each sentence with its words joined and parted as in running text."""
    texts = sorted({word.text for sentence in sentences for word in sentence})
    pieces = dict(zip(texts, tokenize(Batch(texts)), strict=True))
    marks = Counter(
        word for sentence in sentences for word in sentence if _MARK.fullmatch(word.text)
    )
    usual = {word.text: word for word, _ in reversed(marks.most_common())}
    versions = []
    for sentence in sentences:
        words: list[Word] = []
        for word in sentence:
            parts = [span.text for span in pieces[word.text]]
            if words and (joined := _join(words[-1], word)):
                words[-1] = joined
            elif len(parts) > 1:
                words += [usual.get(part) or Word(part, word.pos, word.xpos) for part in parts]
            else:
                words.append(word)
        versions.append(words)
    return versions


def _join(first: Word, second: Word) -> Word | None:
    """do + n't is don't, and ಮಾಡಲು + ಆಗಿದೆ is ಮಾಡಲಾಗಿದೆ. The whole is tagged as its first part."""
    if _CLITIC.fullmatch(second.text):
        return first._replace(text=first.text + second.text)
    if second.xpos != "V_VAUX" or first.pos != "VERB":
        return None
    if second.text.startswith("ಕೊ"):
        text = first.text + second.text
    elif sign := _SIGNS.get(second.text[0]):
        text = _LAST_VOWEL.sub("", first.text, count=1) + sign + second.text[1:]
    else:
        return None
    return first._replace(text=text, xpos=_verb_form(text))


def _verb_form(text: str) -> str:
    if regex.search("(?:[ುದ]ವ|ಂಡ|ದ|ುದ.*)$", text):
        return "V_VM_VNG"
    if text.endswith("ಲು"):
        return "V_VM_VINF"
    return "V_VM_VNF" if regex.search("(?:ದ್ದು|ಂಡು|ಾಗಿ|ತ್ತಾ|ರೆ(?<!ಾರೆ)|ಂತೆ)$", text) else "V_VM_VF"
