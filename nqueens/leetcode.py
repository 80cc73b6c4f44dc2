"""The answers to LeetCode 51 and 52, in LeetCode's own shapes."""

import numpy as np

from nqueens import limits
from nqueens.counting.catalog import count
from nqueens.notation import text_row
from nqueens.solving.search import Search

__all__ = ["Solution", "solve_n_queens"]


def solve_n_queens(n: int) -> list[list[str]]:
    """Every solution in order, each as rows of "Q" and ".".

    >>> solve_n_queens(4)[0]
    ['.Q..', '...Q', 'Q...', '..Q.']
    """
    if n > limits.IN_ONE_LIST:
        raise ValueError(
            f"The solutions of n={n} are too many for one list; the limit is "
            f"n={limits.IN_ONE_LIST}. Iterate over solutions({n}) instead."
        )
    if n <= 0:
        return []
    rows = np.array([text_row(n, column) for column in range(n)], dtype=object)
    return [board for batch in Search(n).batches() for board in rows[batch].tolist()]


class Solution:
    """The class that LeetCode's judge calls."""

    def solveNQueens(self, n: int) -> list[list[str]]:
        return solve_n_queens(n)

    def totalNQueens(self, n: int) -> int:
        return count(n)
