"""A first mistake with its board, as lines for a terminal. Commands speak only English."""

from collections.abc import Iterator, Mapping

from nqueens.board import Square
from nqueens.checking.following import Finding
from nqueens.checking.verdicts import Facts, Report
from nqueens.wording import following, verdicts


def drawn(n: int, marks: Mapping[Square, str], first: Square = (0, 0)) -> Iterator[str]:
    """Rows and columns are numbered along the edges, from `first`."""
    width = len(str(n - 1 + max(first))) + 1
    columns = "".join(f"{column + first[1]:{width}}" for column in range(n))
    yield f"  {'':{width}}{columns}"
    for row in range(n):
        cells = "".join(f"{marks.get((row, column), '.'):>{width}}" for column in range(n))
        yield f"  {row + first[0]:{width}}{cells}"


def in_steps(n: int, step: int | None) -> Iterator[str]:
    if step:
        yield "To see this step of a correct search, start the web app with `nqueens serve`,"
        yield f"and add /steps?n={n}&step={step} to the address that it prints."


def own_search(finding: Finding, *, answer_is_right: bool | None) -> Iterator[str]:
    yield following.headline(finding)
    mistake = finding.mistake
    if mistake:
        marks = dict.fromkeys(enumerate(mistake.queens), "Q") | {mistake.square: "*"}
        yield from drawn(finding.n, marks, (finding.base, finding.base))
        if not following.is_off_the_board(finding, mistake):
            queens = ", and Q is a queen" if mistake.queens else ""
            yield f"  (* is that square{queens}.)"
    yield from following.advice(finding, answer_is_right=answer_is_right)
    yield from in_steps(finding.n, finding.step)


def how_to_trace(statement: str) -> Iterator[str]:
    yield following.how_to_trace()
    yield f"  {statement}"
    yield following.about_the_line()
    yield following.if_it_never_prints()


def told(facts: Facts) -> Iterator[str]:
    """The first clash and the first missing solution, without their boards."""
    if facts.accepted:
        yield verdicts.accepted(facts.n, facts.accepted)
    if facts.overlooked:
        yield verdicts.overlooked(facts.overlooked)
    if first := facts.accepted or facts.overlooked:
        yield from in_steps(facts.n, first.step)


def first_mistake(report: Report, facts: Facts, *, with_missing: bool) -> Iterator[str]:
    """The first board that is wrong, or else the first solution that is missing."""
    n = facts.n
    faulty = next((board for board in report.boards if board.verdict != "valid"), None)
    if facts.accepted:
        yield verdicts.accepted(n, facts.accepted)
        marks = dict.fromkeys(facts.accepted.board.arrangement.queens, "Q")
        yield from drawn(n, marks | {facts.accepted.queen: "*"})
        yield "  (Q is a queen, and * is the first queen that is attacked.)"
        yield from in_steps(n, facts.accepted.step)
    elif faulty:
        yield f"Board {faulty.number:,} is wrong. {verdicts.fault(n, faulty)}"
        yield from drawn(n, dict.fromkeys(faulty.arrangement.queens, "Q"))
    elif with_missing and n > 1 and not report.is_right_sample:
        solution = next(report.missing_boards(), None)
        if solution is not None:
            yield "This solution is missing:"
            yield from drawn(n, dict.fromkeys(enumerate(solution), "Q"))
