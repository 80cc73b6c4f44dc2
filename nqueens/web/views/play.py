"""/play: place queens, and see how many solutions still contain them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar, NamedTuple

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from nqueens import inputs, limits
from nqueens.board import Board, Clash, Square, conflicts, free_columns
from nqueens.notation import square_name
from nqueens.playing.completion import Survey, find_completion, in_order, survey
from nqueens.web import params
from nqueens.web.diagram import Diagram, describe_clashes, with_clashes
from nqueens.web.lookup import solutions_link
from nqueens.web.paging import Entry, number_of, page_size
from nqueens.web.problems import Field, Problem
from nqueens.web.services import claim_search, numbering_if_ready, search_deadline, services
from nqueens.web.twins import Json, twinned, wants_json
from nqueens.wording.language import _

blueprint = Blueprint("play", __name__)

_QUEENS, _TOGGLE = Field("queens", lambda: _("Queens")), Field("toggle", lambda: _("Square"))
_AFTER = Field("after", lambda: _("After the board"))
_LIGHT_UP_TO = 12  # a few milliseconds for any position
_LIGHT_QUEENS = 30  # a crowded board has thousands of clashes


class Hint(NamedTuple):
    square: Square | None  # None if no one move helps
    remove: bool = False


class Shown(NamedTuple):
    boards: list[Board]
    more: bool
    timed_out: bool


@dataclass(frozen=True)
class PlayPage:
    template: ClassVar = "play.html"

    n: int
    queens: list[Square]
    clashes: list[Clash]
    survey: Survey
    counts: bool
    finished: Entry | None
    hint: Hint | None
    shown: Shown | None

    @property
    def names(self) -> str:
        return _names(self.n, self.queens)

    @property
    def clash_phrases(self) -> list[str]:
        return describe_clashes(self.n, self.clashes)

    @cached_property
    def diagram(self) -> Diagram:
        diagram = with_clashes(self.n, self.queens, self.clashes)
        for row, free in enumerate(free_columns(self.n, self.queens)):
            for column in range(self.n):
                if not free >> column & 1:
                    diagram.marks.setdefault((row, column), "attacked")
        if self.hint and (square := self.hint.square):
            diagram.marks[square] = f"{diagram.marks.get(square, '')} trial".strip()
        return diagram

    @cached_property
    def square_counts(self) -> list[list[int]] | None:
        return self.survey.through.tolist() if self.counts and self.survey.exact else None

    def link(self, **changes: Any) -> str:
        state: dict[str, Any] = {"queens": self.names or None, "counts": 1 if self.counts else None}
        return url_for("play.page", n=self.n, **state | changes)

    def as_json(self) -> Json:
        return {
            "conflicts": self.clashes,
            "completable": self.survey.possible,
            "completion_count": self.survey.found if self.survey.exact else None,
            "square_counts": self.square_counts,
        }


@twinned(blueprint, "/play")
def show() -> PlayPage | Response:
    n = params.size()
    if n > limits.SEARCH:
        message = f"Play goes up to n={limits.SEARCH}. Choose a smaller n."
        raise Problem(400, message, links=[solutions_link(n)])
    queens = params.read(_QUEENS, lambda text: inputs.squares(text, n)) or []
    counts, listing = params.flag("counts"), params.flag("show")
    after = params.read(_AFTER, lambda text: inputs.board(text, n)) or ()
    if toggled := params.read(_TOGGLE, lambda text: inputs.squares(text, n)):
        kept = [queen for queen in queens if queen not in toggled]
        names = _names(n, kept + [square for square in toggled if square not in queens])
        state: dict[str, Any] = {"queens": names or None, "counts": 1 if counts else None}
        return redirect(url_for(request.endpoint or "", n=n, **state))

    if n > _LIGHT_UP_TO or len(queens) > _LIGHT_QUEENS:
        claim_search()
    found = survey(n, queens, services().settings.search_seconds)
    page_only = not wants_json()
    return PlayPage(
        n,
        queens,
        conflicts(queens),
        found,
        counts,
        _finished(n, queens) if found.possible and len(queens) == n else None,
        _hint(n, queens, found) if params.flag("hint") and page_only else None,
        _shown(n, queens, after) if listing and found.possible and page_only else None,
    )


def _names(n: int, queens: Iterable[Square]) -> str:
    """In the order placed, so that a hint can take back the latest mistake."""
    return ",".join(square_name(n, queen) for queen in queens)


def _finished(n: int, queens: list[Square]) -> Entry:
    board = tuple(column for _, column in sorted(queens))
    return Entry(number_of(board, numbering_if_ready(n, wait_for_kernel=True)), board)


def _hint(n: int, queens: list[Square], found: Survey) -> Hint:
    """The square that keeps most solutions, or else a queen whose removal leaves some."""
    if found.possible:
        through = found.through.copy()
        through[[row for row, _ in queens]] = 0
        return Hint(divmod(int(through.argmax()), n) if through.any() else None)
    deadline = search_deadline()
    with suppress(TimeoutError):
        for queen in reversed(queens[: n + 1]):
            if find_completion(n, [other for other in queens if other != queen], deadline):
                return Hint(queen, remove=True)
    return Hint(None)


def _shown(n: int, queens: list[Square], after: Board) -> Shown:
    size, boards, timed_out = page_size(n), [], False
    try:
        for board in islice(in_order(n, queens, after, search_deadline()), size + 1):
            boards.append(board)
    except TimeoutError:
        timed_out = True
    return Shown(boards[:size], len(boards) > size or (timed_out and bool(boards)), timed_out)
