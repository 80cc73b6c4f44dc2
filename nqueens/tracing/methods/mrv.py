"""Minimum remaining values: forward checking that fills the row with the fewest free squares."""

from nqueens.tracing.methods import forward
from nqueens.tracing.searches import ByPlacement, backtracking, squares_checked
from nqueens.tracing.trace import Method, Step
from nqueens.tracing.tree import Bitboards

LISTING = forward.listing("min(free, key=lambda r: len(free[r]))")


class FewestFirst(forward.FreeSquares):
    """The same variables, for a row that was picked rather than next."""

    def __init__(self, n: int, step: Step) -> None:
        super().__init__(n, step)
        if self.events == ("placed", "chosen"):
            self.events = ("chosen", "placed")


def _next_row(bitboards: Bitboards, free: int, filled: list[int]) -> int | None:
    if bitboards.has_empty_row(free):
        return None
    open_rows = (row for row in range(bitboards.n) if row not in filled)
    return min(open_rows, key=lambda row: bitboards.columns(free, row).bit_count())


METHOD = Method("mrv", LISTING, backtracking(_next_row, ByPlacement), FewestFirst, squares_checked)
