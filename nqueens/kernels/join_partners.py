"""The join's second stage: count each half's partners, for both sides in one pass.

The tops are taken a *block* of 512 at a time. The block is transposed into one bit vector per
diagonal, and those are combined ahead into a table for each group of diagonals. A bottom's
partners are then the ones in the AND of six vectors, of which its whole bucket shares two.

Most such vectors are empty. The others are saved, and added up both ways: the ones in a vector
are its bottom's partners, and the ones at a place in all vectors are that top's.
"""

from typing import Any

import numpy as np

from nqueens.kernels.jit import Words, helper, lowest_bit
from nqueens.kernels.join_layout import FIRST_KEY_GROUP, GROUP_BITS, GROUPS, KEY_SHIFT, LANES
from nqueens.kernels.lanes import any_ones, count_ones, load, spread, store, unsigned

BLOCK = 64 * LANES
TABLE_WORDS = LANES << GROUP_BITS
MOST_SAVED = 256  # vectors; few enough to stay in the nearest cache

_GROUP_MASK = (1 << GROUP_BITS) - 1
_PADDING_BIT = 63  # set in the words that fill up the last block, and in no half
_SWAP_MASKS = np.array([(2**64 - 1) // (2**step + 1) for step in (1, 2, 4, 8, 16, 32)], np.int64)


@helper
def _transpose(block: Words, rows: int) -> None:
    """Transpose each lane's 64 × 64 bits, so that vector d says which words have bit d.

    After the first `rows` vectors there is only padding, which needs no swaps among itself.
    """
    for stage in range(len(_SWAP_MASKS)):
        step = 1 << stage
        shift, keep = spread(step), spread(_SWAP_MASKS[stage])
        squares = (rows + 2 * step - 1) >> (stage + 1)  # of 2 * step rows each
        for pair in range(squares * step):
            at = (pair + (pair & -step)) * LANES
            first, second = load(block, at), load(block, at + step * LANES)
            swapped = ((first >> shift) ^ second) & keep
            store(block, at, first ^ (swapped << shift))
            store(block, at + step * LANES, second ^ swapped)


@helper
def _tabulate(block: Words, flips: Words, tables: Words) -> None:
    """For each group and each subset of its diagonals, the block's halves that it spares."""
    ones = spread(-1)
    for group in range(GROUPS):
        first = group * TABLE_WORDS
        store(tables, first, load(block, _PADDING_BIT * LANES) ^ ones)
        for bit in range(GROUP_BITS):
            flipped = flips[group * GROUP_BITS + bit]
            if flipped < 0:
                break
            spared = load(block, flipped * LANES) ^ ones
            for subset in range(first, first + (LANES << bit), LANES):
                store(tables, subset + (LANES << bit), load(tables, subset) & spared)


@helper
def _spared(tables: Words, half: int, group: int) -> Any:
    return load(tables, group * TABLE_WORDS + (half >> group * GROUP_BITS & _GROUP_MASK) * LANES)


@helper
def _add_up(
    saved: Words, owners: Words, count: int, partners: Words, counters: Words, digits: int
) -> int:
    """Add the saved vectors to their bottoms' `partners` and to the tops' `counters`.

    Vector d of `counters` has binary digit d of every top's count. A carry-save adder takes two
    vectors at a time into it, and the carries are then the vectors to add to the next digit.
    Returns how many `digits` are now in use.
    """
    for at in range(count):
        partners[unsigned(owners[at])] += count_ones(load(saved, at * LANES))
    digit = 0
    while count:
        if digit == digits:
            store(counters, digit * LANES, spread(0))
            digits += 1
        store(saved, count * LANES, spread(0))
        total, carries = load(counters, digit * LANES), 0
        for at in range(0, count * LANES, 2 * LANES):
            first, second = load(saved, at), load(saved, at + LANES)
            carry = first & second | (first ^ second) & total
            total = total ^ first ^ second
            store(saved, carries * LANES, carry)
            carries += any_ones(carry)
        store(counters, digit * LANES, total)
        digit, count = digit + 1, carries
    return digits


@helper
def _read_counters(counters: Words, digits: int, rows: int, out: Words) -> None:
    """Turn the first `rows` bits of each lane's counters back into one number to a word."""
    one = spread(1)
    for row in range(rows):
        total, shift = spread(0), spread(row)
        for digit in range(digits - 1, -1, -1):
            total = total + total + (load(counters, digit * LANES) >> shift & one)
        store(out, row * LANES, total)


@helper
def join_block(
    block: Words,
    size: int,
    bottoms: Words,
    ends: Words,
    partners: Words,
    flips: Words,
    tables: Words,
    saved: Words,
    owners: Words,
    counters: Words,
) -> None:
    """Add to each bottom's `partners`, and replace the block's `size` tops by theirs.

    The bottoms are sorted by key, and the bucket of key k ends at `ends[k]`.
    """
    shared, rows = -1, (size + LANES - 1) // LANES
    for at in range(size):
        shared &= block[at]
    for at in range(size, BLOCK):
        block[unsigned(at)] = -1
    possible = 0  # a bucket with any other bit in its key clashes with the whole block
    for bit in range(lowest_bit(len(ends))):
        possible |= (~shared >> flips[KEY_SHIFT + bit] & 1) << bit
    _transpose(block, rows)
    _tabulate(block, flips, tables)

    key, start, digits, more = 0, 0, 0, True
    while more:
        count = 0
        while more and count < MOST_SAVED // 2:
            by_key = spread(-1)
            for group in range(FIRST_KEY_GROUP, GROUPS):
                by_key = by_key & _spared(tables, key << KEY_SHIFT, group)
            stop = min(ends[unsigned(key)], start + MOST_SAVED - count)
            for at in range(start, stop):
                bottom, tops = bottoms[unsigned(at)], by_key
                for group in range(FIRST_KEY_GROUP):
                    tops = tops & _spared(tables, bottom, group)
                store(saved, count * LANES, tops)
                owners[unsigned(count)] = at
                count += any_ones(tops)
            start = stop
            if stop == ends[unsigned(key)]:
                key = (key - possible) & possible  # the next subset, or 0 after the last
                start, more = ends[key - 1], key != 0
        digits = _add_up(saved, owners, count, partners, counters, digits)
    _read_counters(counters, digits, rows, block)
