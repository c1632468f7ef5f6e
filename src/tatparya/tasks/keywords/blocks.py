"""Texts cut into blocks, and blocks into passes of the contextual encoder, with nothing lost."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from tatparya.models.contextual import WINDOW, encoder
from tatparya.models.hashes import Strings
from tatparya.tasks.keywords.units import units
from tatparya.tasks.language import script_number, word_scripts
from tatparya.text.normalize import normalize
from tatparya.text.sentences import boundaries
from tatparya.text.tokens import Batch

BLOCK_BYTES = 4096
_BLOCKS_AT_ONCE = 16
SHIFTED_SCRIPTS = ("Latin", "Devanagari", "Kannada")  # the rows of a model's `shifts`

# Gives for each list of words a row for each word, then one for the list.
Reader = Callable[[Sequence[Sequence[str]]], list[np.ndarray]]


def _seams(batch: Batch) -> np.ndarray:
    """How good a cut before each token is: 2 between sentences, 1 at a space, else 0."""
    starts, ends = batch.tokens.shown_offsets
    seams = (starts > np.roll(ends, 1)).astype(np.int64)
    seams[batch.shared(boundaries).first] = 2
    return seams


def _cut(
    begins: np.ndarray, ends: np.ndarray, seams: np.ndarray, limit: int, first: int, stop: int
) -> Iterator[slice]:
    """Runs of tokens that span at most `limit`, each ending at the best seam of its second half."""
    while first < stop:
        end = min(max(int(ends.searchsorted(begins[first] + limit, "right")), first + 1), stop)
        if end < stop:
            end -= int(seams[end : (first + end) // 2 : -1].argmax())
        yield slice(first, end)
        first = end


def blocks(batch: Batch) -> list[slice]:
    """The tokens of each block. Only a block of one long word is over `BLOCK_BYTES` in UTF-8."""
    texts = Strings(batch.shown)
    widths = np.searchsorted([0, 0x80, 0x800, 0x10000], texts.codes, "right")
    before = np.append(0, np.cumsum(widths))
    begins, ends = (before[at + texts.starts[batch.rows]] for at in batch.tokens.shown_offsets)
    seams = batch.shared(_seams)
    return [
        block
        for first, stop in pairwise(batch.starts.tolist())
        for block in _cut(begins, ends, seams, BLOCK_BYTES, first, stop)
    ]


def piece_counts(words: list[str]) -> np.ndarray:
    found = encoder().tokenizer.encode_batch_fast([normalize(word) for word in words])
    return np.array([max(len(pieces), 1) for pieces in found])


def read_blocks(
    batch: Batch, shifts: np.ndarray | None = None, reader: Reader | None = None
) -> Iterator[tuple[slice, np.ndarray]]:
    """Each block's tokens, and a contextual vector for each of them.

    `shifts` has a row for each script, which is taken off the vectors of that script's words.
    """
    every = batch.shared(blocks)
    for at in range(0, len(every), _BLOCKS_AT_ONCE):
        some = every[at : at + _BLOCKS_AT_ONCE]
        start, stop = some[0].start, some[-1].stop
        words = batch.tokens.flat[start:stop].to_list()
        sizes = piece_counts(words)
        ends, seams = np.cumsum(sizes), batch.shared(_seams)[start:stop]
        passes = [
            words[window]
            for block in some
            for window in _cut(
                ends - sizes, ends, seams, WINDOW, block.start - start, block.stop - start
            )
        ]
        states = np.concatenate([rows[:-1] for rows in (reader or encoder().word_states)(passes)])
        if shifts is not None:
            scripts = batch.shared(word_scripts)[:, list(map(script_number, SHIFTED_SCRIPTS))]
            states -= scripts[batch.ids[start:stop]] @ shifts[: len(SHIFTED_SCRIPTS)]
        for block in some:
            yield block, states[block.start - start : block.stop - start]


def unit_states(
    batch: Batch, shifts: np.ndarray | None, reader: Reader | None
) -> Iterator[tuple[slice, slice, np.ndarray]]:
    """Each block's tokens and units, and the contextual vector of each unit's last word."""
    wanted = batch.shared(units).last
    for block, states in read_blocks(batch, shifts, reader):
        own = slice(*wanted.searchsorted([block.start, block.stop]))
        yield block, own, states[wanted[own] - block.start]
