"""Telling the spare copies in groups of similar texts from the texts that must stay."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from scipy.cluster.hierarchy import DisjointSet

from tatparya.tasks.duplicates import references
from tatparya.tasks.duplicates.result import (
    CONTAINED,
    EDITED,
    EXACT,
    OTHER_SCRIPT,
    TRANSLATED,
    Duplicates,
    Pair,
    Passage,
)
from tatparya.tasks.duplicates.wording import accounted, differ_in_case, differences, wordings
from tatparya.tasks.task import Fetch
from tatparya.text.rendering import hidden_links

T = TypeVar("T")

# In a large group a text is tried against those this near it in the order of their words.
_NEAR, _LARGE = 3, 24
_CHUNK_TEXTS = 2_000


class CopyRule:
    """Some texts, by position, as the rule for copies reads them."""

    def __init__(self, positions: Sequence[int], texts: Sequence[str]) -> None:
        self.wordings = dict(zip(positions, wordings(texts), strict=True))
        self.citations = dict(zip(positions, references.citations(texts), strict=True))

    def is_stock(self, at: int, times: int = 1) -> bool:
        return not self.citations[at] and self.wordings[at].is_stock(times)

    def link(self, copy: int, kept: int) -> Pair | None:
        """The pair of the two, if `kept` accounts for all of `copy`."""
        ours, theirs = self.wordings[copy], self.wordings[kept]
        if not hidden_links(ours.text) <= hidden_links(theirs.text) or differ_in_case(ours, theirs):
            return None
        whole = Passage(0, len(ours.text), 0, len(theirs.text))
        if (
            ours.text.casefold().split() == theirs.text.casefold().split()
            and ours.keys == theirs.keys
        ):
            return _copy(copy, kept, EXACT, whole)
        cited, other = self.citations[copy], self.citations[kept]
        places = accounted(ours, theirs, excerpts=not (cited or other))
        if not places:
            same = cited and other and references.same_work(cited, other)
            return _copy(copy, kept, EDITED, whole) if same else None
        passage = Passage(*ours.characters(range(len(ours.keys))), *theirs.characters(places))
        if theirs.has_words_outside(places):
            return _copy(copy, kept, CONTAINED, passage)
        return _copy(copy, kept, EDITED if ours.script == theirs.script else OTHER_SCRIPT, passage)

    def copies(
        self, group: Sequence[int], allowed: Callable[[Pair], bool] = bool, stock: bool = False
    ) -> dict[int, Pair]:
        """Each spare copy's link to a text that stays. `group` lists the best to keep first.

        Only links that are `allowed` are made, and for a stock phrase only with `stock`.
        """
        alike = defaultdict(list)
        for at in group:
            alike[self.wordings[at].keys].append(at)
        rivals = _rivals(alike, group)
        links: dict[int, Pair] = {}

        def first_link(copy: int, others: Iterable[int]) -> Pair | None:
            for other in others:
                if other != copy and other not in links:
                    pair = self.link(copy, other)
                    if pair and allowed(pair):
                        return pair
            return None

        for at in reversed(group):
            keys = self.wordings[at].keys
            may_go = stock or not self.is_stock(at, len(alike[keys]))
            if may_go and (pair := first_link(at, rivals[keys])):
                links[at] = pair
        # A text that was kept for another may have gone since. Its original must serve both.
        for at in group:
            if at in links and links[at].b in links:
                kept = links.pop(at).b
                while kept in links:
                    kept = links[kept].b
                if pair := first_link(at, [kept]):
                    links[at] = pair
        return links

    def similar(self, pair: Pair, shift: int = 0) -> Pair:
        """The pair, with the words in which its texts differ if they are in one script."""
        a, b = self.wordings[pair.a], self.wordings[pair.b + shift]
        if a.keys != b.keys and pair.kind not in (OTHER_SCRIPT, TRANSLATED):
            pair.differences = differences(a, b)
        return pair


def _copy(a: int, b: int, kind: str, passage: Passage) -> Pair:
    pair = Pair(a, b, 1.0, kind, [passage])
    pair.is_copy = True
    return pair


def _rivals(alike: dict[tuple, list[int]], group: Sequence[int]) -> dict[tuple, list[int]]:
    """For each wording, the texts that might account for it, the best to keep first."""
    if len(group) <= _LARGE:
        return {keys: list(group) for keys in alike}
    ranks = {at: rank for rank, at in enumerate(group)}
    found = {keys: {*rows[:_LARGE], group[0]} for keys, rows in alike.items()}
    # One slip leaves either a long beginning or a long end the same.
    for order in (sorted(alike), sorted(alike, key=lambda keys: keys[::-1])):
        for place, keys in enumerate(order):
            near = order[max(place - _NEAR, 0) : place + _NEAR + 1]
            found[keys].update(alike[other][0] for other in near)
    return {keys: sorted(rows, key=ranks.__getitem__) for keys, rows in found.items()}


class _Group(NamedTuple):
    members: list[int]
    keep: int
    pairs: list[Pair]


@dataclass(frozen=True)
class _Marker:
    """For each of some groups: its pairs, marked; its spare copies; and whether it is stock."""

    texts: Fetch
    old_from: int | None

    def __call__(self, groups: list[_Group]) -> list[tuple[list[Pair], dict[int, int], bool]]:
        members = {at for group in groups for at in group.members}
        positions = sorted(members | {pair.a for group in groups for pair in group.pairs})
        reading = CopyRule(positions, self.texts(positions))
        found = []
        for group in groups:
            pairs, copy_of = (
                _within(reading, group)
                if self.old_from is None
                else _across(reading, group, self.old_from)
            )
            found.append(
                (pairs, copy_of, not copy_of and reading.is_stock(group.keep, len(group.members)))
            )
        return found


def _within(reading: CopyRule, group: _Group) -> tuple[list[Pair], dict[int, int]]:
    """The links of copies come first, and then as many of the others as join the group."""
    links = reading.copies(group.members)
    known = {pair[:2]: pair for pair in group.pairs}
    joined, pairs = DisjointSet(group.members), []
    for link in links.values():
        joined.merge(link.a, link.b)
        pair = link if link.a < link.b else link.reversed()
        if pair[:2] in known and known[pair[:2]].kind in (pair.kind, EXACT):
            pair = known[pair[:2]]
            pair.is_copy = True
        pairs.append(pair)
    pairs += [reading.similar(pair) for pair in group.pairs if joined.merge(pair.a, pair.b)]
    return pairs, {at: link.b for at, link in links.items()}


def _across(reading: CopyRule, group: _Group, old_from: int) -> tuple[list[Pair], dict[int, int]]:
    copy_of = {}
    for pair in group.pairs:
        old = pair.b + old_from
        pair.is_copy = not reading.is_stock(pair.a) and bool(reading.link(pair.a, old))
        if pair.is_copy:
            copy_of[pair.a] = old
        else:
            reading.similar(pair, old_from)
    return group.pairs, copy_of


def marked(
    found: Duplicates, texts: Fetch, old_from: int | None = None, map: Callable = map
) -> Duplicates:
    """What a search found, with the copies told from the texts that are only similar."""
    groups = [_Group(*group, []) for group in zip(found.groups, found.keep, strict=True)]
    homes = {at: group for group in groups for at in group.members}
    for pair in found.pairs:
        homes[pair.b + (old_from or 0)].pairs.append(pair)
    pairs, copy_of, stock = [], dict[int, int](), []
    for part in map(_Marker(texts, old_from), list(chunked(groups, lambda g: len(g.members)))):
        for own_pairs, copies, is_stock in part:
            pairs += own_pairs
            copy_of |= copies
            stock.append(is_stock)
    keep = [copy_of.get(at, at) for at in found.keep]
    copy_of = dict(sorted(copy_of.items()))
    return replace(found, pairs=sorted(pairs), keep=keep, stock=stock, copy_of=copy_of)


def chunked(groups: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """Runs of groups that are few enough to be read at once."""
    waiting, count = [], 0
    for group in groups:
        waiting.append(group)
        count += size(group)
        if count >= _CHUNK_TEXTS:
            yield waiting
            waiting, count = [], 0
    if waiting:
        yield waiting
