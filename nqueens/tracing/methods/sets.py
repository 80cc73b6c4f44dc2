"""The classic search, which tests a square by looking up its three lines in three sets."""

from collections.abc import Callable
from typing import NamedTuple

from nqueens.tracing.methods.scan import Scan
from nqueens.tracing.searches import BySquare, backtracking, look_ups
from nqueens.tracing.trace import Listing, Method, Step
from nqueens.tracing.tree import top_down

LISTING = Listing("""
class Solution:
    def solveNQueens(self, n):
        boards, queens = [], []
        cols, diffs, sums = set(), set(), set()

        def fill(row):
            if row == n:
                boards.append(queens[:])  #: solution
                return
            for col in range(n):
                if (col in cols  #: cols
                        or row - col in diffs  #: diffs
                        or row + col in sums):  #: sums
                    continue  #: attacked
                queens.append(col)  #: placed
                cols.add(col)  #: placed
                diffs.add(row - col)  #: placed
                sums.add(row + col)  #: placed
                fill(row + 1)
                queens.pop()  #: lifted
                cols.remove(col)  #: lifted
                diffs.remove(row - col)  #: lifted
                sums.remove(row + col)  #: lifted

        fill(0)
        return [["." * c + "Q" + "." * (n - 1 - c)
                 for c in board] for board in boards]
""")

_KEYS: list[tuple[str, str, Callable[[int, int], int]]] = [
    ("cols", "col", lambda row, column: column),
    ("diffs", "row - col", lambda row, column: row - column),
    ("sums", "row + col", lambda row, column: row + column),
]


class Lookup(NamedTuple):
    """One set, and the tested square's key for it."""

    name: str
    formula: str
    key: int
    keys: list[int]  # after the step, in the order added
    taken_by: int | None  # the row of the queen that had the key already


class Sets(Scan):
    kind = "sets"

    def __init__(self, n: int, step: Step) -> None:
        super().__init__(n, step)
        self.lookups = []
        for name, formula, key_of in _KEYS:
            key = key_of(*step.square)
            keys = [key_of(*queen) for queen in step.queens]
            rows = {key_of(row, column): row for row, column in step.others}
            self.lookups.append(Lookup(name, formula, key, keys, rows.get(key)))
        # The first test that fails, which is where the listing stops.
        self.taken = next((one for one in self.lookups if one.taken_by is not None), None)
        if self.taken and self.taken.taken_by is not None:
            self.events = self.taken.name, "attacked"
            self.attacker = step.others[self.taken.taken_by]


METHOD = Method("sets", LISTING, backtracking(top_down, BySquare), Sets, look_ups)
