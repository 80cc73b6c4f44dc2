"""The classic search, which finds all of a row's free squares at once, as bits."""

from nqueens.board import free_columns
from nqueens.tracing.searches import ByPlacement, backtracking, bit_operations
from nqueens.tracing.trace import Listing, Method, State, Step
from nqueens.tracing.tree import top_down

LISTING = Listing("""
class Solution:
    def solveNQueens(self, n):
        boards, queens = [], []
        full = (1 << n) - 1

        def fill(cols, left, right):
            if cols == full:
                boards.append(queens[:])  #: solution
                return
            free = full & ~(cols | left | right)
            while free:
                bit = free & -free  #: placed
                queens.append(bit.bit_length() - 1)  #: placed
                fill(cols | bit, (left | bit) >> 1,
                     (right | bit) << 1 & full)
                queens.pop()  #: lifted
                free ^= bit  #: lifted

        fill(0, 0, 0)
        return [["." * c + "Q" + "." * (n - 1 - c)
                 for c in board] for board in boards]
""")


class Masks(State):
    kind = "masks"

    def __init__(self, n: int, step: Step) -> None:
        super().__init__(n, step)
        (row, column), full = step.square, (1 << n) - 1
        columns = left = right = 0
        for _, other in step.others:
            bit = 1 << other
            columns, left, right = columns | bit, (left | bit) >> 1, (right | bit) << 1 & full
        taken, tried = columns | left | right, (1 << column) - 1
        free = full & ~(taken | tried)
        # The listing's variables as this queen is placed. Bit k stands for column k.
        self.masks = {"cols": columns, "left": left, "right": right, "free": free}
        self.bits = {name: [mask >> k & 1 for k in range(n)] for name, mask in self.masks.items()}
        self.attacked = [(row, k) for k in range(n) if taken >> k & 1]
        is_dead_end = row + 1 < n and not free_columns(n, step.queens)[row + 1]
        self.empty_row = row + 1 if is_dead_end else None


METHOD = Method("bitmask", LISTING, backtracking(top_down, ByPlacement), Masks, bit_operations)
