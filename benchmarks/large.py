"""One solution for a very large n, verified each time."""

import statistics
from collections.abc import Iterator

import nqueens
from benchmarks.harness import Figure, in_new_process, timed, warm_site
from nqueens.solving.single import solution_columns
from tests.helpers import fetch, is_valid

MILLION = 1_000_000


def seconds_to_solve(n: int, seeds: list[int | None]) -> float:
    nqueens.one_solution(30, seed=0)  # compiles
    times = []
    for seed in seeds:
        solution_columns.cache_clear()
        times.append(timed(lambda seed: nqueens.one_solution(n, seed=seed), seed)[0])
    return statistics.median(times)


def figures() -> Iterator[Figure]:
    assert is_valid(nqueens.one_solution(MILLION))
    assert is_valid(nqueens.one_solution(MILLION, seed=1))
    for title, seeds, target in ("constructed", [None] * 5, "< 1"), ("seeded", range(5), "< 3"):
        seconds, peak = in_new_process(seconds_to_solve, MILLION, list(seeds))
        tenth, _ = in_new_process(seconds_to_solve, MILLION // 10, list(seeds))
        yield Figure(f"n=1,000,000, {title}", seconds, "s", target)
        yield Figure(f"n=1,000,000, {title}, the whole process", peak, "MB", "< 300")
        yield Figure(f"n=1,000,000, {title}, against n=100,000", seconds / tenth, "×", "< 20")

    with warm_site() as site:
        path = f"/solution?n={MILLION}&seed=7"
        first, (_, _, page) = timed(fetch, site.url + path)
        yield Figure("its page, from a new seed", 1000 * first, "ms")
        yield Figure("its page, before compression", len(page) / 1000, "kB", "< 300")
        moved = site.milliseconds(f"{path}&row=500000")
        yield Figure(
            "moving the window, against that first page", moved / first / 1000, "×", "< 0.5"
        )
