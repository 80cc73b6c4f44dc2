"""/solutions: every solution for an n, a page at a time. /solutions.svg is that page's picture."""

import re
from functools import lru_cache
from itertools import product
from typing import Any, ClassVar, NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, jsonify, request
from werkzeug import Response

from nqueens import limits
from nqueens.board import Board, Square, free_columns
from nqueens.counting import published
from nqueens.counting.numbering import Numbering
from nqueens.language import _, sentences
from nqueens.notation import column_list
from nqueens.solving.exports import FORMATS, largest_download
from nqueens.solving.paging import Page, end_of, page_size
from nqueens.solving.symmetry import Filter, symmetries
from nqueens.web import params
from nqueens.web.counts import CountPage
from nqueens.web.diagram import Diagram, render_svg
from nqueens.web.params import address, locate, number_of, pager, solve_command
from nqueens.web.services import claim_if_large, numbering_if_ready
from nqueens.web.solution import Origin, SolutionPage, WindowPage, picture_of, unlisted
from nqueens.web.twins import Json, Twinned, render, same_view, twinned, wants_json
from nqueens.wording.boards import describe_queens

blueprint = Blueprint("solutions", __name__)

_BOTH = Filter(fundamental=True, symmetric=True)


class Entry(NamedTuple):
    number: int | None
    board: Board

    @property
    def class_size(self) -> int:
        return len(symmetries(self.board))


class SolutionsPage:
    template: ClassVar = "solutions.html"
    formats: ClassVar = FORMATS

    def __init__(
        self, n: int, only: Filter, numbering: Numbering | None, page: Page, backwards: bool
    ) -> None:
        self.n, self.only, self.backwards = n, only, backwards
        self.timed_out = page.timed_out
        self.is_numbered = numbering is not None  # whether a board's number can lead back to it
        self.total = only.total(n, numbering.total if numbering else None)  # of this list, if known
        self.start = page.start  # how many of the list's boards come earlier, if that is known
        if only and page.start is None and page.boards:
            self.start = only.index(page.boards[0])
        if self.start is None and self.total and page.after is None:  # the last page
            self.start = self.total - len(page.boards)
        self.entries = _entries(page, numbering, only)
        self.links = self._paging_links(page)
        self.is_whole = not self.links and not page.timed_out  # the list fits on this page
        self.filters = self._useful_filters()
        offers_count = numbering is None and n <= limits.COUNT_ON_PAGE and not only.symmetric
        self.counting = CountPage(n) if offers_count else None
        self.command = solve_command(n, only) if n > largest_download(only) else None

    def _paging_links(self, page: Page) -> dict[str, str]:
        """By number where the list is numbered, and otherwise by board."""
        starts: dict[str, dict[str, Any]] = {"first": {}}
        if self.only or self.total is None or page.start is None:
            starts["prev"] = {"before": column_list(page.before or ())}
            starts["next"] = {"after": column_list(page.after or ())}
            starts["last"] = {"before": column_list(end_of(self.n))}
        else:
            size = page_size(self.n)
            starts["prev"] = {"from": max(page.start - size, 0) + 1}
            starts["next"] = {"from": page.start + len(page.boards) + 1}
            starts["last"] = {"from": (self.total - 1) // size * size + 1}
        return {
            relation: same_view(n=self.n, **self.only.parameters, **start)
            for relation, start in starts.items()
            if (page.before if relation in ("first", "prev") else page.after)
        }

    def _useful_filters(self) -> list[str]:
        """Those that are on, or that would hide a board."""
        useful = []
        for name in params.offered_filter(self.n, _BOTH).parameters:
            kept = (Filter(**{name: True}).keeps(entry.board) for entry in self.entries)
            if name in self.only.parameters or not self.is_whole or not all(kept):
                useful.append(name)
        return useful

    @property
    def span(self) -> tuple[int, int] | None:
        """The places in this list of the page's first and last boards, if they are known."""
        if self.start is None or not self.entries:
            return None
        return self.start + 1, self.start + len(self.entries)

    @property
    def picture_name(self) -> str:
        """Such as queens-12-symmetric-49-to-80-of-80."""
        name = "-".join(["queens", str(self.n), *self.only.parameters])
        if self.is_whole:
            return name
        if self.span is None:
            return f"{name}-part-from-{'-'.join(map(str, self.entries[0].board))}"
        name += "-{}-to-{}".format(*self.span)
        return f"{name}-of-{self.total}" if self.total else name

    @property
    def answer(self) -> tuple[str, ...]:
        """LeetCode's answer, if the page has every solution."""
        if self.only or not self.is_whole:
            return ()
        return _leetcode_pieces(tuple(entry.board for entry in self.entries))

    def with_one_queen(self, queen: Square) -> Diagram:
        """What it attacks, and where other queens could go, show why this size has no solution."""
        free = free_columns(self.n, [queen])
        marks = {
            (row, column): "ghost" if free[row] >> column & 1 else "attacked"
            for row, column in product(range(self.n), range(self.n))
        }
        return Diagram(self.n, describe_queens(self.n, [queen]), marks | {queen: "queen"})

    def query(self, entry: Entry) -> str:
        """For a board's own page."""
        number = entry.number if self.is_numbered else None
        return urlencode(address(entry.board, number, self.only), safe=",")

    def as_json(self) -> Json:
        keys = [*Entry._fields, "class_size"] if self.only.fundamental else Entry._fields
        return {
            "n": self.n,
            "total": self.total,
            "published_total": None if self.only else str(published.TOTALS[self.n]),
            "solutions": [{key: getattr(entry, key) for key in keys} for entry in self.entries],
            "next": self.links.get("next"),
        }


@twinned(blueprint, "/solutions", "/")
def show() -> Twinned | Response:
    n, only = params.size(), params.any_filter()
    if refusal := params.filter_refusal(n, only):
        if wants_json():
            raise refusal
        # Someone who steps past a filter's limit still gets boards, and is told why they differ.
        remark = sentences(_("n=%(n)s is too large for your filter.", n=n), refusal.message)
        return render(_requested(n, params.offered_filter(n, only)), refusal.status, remark)
    page = _requested(n, only)
    if isinstance(page, SolutionsPage) or not wants_json():
        return page
    alone = {"number": None, "board": page.as_json()["board"]}
    return jsonify(n=page.n, total=None, published_total=None, solutions=[alone], next=None)


@blueprint.get("/solutions.svg")
def picture() -> Response:
    n = params.size()
    page = _requested(n, params.page_filter(n))
    if isinstance(page, SolutionsPage):
        return render_svg("solutions.svg", for_slides=True, page=page)
    return picture_of(page)


def _requested(n: int, only: Filter) -> SolutionsPage | SolutionPage | WindowPage:
    params.at_most_one("from", "after", "before")
    if n > limits.SEARCH:
        return _only_one(n)
    number = params.number("from")
    edge, backwards = params.edge(n)
    claim_if_large(n)

    numbering: Numbering | None
    if number is None or number == 1:
        numbering, index = numbering_if_ready(n), 0
    else:
        numbering, index = locate(n, number, "from")
    if only and numbering and index:  # numbers count among all the solutions
        [edge] = numbering.boards(index - 1, 1)
    solutions, size = pager(n, numbering, only), page_size(n)
    if backwards and edge == end_of(n):
        size = _last_page_size(n, only, numbering)
    page = solutions.beside(edge, size, backwards=backwards) if edge else solutions.at(index, size)
    return SolutionsPage(n, only, numbering, page, backwards)


@lru_cache(maxsize=8)  # the front page asks on every visit
def _leetcode_pieces(boards: tuple[Board, ...]) -> tuple[str, ...]:
    """The answer, cut after each board, which is where its lines may break."""
    text = ",".join(map(FORMATS["leetcode"].board, boards))
    return tuple(re.split(r"(?<=\],)", f"[{text}]"))


def _last_page_size(n: int, only: Filter, numbering: Numbering | None) -> int:
    """What the full pages leave over, so that Last is the page that Next reaches."""
    total = only.total(n, numbering.total if numbering else published.TOTALS[n])
    return (total or 0) % page_size(n) or page_size(n)


def _entries(page: Page, numbering: Numbering | None, only: Filter) -> list[Entry]:
    if only:
        return [Entry(number_of(one, numbering), one) for one in page.boards]
    if page.start is None:
        return [Entry(None, board) for board in page.boards]
    return [Entry(number, board) for number, board in enumerate(page.boards, page.start + 1)]


def _only_one(n: int) -> SolutionPage | WindowPage:
    """Past the listed sizes, the page is that of one solution, and the twin a list of one."""
    if request.args.keys() & {"from", "after", "before"}:
        message = _(
            "Solutions are listed in order up to n=%(most)s. For a larger n, only one is shown.",
            most=limits.SEARCH,
        )
        raise params.too_large(n, message)
    return unlisted(Origin(n, params.number("seed")))
