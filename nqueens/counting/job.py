"""One count, running in the background, with checkpoints on the way."""

import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait

from nqueens import kernels, limits
from nqueens.counting import halves
from nqueens.counting.checkpoint import Checkpoint
from nqueens.counting.halves import Tally
from nqueens.counting.store import Store
from nqueens.counting.workers import Hire, Workers

_CHECKPOINT_SECONDS = 1.0
_MOST_UNSAVED = 32  # each unsaved unit holds a whole tally
_POLL_SECONDS = 0.1


class Job:
    """Starts at once, resumes from the store, and calls `finish` with the complete tally."""

    def __init__(self, n: int, store: Store, hire: Hire, finish: Callable[[Tally], None]) -> None:
        self.n = n
        self.error: Exception | None = None
        self._store, self._hire, self._finish = store, hire, finish
        self._stored = store.load(n)
        self.progress = self._stored.progress if self._stored else 0.0
        self._first_result: tuple[float, float] | None = None  # its time and the progress then
        self._cancelled, self._ended = threading.Event(), threading.Event()
        threading.Thread(target=self._run, name=f"count-{n}", daemon=True).start()

    @property
    def running(self) -> bool:
        return not self._ended.is_set()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    @property
    def seconds_left(self) -> float | None:
        if self._first_result is None or self.progress <= self._first_result[1]:
            return None
        began, progress = self._first_result
        return (time.monotonic() - began) * (1 - self.progress) / (self.progress - progress)

    def wait(self, seconds: float) -> bool:
        """Whether the job has ended, after waiting for at most that long."""
        return self._ended.wait(seconds)

    def cancel(self) -> None:
        """Stop, and wait a moment for the last checkpoint to be saved."""
        self._cancelled.set()
        self.wait(1.5)

    def _run(self) -> None:
        try:
            kernels.load("ordered")  # pages wait for this one, so it must not queue behind ours
            with self._hire() as workers:
                checkpoint = self._count(self._stored or Checkpoint.empty(self.n), workers)
                if checkpoint.complete:
                    self._finish(checkpoint.tally)
        except Exception as error:
            self.error = error
        finally:
            self._ended.set()

    def _count(self, checkpoint: Checkpoint, workers: Workers) -> Checkpoint:
        running: dict[Future[Tally], int] = {}
        unsaved: dict[int, Tally] = {}
        queue: list[int] = []
        began = saved = time.monotonic()
        size = workers.size()

        def save() -> Checkpoint:
            slow = self.n > limits.COUNT_UNASKED or time.monotonic() - began > _CHECKPOINT_SECONDS
            keep = slow and (unsaved or self._store.trouble)  # a failed save is tried again
            return self._store.merge(checkpoint, unsaved) if keep else checkpoint.plus(unsaved)

        try:
            while not checkpoint.complete and not self._cancelled.is_set():
                if not queue and not running:
                    queue = _shuffled_units(checkpoint)
                while queue and len(running) < max(2 * size, 1):
                    if not checkpoint.has(unit := queue.pop()):
                        running[workers.executor.submit(halves.tally_unit, self.n, unit)] = unit
                for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                    unsaved[running.pop(future)] = future.result()
                due = time.monotonic() - saved > _CHECKPOINT_SECONDS
                if due or len(unsaved) >= _MOST_UNSAVED or not (queue or running):
                    checkpoint, unsaved, saved = save(), {}, time.monotonic()
                    size = workers.size()
                self._report(checkpoint, unsaved)
        finally:
            checkpoint = save()
            for future in running:
                future.cancel()
        return checkpoint

    def _report(self, checkpoint: Checkpoint, unsaved: dict[int, Tally]) -> None:
        done = checkpoint.units_done + sum(not checkpoint.has(unit) for unit in unsaved)
        self.progress = done / checkpoint.units
        if unsaved and self._first_result is None:  # time from here, to leave out compiling
            self._first_result = time.monotonic(), self.progress


def _shuffled_units(checkpoint: Checkpoint) -> list[int]:
    """Shuffled, so that the time left is a fair guess and two processes share the work."""
    units = [unit for unit in range(checkpoint.units) if not checkpoint.has(unit)]
    random.SystemRandom().shuffle(units)
    return units
