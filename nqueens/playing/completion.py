"""The solutions that contain some given queens, wherever on the board those stand."""

import math
import operator
import time
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nqueens import kernels
from nqueens.board import Batch, Board, Square, as_squares, free_columns, pack, unpack
from nqueens.solving.search import BATCH, check_searchable, every_board, keeping_to

_SQUARES_PER_CALL = 200_000  # about 10 ms, so that deadlines and Ctrl-C are noticed
_FIRST_SORT, _LARGEST_SORT = 128, 2**15  # boards; few at first, for callers that want few
_ALWAYS_COUNTED = 13  # even the empty board takes only a moment, so no deadline applies
_HOPELESSLY_OPEN = 256  # free squares: an empty 16 × 16 board takes many seconds to count


def completions(
    n: int, queens: Iterable[Square], *, blocked: Iterable[Square] = ()
) -> Iterator[Board]:
    """The solutions with all the `queens` and no queen on a `blocked` square, in order, lazily.

    Squares are `(row, column)`.

    >>> list(completions(4, [(3, 1)]))
    [(2, 0, 3, 1)]
    >>> list(completions(4, [], blocked=[(3, 1)]))
    [(1, 3, 0, 2)]
    """
    check_searchable(n)
    n = operator.index(n)
    queens, blocked = as_squares(queens, n), as_squares(blocked, n)
    if n <= 0:
        return iter(())
    batches = ordered_batches(free_columns(n, queens, blocked))
    return (board for batch in batches for board in unpack(batch))


def ordered_batches(free: Sequence[int], after: Board = ()) -> Iterator[Batch]:
    """The solutions that keep to the free squares and sort after `after`, in order.

    A batch comes about every 10 ms, so that a caller can stop in time. It may be empty.
    """
    n, most_to_sort = len(free), _FIRST_SORT

    # Filling rows from the top would wander for hours in regions that a queen lower down has
    # ruled out. So search in the quick order, splitting the board until there are few to sort.
    def below(prefix: Board) -> Iterator[Batch]:
        nonlocal most_to_sort
        if prefix < after[: len(prefix)]:
            return
        left = [a & b for a, b in zip(free, free_columns(n, enumerate(prefix)), strict=True)]
        found = pack([], n)
        for batch in _batches(left, math.inf, most_to_sort + 1):
            found = np.concatenate([found, batch])
            yield found[:0]
            if len(found) > most_to_sort:
                for column in range(n):
                    if left[len(prefix)] >> column & 1:
                        yield from below((*prefix, column))
                return
        found = found[np.lexsort(found.T[::-1])]
        if after and prefix == after[: len(prefix)]:
            found = found[bisect_right(unpack(found), after) :]
        most_to_sort = min(most_to_sort + len(found), _LARGEST_SORT)
        yield found

    return below(())


def in_order(
    n: int, queens: list[Square], after: Board = (), deadline: float = math.inf
) -> Iterator[Board]:
    """The completions that sort after `after`. Raises `TimeoutError` at the deadline."""
    for batch in ordered_batches(free_columns(n, queens), after):
        yield from unpack(batch)
        if time.monotonic() > deadline:
            raise TimeoutError


def find_completion(n: int, queens: list[Square], deadline: float = math.inf) -> Board | None:
    """Any completion, or None if there is none. Raises `TimeoutError` at the deadline."""
    batches = _batches(free_columns(n, queens), deadline, 1)
    return next((board for batch in batches for board in unpack(batch)), None)


@dataclass(frozen=True)
class Survey:
    """What a search found in its time. Unless it is `exact`, every count is a lower bound."""

    through: NDArray[np.int64]  # how many completions have a queen on each square
    exact: bool

    @property
    def found(self) -> int:
        return int(self.through[0].sum())

    @property
    def possible(self) -> bool | None:
        return True if self.found else False if self.exact else None


def survey(n: int, queens: list[Square], seconds: float) -> Survey:
    free = free_columns(n, queens)
    kernels.prepare("fewest_first", n)  # compiling is not part of the budget
    began = time.monotonic()
    deadline = math.inf if n <= _ALWAYS_COUNTED else began + seconds
    hopeless = sum(mask.bit_count() for mask in free) > _HOPELESSLY_OPEN
    through = np.zeros(n * n, np.int64)
    try:
        for batch in _batches(free, deadline, BATCH):
            through += np.bincount((batch + n * np.arange(n)).ravel(), minlength=n * n)
            # Don't keep the player waiting for a count that can't finish.
            if hopeless and len(batch) and time.monotonic() - began > seconds / 20:
                raise TimeoutError
    except TimeoutError:
        return Survey(through.reshape(n, n), exact=False)
    return Survey(through.reshape(n, n), exact=True)


def _batches(free: list[int], deadline: float, size: int) -> Iterator[Batch]:
    """The solutions that keep to the free squares, in no set order."""
    n = len(free)
    if not kernels.use_compiled(n):
        yield keeping_to(free, every_board(n))
        return
    from nqueens.kernels.fewest_first import resume

    rows, masks = np.empty((n, n), np.int64), np.empty((n, n), np.int64)
    rows[0] = sorted(range(n), key=lambda row: free[row].bit_count())
    masks[0] = np.array(free)[rows[0]]
    board, depth = np.empty(n, np.int8), 0
    while depth >= 0:
        if time.monotonic() > deadline:
            raise TimeoutError
        out = np.empty((size, n), np.int8)
        found, depth = resume(rows, masks, board, depth, out, _SQUARES_PER_CALL)
        yield out[:found]
