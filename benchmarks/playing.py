"""Positions in Play: counts, moves, hints and puzzles."""

import random
from collections.abc import Iterator
from itertools import count, islice

from benchmarks.harness import Figure, in_new_process, megabytes, timed, warm_site
from nqueens import kernels, limits
from nqueens.board import Square, attacks, free_columns
from nqueens.notation import square_name
from nqueens.playing import puzzles
from nqueens.playing.hints import hint
from nqueens.playing.position import Position
from nqueens.playing.surveys import survey
from nqueens.settings import Settings
from nqueens.solving.completion import find_completion

SETTINGS = Settings()


def shuffled_squares(n: int, chance: random.Random) -> list[Square]:
    return chance.sample([(row, column) for row in range(n) for column in range(n)], n * n)


def dropped_queens(n: int, chance: random.Random) -> list[Square]:
    """Queens dropped at random on squares that the earlier ones leave free, until none is."""
    queens: list[Square] = []
    for square in shuffled_squares(n, chance):
        if not any(attacks(queen, square) for queen in queens):
            queens.append(square)
    return queens


def random_position(n: int, chance: random.Random) -> Position:
    """Mostly with few queens and few blocks, which leave the most to count."""
    queens = dropped_queens(n, chance)[: chance.choice([0, 0, 1, 1, 2, 3, 5])]
    others = [square for square in shuffled_squares(n, chance) if square not in queens]
    return Position(n, tuple(queens), tuple(others[: chance.choice([0, 1, 2, 5, 20, 60])]))


def load_kernels() -> None:
    for name in "fewest_first", "ordered", "join":
        kernels.load(name)


def count_positions() -> tuple[float, float]:
    """The slowest count in seconds, and the megabytes in use before the first."""
    n, chance = limits.EXACT_POSITION, random.Random(1)
    load_kernels()
    before = megabytes(gauge="VmRSS")
    chosen = [random_position(n, chance) for _ in range(200)]
    times = [timed(survey, position.free, 1, SETTINGS.count_threads)[0] for position in chosen]
    return max(times), before


def counts() -> Iterator[Figure]:
    load_kernels()  # so that the new process compiles nothing
    (slowest, before), peak = in_new_process(count_positions)
    yield Figure(
        "200 random positions at n=16 with square counts, the slowest", slowest, "s", "< 1"
    )
    yield Figure("the memory that they add at the peak", peak - before, "MB", "< 100")

    chance = random.Random(1)
    games = [dropped_queens(27, chance) for _ in range(1000)]
    boards = [free_columns(27, game[: chance.randint(1, len(game))]) for game in games]
    decisions = [timed(find_completion, free) for free in boards]
    possible = sum(board is not None for _, board in decisions)
    title = f"deciding 1,000 positions at n=27 ({possible} possible), the slowest"
    yield Figure(title, 1000 * max(seconds for seconds, _ in decisions), "ms", "< 10")


def moves() -> Iterator[Figure]:
    """Whole pages from the real server, each of a position that it hasn't kept."""
    chance, times = random.Random(1), []
    with warm_site() as site:
        site.get("/play?n=12&queens=a1&counts=1")
        for n in [8, 10, 11] + [12] * 10:
            names = [square_name(n, queen) for queen in dropped_queens(n, chance)]
            block = square_name(n, shuffled_squares(n, chance)[0])
            queries = [f"queens={','.join(names[: at + 1])}" for at in range(len(names))]
            for query in f"blocked={block}", *queries:
                times.append(timed(site.get, f"/play?n={n}&{query}&counts=1")[0])
    title = f"{len(times)} moves up to n=12 with square counts, the slowest"
    yield Figure(title, 1000 * max(times), "ms", "< 50")


def dead_ends() -> Iterator[Figure]:
    for n in 12, 16, 20, 27:
        chance = random.Random(n)
        games = (Position(n, tuple(dropped_queens(n, chance))) for _ in count())
        full = islice((game for game in games if not game.solution), 20)
        seconds = SETTINGS.search_seconds
        hints = [timed(hint, stuck, survey(stuck.free, seconds), seconds) for stuck in full]
        proved = sum(found.kind == "take-back" and found.fewest for _, found in hints)
        title = f"hints for 20 dead ends at n={n} ({proved} proved fewest), the slowest"
        yield Figure(title, 1000 * max(seconds for seconds, _ in hints), "ms")


def new_puzzles() -> Iterator[Figure]:
    times = [timed(puzzles.puzzle, n, seed)[0] for n in puzzles.SIZES for seed in range(50)]
    yield Figure(f"{len(times)} puzzles from n=4 to 16, the slowest", max(times), "s", "< 0.5")


def figures() -> Iterator[Figure]:
    for group in counts, moves, dead_ends, new_puzzles:
        yield from group()
