"""Making two texts spell the same words in the same way."""

import re
from collections import Counter
from functools import lru_cache
from operator import add

from tatparya.models.hashes import Strings
from tatparya.tasks.duplicates.wording import NAME, NEGATOR, NUMBER, Wording
from tatparya.tasks.keywords import ranking
from tatparya.text.stems import stems

_SPELLABLE = re.compile(r"\D{3,40}")
# One letter in place of another often makes a different word, if it is short: better, bitter.
_SHORTEST_MISTYPED = 8
_SHORTEST_NAME = 5


def surely_unshared(a: Wording, b: Wording) -> tuple[set[str], set[str]]:
    """Quickly, words of each text that `agree` could not match, since it keeps first letters."""
    in_a, in_b = set(a.words), set(b.words)
    only_a, only_b = in_a - in_b, in_b - in_a
    common = {word[:1] for word in only_a} & {word[:1] for word in only_b}
    return {w for w in only_a if w[:1] not in common}, {w for w in only_b if w[:1] not in common}


def agree(a: Wording, b: Wording) -> tuple[Wording, Wording]:
    """The texts with split words joined, and typing errors and inflections given one form."""
    a, b = _joined(a, set(b.words) - set(a.words)), _joined(b, set(a.words) - set(b.words))
    in_a, in_b = Counter(a.words), Counter(b.words)
    only_a, only_b = _spellable(a, in_a - in_b), _spellable(b, in_b - in_a)
    if not (only_a and only_b):
        return a, b
    near = {form: word for word, (key, _) in only_a.items() for form in _forms(word, key)}
    same, numbers = {}, set()
    for word, (key, role) in only_b.items():
        for other in filter(None, map(near.get, _forms(word, key))):
            other_key, other_role = only_a[other]
            if role == other_role == NUMBER:
                continue
            # A mistyped word often passes for a name, but then its right spelling does not.
            if (_same_name if role == other_role == NAME else _same_word)(key, other_key):
                same[word] = other
                if NUMBER in (role, other_role):
                    numbers.add(other)
                break
    return _respelt(a, same, numbers), _respelt(b, same, numbers)


def _respelt(text: Wording, same: dict[str, str], numbers: set[str]) -> Wording:
    words = [same.get(word, word) for word in text.words]
    roles = [NUMBER if w in numbers else role for w, role in zip(words, text.roles, strict=True)]
    return text._replace(words=words, roles=roles)


def _joined(text: Wording, wanted: set[str]) -> Wording:
    """Two words become one where the other text writes them so."""
    if wanted.isdisjoint(map(add, text.words, text.words[1:])):
        return text
    joined = Wording([], [], [], text.extras)
    words, keys, roles, _ = joined
    for word, key, role in zip(*text[:3], strict=True):
        if words and words[-1] + word in wanted and not {role, roles[-1]} & {NUMBER, NEGATOR}:
            words[-1] += word
            keys[-1] += key
        else:
            words.append(word)
            keys.append(key)
            roles.append(role)
    return joined


def _spellable(text: Wording, spare: Counter[str]) -> dict[str, tuple[str, int]]:
    return {
        word: (key, role)
        for word, key, role in zip(*text[:3], strict=True)
        if word in spare and role != NEGATOR and _SPELLABLE.fullmatch(key)
    }


def _forms(*spellings: str) -> list[str]:
    """Words one edit apart, with the same first letter, share one of these."""
    return [word[:at] + word[at + 1 :] for word in spellings for at in range(len(word), 0, -1)]


def _same_name(a: str, b: str) -> bool:
    """Two letters swapped, or one dropped inside a longer name. Amit is not Amita."""
    slip = sorted(a) == sorted(b) if len(a) == len(b) else a[-1] == b[-1]
    return slip and max(len(a), len(b)) >= _SHORTEST_NAME


@lru_cache(maxsize=2**16)
def _same_word(a: str, b: str) -> bool:
    roots = stems([a, b])
    if roots[0] == roots[1]:
        return True
    if len(a) == len(b) < _SHORTEST_MISTYPED and sorted(a) != sorted(b):
        return False
    both_are_words = ranking.shipped().commonness.get(Strings(roots).whole()).all()
    return not both_are_words
