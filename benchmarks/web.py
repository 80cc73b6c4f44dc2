"""Pages from the real server, compressed. Each takes the median of five requests."""

import random
import statistics
import tempfile
import time
from collections.abc import Iterable, Iterator

from benchmarks.harness import Figure, Site, timed, warm_site
from nqueens.notation import column_list
from nqueens.solving.single import one_solution
from tests.helpers import fetch, serving


def slowest(site: Site, title: str, paths: Iterable[str], target: str) -> Figure:
    return Figure(f"{title}, the slowest", max(map(site.milliseconds, paths)), "ms", target)


def following(site: Site, path: str, most: float = float("inf")) -> Iterator[str]:
    """The page at this path and those after it."""
    while path and most:
        yield path
        path, most = (site.twin(path)["next"] or "").removeprefix("/api"), most - 1


def seconds_to_first_page() -> float:
    began = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder, serving(folder) as (url, _):
        assert fetch(url)[0] == 200
        return time.perf_counter() - began


def figures() -> Iterator[Figure]:
    start_up = statistics.median(seconds_to_first_page() for _ in range(5))
    yield Figure("from starting the server to the page of n=8", start_up, "s", "< 1")
    with warm_site() as site:
        yield Figure("the page of n=8", site.milliseconds("/"), "ms")
        first_two = (path for n in range(1, 28) for path in following(site, f"/solutions?n={n}", 2))
        yield slowest(site, "first and next page, n=1 to 27", first_two, "< 50")
        yield from numbered(site)
        yield from fundamental(site)
        symmetric = [f"/solutions?n={n}&symmetric=1" for n in range(1, 28)]
        yield slowest(site, "the first symmetric page, n=1 to 27", symmetric, "< 300")
        yield Figure(
            "the totals, with n=17 and 18 stored", site.milliseconds("/totals"), "ms", "< 100"
        )
        yield from awkward(site)


def numbered(site: Site) -> Iterator[Figure]:
    chance = random.Random(1)
    for n in 16, 17, 18:
        total, path = site.count(n), f"/solutions?n={n}&from={{}}".format
        anywhere = [path(chance.randint(1, total)) for _ in range(100)]
        yield slowest(site, f"100 random pages of n={n}", anywhere, "< 50")
        size = len(site.twin(path(1))["solutions"])
        last, middle = (site.milliseconds(path(at)) for at in (total - size + 1, total // 2))
        yield Figure(f"the last page of n={n} against a middle one", last / middle, "×", "≤ 2")


def fundamental(site: Site) -> Iterator[Figure]:
    every = (
        path for n in range(1, 14) for path in following(site, f"/solutions?n={n}&fundamental=1")
    )
    yield slowest(site, "every fundamental page, n=1 to 13", every, "< 300")
    chance, paths = random.Random(1), []
    for n in 14, 15, 16:
        total = site.count(n)
        # The fundamental boards thin out towards the middle number, and end before it.
        for number in total, *(chance.randint(1, total // 2) for _ in range(40)):
            board = column_list(site.twin(f"/solution?n={n}&number={number}")["board"])
            paths += [
                f"/solutions?n={n}&fundamental=1&{way}={board}" for way in ("after", "before")
            ]
    seconds = max(timed(fetch, site.url + path)[0] for path in paths)
    yield Figure("246 fundamental pages of n=14 to 16, the slowest", 1000 * seconds, "ms", "< 300")


def awkward(site: Site) -> Iterator[Figure]:
    """The most that one request can be made to cost. Each is asked for once."""
    staircases = one_solution(27), tuple(range(27)), (0, 26, 1, 25, 2, 24, 3, 23, 4, 22, 5, 21)
    kinds = {
        "n=27 from a barren place": [
            f"/solutions?n=27&{way}={column_list(board)}"
            for way in ("after", "before")
            for board in (*staircases, *(one_solution(27, seed=seed) for seed in range(20)))
        ],
        "Play on a wide open board": [
            f"/play?n={n}&queens={queens}&counts=1&show=1&hint=1"
            for n in (13, 14, 15, 16, 20, 27)
            for queens in ("", "a1", "a1,b3,c5,d2,e4")
        ],
        "n=1,000,000 from a new seed": [f"/solution?n=1000000&seed={seed}" for seed in range(10)],
    }
    for title, paths in kinds.items():
        seconds = max(timed(fetch, site.url + path)[0] for path in paths)
        yield Figure(f"{title}, the slowest", seconds, "s", "< 3")
