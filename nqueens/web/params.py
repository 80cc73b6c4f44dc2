"""Read a request's parameters, find the boards that they name, and refuse bad values."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from flask import request, url_for

from nqueens import inputs, limits
from nqueens.board import Board, Square
from nqueens.counting.numbering import Numbering
from nqueens.errors import InputError
from nqueens.language import _, listed, sentences
from nqueens.notation import column_list
from nqueens.solving.paging import Pager
from nqueens.solving.symmetry import ALL, Filter
from nqueens.web.problems import Link, NotNumberedYet, Problem
from nqueens.web.services import numbering_if_ready, search_seconds

Value = TypeVar("Value")

DEFAULT_N = 8
CODES = {"python": "Python", "java": "Java", "cpp": "C++"}
DEFAULT_CODE = "python"


@contextmanager
def errors_in(field: str) -> Iterator[None]:
    """Turn an InputError into an error page that lets the user correct this field."""
    try:
        yield
    except InputError as error:
        raise Problem(400, str(error), field) from None


def read(field: str, parse: Callable[[str], Value]) -> Value | None:
    """None if the parameter is absent."""
    text = request.values.get(field)
    with errors_in(field):
        return None if text is None else parse(text)


def size(largest: int = limits.ONE_SOLUTION) -> int:
    """The board size n. `largest` only appears in the advice: the caller refuses a larger n."""
    return read("n", lambda text: inputs.board_size(text, largest)) or DEFAULT_N


def number(field: str, *, optional: bool = False) -> int | None:
    """An `optional` field may be left blank."""
    if optional and not request.values.get(field, "").strip():
        return None
    return read(field, inputs.whole_number)


def flag(field: str) -> bool:
    return bool(read(field, lambda text: inputs.flag(field, text)))


def choice(field: str, choices: Iterable[str], default: str) -> str:
    return read(field, lambda text: inputs.choice(field, text, choices)) or default


def position(n: int) -> tuple[list[Square], list[Square]]:
    """The queens and the blocked squares."""
    blocked = read("blocked", lambda text: inputs.squares(text, n)) or []
    blocked_text = request.values.get("blocked", "")
    return read("queens", lambda text: inputs.position(n, text, blocked_text)) or ([], blocked)


def edge(n: int) -> tuple[Board, bool]:
    """The board given as `after` or `before`, if any, and whether it was `before`."""
    at_most_one("after", "before")
    after = read("after", lambda text: inputs.board(text, n))
    before = read("before", lambda text: inputs.board(text, n))
    return before or after or (), before is not None


def at_most_one(*names: str) -> None:
    given = [name for name in names if name in request.args]
    if len(given) > 1:
        raise Problem(400, _("Give only one of these: %(names)s.", names=listed(given)))


def require_numbering(n: int) -> Numbering:
    if n > limits.COUNT_ON_PAGE:
        message = _(
            "On this site, solutions have numbers only up to n=%(most)s.", most=limits.COUNT_ON_PAGE
        )
        command = f"nqueens solve {n} --number K" if n <= limits.COUNT else None
        raise too_large(n, message, command)
    if (numbering := numbering_if_ready(n, wait_for_kernel=True)) is None:
        raise NotNumberedYet(n)
    if not numbering.total:
        raise no_solution(n)
    return numbering


def locate(n: int, number: int, field: str) -> tuple[Numbering, int]:
    numbering = require_numbering(n)
    if not 1 <= number <= numbering.total:
        message = _(
            "There is no solution %(number)s. For n=%(n)s, the numbers go from 1 to %(total)s.",
            number=number,
            n=n,
            total=numbering.total,
        )
        raise Problem(404, message, field, [solutions_link(n)])
    return numbering, number - 1


def number_of(board: Board, numbering: Numbering | None) -> int | None:
    return None if numbering is None else numbering.rank(board) + 1


def pager(n: int, numbering: Numbering | None, only: Filter) -> Pager:
    """The numbering is of all the solutions, so it can't find the pages of a filtered list."""
    return Pager(n, None if only else numbering, only, seconds=search_seconds())


def address(board: Board, number: int | None, only: Filter) -> dict[str, Any]:
    """The parameters of a board's own page. Give a number only if n has a numbering."""
    place = {"board": column_list(board)} if number is None else {"n": len(board), "number": number}
    return place | only.parameters


def any_filter() -> Filter:
    return Filter(flag("fundamental"), flag("symmetric"))


def page_filter(n: int) -> Filter:
    """The filter, if pages can show it for this n."""
    only = any_filter()
    if refusal := filter_refusal(n, only):
        raise refusal
    return only


def offered_filter(n: int, only: Filter) -> Filter:
    """As much of the filter as pages can show for this n."""
    return Filter(
        fundamental=only.fundamental and n <= limits.FUNDAMENTAL_ON_PAGE,
        symmetric=only.symmetric and n <= limits.SEARCH,
    )


def filter_refusal(n: int, only: Filter) -> Problem | None:
    offered, reasons = offered_filter(n, only), []
    if only.fundamental and not offered.fundamental:
        most = limits.FUNDAMENTAL_ON_PAGE
        reasons.append(_("Fundamental solutions are shown up to n=%(most)s.", most=most))
    if only.symmetric and not offered.symmetric:
        reasons.append(_("Symmetric solutions are shown up to n=%(most)s.", most=limits.SEARCH))
    if not reasons:
        return None
    command = solve_command(n, only) if n <= limits.SEARCH else None
    return too_large(n, sentences(*reasons), command)


def too_large(n: int, message: str, command: str | None = None) -> Problem:
    """A refusal that links to n's solutions, and suggests a command that can do the job."""
    advice = command and in_a_terminal(command)
    return Problem(400, sentences(message, advice), links=[solutions_link(n)])


def no_solution(n: int) -> Problem:
    message = _("n=%(n)s has no solution.", n=n)
    return Problem(404, message, links=[Link(_("See why"), solutions_link(n).url)])


def in_a_terminal(command: str) -> str:
    return _("In a terminal, try “%(command)s”.", command=command)


def solve_command(n: int, only: Filter = ALL, /, **options: str | None) -> str:
    given = [f"--{name} {value}" for name, value in options.items() if value]
    return " ".join([f"nqueens solve {n}", *given, *(f"--{name}" for name in only.parameters)])


def solutions_link(n: int) -> Link:
    url = url_for("solutions.page", n=n)
    if n > limits.SEARCH:
        return Link(_("A solution for n=%(n)s", n=n), url)
    return Link(_("Solutions for n=%(n)s", n=n), url)
