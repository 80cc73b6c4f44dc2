"""Read a Play position from the address, and build the data that /play shows about it."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, ClassVar, TypeAlias

import numpy as np
from flask import request, url_for

from nqueens import inputs, limits
from nqueens.board import Board, Clash, Square, conflicts
from nqueens.language import _
from nqueens.notation import column_list, square_name
from nqueens.playing import hints, puzzles, surveys
from nqueens.playing.position import Position
from nqueens.playing.surveys import Survey
from nqueens.solving.exports import FORMATS, POSITION_DOWNLOAD
from nqueens.solving.paging import Page
from nqueens.web import params
from nqueens.web.diagram import Diagram, describe_clashes, with_clashes
from nqueens.web.params import solve_command
from nqueens.web.problems import Link, Problem
from nqueens.web.sizes import asked_size
from nqueens.web.twins import Json
from nqueens.wording.boards import describe_hint, describe_position, describe_square

Parameters: TypeAlias = dict[str, Any]  # of an address; those that are None stay out of it

RANDOM = "random"
RANDOM_SEEDS = 99_999  # short enough to read out to a class


class PlayState:
    """What lasts from one move to the next, as the request's address gives it."""

    def __init__(self) -> None:
        n = params.size(limits.SEARCH)
        if n > limits.SEARCH:
            message = _("Play goes up to n=%(most)s. Choose a smaller n.", most=limits.SEARCH)
            raise params.too_large(n, message)
        queens, blocked = params.position(n)
        seed = read_seed(n)
        self.puzzle = None if seed is None else puzzles.puzzle(n, seed)
        given = self.puzzle.given if self.puzzle else ()
        with params.errors_in("blocked"):
            inputs.check_unblocked(n, given, blocked)
        placed = tuple(queen for queen in queens if queen not in given)
        self.position = Position(n, placed, tuple(blocked), given)
        self.blocking = params.choice("mode", ("queen", "block"), "queen") == "block"
        self.counts = params.flag("counts")
        self.parameters: Parameters = {
            "n": n,
            "asked": asked_size(n),
            "puzzle": seed,
            **squares_of(self.position),
            "counts": 1 if self.counts else None,
            "mode": "block" if self.blocking else None,
        }

    def url(self, endpoint: str = "play.page", **changes: Any) -> str:
        """This address with the changes."""
        return url_for(endpoint, **self.parameters | changes)


def names(n: int, squares: Iterable[Square]) -> str | None:
    """The squares as a parameter, in the order given."""
    return ",".join(square_name(n, square) for square in squares) or None


def squares_of(position: Position) -> Parameters:
    n = position.n
    return {"queens": names(n, position.placed), "blocked": names(n, position.blocked)}


def wants_any_puzzle() -> bool:
    return request.args.get("puzzle", "").strip().lower() == RANDOM


def read_seed(n: int) -> int | None:
    """The puzzle's seed, or None if the address names no puzzle."""
    seed = random_seed() if wants_any_puzzle() else params.number("puzzle", optional=True)
    if seed is not None:
        require_puzzles(n)
    return seed


def random_seed() -> int:
    return 1 + secrets.randbelow(RANDOM_SEEDS)


def require_puzzles(n: int) -> None:
    if n not in puzzles.SIZES:
        message = _(
            "There are puzzles for n=%(least)s to %(most)s, but not for n=%(n)s.",
            least=puzzles.SIZES[0],
            most=puzzles.SIZES[-1],
            n=n,
        )
        nearest = min(puzzles.SIZES, key=lambda size: abs(size - n))
        url = url_for("play.page", n=nearest, puzzle=RANDOM)
        link = Link(_("A puzzle for n=%(n)s", n=nearest), url)
        raise Problem(400, message, links=[link])


class Cell:
    """A square's button. `count` is how many solutions a queen here would leave."""

    def __init__(self, name: str, marks: list[str], count: int | None, blocking: bool) -> None:
        self.name, self.count = name, count
        self.label = describe_square(name, marks, count)  # what a screen reader hears
        self.fixed = "given" in marks or ("blocked" in marks and not blocking)  # it ignores clicks
        self.digits = _abbreviated(count, exact_below=10_000)
        self.fewer_digits = _abbreviated(count, exact_below=1000)  # for a narrow square
        self.is_abbreviated = count is not None and self.fewer_digits != str(count)


def diagram(position: Position, clashes: Sequence[Clash] = ()) -> Diagram:
    """The queens, their clashes and the blocks, with none of the help that a player gets."""
    drawn = with_clashes(position.n, position.queens, clashes)
    drawn.marks.update(dict.fromkeys(position.blocked, "blocked"))
    for queen in position.given:
        drawn.marks[queen] += " given"
    return replace(drawn, label=describe_position(position))


def _abbreviated(count: int | None, exact_below: int) -> str:
    """Such as 1.7k or 436k, rounded down."""
    if count is None:
        return ""
    if count < exact_below:
        return str(count)
    unit, suffix = (1000, "k") if count < 1_000_000 else (1_000_000, "M")
    if count < 10 * unit:
        return f"{10 * count // unit / 10}{suffix}"
    return f"{count // unit}{suffix}"


class Remaining:
    """A page of the position's solutions. In a puzzle, the position is only the fixed queens."""

    def __init__(self, state: PlayState, position: Position, survey: Survey, page: Page) -> None:
        self.state, self.position, self.survey, self.page = state, position, survey, page
        n, start = position.n, page.start
        self.numbers = None if start is None else range(start + 1, start + 1 + len(page.boards))
        squares: Parameters = squares_of(position) | {"queens": names(n, position.queens)}
        self.command = solve_command(n, **squares)
        self.downloads = [
            Link(FORMATS[name].title(), url_for("download.file", n=n, **squares, format=name))
            for name in FORMATS
            if survey.exact and survey.found <= POSITION_DOWNLOAD
        ]

    def url(self, way: str, edge: Board | None) -> str | None:
        """The page "before" or "after" that board."""
        if edge is None:
            return None
        return self.state.url(show=1, **{way: column_list(edge)}, _anchor="solutions")


class PlayPage:
    """The view adds what it is asked for. With no survey, the count is `pending`."""

    template: ClassVar = "play.html"
    random_seeds: ClassVar = RANDOM_SEEDS
    describe_hint: ClassVar = staticmethod(describe_hint)

    def __init__(self, state: PlayState, survey: Survey | None) -> None:
        self.state, self.position = state, state.position
        self.n = n = state.position.n
        self.pending = survey is None
        self.survey = survey or Survey(np.zeros((n, n), np.int64), exact=False)
        self.shows_counts = state.counts and self.survey.exact
        self.clashes = conflicts(self.position.queens)
        self.clash_sentences = describe_clashes(n, self.clashes)
        self.has_puzzles = n in puzzles.SIZES
        # The script uses these to name a square as soon as it is clicked.
        self.label_patterns = {mark: describe_square("{}", [mark]) for mark in ("queen", "blocked")}
        self.next_seed: int | str = RANDOM  # of the puzzle to offer
        self.number: int | None = None  # of the solution that the queens make, among all solutions
        self.hint: hints.Hint | None = None
        self.remaining: Remaining | None = None

    @property
    def hides_verdict(self) -> bool:
        """A verdict on each move would give a puzzle away, so it waits to be asked for."""
        asked = self.state.counts or self.hint or self.remaining
        return bool(self.state.puzzle and not asked and self.position.open_squares())

    def board(self) -> tuple[Diagram, dict[Square, Cell], list[surveys.Band]]:
        """The drawing, each square's button, and the legend of the counts."""
        drawn = diagram(self.position, self.clashes)
        open_squares = set(self.position.open_squares())
        counted = open_squares if self.shows_counts else ()
        counts = {square: int(self.survey.through[square]) for square in counted}
        bands, hinted = surveys.bands(counts.values()), self.hint.squares if self.hint else ()
        cells = {}
        for square in product(range(self.n), range(self.n)):
            marks, count = drawn.marks.get(square, "").split(), counts.get(square)
            if not marks and square not in open_squares:
                marks.append("attacked")
            if count is not None:
                marks.append(f"tint-{bands[count].tint}")
            if square in hinted:
                marks.append("trial")
            drawn.marks[square] = " ".join(marks)
            cells[square] = Cell(square_name(self.n, square), marks, count, self.state.blocking)
        return drawn, cells, sorted(set(bands.values()))

    @property
    def hint_link(self) -> Link | None:
        """A link that follows the hint, if that is more than a click's work."""
        match self.hint:
            case hints.Hint("take-back", queens) if len(queens) > 1:
                text, position = _("Take them back"), self.position.with_queens_toggled(queens)
            case hints.Hint("unblock", squares):
                text, position = _("Unblock"), self.position.with_blocks_toggled(squares)
            case _:
                return None
        return Link(text, self.state.url(**squares_of(position)))

    def as_json(self) -> Json:
        return {
            "conflicts": self.clashes,
            "completable": self.survey.possible,
            "completion_count": self.survey.total,
            "square_counts": self.survey.through.tolist() if self.shows_counts else None,
            "given": self.position.given,
        }
