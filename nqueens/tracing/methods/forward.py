"""Forward checking: step back as soon as any open row has no free square."""

from nqueens.board import Square, free_columns
from nqueens.tracing.searches import ByPlacement, backtracking, squares_checked
from nqueens.tracing.trace import Listing, Method, State, Step
from nqueens.tracing.tree import Bitboards


def listing(choice_of_row: str) -> Listing:
    return Listing(f"""
def solve(n):
    boards, queens = [], {{}}

    def strike(free, row, col):
        return {{r: [c for c in free[r] if c != col
                    and abs(c - col) != abs(r - row)]
                for r in free if r != row}}

    def fill(free):
        if not free:
            boards.append(sorted(queens.items()))  #: solution
            return
        row = {choice_of_row}  #: chosen
        for col in free[row]:
            queens[row] = col  #: placed
            rest = strike(free, row, col)  #: placed
            if all(rest.values()):  #: dead-end
                fill(rest)
            del queens[row]  #: lifted

    fill({{row: range(n) for row in range(n)}})
    return boards
""")


class FreeSquares(State):
    kind = "free"

    def __init__(self, n: int, step: Step) -> None:
        super().__init__(n, step)
        self.free = self._left_by(step.queens)  # each open row's columns, once this queen is placed
        self.choices = self._left_by(step.others)[step.square[0]]  # that this queen's row had
        self.empty_row = next((row for row, columns in self.free.items() if not columns), None)
        if self.empty_row is not None:
            self.events = ("dead-end", "placed")
        if step.square[1] == self.choices[0]:  # the row's first try
            self.events += ("chosen",)

    def _left_by(self, queens: list[Square]) -> dict[int, list[int]]:
        filled = dict(queens)
        return {
            row: [column for column in range(self.n) if columns >> column & 1]
            for row, columns in enumerate(free_columns(self.n, queens))
            if row not in filled
        }


def _next_row(bitboards: Bitboards, free: int, filled: list[int]) -> int | None:
    return None if bitboards.has_empty_row(free) else len(filled)


METHOD = Method(
    "forward",
    listing("min(free)"),
    backtracking(_next_row, ByPlacement),
    FreeSquares,
    squares_checked,
)
