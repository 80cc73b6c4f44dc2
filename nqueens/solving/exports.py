"""Solutions as text, streamed in constant memory."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqueens.board import Batch, Board
from nqueens.notation import fen_row, text_row
from nqueens.solving.fundamental import fundamental_batches
from nqueens.solving.search import Search
from nqueens.solving.symmetry import are_fundamental

_CHUNK_BYTES = 1 << 16


@dataclass(frozen=True)
class Format:
    title: str
    extension: str
    media_type: str
    row: Callable[[int, int], str]  # from n and the queen's column
    between_rows: str
    before_board: str = ""
    after_board: str = "\n"
    between_boards: str = ""
    opening: str = ""
    closing: str = ""
    numbered: bool = False  # with a header, and each board's number first

    def header(self, n: int) -> str:
        if self.numbered:
            return "number," + ",".join(f"row_{row}" for row in range(n)) + "\n"
        return self.opening

    def board(self, board: Board) -> str:
        rows = self.between_rows.join(self.row(len(board), column) for column in board)
        return f"{self.before_board}{rows}{self.after_board}".rstrip()


def _column(n: int, column: int) -> str:
    return str(column)


FORMATS = {
    "leetcode": Format(
        "LeetCode", "json", "application/json", text_row, '","', '["', '"]', ",", "[", "]\n"
    ),
    "columns": Format("Columns", "txt", "text/plain", _column, ","),
    "csv": Format("CSV", "csv", "text/csv", _column, ",", before_board=",", numbered=True),
    "text": Format("Text", "txt", "text/plain", text_row, "\n", between_boards="\n"),
    "fen": Format("FEN", "fen", "text/plain", fen_row, "/", after_board=" w - - 0 1\n"),
}


class Selection(NamedTuple):
    """Which solutions to write."""

    n: int
    fundamental: bool = False
    after: Board = ()
    first_number: int = 1  # of the solution that follows `after`
    limit: float = math.inf


def write_solutions(format: Format, selection: Selection) -> Iterator[bytes]:
    n, left = selection.n, selection.limit
    pieces = _pieces(format, n)
    needless = len(format.between_boards)  # the first board follows no other
    yield format.header(n).encode()
    for numbers, batch in _numbered(selection) if format.numbered else _unnumbered(selection):
        if size := int(min(left, len(batch))):
            padded = pieces.take(batch[:size] + n * np.arange(n)).view(np.uint8)
            if numbers is not None:
                padded = np.hstack([numbers[:size, None].astype("S20").view(np.uint8), padded])
            yield padded.tobytes().translate(None, b"\0")[needless:]
            needless, left = 0, left - size
        if not left:
            break
    yield format.closing.encode()


def _pieces(format: Format, n: int) -> NDArray[np.bytes_]:
    """For each square, the text that a queen on it adds to a board, padded with zero bytes."""
    leads = [format.between_boards + format.before_board, *[format.between_rows] * (n - 1)]
    tails = [*[""] * (n - 1), format.after_board]
    return np.array(
        [
            lead + format.row(n, column) + tail
            for lead, tail in zip(leads, tails, strict=True)
            for column in range(n)
        ],
        dtype="S",
    )


def _unnumbered(selection: Selection) -> Iterator[tuple[None, Batch]]:
    n, after = selection.n, selection.after
    batches = fundamental_batches(n, after) if selection.fundamental else Search(n, after).batches()
    return ((None, batch) for batch in batches)


def _numbered(selection: Selection) -> Iterator[tuple[NDArray[np.int64], Batch]]:
    """Numbers count among all solutions, so here the fundamental ones can't be pruned to."""
    n, number = selection.n, selection.first_number
    allowed = [(1 << n) - 1] * n
    if selection.fundamental:  # they all start left of the middle, but for n=1
        allowed[0] = (1 << max(n // 2, 1)) - 1
    for batch in Search(n, selection.after, allowed=allowed).batches():
        numbers = np.arange(number, number + len(batch))
        number += len(batch)
        keep = are_fundamental(batch) if selection.fundamental else slice(None)
        yield numbers[keep], batch[keep]


def write_large(format: Format, columns: NDArray[np.int32]) -> Iterator[bytes]:
    """One board, a few rows at a time: as text it may run to a terabyte. It has no number."""
    n = len(columns)
    yield (format.header(n) + format.before_board).encode()
    size = max(1, _CHUNK_BYTES // len(format.row(n, n // 2)))
    for start in range(0, n, size):
        rows = (format.row(n, column) for column in columns[start : start + size].tolist())
        yield ((format.between_rows if start else "") + format.between_rows.join(rows)).encode()
    yield (format.after_board + format.closing).encode()
