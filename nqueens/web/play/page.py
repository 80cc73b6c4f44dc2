"""Read a Play position from the address, and build the data that /play shows about it."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, ClassVar, TypeAlias

from flask import request, url_for

from nqueens import inputs, limits
from nqueens.board import Board, Clash, Square
from nqueens.errors import InputError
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
from nqueens.web.play import history
from nqueens.web.problems import Link, Problem
from nqueens.web.twins import Json
from nqueens.wording.boards import describe_hint, describe_position, describe_square

Changes: TypeAlias = dict[str, Any]  # to the address; None removes a parameter

RANDOM = "random"
RANDOM_SEEDS = 99_999  # short enough to read out to a class


@dataclass(frozen=True)
class PlayState:
    """What lasts from one move to the next."""

    position: Position
    puzzle: puzzles.Puzzle | None = None
    counts: bool = False
    blocking: bool = False  # whether a click blocks a square instead of placing a queen
    undo: str | None = None  # the changes so far, as `history.py` writes them

    @property
    def parameters(self) -> dict[str, Any]:
        """Those that are None stay out of the address."""
        return {
            "n": self.position.n,
            "puzzle": self.puzzle and self.puzzle.seed,
            **squares_of(self.position),
            "counts": 1 if self.counts else None,
            "mode": "block" if self.blocking else None,
            "undo": self.undo,
        }

    def url(self, endpoint: str = "play.page", **changes: Any) -> str:
        """This address with the changes, which Undo can then reverse."""
        return url_for(endpoint, **history.changed(self.parameters, changes))


def names(n: int, squares: Iterable[Square]) -> str | None:
    """The squares as a parameter, in the order given."""
    return ",".join(square_name(n, square) for square in squares) or None


def squares_of(position: Position) -> Changes:
    n = position.n
    return {"queens": names(n, position.placed), "blocked": names(n, position.blocked)}


def read() -> PlayState:
    n = params.size(limits.SEARCH)
    if n > limits.SEARCH:
        message = _("Play goes up to n=%(most)s. Choose a smaller n.", most=limits.SEARCH)
        raise params.too_large(n, message)
    queens, blocked = params.position(n)
    seed = read_seed(n)
    puzzle = None if seed is None else puzzles.puzzle(n, seed)
    given = puzzle.given if puzzle else ()
    with params.errors_in("blocked"):
        inputs.check_unblocked(n, given, blocked)
    placed = tuple(queen for queen in queens if queen not in given)
    mode = params.choice("mode", ("queen", "block"), "queen")
    position = Position(n, placed, tuple(blocked), given)
    undo = request.args.get("undo") or None
    return PlayState(position, puzzle, params.flag("counts"), mode == "block", undo)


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
    try:
        puzzles.check_size(n)
    except InputError as error:
        nearest = min(puzzles.SIZES, key=lambda size: abs(size - n))
        url = url_for("play.page", n=nearest, puzzle=RANDOM)
        link = Link(_("A puzzle for n=%(n)s", n=nearest), url)
        raise Problem(400, str(error), links=[link]) from None


@dataclass(frozen=True)
class Cell:
    name: str
    label: str  # what a screen reader hears
    count: int | None  # of the solutions that a queen here would leave
    fixed: bool  # whether a click does nothing

    @property
    def digits(self) -> str:
        return _abbreviated(self.count, exact_below=10_000)

    @property
    def fewer_digits(self) -> str:
        """For a narrow square."""
        return _abbreviated(self.count, exact_below=1000)

    @property
    def is_abbreviated(self) -> bool:
        return self.count is not None and self.fewer_digits != str(self.count)


@dataclass(frozen=True)
class PlayBoard:
    diagram: Diagram
    cells: dict[Square, Cell]
    legend: list[surveys.Band]

    @property
    def most_digits(self) -> int:
        """How many a narrow square needs room for."""
        return max(len(cell.fewer_digits.replace(".", "")) for cell in self.cells.values())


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


@dataclass(frozen=True)
class Remaining:
    """The list of a position's solutions."""

    state: PlayState
    position: Position  # in a puzzle, only the fixed queens
    survey: Survey
    page: Page

    @property
    def numbers(self) -> range | None:
        """The boards' places in this list, from 1."""
        if (start := self.page.start) is None:
            return None
        return range(start + 1, start + 1 + len(self.page.boards))

    @property
    def squares(self) -> dict[str, str | None]:
        """The position, as /download and the commands take it."""
        n = self.position.n
        return {
            "queens": names(n, self.position.queens),
            "blocked": names(n, self.position.blocked),
        }

    @property
    def downloads(self) -> list[Link]:
        if not self.survey.exact or self.survey.found > POSITION_DOWNLOAD:
            return []
        position: dict[str, Any] = {"n": self.position.n, **self.squares}
        return [
            Link(FORMATS[name].title(), url_for("download.file", **position, format=name))
            for name in FORMATS
        ]

    @property
    def command(self) -> str:
        return solve_command(self.position.n, **self.squares)

    def url(self, way: str, edge: Board | None) -> str | None:
        """The page "before" or "after" that board."""
        if edge is None:
            return None
        return self.state.url(show=1, **{way: column_list(edge)}, _anchor="solutions")


@dataclass(frozen=True)
class PlayPage:
    template: ClassVar = "play.html"
    random_seeds: ClassVar = RANDOM_SEEDS
    describe_hint: ClassVar = staticmethod(describe_hint)

    state: PlayState
    survey: Survey
    clashes: list[Clash]
    next_seed: int | str = RANDOM  # of the puzzle to offer
    number: int | None = None  # of the solution that the queens make, among all solutions
    hint: hints.Hint | None = None
    remaining: Remaining | None = None
    pending: bool = False  # whether the survey has to wait until the server has started

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def n(self) -> int:
        return self.position.n

    @property
    def clash_sentences(self) -> list[str]:
        return describe_clashes(self.n, self.clashes)

    @property
    def hides_verdict(self) -> bool:
        """A verdict on each move would give a puzzle away, so it waits to be asked for."""
        asked = self.state.counts or self.hint or self.remaining
        return bool(self.state.puzzle and not asked and self.position.open_squares())

    @property
    def has_puzzles(self) -> bool:
        return self.n in puzzles.SIZES

    @property
    def shows_counts(self) -> bool:
        return self.state.counts and self.survey.exact

    @property
    def board(self) -> PlayBoard:
        drawn, open_squares = (
            diagram(self.position, self.clashes),
            set(self.position.open_squares()),
        )
        counted = open_squares if self.shows_counts else ()
        counts = {square: int(self.survey.through[square]) for square in counted}
        bands, hinted = surveys.bands(counts.values()), self._hinted_squares()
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
            name = square_name(self.n, square)
            fixed = "given" in marks or ("blocked" in marks and not self.state.blocking)
            cells[square] = Cell(name, describe_square(name, marks, count), count, fixed)
        return PlayBoard(drawn, cells, sorted(set(bands.values())))

    @property
    def label_patterns(self) -> dict[str, str]:
        """For the script, which names a square as soon as it is clicked."""
        return {mark: describe_square("{}", [mark]) for mark in ("queen", "blocked")}

    @property
    def hint_link(self) -> Link | None:
        """A link that follows the hint, if that is more than a click's work."""
        match self.hint:
            case hints.TakeBack(queens) if len(queens) > 1:
                text, position = _("Take them back"), self.position.with_queens_toggled(queens)
            case hints.Unblock(squares):
                text, position = _("Unblock"), self.position.with_blocks_toggled(squares)
            case _:
                return None
        return Link(text, self.state.url(**squares_of(position)))

    @property
    def undo_changes(self) -> Changes | None:
        return history.undone(self.state.parameters)

    @property
    def next_puzzle(self) -> Changes:
        cleared = dict.fromkeys(["queens", "blocked", "counts", "mode"])
        return {"puzzle": self.next_seed, **cleared}

    def as_json(self) -> Json:
        return {
            "conflicts": self.clashes,
            "completable": self.survey.possible,
            "completion_count": self.survey.total,
            "square_counts": self.survey.through.tolist() if self.shows_counts else None,
            "given": self.position.given,
        }

    def _hinted_squares(self) -> Sequence[Square]:
        match self.hint:
            case hints.PlaceQueen(square):
                return [square]
            case hints.TakeBack(squares) | hints.Unblock(squares):
                return squares
        return []
