"""The words that phrases are made of. A compound with hyphens is one unit, and so are initials
and terms such as C++."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tatparya.models.reading import ADJECTIVE, NAME, NOUN
from tatparya.tasks.keywords.word_facts import token_facts
from tatparya.tasks.reading import word_classes
from tatparya.text import surface
from tatparya.text.tokens import Batch

_TERM = re.compile(
    r"(?<![\w#@&+/.])(?:"
    r"[A-Za-z]\+\+\d*|(?:[A-Z][A-Za-z]*|[abc])\+|[A-Gcf]#"  # C++, Disney+, C#
    r"|[A-Z]{1,3}&[A-Z]{1,2}|[a-z]{1,2}&[a-z]|[A-Z]/[A-Z]|a/c"  # R&D, AT&T, A/C
    r"|[A-Za-z]*\.NET|[A-Za-z]\w+\.(?i:js|io|py)|[A-Z]\w+\.(?:ai|net|Net)"  # Node.js
    r"|[A-Za-z]{2,}\d+\.\d+"  # PM2.5
    r"|[2-6][GD]|[345]g|3d|[248]K|2FA"
    r"|[A-Z]{1,4}\d{1,3}(?:[A-Z]\d{0,2})?"  # G20, H1N1, B2B
    r")(?![\w#&+/]|\.\d)"
)
# The number of COVID-19, which a case ending may follow.
_NUMBERED = re.compile(r"[-‐‑](?<=[^\W\d].|[\u0900-\u0dff].)\d{1,4}(?:\.\d)?(?![-.,:/]?\d|%)")
_NO_TERM = re.compile(r"(?i)(?:rs|inr|re|no)\d|[cdsw]/o$|n/a$")  # Rs2.50, S/O
_LONGEST_COMPOUND = 7  # tokens
_LONGEST_WORD = 60  # characters
_FEWEST_NOMINAL = 0.1
_COMPOUND_NOMINAL = 0.95
# Words such as "ham" and "jab" are English where English stop words are this much commoner.
_PLAINLY_ENGLISH = 4.0


@dataclass
class Units:
    """Arrays with an item for each unit. A trait such as `vague` is that of its last word."""

    first: np.ndarray  # token
    last: np.ndarray  # token
    rows: np.ndarray
    stems: np.ndarray  # the sum of its words' stem hashes
    vague: np.ndarray
    possessive: np.ndarray
    classes: np.ndarray  # the probability of each word class
    noun: np.ndarray  # the probability that it can end a phrase
    nominal: np.ndarray  # the probability that it can stand in one
    joins: np.ndarray  # may it share a phrase with the unit before it?


def before(values: np.ndarray) -> np.ndarray:
    """Each item's predecessor, and zero for the first."""
    moved = np.zeros(len(values), values.dtype)
    moved[1:] = values[:-1]
    return moved


def after(values: np.ndarray) -> np.ndarray:
    """Each item's successor, and zero for the last."""
    moved = np.zeros(len(values), values.dtype)
    moved[:-1] = values[1:]
    return moved


def follows(batch: Batch) -> np.ndarray:
    """For each token: does it follow another of its text?"""
    found = np.zeros(len(batch.rows), bool)
    found[1:] = batch.rows[1:] == batch.rows[:-1]
    return found


def is_content(batch: Batch) -> np.ndarray:
    """For each token: is it a word that may stand in a phrase?"""
    facts = batch.shared(token_facts)
    signs = facts["english_sign"] - _PLAINLY_ENGLISH * facts["romanised_sign"]
    in_romanised_text = (np.bincount(batch.rows, signs) < 0)[batch.rows]
    starts, ends = batch.tokens.shown_offsets
    is_word = batch.is_word[batch.ids] & (ends - starts <= _LONGEST_WORD)
    return is_word & facts["content"] & ~(in_romanised_text & facts["romanised"])


def _terms(batch: Batch) -> Iterator[range]:
    """The tokens of names with digits or signs, which are cut apart or taken for numbers."""
    starts, ends = batch.tokens.shown_offsets
    facts, content = batch.shared(token_facts), batch.shared(is_content)
    for row in set(batch.rows[facts["term_part"]].tolist()):
        text = batch.shown[row]
        places = [term.span() for term in _TERM.finditer(text) if not _NO_TERM.match(term[0])]
        places += [(number.start() - 1, number.end()) for number in _NUMBERED.finditer(text)]
        for start, end in places:
            own = slice(batch.starts[row], batch.starts[row + 1])
            first = own.start + ends[own].searchsorted(start, "right")
            past = own.start + starts[own].searchsorted(end)
            if _NUMBERED.match(text, start + 1):
                if content[first] and not facts["vague"][first]:
                    yield range(first, past)
            elif starts[first] == start and ends[past - 1] == end:  # It is no part of a link.
                yield range(first, past)


def _compounds(batch: Batch) -> Iterator[tuple[int, int, bool, bool]]:
    """Each unit that is no plain word: its first and last token, and is it a term, or initials?"""
    facts, same_text = batch.shared(token_facts), batch.shared(follows)
    starts, ends = batch.tokens.shown_offsets
    is_word, ids, is_number = batch.is_word, batch.ids, facts["number"]

    def glued(at: int) -> bool:
        return at < len(ids) and same_text[at] and starts[at] == ends[at - 1]

    continuing, dots, in_term = set[int](), set[int](), set[int]()
    for at in facts["hyphen"].nonzero()[0].tolist():
        if glued(at) and glued(at + 1):
            left, right = is_word[ids[at - 1]], is_word[ids[at + 1]]
            if (left and right) or (left and is_number[at + 1]) or (right and is_number[at - 1]):
                continuing.update((at, at + 1))
    initial = facts["initial"] | (facts["letter"] & (batch.shared(surface.cases) != surface.LOWER))
    for at in filter(glued, (facts["dot"] & before(initial)).nonzero()[0].tolist()):
        dots.add(at)
        continuing.update((at, at + 1) if glued(at + 1) and initial[at + 1] else (at,))
    for term in _terms(batch):
        in_term.update(term)
        continuing.update(term[1:])
    for last in continuing | in_term:
        if last + 1 in continuing:
            continue
        first = last
        while first in continuing:
            first -= 1
        yield first, last, last in in_term, first + 1 in dots and first + 1 not in in_term


def units(batch: Batch) -> Units:
    """The batch must have tokens."""
    # Until the end, these arrays describe each unit at the place of its last token.
    facts, same_text = batch.shared(token_facts).copy(), batch.shared(follows)
    classes = batch.shared(word_classes).copy()
    content, stems = batch.shared(is_content).copy(), facts["stem"]
    first = np.arange(len(content))
    noun = (classes[:, NOUN] + classes[:, NAME]) * ~facts["modifies"]
    nominal = classes[:, NOUN] + classes[:, NAME] + classes[:, ADJECTIVE]
    counted = before(facts["number"]) & same_text
    verbal = after(facts["light_verb"] & same_text)
    before_name = after(classes[:, NAME] * same_text) > 0.5
    stems[facts["hyphen"] | facts["dot"]] = 0
    for start, last, is_term, is_initials in _compounds(batch):
        own, size = slice(start, last + 1), last - start + 1
        has_content = is_term or any(content[own].tolist())
        first[last], stems[last] = start, sum(stems[own].tolist())
        if is_term:
            classes[last] = 0
            classes[last, NAME] = noun[last] = nominal[last] = 1
            facts["vague"][last] = facts["possessive"][last] = facts["closes"][last] = False
        if is_initials:
            # One initial belongs to a name: in "plan B. Then" its dot ends a sentence.
            has_content = is_term or size > 2 or before_name[last]
            noun[last] = size > 3
        if size > 1:
            nominal[last] = _COMPOUND_NOMINAL
        content[own] = False
        content[last] = has_content and size <= _LONGEST_COMPOUND
    kept = content & (nominal >= _FEWEST_NOMINAL)
    kept &= ~(counted[first] & facts["vague"])  # the "year" of "a 3 year plan"
    joins = (before(kept & ~facts["closes"]) & same_text)[first] & ~verbal
    ends = kept.nonzero()[0]
    arrays = batch.rows, stems, facts["vague"], facts["possessive"], classes, noun, nominal, joins
    return Units(first[ends], ends, *(array[ends] for array in arrays))
