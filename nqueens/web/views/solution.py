"""/solution: one board, chosen by its number, by its columns, or by a seed."""

import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from flask import Blueprint, current_app, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from nqueens import inputs, limits
from nqueens.board import Board, conflicts, is_solution, unpack
from nqueens.counting.numbering import Numbering
from nqueens.errors import InputError
from nqueens.notation import column_list, square_names
from nqueens.solving.exports import FORMATS
from nqueens.solving.search import Search
from nqueens.solving.single import Columns, solution_columns
from nqueens.solving.symmetry import named_images
from nqueens.web import params
from nqueens.web.diagram import describe_clashes, with_clashes
from nqueens.web.lookup import locate, no_solution, require_numbering
from nqueens.web.paging import number_of
from nqueens.web.problems import Field, Problem
from nqueens.web.services import claim_if_large, claim_search, numbering_if_ready, search_deadline
from nqueens.web.twins import Json, same_view, twinned
from nqueens.web.window import Window, read_window
from nqueens.wording.language import _

blueprint = Blueprint("solution", __name__)

_NUMBER, _BOARD = (
    Field("number", lambda: _("Solution number")),
    Field("board", lambda: _("Columns")),
)


@dataclass(frozen=True)
class Origin:
    """How a board that has no place in a list was made."""

    seed: int | None

    @property
    def next_seed(self) -> int:
        return (self.seed or 0) + 1


@dataclass(frozen=True)
class SolutionPage:
    template: ClassVar = "solution.html"

    board: Board
    number: int | None = None
    total: int | None = None
    previous: str | None = None
    next: str | None = None
    origin: Origin | None = None

    @property
    def n(self) -> int:
        return len(self.board)

    @property
    def images(self) -> dict[Board, str]:
        return named_images(self.board)

    @property
    def notations(self) -> dict[str, str]:
        return {
            "LeetCode rows": FORMATS["leetcode"].board(self.board),
            "Columns, from 0": column_list(self.board),
            "Squares": ", ".join(square_names(self.n, enumerate(self.board))),
            "FEN": FORMATS["fen"].board(self.board),
        }

    def as_json(self) -> Json:
        return {"n": self.n, "number": self.number, "board": self.board}


@dataclass(frozen=True)
class LargePage:
    template: ClassVar = "large.html"

    columns: Columns
    origin: Origin
    window: Window

    @property
    def n(self) -> int:
        return len(self.columns)

    def as_json(self) -> Json:
        return {"n": self.n, "number": None, "board": self.columns.tolist()}


@twinned(blueprint, "/solution")
def show() -> SolutionPage | LargePage | Response:
    if request.args.get("number") == "random":
        n = params.size()
        if not (total := require_numbering(n).total):
            raise no_solution(n)
        return redirect(same_view(n=n, number=secrets.randbelow(total) + 1))
    return _chosen()


@blueprint.get("/solution.svg")
def picture() -> Response:
    page = _chosen()
    if isinstance(page, LargePage):
        raise Problem(400, f"Boards are offered as SVG up to n={limits.WHOLE_GRID}.")
    drawing = Path(current_app.static_folder or "", "queen.svg").read_text("utf-8")
    queen = drawing[drawing.index("<g") : drawing.rindex("</svg>")]
    response = make_response(render_template("board.svg", columns=page.board, queen=queen))
    response.mimetype = "image/svg+xml"
    return response


def _chosen() -> SolutionPage | LargePage:
    params.at_most_one("number", "board", "seed")
    n = params.size()
    if board := params.read(_BOARD, _parse_board):
        return _given(board)
    number = params.number(_NUMBER)
    if number is None and (n > limits.SEARCH or "seed" in request.args):
        return made_to_order(n)
    claim_if_large(n)
    if number in (None, 1) and n not in (2, 3) and n <= limits.SEARCH:  # needs no numbering
        [first] = unpack(Search(n, wait_for_kernel=False).take(1))
        return _listed(first, numbering_if_ready(n), 1)
    numbering, index = locate(n, 1 if number is None else number, _NUMBER)
    return _listed(numbering.boards(index, 1)[0], numbering, index + 1)


def made_to_order(n: int) -> SolutionPage | LargePage:
    """The constructed solution, or the one from this request's seed."""
    origin = Origin(params.number(params.SEED))
    if n in (2, 3):
        raise no_solution(n)
    if n > limits.WHOLE_GRID:
        claim_search()
        columns = solution_columns(n, origin.seed)
        return LargePage(columns, origin, read_window(columns))
    board = tuple(solution_columns(n, origin.seed).tolist())
    return SolutionPage(board, origin=origin) if n > limits.SEARCH else _given(board)


def _parse_board(text: str) -> Board:
    board = inputs.board(text, params.read(params.SIZE, inputs.board_size))
    if len(board) > limits.WHOLE_GRID:
        raise InputError(
            f"A board in an address may have up to {limits.WHOLE_GRID} columns. The Check page "
            "takes larger ones."
        )
    return board


def _given(board: Board) -> SolutionPage:
    n = len(board)
    if not is_solution(board):
        queens = list(enumerate(board))
        pairs = conflicts(queens)
        message = f"This board is not a solution: {' '.join(describe_clashes(n, pairs))}"
        raise Problem(400, message, _BOARD, diagram=with_clashes(n, queens, pairs))
    if n > limits.SEARCH:
        return SolutionPage(board)
    claim_if_large(n)
    numbering = numbering_if_ready(n)
    return _listed(board, numbering, number_of(board, numbering))


def _listed(board: Board, numbering: Numbering | None, number: int | None) -> SolutionPage:
    """The board with its place among all the solutions."""
    if numbering is None or number is None:
        before, after = (_neighbour(board, backwards) for backwards in (True, False))
        return SolutionPage(board, number, None, before, after)
    before, after = (
        url_for("solution.page", n=len(board), number=other)
        if 1 <= other <= numbering.total
        else None
        for other in (number - 1, number + 1)
    )
    return SolutionPage(board, number, numbering.total, before, after)


def _neighbour(board: Board, backwards: bool) -> str | None:
    n = len(board)
    search = Search(n, board, backwards=backwards, wait_for_kernel=False)
    if found := unpack(search.take(1, search_deadline())):
        return url_for("solution.page", board=column_list(found[0]))
    if search.finished:
        return None
    onward: dict[str, Any] = {"before" if backwards else "after": column_list(search.position)}
    return url_for("solutions.page", n=n, **onward)  # which can carry on the search
