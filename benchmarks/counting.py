"""Counting and numbering with nothing stored, compared with baseline.c."""

import gc
import re
import signal
import statistics
import subprocess
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numba

from benchmarks.harness import Figure, in_new_process, timed
from nqueens.counting import halves
from nqueens.counting.catalog import Catalog
from nqueens.settings import Settings
from tests.helpers import NQUEENS, TOTALS, running

TARGETS = {16: "≥ 5", 17: "≥ 3"}


def forget_tables() -> None:
    """Empty every cache in the package, so that the next count builds its tables again."""
    caches = [thing for thing in gc.get_objects() if type(thing) is type(cache(print))]
    for function in caches:
        if function.__module__.startswith("nqueens."):
            function.cache_clear()
    halves._plan.cache_clear()  # this one is from cachetools


def count_seconds(n: int, threads: int, *, with_tables: bool = True) -> float:
    if with_tables:
        forget_tables()
    with tempfile.TemporaryDirectory() as folder:
        catalog = Catalog(Settings(data_dir=Path(folder), count_threads=threads))
        seconds, numbering = timed(catalog.numbering, n)
    assert numbering.total == TOTALS[n]
    return seconds


def typical_seconds(n: int, threads: int) -> float:
    return statistics.median(count_seconds(n, threads) for _ in range(5 if n < 18 else 3))


def baseline_seconds(n: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder) / "baseline", Path(__file__).with_name("baseline.c")
        subprocess.run(["cc", "-O3", "-march=native", "-o", program, source], check=True)
        seconds, output = timed(subprocess.check_output, [program, str(n)])
    assert int(output) == TOTALS[n]
    return seconds


def widest_and() -> int:
    """The bits in the widest AND instruction that the join compiles to."""
    from nqueens.kernels.join import join_splits as cached

    fresh = numba.njit(cached.signatures[0])(cached.py_func)  # cached code can't be inspected
    code = fresh.inspect_asm(fresh.signatures[0])
    patterns = {
        512: r"v(?:pand|pternlog|andp).*zmm",
        256: r"v(?:pand|andp).*ymm",
        128: r"pand|and.*16b",
    }
    return next((bits for bits, pattern in patterns.items() if re.search(pattern, code)), 64)


def seconds_to_stop(n: int) -> float:
    with tempfile.TemporaryDirectory() as folder, running([*NQUEENS, "count", n], folder) as count:
        time.sleep(5)
        count.send_signal(signal.SIGINT)
        seconds, status = timed(count.wait)
    assert status == 130
    return seconds


def megabytes_for_a_unit(n: int) -> float:
    """All that a thread reserves, whether or not it touches it, for the largest of a few units."""
    units = range(halves.unit_count(n))
    halves.tally_unit(n, 0)
    tracemalloc.start()
    for unit in units[:: len(units) // 10]:
        halves.tally_unit(n, unit)
    return tracemalloc.get_traced_memory()[1] / 1e6


def figures() -> Iterator[Figure]:
    count_seconds(13, 1)  # compiles
    for n, target in TARGETS.items():
        baseline, ours = baseline_seconds(n), typical_seconds(n, 1)
        yield Figure(f"n={n}, the C baseline", baseline, "s")
        yield Figure(f"n={n}, one thread", ours, "s")
        yield Figure(f"n={n}, one thread against the baseline", baseline / ours, "×", target)
    yield Figure("the join's widest AND", widest_and(), "bits", "≥ 128")

    one, two = typical_seconds(18, 1), typical_seconds(18, 2)
    yield Figure("n=18, one thread", one, "s")
    yield Figure("n=18, two threads", two, "s", "< 30")
    yield Figure("n=18, two threads against one", one / two, "×")
    # One thread makes the tables, and the faster the join, the more that weighs.
    turns = [
        [count_seconds(18, threads, with_tables=False) for threads in (1, 2)] for _ in range(3)
    ]
    one, two = map(min, zip(*turns, strict=True))
    yield Figure("the same, once the tables are made", one / two, "×", "≥ 1.8")
    _, peak = in_new_process(count_seconds, 18, 2)
    yield Figure("n=18, two threads, the whole process", peak, "MB", "< 400")
    yield Figure("Ctrl-C while counting n=20", seconds_to_stop(20), "s", "< 2")
    reserved, _ = in_new_process(megabytes_for_a_unit, 22)
    yield Figure("n=22, reserved by each thread", reserved, "MB", "< 100")
