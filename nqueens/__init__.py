"""The N-Queens puzzle: list, count, number, complete and replay its solutions.

The names in `__all__`, and `nqueens.leetcode.Solution`, are the public API. The modules behind
them are private, and may change in any release.
"""

from nqueens.board import conflicts
from nqueens.catalog import count, nth_solution, solution_index
from nqueens.completion import completions
from nqueens.fundamental import fundamental_solutions
from nqueens.leetcode import solve_n_queens
from nqueens.replay import steps
from nqueens.search import solutions
from nqueens.single import one_solution
from nqueens.symmetry import symmetries

__all__ = [
    "completions",
    "conflicts",
    "count",
    "fundamental_solutions",
    "nth_solution",
    "one_solution",
    "solution_index",
    "solutions",
    "solve_n_queens",
    "steps",
    "symmetries",
]
