"""`backtracking.backtrack`, compiled, as a search that can stop and resume anywhere.

Bit c of a mask is column c of the row being filled. `columns` holds the queens above, and
`left` and `right` their diagonals, which shift by one bit with each row down.

The whole state is a cursor: a board, legal or not, up to which everything has been searched.
"""

import numpy as np
from numpy.typing import NDArray

from nqueens.board import Batch
from nqueens.kernels.jit import Words, kernel, lowest_bit


@kernel("Tuple((int64, boolean))(int8[::1], int64[::1], int8[:, ::1], int64)")
def resume(cursor: NDArray[np.int8], allowed: Words, out: Batch, budget: int) -> tuple[int, bool]:
    """Fill `out` with the solutions after `cursor` that keep to each row's `allowed` mask.

    Stops early after `budget` steps back, which must exceed n. Moves the cursor, and returns how
    many boards it wrote and whether the search is over. In the cursor, -1 is before column 0.
    """
    n = len(cursor)
    stack = np.empty((n, 4), np.int64)
    row = columns = left = right = found = 0

    due, later = np.empty(n, np.int64), 0  # the columns that no lower row may take
    for above in range(n - 1, -1, -1):
        due[above] = ~later & ((1 << n) - 1)
        later |= allowed[above]

    while True:  # walk down the cursor for as long as it is legal
        free = allowed[row] & ~(columns | left | right)
        beyond = 1 << (int(cursor[row]) + 1)
        untried = free & -beyond
        queen = beyond >> 1
        if row == n - 1 or not free & queen:
            break
        stack[row, 0], stack[row, 1] = untried | queen, columns
        stack[row, 2], stack[row, 3] = left, right
        columns, left, right = columns | queen, (left | queen) >> 1, (right | queen) << 1
        row += 1

    # In the stack, the lowest bit of a row's untried squares is its queen.
    while True:
        while untried:
            queen = untried & -untried
            if row == n - 1:
                for above in range(row):
                    cursor[above] = out[found, above] = lowest_bit(stack[above, 0])
                cursor[row] = out[found, row] = lowest_bit(queen)
                found += 1
                if found == len(out):
                    return found, False
                break
            here = np.uint64(row)  # unsigned, to spare Numba's test for a negative index
            next_left, next_right = (left | queen) >> 1, (right | queen) << 1
            below = allowed[here + np.uint64(1)] & ~(columns | queen | next_left | next_right)
            owed = due[here + np.uint64(1)] & ~(columns | queen)
            below &= owed if owed else -1
            if below:
                stack[here, 0], stack[here, 1] = untried, columns
                stack[here, 2], stack[here, 3] = left, right
                untried, columns, left, right = below, columns | queen, next_left, next_right
                row += 1
            else:
                untried ^= queen
        if row == 0:
            return found, True
        budget -= 1
        if budget < 0:
            for above in range(n):
                cursor[above] = lowest_bit(stack[above, 0]) if above < row else n - 1
            return found, False
        row -= 1
        here = np.uint64(row)
        untried, columns = stack[here, 0] & (stack[here, 0] - 1), stack[here, 1]
        left, right = stack[here, 2], stack[here, 3]
