"""A page of the solutions that a position has left."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from nqueens.board import Board, mirrored_masks, unpack
from nqueens.counting.numbering import Numbering
from nqueens.playing.completion import ordered_batches, until
from nqueens.playing.surveys import Survey
from nqueens.solving.fewest_first import batches
from nqueens.solving.search import BATCH


@dataclass(frozen=True)
class Page:
    boards: list[Board]
    start: int | None  # how many of the position's solutions come earlier, if that is known
    has_previous: bool
    has_next: bool
    timed_out: bool = False


def page_beside(
    free: Sequence[int], found: Survey, edge: Board, size: int, *, backwards: bool, deadline: float
) -> Page:
    """The `size` solutions after the board `edge`, or before it. With no edge, the first."""
    if found.numbering:
        return _numbered(found.numbering, edge, size, backwards)
    boards, timed_out = _nearest(free, edge, size + 1, backwards, deadline)
    onward = len(boards) > size or (timed_out and bool(boards))
    boards = sorted(boards[:size])
    has_previous, has_next = (onward, True) if backwards else (bool(edge), onward)
    start = None if has_previous else 0
    if has_previous and boards and found.exact:
        with suppress(TimeoutError):
            start = _rank(free, boards[0], deadline)
    if start is not None and found.exact:
        has_previous, has_next = start > 0, start + len(boards) < found.found
    return Page(boards, start, has_previous, has_next, timed_out)


def _numbered(numbering: Numbering, edge: Board, size: int, backwards: bool) -> Page:
    span = numbering.beside(edge, size, backwards=backwards) if edge else range(size)
    boards = numbering.boards(span.start, len(span))
    return Page(boards, span.start, span.start > 0, span.stop < numbering.total)


def _nearest(
    free: Sequence[int], edge: Board, most: int, backwards: bool, deadline: float
) -> tuple[list[Board], bool]:
    """The solutions beyond the edge, nearest first, and whether time ran out."""
    n = len(free)
    if backwards:  # search the mirror image forwards
        free = mirrored_masks(free)
        edge = tuple(n - 1 - column for column in edge)
    boards: list[Board] = []
    try:
        for batch in until(deadline, ordered_batches(free, edge)):
            boards += unpack(n - 1 - batch if backwards else batch)
            if len(boards) >= most:
                break
    except TimeoutError:
        return boards, True
    return boards, False


def _rank(free: Sequence[int], board: Board, deadline: float) -> int:
    """How many solutions sort before the board."""
    rank = 0
    for batch in until(deadline, batches(free, BATCH)):
        difference = batch - np.array(board, np.int8)
        first_to_differ = (difference != 0).argmax(axis=1)
        rank += int((difference[np.arange(len(batch)), first_to_differ] < 0).sum())
    return rank
