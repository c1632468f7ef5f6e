"""Groups that do not chain: every member is a copy of one centre, and like the other members."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from tatparya.tasks.duplicates.result import CONTAINED, Match

Link = tuple[int, int]  # two rows, the shorter text first
Read = Callable[[list[Link], bool], Iterable[Match | None]]

_WITNESSES = 3
# So many times, each connected set is offered whole to its best centre. Then only neighbours are.
_WHOLE_ROUNDS, _NEIGHBOUR_ROUNDS = 3, 2


def link(a: int, b: int) -> Link:
    return (a, b) if a < b else (b, a)


class Grouping:
    """`read(links, lenient)` gives verdicts. Rows are in order of length."""

    def __init__(self, read: Read, links: list[Link]) -> None:
        self._read = read
        self.verdicts: dict[Link, Match | None] = {
            pair: verdict
            for pair, verdict in zip(links, read(links, False), strict=True)
            if verdict
        }
        self._copies = list(self.verdicts)

    def groups(self) -> dict[int, list[int]]:
        """The other members, by centre."""
        found: dict[int, list[int]] = {}
        links = self._copies
        for turn in range(_WHOLE_ROUNDS + _NEIGHBOUR_ROUNDS):
            if not links:
                break
            ranked = self._ranked(links)
            offers = (
                _by_component(links, ranked)
                if turn < _WHOLE_ROUNDS
                else _by_neighbour(links, ranked)
            )
            admitted = self._admitted(offers)
            found |= admitted
            done = {*offers, *(row for members in admitted.values() for row in members)}
            links = [pair for pair in links if done.isdisjoint(pair)]
        return found

    def _ranked(self, links: list[Link]) -> list[int]:
        """The best centres first: those inside no other text, which hold most of their copies."""
        held: dict[int, float] = defaultdict(float)
        inside = set()
        for a, b in links:
            if verdict := self.verdicts[a, b]:
                held[a] += verdict.share_b
                held[b] += verdict.share_a
                if verdict.kind == CONTAINED:
                    inside.add(a)
        return sorted(held, key=lambda row: (row in inside, -round(held[row], 2), -row))

    def _learn(self, links: Iterable[Link]) -> None:
        unread = [pair for pair in links if pair not in self.verdicts]
        self.verdicts.update(zip(unread, self._read(unread, True), strict=True))

    def _joins(self, centre: int, row: int) -> bool:
        verdict = self.verdicts[link(centre, row)]
        return bool(verdict and verdict.kind and (verdict.kind != CONTAINED or centre > row))

    def _admitted(self, offers: dict[int, list[int]]) -> dict[int, list[int]]:
        """Those offered that copy their centre and are like its longest copies."""
        self._learn(link(centre, row) for centre, rows in offers.items() for row in rows)
        waiting = {
            centre: sorted((row for row in rows if self._joins(centre, row)), reverse=True)
            for centre, rows in offers.items()
        }
        admitted = defaultdict(list)
        for _ in range(_WITNESSES):
            waiting = {centre: rows for centre, rows in waiting.items() if rows}
            self._learn((row, rows[0]) for rows in waiting.values() for row in rows[1:])
            for centre, (witness, *rows) in waiting.items():
                admitted[centre].append(witness)
                waiting[centre] = [row for row in rows if self.verdicts[row, witness]]
        return {centre: rows + waiting.get(centre, []) for centre, rows in admitted.items()}


def _by_component(links: list[Link], ranked: list[int]) -> dict[int, list[int]]:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    size = max(ranked) + 1
    graph = coo_array((np.ones(len(links)), tuple(np.array(links).T)), (size, size))
    components = defaultdict(list)
    for row, label in zip(
        ranked, connected_components(graph, False)[1][ranked].tolist(), strict=True
    ):
        components[label].append(row)
    return {centre: rows for centre, *rows in components.values()}


def _by_neighbour(links: list[Link], ranked: list[int]) -> dict[int, list[int]]:
    neighbours = defaultdict(list)
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)
    offers, taken = {}, set()
    for centre in ranked:
        if centre not in taken and (
            rows := [row for row in neighbours[centre] if row not in taken]
        ):
            offers[centre] = rows
            taken.update([centre, *rows])
    return offers
