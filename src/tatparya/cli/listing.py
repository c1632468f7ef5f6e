"""Groups of copies as a table, as JSON and as lines for a person."""

import json
import sys
from collections import Counter
from collections.abc import Mapping
from typing import Any

import polars as pl

from tatparya.cli.terminal import ROWS_SHOWN, one_line, print_fitted, say
from tatparya.pipeline.dedupe.choice import Member, MemberGroup
from tatparya.pipeline.dedupe.collection import Collection
from tatparya.tasks.duplicates.result import EXACT

_EXCERPT = 200
_LONGEST_NAME = 4096
_MEMBERS_SHOWN = 10
_UNREAD_SHOWN = 10
_COLUMNS = {
    "group": pl.Int64,
    "name": pl.String,
    "action": pl.String,
    "copy_of": pl.String,
    "similar_to": pl.String,
    "kind": pl.String,
    "score": pl.Float64,
    "bytes": pl.Int64,
    "note": pl.String,
    "own_words": pl.String,
    "other_words": pl.String,
    "stock": pl.Boolean,
    "passage": pl.String,
    "text": pl.String,
}


class Listing:
    """`spare` holds the rows that can be left out, and `unread` the status of each not compared."""

    def __init__(
        self, new: Collection, groups: list[MemberGroup], faults: Mapping[int, str]
    ) -> None:
        self.new, self.groups = new, groups
        self.unread = dict(sorted({**faults, **new.table.problems}.items()))
        members = (member for group in groups for member in group.members)
        self.spare = {m.row for m in members if m.is_spare and m.row is not None}
        self.similar = sum(bool(m.like) for g in groups for m in g.members) - len(self.spare)
        self.freed = sum(map(new.size, self.spare))

    def frame(self) -> pl.DataFrame:
        """A row for each member of each group."""
        rows = (
            (number, *self._fields(member).values(), group.is_stock, *_quotes(member))
            for number, group in enumerate(self.groups, 1)
            for member in group.members
        )
        return pl.DataFrame(list(rows), _COLUMNS, orient="row")

    def json(self) -> str:
        groups = [
            {
                "stock": group.is_stock,
                "members": [self._fields(m) | {"passages": _passages(m)} for m in group.members],
            }
            for group in self.groups
        ]
        unread = [{"name": self.new.name(row), "status": why} for row, why in self.unread.items()]
        totals = {"read": len(self.new.texts), "spare": len(self.spare), "similar": self.similar}
        totals["bytes"] = self.freed
        return json.dumps(totals | {"groups": groups, "unreadable": unread}, ensure_ascii=False)

    def show(self) -> None:
        """All of it to a pipe, and the first groups to a terminal."""
        most, each = (ROWS_SHOWN, _MEMBERS_SHOWN) if sys.stdout.isatty() else (None, None)
        for number, group in enumerate(self.groups[:most], 1):
            stock = " (a stock phrase)" * group.is_stock
            print_fitted(f"Group {number}{stock}: {one_line(_excerpt(group.members[0].item.text))}")
            for member in group.members[:each]:
                print(self._line(member))
                if any(member.differences):
                    own, other = (one_line(" ".join(words)) for words in member.differences)
                    print_fitted(f'        it has "{own}" where the other has "{other}"')
                elif member.kind != EXACT and (passage := _quotes(member)[0]):
                    print_fitted(f'        "{one_line(passage)}"')
            if each and len(group.members) > each:
                print(f"  and {len(group.members) - each:,} more")
        if most and len(self.groups) > most:
            say(f"The first {most} groups are shown; -o FILE writes all.")

    def summary(self) -> list[str]:
        table, unit = self.new.table, self.new.unit
        read = f"Read {len(self.new.texts):,} {unit[len(self.new.texts) != 1]}"
        if table.frame.width > 1 and not table.is_folder:
            read += f" from the column {table.column!r}"
        found = (
            f"Groups: {len(self.groups):,}. Spare copies: {len(self.spare):,}. "
            f"Similar, and kept: {self.similar:,}. Bytes that could be freed: {self.freed:,}."
        )
        lines = [f"{read}. {found if self.groups else 'No copies.'}"]
        firsts = {status: row for row, status in reversed(self.unread.items())}
        for status, count in Counter(self.unread.values()).most_common(_UNREAD_SHOWN):
            name, more = one_line(self.new.name(firsts[status])), f" and {count - 1:,} more"
            lines.append(f"Not compared: {name}{more * (count > 1)} ({status}).")
        return lines

    def _name(self, member: Member) -> str:
        return member.item.name if member.row is None else self.new.name(member.row)

    def _fields(self, member: Member) -> dict[str, Any]:
        like = member.like and self._name(member.like)
        own, other = (" ".join(words) or None for words in member.differences)
        return {
            "name": self._name(member),
            "action": "old" if member.row is None else "drop" if member.is_spare else "keep",
            "copy_of": like if member.is_spare else None,
            "similar_to": None if member.is_spare else like,
            "kind": member.kind,
            "score": member.score and round(member.score, 3),
            "bytes": None if member.row is None else self.new.size(member.row),
            "note": member.note,
            "own_words": own,
            "other_words": other,
        }

    def _line(self, member: Member) -> str:
        fields = self._fields(member)
        line = f"  {fields['action']:4}  {one_line(fields['name'], _LONGEST_NAME)}"
        if member.like:
            other = one_line(self._name(member.like), _LONGEST_NAME)
            line += f"  ({member.kind}, {member.score:.2f}, like {other})"
        return f"{line}: {member.note}" if member.note else line


def _excerpt(text: str, start: int = 0, end: int | None = None) -> str:
    end = len(text) if end is None else end
    return text[start:end] if end - start <= _EXCERPT else f"{text[start : start + _EXCERPT]}…"


def _quotes(member: Member) -> tuple[str | None, str]:
    """How the longest matching passage begins, and how the text does."""
    longest = max(member.passages, key=lambda p: p.a_end - p.a_start, default=None)
    return longest and _excerpt(member.item.text, *longest[:2]), _excerpt(member.item.text)


def _passages(member: Member) -> list[dict[str, Any]]:
    return [
        {"start": start, "end": end, "text": _excerpt(member.item.text, start, end)}
        for start, end, _, _ in member.passages
    ]
