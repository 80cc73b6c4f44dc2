"""The solutions in order, a batch at a time, from any board and in either direction."""

import math
import operator
import time
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

import numpy as np

from nqueens import kernels, limits
from nqueens.board import Batch, Board, as_board, mirrored_masks, pack, unpack
from nqueens.solving.backtracking import backtrack

FIRST_BATCH, BATCH = 8, 2048
_ALWAYS_KEPT = 9  # so few solutions that filtering them beats searching again
_BACKTRACKS_PER_CALL = 500_000  # about 10 ms, so that deadlines and Ctrl-C are noticed


class Search:
    """The solutions after `start`, or before it and descending if `backwards`.

    `start` may be any board, or only its first rows. `allowed` has a bitmask of columns for each
    row. Without `wait_for_kernel`, the plain search stands in for a kernel that has yet to be
    compiled, if n is small enough for that to be quicker.
    """

    def __init__(
        self,
        n: int,
        start: Board = (),
        *,
        backwards: bool = False,
        allowed: Sequence[int] | None = None,
        wait_for_kernel: bool = True,
    ) -> None:
        self.n = n = operator.index(n)
        self.finished = False
        self._backwards = backwards
        masks = allowed or [(1 << n) - 1] * n
        if backwards:  # search the mirror image forwards
            start = tuple(n - 1 - column for column in start)
            masks = mirrored_masks(masks)
        self._allowed = np.array(masks, np.int64)
        self._cursor = np.array([*start, *[-1] * (n - len(start))], np.int8)
        self._plain: Iterator[Board] | None = None
        if not kernels.use_compiled(n, unless_compiling=None if wait_for_kernel else "ordered"):
            self._plain = _plain_search(n, start, masks)

    @property
    def position(self) -> Board:
        """How far `take` has got: a new search from this board carries on from there."""
        return tuple(self._facing(self._cursor).tolist())

    def take(self, limit: int, deadline: float = math.inf) -> Batch:
        """The next `limit` solutions, or fewer at the end or at the `time.monotonic` deadline."""
        if self._plain is None:
            return self._facing(self._take_compiled(limit, deadline))
        batch = pack(islice(self._plain, limit), self.n)
        self.finished = len(batch) < limit
        if len(batch):
            self._cursor = batch[-1]
        return self._facing(batch)

    def batches(self, size: int = FIRST_BATCH) -> Iterator[Batch]:
        """All that remain. The first batches are small, for callers that want only a few."""
        while not self.finished:
            yield self.take(size)
            size = min(2 * size, BATCH)

    def _take_compiled(self, limit: int, deadline: float) -> Batch:
        from nqueens.kernels.ordered import resume

        out, found = np.empty((limit, self.n), np.int8), 0
        while found < limit and not self.finished:
            more, self.finished = resume(
                self._cursor, self._allowed, out[found:], _BACKTRACKS_PER_CALL
            )
            found += more
            if time.monotonic() > deadline:
                break
        return out[:found]

    def _facing(self, columns: Batch) -> Batch:
        return self.n - 1 - columns if self._backwards else columns


@cache
def every_board(n: int) -> Batch:
    """All the solutions of an n that is small enough to do without kernels."""
    return pack(backtrack(n), n)


def keeping_to(allowed: Sequence[int], batch: Batch) -> Batch:
    """The boards whose every queen is in its row's bitmask of columns."""
    kept: Batch = batch[(np.array(allowed) >> batch & 1).all(axis=1)]
    return kept


def _plain_search(n: int, start: Board, allowed: Sequence[int]) -> Iterator[Board]:
    restricted = min(allowed, default=0) < (1 << n) - 1  # then much of the search is in vain
    if 0 < n <= _ALWAYS_KEPT or restricted:
        return (board for board in unpack(keeping_to(allowed, every_board(n))) if board > start)
    return backtrack(n, start)


def check_searchable(n: int) -> None:
    if n > limits.SEARCH:
        raise ValueError(
            f"Solutions are listed up to n={limits.SEARCH}, not n={n}. "
            "one_solution(n) finds one for a larger board."
        )


def solutions(n: int, *, after: Sequence[int] | None = None) -> Iterator[Board]:
    """The solutions in order, lazily. With `after`, those that sort after that board.

    >>> list(solutions(4))
    [(1, 3, 0, 2), (2, 0, 3, 1)]
    """
    check_searchable(n)
    if n <= 0:
        return iter(())
    search = Search(n, () if after is None else as_board(after, n))
    return (board for batch in search.batches() for board in unpack(batch))
