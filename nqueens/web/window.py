"""A window onto a board that is too large for one grid, and an overview of the whole."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nqueens.board import Square
from nqueens.solving.single import Columns
from nqueens.web import params
from nqueens.web.diagram import Diagram
from nqueens.web.problems import Field, Problem
from nqueens.wording.language import _

SIZE = 20
_OVERVIEW_QUEENS = 2500
_ROW, _COLUMN = Field("row", lambda: _("Row")), Field("column", lambda: _("Column"))


@dataclass(frozen=True)
class Window:
    """Centred on `focus`, as far as the board's edges allow."""

    columns: Columns
    focus: Square

    @property
    def corner(self) -> Square:
        row, column = (min(max(at - SIZE // 2, 0), len(self.columns) - SIZE) for at in self.focus)
        return row, column

    @property
    def diagram(self) -> Diagram:
        top, left = self.corner
        shown = enumerate(self.columns[top : top + SIZE].tolist())
        queens = [(row, column - left) for row, column in shown if 0 <= column - left < SIZE]
        marks = dict.fromkeys(queens, "queen")
        focus = self.focus[0] - top, self.focus[1] - left
        marks[focus] = f"{marks.get(focus, '')} trial".strip()
        places = "; ".join(f"row {top + r + 1:,}, column {left + c + 1:,}" for r, c in queens)
        return Diagram(SIZE, f"Queens at {places}" if queens else "No queens here", marks)

    @property
    def starts_dark(self) -> bool:
        """The colour of the window's bottom left square, given that the board's is dark."""
        top, left = self.corner
        return (len(self.columns) - top - SIZE + left) % 2 == 0

    def moved(self, down: int, right: int) -> dict[str, int] | None:
        """The parameters for half a window further on, or None at the edge."""
        n, (top, left) = len(self.columns), self.corner
        row, column = (
            min(max(start + (1 + way) * SIZE // 2, 0), n - 1) if way else at
            for start, way, at in ((top, down, self.focus[0]), (left, right, self.focus[1]))
        )
        if Window(self.columns, (row, column)).corner == self.corner:
            return None
        return {"row": row + 1, "column": column + 1}

    @property
    def dot_count(self) -> int:
        return min(len(self.columns), _OVERVIEW_QUEENS)

    @property
    def dots(self) -> str:
        """Evenly spaced queens for the overview, as an SVG path."""
        rows = np.linspace(0, len(self.columns) - 1, self.dot_count).astype(np.int64)
        across, down = self.on_overview(self.columns[rows]), self.on_overview(rows)
        return "".join(map("M{} {}h0".format, across, down))

    def on_overview(self, places: ArrayLike) -> list[int]:
        """Rows or columns in thousandths of the board."""
        scaled = np.rint(np.add(places, 0.5) * 1000 / len(self.columns))
        return list(scaled.astype(int).tolist())


def read_window(columns: Columns) -> Window:
    """A row or a column alone means the queen in it."""
    row, column = (_coordinate(field, len(columns)) for field in (_ROW, _COLUMN))
    if row is None:
        row = 0 if column is None else int(np.argmax(columns == column))
    return Window(columns, (row, int(columns[row]) if column is None else column))


def _coordinate(field: Field, n: int) -> int | None:
    if (number := params.number(field, optional=True)) is None:
        return None
    if not 1 <= number <= n:
        raise Problem(404, f"There is no {field.name} {number:,}: they run from 1 to {n:,}.", field)
    return number - 1
