"""How alike two texts are, and whether what differs changes what they say."""

from collections import Counter
from collections.abc import Container, Hashable, Iterable
from itertools import accumulate, pairwise

from tatparya.tasks.duplicates.spelling import agree, surely_unshared
from tatparya.tasks.duplicates.wording import NAME, NEGATOR, NUMBER, STOP, Wording
from tatparya.text.lists import word_list

# Lengths in words. A tiny text allows no change of words, a brief one only stop words more or
# less, and a short one any word more or less, but none in place of another.
TINY, BRIEF, SHORT = 4, 8, 40
_LEAST_IN_ORDER = 0.55


def similarity(a: Wording, b: Wording, least: float) -> float:
    """The share of words that two texts have in common; zero below `least` or if they conflict."""
    size, total = min(len(a.words), len(b.words)), len(a.words) + len(b.words)
    if size < BRIEF and a.extras - b.extras and b.extras - a.extras:
        return 0
    if not size or 2 * size < least * total:
        return 0
    if a.words == b.words and a.roles == b.roles:
        return 1.0
    own_a, own_b = surely_unshared(a, b)
    if total - len(own_a) - len(own_b) < least * total:
        return 0
    if size <= SHORT and _has_content(a, own_a) and _has_content(b, own_b):
        return 0
    a, b = agree(a, b)
    shared = _dice(a.words, b.words)
    if shared < least or (size <= TINY and a.words != b.words):
        return 0
    if _dice(pairwise(["", *a.words, ""]), pairwise(["", *b.words, ""])) < _LEAST_IN_ORDER:
        return 0
    conflict = _short_conflict if size <= SHORT else _long_conflict
    return 0 if conflict(a, b) or _negates(a, b) or _negates(b, a) else shared


def _dice(a: Iterable[Hashable], b: Iterable[Hashable]) -> float:
    first, second = Counter(a), Counter(b)
    return 2 * (first & second).total() / (first.total() + second.total())


def _having(text: Wording, role: int) -> list[str]:
    return [word for word, own in zip(text.words, text.roles, strict=True) if own == role]


def _short_conflict(a: Wording, b: Wording) -> bool:
    if _having(a, NUMBER) != _having(b, NUMBER) or a.roles.count(NEGATOR) != b.roles.count(NEGATOR):
        return True
    added = _spare(a, b) + _spare(b, a)
    if added == 2 or (added and min(len(a.words), len(b.words)) < BRIEF):
        return True
    return bool(_replacements(a, b)) or _reorders_names(a, b)


def _long_conflict(a: Wording, b: Wording) -> bool:
    numbers_a, numbers_b = Counter(_having(a, NUMBER)), Counter(_having(b, NUMBER))
    if numbers_a - numbers_b and numbers_b - numbers_a:
        return True
    if _around_own_names(a, b) & _around_own_names(b, a):
        return True
    return any(
        {a.roles[here], b.roles[there]} & {NAME, NUMBER} or _opposed(a.keys[here], b.keys[there])
        for here, there in _replacements(a, b)
    )


def _spare(text: Wording, other: Wording) -> bool:
    """Has it a word, other than a stop word, that the other lacks?"""
    return _has_content(text, Counter(text.words) - Counter(other.words))


def _has_content(text: Wording, among: Container[str]) -> bool:
    return any(w in among and role != STOP for w, role in zip(text.words, text.roles, strict=True))


def _reorders_names(a: Wording, b: Wording) -> bool:
    """Do names change places, other than within a list of names?"""

    def lists(text: Wording) -> dict[str, int]:
        counts = Counter(text.words)
        numbers = accumulate(role != NAME for role in text.roles)
        named = zip(text.words, text.roles, numbers, strict=True)
        return {word: at for word, role, at in named if role == NAME and counts[word] == 1}

    in_a, in_b = lists(a), lists(b)
    places = sorted((in_a[name], in_b[name]) for name in in_a.keys() & in_b.keys())
    return any(first[1] > second[1] for first, second in pairwise(places))


def _triples(text: Wording) -> list[tuple[str, str, str]]:
    """Each word between its neighbours."""
    return list(zip(["", *text.words], text.words, [*text.words[1:], ""], strict=False))


def _replacements(a: Wording, b: Wording) -> list[tuple[int, int]]:
    """The places of different words that stand between the same neighbours."""

    def gaps(own: list[tuple[str, str, str]], other: set) -> dict[tuple[str, str], int]:
        return {(triple[0], triple[2]): at for at, triple in enumerate(own) if triple not in other}

    in_a, in_b = _triples(a), _triples(b)
    gaps_a, gaps_b = gaps(in_a, set(in_b)), gaps(in_b, set(in_a))
    return [(at, gaps_b[gap]) for gap, at in gaps_a.items() if gap in gaps_b]


def _around_own_names(text: Wording, other: Wording) -> set[tuple[str, str]]:
    """The neighbours of the names that the other text lacks."""
    known = set(other.words)
    return {
        side
        for (before, word, after), role in zip(_triples(text), text.roles, strict=True)
        if role == NAME and word not in known
        for side in (("before", before), ("after", after))
    }


def _opposed(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    return long.endswith(short) and long.removesuffix(short) in word_list("opposing_prefixes")


def _negates(text: Wording, other: Wording) -> bool:
    """Does it negate a passage that the other text has plain?"""
    if NEGATOR not in text.roles:
        return False
    padded, marked = (
        [
            "",
            "",
            *("¬" if r == NEGATOR else w for w, r in zip(t.words, t.roles, strict=True)),
            "",
            "",
        ]
        for t in (text, other)
    )
    pairs, triples = set(pairwise(marked)), set(zip(marked, marked[1:], marked[2:], strict=False))
    fewer = other.roles.count(NEGATOR) < text.roles.count(NEGATOR)
    for at, role in enumerate(text.roles):
        if role != NEGATOR:
            continue
        far_left, left, sign, right, far_right = padded[at : at + 5]
        if (left, sign, right) in triples:
            continue
        # The passage stands in the other text with no word here, or with some other word.
        leads, follows = (far_left, left) in pairs, (right, far_right) in pairs
        plain = (far_left, left, sign) not in triples and (sign, right, far_right) not in triples
        if leads and follows and (plain or (left, right) in pairs):
            return True
        if plain and fewer and ((left and leads) or (right and follows)):
            return True
    return False
