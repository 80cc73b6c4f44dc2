"""The tables that `kernels.join` makes half boards from.

A half is an *upper* quarter, at the board's edge, and a *lower* one, beside the middle. The
bottom half is turned over, so that its upper quarter is the board's last rows.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nqueens.kernels.join_layout import LANES, lay_out

Words: TypeAlias = NDArray[np.int64]
Indexes: TypeAlias = NDArray[np.int32]
Tally: TypeAlias = NDArray[np.uint32]  # weighted solutions for each quarter of a table, in order


class Quarters(NamedTuple):
    """Every legal way to fill some rows, grouped by the set of columns used."""

    diagonals: Words  # and a vector of zeros at the end, as the join reads whole vectors
    ranks: Indexes  # each quarter's place when all are in order
    starts: Indexes  # where each group starts, indexed by its set's number in `ColumnSets`


class ColumnSets(NamedTuple):
    numbers: Indexes  # at each bitmask: how many smaller bitmasks have as many columns
    of_a_half: Indexes  # the bitmasks that have n // 2 columns
    choices: Words  # the ways to pick the upper quarter's columns from a half's, as bitmasks


def upper_rows(n: int) -> int:
    return min((n // 2 + 1) // 2, 5)


@lru_cache(maxsize=8)
def column_sets(n: int) -> ColumnSets:
    sizes = np.zeros(1, np.int8)
    for _ in range(n):
        sizes = np.concatenate([sizes, sizes + 1])
    numbers = np.zeros(1 << n, np.int32)
    for size in upper_rows(n), n // 2 - upper_rows(n):
        numbers[sizes == size] = np.arange(np.count_nonzero(sizes == size))
    picks = combinations([1 << place for place in range(n // 2)], upper_rows(n))
    choices = np.array([sum(pick) for pick in picks], np.int64)
    return ColumnSets(numbers, np.flatnonzero(sizes == n // 2).astype(np.int32), choices)


def tabulate(n: int, rows: range, free: Sequence[int]) -> tuple[Quarters, Words]:
    """The quarters on these rows' free squares; and, in order, each as a number in base n."""
    diagonals, columns, keys = _fill(n, rows, free)
    groups = column_sets(n).numbers[columns]
    ranks = groups.argsort().astype(np.int32)
    starts = np.zeros(math.comb(n, len(rows)) + 1, np.int32)
    np.bincount(groups, minlength=len(starts) - 1).cumsum(out=starts[1:])
    grouped = np.zeros(len(ranks) + LANES, np.int64)
    grouped[:-LANES] = diagonals[ranks]
    return Quarters(grouped, ranks, starts), keys


def _fill(n: int, rows: range, free: Sequence[int]) -> tuple[Words, Indexes, Words]:
    """Each quarter's diagonals, its set of columns and its number in base n, in order."""
    column_bits = 1 << np.arange(n, dtype=np.int32)
    diagonals, columns, keys = np.zeros(1, np.int64), np.zeros(1, np.int32), np.zeros(1, np.int64)
    for row in rows:
        squares, unused = lay_out(n).squares[row], free[row] & ~columns
        safe = (diagonals[:, None] & squares == 0) & (unused[:, None] & column_bits != 0)
        parent, column = safe.nonzero()
        diagonals = diagonals[parent] | squares[column]
        columns = columns[parent] | column_bits[column]
        keys = keys[parent] * n + column
    return diagonals, columns, keys


def quarter_rows(n: int) -> tuple[range, range]:
    return range(upper_rows(n)), range(upper_rows(n), n // 2)


def middle_queens(n: int, columns: int) -> list[tuple[int, int]]:
    """The column bit and the diagonals of each middle queen. An even n has one, with neither."""
    if n % 2 == 0:
        return [(0, 0)]
    squares = lay_out(n).squares[n // 2].tolist()
    return [(1 << column, squares[column]) for column in range(n) if columns >> column & 1]


def join(
    n: int, middle: int, splits: Words, tables: Sequence[Quarters], tallies: Sequence[Tally]
) -> None:
    """Credit each solution of the splits to the quarters that it is made of.

    A row of `splits` is the top's columns, the bottom's and a weight. `middle` has the diagonals
    of the middle row's queen, if n is odd. `tables` are the top's upper and lower quarters, then
    the bottom's unless those are the same. Each has a tally, which is empty if it isn't wanted.
    """
    from nqueens.kernels.join import FIRST_CAPACITY, join_splits
    from nqueens.kernels.join_partners import BLOCK

    if middle:
        tables = [_strike_out(table, middle) for table in tables]
    # The kernel credits quarters in the tables' order, which is far kinder to the cache.
    credits = [
        np.zeros(min(len(table.ranks), len(tally)), np.uint32)
        for table, tally in zip(tables, tallies, strict=True)
    ]
    layout, sets, four = lay_out(n), column_sets(n), (0, 1, -2, -1)
    capacity = FIRST_CAPACITY
    while len(splits):  # the kernel stops at a split that needs more room
        done = join_splits(
            splits, capacity, layout.crossing, layout.flips, sets.choices, sets.numbers,
            tuple(tables[at].diagonals for at in four),
            tuple(tables[at].starts for at in four),
            tuple(credits[at] for at in four),
        )  # fmt: skip
        splits = splits[done:]
        capacity += (capacity // BLOCK + 1) // 2 * BLOCK  # by half, in whole blocks
    for table, tally, credit in zip(tables, tallies, credits, strict=True):
        if len(credit):
            (credited,) = (credit != 0).nonzero()
            tally[table.ranks[credited]] += credit[credited]


def _strike_out(table: Quarters, taken: int) -> Quarters:
    """Without the quarters that use any of these diagonals."""
    (kept,) = (table.diagonals & taken == 0).nonzero()
    starts = kept.searchsorted(table.starts).astype(np.int32)
    return Quarters(table.diagonals[kept], table.ranks[kept[:-LANES]], starts)
