"""Which bit of a word stands for which diagonal in `kernels.join`. Needs no Numba.

Queens in the top half of a board are one word, with a bit for each diagonal that they occupy.
The diagonals that cross into the bottom half come first, busiest first, in `GROUPS` groups that
begin `GROUP_BITS` apart. Small boards use only the low bits of each group. The diagonals that
end in the top half take whichever bits are left.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

GROUPS = 6
GROUP_BITS = 7


class Layout(NamedTuple):
    squares: NDArray[np.int64]  # the word of each square in the top half and in the row below it
    crossing: int  # the bits of the diagonals that reach the bottom half
    flips: NDArray[np.int64]  # at [group, bit]: where that bit goes when a half is upside down


@cache
def lay_out(n: int) -> Layout:
    def through(row: int, column: int) -> list[tuple[int, int]]:
        # Named by where it meets the midline, in half squares from the centre, and its slope.
        return [(2 * column - (n - 1) + slope * (n - 1 - 2 * row), slope) for slope in (-1, 1)]

    in_half = {line for row in range(n // 2) for c in range(n) for line in through(row, c)}
    crossing = sorted(
        ((offset, slope) for offset, slope in in_half if (offset, -slope) in in_half),
        key=lambda line: (abs(line[0]), line),  # the central ones are the busiest
    )
    width = math.ceil(len(crossing) / GROUPS)
    place = {line: i // width * GROUP_BITS + i % width for i, line in enumerate(crossing)}
    flips = np.zeros((GROUPS, width), np.int64)
    for (offset, slope), bit in place.items():
        flips[divmod(bit, GROUP_BITS)] = place[offset, -slope]
    crossing_mask = sum(1 << bit for bit in place.values())

    spare_bits = (bit for bit in range(64) if not crossing_mask >> bit & 1)
    place.update(zip(sorted(in_half - place.keys()), spare_bits, strict=False))
    squares = [
        [sum(1 << place[line] for line in through(row, c) if line in place) for c in range(n)]
        for row in range(n // 2 + 1)
    ]
    return Layout(np.array(squares, np.uint64).view(np.int64), crossing_mask, flips)
