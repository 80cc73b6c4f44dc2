"""Drawings whose empty squares have no mark: blank cells in a sheet, or plain spaces."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from nqueens.checking.reading.legend import Legend
from nqueens.checking.reading.model import NeedsSize
from nqueens.language import _
from nqueens.text.refusals import Unreadable
from nqueens.text.rows import BLANK
from nqueens.text.tokens import Cells, Marks, Token


def boards_in_sheet(
    rows: list[Cells], n: int | None
) -> Iterator[tuple[Sequence[int], list[Cells]]]:
    """Each board, as the indexes of its rows and their cells. A row may have lost its blank end."""
    drawn: list[Sequence[int]] = []  # the groups of rows between the blank ones
    for is_drawn, group in groupby(range(len(rows)), lambda index: any(rows[index])):
        if is_drawn:
            drawn.append(list(group))
    columns = _columns_of_boards(rows, drawn, n)
    if any(len(group) % len(columns) for group in drawn):
        drawn = [range(len(rows))]  # the blank rows don't part boards: they have no queen
    padding = (BLANK,) * columns.stop
    for indexes in drawn:
        yield indexes, [(rows[index] + padding)[columns.start : columns.stop] for index in indexes]


def _columns_of_boards(rows: list[Cells], drawn: list[Sequence[int]], n: int | None) -> range:
    """All the columns, unless there is a blank margin around square boards."""
    width = max(map(len, rows))
    used = [column for row in set(rows) for column, mark in enumerate(row) if mark]
    inside = range(min(used, default=0), max(used, default=0) + 1)
    is_square = len(inside) > 3 and all(len(group) == len(inside) for group in drawn)
    if not is_square or width in (n, len(inside)):
        return range(width)
    if n != len(inside):
        raise NeedsSize(_("The board has an empty margin. Say which n it is for."), [len(inside)])
    return inside


def columns_by_position(
    block: list[Token[Marks]], rows: list[Cells], legend: Legend, lines: list[str]
) -> tuple[int, ...] | None:
    """Where spaces are the empty squares, only a queen's place in its line shows its column.

    None if the block isn't drawn in that way.
    """
    width = max(map(len, rows))
    if width >= len(block) or not _has_a_queen_on_each_line(block, legend):
        return None
    drawn = [lines[token.line - 1].expandtabs() for token in block]
    places = [max(map(line.rfind, legend.queens)) for line in drawn]
    steps = {right - left for left, right in pairwise(sorted(places))}
    if width > 1 and not (steps == {1} and _is_chequered(drawn)):
        return None
    if len(steps) > 1 or 0 in steps:
        why = _("The empty squares are spaces, so the columns can't be told apart.")
        raise Unreadable(block[0].line, why, _("Print a mark such as “.” for each of them."))
    step, left = steps.pop(), min(places)
    return tuple((place - left) // step for place in places)


def _has_a_queen_on_each_line(block: list[Token[Marks]], legend: Legend) -> bool:
    if len(block) < 4 or block[0].depth or block[0].line == block[1].line:
        return False
    return all(len(legend.columns_in(token.content.cells)) == 1 for token in block)


def _is_chequered(lines: list[str]) -> bool:
    """Whether the marks other than Q are all on squares of one colour, as shading is."""
    colours = set()
    for row, line in enumerate(lines):
        for mark in re.finditer("[^ Q]", line[:99]):
            colours.add((row + mark.start()) % 2)
    return len(colours) < 2
