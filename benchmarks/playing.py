"""Positions in Play."""

import random
from collections.abc import Iterator

import nqueens
from benchmarks.harness import Figure, median_seconds, timed
from nqueens.board import Square
from nqueens.playing.completion import find_completion, survey


def legal_position(n: int, chance: random.Random) -> list[Square]:
    """Up to n queens, dropped at random on squares that the earlier ones leave free."""
    squares = [(row, column) for row in range(n) for column in range(n)]
    chance.shuffle(squares)
    queens: list[Square] = []
    for square in squares:
        if not list(nqueens.conflicts([*queens, square])):
            queens.append(square)
    return queens[: chance.randint(1, len(queens))]


def figures() -> Iterator[Figure]:
    chance = random.Random(1)
    find_completion(27, [])  # compiles
    decisions = [timed(find_completion, 27, legal_position(27, chance)) for _ in range(1000)]
    possible = sum(board is not None for _, board in decisions)
    slowest = max(seconds for seconds, _ in decisions)
    title = f"deciding 1,000 positions at n=27 ({possible} possible), the slowest"
    yield Figure(title, 1000 * slowest, "ms", "< 10")
    yield Figure("counting the empty board of n=13", 1000 * median_seconds(survey, 13, [], 1), "ms")
