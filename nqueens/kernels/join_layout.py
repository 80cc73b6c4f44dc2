"""Which bit of a word stands for which diagonal in the join. Needs no Numba.

Queens in the top half of a board are one word, with a bit for each diagonal that they occupy.
The diagonals that cross into the bottom half are in six *groups*, each the low bits of a byte:

    bytes 0-3   the quieter diagonals, shared out evenly
    bytes 4-5   the *key*: the busiest few, by which halves are sorted into buckets

The diagonals that end in the top half take whichever bits are left. At n=22 that is all of them.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

LANES = 8  # words in a vector
GROUPS = 6
GROUP_BITS = 8
FIRST_KEY_GROUP = 4
KEY_SHIFT = FIRST_KEY_GROUP * GROUP_BITS

# By the rows in a half, as measured to be quickest. Each is even, so that the key holds the
# upside-down image of each of its diagonals.
_KEY_BITS = {8: 4, 9: 6, 10: 10, 11: 12}
_SMALL_KEY_BITS = 2


class Layout(NamedTuple):
    squares: NDArray[np.int64]  # the word of each square in the top half and in the row below it
    crossing: int  # the bits of the diagonals that reach the bottom half
    flips: NDArray[np.int64]  # where each of those bits goes when a half is upside down, else -1


@cache
def lay_out(n: int) -> Layout:
    # A diagonal is named by where it meets the midline, in half squares from the centre, and
    # by its slope. Each square has two.
    lines = [
        [((2 * (c + row - n + 1), -1), (2 * (c - row), 1)) for c in range(n)]
        for row in range(n // 2 + 1)
    ]
    in_half = {line for row in lines[:-1] for square in row for line in square}
    crossing = sorted(
        ((offset, slope) for offset, slope in in_half if (offset, -slope) in in_half),
        key=lambda line: (abs(line[0]), line),  # the central ones are the busiest
    )
    bits = _crossing_bits(n, len(crossing))
    place = dict(zip(crossing, bits, strict=True))
    flips = np.full(GROUPS * GROUP_BITS, -1, np.int64)
    flips[bits] = [place[offset, -slope] for offset, slope in crossing]

    spare_bits = (bit for bit in range(64) if bit not in bits)
    place.update(zip(sorted(in_half - place.keys()), spare_bits, strict=False))
    word = {line: 1 << bit for line, bit in place.items()}
    squares = [[word.get(one, 0) | word.get(other, 0) for one, other in row] for row in lines]
    words = np.array(squares, np.uint64).view(np.int64)
    return Layout(words, sum(1 << bit for bit in bits), flips)


def _crossing_bits(n: int, diagonals: int) -> list[int]:
    """A bit for each of the crossing diagonals, busiest first."""
    in_key = min(_KEY_BITS.get(n // 2, _SMALL_KEY_BITS), diagonals)
    bits = list(range(KEY_SHIFT, KEY_SHIFT + in_key))
    for group in range(FIRST_KEY_GROUP):
        width = (diagonals - in_key + group) // FIRST_KEY_GROUP
        bits += range(group * GROUP_BITS, group * GROUP_BITS + width)
    return bits
