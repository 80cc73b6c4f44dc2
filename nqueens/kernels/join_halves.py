"""The join's first stage: list the halves on a set of columns, and sort them into buckets.

A *pair* names a half by its two quarters' places in their tables: the upper one's in the low
32 bits of a word, and the lower one's in the high 32.
"""

import numpy as np
from numpy.typing import NDArray

from nqueens.kernels.jit import Words, helper, lowest_bit, popcount
from nqueens.kernels.join_layout import KEY_SHIFT, LANES
from nqueens.kernels.lanes import load, spread, store, unsigned, zero_lanes

Indexes = NDArray[np.int32]

PLACE_BITS = 32
PLACE_MASK = (1 << PLACE_BITS) - 1

# A vector for each bitmask of lanes, which begins with the numbers of the lanes in the mask.
_LANES_IN = np.array(
    [sorted(range(LANES), key=lambda lane: not mask >> lane & 1) for mask in range(1 << LANES)],
    np.int64,
).ravel()


@helper
def find_quarters(
    columns: int,
    choices: Words,
    set_numbers: Indexes,
    upper_starts: Indexes,
    lower_starts: Indexes,
    subsets: Words,
    spans: Words,
) -> int:
    """Fill `spans` with where the quarters start and end, for each way to share the columns.

    Returns how many ways have both. This is a loop of its own so that its cache misses overlap.
    """
    subsets[0], size, rest = 0, 1, columns
    while rest:
        for at in range(size):
            subsets[unsigned(size + at)] = subsets[at] | rest & -rest
        rest, size = rest & (rest - 1), 2 * size

    found = 0
    for choice in range(len(choices)):
        above = subsets[unsigned(choices[choice])]
        high, low = set_numbers[unsigned(above)], set_numbers[unsigned(columns ^ above)]
        high_start, high_end = upper_starts[unsigned(high)], upper_starts[unsigned(high + 1)]
        low_start, low_end = lower_starts[unsigned(low)], lower_starts[unsigned(low + 1)]
        row = unsigned(found)
        spans[row, 0], spans[row, 1] = high_start, high_end
        spans[row, 2], spans[row, 3] = low_start, low_end
        found += (high_start < high_end) & (low_start < low_end)
    return found


@helper
def pair_quarters(spans: Words, ways: int, upper: Words, lower: Words, pairs: Words) -> int:
    """Write the pairs that share no diagonal, and return how many, or -1 if they may not fit."""
    found = 0
    for way in range(ways):
        high_start, high_end = spans[way, 0], spans[way, 1]
        low_start, low_end = spans[way, 2], spans[way, 3]
        if found + (high_end - high_start) * (low_end - low_start) + LANES > len(pairs):
            return -1
        for high in range(high_start, high_end, LANES):
            highs, in_span = load(upper, high), (1 << min(high_end - high, LANES)) - 1
            first_pair = spread(low_start << PLACE_BITS | high)
            for low in range(low_start, low_end):
                # Always write a whole vector, and keep only the legal pairs: no branch to miss.
                legal = zero_lanes(highs & spread(lower[unsigned(low)])) & in_span
                store(pairs, found, first_pair + load(_LANES_IN, legal * LANES))
                found += popcount(legal)
                first_pair = first_pair + spread(1 << PLACE_BITS)
    return found


@helper
def make_halves(
    pairs: Words, size: int, upper: Words, lower: Words, crossing: int, out: Words, buckets: Words
) -> None:
    """Write each pair's crossing diagonals, and count in `buckets` how many have each key."""
    for key in range(len(buckets)):
        buckets[key] = 0
    for at in range(size):
        high, low = unsigned(pairs[at] & PLACE_MASK), unsigned(pairs[at] >> PLACE_BITS)
        out[at] = half = (upper[high] | lower[low]) & crossing
        buckets[unsigned(half >> KEY_SHIFT)] += 1


@helper
def order_keys(buckets: Words, flips: Words, by_bit: Words, order: Words) -> None:
    """Order the top's keys so that long runs of them share the bits that clash most often.

    That is a Gray code, with the busiest bit the slowest to change.
    """
    bits = lowest_bit(len(order))
    clashes, ranked = by_bit[0], by_bit[1]
    for bit in range(bits):
        flipped, tops, bottoms = flips[KEY_SHIFT + bit] - KEY_SHIFT, 0, 0
        for key in range(len(order)):
            tops += buckets[0, key] & -(key >> bit & 1)
            bottoms += buckets[1, key] & -(key >> flipped & 1)
        clashes[bit] = tops * bottoms * bits + bit  # adding the bit breaks ties
    for bit in range(bits):
        quieter = 0
        for other in range(bits):
            quieter += clashes[other] < clashes[bit]
        ranked[quieter] = bit
    key = order[0] = 0
    for at in range(1, len(order)):
        order[at] = key = key ^ 1 << ranked[lowest_bit(at)]


@helper
def sort_into_buckets(halves: Words, size: int, order: Words, buckets: Words, out: Words) -> None:
    """A counting sort, with the buckets in `order`.

    Each half is replaced by its place in `out`, and each bucket's size by where it ends.
    """
    start = 0
    for at in range(len(order)):
        key = unsigned(order[at])
        buckets[key], start = start, start + buckets[key]
    for at in range(size):
        half = halves[at]
        key = unsigned(half >> KEY_SHIFT)
        halves[at] = place = buckets[key]
        out[unsigned(place)], buckets[key] = half, place + 1
