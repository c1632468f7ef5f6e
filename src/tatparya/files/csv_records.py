"""Splitting blocks of delimited text into records.

A separator is one character, or one and a space if spaces after it are to be passed over.
"""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.files.decode import bytes_of, lines_of
from tatparya.files.pieces import regular_start

Records = list[list[str]]

LONGEST_QUOTED = 32_000_000
ONE_COLUMN = "\ud800"  # a separator that decoding never gives


def split(
    name: str, blocks: Iterable[bytes], separator: str, quickly: bool = False
) -> Iterator[tuple[pl.DataFrame, Records]]:
    """For each block, its first regular records if they are wanted `quickly`, and the rest."""
    csv.field_size_limit(2**31 - 1)
    rest, width = b"", 0
    for block in chain(blocks, [b""]):
        still_open = rest and block and b'"' not in block
        rest += block
        if still_open and len(rest) <= LONGEST_QUOTED:
            continue
        regular = pl.DataFrame()
        if quickly and separator != ONE_COLUMN and len(separator) == 1:
            regular, rest = _regular(rest, separator, width)
        records, rest = _records(name, rest, separator, more=bool(block))
        width = regular.width or (len(records[-1]) if records else width)
        yield regular, records


def _regular(block: bytes, separator: str, width: int) -> tuple[pl.DataFrame, bytes]:
    """The first records that have one width and keep every rule, on which all parsers agree."""
    width = width or block.count(separator.encode(), 0, block.find(b"\n") + 1) + 1
    mark = f"\\x{ord(separator):02x}"
    cell = rf'(?:"(?:[^"]|"")*"|[^"\r\n{mark}]*)'
    size = width > 1 and regular_start(block, rf"{cell}(?:{mark}{cell}){{{width - 1}}}\r?\n")
    if not size:
        return pl.DataFrame(), block
    names = [f"c{at}" for at in range(width)]
    # Under a header, the first cell cannot pass for a byte-order mark or for compressed data.
    frame = pl.read_csv(
        separator.join(f'"{name}"' for name in names).encode() + b"\n" + block[:size],
        separator=separator,
        schema=dict.fromkeys(names, pl.String),
        empty_string_is_null=False,
    )
    return frame, block[size:]


def _records(name: str, block: bytes, separator: str, more: bool) -> tuple[Records, bytes]:
    """The block's records, and the start of one that goes on in the next block.

    A line whose quotes break the rules is taken as it stands, and swallows no other.
    """
    lines, spaced = lines_of(block), len(separator) > 1
    records: Records = []
    done = wasted = 0
    while done < len(lines):
        start = done
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator[0], skipinitialspace=spaced, strict=True)
        with suppress(csv.Error):
            for row in reader:
                done = start + reader.line_num
                records.append(row)
            break
        if more and start + reader.line_num == len(lines):
            unfinished = bytes_of("".join(lines[done:]))
            if len(unfinished) <= LONGEST_QUOTED:
                return records, unfinished
        wasted += start + reader.line_num - done
        if wasted > 20 * len(lines):
            raise TatparyaError(f"{name}: the quote in {lines[done][:40]!r} never closes")
        records.append(lines[done].rstrip("\r\n").split(separator[0]))
        done += 1
    return records, b""
