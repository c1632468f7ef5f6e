"""The rule for copies: one text accounts for every word, figure, sign and link of another."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import regex
from rapidfuzz.distance import Postfix, Prefix

from tatparya.lang import language_of_letter, negators, word_list
from tatparya.tasks.duplicates.numbers import plain_digits
from tatparya.tasks.duplicates.spelling import is_listed, same_word
from tatparya.tasks.names import people
from tatparya.text.cutting import cut
from tatparya.text.lazy import lazy
from tatparya.text.normalize import normalize
from tatparya.text.scripts import usual_spelling
from tatparya.text.sentences import sentences
from tatparya.text.tokens import Batch, Span

# In words. A stock phrase is tiny, or brief with few words of content, or short and repeated often.
_TINY, _BRIEF, _SHORT, _FEW, _OFTEN = 5, 8, 10, 4, 4
# An excerpt has this many words, and its source this many more. Fewer are a label or a signature.
_EXCERPT, _MORE = 12, 4
_MOST_TRIED = 25  # pairs of differing words, for slips among them

_FORWARDING = re.compile(
    r"(?:[\W_]*?(?:rt @\w+:?|(?:fwd?|forwarded) ?:|forwarded (?:as received|many times|message)\b"
    r"|begin forwarded message:|original message(?= ?--)|forwarded(?=[\]_*]|[ \t]*\r?\n)))*",
    re.IGNORECASE,
)
_FORWARDED = re.compile(r"forwarded as received[\W_]{0,9}\Z", re.IGNORECASE)
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_GROUPED = re.compile(r"(?<![\d,])\d{1,3}(?:,\d{2,3})*,\d{3}(?![\d,])")
_UNSEEN = regex.compile(r"[\ufe0e\ufe0f]|(?<=\p{L})['’‘`´ʼ](?=\p{L})")
_PUNCTUATION = regex.compile(r"(?:(?![%‰&§@])[\p{P}\s|`´~])*")
_EMOTICON = re.compile(r"[:;]-?[()]")
# Where a mark is a sign, and no punctuation: -5, .5, O-, O -ve, C#, 5*, 6", > unless it quotes,
# -₹5, 1-5, ~5, A*, and the dot of ram.k@bank.
_SIGN = regex.compile(
    r"(?<![\w.])[-–.](?=\d)|(?<=\b[A-Za-z]{1,2})[-–](?!\w)|[-–](?=[vV][eE]\b)"
    r"|(?<=\w)#|(?<=\d ?)\*|\*(?= ?\d)|(?<=\d)['\"’”′″](?![\w.])|(?<!^[\s>]*)>"
    r"|(?<!\w)[-–](?=\p{Sc}|Rs\b)|(?:(?<=\d ?)-|(?<=\d\s*)[–—])(?=\s*\d)|~(?= ?[\d\p{Sc}~])"
    r"|(?<=\b[A-E])\*|(?<=\w)[._-](?=[\w.-]{1,40}@\w)",
    regex.MULTILINE,
)
_SIGNS = str.maketrans("–—−’”′″", "---'\"'\"")
# Units and codes whose case has a meaning: 5 mW, 10 Mb, aXb7.
_CASED = re.compile(
    r"(?:(?<=\d)|(?<=\d ))(?i:[kmg](?:b|bps|b/s|wh?|v|j|pa))\b"
    r"|\b(?=\w*\d)(?=\w*[a-z]\d*[A-Z])\w+"
)


@lru_cache(maxsize=2**16)
def _key(token: str) -> str:
    """What counts of a token, which for punctuation is nothing. A link keeps its case."""
    if _EMOTICON.fullmatch(token):
        return token
    if _PUNCTUATION.fullmatch(token) or token == ">":
        return ""
    if "/" in token and "." in token:
        return token
    key = _UNSEEN.sub("", unicodedata.normalize("NFC", normalize(token).casefold()))
    if key.isalpha():
        return key
    key = plain_digits(key)
    return _GROUPED.sub(lambda figure: figure[0].replace(",", ""), key)


class Wording:
    """What counts of a text: the `keys` of its `tokens`, without punctuation and forwarding."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[Span] = []
        keys = []
        forwarding = _FORWARDING.match(text)
        first = forwarding.end() if forwarding else 0
        forwarded = _FORWARDED.search(text)
        last = forwarded.start() if forwarded else len(text)
        for token in cut(text):
            key = _key(token.text)
            if not key and _SIGN.match(text, token.start):
                key = token.text.translate(_SIGNS)
            if key and first <= token.start < last:
                self.tokens.append(token)
                keys.append(key)
        self.keys = tuple(keys)

    @lazy
    def words(self) -> list[str]:
        """The keys of words and figures."""
        return [key for key in self.keys if key[0].isalnum() and not _is_extra(key)]

    @lazy
    def bounds(self) -> set[int]:
        """The places among the keys at which sentences start, and where the last one stops."""
        bounds, at = {len(self.keys)}, 0
        for sentence in sentences(Batch([self.text]))[0]:
            while at < len(self.tokens) and self.tokens[at].start < sentence.start:
                at += 1
            bounds.add(at)
        return bounds

    @lazy
    def cased(self) -> set[str]:
        """Its units and codes as typed, unless one style of case covers the whole text."""
        text = self.text
        return set() if text.islower() or text.isupper() else set(_CASED.findall(text))

    @lazy
    def script(self) -> str:
        """The one in which most of its words begin."""
        scripts = Counter(language_of_letter(word[0]).script.name for word in self.words)
        return max(scripts, key=scripts.__getitem__, default="")

    @lazy
    def people(self) -> set[int]:
        """The places among the keys of people's names, in which one letter makes another person."""
        names = people(self.text)
        starts = enumerate(token.start for token in self.tokens)
        return {at for at, start in starts if any(n.start <= start < n.end for n in names)}

    def characters(self, places: range) -> tuple[int, int]:
        return self.tokens[places[0]].start, self.tokens[places[-1]].end

    def has_words_outside(self, places: range) -> bool:
        return not all(map(_is_extra, self.keys[: places.start] + self.keys[places.stop :]))

    def is_stock(self, times: int = 1) -> bool:
        """Might several people write this without copying? It stands `times` in its collection."""
        if len(self.words) <= _TINY:
            return True
        if len(self.words) > _SHORT or not all(map(_WORD.fullmatch, self.words)):
            return False
        content = [word for word in self.words if word not in word_list("stop")]
        content = [word for word in content if word not in negators()]
        return times >= _OFTEN or (len(self.words) <= _BRIEF and len(content) <= _FEW)


def wordings(texts: Sequence[str]) -> list[Wording]:
    """Equal texts share one wording."""
    made = {text: Wording(text) for text in set(texts)}
    return [made[text] for text in texts]


@lru_cache(maxsize=2**16)
def _is_extra(key: str) -> bool:
    """Is it an emoji, hashtag, handle or link?"""
    if len(key) > 1 and (key[0] in "#@" or key.lower().startswith(("http:", "https:", "www."))):
        return True
    return unicodedata.category(key[0]) == "So" or bool(_EMOTICON.fullmatch(key))


def accounted(copy: Wording, kept: Wording, excerpts: bool = True) -> range | None:
    """The places of the keys of `kept` that account for all of `copy`, if any do.

    Around them `kept` may have emoji, hashtags, handles and links or, with `excerpts`, further
    sentences.
    """
    if not copy.keys:
        return None
    for start, key in enumerate(kept.keys):
        stop = _follow(copy, kept, start)
        if stop is not None and all(map(_is_extra, kept.keys[stop:])):
            return range(start, stop)
        if not _is_extra(key):
            break
    if excerpts and _EXCERPT <= len(copy.words) <= len(kept.words) - _MORE:
        for start in sorted(kept.bounds):
            stop = _follow(copy, kept, start)
            if stop is not None and _stands_alone(kept, start, stop):
                return range(start, stop)
    return None


def _stands_alone(text: Wording, start: int, stop: int) -> bool:
    """Do these keys end a sentence, with no denial or notice of a correction near them?"""
    while stop not in text.bounds and _is_extra(text.keys[stop]):
        stop += 1
    around = text.keys[max(start - _EXCERPT, 0) : start] + text.keys[stop : stop + _EXCERPT]
    return stop in text.bounds and (word_list("denials") | word_list("notices")).isdisjoint(around)


def _follow(copy: Wording, kept: Wording, start: int) -> int | None:
    """Where `kept` has said all of `copy`, if it does so from `start` on."""
    ours, theirs = copy.keys, kept.keys
    here, there = 0, start
    while here < len(ours):
        if there == len(theirs):
            return None
        if ours[here] == theirs[there] or _one_word(copy, here, kept, there):
            here, there = here + 1, there + 1
        elif rejoined := _respaced(copy, here, kept, there):
            here, there = rejoined
        else:
            return None
    return there


def _one_word(copy: Wording, here: int, kept: Wording, there: int) -> bool:
    a, b = copy.keys[here], kept.keys[there]
    if not (_WORD.fullmatch(a) and _WORD.fullmatch(b)):
        return False
    if a.isascii() and b.isascii() and (_is_name(copy, here) or _is_name(kept, there)):
        return False
    if not same_word(a, b):
        return False
    one_script = language_of_letter(a[0]).script == language_of_letter(b[0]).script
    is_slip = one_script and usual_spelling(a) != usual_spelling(b)
    return not (is_slip and (here in copy.people or there in kept.people))


def _is_name(text: Wording, at: int) -> bool:
    """Has it a capital that neither a sentence's start nor a title's style explains?"""
    if text.tokens[at].text.islower():
        return False
    capitals = sum(token.text[0].isupper() for token in text.tokens[max(at - 20, 0) : at + 20])
    return at not in text.bounds and 2 * capitals < min(len(text.tokens), 40)


def _respaced(copy: Wording, here: int, kept: Wording, there: int) -> tuple[int, int] | None:
    """Where two texts agree again, if one has as a single key what the other has as several."""
    if stop := _spelt_out(copy.keys[here], kept, there):
        return here + 1, stop
    if stop := _spelt_out(kept.keys[there], copy, here):
        return stop, there + 1
    return None


def _spelt_out(whole: str, text: Wording, start: int) -> int | None:
    """Where the keys that make up `whole` stop. "not able" does not make up "notable"."""
    joined, stop = text.keys[start], start + 1
    while joined != whole:
        if stop == len(text.keys) or not whole.startswith(joined) or not _may_join(text, stop):
            return None
        joined, stop = joined + text.keys[stop], stop + 1
    negated = not negators().isdisjoint(text.keys[start:stop])
    return None if is_listed(whole) and negated != (whole in negators()) else stop


def _may_join(text: Wording, at: int) -> bool:
    """May this key be part of the one before? 1 2 is not 12, nor S. Uma Suma."""
    first, second = text.keys[at - 1 : at + 1]
    if first[-1].isdigit() and second[0].isdigit():
        return False
    is_initial = len(first) == 1 and text.text.startswith(".", text.tokens[at - 1].end)
    return not (is_initial and first.isalpha() and len(second) > 2)


def differ_in_case(a: Wording, b: Wording) -> bool:
    """Has each its own case for one unit or code?"""
    ours, theirs = a.cased - b.cased, b.cased - a.cased
    return not {word.lower() for word in ours}.isdisjoint(word.lower() for word in theirs)


def differences(a: Wording, b: Wording) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words, figures and signs that each has and the other lacks, as they were typed."""
    start, end = Prefix.similarity(a.keys, b.keys), Postfix.similarity(a.keys, b.keys)
    end = min(end, len(a.keys) - start, len(b.keys) - start)
    middles = [range(start, len(text.keys) - end) for text in (a, b)]
    ours, theirs = _unshared(a, b, *middles), _unshared(b, a, *middles[::-1])
    if len(ours) * len(theirs) <= _MOST_TRIED:
        for here in list(ours):
            there = next((at for at in theirs if _one_word(a, here, b, at)), None)
            if there is not None:
                ours.remove(here)
                theirs.remove(there)
    return tuple(a.tokens[at].text for at in ours), tuple(b.tokens[at].text for at in theirs)


def _unshared(text: Wording, other: Wording, places: range, other_places: range) -> list[int]:
    counts, found = Counter(other.keys[at] for at in other_places), []
    for at in places:
        if counts[text.keys[at]]:
            counts[text.keys[at]] -= 1
        else:
            found.append(at)
    return found
