"""Number the solutions, using how many of them begin with each choice of the first rows."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from nqueens.board import Batch, Board, sort_keys, unpack
from nqueens.counting import halves
from nqueens.counting.quarters import Tally, Words, upper_rows
from nqueens.solving.search import BATCH, Search, every_board


class Numbering:
    """Bisects to a prefix, and searches only below it."""

    def __init__(
        self, n: int, rows: int, prefixes: Words, counts: Words, free: Sequence[int] | None = None
    ) -> None:
        """`prefixes` ascend, and each is its `rows` columns read as a number in base n.

        With `free`, a bitmask for each row, only the solutions that keep to it are numbered.
        """
        self.n = n
        self._free = free
        self._place_values = n ** np.arange(rows, dtype=np.int64)[::-1]
        self._prefixes = prefixes
        self._starts = np.concatenate([[0], np.cumsum(counts)])
        self.total = int(self._starts[-1])

    @classmethod
    def from_tally(cls, n: int, tally: Tally) -> Self:
        return cls(n, upper_rows(n), halves.prefixes(n), halves.prefix_counts(tally))

    @classmethod
    def by_listing(cls, n: int) -> Self:
        """For a small n, where each solution can be its own prefix."""
        keys = sort_keys(every_board(n), n)
        return cls(n, n, keys, np.ones_like(keys))

    def boards(self, start: int, limit: int) -> list[Board]:
        """`list(solutions(n))[start : start + limit]`."""
        limit = min(limit, self.total - start)
        if limit <= 0:
            return []
        if len(self._place_values) == self.n:
            keys = self._prefixes[start : start + limit]
            return unpack(keys[:, None] // self._place_values % self.n)
        # The mirror images, counted from the other end, may lie nearer to their prefix's start.
        mirrored_start = self.total - start - limit
        if self._free is None and self._locate(mirrored_start)[1] < self._locate(start)[1]:
            return unpack(self.n - 1 - self._search(mirrored_start, limit)[::-1])
        return unpack(self._search(start, limit))

    def rank(self, board: Board) -> int:
        """How many solutions sort before the board: its index, if it is one."""
        prefix = board[: len(self._place_values)]
        key = int(np.dot(prefix, self._place_values)) if prefix else 0
        place = int(np.searchsorted(self._prefixes, key))
        rank = int(self._starts[place])
        if prefix == board or place == len(self._prefixes) or self._prefixes[place] != key:
            return rank
        for batch in self._below(place).batches():
            if len(batch) and tuple(batch[-1].tolist()) >= board:
                return rank + sum(other < board for other in unpack(batch))
            rank += len(batch)
        return rank

    def beside(self, edge: Board, size: int, *, backwards: bool) -> range:
        """The indexes of up to `size` solutions just after the board, or just before it."""
        rank = self.rank(edge)
        if backwards:
            return range(max(rank - size, 0), rank)
        start = rank + 1 if self.boards(rank, 1) == [edge] else rank
        return range(start, min(start + size, self.total))

    def _locate(self, index: int) -> tuple[int, int]:
        """The place of a solution's prefix, and how many come before it under that prefix."""
        place = int(np.searchsorted(self._starts, index, side="right")) - 1
        return place, index - int(self._starts[place])

    def _below(self, place: int) -> Search:
        """The solutions that begin with one prefix."""
        prefix = (self._prefixes[place] // self._place_values % self.n).tolist()
        free = self._free or [(1 << self.n) - 1] * self.n
        return Search(self.n, allowed=[*(1 << column for column in prefix), *free[len(prefix) :]])

    def _search(self, start: int, limit: int) -> Batch:
        """A prefix at a time, since a position may leave long runs of them with no solution."""
        batches, end = [], start + limit
        while start < end:
            place, skip = self._locate(start)
            search = self._below(place)
            while skip:
                skip -= len(search.take(min(skip, BATCH)))
            stop = min(end, int(self._starts[place + 1]))
            batches.append(search.take(stop - start))
            start = stop
        return np.concatenate(batches)
