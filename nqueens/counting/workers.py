"""What runs a count's units, and the usual kind: this machine's threads."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeAlias

from nqueens.counting import forks


class Workers(NamedTuple):
    executor: Executor
    size: Callable[[], int]  # how many units can run at once; a cluster may grow and shrink


OpenWorkers: TypeAlias = Callable[[], AbstractContextManager[Workers]]


@contextmanager
def threads(size: int, *, background: bool = False) -> Iterator[Workers]:
    pool = _ThreadPool(size, background)
    try:
        yield Workers(pool, lambda: size)
    finally:
        pool.close()


class _ThreadPool(Executor):
    """`ThreadPoolExecutor` would refuse work once the main thread has ended."""

    def __init__(self, size: int, background: bool) -> None:
        self._size = size
        self._background = background
        self._started = 0
        self._closed = False
        self._calls: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self._calls.put((future, partial(function, *args, **kwargs)))
        if self._started < self._size:
            threading.Thread(target=self._serve, name="count-worker", daemon=True).start()
            self._started += 1
        return future

    def close(self) -> None:
        """Drop the calls that haven't begun, and don't wait for the others."""
        self._closed = True
        for _ in range(self._started):
            self._calls.put(None)

    def _serve(self) -> None:
        if self._background:
            _give_way()
        for future, call in iter(self._calls.get, None):
            if self._closed:
                future.cancel()
            if future.set_running_or_notify_cancel():
                try:
                    with forks.postponed():
                        future.set_result(call())
                except Exception as error:
                    future.set_exception(error)


def _give_way() -> None:
    """Let pages go first. Only Linux gives each thread a priority of its own."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)
