"""What a program gave for one n, and the facts about it that several tests need."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from nqueens import limits
from nqueens.checking.reading.model import Position


@dataclass(frozen=True)
class Answer:
    n: int
    positions: Sequence[Position] | None  # None if the program gave only a total
    right: bool  # leaving the type aside
    total: int | None = None
    wrong_type: bool = False
    other_sizes: int = 0  # how many more boards it has, of other sizes

    @property
    def size(self) -> int:
        """How many solutions the program claims."""
        if self.positions is None:
            return self.total or 0
        return len(self.positions) + self.other_sizes

    @cached_property
    def repeats(self) -> Counter[tuple[tuple[int, ...], tuple[int, ...]]]:
        """How often each board occurs, by its queens' rows and columns."""
        shared: dict[tuple[int, ...], tuple[int, ...]] = {}  # most boards have the same rows
        boards: Counter[tuple[tuple[int, ...], tuple[int, ...]]] = Counter()
        for position in self.positions or ():
            rows = tuple(position.rows)
            boards[shared.setdefault(rows, rows), position.columns] += 1
        return boards

    @cached_property
    def together(self) -> NDArray[np.bool_] | None:
        """At `[row, column, row, column]`, whether some board has a queen on both squares.

        None unless there are boards, each with n queens, and small enough for such a table.
        """
        n, boards = self.n, self.repeats
        if not boards or self.other_sizes or n > limits.SEARCH:
            return None
        if any(len(rows) != n or rows[-1] >= n for rows, _ in boards):
            return None
        squares = np.array(list(boards), dtype=np.int16)
        squares = squares[:, 0] * n + squares[:, 1]
        table = np.zeros((n * n, n * n), dtype=np.bool_)
        for queen in range(n):
            table[squares[:, queen, None], squares] = True
        return table.reshape(n, n, n, n)
