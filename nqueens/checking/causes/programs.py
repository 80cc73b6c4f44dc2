"""Buggy solvers that check squares correctly, but search or save their results wrongly."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations, islice, product
from typing import Literal, TypeAlias

from nqueens.board import Board, Square, attacks
from nqueens.checking.causes.model import Cause
from nqueens.checking.causes.suspects import ProgramAnswer, Suspect, View

Boards: TypeAlias = Iterator[Iterable[Square]]
LineOfAttack: TypeAlias = tuple[str, int]

_MOST_BOARDS = 5_000


@dataclass(eq=False)
class Program(Suspect):
    solve: Callable[[int], Boards]

    def _count(self, n: int) -> int | None:
        found = sum(1 for _ in islice(self.solve(n), _MOST_BOARDS + 1))
        return found if found <= _MOST_BOARDS else None

    def _gives(self, answer: ProgramAnswer, view: View) -> bool:
        wanted = Counter(answer.repeats)
        for queens in self.solve(answer.n):
            squares = sorted({view.square(answer.n, *queen) for queen in queens})
            board = tuple(row for row, _ in squares), tuple(column for _, column in squares)
            if not wanted[board]:
                return False
            wanted[board] -= 1
        return True


def _lines(row: int, column: int) -> set[LineOfAttack]:
    return {("|", column), ("↘", row - column), ("↗", row + column)}


@cache
def _partial_boards(n: int, rows: int) -> list[Board]:
    """Every way to fill the first rows, in order."""
    if not rows:
        return [()]
    return [
        (*board, column) for board in _partial_boards(n, rows - 1) for column in _safe(n, board)
    ]


def _safe(n: int, board: Board) -> list[int]:
    row = len(board)
    attacked = {c + slope * (row - r) for r, c in enumerate(board) for slope in (-1, 0, 1)}
    return [column for column in range(n) if column not in attacked]


def _leaves_marks(
    n: int, *, forgotten: tuple[str, ...], style: Literal["shared", "listed", "copied"]
) -> Boards:
    """Three sets, arrays or bitmasks, of which some are not restored. "Q" stands for the grid.

    A "listed" search finds a row's free columns before it tries any. A "copied" one hands the
    next row a copy of its marks, as a function does with a bitmask.
    """
    grid: set[Square] = set()

    def place(row: int, marks: set[LineOfAttack]) -> Boards:
        if row == n:
            yield grid
            return
        free: Iterable[int] = (c for c in range(n) if marks.isdisjoint(_lines(row, c)))
        if style == "listed":
            free = list(free)
        for column in free:
            grid.add((row, column))
            marks |= _lines(row, column)
            yield from place(row + 1, set(marks) if style == "copied" else marks)
            marks -= {line for line in _lines(row, column) if line[0] not in forgotten}
            if "Q" not in forgotten:
                grid.remove((row, column))

    return place(0, set())


def _leaves_queens(
    n: int, *, scans: Callable[[Square, Square], bool], one_per_row: bool = False
) -> Boards:
    """Never removes a queen. `scans` says whether the safety check looks at an old one.

    With `one_per_row` the board is a list of columns, so a new queen overwrites its row's old one.
    """
    queens: dict[int | Square, Square] = {}

    def place(row: int) -> Boards:
        if row == n:
            yield queens.values()
            return
        for new in product([row], range(n)):
            if not any(attacks(queen, new) and scans(queen, new) for queen in queens.values()):
                queens[row if one_per_row else new] = new
                yield from place(row + 1)

    return place(0)


def _never_pops(n: int, *, tests_all: bool, row_from_length: bool = False) -> Boards:
    """A list of columns that only grows."""
    queens: list[int] = []

    def place(row: int) -> Boards:
        if row == n:
            yield enumerate(queens[:n])
            return
        for column in range(n):
            tested = queens if tests_all else queens[:row]
            if all(abs(c - column) not in (0, abs(row - r)) for r, c in enumerate(tested)):
                queens.append(column)
                yield from place(len(queens) if row_from_length else row + 1)

    return place(0)


def _scans_one_shared_row(n: int) -> Boards:
    """Each queen appears in every row, so it also blocks the columns beside it."""

    def place(columns: Board) -> Boards:
        row = len(columns)
        if row == n:
            yield product(range(n), columns)
            return
        for column in range(n):
            if all(abs(column - other) > row for other in columns):
                yield from place((*columns, column))

    return place(())


def _saves(saved: Callable[[Board], Iterable[Square]]) -> Callable[[int], Boards]:
    """A solver that finds each solution, but saves something else."""
    return lambda n: map(saved, _partial_boards(n, n))


def greedy(n: int, board: Board) -> Board:
    """Extend the board with the first safe square of each row, until a row has none."""
    while safe := _safe(n, board):
        board += (safe[0],)
    return board


def _never_steps_back(n: int, *, starts: int | None, saves_all: bool = False) -> Boards:
    """One try from each of row 0's first `starts` squares. `saves_all` saves dead ends too."""
    for column in range(n)[:starts]:
        if len(board := greedy(n, (column,))) == n or saves_all:
            yield enumerate(board)


def _stops_a_row_early(n: int, *, last: int | None) -> Boards:
    """`last` is what its list of columns was filled with, if that shows as a queen."""
    for board in _partial_boards(n, n - 1):
        yield enumerate(board if last is None else (*board, last % n))


def _keeps_results(n: int, *, earlier: Callable[[int], Iterable[int]]) -> Boards:
    for size in *earlier(n), n:
        yield from map(enumerate, _partial_boards(size, size))


def _without_undo() -> Iterator[Program]:
    def program(weight: float, solve: Callable[..., Boards], **options: object) -> Program:
        return Program(Cause.NO_UNDO, weight, partial(solve, **options))

    yield program(1, _leaves_marks, forgotten=("Q",), style="shared")
    yield program(0.7, _leaves_marks, forgotten=("Q", "|", "↘", "↗"), style="shared")
    for amount in 1, 2, 3:
        for forgotten in combinations("|↘↗", amount):
            yield program(0.5, _leaves_marks, forgotten=forgotten, style="shared")
            yield program(0.05, _leaves_marks, forgotten=forgotten, style="listed")
            yield program(0.1, _leaves_marks, forgotten=forgotten, style="copied")
    yield program(1.5, _leaves_queens, scans=lambda queen, new: queen[0] < new[0])
    yield program(0.3, _leaves_queens, scans=lambda queen, new: queen[0] < new[0] or queen == new)
    for solve in _leaves_queens, partial(_leaves_queens, one_per_row=True):
        yield program(0.2, solve, scans=lambda queen, new: queen[0] < new[0] or queen[1] == new[1])
        yield program(0.1, solve, scans=lambda queen, new: queen[0] != new[0] or queen == new)
    yield program(0.1, _leaves_queens, scans=lambda queen, new: True)
    yield program(0.4, _never_pops, tests_all=True)
    yield program(0.3, _never_pops, tests_all=False)
    yield program(0.3, _never_pops, tests_all=True, row_from_length=True)


PROGRAMS = (
    *_without_undo(),
    Program(Cause.SHARED_ROWS, 3, _saves(lambda board: product(range(len(board)), board))),
    Program(Cause.SHARED_ROWS, 2.5, _scans_one_shared_row),
    Program(Cause.NO_COPY, 8, _saves(lambda board: ())),
    Program(Cause.STOPS_AT_FIRST, 8, lambda n: map(enumerate, _partial_boards(n, n)[:1])),
    Program(Cause.NEVER_STEPS_BACK, 1, partial(_never_steps_back, starts=1)),
    Program(Cause.NEVER_STEPS_BACK, 1, partial(_never_steps_back, starts=None)),
    Program(Cause.NEVER_STEPS_BACK, 0.3, partial(_never_steps_back, starts=1, saves_all=True)),
    Program(Cause.NEVER_STEPS_BACK, 0.3, partial(_never_steps_back, starts=None, saves_all=True)),
    # Its bitmask of all columns is one bit short, and it stops when that mask is full.
    Program(Cause.COLUMN_RANGE, 0.4, lambda n: map(enumerate, _partial_boards(n - 1, n - 1))),
    Program(Cause.BASE_CASE, 4, partial(_stops_a_row_early, last=None)),
    Program(Cause.BASE_CASE, 1, partial(_stops_a_row_early, last=0)),
    Program(Cause.BASE_CASE, 1, partial(_stops_a_row_early, last=-1)),
    Program(Cause.BASE_CASE, 0.5, _saves(lambda board: enumerate(board[:-1]))),
    Program(Cause.STALE_STATE, 3, partial(_keeps_results, earlier=lambda n: range(1, n))),
    Program(Cause.STALE_STATE, 2, partial(_keeps_results, earlier=lambda n: [n])),
    Program(Cause.STALE_STATE, 0.5, partial(_keeps_results, earlier=lambda n: [n - 1][: n - 1])),
    # LeetCode's first example.
    Program(Cause.STALE_STATE, 0.5, partial(_keeps_results, earlier=lambda n: [4])),
)
