"""The tables and work units for counting by half boards. `kernels.join` has the method.

A half is an *upper* quarter, which is also the prefix that the numbering goes by, on top of a
*lower* one. A quarter is reduced to a word with a bit for each diagonal that it occupies.

Stored checkpoints depend on all that `fingerprint` covers: a change to any of it
needs a new store format, and a new name for `tally_unit`, so that old workers refuse it.
"""

import math
import threading
import zlib
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Words: TypeAlias = NDArray[np.int64]
Tally: TypeAlias = NDArray[np.uint32]  # weighted solutions for each prefix; see `prefix_counts`

_GROUPS, _GROUP_BITS = 6, 7  # as in `kernels.join`, which can't be imported without compiling
_IMAGES = 4  # a split as it is, mirrored, upside down, and both
# Sized so that a unit takes well under a second, which bounds what an interruption loses.
_SPLITS_PER_UNIT = {17: 1024, 18: 256, 19: 512, 20: 32, 21: 128, 22: 4}
_SPLITS_PER_SMALL_UNIT = 256


class _Quarters(NamedTuple):
    """Every legal way to fill some rows, grouped by the set of columns used."""

    diagonals: Words
    starts: NDArray[np.int32]  # where each set's group starts, indexed by the set's bitmask
    ranks: Words  # each quarter's place when all are in order


class _Layout(NamedTuple):
    squares: Words  # the diagonal bits of each square in the top half and in the row below it
    crossing: int  # the bits of the diagonals that reach the bottom half
    flips: Words


class _Plan(NamedTuple):
    layout: _Layout
    splits: Words
    choices: Words  # the ways to pick the upper quarter's columns from a half's
    upper: _Quarters
    lower: _Quarters
    prefixes: Words


def prefix_rows(n: int) -> int:
    return min((n // 2 + 1) // 2, 5)


def prefixes(n: int) -> Words:
    """The legal prefixes in order, each read as a number in base n."""
    return _plan(n).prefixes


def unit_count(n: int) -> int:
    return math.ceil(len(_plan(n).splits) / _unit_size(n))


def fingerprint(n: int) -> int:
    """A checksum of what a checkpoint's bits and tally mean: the units and the prefixes."""
    splits = _plan(n).splits[:, [0, 1, 3]].astype("<i8")
    return zlib.crc32(f"{_unit_size(n)},{prefix_rows(n)},".encode() + splits.tobytes())


def _unit_size(n: int) -> int:
    return _SPLITS_PER_UNIT.get(n, _SPLITS_PER_SMALL_UNIT)


def tally_unit(n: int, unit: int) -> Tally:
    """One unit of the count. Units are independent: any thread or machine can run any."""
    from nqueens.kernels.join import tally_splits

    plan = _plan(n)
    size = _unit_size(n)
    tally = np.zeros(len(plan.prefixes), np.uint32)
    tally_splits(
        plan.splits[unit * size : (unit + 1) * size],
        plan.layout.crossing,
        plan.layout.flips,
        math.factorial(n // 2) + 1,
        plan.choices,
        plan.upper.diagonals,
        plan.upper.starts,
        plan.upper.ranks,
        plan.lower.diagonals,
        plan.lower.starts,
        tally,
    )
    return tally


def prefix_counts(tally: Tally) -> Words:
    """How many solutions begin with each prefix, given the sum of all units' tallies."""
    # The units leave out mirror images, whose prefixes come in the reverse order.
    return (tally.astype(np.int64) + tally[::-1]) // _IMAGES


_planning = threading.Lock()


def _plan(n: int) -> _Plan:
    with _planning:  # a worker's threads all ask at once
        return _make_plan(n)


@lru_cache(maxsize=5)  # the server counts at most 17 to 20 and one smaller n at once
def _make_plan(n: int) -> _Plan:
    half, rows = n // 2, prefix_rows(n)
    layout = _lay_out(n)
    upper, keys = _quarters(layout.squares[:rows])
    lower, _ = _quarters(layout.squares[rows:half])
    choices = np.array(list(combinations(range(half), rows)), np.int64)
    return _Plan(layout, _splits(n, layout.squares[half]), choices, upper, lower, keys)


def _lay_out(n: int) -> _Layout:
    """Give each diagonal of the top half a bit, as `kernels.join` expects them."""

    def through(row: int, column: int) -> list[tuple[int, int]]:
        # Named by where it meets the midline, in half squares from the centre, and its slope.
        return [(2 * column - (n - 1) + slope * (n - 1 - 2 * row), slope) for slope in (-1, 1)]

    in_half = {line for row in range(n // 2) for c in range(n) for line in through(row, c)}
    crossing = sorted(
        ((offset, slope) for offset, slope in in_half if (offset, -slope) in in_half),
        key=lambda line: (abs(line[0]), line),  # the central ones are the busiest
    )
    width = math.ceil(len(crossing) / _GROUPS)
    place = {line: i // width * _GROUP_BITS + i % width for i, line in enumerate(crossing)}
    flips = np.zeros((_GROUPS, width), np.int64)
    for (offset, slope), bit in place.items():
        flips[divmod(bit, _GROUP_BITS)] = place[offset, -slope]
    crossing_mask = sum(1 << bit for bit in place.values())

    spare_bits = (bit for bit in range(64) if not crossing_mask >> bit & 1)
    place.update(zip(sorted(in_half - place.keys()), spare_bits, strict=False))
    squares = [
        [sum(1 << place[line] for line in through(row, c) if line in place) for c in range(n)]
        for row in range(n // 2 + 1)
    ]
    return _Layout(np.array(squares, np.uint64).view(np.int64), crossing_mask, flips)


def _quarters(rows: Words) -> tuple[_Quarters, Words]:
    """The quarters on these rows of squares; and, in order, each as a number in base n."""
    n = rows.shape[1]
    column_bits = 1 << np.arange(n, dtype=np.int32)
    diagonals, columns, keys = np.zeros(1, np.int64), np.zeros(1, np.int32), np.zeros(1, np.int64)
    for squares in rows:
        safe = (diagonals[:, None] & squares == 0) & (columns[:, None] & column_bits == 0)
        parent, column = np.nonzero(safe)
        diagonals = diagonals[parent] | squares[column]
        columns = columns[parent] | column_bits[column]
        keys = keys[parent] * n + column
    ranks = np.argsort(columns).astype(np.int64, copy=False)
    starts = np.zeros((1 << n) + 1, np.int32)
    np.cumsum(np.bincount(columns, minlength=1 << n), out=starts[1:])
    return _Quarters(diagonals[ranks], starts, ranks), keys


def _splits(n: int, middle_row: Words) -> Words:
    """One split from each family of images, weighted by the family's size."""
    # For every set of columns, built up a column at a time: its size and its mirror image.
    sizes, mirrored = np.zeros(1, np.int8), np.zeros(1, np.int64)
    for column in range(n):
        sizes = np.concatenate([sizes, sizes + 1])
        mirrored = np.concatenate([mirrored, mirrored | 1 << (n - 1 - column)])
    halves = np.flatnonzero(sizes == n // 2)

    middles = [(1 << c, middle_row[c]) for c in range(n // 2 + 1)] if n % 2 else [(0, 0)]
    splits = []
    for middle, diagonals in middles:
        top = halves[halves & middle == 0]
        bottom = ((1 << n) - 1) ^ middle ^ top
        # A middle queen off centre stands for its mirror image too, so only flipping is left.
        centred = mirrored[middle] == middle
        images = np.stack([top, bottom, mirrored[top], mirrored[bottom]][: 4 if centred else 2])
        weight = _IMAGES // (images == top).sum(axis=0)
        columns = [top, bottom, np.full_like(top, diagonals), weight]
        splits.append(np.stack(columns, axis=1)[images.min(axis=0) == top])
    return np.concatenate(splits).astype(np.int64, copy=False)
