"""/steps: the classic search, one tested square at a time."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from flask import Blueprint, url_for

from nqueens import limits
from nqueens.board import is_solution
from nqueens.notation import line_between, square_name
from nqueens.tracing.replay import Step, Timeline, timeline
from nqueens.web import params
from nqueens.web.diagram import Diagram
from nqueens.web.lookup import solutions_link
from nqueens.web.paging import Entry, page_size
from nqueens.web.problems import Field, Link, Problem
from nqueens.web.twins import Json, twinned
from nqueens.wording.boards import describe_queens
from nqueens.wording.language import _

blueprint = Blueprint("steps", __name__)

_STEP = Field("step", lambda: _("Step"))


@dataclass(frozen=True)
class StepsPage:
    template: ClassVar = "steps.html"

    timeline: Timeline
    step: Step
    previous: Step | None

    @property
    def n(self) -> int:
        return self.timeline.n

    @cached_property
    def placements(self) -> list[int]:
        return self.timeline.placements(self.step.step)

    @property
    def lifted(self) -> list[str]:
        """The queens taken back since the previous step, lowest first."""
        before = list(enumerate(self.previous.placed)) if self.previous else []
        return [square_name(self.n, queen) for queen in reversed(before[len(self.step.placed) :])]

    @property
    def diagram(self) -> Diagram:
        step = self.step
        row, column = step.square
        marks = dict.fromkeys(enumerate(step.placed), "queen")
        for left in range(column):
            if row < self.n - 1 or not is_solution((*step.placed, left)):
                marks[row, left] = "rejected"
        marks[step.square] = "ghost trial" if step.attacker else "queen trial"
        if step.attacker:
            marks[step.attacker] = "queen clash"
        placed = describe_queens(self.n, enumerate(step.placed))
        label = f"{placed}; testing {square_name(self.n, step.square)}"
        return Diagram(
            self.n, label, marks, [(step.attacker, step.square)] if step.attacker else []
        )

    @property
    def sentence(self) -> str:
        result = self._result()
        if self.step.step == self.step.total_steps:
            result += ", and with no square left to try the search ends"
        if not self.lifted:
            return f"Square {result}."
        *others, last = self.lifted
        queens = f"queens on {', '.join(others)} and {last}" if others else f"queen on {last}"
        rows = f"{len(others) + 1} rows" if others else "The row"
        return f"{rows} ran out, so the search stepped back and lifted the {queens}; now {result}."

    def _result(self) -> str:
        step, name = self.step, square_name(self.n, self.step.square)
        if step.attacker:
            line, queen = line_between(step.attacker, step.square), step.attacker
            return f"{name} is rejected, as it shares a {line} with {square_name(self.n, queen)}"
        if step.outcome == "solution":
            return f"{name} is safe, and its queen completes solution {self.placements[-1]:,}"
        return f"{name} is safe, as no queen above attacks it, so a queen goes there"

    @property
    def solutions(self) -> list[Entry]:
        """Those found so far, or the latest page of them."""
        found = self.placements[-1]
        shown = range(max(found - page_size(self.n), 0), found)
        return [Entry(index + 1, self.timeline.solutions[index]) for index in shown]

    def as_json(self) -> Json:
        return self.step._asdict()


@twinned(blueprint, "/steps")
def show() -> StepsPage:
    n = params.size()
    if n > limits.STEPS_ON_PAGE:
        largest = timeline(limits.STEPS_ON_PAGE)
        raise Problem(
            400,
            f"The search is replayed up to n={largest.n}, which already takes {largest.total:,} "
            "steps: hours of viewing, and each larger n takes about five times as many.",
            links=[solutions_link(n), Link("Watch n=8", url_for(".page", n=8))],
        )
    search, number = timeline(n), params.number(_STEP)
    number = 1 if number is None else number
    if not 1 <= number <= search.total:
        message = f"There is no step {number:,}: for n={n} they run from 1 to {search.total:,}."
        raise Problem(404, message, _STEP)
    replay = search.replay(max(number - 1, 1))
    previous = next(replay) if number > 1 else None
    return StepsPage(search, next(replay), previous)
