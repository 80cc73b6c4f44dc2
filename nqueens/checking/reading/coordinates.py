"""Queens named one by one: as `(row, column)` pairs, or as squares such as `b4`."""

from collections.abc import Sequence
from typing import NamedTuple

from nqueens.board import Square
from nqueens.checking.reading.model import Position, Reading, check_amount, unreadable
from nqueens.checking.reading.pieces import NO_GAP, Gap, Piece, into_boards
from nqueens.notation import SQUARE_NAME, file_column


class Pair(NamedTuple):
    line: int
    gap: Gap
    first: int
    second: int


def read_pairs(pairs: list[Pair], n: int | None, by_column: bool) -> Reading:
    base = int(all(pair.first and pair.second for pair in pairs))
    squares = [(pair.first - base, pair.second - base) for pair in pairs]
    size = n or max(max(map(max, squares)) + 1, 1)
    positions = _group(pairs, [s[::-1] for s in squares] if by_column else squares, size)
    order = "(column, row)" if by_column else "(row, column)"
    sentence = f"Read as {order} pairs counted from {base}, {_on_board(size, n)}."
    return Reading(size, positions, sentence, transposable=True)


def read_squares(pieces: list[Piece], n: int | None) -> Reading:
    pairs: list[Pair] = []
    for piece in pieces:
        names = SQUARE_NAME.findall(piece.text.lower())
        check_amount(0, len(pairs) + len(names))
        pairs += [
            Pair(piece.line, NO_GAP if place else piece.gap, int(rank), file_column(file) + 1)
            for place, (file, rank) in enumerate(names)
        ]
    size = n or max(max(pair.first, pair.second) for pair in pairs)
    positions = _group(pairs, [(size - pair.first, pair.second - 1) for pair in pairs], size)
    sentence = f"Read as chess squares, with a1 at the bottom left, {_on_board(size, n)}."
    return Reading(size, positions, sentence)


def _on_board(size: int, given: int | None) -> str:
    board = f"{size:,} × {size:,}"
    return f"on a {board} board" if given else f"on the smallest board that holds them, {board}"


def _group(pairs: Sequence[Pair], squares: list[Square], n: int) -> list[Position]:
    for pair, square in zip(pairs, squares, strict=True):
        if min(square) < 0 or max(square) >= n:
            raise unreadable(pair.line, f"a queen there is off the {n:,} × {n:,} board.")
    positions = []
    for board in into_boards([pair.gap for pair in pairs], n):
        line = pairs[board.start].line
        positions.append(position := Position.of(line, squares[board]))
        if len(position.columns) < len(squares[board]):
            raise unreadable(line, "the board that starts there names one square twice.")
        check_amount(len(positions), 0)
    return positions
