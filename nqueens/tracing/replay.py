"""The classic search, one tested square at a time, from any step."""

import operator
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from nqueens import limits
from nqueens.board import Board, Square, attacks


class Step(NamedTuple):
    """The test of one square."""

    step: int  # from 1
    total_steps: int
    placed: Board  # the columns of the rows above
    square: Square
    outcome: Literal["placed", "attacked", "solution"]
    attacker: Square | None  # the topmost


def steps(n: int) -> Iterator[Step]:
    """A record for each square that the classic search tests, in order, lazily.

    >>> [step.outcome for step in steps(4)][:4]
    ['placed', 'attacked', 'attacked', 'placed']
    """
    if n > limits.STEPS:
        raise ValueError(f"The search is replayed up to n={limits.STEPS}, not {n}.")
    return timeline(operator.index(n)).replay(1) if n > 0 else iter(())


def _replay(n: int, total: int, first: int, placed: list[int], column: int) -> Iterator[Step]:
    """The classic algorithm, about to test `column` in the row below the `placed` queens."""
    for number in range(first, total + 1):
        while column == n:  # the row has run out
            column = placed.pop() + 1
        square = len(placed), column
        attacker = next((queen for queen in enumerate(placed) if attacks(queen, square)), None)
        if attacker or len(placed) == n - 1:
            outcome: Literal["attacked", "solution"] = "attacked" if attacker else "solution"
            yield Step(number, total, tuple(placed), square, outcome, attacker)
            column += 1
        else:
            yield Step(number, total, tuple(placed), square, "placed", None)
            placed.append(column)
            column = 0


class Timeline:
    """The step and the column of every placement, by row: enough to jump to any step."""

    def __init__(self, n: int) -> None:
        self.n = n
        self._steps = [array("l") for _ in range(n)]
        self._columns = [bytearray() for _ in range(n)]
        self.solutions: list[Board] = []
        self.total = self._explore(0, 0, 0, 0, 0)

    def _explore(self, row: int, step: int, columns: int, left: int, right: int) -> int:
        """Record the search below one position, from `step` steps in; return the steps by then."""
        free = ~(columns | left | right) & ((1 << self.n) - 1)
        while free:
            queen = free & -free
            free ^= queen
            tested = queen.bit_length()  # squares of this row so far
            self._steps[row].append(step + tested)
            self._columns[row].append(tested - 1)
            if row == self.n - 1:
                self.solutions.append(tuple(history[-1] for history in self._columns))
            else:
                lines = columns | queen, (left | queen) >> 1, (right | queen) << 1
                step = self._explore(row + 1, step + tested, *lines) - tested
        return step + self.n

    def replay(self, first: int) -> Iterator[Step]:
        """The steps from `first` on, replayed from the placement before it."""
        made = self.placements(first - 1)
        last, row = max(
            ((self._steps[row][count - 1], row) for row, count in enumerate(made) if count),
            default=(0, -1),
        )
        placed = [self._columns[above][made[above] - 1] for above in range(row + 1)]
        column = placed.pop() + 1 if row == self.n - 1 else 0
        replayed = _replay(self.n, self.total, last + 1, placed, column)
        return (step for step in replayed if step.step >= first)

    def placements(self, step: int) -> list[int]:
        """How many queens each row has had, up to and including the step."""
        return [bisect_right(steps, step) for steps in self._steps]

    def backtracks(self, step: Step) -> int:
        """How many times a row has run out, sending the search back to the row above."""
        return sum(self.placements(step.step - 1)[:-1]) - len(step.placed)

    def next_solution(self, step: int) -> int | None:
        found = self.placements(step)[-1]
        return self._steps[-1][found] if found < len(self._steps[-1]) else None

    def next_backtrack(self, step: int) -> int | None:
        """The next step that follows a step back."""
        row = 0
        for later in self.replay(step):
            if len(later.placed) < row:
                return later.step
            row = len(later.placed)
        return None


timeline = cache(Timeline)
