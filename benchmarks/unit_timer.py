"""Times work units for `benchmarks.counting`, in whichever version of nqueens is on the path.

The argument names the module that has `tally_unit`. Each line of input is n and a stride. Each
line of output is the CPU seconds of a whole count on one thread, judging by every stride-th unit,
and a checksum of those units' tallies.
"""

import gc
import importlib
import sys
import time
import zlib
from functools import cache


def forget_tables() -> None:
    caches = [thing for thing in gc.get_objects() if type(thing) is type(cache(print))]
    for function in caches:
        if function.__module__.startswith("nqueens."):
            function.cache_clear()


def measure(module: str, n: int, stride: int) -> tuple[float, int]:
    halves = importlib.import_module(module)
    forget_tables()
    began = time.thread_time()
    units = range(halves.unit_count(n))
    planning, working, checksum = time.thread_time() - began, 0.0, 0
    sample = units[stride // 2 :: stride]
    for unit in sample:
        began = time.thread_time()
        tally = halves.tally_unit(n, unit)
        working += time.thread_time() - began
        checksum = zlib.crc32(tally, checksum)
    return planning + working * len(units) / len(sample), checksum


if __name__ == "__main__":
    measure(sys.argv[1], 4, 1)  # compiles
    for line in sys.stdin:
        print(*measure(sys.argv[1], *map(int, line.split())), flush=True)
