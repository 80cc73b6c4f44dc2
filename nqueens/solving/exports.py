"""Solutions as text, streamed in constant memory."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nqueens import limits
from nqueens.board import Batch, Board, sort_keys, unpack
from nqueens.language import pgettext
from nqueens.notation import fen_row, text_row
from nqueens.solving.search import BATCH, Search
from nqueens.solving.symmetry import ALL, Filter, are_fundamental, image_keys, whole_list

POSITION_DOWNLOAD = 500_000  # the most solutions of a position: about the file for all of n=14

_CHUNK_BYTES = 1 << 16
_NUMBERED_BY_IMAGES = 14  # the largest n: it takes 8 bytes for each solution, 3 MB in all

_Numbers: TypeAlias = NDArray[np.int64]
_Numbered: TypeAlias = Iterator[tuple[_Numbers, Batch]]


@dataclass(frozen=True)
class Format:
    title: Callable[[], str]  # a function, so that it is in the reader's language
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


# A row here is all that a format needs. The pages, /download and `nqueens solve` all read it.
FORMATS = {
    "leetcode": Format(
        lambda: "LeetCode",
        "json",
        "application/json",
        text_row,
        between_rows='","',
        before_board='["',
        after_board='"]',
        between_boards=",",
        opening="[",
        closing="]\n",
    ),
    "columns": Format(
        lambda: pgettext("a file format", "Columns"), "txt", "text/plain", _column, ","
    ),
    "csv": Format(lambda: "CSV", "csv", "text/csv", _column, ",", before_board=",", numbered=True),
    "text": Format(
        lambda: pgettext("a file format", "Text"),
        "txt",
        "text/plain",
        text_row,
        "\n",
        between_boards="\n",
    ),
    "fen": Format(lambda: "FEN", "fen", "text/plain", fen_row, "/", after_board=" w - - 0 1\n"),
}


class Selection(NamedTuple):
    """Which solutions to write."""

    n: int
    only: Filter = ALL
    after: Board = ()
    first_number: int = 1  # of the solution that follows `after`
    limit: float = math.inf


def largest_download(only: Filter) -> int:
    return limits.SYMMETRIC_LIST if only.symmetric else limits.DOWNLOAD


def write_solutions(
    format: Format, selection: Selection, rank: Callable[[Board], int] | None = None
) -> Iterator[bytes]:
    """A filtered board keeps its number among all the solutions. `rank` gives a board's index."""
    n, only, after, first_number, limit = selection
    batches = only.batches(n, after)
    if not only or not format.numbered:
        numbered = _number_in_turn(batches, first_number)
    elif n <= _NUMBERED_BY_IMAGES:
        numbered = _number_by_images(n, only, first_number)
    elif rank:
        numbered = _number_by_rank(batches, rank)
    elif only.symmetric:  # passing all the others would take far too long, so numbers stay blank
        numbered = ((np.zeros(len(batch), np.int64), batch) for batch in batches)
    else:
        numbered = _number_by_search(n, after, first_number)
    return _write(format, n, numbered, limit)


def write_batches(
    format: Format, n: int, batches: Iterable[Batch], first_number: int = 1, limit: float = math.inf
) -> Iterator[bytes]:
    """At most `limit` of the boards, numbered one after another if the format has numbers."""
    return _write(format, n, _number_in_turn(batches, first_number), limit)


def _write(format: Format, n: int, numbered: _Numbered, limit: float) -> Iterator[bytes]:
    pieces = _pieces(format, n)
    needless = len(format.between_boards)  # the first board follows no other
    yield format.header(n).encode()
    while limit and (found := next(numbered, None)):
        numbers, batch = found
        if size := int(min(limit, len(batch))):
            padded = pieces.take(batch[:size] + n * np.arange(n)).view(np.uint8)
            if format.numbered:
                padded = np.hstack([_digits(numbers[:size]), padded])
            yield padded.tobytes().translate(None, b"\0")[needless:]
            needless = 0
            limit -= size
    yield format.closing.encode()


def _pieces(format: Format, n: int) -> NDArray[np.bytes_]:
    """For each square, the text that a queen on it adds to a board, padded with zero bytes."""
    pieces = []
    for row in range(n):
        lead = format.between_rows if row else format.between_boards + format.before_board
        tail = format.after_board if row == n - 1 else ""
        pieces += [lead + format.row(n, column) + tail for column in range(n)]
    return np.array(pieces, dtype="S")


def _digits(numbers: _Numbers) -> NDArray[np.uint8]:
    """Each of the ascending numbers as a row of text, padded with zero bytes. 0 is left blank."""
    place_values = 10 ** np.arange(len(str(numbers[-1])), dtype=np.int64)[::-1]
    leading = numbers[:, None] // place_values
    return np.where(leading, leading % 10 + ord("0"), 0).astype(np.uint8)


def _number_in_turn(batches: Iterable[Batch], number: int) -> _Numbered:
    for batch in batches:
        for start in range(0, len(batch), BATCH):  # a batch's text takes far more than its boards
            part = batch[start : start + BATCH]
            yield np.arange(number, number + len(part)), part
            number += len(part)


def _number_by_rank(batches: Iterable[Batch], rank: Callable[[Board], int]) -> _Numbered:
    for batch in batches:
        yield np.array([rank(board) + 1 for board in unpack(batch)], np.int64), batch


def _number_by_search(n: int, after: Board, first_number: int) -> _Numbered:
    """The fundamental boards with their numbers among all solutions, by passing all the others."""
    allowed = [(1 << n) - 1] * n
    allowed[0] = (1 << (n + 1) // 2) - 1  # none starts right of the middle
    batches = Search(n, after, allowed=allowed).batches()
    for numbers, batch in _number_in_turn(batches, first_number):
        keep = are_fundamental(batch)
        yield numbers[keep], batch[keep]


def _number_by_images(n: int, only: Filter, first_number: int) -> _Numbered:
    """The same for any filter, by sorting the fundamental boards' images: all the solutions."""
    boards = whole_list(n, Filter(fundamental=True))
    every_solution, filled = np.empty(8 * len(boards), np.int64), 0
    for part in np.array_split(boards, len(boards) // BATCH + 1):
        keys = image_keys(part)  # copied in place, as joining them would take twice the memory
        every_solution[filled : filled + len(keys)] = keys
        filled += len(keys)
    every_solution = every_solution[:filled]
    every_solution.sort()
    for _, batch in _number_in_turn([whole_list(n, only)], 1):
        numbers = np.searchsorted(every_solution, sort_keys(batch, n)) + 1
        keep = numbers >= first_number
        yield numbers[keep], batch[keep]


def write_large(format: Format, columns: NDArray[np.int32]) -> Iterator[bytes]:
    """One board, a few rows at a time: as text it may run to a terabyte. It has no number."""
    n = len(columns)
    yield (format.header(n) + format.before_board).encode()
    size = max(1, _CHUNK_BYTES // len(format.row(n, n // 2)))
    lead = ""
    for start in range(0, n, size):
        rows = (format.row(n, column) for column in columns[start : start + size].tolist())
        yield (lead + format.between_rows.join(rows)).encode()
        lead = format.between_rows
    yield (format.after_board + format.closing).encode()
