"""Reads a position from a pasted grid: `Q` is a queen, `*` or `#` is blocked and `.` is free.

The grid may have separators, quotes, border lines, labels, a line that gives n, and text above and
below it. Any other symbol is an error, and is never skipped.
"""

import re
from typing import NamedTuple

from nqueens import limits
from nqueens.board import Square
from nqueens.errors import InputError
from nqueens.language import _, ngettext, quoted, sentences
from nqueens.playing.position import Position
from nqueens.text import plain
from nqueens.text.brackets import tokenise
from nqueens.text.rows import BLANK, intended_width, without_ranks
from nqueens.text.tokens import AnyToken, Cells, Marks

LONGEST = 20_000  # characters; a ruled board of n=27 takes about 6,000

_QUEEN, _BLOCKED, _STAR, _FREE, _DASH = "Q", "#", "*", ".", "-"
_SYMBOLS = {_QUEEN, _BLOCKED, _STAR, _FREE, _DASH, BLANK}  # the last two are free as well
_MEANINGS = str.maketrans(
    dict.fromkeys("q♕♛", _QUEEN)
    | {"∗": _STAR}
    | dict.fromkeys("■█⬛", _BLOCKED)
    | dict.fromkeys("_·•□⬜", _FREE)
    | {"/": ","}  # which parts rows on one line
)
_BORDER = re.compile(r"(?=.*(?:[+=─-╿]|\|.*---))[-+=:|\s─-╿]+")  # such as +---+ or |---|
_STATED_SIZE = re.compile(r"(?:n ?= ?)?(\d{1,2})", re.IGNORECASE)


class _Row(NamedTuple):
    line: int
    cells: Cells


def how_to_write_a_grid() -> str:
    return _(
        "Write a line for each row, with “.” for a free square, “*” or “#” for a blocked one and "
        "“Q” for a queen."
    )


def read_grid(text: str, *, swapped: bool = False) -> Position:
    """If `swapped`, stars are the free squares and dots are blocked, as some exercises have it."""
    if len(text) > LONGEST:
        raise _too_large()
    text = "\n".join(plain(text).translate(_MEANINGS).splitlines())
    rows = _grid_among(_possible_rows(tokenise(text, {}).tokens))
    _check_symbols(rows)
    n = _size(rows)
    _check_stated_size(text.split("\n")[: rows[0].line - 1], n)
    if swapped and not _squares(rows, {_STAR}):
        raise InputError(
            _(
                "You ticked the box that says “*” is free, but this grid has no “*”. Untick the "
                "box and try again."
            )
        )
    blocked = {_BLOCKED, _FREE, _DASH, BLANK} if swapped else {_BLOCKED, _STAR}
    return Position(n, _squares(rows, {_QUEEN}), _squares(rows, blocked))


def _possible_rows(tokens: list[AnyToken]) -> list[_Row]:
    """Every token but the borders and the labels. Words count too, as they may be a typo."""
    rows = []
    for token in tokens:
        following = tokens[token.index + 1 : token.index + 2]
        is_label = any(after.line == token.line for after in following)
        if _BORDER.fullmatch(token.text):
            continue
        if isinstance(token.content, Marks):
            rows.append(_Row(token.line, token.content.cells))
        elif not is_label:
            rows.append(_Row(token.line, tuple("".join(token.text.split()))))
    return rows


def _grid_among(rows: list[_Row]) -> list[_Row]:
    """From the first row that looks like one of a grid to the last, without their ranks."""
    if any(_FREE in row.cells for row in rows if _is_mostly_squares(row)):
        rows = [row for row in rows if not set(row.cells) <= {_DASH, BLANK}]  # these are rules
    widths = {len(row.cells) for row in rows if _is_mostly_squares(row)}
    if not widths:
        raise InputError(sentences(_("This text has no grid."), how_to_write_a_grid()))

    def looks_like_a_row(row: _Row) -> bool:
        """One with many typos still counts, so that the error can name it."""
        return _is_mostly_squares(row) or (len(row.cells) in widths and _FREE in row.cells)

    places = [place for place, row in enumerate(rows) if looks_like_a_row(row)]
    grid = rows[places[0] : places[-1] + 1]
    squares = _padded(without_ranks([row.cells for row in grid]))
    return [_Row(row.line, cells) for row, cells in zip(grid, squares, strict=True)]


def _is_mostly_squares(row: _Row) -> bool:
    squares = sum(cell in _SYMBOLS for cell in row.cells)
    return squares > 0 and 2 * squares >= len(row.cells)


def _padded(rows: list[Cells]) -> list[Cells]:
    """A row of a table may lose the blank cells at its end."""
    if not any(BLANK in row for row in rows):
        return rows
    width = max(map(len, rows))
    return [row + (BLANK,) * (width - len(row)) for row in rows]


def _check_stated_size(lines_above: list[str], n: int) -> None:
    for line in lines_above:
        stated = _STATED_SIZE.fullmatch(line.strip())
        if stated and int(stated[1]) != n:
            raise InputError(
                _(
                    "The number above the grid says n=%(stated)s, but the grid is %(n)s × %(n)s. "
                    "Correct the number, or remove it.",
                    stated=int(stated[1]),
                    n=n,
                )
            )


def _check_symbols(rows: list[_Row]) -> None:
    for line, row in rows:
        if symbol := next((symbol for symbol in row if symbol not in _SYMBOLS), None):
            problem = _(
                "Line %(line)s has %(symbol)s, which is not a symbol for a square.",
                line=line,
                symbol=quoted(symbol),
            )
            raise InputError(sentences(problem, how_to_write_a_grid()))


def _size(rows: list[_Row]) -> int:
    usual = intended_width([row.cells for row in rows])
    for line, row in rows:
        if len(row) != usual:
            raise InputError(
                ngettext(
                    "The grid is not square: a row on line %(line)s has %(num)s square instead of "
                    "%(usual)s.",
                    "The grid is not square: a row on line %(line)s has %(num)s squares instead of "
                    "%(usual)s.",
                    len(row),
                    line=line,
                    usual=usual,
                )
            )
    if usual != len(rows):
        raise InputError(
            ngettext(
                "The grid is not square: it has %(num)s row of length %(columns)s.",
                "The grid is not square: it has %(num)s rows of length %(columns)s.",
                len(rows),
                columns=usual,
            )
        )
    if usual > limits.SEARCH:
        raise _too_large()
    return usual


def _too_large() -> InputError:
    return InputError(
        _("This is too large. Paste one grid, of up to %(most)s rows.", most=limits.SEARCH)
    )


def _squares(rows: list[_Row], wanted: set[str]) -> tuple[Square, ...]:
    return tuple(
        (row, column)
        for row, line in enumerate(rows)
        for column, symbol in enumerate(line.cells)
        if symbol in wanted
    )
