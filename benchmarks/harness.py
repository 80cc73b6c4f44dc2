"""Clocks, memory gauges and a running server, for every benchmark. The gauges need Linux."""

import json
import multiprocessing
import operator
import platform
import re
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numba
import psutil

from nqueens.settings import all_cores
from tests.helpers import eventually, fetch, serving, wait_until_started

Result = TypeVar("Result")


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    target: str = ""  # such as "< 50"

    @property
    def missed(self) -> bool:
        if not self.target:
            return False
        sign, bound = self.target.split()
        holds = {"<": operator.lt, "≤": operator.le, "≥": operator.ge}[sign]
        return not holds(self.value, float(bound.replace(",", "")))

    def __str__(self) -> str:
        value = f"{self.value:,.0f}" if abs(self.value) >= 100 else f"{self.value:.3g}"
        verdict = f"{self.target:<10} {'MISSED' if self.missed else 'met'}" if self.target else ""
        return f"  {self.name:<66}{value:>10} {self.unit:<9}{verdict}".rstrip()


def report(figures: Iterable[Figure]) -> int:
    """Print each figure as it comes, and return how many missed their targets."""
    missed = 0
    for figure in figures:
        print(figure, flush=True)
        missed += figure.missed
    return missed


def machine() -> str:
    processor = Path("/proc/cpuinfo").read_text()
    model = re.search(r"model name\s*: (.*)", processor)
    vectors = [name for name in ("avx2", "avx512f", "asimd") if name in processor.split()]
    return (
        f"{all_cores()} cores of {model[1] if model else platform.machine()} "
        f"({', '.join(vectors)}), Python {platform.python_version()}, Numba {numba.__version__}"
    )


def timed(work: Callable[..., Result], *arguments: Any) -> tuple[float, Result]:
    began = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - began, result


def median_seconds(work: Callable[..., object], *arguments: Any, runs: int = 5) -> float:
    return statistics.median(timed(work, *arguments)[0] for _ in range(runs))


def megabytes(process: int | str = "self", gauge: str = "VmHWM") -> float:
    """Resident memory: VmHWM is the peak so far, and VmRSS the present amount."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition(f"{gauge}:")[2].split()[0]) * 1024 / 1e6


def in_new_process(work: Callable[..., Result], *arguments: Any) -> tuple[Result, float]:
    """The result, and the peak megabytes of the whole process."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(work, *arguments).result(), process.submit(megabytes).result()


class Site(NamedTuple):
    url: str
    process: int

    def get(self, path: str, **options: Any) -> bytes:
        status, _, body = fetch(self.url + path, headers={"Accept-Encoding": "gzip"}, **options)
        assert status in (200, 202), f"{path} gave {status}"
        return body

    def twin(self, path: str, **options: Any) -> Any:
        return json.loads(fetch(f"{self.url}/api{path}", **options)[2])

    def milliseconds(self, path: str) -> float:
        return 1000 * median_seconds(self.get, path)

    def count(self, n: int) -> int:
        self.twin(f"/count?n={n}", method="POST")
        return eventually(lambda: self.twin(f"/count?n={n}")["total"])


@contextmanager
def warm_site(*, until_idle: bool = True) -> Iterator[Site]:
    """The real server on loopback with nothing stored, once it has warmed up."""
    with tempfile.TemporaryDirectory() as folder, serving(folder) as (url, process):
        site = Site(url, process.pid)
        wait_until_started(url)
        site.get("/solution?n=30&seed=1")
        if until_idle:
            eventually(lambda: psutil.Process(process.pid).cpu_percent(0.3) < 5)
        yield site
