"""Count solutions by joining half boards. `nqueens.counting.quarters` prepares the tables.

A *split* shares the columns between the top half, the bottom half and, for odd n, the middle
row. For one split, list the legal halves on each side by pairing quarters, then count each
half's partners: the halves opposite that share no diagonal with it.

Both sides are listed as if they were tops, and a half is one word: see `join_layout`. Its
bit 63 is clear, and set only in the padding of a block.

Partners are counted against a *block* of 512 halves at a time. The block is transposed into
one bit vector per diagonal, and those are combined ahead into six tables, one for each group
of diagonals. A half then costs six loads: its partners are the zeros in their OR.
"""

import numpy as np
from numpy.typing import NDArray

from nqueens.kernels.jit import Words, helper, kernel
from nqueens.kernels.join_layout import GROUP_BITS, GROUPS
from nqueens.kernels.lanes import LANES, count_zeros, load, spread, store

BLOCK = 64 * LANES
GROUP_MASK = (1 << GROUP_BITS) - 1

Indexes = NDArray[np.int32]
unsigned = np.uint64  # an unsigned index spares Numba's test for a negative one


@kernel("Tuple((int64[::1], int32[::1], int32[::1]))(int64[::1], int32[::1], int32[::1], int64)")
def strike_out(
    diagonals: Words, ranks: Indexes, starts: Indexes, taken: int
) -> tuple[Words, Indexes, Indexes]:
    """A table of quarters, less those that use any of the `taken` diagonals."""
    kept_diagonals, kept_ranks = np.empty(len(ranks), np.int64), np.empty(len(ranks), np.int32)
    kept_starts = np.empty(len(starts), np.int32)
    kept_starts[0] = kept = unsigned(0)
    for group in range(1, len(starts)):
        for at in range(unsigned(starts[group - 1]), unsigned(starts[group])):
            kept_diagonals[kept], kept_ranks[kept] = diagonals[at], ranks[at]
            kept += unsigned(diagonals[at] & taken == 0)
        kept_starts[group] = kept
    return kept_diagonals, kept_ranks, kept_starts


@helper
def _find_groups(
    columns: int, choices: Words, numbers: Indexes, upper_starts: Indexes, lower_starts: Indexes,
    subsets: Words, groups: Words,
) -> int:  # fmt: skip
    """Find each choice's upper and lower quarters, and return how many pairs they make."""
    subsets[0], size, rest = 0, 1, columns
    while rest:
        for at in range(size):
            subsets[size + at] = subsets[at] | rest & -rest
        rest, size = rest & (rest - 1), 2 * size
    pairs = 0
    for choice in range(len(choices)):
        above = subsets[choices[choice]]
        high, low = numbers[above], numbers[columns ^ above]
        groups[choice, 0], groups[choice, 1] = upper_starts[high], upper_starts[high + 1]
        groups[choice, 2], groups[choice, 3] = lower_starts[low], lower_starts[low + 1]
        pairs += (groups[choice, 1] - groups[choice, 0]) * (groups[choice, 3] - groups[choice, 2])
    return pairs


@helper
def _list_halves(
    groups: Words, upper: Words, lower: Words, crossing: int, out: Words, sources: Words
) -> int:
    """Write the legal halves, and the quarters that each is made of; return how many."""
    found = unsigned(0)
    for choice in range(len(groups)):
        for high in range(unsigned(groups[choice, 0]), unsigned(groups[choice, 1])):
            quarter = upper[high]
            # Always write, and keep the word only if it is legal: no branch to miss.
            for low in range(unsigned(groups[choice, 2]), unsigned(groups[choice, 3])):
                out[found], sources[found] = (
                    (quarter | lower[low]) & crossing,
                    np.int64(high) << 32 | np.int64(low),
                )
                found += unsigned(quarter & lower[low] == 0)
    return np.int64(found)  # type: ignore[return-value]


@helper
def _sort_into_buckets(halves: Words, size: int, keys: int, out: Words, ends: Words) -> None:
    """Counting sort by the first group of diagonals; bucket k ends at `ends[k]`.

    Each of `halves` is replaced by its place in `out`.
    """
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
        out[unsigned(place)], halves[at] = half, place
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
    "void(int64[:, ::1], int64, int64[:, ::1], int64[::1], int32[::1], UniTuple(int64[::1], 4),"
    " UniTuple(int32[::1], 4), UniTuple(int32[::1], 4), UniTuple(uint32[::1], 4))"
)
def tally_splits(
    splits: Words,
    crossing: int,
    flips: Words,
    choices: Words,
    numbers: Indexes,
    diagonals: tuple[Words, ...],
    ranks: tuple[Indexes, ...],
    starts: tuple[Indexes, ...],
    tallies: tuple[NDArray[np.uint32], ...],
) -> None:
    """Credit each split's solutions to their quarters, as `counting.quarters.join` describes."""
    keys = 1 << flips.shape[1]
    subsets, groups = np.empty(1 << 11, np.int64), np.empty((2, len(choices), 4), np.int64)
    buffers = np.empty((7, 0), np.int64)
    ends = np.empty((2, keys), np.int64)
    work = np.empty(BLOCK + (GROUPS << GROUP_BITS) * LANES + LANES, np.int64)
    work = work[-(np.int64(work.ctypes.data) >> 3) & (LANES - 1) :]  # start on a cache line

    for split in range(len(splits)):
        least, most = 1, 0
        for side in range(2):
            pairs = _find_groups(
                splits[split, side], choices, numbers,
                starts[2 * side], starts[2 * side + 1], subsets, groups[side],
            )  # fmt: skip
            least, most = min(least, pairs), max(most, pairs)
        if not least:
            continue
        if most >= buffers.shape[1]:
            buffers = np.empty((7, most + most // 4 + 1), np.int64)
        for side in range(2):
            listed = buffers[side]
            upper, lower = diagonals[2 * side], diagonals[2 * side + 1]
            size = _list_halves(groups[side], upper, lower, crossing, listed, buffers[2 + side])
            _sort_into_buckets(listed, size, keys, buffers[4 + side], ends[side])
        for side in range(2):
            size, partners = ends[side, -1], buffers[6]
            for at in range(size):
                partners[at] = 0
            _count_partners(
                buffers[4 + side], ends[side], buffers[5 - side], ends[1 - side, -1],
                flips, work, partners,
            )  # fmt: skip
            places, sources = buffers[side], buffers[2 + side]
            for quarter in range(2):
                tally, rank = tallies[2 * side + quarter], ranks[2 * side + quarter]
                if len(tally):
                    for at in range(size):
                        source = unsigned(sources[at] >> 32 * (1 - quarter) & 0xFFFFFFFF)
                        credit = partners[unsigned(places[at])] * splits[split, 2]
                        tally[unsigned(rank[source])] += credit
