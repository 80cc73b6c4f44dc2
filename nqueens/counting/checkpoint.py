"""A count's progress, as one value that can't disagree with itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from nqueens.counting import halves
from nqueens.counting.halves import Tally


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """`tally` is the sum over exactly those units whose bits are set in `done`."""

    n: int
    units: int
    done: int
    tally: Tally

    @classmethod
    def empty(cls, n: int) -> Self:
        return cls(n, halves.unit_count(n), 0, np.zeros(len(halves.prefixes(n)), np.uint32))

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
