"""Count solutions by joining half boards. `nqueens.counting.halves` prepares the tables.

A *split* shares the columns between the top half, the bottom half and, for odd n, the middle
row. For one split, list the legal halves on each side by pairing quarters, then count each
half's partners: the halves opposite that share no diagonal with it.

Both sides are listed as if they were tops. A half is one word:

    bits 0-41    the diagonals that it sends across the middle, busiest first, in six groups
                 of seven bits. Small boards use only the low bits of each group.
                 `flips[group, bit]` is where a bit goes when the half is upside down.
    bits 42-62   the index of its prefix, which is credited with its partners
    bit 63       clear; set only in the padding of a block

Partners are counted against a *block* of 512 halves at a time. The block is transposed into
one bit vector per diagonal, and those are combined ahead into six tables, one for each group
of diagonals. A half then costs six loads: its partners are the zeros in their OR.
"""

import numpy as np
from numpy.typing import NDArray

from nqueens.kernels.jit import Words, helper, kernel
from nqueens.kernels.lanes import LANES, count_zeros, load, spread, store

BLOCK = 64 * LANES
GROUPS = 6
GROUP_BITS = 7
PREFIX_SHIFT = GROUPS * GROUP_BITS
GROUP_MASK = (1 << GROUP_BITS) - 1
MOST_QUARTERS = 720  # on one set of columns: a quarter has at most six rows

Starts = NDArray[np.int32]
unsigned = np.uint64  # an unsigned index spares Numba's test for a negative one


@helper
def _list_halves(
    columns: int,
    middle: int,
    crossing: int,
    choices: Words,
    upper: Words,
    upper_starts: Starts,
    prefixes: Words,
    lower: Words,
    lower_starts: Starts,
    scratch: Words,
    out: Words,
) -> int:
    """Write the halves on `columns` that miss the `middle` queen's diagonals; return how many."""
    highs, lows, singles = scratch[0], scratch[1], scratch[2]
    rest, size = columns, 0
    while rest:
        singles[size] = rest & -rest
        rest, size = rest & (rest - 1), size + 1

    found = unsigned(0)
    for choice in range(len(choices)):
        above = 0
        for row in range(choices.shape[1]):
            above |= singles[unsigned(choices[choice, row])]
        below = columns ^ above
        # Each loop always writes, and keeps the word only if it is legal: no branch to miss.
        high_count = low_count = unsigned(0)
        for at in range(unsigned(upper_starts[above]), unsigned(upper_starts[above + 1])):
            highs[high_count] = at
            high_count += unsigned(upper[at] & middle == 0)
        for at in range(unsigned(lower_starts[below]), unsigned(lower_starts[below + 1])):
            lows[low_count] = other = lower[at]
            low_count += unsigned(other & middle == 0)
        for high in range(high_count):
            quarter = upper[unsigned(highs[high])]
            start = quarter & crossing | prefixes[unsigned(highs[high])] << PREFIX_SHIFT
            for low in range(low_count):
                other = lows[low]
                out[found] = start | other & crossing
                found += unsigned(quarter & other == 0)
    return np.int64(found)  # type: ignore[return-value]


@helper
def _sort_into_buckets(halves: Words, size: int, keys: int, out: Words, ends: Words) -> None:
    """Counting sort by the first group of diagonals; bucket k ends at `ends[k]`."""
    for key in range(keys):
        ends[key] = 0
    for at in range(size):
        ends[unsigned(halves[at] & (keys - 1))] += 1
    total = 0
    for key in range(keys):
        ends[key], total = total, total + ends[key]
    for at in range(size):
        half = halves[at]
        bucket = unsigned(half & (keys - 1))
        place = ends[bucket]
        out[unsigned(place)] = half
        ends[bucket] = place + 1


@helper
def _transpose(block: Words) -> None:
    """Transpose each lane's 64 × 64 bits, so that vector d says which halves have bit d."""
    step, mask = 32, 0xFFFFFFFF
    while step:
        shift, keep = spread(step), spread(mask)
        for pair in range(32):
            at = pair + (pair & -step)
            first, second = load(block, at), load(block, at + step)
            swapped = ((first >> shift) ^ second) & keep
            store(block, at, first ^ (swapped << shift))
            store(block, at + step, second ^ swapped)
        step >>= 1
        mask ^= mask << step


@helper
def _tabulate(block: Words, flips: Words, tables: Words) -> None:
    """For each group and each subset of its diagonals, the block's halves that it rules out."""
    for group in range(GROUPS):
        first = group << GROUP_BITS
        store(tables, first, load(block, 63))
        for bit in range(flips.shape[1]):
            users = load(block, flips[group, bit])
            for subset in range(first, first + (1 << bit)):
                store(tables, subset + (1 << bit), load(tables, subset) | users)


@helper
def _count_partners(
    halves: Words, ends: Words, opposite: Words, size: int, flips: Words, work: Words, out: Words
) -> None:
    """Add to `out` each half's partners among the first `size` of `opposite`."""
    block, tables = work[:BLOCK], work[BLOCK:]
    for first in range(0, size, BLOCK):
        filled, shared = min(BLOCK, size - first), -1
        for at in range(filled):
            block[at] = half = opposite[unsigned(first + at)]
            shared &= half
        for at in range(filled, BLOCK):
            block[unsigned(at)] = -1
        barred = 0
        for bit in range(flips.shape[1]):
            barred |= (shared >> flips[0, bit] & 1) << bit
        _transpose(block)
        _tabulate(block, flips, tables)

        for key in range(len(ends)):
            if key & barred:  # the whole bucket clashes with the whole block
                continue
            ruled_out = load(tables, key)
            for index in range(unsigned(ends[key - 1] if key else 0), unsigned(ends[key])):
                half, clashing = halves[index], ruled_out
                for group in range(1, GROUPS):
                    subset = half >> group * GROUP_BITS & GROUP_MASK
                    clashing = clashing | load(tables, (group << GROUP_BITS) + subset)
                out[index] += count_zeros(clashing)


@kernel(
    "void(int64[:, ::1], int64, int64[:, ::1], int64, int64[:, ::1], int64[::1], int32[::1],"
    " int64[::1], int64[::1], int32[::1], uint32[::1])"
)
def tally_splits(
    splits: Words,
    crossing: int,
    flips: Words,
    capacity: int,
    choices: Words,
    upper: Words,
    upper_starts: Starts,
    prefixes: Words,
    lower: Words,
    lower_starts: Starts,
    tally: NDArray[np.uint32],
) -> None:
    """Credit each split's solutions, and their upside-down images, to their prefixes.

    A row of `splits` is: top columns, bottom columns, middle queen's diagonals, weight.
    """
    keys = 1 << flips.shape[1]
    scratch = np.empty((3, MOST_QUARTERS + 1), np.int64)
    listed = np.empty(capacity, np.int64)
    sides = np.empty((2, capacity), np.int64)
    ends = np.empty((2, keys), np.int64)
    work = np.empty(BLOCK + (GROUPS << GROUP_BITS) * LANES + LANES, np.int64)
    work = work[-(np.int64(work.ctypes.data) >> 3) & (LANES - 1) :]  # start on a cache line

    for split in range(len(splits)):
        middle, weight = splits[split, 2], splits[split, 3]
        for side in range(2):
            size = _list_halves(
                splits[split, side], middle, crossing, choices,
                upper, upper_starts, prefixes, lower, lower_starts, scratch, listed,
            )  # fmt: skip
            _sort_into_buckets(listed, size, keys, sides[side], ends[side])
        for side in range(2):
            halves, size, partners = sides[side], ends[side, -1], listed
            for at in range(size):
                partners[at] = 0
            _count_partners(
                halves, ends[side], sides[1 - side], ends[1 - side, -1], flips, work, partners
            )
            for at in range(size):
                tally[unsigned(halves[at] >> PREFIX_SHIFT)] += partners[at] * weight
