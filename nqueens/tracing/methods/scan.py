"""The classic search, which tests a square by looking at every queen above it."""

from nqueens.board import is_solution
from nqueens.tracing.searches import BySquare, backtracking, comparisons
from nqueens.tracing.trace import Listing, Method, State, Step
from nqueens.tracing.tree import top_down

LISTING = Listing("""
class Solution:
    def solveNQueens(self, n):
        boards, queens = [], []

        def attacked(row, col):
            return any(abs(c - col) in (0, row - r)
                       for r, c in enumerate(queens))

        def fill(row):
            if row == n:
                boards.append(queens[:])  #: solution
                return
            for col in range(n):
                if attacked(row, col):  #: attacked
                    continue  #: attacked
                queens.append(col)  #: placed
                fill(row + 1)
                queens.pop()  #: lifted

        fill(0)
        return [["." * c + "Q" + "." * (n - 1 - c)
                 for c in board] for board in boards]
""")


class Scan(State):
    kind = "array"

    def __init__(self, n: int, step: Step) -> None:
        super().__init__(n, step)
        (row, column), above = step.square, [column for _, column in step.others]
        # The squares of this row that were tested already, other than a solution's.
        earlier = (left for left in range(column) if row < n - 1 or not is_solution([*above, left]))
        self.passed = [(row, left) for left in earlier]
        self.row_ran_out = step.outcome == "attacked" and column == n - 1


METHOD = Method("scan", LISTING, backtracking(top_down, BySquare), Scan, comparisons)
