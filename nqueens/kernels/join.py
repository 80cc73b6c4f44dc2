"""Count solutions by joining half boards. `nqueens.counting.quarters` prepares the tables.

A *split* shares the columns between the top half, the bottom half and, for odd n, the middle
row. For one split, `join_halves` lists the legal halves on each side by pairing quarters. Then
`join_partners` counts each half's partners: the halves opposite that share no diagonal with it.
Those are credited to the half's quarters.

Both sides are listed as if they were tops, and a half is one word: see `join_layout`.
"""

import numpy as np
from numpy.typing import NDArray

from nqueens.kernels.jit import Words, helper, kernel
from nqueens.kernels.join_halves import (
    PLACE_BITS,
    PLACE_MASK,
    Indexes,
    find_quarters,
    make_halves,
    order_keys,
    pair_quarters,
    sort_into_buckets,
)
from nqueens.kernels.join_layout import GROUPS, KEY_SHIFT, LANES
from nqueens.kernels.join_partners import BLOCK, MOST_SAVED, TABLE_WORDS, join_block
from nqueens.kernels.lanes import unsigned

Credits = NDArray[np.uint32]

FIRST_CAPACITY = 32 * BLOCK  # halves on one side of a split


@helper
def _words(size: int) -> Words:
    """An empty array that starts on a cache line."""
    words = np.empty(size + LANES, np.int64)
    start = -(np.int64(words.ctypes.data) >> 3) & (LANES - 1)
    return words[start : start + size]


@helper
def _credit(
    pairs: Words, places: Words, size: int, partners: Words, weight: int, shift: int, out: Credits
) -> None:
    """Credit each half's partners to the quarter that its pair names at `shift`."""
    for at in range(size):
        quarter = unsigned(pairs[at] >> shift & PLACE_MASK)
        out[quarter] += partners[unsigned(places[at])] * weight


@kernel(
    "int64(int64[:, ::1], int64, int64, int64[::1], int64[::1], int32[::1],"
    " UniTuple(int64[::1], 4), UniTuple(int32[::1], 4), UniTuple(uint32[::1], 4))"
)
def join_splits(
    splits: Words,
    capacity: int,
    crossing: int,
    flips: Words,
    choices: Words,
    set_numbers: Indexes,
    diagonals: tuple[Words, ...],
    starts: tuple[Indexes, ...],
    credits: tuple[Credits, ...],
) -> int:
    """Add each split's solutions, times its weight, to the `credits` of their quarters.

    A row of `splits` is the top's columns, the bottom's and the weight. The tuples describe four
    tables: the top's upper and lower quarters, then the bottom's. Empty credits are skipped.

    Returns how many splits it has done: it stops at one with more than `capacity` halves.
    """
    keys = (crossing >> KEY_SHIFT) + 1
    subsets, spans = _words(2 * choices[-1] + 1), np.empty((len(choices), 4), np.int64)
    # These have a row for each side. `places` holds the halves until they are sorted.
    pairs, places = np.empty((2, capacity), np.int64), np.empty((2, capacity), np.int64)
    buckets, orders = np.empty((2, keys), np.int64), np.empty((2, keys), np.int64)
    for key in range(keys):
        orders[1, key] = key
    sizes, by_bit = np.empty(2, np.int64), np.empty((2, 64), np.int64)
    # The sorted halves, and the bottoms' partners. The tops' partners overwrite the tops.
    tops, bottoms, partners = _words(capacity), _words(capacity), _words(capacity)
    tables, counters = _words(GROUPS * TABLE_WORDS), _words(BLOCK)
    saved, owners = _words((MOST_SAVED + 1) * LANES), _words(MOST_SAVED)

    for split in range(len(splits)):
        for side in range(2):
            upper, lower = diagonals[2 * side], diagonals[2 * side + 1]
            ways = find_quarters(
                splits[split, side], choices, set_numbers,
                starts[2 * side], starts[2 * side + 1], subsets, spans,
            )  # fmt: skip
            sizes[side] = size = pair_quarters(spans, ways, upper, lower, pairs[side])
            if size < 0:
                return split
            if size == 0:
                break
            make_halves(pairs[side], size, upper, lower, crossing, places[side], buckets[side])
        if size == 0:
            continue

        order_keys(buckets, flips, by_bit, orders[0])
        for side in range(2):
            sort_into_buckets(
                places[side], sizes[side], orders[side], buckets[side], (tops, bottoms)[side]
            )
        for at in range(sizes[1]):
            partners[at] = 0
        for first in range(0, sizes[0], BLOCK):
            join_block(
                tops[first:], min(sizes[0] - first, BLOCK), bottoms, buckets[1], partners,
                flips, tables, saved, owners, counters,
            )  # fmt: skip

        for table in range(4):
            side, shift = table // 2, table % 2 * PLACE_BITS
            if len(credits[table]):
                _credit(
                    pairs[side], places[side], sizes[side], (tops, partners)[side],
                    splits[split, 2], shift, credits[table],
                )  # fmt: skip
    return len(splits)
