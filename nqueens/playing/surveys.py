"""Counts a position's solutions, in total and for each square, and shades squares by count."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from threading import Condition
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from nqueens import kernels, limits
from nqueens.board import Board
from nqueens.counting import positions
from nqueens.counting.numbering import Numbering
from nqueens.solving.completion import batches, rank, until
from nqueens.solving.paging import Page, Pager
from nqueens.solving.search import BATCH

TINTS = 5
_TOO_MANY_FREE = 256  # squares; with more, the search takes longer than anyone will wait


@dataclass(frozen=True)
class Survey:
    """Unless it is `exact`, time ran out, and every count is a lower bound."""

    through: NDArray[np.int64]  # how many solutions have a queen on each square
    exact: bool
    numbering: Numbering | None = None  # of the position's own solutions

    @property
    def found(self) -> int:
        return int(self.through[0].sum())

    @property
    def total(self) -> int | None:
        """None if unknown. A stored numbering knows it even when the search ran out of time."""
        if self.numbering:
            return self.numbering.total
        return self.found if self.exact else None

    @property
    def possible(self) -> bool | None:
        """None if undecided."""
        if self.found or self.exact:
            return self.found > 0
        return None


def survey(free: tuple[int, ...], seconds: float, threads: int = 1) -> Survey:
    """Exact up to `limits.EXACT_POSITION`. Beyond it, what a search finds in so many seconds."""
    kernels.require(len(free))
    if len(free) <= limits.EXACT_POSITION:
        return _counted(free, threads)
    return _searched(free, seconds)


def page_of(
    free: tuple[int, ...], found: Survey, edge: Board, size: int, *, backwards: bool, seconds: float
) -> Page:
    """The position's solutions beside the edge, with their place if there is time to find it."""
    deadline = time.monotonic() + seconds
    pager = Pager(len(free), found.numbering, free=free, seconds=seconds)
    page = pager.beside(edge, size, backwards=backwards)
    if found.exact and page.start is None and page.boards and not page.timed_out:
        with suppress(TimeoutError):
            return Page.among(found.found, rank(free, page.boards[0], deadline), page.boards)
    return page


def has_at_most(free: list[int], most: int, seconds: float, threads: int) -> bool:
    """Whether the position is known, in so many seconds, to have no more solutions than that."""
    if len(free) <= limits.EXACT_POSITION:
        return _counted(tuple(free), threads).found <= most
    kernels.prepare("fewest_first", len(free))  # compiling is not part of the budget
    found = accumulate(map(len, until(time.monotonic() + seconds, batches(free, BATCH))))
    try:
        return all(so_far <= most for so_far in found)
    except TimeoutError:
        return False


def _counted(free: tuple[int, ...], threads: int) -> Survey:
    is_empty = set(free) == {(1 << len(free)) - 1}
    return (_count_empty if is_empty else _count_recent)(free, threads)


def _count(free: tuple[int, ...], threads: int) -> Survey:
    counts = positions.count(free, threads=threads)
    return Survey(counts.through, exact=True, numbering=counts.numbering)


# A hint, the list and Back ask again for a recent position, and a class asks for one at once.
_count_recent = cached(LRUCache(16), condition=Condition())(_count)
# Everyone starts from an empty board, which is the slowest to count.
_count_empty = cached(LRUCache(limits.EXACT_POSITION), condition=Condition())(_count)


def _searched(free: tuple[int, ...], seconds: float) -> Survey:
    n = len(free)
    kernels.prepare("fewest_first", n)  # compiling is not part of the budget
    began = time.monotonic()
    hopeless = sum(mask.bit_count() for mask in free) > _TOO_MANY_FREE
    through = np.zeros(n * n, np.int64)
    try:
        for batch in until(began + seconds, batches(free, BATCH)):
            through += np.bincount((batch + n * np.arange(n)).ravel(), minlength=n * n)
            # Don't keep the player waiting for a count that can't finish.
            if hopeless and len(batch) and time.monotonic() - began > seconds / 20:
                raise TimeoutError
    except TimeoutError:
        return Survey(through.reshape(n, n), exact=False)
    return Survey(through.reshape(n, n), exact=True)


class Band(NamedTuple):
    tint: int  # 0 for no solutions, then 1 for the fewest up to TINTS for the most
    least: int
    most: int


def bands(counts: Iterable[int]) -> dict[int, Band]:
    """Each count's band, in ascending order. Those above 0 are cut into equal ranges."""
    ascending = sorted(set(counts))
    least = next(filter(None, ascending), 0)
    members: dict[int, list[int]] = {}
    for count in ascending:
        members.setdefault(_tint(count, least, ascending[-1]), []).append(count)
    return {
        count: Band(tint, alike[0], alike[-1]) for tint, alike in members.items() for count in alike
    }


def _tint(count: int, least: int, most: int) -> int:
    if count == 0:
        return 0
    if count == most:
        return TINTS
    return 1 + TINTS * (count - least) // (most - least)
