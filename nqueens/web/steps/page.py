"""The data that /steps shows for one step: the board, the code, the tour and the costs."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import product
from typing import Any, ClassVar, NamedTuple, cast

import pygments
from flask import get_template_attribute, request, url_for
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, Operator, String, Text, is_token_subtype

from nqueens import language
from nqueens.board import Square
from nqueens.tracing import lesson
from nqueens.tracing.lesson import LARGEST, trace_of
from nqueens.tracing.methods import DEFAULT, METHODS
from nqueens.tracing.methods.bitmask import Masks
from nqueens.tracing.methods.forward import FreeSquares
from nqueens.tracing.methods.min_conflicts import Attackers, Repair
from nqueens.tracing.methods.scan import Scan
from nqueens.tracing.searches import SearchTrace
from nqueens.tracing.trace import Jump, Listing, Method, State, Trace
from nqueens.web.diagram import Diagram
from nqueens.web.params import CODES, DEFAULT_CODE
from nqueens.web.steps.pictures import ClashPlot, Point, TreePicture, tree_picture
from nqueens.web.templating import drawn_once
from nqueens.web.twins import Json
from nqueens.wording.steps import (
    about_methods,
    about_tour,
    describe_backtrack,
    describe_position,
    describe_step,
    describe_untried,
)

# All else stays plain, which keeps both the colours and the page's elements few.
_COLOURED = Keyword, Operator.Word, Name.Function, Name.Class, Number, String, Comment
_SOLUTIONS_SHOWN = 8
_LEFT, _RIGHT, _TOP, _BOTTOM = 8, 216, 16, 176  # of the curves; their names are to the right


class Place(NamedTuple):
    n: int
    method: str
    jumps: tuple[Jump, ...] = ()  # from the first step


TOUR = [  # in the order of `about_tour`
    Place(4, "scan"),
    Place(4, "scan", ("backtrack", "prev")),
    Place(4, "scan", ("solution",)),
    Place(4, "sets", ("solution",)),
    Place(4, "bitmask", ("solution",)),
    Place(8, "scan", ("solution",)),
    Place(LARGEST, "mrv", ("solution",)),
]


class LessonAddress(NamedTuple):
    n: int
    method: Method
    seed: int
    code: str
    tour: int | None = None  # the stop that the visitor has reached, from 1
    asked: int | None = None  # a larger n, which the other tabs keep

    @property
    def parameters(self) -> dict[str, Any]:
        """None for each that needn't be said."""
        return {
            "n": self.n,
            "asked": self.asked,
            "method": None if self.method is DEFAULT and not self.tour else self.method.name,
            "seed": self.seed if self.method.seeded else None,
            "code": None if self.code == DEFAULT_CODE else self.code,
            "tour": self.tour,
        }

    @property
    def usual_step(self) -> int:
        """The step that is shown if the address names none."""
        if self.tour and (place := TOUR[self.tour - 1])[:2] == (self.n, self.method.name):
            return trace_of(self.method, self.n).after(1, place.jumps)
        return 1

    @property
    def after_the_tour(self) -> "LessonAddress":
        """The tour ends where it began, on a board that is small enough to follow."""
        return LessonAddress(TOUR[0].n, METHODS[TOUR[0].method], self.seed, self.code)

    @property
    def n_elsewhere(self) -> int:
        """For the other tabs. The tour's largest board is the tour's choice, not the user's."""
        if self.tour == len(TOUR) and self.n == TOUR[-1].n:
            return self.asked or self.after_the_tour.n
        return self.asked or self.n

    def url(self, step: int | None = None) -> str:
        return url_for("steps.page", **self.parameters, step=step)


def _diagram(state: State, lifted: list[Square]) -> Diagram:
    step = state.step
    marks = dict.fromkeys(step.others, "queen") | _method_marks(state)
    marks |= dict.fromkeys(lifted, "ghost lifted") | {step.square: "queen trial"}
    attackers = state.attackers if isinstance(state, Attackers) else []
    if attacker := state.attacker:
        marks[step.square], marks[attacker] = "ghost trial", "queen clash"
        attackers = [attacker]
    lines = [(queen, step.square) for queen in attackers]
    return Diagram(state.n, describe_position(step.queens, lifted), marks, lines)


def _method_marks(state: State) -> dict[Square, str]:
    step, n = state.step, state.n
    row, column = step.square
    match state:
        case Scan():
            return dict.fromkeys(state.passed, "rejected")
        case Masks():
            tried = dict.fromkeys(product([row], range(column)), "rejected")
            return tried | dict.fromkeys(state.attacked, "attacked") | _empty(n, state.empty_row)
        case FreeSquares():
            marks = dict.fromkeys(product(state.free, range(n)), "attacked")
            for open_row, columns in state.free.items():
                marks |= dict.fromkeys(product([open_row], columns), "")
            return marks | _empty(n, state.empty_row)
        case Attackers():
            clashing = (queen for clash in state.clashes for queen in clash)
            return dict.fromkeys(clashing, "queen clash") | {state.origin: "ghost"}
    return {}


def _empty(n: int, row: int | None) -> dict[Square, str]:
    return {} if row is None else dict.fromkeys(product([row], range(n)), "attacked empty-row")


@lru_cache(maxsize=256)
def _marked(
    listing: Listing, events: tuple[str, ...], has_lifted: bool
) -> tuple[list[tuple[Markup, str]], int]:
    """Each line in colour with its CSS class, and the index of the one that explains the step."""
    classes: dict[str | None, str] = dict.fromkeys(events, "current")
    if has_lifted:
        classes["lifted"] = "just-run"
    marks = [classes.get(line.event, "") if line.text else "blank" for line in listing.lines]
    tokens = [
        (next((family for family in _COLOURED if is_token_subtype(kind, family)), Text), text)
        for kind, text in pygments.lex(listing.source, get_lexer_by_name(listing.code))
    ]
    html = pygments.format(tokens, HtmlFormatter(nowrap=True)).splitlines(keepends=True)
    return list(zip(map(Markup, html), marks, strict=True)), listing.numbers(events[0])[0] - 1


class TourStop(NamedTuple):
    title: str
    look_for: str
    url: str
    is_here: bool  # whether the page shows this stop's search, at any step


def _tour(here: LessonAddress) -> list[TourStop]:
    stops = []
    for number, (place, words) in enumerate(zip(TOUR, about_tour(), strict=True), 1):
        there = here._replace(n=place.n, method=METHODS[place.method], tour=number)
        url = there._replace(asked=None).url(there.usual_step)
        stops.append(TourStop(*words, url, is_here=there == here))
    return stops


@lru_cache(maxsize=256)  # `reader` is the language and the site's prefix, which the text depends on
def _costs(macro: Callable[..., Markup], address: LessonAddress, reader: tuple[str, str]) -> Markup:
    efforts = lesson.comparison(address.n)
    links = {
        name: address._replace(method=method).url(efforts[name].step if name in efforts else None)
        for name, method in METHODS.items()
    }
    grown = address.method if address.method.work else DEFAULT
    curves = _curves(grown)
    return macro(address, about_methods(), efforts, links, grown.name, lesson.GROWTH_SIZES, curves)


def _curves(method: Method) -> dict[str, tuple[list[Point], int]]:
    """Each curve's points, on a log scale, and its count at the largest size."""
    growth = lesson.growth(method)
    across = (_RIGHT - _LEFT) / (len(lesson.GROWTH_SIZES) - 1)
    up = (_BOTTOM - _TOP) / math.log(growth["power"][-1])

    def point(index: int, count: int) -> Point:
        return round(_LEFT + across * index), round(_BOTTOM - up * math.log(count))

    return {
        name: ([point(*each) for each in enumerate(counts)], counts[-1])
        for name, counts in growth.items()
    }


class StepsPage:
    """`compared` adds what needs every method's tree. The twin and the picture do without it."""

    template: ClassVar = "steps.html"
    describe_untried: ClassVar = staticmethod(describe_untried)
    codes: ClassVar = CODES

    def __init__(self, address: LessonAddress, trace: Trace, number: int, compared: bool) -> None:
        self.address, self.trace, self.number = address, trace, number
        self.n, self.method, self.code = address.n, address.method, address.code
        self.step, self.lifted = trace.at(number), trace.lifted(number)
        self.state = state = self.method.state(self.n, self.step)
        self.about = about_methods()
        self.backtrack = describe_backtrack(self.method, trace, number)
        self.sentence = describe_step(trace, state)
        self.diagram = _diagram(state, self.lifted)
        listing = self.method.listing_in(self.code)
        self.lines, self.current_line = _marked(listing, state.events, bool(self.lifted))
        self.progress = None  # for a method that doesn't backtrack
        self.picture: TreePicture | ClashPlot
        if isinstance(trace, SearchTrace):
            self.progress = lesson.progress(trace, number, _SOLUTIONS_SHOWN)
            self.picture = tree_picture(trace, number, self.progress.levels)
        else:
            self.picture = ClashPlot(cast(Repair, trace), number)
        self.first_step = address.url()  # a step's number is quickly added to this address
        self.first_visit = not (address.tour or request.args.keys() & {"step", "method"})
        self.tour = _tour(address) if self.first_visit or address.tour else []
        if compared:
            self.method_links = {name: self._same_moment(other) for name, other in METHODS.items()}
            macro = get_template_attribute("steps_costs.html", "costs")
            reader = language.current.get(), request.script_root
            self.costs = _costs(macro, address._replace(seed=lesson.DEFAULT_SEED), reader)

    def url(self, step: int | None) -> str | None:
        return None if step is None else f"{self.first_step}&step={step}"

    def url_with(self, **changes: Any) -> str:
        return self.address._replace(**changes).url(self.number)

    def _same_moment(self, method: Method) -> str:
        if method is self.method:
            return self.url_with()
        step = lesson.same_moment(self.trace, self.number, method)
        return self.address._replace(method=method).url(step or 1)

    def cached(self, macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
        """A level of the tree, which few steps change. The macro gets `first_step` too."""
        return drawn_once(macro, language.current.get(), self.first_step, *arguments)

    def as_json(self) -> Json:
        return self.step._asdict() | {
            "method": self.method.name,
            "queens": self.step.queens,
            "lifted": self.lifted,
            "tour": self.address.tour,
            "first_solution_step": self.trace.first_solution,
        }
