"""Run one count in the background, and save checkpoints as it goes."""

import logging
import os
import random
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial

import numpy as np

from nqueens import kernels
from nqueens.counting import halves, positions
from nqueens.counting.halves import Checkpoint, Tally
from nqueens.counting.numbering import Numbering
from nqueens.counting.store import Store
from nqueens.counting.workers import OpenWorkers, Workers, forks_postponed

_LONG_FROM = 17  # a smaller board takes under a second
_CHECKPOINT_SECONDS = 1.0
_MOST_UNSAVED = 32  # each unsaved unit holds a whole tally
_POLL_SECONDS = 0.1

log = logging.getLogger("nqueens")


class WholeBoard:
    """The work of counting all the solutions for n. Its checkpoints go to the store."""

    def __init__(self, n: int, store: Store) -> None:
        self.n = n
        self.name = f"n={n}"  # for the log and the progress bar
        self.store = store
        self.tally_unit = partial(halves.tally_unit, n)  # can be pickled, for a cluster

    def empty(self) -> Checkpoint:
        return Checkpoint.empty(self.n)

    def numbering(self, tally: Tally) -> Numbering:
        return Numbering.from_tally(self.n, tally)


class PositionCount:
    """The same work for the solutions that keep to `free`, as `board.free_columns` gives it."""

    def __init__(self, free: Sequence[int]) -> None:
        self._free = tuple(free)
        self.n = len(free)
        self.name = f"a position of n={self.n}"
        self.store = None
        self.tally_unit = partial(positions.tally_unit, self._free)

    def empty(self) -> Checkpoint:
        no_tally = np.zeros(1, np.uint32)  # adds to a tally of any length
        return Checkpoint(self.n, positions.kept_plan(self._free).unit_count, 0, no_tally)

    def numbering(self, tally: Tally) -> Numbering:
        return positions.kept_plan(self._free).numbering(tally)


class Job:
    """Starts at once, from whatever was saved. It ends with a numbering, an error or neither."""

    def __init__(
        self,
        work: WholeBoard | PositionCount,
        open_workers: OpenWorkers,
        on_done: Callable[[Numbering], None] | None = None,
        *,
        quiet: bool = False,
    ) -> None:
        self.work = work
        self.is_long = work.n >= _LONG_FROM
        self.cancelled = False
        self.numbering: Numbering | None = None
        self.error: Exception | None = None
        self._open_workers = open_workers
        self._on_done = on_done
        self._log = partial(log.log, logging.DEBUG if quiet else logging.INFO)
        self._saved = work.store.load(work.n) if work.store else None
        self.progress = self._saved.progress if self._saved else 0.0
        self._first_result: tuple[float, float] | None = None  # its time and the progress then
        self._process = os.getpid()
        self._ended = threading.Event()
        threading.Thread(target=self._run, name=f"count-{work.n}", daemon=True).start()

    @property
    def running(self) -> bool:
        """Never in a forked child, which has the job but not its threads."""
        return self._process == os.getpid() and not self._ended.is_set()

    @property
    def seconds_left(self) -> float | None:
        if self._first_result is None:
            return None
        began, progress_then = self._first_result
        if self.progress <= progress_then:
            return None
        return (time.monotonic() - began) * (1 - self.progress) / (self.progress - progress_then)

    def wait(self, seconds: float) -> bool:
        """Whether the job has ended, after waiting for at most that long."""
        return not self.running or self._ended.wait(seconds)

    def result(self) -> Numbering | None:
        """Wait for the numbering, or for None if the job is cancelled. Ctrl-C cancels it."""
        try:
            while not self.wait(0.25):  # Ctrl-C can't end an endless wait on Windows
                pass
        except KeyboardInterrupt:
            self.cancel()
            raise
        if self.error:
            raise self.error
        return self.numbering

    def cancel(self) -> None:
        """Stop, and wait a moment for the last checkpoint to be saved."""
        if self.running:
            self.cancelled = True
            self.wait(1.5)

    def _run(self) -> None:
        began = time.monotonic()
        self._log("Counting %s, from %d%%.", self.work.name, 100 * self.progress)
        try:
            with forks_postponed():
                # Pages wait for this kernel, so it must not queue behind ours.
                kernels.prepare("ordered", self.work.n)
                checkpoint = self._saved or self.work.empty()
            with self._open_workers() as workers:
                checkpoint = self._count(checkpoint, workers)
            if checkpoint.complete:
                with forks_postponed():
                    self.numbering = self.work.numbering(checkpoint.tally)
                if self._on_done:
                    self._on_done(self.numbering)
        except Exception as error:
            self.error = error
        finally:
            self._log_end(time.monotonic() - began)
            self._ended.set()

    def _count(self, checkpoint: Checkpoint, workers: Workers) -> Checkpoint:
        running: dict[Future[Tally], int] = {}
        unsaved: dict[int, Tally] = {}
        queue: list[int] = []
        began = last_save = time.monotonic()
        size, store = workers.size(), self.work.store

        def save() -> Checkpoint:
            worth_keeping = self.is_long or time.monotonic() - began >= _CHECKPOINT_SECONDS
            # If the store has had trouble, save even with no new results, to try again.
            if store and worth_keeping and (unsaved or store.trouble):
                with forks_postponed():
                    return store.merge(checkpoint, unsaved)
            return checkpoint.plus(unsaved)

        try:
            while not checkpoint.complete and not self.cancelled:
                if not queue and not running:
                    queue = _shuffled_units(checkpoint)
                while queue and len(running) < max(2 * size, 1):
                    unit = queue.pop()
                    if not checkpoint.has(unit):
                        running[workers.submit(self.work.tally_unit, unit)] = unit
                for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                    unsaved[running.pop(future)] = future.result()
                due = time.monotonic() - last_save > _CHECKPOINT_SECONDS
                if due or len(unsaved) >= _MOST_UNSAVED or not (queue or running):
                    checkpoint = save()
                    unsaved.clear()
                    last_save = time.monotonic()
                    size = workers.size()
                self._update_progress(checkpoint, unsaved)
        finally:
            for future in running:  # this drops the units that haven't begun
                future.cancel()
            checkpoint = save()
        return checkpoint

    def _update_progress(self, checkpoint: Checkpoint, unsaved: dict[int, Tally]) -> None:
        done = checkpoint.units_done + sum(not checkpoint.has(unit) for unit in unsaved)
        self.progress = done / checkpoint.units
        if unsaved and self._first_result is None:  # time from here, to leave out compiling
            self._first_result = time.monotonic(), self.progress

    def _log_end(self, seconds: float) -> None:
        name = self.work.name
        if self.numbering:
            self._log("Counted %s in %.1f s: %s.", name, seconds, f"{self.numbering.total:,}")
        elif self.error:
            self._log("The count of %s failed after %.1f s: %r", name, seconds, self.error)
        else:
            self._log("Stopped counting %s at %d%%.", name, 100 * self.progress)


def _shuffled_units(checkpoint: Checkpoint) -> list[int]:
    """Shuffled, so that the time left is a fair guess and two processes share the work."""
    units = [unit for unit in range(checkpoint.units) if not checkpoint.has(unit)]
    random.SystemRandom().shuffle(units)
    return units
