"""Counting and numbering with nothing stored, beside the C backtracker in baseline.c."""

import re
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numba

from benchmarks.harness import Figure, in_new_process, timed
from nqueens.counting import halves
from nqueens.counting.catalog import Catalog
from nqueens.settings import Settings
from tests.helpers import NQUEENS, TOTALS, running

TARGETS = {16: "≥ 5", 17: "≥ 3"}


def count_seconds(n: int, threads: int) -> float:
    halves._make_plan.cache_clear()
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


def widest_or() -> int:
    """The bits in the widest OR instruction that the join compiles to."""
    from nqueens.kernels.join import tally_splits as cached

    fresh = numba.njit(cached.signatures[0])(cached.py_func)  # cached code can't be inspected
    code = fresh.inspect_asm(fresh.signatures[0])
    patterns = {512: r"v(?:por|pternlog|orp).*zmm", 256: r"v(?:por|orp).*ymm", 128: r"por|orr.*16b"}
    return next((bits for bits, pattern in patterns.items() if re.search(pattern, code)), 64)


def seconds_to_stop(n: int) -> float:
    with tempfile.TemporaryDirectory() as folder, running([*NQUEENS, "count", n], folder) as count:
        time.sleep(5)
        count.send_signal(signal.SIGINT)
        seconds, status = timed(count.wait)
    assert status == 130
    return seconds


def figures() -> Iterator[Figure]:
    count_seconds(13, 1)  # compiles
    for n, target in TARGETS.items():
        baseline, ours = baseline_seconds(n), typical_seconds(n, 1)
        yield Figure(f"n={n}, the C baseline", baseline, "s")
        yield Figure(f"n={n}, one thread", ours, "s")
        yield Figure(f"n={n}, one thread against the baseline", baseline / ours, "×", target)
    yield Figure("the join's widest OR", widest_or(), "bits", "≥ 128")

    one, two = typical_seconds(18, 1), typical_seconds(18, 2)
    yield Figure("n=18, one thread", one, "s")
    yield Figure("n=18, two threads", two, "s", "< 30")
    yield Figure("n=18, two threads against one", one / two, "×", "≥ 1.8")
    _, peak = in_new_process(count_seconds, 18, 2)
    yield Figure("n=18, two threads, the whole process", peak, "MB", "< 400")
    yield Figure("Ctrl-C while counting n=20", seconds_to_stop(20), "s", "< 2")
