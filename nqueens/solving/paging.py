"""A page of solutions: of all of them, of those that a filter keeps, or of those of a position."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from nqueens.board import Batch, Board, mirrored_masks, unpack
from nqueens.solving.completion import ordered_batches, until
from nqueens.solving.search import Search
from nqueens.solving.symmetry import ALL, Filter


class Numbered(Protocol):
    """What paging needs of `counting.numbering`."""

    total: int

    def boards(self, start: int, limit: int) -> list[Board]: ...

    def beside(self, edge: Board, size: int, *, backwards: bool) -> range: ...


@dataclass(frozen=True)
class Page:
    boards: list[Board]
    start: int | None  # how many of the list's solutions come earlier, if that is known
    before: Board | None  # the previous page lies before this board; None if there is none
    after: Board | None  # and the next one after this
    timed_out: bool = False

    @classmethod
    def among(cls, total: int, start: int, boards: list[Board], edge: Board = ()) -> "Page":
        """Boards whose place is known. If there are none, the other pages lie beside the `edge`."""
        first, last = (boards[0], boards[-1]) if boards else (edge, edge)
        has_next = start + len(boards) < total
        return cls(boards, start, first if start else None, last if has_next else None)


def page_size(n: int) -> int:
    """All of n=8, then fewer as boards grow; each fills rows of 2, 3, 4 or 6."""
    for largest, size in (8, 96), (12, 48), (16, 24):
        if n <= largest:
            return size
    return 12


def end_of(n: int) -> Board:
    """A board that sorts after every solution, for n > 1."""
    return (n - 1,) * n


def just_before(solution: Board) -> Board:
    """The edge of the page that begins with this solution."""
    *above, last = solution
    if last > 0:
        return (*above, last - 1)
    return (*above[:-1], above[-1] - 1, len(solution) - 1)  # no two rows both take column 0


@dataclass(frozen=True)
class Pager:
    """A list of solutions. Its numbering finds a page; without one, a search does."""

    n: int
    numbering: Numbered | None = None  # of this very list
    only: Filter = ALL
    free: Sequence[int] | None = None  # a position's bitmask of columns for each row
    seconds: float = math.inf  # for each page

    def at(self, start: int, size: int) -> Page:
        """The page from this index. Any but the first needs the numbering."""
        if self.numbering is None:
            return self.beside((), size)
        return Page.among(self.numbering.total, start, self.numbering.boards(start, size))

    def beside(self, edge: Board, size: int, *, backwards: bool = False) -> Page:
        """The solutions after any board, or before it. With no edge, the first."""
        if self.numbering is not None:
            span = self.numbering.beside(edge, size, backwards=backwards) if edge else range(size)
            boards = self.numbering.boards(span.start, len(span))
            return Page.among(self.numbering.total, span.start, boards, edge)

        deadline = time.monotonic() + self.seconds
        found, stopped_at = self._nearest(edge, size + 1, backwards, deadline)
        onward = found[size - 1] if len(found) > size else stopped_at
        behind = found[0] if found else edge
        if edge == (end_of(self.n) if backwards else ()):
            behind = ()
        elif found and self._nearest(found[0], 1, not backwards, deadline) == ([], None):
            behind = ()  # the edge lies outside the list, so that page would be empty
        before, after = (onward, behind) if backwards else (behind, onward)
        timed_out = stopped_at is not None
        is_first = not timed_out and onward is None if backwards else not behind
        start = 0 if is_first else None
        return Page(sorted(found[:size]), start, before or None, after or None, timed_out)

    def _nearest(
        self, edge: Board, most: int, backwards: bool, deadline: float
    ) -> tuple[list[Board], Board | None]:
        """The solutions beyond the edge, nearest first; and if time ran out, where to carry on."""
        if self.only:  # offered only where it is quick
            batches = self.only.batches(self.n, edge, backwards=backwards)
        elif self.free is not None:
            batches = until(deadline, _completions(self.free, edge, backwards))
        else:
            search = Search(self.n, edge, backwards=backwards, wait_for_kernel=False)
            found = unpack(search.take(most, deadline))
            return found, None if len(found) == most or search.finished else search.position
        found = []
        try:
            while len(found) < most and (batch := next(batches, None)) is not None:
                found += unpack(batch[:most])
        except TimeoutError:
            return found, found[-1] if found else ()
        return found, None


def _completions(free: Sequence[int], edge: Board, backwards: bool) -> Iterator[Batch]:
    if not backwards:
        return ordered_batches(free, edge)
    last = len(free) - 1  # search the mirror image forwards
    mirrored = ordered_batches(mirrored_masks(free), tuple(last - column for column in edge))
    return (last - batch for batch in mirrored)
