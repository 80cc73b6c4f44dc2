"""One solution of a large board, by local search (Sosič and Gu, 1994).

The board is always a permutation, so only diagonals can clash. Give each row in turn a random
unused column whose diagonals are free, which works for all but the last few rows. Then swap each
queen that is still attacked with a random other, whenever that leaves both of them safe.

`load` counts the queens on each diagonal: first the 2n - 1 with equal row + column, then those
with equal row - column. Run uncompiled, this module is its own plain equivalent.
"""

import numba
import numpy as np
from numpy.typing import NDArray

from nqueens.kernels.jit import helper, kernel

Columns = NDArray[np.int32]
TRIES_TO_PLACE = 64
TRIES_TO_SWAP = 4096


@helper
def _shift(load: NDArray[np.int8], n: int, row: int, column: int, change: int) -> int:
    """Add or lift a queen; return how many queens its two diagonals then hold."""
    load[row + column] += change
    load[3 * n + row - column] += change
    return int(load[row + column] + load[3 * n + row - column])


@kernel(numba.boolean(numba.int32[::1], numba.typeof(np.random.default_rng(0))))
def shuffle_and_repair(columns: Columns, random: np.random.Generator) -> bool:
    """Rearrange the permutation into a solution. Returns False if it gets stuck."""
    n = len(columns)
    load = np.zeros(4 * n, np.int8)
    for row in range(n):
        other = row
        for _ in range(TRIES_TO_PLACE):
            other = row + int(random.random() * (n - row))
            if not load[row + columns[other]] and not load[3 * n + row - columns[other]]:
                break
        columns[row], columns[other] = columns[other], columns[row]
        _shift(load, n, row, columns[row], 1)

    for row in range(n - 1, -1, -1):
        tries = 0
        while _shift(load, n, row, columns[row], 0) > 2:
            tries += 1
            if tries > TRIES_TO_SWAP:
                return False
            other = int(random.random() * n)
            if other == row:
                continue
            mine, theirs = columns[row], columns[other]
            _shift(load, n, row, mine, -1)
            _shift(load, n, other, theirs, -1)
            if _shift(load, n, row, theirs, 1) + _shift(load, n, other, mine, 1) == 4:
                columns[row], columns[other] = theirs, mine
            else:
                _shift(load, n, row, theirs, -1)
                _shift(load, n, other, mine, -1)
                _shift(load, n, row, mine, 1)
                _shift(load, n, other, theirs, 1)
    return True
