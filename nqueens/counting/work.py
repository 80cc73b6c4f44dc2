"""The two things that a job can count: a whole board, which is stored, and a position."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from nqueens.counting import halves, positions
from nqueens.counting.checkpoint import Checkpoint
from nqueens.counting.halves import Tally
from nqueens.counting.numbering import Numbering
from nqueens.counting.store import Store

_LONG_FROM = 17  # a smaller board takes under a second


class Work(ABC):
    """A count, divided into units. As it stands here, nothing of it is kept."""

    n: int
    name: str  # for the log
    tally_unit: Callable[[int], Tally]  # can be pickled, for a cluster

    @property
    def is_long(self) -> bool:
        return self.n >= _LONG_FROM

    @abstractmethod
    def empty(self) -> Checkpoint: ...

    @abstractmethod
    def numbering(self, tally: Tally) -> Numbering: ...

    def saved(self) -> Checkpoint | None:
        return None

    def save(self, checkpoint: Checkpoint, results: Mapping[int, Tally]) -> Checkpoint:
        return checkpoint.plus(results)


class WholeBoard(Work):
    def __init__(self, n: int, store: Store) -> None:
        self.n = n
        self.name = f"n={n}"
        self.tally_unit = partial(halves.tally_unit, n)
        self._store = store

    def empty(self) -> Checkpoint:
        return Checkpoint.empty(self.n)

    def numbering(self, tally: Tally) -> Numbering:
        return Numbering.from_tally(self.n, tally)

    def saved(self) -> Checkpoint | None:
        return self._store.load(self.n)

    def save(self, checkpoint: Checkpoint, results: Mapping[int, Tally]) -> Checkpoint:
        if results or self._store.trouble:  # a failed save is tried again
            return self._store.merge(checkpoint, results)
        return checkpoint


class PositionCount(Work):
    """The solutions that keep to `free`, which is as `board.free_columns` gives it."""

    def __init__(self, free: Sequence[int]) -> None:
        self._free = tuple(free)
        self.n = len(free)
        self.name = f"a position of n={self.n}"
        self.tally_unit = partial(positions.tally_unit, self._free)

    def empty(self) -> Checkpoint:
        no_tally = np.zeros(1, np.uint32)  # adds to a tally of any length
        return Checkpoint(self.n, positions.unit_count(self._free), 0, no_tally)

    def numbering(self, tally: Tally) -> Numbering:
        return positions.numbering(self._free, tally)
