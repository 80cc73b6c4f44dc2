"""A board's rotations and reflections."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from nqueens.board import Batch, Board, as_board, sort_keys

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


def are_fundamental(batch: Batch) -> NDArray[np.bool_]:
    """`board == min(symmetries(board))` for each board."""
    # As strings of bytes, none of them zero, boards compare as tuples do.
    first, *others = (
        np.ascontiguousarray(image + 1).view(f"S{batch.shape[1]}")[:, 0] for image in _images(batch)
    )
    return np.logical_and.reduce([first <= other for other in others])  # type: ignore[no-any-return]


def image_keys(batch: Batch) -> NDArray[np.int64]:
    """The `sort_keys` of each board's distinct images, which fit up to n=15."""
    n = batch.shape[1]
    keys = np.sort(np.column_stack([sort_keys(image, n) for image in _images(batch)]))
    distinct: NDArray[np.int64] = keys[np.diff(keys, prepend=-1) != 0]
    return distinct
