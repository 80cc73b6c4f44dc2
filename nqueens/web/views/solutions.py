"""/solutions: every solution for an n, a page at a time."""

from dataclasses import dataclass
from typing import ClassVar

from flask import Blueprint, Response, jsonify, request

from nqueens import inputs, limits
from nqueens.board import Board
from nqueens.counting import published
from nqueens.counting.numbering import Numbering
from nqueens.solving.exports import FORMATS
from nqueens.solving.fundamental import fundamental_total
from nqueens.solving.symmetry import symmetries
from nqueens.web import paging, params
from nqueens.web.counts import CountPage, count_page
from nqueens.web.lookup import locate, solutions_link
from nqueens.web.problems import Field, Problem
from nqueens.web.services import claim_if_large, numbering_if_ready, search_deadline
from nqueens.web.twins import Json, Result, same_view, twinned, wants_json
from nqueens.web.views.solution import made_to_order
from nqueens.wording.language import _

blueprint = Blueprint("solutions", __name__)

_FROM = Field("from", lambda: _("Solution number"))
_AFTER, _BEFORE = (
    Field("after", lambda: _("After the board")),
    Field("before", lambda: _("Before the board")),
)


@dataclass(frozen=True)
class SolutionsPage:
    template: ClassVar = "solutions.html"
    formats: ClassVar = FORMATS

    n: int
    fundamental: bool
    stretch: paging.Stretch
    all_total: int | None
    counting: CountPage | None

    @property
    def total(self) -> int | None:
        """How many boards this view has in all."""
        if self.all_total is None or not self.fundamental:
            return self.all_total
        return fundamental_total(self.n, self.all_total)

    @property
    def class_sizes(self) -> list[int]:
        return [len(symmetries(entry.board)) for entry in self.stretch.entries]

    def link(self, relation: str) -> str | None:
        if (address := self.stretch.links.get(relation)) is None:
            return None
        return same_view(n=self.n, fundamental=1 if self.fundamental else None, **address)

    def as_json(self) -> Json:
        solutions = [entry._asdict() for entry in self.stretch.entries]
        if self.fundamental:
            for solution, size in zip(solutions, self.class_sizes, strict=True):
                solution["class_size"] = size
        return {
            "n": self.n,
            "total": self.total,
            "published_total": None if self.fundamental else str(published.TOTALS[self.n]),
            "solutions": solutions,
            "next": self.link("next"),
        }


@twinned(blueprint, "/solutions", "/")
def show() -> Result | Response:
    n, fundamental = params.size(), params.flag("fundamental")
    params.at_most_one("from", "after", "before")
    if fundamental and n > limits.FUNDAMENTAL_ON_PAGE:
        raise Problem(
            400,
            f"Fundamental solutions are shown up to n={limits.FUNDAMENTAL_ON_PAGE}. In a terminal, "
            f"“nqueens solve N --fundamental” lists them up to n={limits.SEARCH}.",
            links=[solutions_link(n)],
        )
    if n > limits.SEARCH:
        return _only_one(n)
    number = params.number(_FROM)
    after = params.read(_AFTER, lambda text: inputs.board(text, n))
    before = params.read(_BEFORE, lambda text: inputs.board(text, n))
    claim_if_large(n)

    numbering: Numbering | None
    if number is None or number == 1:
        numbering, index = numbering_if_ready(n), 0
    else:
        numbering, index = locate(n, number, _FROM)
    stretch = _stretch(n, fundamental, numbering, index, before or after or (), bool(before))
    countable = numbering is None and n <= limits.COUNT_ON_PAGE
    return SolutionsPage(
        n,
        fundamental,
        stretch,
        None if numbering is None else numbering.total,
        count_page(n) if countable else None,
    )


def _only_one(n: int) -> Result | Response:
    """Past the listed sizes, the page is that of one solution, and the twin a list of one."""
    if any(field.name in request.args for field in (_FROM, _AFTER, _BEFORE)):
        message = f"Solutions are listed in order up to n={limits.SEARCH}. Above it there is one."
        raise Problem(400, message, links=[solutions_link(n)])
    page = made_to_order(n)
    if not wants_json():
        return page
    only = {"number": None, "board": page.as_json()["board"]}
    return jsonify(n=n, total=None, published_total=None, solutions=[only], next=None)


def _stretch(
    n: int,
    fundamental: bool,
    numbering: Numbering | None,
    index: int,
    start: Board,
    backwards: bool,
) -> paging.Stretch:
    if fundamental:
        if numbering and index:
            start = numbering.boards(index - 1, 1)[0]
        return paging.fundamental(n, start, backwards, numbering)
    if numbering is None:
        return paging.searched(n, start, backwards, search_deadline())
    if start:
        return paging.numbered_beside(numbering, start, backwards)
    return paging.numbered(numbering, index)
