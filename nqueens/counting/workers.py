"""Where a count's units run: on this machine's threads, or on a Dask cluster."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import NamedTuple, TypeAlias


class Workers(NamedTuple):
    executor: Executor
    size: Callable[[], int]  # how many units can run at once; a cluster may grow and shrink


Hire: TypeAlias = Callable[[], AbstractContextManager[Workers]]


class ClusterError(Exception):
    """The Dask cluster can't be used."""


@contextmanager
def threads(size: int, *, background: bool = False) -> Iterator[Workers]:
    pool = ThreadPoolExecutor(size, "count", initializer=_give_way if background else None)
    try:
        yield Workers(pool, lambda: size)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _give_way() -> None:
    """Let pages go first. Only Linux gives each thread a priority of its own."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
        from distributed.comm import get_address_host
    except ImportError:
        raise ClusterError(
            "Counting on a cluster needs Dask. Install it with “pip install 'dask[distributed]'”."
        ) from None
    try:
        get_address_host(address)  # a client with a malformed address hangs as it is discarded
        client = Client(address, timeout=5, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        yield Workers(client.get_executor(pure=False), lambda: sum(client.nthreads().values()))
