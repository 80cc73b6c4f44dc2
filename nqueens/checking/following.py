"""Follow a student's own search, and find its first decision that a correct search wouldn't make.

Each placement puts a queen on the board, after removing those in its row and below. A correct
search tries each safe square of a row once, in any order, before it leaves that row. So it is
enough to keep, for each row down to the first empty one, the safe columns that are still untried.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from nqueens.board import Board, Square, attacks
from nqueens.checking.in_steps import step_that_tests
from nqueens.checking.traces import Placement

Fault: TypeAlias = Literal["attacked", "skipped", "repeated", "misplaced"]

_BOARDS_BEFORE = 5


class Mistake(NamedTuple):
    fault: Fault
    square: Square
    queens: Board  # the column of each queen above the square

    @property
    def attacker(self) -> Square | None:
        """The topmost."""
        return next((one for one in enumerate(self.queens) if attacks(one, self.square)), None)


@dataclass(frozen=True)
class Finding:
    """What the trace for one n shows. Rows and columns count from 0, whatever `base` is."""

    n: int
    base: int  # what the trace counts from
    mistake: Mistake | None
    solutions: int  # that the search had reached by then
    boards_before: Sequence[Board]  # after each of the last few placements that led to the mistake
    placements_before: int  # up to the last of those
    has_stepped_back: bool = False  # whether it had removed a queen when the mistake showed
    is_on_a_solution: bool = False  # whether its last placement had completed a board
    line: int | None = None  # at which the mistake shows, unless it shows as the trace ends
    next_square: Square | None = None  # where that line places a queen
    tried: Sequence[int] = ()  # the columns that it had tried in that row, under the same queens
    reaches_the_row: bool = True  # whether the trace ever places a queen in that row
    had_finished: bool = False  # whether the search had already tried everything

    @property
    def ends_too_soon(self) -> bool:
        return self.mistake is not None and self.line is None

    @property
    def ends_at_first_solution(self) -> bool:
        return self.ends_too_soon and self.solutions == 1 and self.is_on_a_solution

    @property
    def step(self) -> int | None:
        """At which the correct search in Steps makes the same decision."""
        if not self.mistake or self.mistake.fault == "misplaced":
            return None
        return step_that_tests(self.n, (*self.mistake.queens, self.mistake.square[1]))

    def as_json(self) -> dict[str, object]:
        fault, square, queens = self.mistake or (None, None, ())
        return {"n": self.n, "fault": fault, "square": square, "queens": list(enumerate(queens))}


def follow_all(placements: Sequence[Placement]) -> Finding | None:
    """For the smallest n with a mistake, or else for the largest. None if there is no trace."""
    first_runs: dict[int, list[Placement]] = {}  # a program may come back to an n later
    for n, run in groupby(placements, lambda one: one.n):
        first_runs.setdefault(n, list(run))
    findings = [follow(n, run) for n, run in first_runs.items()]
    if faulty := [finding for finding in findings if finding.mistake]:
        return min(faulty, key=lambda finding: finding.n)
    return max(findings, key=lambda finding: finding.n, default=None)


def follow(n: int, placements: Sequence[Placement]) -> Finding:
    base = 1 if placements and placements[0].row == 1 else 0
    search = _Search(n)
    line = next_square = None
    for placement in placements:
        square = placement.row - base, placement.column - base
        if mistake := search.mistake_in(square):
            line, next_square = placement.line, square
            break
        search.place(square)
    else:
        mistake = search.skipped_from(0)

    row = mistake.square[0] if mistake else 0
    boards = _leading_to(mistake, search.boards)
    return Finding(
        n=n,
        base=base,
        mistake=mistake,
        solutions=search.solutions,
        boards_before=boards[-_BOARDS_BEFORE:],
        placements_before=len(boards),
        has_stepped_back=mistake is not None and len(search.boards) > len(mistake.queens),
        is_on_a_solution=bool(search.boards) and len(search.boards[-1]) == n,
        line=line,
        next_square=next_square,
        tried=search.tried_in(row),
        reaches_the_row=any(one.row - base == row for one in placements),
        had_finished=search.skipped_from(0) is None,
    )


def _leading_to(mistake: Mistake | None, boards: list[Board]) -> list[Board]:
    """A skip shows only once the search leaves the row, which may be long after it went past."""
    if mistake and mistake.fault == "skipped":
        for index, board in enumerate(boards):
            if board[:-1] == mistake.queens and board[-1] > mistake.square[1]:
                return boards[:index]
    return boards


class _Row:
    """A row, under certain queens. Each field is a bitmask of its columns."""

    def __init__(self, n: int, columns: int = 0, falling: int = 0, rising: int = 0) -> None:
        self._n, self._columns, self._falling, self._rising = n, columns, falling, rising
        self.safe = ((1 << n) - 1) & ~(columns | falling | rising)
        self.untried = self.safe

    def below(self, queen: int) -> "_Row":
        """The next row, with this row's queen on that bit."""
        falling, rising = (self._falling | queen) << 1, (self._rising | queen) >> 1
        return _Row(self._n, self._columns | queen, falling, rising)


class _Search:
    def __init__(self, n: int) -> None:
        self.boards: list[Board] = []  # after each placement
        self.solutions = 0
        self._n = n
        self._queens: Board = ()
        self._rows = [_Row(n)]  # one more than there are queens

    def mistake_in(self, square: Square) -> Mistake | None:
        row, column = square
        is_on_board = 0 <= row < self._n and 0 <= column < self._n
        if not is_on_board or row > len(self._queens):
            return Mistake("misplaced", square, self._queens[: max(row, 0)])
        if skipped := self.skipped_from(row + 1):  # it left those rows before it came here
            return skipped
        if not self._rows[row].safe & 1 << column:
            return Mistake("attacked", square, self._queens[:row])
        if not self._rows[row].untried & 1 << column:
            return Mistake("repeated", square, self._queens[:row])
        return None

    def skipped_from(self, first_row: int) -> Mistake | None:
        """If the search now leaves this row and those below it. It leaves the lowest first."""
        for row in reversed(range(first_row, len(self._rows))):
            if untried := self._rows[row].untried:
                leftmost = next(self._columns_in(untried))
                return Mistake("skipped", (row, leftmost), self._queens[:row])
        return None

    def place(self, square: Square) -> None:
        row, column = square
        self._queens = (*self._queens[:row], column)
        self._rows[row].untried &= ~(1 << column)
        self._rows[row + 1 :] = [self._rows[row].below(1 << column)]
        self.boards.append(self._queens)
        if len(self._queens) == self._n:
            self.solutions += 1

    def tried_in(self, row: int) -> list[int]:
        if row not in range(len(self._rows)):
            return []
        return list(self._columns_in(self._rows[row].safe & ~self._rows[row].untried))

    def _columns_in(self, mask: int) -> Iterator[int]:
        return (column for column in range(self._n) if mask & 1 << column)
