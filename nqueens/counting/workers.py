"""Run a count's units on this machine's threads.

A fork has to wait until no thread is in the middle of a step of a count.
The child has only the thread that forked it. Any lock that another thread held, in Numba, SQLite,
the import system or our own tables, would stay locked for good.
"""

import atexit
import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeAlias


class _Steps:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._changed = threading.Condition()
        self._busy: set[int] = set()
        self._pauses = 0

    @contextmanager
    def step(self) -> Iterator[None]:
        """A fork waits for this block, so it must never wait for another step."""
        thread = threading.get_ident()
        if thread in self._busy:
            yield
            return
        try:
            with self._changed:
                self._changed.wait_for(lambda: not self._pauses)
                self._busy.add(thread)
            yield
        finally:
            with self._changed:
                self._busy.discard(thread)
                self._changed.notify_all()

    def pause(self) -> None:
        with self._changed:
            self._pauses += 1
            self._changed.wait_for(lambda: self._busy <= {threading.get_ident()})

    def resume(self) -> None:
        with self._changed:
            self._pauses -= 1
            self._changed.notify_all()

    def let_finish(self) -> None:
        self.pause()
        self.resume()


_steps = _Steps()
forks_postponed = _steps.step

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_steps.pause, after_in_parent=_steps.resume, after_in_child=_steps.forget
    )
atexit.register(_steps.let_finish)  # nor may the compiler be torn down under a thread


class Workers(NamedTuple):
    submit: Callable[..., Future[Any]]  # takes a function and its arguments, as an executor's does
    size: Callable[[], int]  # how many units can run at once; a cluster may grow and shrink


OpenWorkers: TypeAlias = Callable[[], AbstractContextManager[Workers]]


@contextmanager
def threads(size: int, *, background: bool = False) -> Iterator[Workers]:
    """A pool of threads. `ThreadPoolExecutor` would refuse work once the main thread has ended."""
    calls: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
    started = 0

    def submit(function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        nonlocal started
        future: Future[Any] = Future()
        calls.put((future, partial(function, *arguments)))
        if started < size:
            threading.Thread(target=serve, name="count-worker", daemon=True).start()
            started += 1
        return future

    def serve() -> None:
        if background:
            _give_way()
        for future, call in iter(calls.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    with forks_postponed():
                        future.set_result(call())
                except Exception as error:
                    future.set_exception(error)

    try:
        yield Workers(submit, lambda: size)
    finally:
        for _ in range(started):  # each thread ends when it takes a None; nobody waits for that
            calls.put(None)


def _give_way() -> None:
    """Let pages go first. Only Linux gives each thread a priority of its own."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)
