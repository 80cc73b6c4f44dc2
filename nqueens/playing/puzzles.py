"""Makes puzzles: fixed queens that leave exactly one solution. Every fixed queen is needed."""

import random
from dataclasses import dataclass
from functools import lru_cache

from nqueens import limits
from nqueens.board import Board, Square, free_columns
from nqueens.playing.position import Position
from nqueens.solving.completion import some_completions, with_queens

SIZES = range(4, limits.PUZZLE + 1)
_SEEDS_TO_TRY = 400  # n=4 to 6 have so few puzzles that seeds repeat them


@dataclass(frozen=True)
class Puzzle:
    seed: int
    given: tuple[Square, ...]
    solution: Board

    @property
    def position(self) -> Position:
        return Position(len(self.solution), given=self.given)

    @property
    def solved(self) -> Position:
        rest = [queen for queen in enumerate(self.solution) if queen not in self.given]
        return self.position.with_queens_toggled(rest)


@lru_cache(maxsize=256)  # every move in a puzzle asks for it again
def puzzle(n: int, seed: int) -> Puzzle:
    """The same on every installation: it depends on no search's order, only on its counts."""
    given: list[Square] = []
    free = free_columns(n, [])
    for row, column in _shuffled_squares(n, seed):
        if not free[row] >> column & 1:
            continue
        left = with_queens(free, [(row, column)])
        if solutions := some_completions(left, 2):
            given.append((row, column))
            free = left
            if len(solutions) == 1:
                break
    # One pass is enough: a queen that is needed stays needed when others go.
    for queen in given.copy():
        others = [other for other in given if other != queen]
        if len(some_completions(free_columns(n, others), 2)) == 1:
            given = others
    return Puzzle(seed, tuple(sorted(given)), solutions[0])


def different_puzzles(n: int, first_seed: int, most: int) -> list[Puzzle]:
    """Puzzles from this seed on, no two alike. They share solutions only if n has too few."""
    by_solution: dict[Board, Puzzle] = {}
    by_given: dict[tuple[Square, ...], Puzzle] = {}
    for seed in range(first_seed, first_seed + _SEEDS_TO_TRY):
        made = puzzle(n, seed)
        by_solution.setdefault(made.solution, made)
        by_given.setdefault(made.given, made)
        if len(by_solution) == most:
            break
    preferred = dict.fromkeys([*by_solution.values(), *by_given.values()])
    return list(preferred)[:most]


def _shuffled_squares(n: int, seed: int) -> list[Square]:
    # Python promises the same numbers in every version from `random`, but not from `shuffle`.
    chance = random.Random(f"{n} {seed}")
    squares = [(row, column) for row in range(n) for column in range(n)]
    return sorted(squares, key=lambda _: chance.random())
