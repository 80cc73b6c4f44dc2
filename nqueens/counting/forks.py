"""Making a fork wait for a moment when no thread is in the middle of a step of a count.

A child has only the thread that forked it. Any lock that another thread held, in Numba, SQLite,
the import system or our own tables, would stay locked for good.
"""

import atexit
import logging  # noqa: F401  (its own hook takes a lock, so must be registered first to run last)
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager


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
postponed = _steps.step

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_steps.pause, after_in_parent=_steps.resume, after_in_child=_steps.forget
    )
atexit.register(_steps.let_finish)  # nor may the compiler be torn down under a thread
