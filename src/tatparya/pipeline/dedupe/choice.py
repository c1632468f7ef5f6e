"""Groups of copies, and which of their members can be left out."""

from collections import defaultdict, deque
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, Protocol

import numpy as np

from tatparya.pipeline.dedupe.items import Item
from tatparya.pipeline.dedupe.loss import loss
from tatparya.pipeline.dedupe.search import Search
from tatparya.pipeline.dedupe.store import Store
from tatparya.tasks.duplicates.result import EDITED, EXACT, KINDS, Duplicates, Pair, Passage

Links = dict[int, list[Pair]]  # each text's pairs, with it as `a`


class Material(Protocol):
    """The new items, by row. Unless they are prose, other words are only another style."""

    is_prose: bool

    def item(self, row: int, detailed: bool = True) -> Item: ...

    def merit(self, row: int, is_suggested: bool) -> Any:
        """The greatest in a group is kept. The search suggests one text of each group."""

    def need(self, row: int) -> str | None:
        """Why the row must stay whatever its text, if it must."""


@dataclass
class Member:
    """An item in a group. `row` is None for an old one, and `like` for one that heads the group.

    `note` says why a copy is kept. Side `a` of the passages is this member's.
    """

    item: Item
    row: int | None
    like: "Member | None" = None
    kind: str | None = None
    score: float | None = None
    passages: Sequence[Passage] = field(default=(), repr=False)
    is_spare: bool = False
    note: str | None = None


class Group(NamedTuple):
    members: list[Member]
    is_stock: bool


def groups_of(
    material: Material, search: Search, stores: Iterable[Store], kinds: Container[str] = KINDS
) -> list[Group]:
    """The groups, in the order of their first rows. Only copies of `kinds` can be spare."""
    count, within = len(search.texts), search.within()
    old: list[Item] = []  # They follow the new rows.
    pairs, stock = list(within.pairs), _stock(within)
    for store in stores:
        items, matches, found = _across(material, search, store, count + len(old))
        old += items
        pairs += matches
        stock |= {row for row in _stock(found) if row < count}
    links = _links(pairs)
    item = cache(lambda at: material.item(at) if at < count else old[at - count])
    suggested, groups, seen = set(within.keep), [], set[int]()
    for first in sorted(links):
        if first not in seen:
            rows = sorted([first, *(pair.b for pair in _tree([first], links))])
            seen.update(rows)
            heads = [at for at in rows if at >= count] or [_best(material, rows, suggested, links)]
            members = {at: Member(item(at), at if at < count else None) for at in heads}
            for pair in _tree(heads, links):
                members[pair.b] = Member(item(pair.b), pair.b)
                _judge(members[pair.b], members[pair.a], _turned(pair), material, kinds)
            groups.append(Group(list(members.values()), not stock.isdisjoint(rows)))
    return groups


def _across(
    material: Material, search: Search, store: Store, first: int
) -> tuple[list[Item], list[Pair], Duplicates]:
    """The stored items that are copied, their pairs with `b` counted from `first`, and the search.

    An item that is stored itself is a copy only of older ones, and never of its earlier version.
    """
    rows = range(len(search.texts) if len(store) else 0)
    places = [store.position_of(material.item(row, detailed=False)) for row in rows]
    old = np.delete(np.arange(len(store)), [at for at in places if at is not None]).tolist()
    found = search.across(store, old)
    numbers = {b: number for number, b in enumerate(sorted({pair.b for pair in found.pairs}))}
    items = store.items([old[b] for b in numbers])
    pairs = [
        Pair(pair.a, first + numbers[pair.b], pair.score, pair.kind, pair.passages)
        for pair in found.pairs
        if (place := places[pair.a]) is None or old[pair.b] < place
        if items[numbers[pair.b]].name != material.item(pair.a, detailed=False).name
    ]
    return items, pairs, found


def _stock(found: Duplicates) -> set[int]:
    return {group[0] for group, is_stock in zip(found.groups, found.stock, strict=True) if is_stock}


def _turned(pair: Pair) -> Pair:
    return Pair(pair.b, pair.a, pair.score, pair.kind, [p.reversed() for p in pair.passages])


def _links(pairs: Iterable[Pair]) -> Links:
    links = defaultdict(list)
    for pair in pairs:
        links[pair.a].append(pair)
        links[pair.b].append(_turned(pair))
    return links


def _tree(heads: list[int], links: Links, only: Container[str] = KINDS) -> list[Pair]:
    """A pair that leads to each text that can be reached. Exact copies are reached first."""
    reached, found = set(heads), []
    waiting = deque(pair for head in heads for pair in links[head] if pair.kind == EXACT)
    waiting += (pair for head in heads for pair in links[head] if pair.kind != EXACT)
    while waiting:
        pair = waiting.popleft()
        if pair.b not in reached and pair.kind in only:
            reached.add(pair.b)
            found.append(pair)
            for further in links[pair.b]:
                (waiting.appendleft if further.kind == EXACT else waiting.append)(further)
    return found


def _best(material: Material, rows: list[int], suggested: set[int], links: Links) -> int:
    chosen = [row for row in rows if row in suggested]
    alike = {*chosen, *(pair.b for pair in _tree(chosen, links, [EXACT]))}
    return max(rows, key=lambda row: material.merit(row, row in alike))


def _judge(
    copy: Member,
    other: Member,
    pair: Pair,
    material: Material,
    kinds: Container[str],
) -> None:
    """Link `copy` to `other` by their `pair`, and mark as spare one that the other makes so."""
    while other.is_spare and other.kind == EXACT and other.like:
        other = other.like

    def reason(one: Member, two: Member, pair: Pair) -> str | None:
        if pair.kind not in kinds:
            return "its kind is not among --kinds"
        kept = two
        while kept.is_spare and kept.like:
            kept = kept.like
        kind = pair.kind if material.is_prose else EXACT
        why = loss(one.item, two.item._replace(details=kept.item.details), kind, pair.passages)
        if why and kept is not two:  # What stays may hold more than the spare copy did.
            why = loss(one.item, kept.item, EDITED, ()) and why
        return material.need(one.row or 0) or why

    note = reason(copy, other, pair)
    is_head = other.row is not None and other.like is None
    if note and is_head and not reason(other, copy, _turned(pair)):
        # The head is the lesser of the two, and gives way.
        copy, other, pair, note = other, copy, _turned(pair), None
    copy.like, copy.kind, copy.score, copy.passages = other, pair.kind, pair.score, pair.passages
    copy.is_spare, copy.note = note is None, note
