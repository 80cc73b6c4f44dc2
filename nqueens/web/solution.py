"""/solution: one board, chosen by its number, by its columns, or by a seed.

A board that is too large to draw whole is shown through a `Window` that the user moves.
"""

import secrets
import zlib
from functools import reduce
from typing import Any, ClassVar

import numpy as np
from flask import Blueprint, redirect, request, url_for
from numpy.typing import ArrayLike
from werkzeug import Response

from nqueens import inputs, limits
from nqueens.board import Board, Square, conflicts, is_solution, unpack
from nqueens.counting.numbering import Numbering
from nqueens.language import _, sentences
from nqueens.notation import column_list, square_names
from nqueens.solving.exports import FORMATS
from nqueens.solving.paging import just_before, page_size
from nqueens.solving.search import Search
from nqueens.solving.single import Columns, solution_columns
from nqueens.solving.symmetry import ALL, Filter, named_images, own_symmetry, symmetries, whole_list
from nqueens.web import params
from nqueens.web.diagram import Diagram, describe_clashes, render_svg, with_clashes
from nqueens.web.params import address, locate, no_solution, number_of, pager, require_numbering
from nqueens.web.problems import Problem
from nqueens.web.services import claim_if_large, claim_search, numbering_if_ready
from nqueens.web.twins import Json, same_view, twinned
from nqueens.wording.boards import describe_places, describe_symmetry, image_name

blueprint = Blueprint("solution", __name__)

_SIDE = 20  # of the window, in squares
_SEEDS = 1_000_000
_SHIFTS = {"left": (0, -1), "up": (-1, 0), "down": (1, 0), "right": (0, 1)}
_QUEEN_STEPS = {"previous": -1, "next": 1}
_NEAREST = "nearest"


class Window:
    """Centred on `focus`, as far as the board's edges allow."""

    most_dots: ClassVar = 2500  # in the overview

    def __init__(self, columns: Columns, focus: Square) -> None:
        self.columns, self.focus = columns, focus
        top, left = (min(max(at - _SIDE // 2, 0), len(columns) - _SIDE) for at in focus)
        self.corner = top, left
        self.parameters: dict[str, Any] = {"row": focus[0] + 1, "column": focus[1] + 1}
        # The board's bottom left square is dark. This says whether the window's is too.
        self.starts_dark = (len(columns) - top - _SIDE + left) % 2 == 0

    @property
    def diagram(self) -> Diagram:
        top, left = self.corner
        shown = enumerate(self.columns[top : top + _SIDE].tolist(), top)
        queens = [(row, column) for row, column in shown if left <= column < left + _SIDE]
        marks = {(row - top, column - left): "queen" for row, column in queens}
        focus = self.focus[0] - top, self.focus[1] - left
        marks[focus] = "queen trial" if focus in marks else "trial"
        return Diagram(_SIDE, describe_places(queens), marks)

    def moved(self, move: str) -> "Window":
        """At the neighbouring queen, or half a window further on; itself if the board ends."""
        if move == _NEAREST:
            return Window(self.columns, self._nearest_queen())
        if move in _QUEEN_STEPS:
            row = self._on_board(self.focus[0] + _QUEEN_STEPS[move])
            if row == self.focus[0]:
                return self
            return Window(self.columns, (row, int(self.columns[row])))
        (down, right), (top, left), (row, column) = _SHIFTS[move], self.corner, self.focus
        if down:
            row = self._on_board(top + (1 + down) * _SIDE // 2)
        if right:
            column = self._on_board(left + (1 + right) * _SIDE // 2)
        moved = Window(self.columns, (row, column))
        return self if moved.corner == self.corner else moved

    def _nearest_queen(self) -> Square:
        row, column = self.focus
        reach = abs(int(self.columns[row]) - column)  # no nearer queen is more rows away
        rows = np.arange(self._on_board(row - reach), self._on_board(row + reach) + 1)
        nearest = rows[np.argmin(np.hypot(rows - row, self.columns[rows] - column))]
        return int(nearest), int(self.columns[nearest])

    def _on_board(self, line: int) -> int:
        return min(max(line, 0), len(self.columns) - 1)

    @property
    def dots(self) -> str:
        """Evenly spaced queens for the overview, as an SVG path."""
        n = len(self.columns)
        rows = np.linspace(0, n - 1, min(n, self.most_dots)).astype(np.int64)
        across, down = self.on_overview(self.columns[rows]), self.on_overview(rows)
        return "".join(map("M{} {}h0".format, across, down))

    def on_overview(self, places: ArrayLike) -> list[int]:
        """Rows or columns in thousandths of the board."""
        scaled = np.rint(np.add(places, 0.5) * 1000 / len(self.columns))
        return list(scaled.astype(int).tolist())


def read_window(columns: Columns) -> Window:
    """A row or a column alone means the queen in it."""
    row, column = (_coordinate(field, len(columns)) for field in ("row", "column"))
    if row is None:
        row = 0 if column is None else int(np.argmax(columns == column))
    if column is None:
        column = int(columns[row])
    return reduce(Window.moved, params.read("move", _moves) or [], Window(columns, (row, column)))


def _moves(text: str) -> list[str]:
    known = [*_SHIFTS, *_QUEEN_STEPS, _NEAREST]
    return [inputs.choice("move", move, known) for move in text.split(",")]


def _coordinate(field: str, n: int) -> int | None:
    if (number := params.number(field, optional=True)) is None:
        return None
    if not 1 <= number <= n:
        message = _(
            "%(number)s is off the board: its rows and columns run from 1 to %(n)s.",
            number=number,
            n=n,
        )
        raise Problem(404, message, field)
    return number - 1


class Origin:
    """Where an unlisted board comes from: the address, a random seed, or else the formula."""

    def __init__(self, n: int, seed: int | None = None, given: Board | None = None) -> None:
        self.n, self.seed, self.given = n, seed, given
        self.parameters: dict[str, Any] = {"n": n, "seed": seed}
        self.next_seed = (seed or 0) + 1
        if given:  # often an image of a seeded board, which "Another" must not lead back to
            self.parameters = {"board": column_list(given)}
            self.next_seed = _SEEDS + zlib.crc32(bytes(given)) % _SEEDS


class ListPosition:
    """A board's place in a list. This takes a search each way, unless the list is numbered."""

    def __init__(
        self, board: Board, number: int | None, numbering: Numbering | None, only: Filter
    ) -> None:
        n = len(board)

        def in_list(start: dict[str, Any]) -> str:
            return url_for("solutions.page", n=n, **only.parameters, **start)

        def neighbour(backwards: bool) -> str | None:
            page = pager(n, numbering, only).beside(board, 1, backwards=backwards)
            if page.boards:
                own = address(page.boards[0], number_of(page.boards[0], numbering), only)
                return url_for("solution.page", **own)
            way, edge = ("before", page.before) if backwards else ("after", page.after)
            # If time ran out, the list can carry on the search.
            return in_list({way: column_list(edge)}) if edge else None

        start: dict[str, Any] = {"from": number} if numbering else {}
        if number is None:
            start = {"after": column_list(just_before(board))}
        if only:
            index = only.index(board)
            number = None if index is None else index + 1
            if number and number <= page_size(n):
                start = {}
        self.only = only
        self.number = number  # in this list, if it is known
        self.all_solutions = numbering.total if numbering else None
        self.total = only.total(n, self.all_solutions)
        self.previous_url, self.next_url = neighbour(backwards=True), neighbour(backwards=False)
        self.list_url = in_list(start)


class SolutionPage:
    """A listed board has a `place`, and a larger one has an `origin`."""

    template: ClassVar = "solution.html"

    def __init__(
        self, board: Board, number: int | None = None, origin: Origin | None = None
    ) -> None:
        self.n, self.board, self.number, self.origin = len(board), board, number, origin
        self.place: ListPosition | None = None
        self.squares = square_names(self.n, enumerate(board))
        self.symmetry = describe_symmetry(own_symmetry(board))
        self.captions = {image: image_name(name) for image, name in named_images(board).items()}
        first = min(self.captions)
        self.captions[first] = _("%(image)s ★ fundamental", image=self.captions[first])
        self.notations = {
            _("LeetCode rows"): FORMATS["leetcode"].board(board),
            _("Columns, from 0"): column_list(board),
            _("Squares"): ", ".join(self.squares),
            "FEN": FORMATS["fen"].board(board),
        }

    @property
    def picture_name(self) -> str:
        """With the number in its heading: among all the solutions, or else in a filtered list."""
        name = ["queens", self.n]
        if self.number:
            name.append(self.number)
        elif self.place and self.place.only:
            name += [*self.place.only.parameters, self.place.number]
        return "-".join(str(part) for part in name if part)

    def as_json(self) -> Json:
        symmetry = own_symmetry(self.board)
        return {"n": self.n, "number": self.number, "board": self.board, "symmetry": symmetry}


class WindowPage:
    template: ClassVar = "window.html"

    def __init__(self, window: Window, origin: Origin) -> None:
        self.n, self.window, self.origin = origin.n, window, origin
        self.symmetry = describe_symmetry(own_symmetry(window.columns))

    def link(self, move: str) -> str | None:
        moved = self.window.moved(move)
        if moved is self.window:
            return None
        return url_for("solution.page", **self.origin.parameters | moved.parameters)

    def as_json(self) -> Json:
        columns, symmetry = self.window.columns.tolist(), own_symmetry(self.window.columns)
        return {"n": self.n, "number": None, "board": columns, "symmetry": symmetry}


def unlisted(origin: Origin) -> SolutionPage | WindowPage:
    """Past the listed sizes: the whole grid if it can be drawn, or else a window onto it."""
    n, given = origin.n, origin.given
    if n > limits.WHOLE_GRID:
        claim_search()
    columns = np.array(given, np.int32) if given else solution_columns(n, origin.seed)
    if n > limits.WHOLE_GRID or request.args.keys() & {"row", "column", "move"}:
        return WindowPage(read_window(columns), origin)
    return SolutionPage(tuple(columns.tolist()), origin=origin)


@twinned(blueprint, "/solution")
def show() -> SolutionPage | WindowPage | Response:
    if request.args.get("number") == "random":
        return _redirect_to_any(params.size())
    page = _chosen()
    if isinstance(page, WindowPage) and "move" in request.args:
        return redirect(same_view(**page.origin.parameters | page.window.parameters))
    return page


@blueprint.get("/solution.svg")
def picture() -> Response:
    return picture_of(_chosen())


def picture_of(page: SolutionPage | WindowPage) -> Response:
    if page.n > limits.WHOLE_GRID:
        raise Problem(400, _("Boards are offered as SVG up to n=%(most)s.", most=limits.WHOLE_GRID))
    return render_svg("board.svg", columns=page.as_json()["board"])


def _redirect_to_any(n: int) -> Response:
    only = params.page_filter(n)
    claim_if_large(n)
    if only.symmetric and only.total(n, None):
        boards = whole_list(n, only)
        board = tuple(boards[secrets.randbelow(len(boards))].tolist())
    else:
        numbering = require_numbering(n)
        [board] = numbering.boards(secrets.randbelow(numbering.total), 1)
    if only.fundamental:
        board = symmetries(board)[0]
    return redirect(same_view(**address(board, number_of(board, numbering_if_ready(n)), only)))


def _chosen() -> SolutionPage | WindowPage:
    params.at_most_one("number", "board", "seed")
    n = params.size()
    if board := params.read("board", _parse_board):
        return _given(board)
    number, seed = params.number("number"), params.number("seed")
    if n in (2, 3):
        raise no_solution(n)
    if number is None and n > limits.SEARCH:
        return unlisted(Origin(n, seed))
    if seed is not None:
        return _listed(tuple(solution_columns(n, seed).tolist()))
    claim_if_large(n)
    if number is None and (only := params.page_filter(n)).symmetric:
        return _listed(*pager(n, None, only).at(0, 1).boards)
    if number is None or (number == 1 and n <= limits.SEARCH):  # which needs no numbering
        return _listed(*unpack(Search(n, wait_for_kernel=False).take(1)))
    numbering, index = locate(n, number, "number")
    return _listed(*numbering.boards(index, 1))


def _parse_board(text: str) -> Board:
    board = inputs.board(text, params.read("n", inputs.board_size))
    if len(board) > limits.WHOLE_GRID:
        message = _(
            "A board in an address may have up to %(most)s columns. The Check page takes larger "
            "ones.",
            most=limits.WHOLE_GRID,
        )
        raise Problem(400, message, "board")
    return board


def _given(board: Board) -> SolutionPage | WindowPage:
    n = len(board)
    if not is_solution(board):
        queens = list(enumerate(board))
        pairs = conflicts(queens)
        message = sentences(_("This board is not a solution."), *describe_clashes(n, pairs))
        raise Problem(400, message, "board", diagram=with_clashes(n, queens, pairs))
    if n > limits.SEARCH:
        return unlisted(Origin(n, given=board))
    return _listed(board)


def _listed(board: Board) -> SolutionPage:
    n = len(board)
    claim_if_large(n)
    if not (only := params.page_filter(n)).keeps(board):  # that list has no place for this board
        only = ALL
    numbering = numbering_if_ready(n)
    number = number_of(board, numbering)
    if numbering is None:  # then only the first page's boards have a number
        first = pager(n, None, ALL).at(0, page_size(n)).boards
        number = first.index(board) + 1 if board in first else None
    page = SolutionPage(board, number)
    if request.endpoint == "solution.page":  # the twin and the picture have no links
        page.place = ListPosition(board, number, numbering, only)
    return page
