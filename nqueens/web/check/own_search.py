"""What Check shows of a student's own search: its first mistake, drawn with the marks of Steps."""

from typing import NamedTuple

from nqueens.board import Board, Square
from nqueens.checking.following import Finding, Mistake
from nqueens.web.diagram import Diagram
from nqueens.wording import following
from nqueens.wording.steps import describe_position


class Earlier(NamedTuple):
    """A placement that led to the mistake."""

    number: int  # among the placements for this n, from 1
    square: Square  # as the trace counts
    diagram: Diagram


class OwnSearch:
    def __init__(self, finding: Finding, *, answer_is_right: bool | None) -> None:
        self.finding = finding
        self.headline = following.headline(finding)
        self.advice = following.advice(finding, answer_is_right=answer_is_right)
        if finding.ends_too_soon:
            self.advice.append(following.may_be_cut_short())
        self.step = finding.step
        self.diagram: Diagram | None = None
        self.earlier: list[Earlier] = []
        if finding.mistake:
            self.diagram = _at_mistake(finding.n, finding.mistake)
            first = finding.placements_before - len(finding.boards_before) + 1
            for number, board in enumerate(finding.boards_before, first):
                square = len(board) - 1 + finding.base, board[-1] + finding.base
                self.earlier.append(Earlier(number, square, _after_placing(finding.n, board)))


def _at_mistake(n: int, mistake: Mistake) -> Diagram:
    queens = list(enumerate(mistake.queens))
    marks = dict.fromkeys(queens, "queen")
    if mistake.fault == "skipped":
        return Diagram(n, describe_position(queens), marks | {mistake.square: "trial"})
    marks[mistake.square] = "queen trial"
    lines = []
    if mistake.fault == "attacked" and mistake.attacker:
        marks[mistake.attacker] = "queen clash"
        lines.append((mistake.attacker, mistake.square))
    return Diagram(n, describe_position([*queens, mistake.square]), marks, lines)


def _after_placing(n: int, board: Board) -> Diagram:
    queens = list(enumerate(board))
    marks = dict.fromkeys(queens, "queen") | {queens[-1]: "queen trial"}
    return Diagram(n, describe_position(queens), marks)
