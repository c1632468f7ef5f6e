"""Groups of similar items, and which of their members can be left out."""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, Protocol

import numpy as np

from tatparya.pipeline.dedupe.sketched import Search
from tatparya.pipeline.dedupe.store import Item, Store
from tatparya.tasks.duplicates.copies import CopyRule, chunked
from tatparya.tasks.duplicates.result import (
    CONTAINED,
    EDITED,
    EXACT,
    OTHER_SCRIPT,
    REWORDED,
    TRANSLATED,
    Pair,
    Passage,
)

STOCK = "stock"
USUAL_KINDS = (EXACT, EDITED, OTHER_SCRIPT, CONTAINED)
OWN_WORDS = "it is only similar"
STOCK_PHRASE = "it is a stock phrase, which many people write"
UNMATCHED = "part of it matches nothing in the other"
OWN_EXTRAS = "it has pictures, notes or headers of its own"
# A retelling has a part of its own if most of a run of its words, or half of all, match nothing.
_RUN, _MOST_OF_RUN = 12, 8

Links = dict[int, list[Pair]]  # each text's pairs, with it as `a`


class Material(Protocol):
    """The new items, by row."""

    def item(self, row: int, detailed: bool = True) -> Item: ...

    def merit(self, row: int) -> Any:
        """Of equal copies, the greatest is kept."""

    def need(self, row: int) -> str | None:
        """Why the row must stay whatever its text, if it must."""


@dataclass
class Member:
    """An item in a group. `row` is None for an old one, and `like` for one that heads the group.

    `note` says why it is kept. Side `a` of the passages and differences is this member's.
    """

    item: Item
    row: int | None
    like: "Member | None" = None
    kind: str | None = None
    score: float | None = None
    passages: Sequence[Passage] = field(default=(), repr=False)
    differences: tuple[Sequence[str], Sequence[str]] = ((), ())
    is_spare: bool = False
    note: str | None = None

    def link(self, other: "Member", pair: Pair, note: str | None) -> None:
        self.like, self.kind, self.score, self.passages = (
            other,
            pair.kind,
            pair.score,
            pair.passages,
        )
        self.differences, self.is_spare, self.note = pair.differences, note is None, note


class MemberGroup(NamedTuple):
    members: list[Member]
    is_stock: bool


def groups_of(
    material: Material,
    search: Search,
    stores: Iterable[Store],
    kinds: Collection[str] = USUAL_KINDS,
) -> list[MemberGroup]:
    """The groups, in the order of their first rows. Only members of `kinds` can be spare."""
    count = len(search.texts)
    old: list[Item] = []  # They follow the new rows.
    pairs = search.within().pairs
    for store in stores:
        items, matches = _across(material, search, store, count + len(old))
        old += items
        pairs += matches
    links = defaultdict(list)
    for pair in pairs:
        links[pair.a].append(pair)
        links[pair.b].append(pair.reversed())
    connected, seen = [], set[int]()
    for first in sorted(links):
        if first not in seen:
            connected.append(sorted([first, *(pair.b for pair in _tree([first], links))]))
            seen.update(connected[-1])
    item = cache(lambda at: material.item(at) if at < count else old[at - count])
    groups = []
    for some in chunked(connected, len):
        positions = [at for rows in some for at in rows]
        choice = _Choice(material, CopyRule(positions, [item(at).text for at in positions]), kinds)
        for rows in some:
            new = sorted((at for at in rows if at < count), key=material.merit, reverse=True)
            members = {at: Member(item(at), None) for at in rows if at >= count}
            groups.append(choice.group(members | {at: Member(item(at), at) for at in new}, links))
    return groups


def _across(
    material: Material, search: Search, store: Store, first: int
) -> tuple[list[Item], list[Pair]]:
    """The stored items that are like new ones, and their pairs with `b` counted from `first`.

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
    return items, pairs


def _tree(heads: list[int], links: Links) -> list[Pair]:
    """A pair that leads to each text that can be reached."""
    reached, found = set(heads), []
    waiting = deque(pair for head in heads for pair in links[head])
    while waiting:
        pair = waiting.popleft()
        if pair.b not in reached:
            reached.add(pair.b)
            found.append(pair)
            waiting += links[pair.b]
    return found


class _Choice:
    def __init__(self, material: Material, reading: CopyRule, kinds: Collection[str]) -> None:
        self.material, self.reading, self.kinds = material, reading, kinds

    def group(self, members: dict[int, Member], links: Links) -> MemberGroup:
        """`members` are by position, with the old first and then the best to keep."""

        def allowed(pair: Pair) -> bool:
            return not self._reason(members[pair.a], members[pair.b], pair)

        copies = self.reading.copies(list(members), allowed, STOCK in self.kinds)
        for at, pair in copies.items():
            members[at].link(members[pair.b], pair, None)
        heads = [at for at, member in members.items() if member.row is None]
        heads = heads or [next(at for at in members if at not in copies)]
        originals = {pair.b for pair in copies.values()}
        for pair in map(Pair.reversed, _tree(heads, links)):
            if pair.a not in copies:
                other = copies[pair.b].b if pair.b in copies else pair.b
                if other != pair.b:  # The text that stays stands in for its copy.
                    pair = Pair(
                        pair.a, heads[0] if other == pair.a else other, *pair[2:], pair.passages
                    )
                self._keep_or_drop(members[pair.a], members[pair.b], pair, pair.a in originals)
        shown = dict.fromkeys([*heads, *sorted(members)])
        stock = not copies and self.reading.is_stock(heads[0], len(members))
        return MemberGroup([members[at] for at in shown], stock)

    def _keep_or_drop(self, member: Member, other: Member, pair: Pair, is_original: bool) -> None:
        """For a member that is no spare copy. A retelling goes only if its kind is named."""
        if copy := self.reading.link(pair.a, pair.b):
            member.link(other, copy, self._reason(member, other, copy) or STOCK_PHRASE)
            return
        note: str | None = OWN_WORDS
        retold = pair.kind in (REWORDED, TRANSLATED) and pair.kind in self.kinds
        if retold and not (other.is_spare or is_original):
            note = self._reason(member, other, pair) or _unmatched(member.item.text, pair.passages)
        member.link(other, self.reading.similar(pair), note)

    def _reason(self, copy: Member, kept: Member, pair: Pair) -> str | None:
        """Why `copy` must stay, whatever its words."""
        if copy.row is None:
            return "it is old"
        if pair.kind not in self.kinds:
            return "its kind is not among --kinds"
        for name, value in copy.item.details.items():
            if not value and name not in kept.item.details:
                return OWN_EXTRAS
            if kept.item.details.get(name, value) != value:
                return f"its {name} differs"
        return self.material.need(copy.row)


def _unmatched(text: str, passages: Sequence[Passage]) -> str | None:
    shared = np.zeros(len(text), bool)
    for passage in passages:
        shared[passage.a_start : passage.a_end] = True
    own = ~shared[[word.start() for word in re.finditer(r"\S+", text)]]
    in_runs = np.convolve(own, np.ones(_RUN, int))
    return UNMATCHED if in_runs.max() >= _MOST_OF_RUN or own.mean() > 0.5 else None
