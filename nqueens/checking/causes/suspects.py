"""A program's answer for one n, and the base class of the buggy solvers that it is held against."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nqueens.board import Square
from nqueens.checking.causes.model import Cause
from nqueens.checking.reading.model import Arrangement

Table: TypeAlias = NDArray[np.bool_]
Repeats: TypeAlias = Counter[tuple[tuple[int, ...], tuple[int, ...]]]  # by rows and columns

LARGEST_RUN = 9  # all of them together take a fraction of a second, once


@dataclass
class ProgramAnswer:
    n: int
    arrangements: Sequence[Arrangement] | None  # None if the program gave only a total
    right: bool  # ignoring the type
    total: int | None = None
    wrong_type: bool = False
    other_sizes: int = 0  # how many more boards it has, of other sizes
    repeats: Repeats = field(init=False)  # how often each board occurs
    # At `[row, column, row, column]`, whether some board has a queen on both squares. None unless
    # there are boards, each with n queens, and small enough for the suspects to run.
    together: Table | None = field(init=False)

    def __post_init__(self) -> None:
        shared: dict[tuple[int, ...], tuple[int, ...]] = {}  # most boards have the same rows
        self.repeats = Counter()
        for arrangement in self.arrangements or ():
            rows = tuple(arrangement.rows)
            self.repeats[shared.setdefault(rows, rows), arrangement.columns] += 1
        self.together = None if self.other_sizes else _together(self.n, self.repeats)

    @property
    def size(self) -> int:
        """How many solutions the program claims."""
        if self.arrangements is None:
            return self.total or 0
        return len(self.arrangements) + self.other_sizes


def _together(n: int, boards: Repeats) -> Table | None:
    if not boards or n > LARGEST_RUN:
        return None
    if any(len(rows) != n or rows[-1] >= n for rows, _ in boards):
        return None
    squares = np.array(list(boards), dtype=np.int16)
    squares = squares[:, 0] * n + squares[:, 1]
    table = np.zeros((n * n, n * n), dtype=np.bool_)
    for queen in range(n):
        table[squares[:, queen, None], squares] = True
    return table.reshape(n, n, n, n)


class View(NamedTuple):
    """One of the eight directions in which a solver can fill a board."""

    weight: float
    by_column: bool = False
    mirrored: bool = False
    upwards: bool = False

    def square(self, n: int, row: int, column: int) -> Square:
        """Where a program that faces this way puts what ours puts at `row`, `column`."""
        if self.mirrored:
            column = n - 1 - column
        if self.upwards:
            row = n - 1 - row
        if self.by_column:
            return column, row
        return row, column


VIEWS = (  # the commonest first
    View(1),
    View(0.7, mirrored=True),
    View(0.3, by_column=True),
    View(0.25, by_column=True, mirrored=True),
    View(0.05, upwards=True),
    View(0.05, upwards=True, mirrored=True),
    View(0.02, upwards=True, by_column=True),
    View(0.02, upwards=True, by_column=True, mirrored=True),
)


@dataclass(eq=False)
class Suspect(ABC):
    """A small solver with one bug. It fills rows from the top, trying columns from the left."""

    cause: Cause
    weight: float  # a guess at how many in a hundred buggy programs behave like it
    _totals: dict[int, int | None] = field(default_factory=dict, init=False)

    def total(self, n: int) -> int | None:
        """How many boards it finds, or None if that would take too long to learn."""
        if n > LARGEST_RUN:
            return None
        if n not in self._totals:
            self._totals[n] = self._count(n)
        return self._totals[n]

    def match_weight(self, answer: ProgramAnswer) -> float:
        """The weight of the first view in which it gives exactly this answer, or else 0."""
        if self.total(answer.n) != answer.size:
            return 0
        if answer.arrangements is None or not answer.size:
            return 1
        return next((view.weight for view in VIEWS if self._gives(answer, view)), 0)

    @abstractmethod
    def _count(self, n: int) -> int | None: ...

    @abstractmethod
    def _gives(self, answer: ProgramAnswer, view: View) -> bool:
        """Whether it finds these boards, given that it finds as many."""
