"""The turns and flips of a board, and the two filters that they give: fundamental and symmetric."""

import operator
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from threading import Condition
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from cachetools import cached
from numpy.typing import ArrayLike, NDArray

from nqueens import limits
from nqueens.board import Batch, Board, as_board, pack, sort_keys, unpack
from nqueens.solving.search import BATCH, FIRST_BATCH, Search, check_searchable

Symmetry: TypeAlias = Literal[
    "identity",
    "turn-right",
    "turn-half",
    "turn-left",
    "mirror-columns",
    "mirror-rows",
    "mirror-falling",
    "mirror-rising",
]
OwnSymmetry: TypeAlias = Literal["none", "half-turn", "quarter-turn", "all"]

_LARGEST_KEPT = 14  # whose 45,752 fundamental boards take a moment; n=15 takes six times as long


def _images(boards: NDArray[np.integer]) -> list[NDArray[np.integer]]:
    """Each board's images, in the order of `Symmetry`."""
    last = boards.shape[1] - 1
    transposed = np.empty_like(boards)
    np.put_along_axis(transposed, boards, np.arange(last + 1), axis=1)
    return [
        boards,
        last - transposed,
        last - boards[:, ::-1],
        transposed[:, ::-1],
        last - boards,
        boards[:, ::-1],
        transposed,
        last - transposed[:, ::-1],
    ]


def named_images(board: Board) -> dict[Board, Symmetry]:
    """The distinct images, each under the first name that gives it."""
    named: dict[Board, Symmetry] = {}
    for name, image in zip(get_args(Symmetry), _images(np.array([board], np.int64)), strict=True):
        named.setdefault(tuple(image[0].tolist()), name)
    return named


def symmetries(board: Sequence[int]) -> list[Board]:
    """The board's distinct rotations and reflections, itself included, in order.

    >>> symmetries((2, 0, 3, 1))
    [(1, 3, 0, 2), (2, 0, 3, 1)]
    """
    board = as_board(board)
    if len(set(board)) != len(board):
        raise ValueError(f"{board} has two queens in a column, so turning it gives no board.")
    return sorted(named_images(board))


def own_symmetry(solution: ArrayLike) -> OwnSymmetry:
    """What leaves the solution unchanged. Past n=1, no reflection does."""
    columns = np.asarray(solution)
    last = len(columns) - 1
    if last == 0:
        return "all"
    if not np.array_equal(columns[::-1], last - columns):
        return "none"
    # A quarter turn takes the square (row, column) to (column, last - row).
    is_same = np.array_equal(columns[columns], np.arange(last + 1)[::-1])
    return "quarter-turn" if is_same else "half-turn"


def _as_strings(boards: NDArray[np.integer]) -> NDArray[np.bytes_]:
    """As strings of bytes, none of them zero, boards compare as tuples do."""
    return np.ascontiguousarray(boards + 1).view(f"S{boards.shape[1]}")[:, 0]


def are_fundamental(batch: Batch) -> NDArray[np.bool_]:
    """`board == min(symmetries(board))` for each board."""
    first, *others = map(_as_strings, _images(batch))
    return np.logical_and.reduce([first <= other for other in others])  # type: ignore[no-any-return]


def image_keys(batch: Batch) -> NDArray[np.int64]:
    """The `sort_keys` of each board's distinct images, which fit up to n=15."""
    n = batch.shape[1]
    keys = np.sort(np.column_stack([sort_keys(image, n) for image in _images(batch)]))
    distinct: NDArray[np.int64] = keys[np.diff(keys, prepend=-1) != 0]
    return distinct


def fundamental_solutions(n: int) -> Iterator[Board]:
    """The solutions with `board == min(symmetries(board))`, in order, lazily.

    >>> list(fundamental_solutions(5))
    [(0, 2, 4, 1, 3), (1, 4, 2, 0, 3)]
    """
    check_searchable(n)
    return (board for batch in fundamental_batches(operator.index(n)) for board in unpack(batch))


def fundamental_batches(n: int, start: Board = (), *, backwards: bool = False) -> Iterator[Batch]:
    """As `Search(...).batches()`, for the fundamental solutions alone."""
    regions = list(_regions(n))
    size = FIRST_BATCH
    for allowed in reversed(regions) if backwards else regions:
        for batch in Search(n, start, backwards=backwards, allowed=allowed).batches(size):
            size = max(size, len(batch))  # each batch has a cost, so don't start small again
            yield batch[are_fundamental(batch)]


def _regions(n: int) -> Iterator[list[int]]:
    """Allowed columns by row, for regions that are in order and hold every fundamental board."""
    everywhere = (1 << max(n, 0)) - 1
    if n == 1:
        yield [everywhere]
    # With a queen in the corner, the only rival is the image in that corner's diagonal, whose
    # second column is the row of our queen in column 1.
    for second in range(2, n):
        not_in_column_1 = [everywhere & ~0b10] * (second - 1)
        yield [1, 1 << second, *not_in_column_1, *[everywhere] * (n - 1 - second)]
    # Otherwise, no queen on an edge may stand nearer to a corner than the top one does.
    for first in range(1, n // 2):
        inner = everywhere & ~(1 | 1 << (n - 1))
        between = (everywhere if first <= row < n - first else inner for row in range(1, n - 1))
        yield [1 << first, *between, (1 << (n - first)) - (1 << first)]


def symmetric_batches(n: int, start: Board = (), *, backwards: bool = False) -> Iterator[Batch]:
    """As `Search(...).batches()`, for the solutions that a half turn leaves unchanged.

    Each queen in the top half brings the opposite one, so only the top half is searched. Many
    partial boards are extended at once, in order, and each has a mask of the lines that it takes.
    """
    last, half = n - 1, n // 2
    if backwards:  # search the mirror image forwards
        yield from (last - batch for batch in symmetric_batches(n, tuple(last - c for c in start)))
        return
    # Two opposite queens take two columns, two ↘ diagonals and two ↙ diagonals. Each such pair
    # is named by its distance from the centre, and has one bit: 63 in all at n=27.
    rows, columns = np.indices((half, n))
    across = abs(2 * columns - last)
    falling, rising = abs(rows - columns), abs(rows + columns - last)
    usable = across * falling * rising > 0  # on a line through the centre, the two would clash
    lines = 1 << ((across - 1) // 2) | 1 << (half - 1 + falling) | 1 << (half + n - 3 + rising)

    def extend(tops: Batch, taken: NDArray[np.int64]) -> Iterator[Batch]:
        row = tops.shape[1]
        if row == half:
            centre = np.full((len(tops), n % 2), half, np.int8)
            boards = np.hstack([tops, centre, last - tops[:, ::-1]])
            yield boards[bisect_right(boards, start, key=tuple) :]
            return
        parents, chosen = np.nonzero(usable[row] & (taken[:, None] & lines[row] == 0))
        tops = np.column_stack([tops[parents], chosen.astype(np.int8)])
        taken = taken[parents] | lines[row, chosen]
        for at in range(bisect_left(tops, start[: row + 1], key=tuple), len(tops), BATCH):
            yield from extend(tops[at : at + BATCH], taken[at : at + BATCH])

    yield from extend(np.zeros((1, 0), np.int8), np.zeros(1, np.int64))


@dataclass(frozen=True)
class Filter:
    """Which solutions a list keeps. `ALL` keeps them all, and counts as false."""

    fundamental: bool = False
    symmetric: bool = False  # only those that a half turn leaves unchanged

    def __bool__(self) -> bool:
        return self.fundamental or self.symmetric

    @property
    def parameters(self) -> dict[str, Any]:
        """As they are written in an address."""
        return {name: 1 for name, wanted in vars(self).items() if wanted}

    def keeps(self, board: Board) -> bool:
        if self.symmetric and own_symmetry(board) == "none":
            return False
        return not self.fundamental or board == symmetries(board)[0]

    def batches(self, n: int, start: Board = (), *, backwards: bool = False) -> Iterator[Batch]:
        if self.symmetric:
            found = symmetric_batches(n, start, backwards=backwards)
            return (batch[are_fundamental(batch)] for batch in found) if self.fundamental else found
        if self.fundamental:
            return fundamental_batches(n, start, backwards=backwards)
        return Search(n, start, backwards=backwards).batches()

    def is_short(self, n: int) -> bool:
        """Whether the list has few enough boards to keep them all."""
        return n <= (limits.SYMMETRIC_LIST if self.symmetric else _LARGEST_KEPT)

    def index(self, board: Board) -> int | None:
        """How many of the list's boards come before this one, if that is quick to find."""
        n = len(board)
        return bisect_left(whole_list(n, self), board, key=tuple) if self.is_short(n) else None

    def total(self, n: int, all_solutions: int | None) -> int | None:
        """How many of n's solutions the list keeps, if that is quick to find."""
        if self.symmetric:
            return len(whole_list(n, self)) if self.is_short(n) else None
        if self.fundamental and all_solutions:
            return fundamental_total(n, all_solutions)
        return all_solutions


ALL = Filter()


@cached({}, condition=Condition())  # so that a class of visitors causes only one search
def whole_list(n: int, only: Filter) -> Batch:
    return np.concatenate([pack([], n), *only.batches(n)])


def fundamental_total(n: int, total: int) -> int:
    """How many of the `total` solutions are fundamental."""
    # No solution past n=1 is its own reflection, so any without a half-turn symmetry has 8 images.
    symmetric = whole_list(n, Filter(symmetric=True))
    return (total - len(symmetric)) // 8 + int(are_fundamental(symmetric).sum())
