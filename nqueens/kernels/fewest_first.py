"""Complete a position, always filling the row that has the fewest free squares.

At depth d, slots d to n - 1 of `rows[d]` name the open rows, and the same slots of `free[d]`
hold their free columns as bitmasks. Slot d is the row being filled, and its mask shrinks as its
squares are tried. A given queen is a row with one free square, so it is placed first.
"""

import numpy as np
from numpy.typing import NDArray

from nqueens.board import Batch
from nqueens.kernels.jit import Words, kernel, lowest_bit, popcount


@kernel("UniTuple(int64, 2)(int64[:, ::1], int64[:, ::1], int8[::1], int64, int8[:, ::1], int64)")
def resume(
    rows: Words, free: Words, board: NDArray[np.int8], depth: int, out: Batch, budget: int
) -> tuple[int, int]:
    """Fill `out` with solutions, in no set order, or stop after trying `budget` squares.

    Returns how many it wrote and the depth to resume from, which is -1 at the end.
    """
    n, found = len(board), 0
    while depth >= 0 and budget > 0 and found < len(out):
        untried, row = free[depth, depth], rows[depth, depth]
        if not untried:
            depth -= 1
            continue
        queen = untried & -untried
        free[depth, depth] = untried ^ queen
        board[row] = lowest_bit(queen)
        budget -= 1
        if depth == n - 1:
            for at in range(n):
                out[found, at] = board[at]
            found += 1
            continue

        here, below = np.uint64(depth), np.uint64(depth + 1)  # unsigned indices go unchecked
        best, reachable = 1 << 30, 0
        for slot in range(below, np.uint64(n)):
            distance = abs(rows[here, slot] - row)
            left = free[here, slot] & ~(queen | queen << distance | queen >> distance)
            rows[below, slot], free[below, slot] = rows[here, slot], left
            reachable |= left
            best = min(best, popcount(left) << 8 | int(np.int64(slot)))
        # Every open row needs a square, and every unused column needs a row that can take it.
        if best >> 8 and popcount(reachable) == n - 1 - depth:
            depth, best = depth + 1, best & 0xFF
            rows[below, below], rows[below, best] = rows[below, best], rows[below, below]
            free[below, below], free[below, best] = free[below, best], free[below, below]
    return found, depth
