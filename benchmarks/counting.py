"""Counting and numbering with nothing stored, beside baseline.c and the last release."""

import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numba

from benchmarks.harness import Figure, in_new_process, machine, timed
from benchmarks.release import RELEASE, released_source
from benchmarks.unit_timer import forget_tables
from nqueens.counting import halves
from nqueens.counting.catalog import Catalog
from nqueens.settings import Settings
from tests.helpers import NQUEENS, ROOT, TOTALS, running

TARGETS = {16: "≥ 5", 17: "≥ 3"}

STRIDES = {**dict.fromkeys(range(10, 18), 1), 18: 3, 19: 37, 20: 181}  # one unit in so many
TURNS = {10: 25, 11: 25, 12: 25, 13: 9, 14: 9, 15: 3, 16: 3, 17: 2}  # the best of them counts
# Numba keeps this processor's features, whatever it is named, unless they are cleared too.
AVX2_ALONE = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": ""}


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
    from nqueens.kernels.join import _join_splits as cached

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


@contextmanager
def unit_timer(
    source: Path, module: str, settings: dict[str, str]
) -> Iterator[Callable[[int], tuple[float, str]]]:
    """A function from n to its CPU seconds and its tallies' checksum, in a process of its own."""
    command = [sys.executable, str(Path(__file__).with_name("unit_timer.py")), module]
    environment = {**os.environ, **settings, "PYTHONPATH": str(source)}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, text=True
    ) as process:

        def measure(n: int) -> tuple[float, str]:
            assert process.stdin
            assert process.stdout
            print(n, STRIDES[n], file=process.stdin, flush=True)
            seconds, checksum = process.stdout.readline().split()
            return float(seconds), checksum

        yield measure


def beside(release: Path, label: str, settings: dict[str, str]) -> Iterator[Figure]:
    """The two take turns, so that a busy machine slows both alike."""
    with (
        unit_timer(release, "nqueens.halves", settings) as old,
        unit_timer(ROOT, "nqueens.counting.halves", settings) as new,
    ):
        for n in STRIDES:
            turns = [(*old(n), *new(n)) for _ in range(TURNS.get(n, 1))]
            before, old_checksums, after, new_checksums = zip(*turns, strict=True)
            assert old_checksums == new_checksums, f"the tallies for n={n} have changed"
            if n >= 17:
                yield Figure(f"n={n}, {label}, CPU time on one thread", min(after), "s")
            target = "≥ 1.25" if n >= 17 else "≥ 1"
            yield Figure(
                f"n={n}, {label}, against {RELEASE}", min(before) / min(after), "×", target
            )


def against_the_release() -> Iterator[Figure]:
    with released_source() as release:
        if release is None:
            return
        yield from beside(release, "this processor", {})
        if "avx512f" in machine():
            yield from beside(release, "AVX2 alone", AVX2_ALONE)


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
    yield from against_the_release()
