"""From a solution's number to its index, or to the reason why there is none."""

from flask import url_for

from nqueens import limits
from nqueens.counting.numbering import Numbering
from nqueens.web.problems import Field, Link, NotNumberedYet, Problem
from nqueens.web.services import numbering_if_ready


def require_numbering(n: int) -> Numbering:
    if n > limits.COUNT_ON_PAGE:
        command = f" In a terminal, try “nqueens solve {n} --number K”." * (n <= limits.COUNT)
        message = f"Pages number solutions up to n={limits.COUNT_ON_PAGE}.{command}"
        raise Problem(400, message, links=[solutions_link(n)])
    if (numbering := numbering_if_ready(n, wait_for_kernel=True)) is None:
        raise NotNumberedYet(n)
    return numbering


def locate(n: int, number: int, field: Field) -> tuple[Numbering, int]:
    numbering = require_numbering(n)
    if not numbering.total:
        raise no_solution(n)
    if not 1 <= number <= numbering.total:
        message = (
            f"There is no solution {number:,}: for n={n} they run from 1 to {numbering.total:,}."
        )
        raise Problem(404, message, field, [solutions_link(n)])
    return numbering, number - 1


def no_solution(n: int) -> Problem:
    return Problem(404, f"n={n} has no solution.", links=[Link("See why", solutions_link(n).url)])


def solutions_link(n: int) -> Link:
    text = f"Solutions for n={n}" if n <= limits.SEARCH else f"A solution for n={n:,}"
    return Link(text, url_for("solutions.page", n=n))
