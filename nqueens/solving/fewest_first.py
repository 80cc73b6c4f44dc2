"""The solutions that keep to some free squares, found by filling the tightest row first."""

from collections.abc import Iterator, Sequence

import numpy as np

from nqueens import kernels
from nqueens.board import Batch
from nqueens.solving.search import every_board, keeping_to

_SQUARES_PER_BATCH = 200_000  # about 10 ms, so that deadlines and Ctrl-C are noticed


def batches(free: Sequence[int], size: int, squares: int = _SQUARES_PER_BATCH) -> Iterator[Batch]:
    """In no set order. A batch ends at `size` boards or after trying `squares`, so may be empty.

    `free` has a bitmask of columns for each row. The plain search gives all in one batch.
    """
    n = len(free)
    if not kernels.use_compiled(n):
        yield keeping_to(free, every_board(n))
        return
    from nqueens.kernels.fewest_first import resume

    rows, masks = np.empty((n, n), np.int64), np.empty((n, n), np.int64)
    rows[0] = sorted(range(n), key=lambda row: free[row].bit_count())
    masks[0] = np.array(free)[rows[0]]
    board, depth = np.empty(n, np.int8), 0
    while depth >= 0:
        out = np.empty((size, n), np.int8)
        found, depth = resume(rows, masks, board, depth, out, squares)
        yield out[:found]
