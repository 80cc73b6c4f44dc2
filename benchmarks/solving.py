"""Going through every solution, in Python and as downloads."""

from collections.abc import Iterator

import nqueens
from benchmarks.harness import (
    Figure,
    Site,
    in_new_process,
    median_seconds,
    megabytes,
    timed,
    warm_site,
)
from nqueens.solving.exports import FORMATS
from tests.helpers import TOTALS, published


def textbook(n: int) -> list[list[str]]:
    """The usual LeetCode 51 answer, which checks each square against every earlier row."""
    boards, columns = [], [0] * n

    def is_safe(row: int, column: int) -> bool:
        for earlier in range(row):
            if columns[earlier] == column or abs(columns[earlier] - column) == row - earlier:
                return False
        return True

    def fill(row: int) -> None:
        if row == n:
            boards.append(["." * column + "Q" + "." * (n - 1 - column) for column in columns])
            return
        for column in range(n):
            if is_safe(row, column):
                columns[row] = column
                fill(row + 1)

    fill(0)
    return boards


def walk(n: int) -> int:
    return sum(1 for _ in nqueens.solutions(n))


def figures() -> Iterator[Figure]:
    slow, expected = timed(textbook, 12)
    assert nqueens.solve_n_queens(12) == expected
    fast = median_seconds(nqueens.solve_n_queens, 12)
    yield Figure("the textbook answer, n=12", slow, "s")
    yield Figure("solve_n_queens(12)", 1000 * fast, "ms")
    yield Figure("solve_n_queens(12) against the textbook answer", slow / fast, "×", "≥ 100")

    (few, small_peak), (many, large_peak) = in_new_process(walk, 12), in_new_process(walk, 14)
    assert (few, many) == (TOTALS[12], TOTALS[14])
    yield Figure("walking n=14: memory beyond n=12's", large_peak - small_peak, "MB", "< 2")
    yield from downloads()


def download_seconds(site: Site, n: int) -> dict[tuple[str, bool], float]:
    return {
        (name, fundamental): median_seconds(
            site.get, f"/download?n={n}&format={name}&fundamental={fundamental:d}"
        )
        for fundamental in (False, True)
        for name in FORMATS
    }


def downloads() -> Iterator[Figure]:
    with warm_site() as site:
        download_seconds(site, 13)
        before = megabytes(site.process)
        for (name, fundamental), seconds in download_seconds(site, 14).items():
            title, total, target = f"download n=14 as {name}", TOTALS[14], "≥ 300,000"
            if fundamental:
                title += ", fundamental"
                total = published("fundamental")[14]
                if FORMATS[name].numbered:  # it must place each board among all the others
                    target = "≥ 250,000"
            yield Figure(title, total / seconds, "boards/s", target)
        growth = megabytes(site.process) - before
        yield Figure("downloading n=14: server memory beyond n=13's", growth, "MB", "< 10")
