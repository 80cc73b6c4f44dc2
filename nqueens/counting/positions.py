"""Count exactly the solutions that use only a position's free squares.

A position is `board.free_columns(n, queens, blocked)`: a bitmask of columns for each row. If a
short search finds all its solutions, they are simply listed. Otherwise half boards are joined,
as for an empty board, but from tables of only the quarters that fit, and with no symmetry.
Nothing here is stored.
"""

import math
import operator
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from itertools import islice
from threading import Condition
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from nqueens import limits
from nqueens.board import Batch, sort_keys
from nqueens.counting import quarters
from nqueens.counting.numbering import Numbering
from nqueens.counting.quarters import Indexes, Quarters, Tally, Words
from nqueens.solving import completion
from nqueens.solving.search import BATCH

_ROWS_IN_A_KEY = 14  # the most whose columns, as a number in base 22, fit a word
_PAIRS_PER_UNIT = 16_000_000  # of quarters; then a unit takes well under a second
_MOST_SPLITS_PER_UNIT = 1024


class Counts(NamedTuple):
    through: Words  # how many solutions have a queen on each square
    numbering: Numbering


def count(free: Sequence[int], threads: int = 1) -> Counts:
    """The position's solutions: in all, through each square, and numbered.

    >>> count([0b0010, 0b1111, 0b1111, 0b1111]).numbering.boards(0, 5)
    [(1, 3, 0, 2)]
    """
    return _plan(free).count(threads)


def tally_unit(free: Sequence[int], unit: int) -> Tally:
    """One unit of the count. Units are independent: any thread or machine can run any."""
    return kept_plan(free).tally_unit(unit)


class _Listing:
    """A position whose solutions are all in hand."""

    unit_count = 1

    def __init__(self, free: tuple[int, ...], boards: Batch) -> None:
        self._free, self._boards = free, boards
        self._rows = min(len(free), _ROWS_IN_A_KEY)
        keys = sort_keys(boards[:, : self._rows], len(free))
        self._prefixes, self._counts = np.unique(keys, return_counts=True)

    def tally_unit(self, unit: int) -> Tally:
        return self._counts.astype(np.uint32)

    def numbering(self, tally: Tally) -> Numbering:
        counts = tally.astype(np.int64)
        return Numbering(len(self._free), self._rows, self._prefixes, counts, self._free)

    def count(self, threads: int) -> Counts:
        n = len(self._free)
        through = [np.bincount(columns, minlength=n) for columns in self._boards.T]
        return Counts(np.array(through, np.int64), self.numbering(self.tally_unit(0)))


class _Unit(NamedTuple):
    columns: int  # those that the middle queen leaves to the halves
    middle: int  # its diagonals
    tops: Indexes  # the top half's columns in each split


class _Join:
    """A position's tables of quarters, and the splits that could have a solution."""

    def __init__(self, free: tuple[int, ...]) -> None:
        self._free = free
        self._n = n = len(free)
        tabulated = [
            quarters.tabulate(n, rows, side)
            for side in (free, free[::-1])
            for rows in quarters.quarter_rows(n)
        ]
        self._tables = [table for table, _ in tabulated]
        self._keys = [keys for _, keys in tabulated]
        self._units = _share_out(free, _unit_size(n, self._tables))
        self.unit_count = max(len(self._units), 1)

    def tally_unit(self, unit: int) -> Tally:
        top, unwanted = np.zeros(len(self._keys[0]), np.uint32), np.zeros(0, np.uint32)
        for part in self._units[unit : unit + 1]:
            self._join(part, [top, unwanted, unwanted, unwanted])
        return top

    def numbering(self, tally: Tally) -> Numbering:
        """The position's solutions, given the sum of all its units' tallies."""
        rows = quarters.upper_rows(self._n)
        return Numbering(self._n, rows, self._keys[0], tally.astype(np.int64), self._free)

    def count(self, threads: int) -> Counts:
        def tally_all_quarters(unit: _Unit) -> list[Tally]:
            tallies = self._empty_tallies()
            self._join(unit, tallies)
            return tallies

        sums = self._empty_tallies()
        with ThreadPoolExecutor(threads, "position") as pool:
            for tallies in pool.map(tally_all_quarters, self._units):
                for so_far, tally in zip(sums, tallies, strict=True):
                    so_far += tally
        return Counts(self._through(sums), self.numbering(sums[0]))

    def _empty_tallies(self) -> list[Tally]:
        return [np.zeros(len(keys), np.uint32) for keys in self._keys]

    def _join(self, unit: _Unit, tallies: list[Tally]) -> None:
        weights = np.ones_like(unit.tops)
        splits = np.stack([unit.tops, unit.columns ^ unit.tops, weights], axis=1, dtype=np.int64)
        quarters.join(self._n, unit.middle, splits, self._tables, tallies)

    def _through(self, tallies: list[Tally]) -> Words:
        n = self._n
        through = np.zeros((n, n), np.int64)
        places = [
            (side, rows) for side in (through, through[::-1]) for rows in quarters.quarter_rows(n)
        ]
        for (side, rows), keys, tally in zip(places, self._keys, tallies, strict=True):
            for row in rows:
                columns = keys // n ** (rows[-1] - row) % n
                side[row] = np.bincount(columns, weights=tally, minlength=n)
        if n % 2:  # the middle queen has the column that the others leave
            through[n // 2] = int(tallies[0].sum()) - through.sum(axis=0)
        return through


def _unit_size(n: int, tables: list[Quarters]) -> int:
    """How many splits make a unit, judging by the pairs of quarters that each must try."""
    top_upper, top_lower, bottom_upper, bottom_lower = (
        len(table.ranks) / max(int(np.count_nonzero(np.diff(table.starts))), 1) for table in tables
    )
    per_choice = max(top_upper * top_lower, bottom_upper * bottom_lower, 1)
    pairs = per_choice * len(quarters.column_sets(n).choices)
    return min(math.ceil(_PAIRS_PER_UNIT / pairs), _MOST_SPLITS_PER_UNIT)


def _share_out(free: tuple[int, ...], size: int) -> list[_Unit]:
    """The splits that give each half only columns that it can use, `size` to a unit."""
    n = len(free)
    above = reduce(operator.or_, free[: n // 2], 0)
    below = reduce(operator.or_, free[::-1][: n // 2], 0)
    halves = quarters.column_sets(n).of_a_half
    units = []
    for middle, diagonals in quarters.middle_queens(n, free[n // 2]):
        columns = ((1 << n) - 1) ^ middle
        tops = halves[(halves & ~(above & columns) == 0) & (~halves & columns & ~below == 0)]
        units += [
            _Unit(columns, diagonals, tops[at : at + size]) for at in range(0, len(tops), size)
        ]
    return units


def _plan(free: Sequence[int]) -> _Listing | _Join:
    free = tuple(map(operator.index, free))
    n = len(free)
    if not 1 <= n <= limits.COUNT:
        raise ValueError(f"Positions are counted from n=1 up to n={limits.COUNT}, not n={n}.")
    # Search for about as long as the quickest join would take. The budget is in squares, not
    # in time, so that every worker comes to the same plan.
    search = completion.batches(free, BATCH, squares=math.comb(n, n // 2))
    boards, *unfinished = islice(search, 2)
    if unfinished:
        return _Join(free)
    return _Listing(free, boards)


# A worker's threads all ask for the plan at once. One makes it, and the others wait for it.
kept_plan = cached(LRUCache(1), key=tuple, condition=Condition())(_plan)
