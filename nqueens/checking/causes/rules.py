"""Buggy solvers that search correctly, but check a square wrongly.

Scans of a grid, three sets and bitmasks all amount to a rule that accepts or rejects a pair of
queens. So one rule models a bug in every coding style, and `VIEWS` adds its mirror images.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any, TypeAlias

import numpy as np

from nqueens.checking.causes.model import Cause
from nqueens.checking.causes.suspects import ProgramAnswer, Suspect, Table, View

# A bit for each entry of a table. NumPy gives up the GIL in each operation, and on a busy server
# then waits to get it back. Operations on an int don't.
PairSet: TypeAlias = int

_MOST_PARTIAL_BOARDS = 400_000  # in one row of a count: a few megabytes


class Pairs:
    """An old queen on `r`, `c`, and a new one on `row`, `column`, further down."""

    def __init__(self, n: int) -> None:
        self.n = n
        self.r, self.c, self.row, self.column = np.indices((n, n, n, n), np.int16, sparse=True)
        self.distance = self.row - self.r
        self.below: Table = self.distance > 0
        self.itself: Table = (self.distance == 0) & (self.c == self.column)
        self.same_row: Table = (self.distance == 0) & (self.c != self.column)
        self.same_column: Table = self.below & (self.c == self.column)
        self.falling: Table = self.below & (self.column - self.c == self.distance)  # ↘
        self.rising: Table = self.below & (self.c - self.column == self.distance)  # ↗
        self.diagonal: Table = self.falling | self.rising
        self.clash: Table = self.same_column | self.diagonal


@dataclass(eq=False)
class Rule(Suspect):
    rejects: Callable[[Pairs], Table]

    def table(self, pairs: Pairs) -> Table:
        """The pairs that are on none of its boards. A square with itself: it is never used."""
        return self.rejects(pairs) & (pairs.below | pairs.itself) | pairs.same_row

    def _count(self, n: int) -> int | None:
        """Extend all partial boards by a row at a time. Each is its later rows' free columns."""
        allowed = (~self.table(Pairs(n)) @ (1 << np.arange(n))).astype(np.uint16)
        tried = [sum(allowed[row, c, row] & 1 << c for c in range(n)) for row in range(n)]
        free = np.array([tried], dtype=np.uint16)
        for row in range(n - 1):
            fits = [(free[:, 0] & 1 << c) > 0 for c in range(n)]
            if sum(map(np.count_nonzero, fits)) > _MOST_PARTIAL_BOARDS:
                return None
            free = np.concatenate(
                [free[fits[c], 1:] & allowed[row, c, row + 1 :] for c in range(n)]
            )
            free = free[free.all(axis=1)]
        return int(np.unpackbits(free.view(np.uint8)).sum())

    def _gives(self, answer: ProgramAnswer, view: View) -> bool:
        if answer.together is None or len(answer.repeats) < answer.size:
            return False
        return not _rejected_pairs(answer.n)[self] & _as_seen(answer.together, view)


@cache  # n is at most LARGEST_RUN
def _rejected_pairs(n: int) -> dict[Rule, PairSet]:
    pairs = Pairs(n)
    return {rule: _as_set(rule.table(pairs)) for rule in RULES}


def _as_set(table: Table) -> PairSet:
    return int.from_bytes(np.packbits(table).tobytes())


def _as_seen(together: Table, view: View) -> PairSet:
    """The pairs as a program that faces this way sees them."""
    if view.by_column:
        together = together.transpose(1, 0, 3, 2)
    if view.upwards:
        together = together[::-1, :, ::-1, :]
    if view.mirrored:
        together = together[:, ::-1, :, ::-1]
    return _as_set(together)


def _overlooks(cause: Cause, weight: float, overlooked: Callable[[Pairs], Table]) -> Rule:
    return Rule(cause, weight, lambda p: p.clash & ~overlooked(p))


def _also_rejects(cause: Cause, weight: float, extra: Callable[[Pairs], Table]) -> Rule:
    return Rule(cause, weight, lambda p: p.clash | extra(p))


def _one_set(weight: float, keys: Callable[[Any, Any, int], tuple[Any, ...]]) -> Rule:
    """Keeps each queen's `keys(row, column, n)` in the same set or array."""

    def collide(p: Pairs) -> Table:
        collisions = p.clash
        for old, new in product(keys(p.r, p.c, p.n), keys(p.row, p.column, p.n)):
            collisions = collisions | (old == new) & p.below
        return collisions

    return Rule(Cause.MERGED_DIAGONALS, weight, collide)


def _masks(weight: float, falls: Callable[[Any], Any], rises: Callable[[Any], Any]) -> Rule:
    """For each of the two bitmasks, how far a queen's bit has moved after so many rows."""

    def rejects(p: Pairs) -> Table:
        across = p.column - p.c
        reached: Table = (across == falls(p.distance)) | (-across == rises(p.distance))
        return p.same_column | p.below & reached

    return Rule(Cause.MASK_SHIFT, weight, rejects)


def _left(p: Pairs) -> Table:
    return p.falling & np.equal(p.c, 0)


def _right(p: Pairs) -> Table:
    return p.rising & np.equal(p.c, p.n - 1)


def _same_gap(p: Pairs) -> Table:
    same_key: Table = abs(p.r - p.c) == abs(p.row - p.column)
    return p.below & same_key


def _wraps(p: Pairs, slope: int) -> Table:
    same_key: Table = (p.r - slope * p.c) % p.n == (p.row - slope * p.column) % p.n
    return p.below & same_key


def _spreads(p: Pairs) -> Table:
    """One bitmask, which is shifted both ways at each row."""
    spare = p.distance - abs(p.column - p.c)
    reached: Table = (spare >= 0) & (spare % 2 == 0)
    return p.below & reached


RULES = (
    _overlooks(Cause.NO_COLUMN_TEST, 6, lambda p: p.same_column),
    _overlooks(Cause.ONE_DIAGONAL_ONLY, 8, lambda p: p.rising),
    _overlooks(Cause.ONE_DIAGONAL_ONLY, 1, lambda p: p.diagonal),
    _overlooks(Cause.NEAREST_ROW_ONLY, 5, lambda p: p.diagonal & (p.distance > 1)),
    _overlooks(Cause.NEAREST_ROW_ONLY, 0.5, lambda p: p.rising & (p.distance > 1)),
    _overlooks(Cause.NEAREST_ROW_ONLY, 0.5, lambda p: p.distance > 1),
    _overlooks(Cause.SKIPS_A_ROW, 2.5, lambda p: p.r == 0),
    _overlooks(Cause.SKIPS_A_ROW, 0.7, lambda p: p.same_column & (p.r == 0)),
    _overlooks(Cause.SKIPS_A_ROW, 0.5, lambda p: p.diagonal & (p.r == 0)),
    _overlooks(Cause.SKIPS_A_ROW, 0.1, lambda p: p.rising & (p.r == 0)),
    _overlooks(Cause.SKIPS_A_ROW, 2.5, lambda p: p.distance == 1),
    _overlooks(Cause.SKIPS_A_ROW, 0.7, lambda p: p.same_column & (p.distance == 1)),
    _overlooks(Cause.SKIPS_A_ROW, 0.4, lambda p: p.diagonal & (p.distance == 1)),
    _overlooks(Cause.SKIPS_A_ROW, 0.1, lambda p: p.rising & (p.distance == 1)),
    _overlooks(Cause.SKIPS_A_ROW, 0.1, lambda p: (p.r == 0) | (p.distance == 1)),
    # Each of the two walks up a diagonal can stop short of the top, of its side, or of both.
    _overlooks(Cause.EDGE_OFF_BY_ONE, 3, _left),
    _overlooks(Cause.EDGE_OFF_BY_ONE, 0.7, lambda p: _left(p) | _right(p)),
    _overlooks(Cause.EDGE_OFF_BY_ONE, 0.7, lambda p: p.diagonal & (p.r == 0)),
    _overlooks(Cause.EDGE_OFF_BY_ONE, 0.5, lambda p: p.falling & (p.r == 0)),
    _overlooks(Cause.EDGE_OFF_BY_ONE, 1, lambda p: _left(p) | p.falling & (p.r == 0)),
    _overlooks(Cause.EDGE_OFF_BY_ONE, 0.7, lambda p: _left(p) | p.diagonal & (p.r == 0)),
    _overlooks(Cause.EDGE_OFF_BY_ONE, 0.1, lambda p: _left(p) | p.rising & (p.r == 0)),
    _overlooks(Cause.EDGE_OFF_BY_ONE, 0.1, lambda p: _left(p) | _right(p) | p.falling & (p.r == 0)),
    _overlooks(
        Cause.EDGE_OFF_BY_ONE, 0.4, lambda p: _left(p) | _right(p) | p.diagonal & (p.r == 0)
    ),
    _also_rejects(Cause.ABS_DIAGONAL, 6, _same_gap),
    Rule(Cause.ABS_DIAGONAL, 0.2, lambda p: p.same_column | _same_gap(p)),
    _also_rejects(Cause.MERGED_DIAGONALS, 2, lambda p: _wraps(p, 1)),
    _also_rejects(Cause.MERGED_DIAGONALS, 0.5, lambda p: _wraps(p, 1) | _wraps(p, -1)),
    _also_rejects(Cause.MERGED_DIAGONALS, 0.3, _spreads),
    _one_set(2, lambda r, c, n: (r + c, r - c)),
    _one_set(0.5, lambda r, c, n: (r + c, c - r)),
    _one_set(0.8, lambda r, c, n: (r + c, r - c + n - 1)),
    _one_set(0.5, lambda r, c, n: (r + c, r - c + n)),
    _one_set(0.2, lambda r, c, n: (r + c, c - r + n - 1)),
    _one_set(0.2, lambda r, c, n: (r + c, c - r + n)),
    _one_set(0.2, lambda r, c, n: (r + c, (r - c) % (2 * n))),
    _one_set(0.2, lambda r, c, n: (r + c, (r - c) % (2 * n - 1))),
    _one_set(0.2, lambda r, c, n: (r + c, r - c, c)),
    # `mask << 1 | bit` shifts the bit a row late, and `mask | bit << 1` shifts it only once.
    _masks(1.5, lambda rows: rows - 1, lambda rows: rows - 1),
    _masks(0.3, lambda rows: rows - 1, lambda rows: rows),
    _masks(1.5, lambda rows: 1, lambda rows: 1),
    _masks(0.3, lambda rows: 1, lambda rows: rows),
    _also_rejects(Cause.TESTS_ITSELF, 5.5, lambda p: p.itself),
    _also_rejects(Cause.COLUMN_RANGE, 5, lambda p: p.column == 0),
    _also_rejects(Cause.COLUMN_RANGE, 0.3, lambda p: (p.column == 0) & (p.row == 0)),
)
