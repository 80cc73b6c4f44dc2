"""The work units that count an empty board by half boards. `kernels.join` has the method.

Solutions are credited to their upper quarter, which is the *prefix* that the numbering goes by.

Stored checkpoints depend on all that `fingerprint` covers: a change to any of it
needs a new store format, and a new name for `tally_unit`, so that old workers refuse it.
"""

import math
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from threading import Condition
from typing import NamedTuple, Self

import numpy as np
from cachetools import LRUCache, cached

from nqueens.counting import quarters
from nqueens.counting.quarters import Quarters, Words
from nqueens.counting.quarters import Tally as Tally

_IMAGES = 4  # a split as it is, mirrored, upside down, and both
# Sized so that a unit takes well under a second, which bounds what an interruption loses.
_SPLITS_PER_UNIT = {17: 1024, 18: 256, 19: 512, 20: 32, 21: 128, 22: 4}
_SPLITS_PER_SMALL_UNIT = 256


class _Plan(NamedTuple):
    splits: Words  # a row is the top's columns, the bottom's and a weight
    middles: Words  # the diagonals of each split's middle queen; 0 if n is even
    upper: Quarters
    lower: Quarters
    prefixes: Words


def prefixes(n: int) -> Words:
    """The legal prefixes in order, each read as a number in base n."""
    return _plan(n).prefixes


def unit_count(n: int) -> int:
    return math.ceil(len(_plan(n).splits) / _unit_size(n))


def fingerprint(n: int) -> int:
    """A checksum of what a checkpoint's bits and tally mean: the units and the prefixes."""
    splits = _plan(n).splits.astype("<i8")
    return zlib.crc32(f"{_unit_size(n)},{quarters.upper_rows(n)},".encode() + splits.tobytes())


def _unit_size(n: int) -> int:
    return _SPLITS_PER_UNIT.get(n, _SPLITS_PER_SMALL_UNIT)


def tally_unit(n: int, unit: int) -> Tally:
    """One unit of the count. Units are independent: any thread or machine can run any."""
    plan = _plan(n)
    part = slice(unit * _unit_size(n), (unit + 1) * _unit_size(n))
    splits, middles = plan.splits[part], plan.middles[part]
    tally, unwanted = np.zeros(len(plan.prefixes), np.uint32), np.zeros(0, np.uint32)
    # Crediting both halves to one tally counts each solution's upside-down image too.
    tables, tallies = [plan.upper, plan.lower], [tally, unwanted]
    for middle in set(middles.tolist()):
        quarters.join(n, middle, splits[middles == middle], tables, tallies)
    return tally


def prefix_counts(tally: Tally) -> Words:
    """How many solutions begin with each prefix, given the sum of all units' tallies."""
    # The units leave out mirror images, whose prefixes come in the reverse order.
    return (tally.astype(np.int64) + tally[::-1]) // _IMAGES


# The server counts at most 17 to 20 and one smaller n at once. A worker's threads all ask for a
# plan together, so one makes it and the others wait for it.
@cached(LRUCache(5), condition=Condition())
def _plan(n: int) -> _Plan:
    free = [(1 << n) - 1] * n
    upper_rows, lower_rows = quarters.quarter_rows(n)
    upper, keys = quarters.tabulate(n, upper_rows, free)
    lower, _ = quarters.tabulate(n, lower_rows, free)
    return _Plan(*_splits(n), upper, lower, keys)


def _splits(n: int) -> tuple[Words, Words]:
    """One split from each family of images, weighted by the family's size; and their middles."""
    mirrored = np.zeros(1, np.int32)  # of every set of columns, built up a column at a time
    for column in range(n):
        mirrored = np.concatenate([mirrored, mirrored | 1 << (n - 1 - column)])
    halves = quarters.column_sets(n).of_a_half

    splits, middles = [], []
    for middle, diagonals in quarters.middle_queens(n, (1 << (n // 2 + 1)) - 1):
        top = halves[halves & middle == 0]
        bottom = ((1 << n) - 1) ^ middle ^ top
        images = np.array([top, bottom, mirrored[top], mirrored[bottom]])
        # A middle queen off centre stands for its mirror image too, so only flipping is left.
        if mirrored[middle] != middle:
            images = images[:2]
        weight = _IMAGES // (images == top).sum(axis=0)
        splits.append(np.array([top, bottom, weight]).T[images.min(axis=0) == top])
        middles.append(np.full(len(splits[-1]), diagonals, np.int64))
    return np.concatenate(splits, dtype=np.int64), np.concatenate(middles)


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """`tally` is the sum over exactly those units whose bits are set in `done`."""

    n: int
    units: int
    done: int
    tally: Tally

    @classmethod
    def empty(cls, n: int) -> Self:
        return cls(n, unit_count(n), 0, np.zeros(len(prefixes(n)), np.uint32))

    @property
    def units_done(self) -> int:
        return self.done.bit_count()

    @property
    def progress(self) -> float:
        return self.units_done / self.units

    @property
    def complete(self) -> bool:
        return self.units_done == self.units

    def has(self, unit: int) -> bool:
        return bool(self.done >> unit & 1)

    def plus(self, results: Mapping[int, Tally]) -> "Checkpoint":
        """With these units' tallies added, except for any that it has already."""
        done, tally = self.done, self.tally
        for unit, result in results.items():
            if not self.has(unit):
                done |= 1 << unit
                tally = tally + result
        return Checkpoint(self.n, self.units, done, tally)
