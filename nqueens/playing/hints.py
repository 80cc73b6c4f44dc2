"""Hints for Play: a square to try, queens to take back or squares to unblock."""

import time
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from nqueens import kernels
from nqueens.board import Square, attacks, free_columns, pack
from nqueens.playing.position import Position
from nqueens.playing.surveys import Survey
from nqueens.solving.completion import batches, find_completion, with_queens
from nqueens.solving.search import BATCH

_COMPARED_WITH_EVERY_SOLUTION = 13  # under 0.1 s, however crowded the board


class Hint(NamedTuple):
    """After a "take-back" or an "unblock" of the squares, there is a solution.

    "unblock" is for blocks that alone leave no solution, and each of its squares is needed.
    "impossible" means that not even the empty board has one.
    """

    kind: Literal["place", "take-back", "unblock", "finished", "impossible", "out-of-time"]
    squares: Sequence[Square] = ()
    fewest: bool = True  # False if time ran out before the search ruled out taking back fewer


def hint(position: Position, found: Survey, seconds: float) -> Hint:
    """The square that keeps the most solutions, or else the least to undo."""
    if position.solution:
        return Hint("finished")
    if found.possible:
        return Hint("place", [max(position.open_squares(), key=lambda at: found.through[at])])
    kernels.prepare("fewest_first", position.n)  # compiling is not part of the budget
    deadline = time.monotonic() + seconds
    start = free_columns(position.n, position.given, position.blocked)
    try:
        if not find_completion(start, deadline):
            return _to_unblock(position, deadline)
    except TimeoutError:
        return Hint("out-of-time")
    kept, fewest = most_to_keep(start, position.placed, deadline)
    if surplus := [queen for queen in position.placed if queen not in kept]:
        return Hint("take-back", surplus, fewest)
    return Hint("out-of-time")  # the survey was undecided, so no counts can choose a square


def most_to_keep(
    free: Sequence[int], queens: Sequence[Square], deadline: float
) -> tuple[list[Square], bool]:
    """The most of the queens that one solution holds, and whether more was ruled out in time.

    Of equally many, it keeps the earliest. `free` must have a solution.
    """
    if len(free) <= _COMPARED_WITH_EVERY_SOLUTION:
        return _most_in_any_solution(free, queens), True
    best: list[Square] = []

    def extend(kept: list[Square], free: Sequence[int], candidates: Sequence[Square]) -> None:
        nonlocal best
        if len(kept) > len(best):
            best = kept
        for at, queen in enumerate(candidates):
            if len(kept) + _room_for(candidates[at:]) <= len(best):
                return
            later = [other for other in candidates[at + 1 :] if not attacks(queen, other)]
            left = with_queens(free, [queen])
            if find_completion(left, deadline):
                extend([*kept, queen], left, later)

    try:
        extend([], free, queens)
    except TimeoutError:
        return best, False
    return best, True


def _room_for(queens: Sequence[Square]) -> int:
    """No more than this many can stand together, as each needs a row and a column."""
    return min(len({row for row, _ in queens}), len({column for _, column in queens}))


def _most_in_any_solution(free: Sequence[int], queens: Sequence[Square]) -> list[Square]:
    boards = np.concatenate([pack([], len(free)), *batches(free, BATCH)])
    shared = np.zeros(len(boards), np.int8)
    for row, column in queens:
        shared += boards[:, row] == column
    boards = boards[shared == shared.max()]
    kept = []
    for row, column in queens:
        if (has_queen := boards[:, row] == column).any():
            boards = boards[has_queen]
            kept.append((row, column))
    return kept


def _to_unblock(position: Position, deadline: float) -> Hint:
    """Put the blocks back one by one, leaving out any that would end the last solution."""
    free = free_columns(position.n, position.given)
    if not (solution := find_completion(free, deadline)):
        return Hint("impossible")
    squares = []
    for row, column in position.blocked:
        left = free.copy()
        left[row] &= ~(1 << column)
        if solution[row] != column:
            free = left
        elif other := find_completion(left, deadline):
            free, solution = left, other
        else:
            squares.append((row, column))
    return Hint("unblock", squares)
