"""Find a decision among the steps of the correct search that the Steps tab shows."""

from bisect import bisect_left

from nqueens.board import Board
from nqueens.tracing import lesson
from nqueens.tracing.methods import DEFAULT


def step_that_tests(n: int, columns: Board) -> int | None:
    """The last of these squares, with queens on the others. The plain scan tests them in order."""
    if n > lesson.LARGEST:
        return None
    trace = lesson.trace_of(DEFAULT, n)

    def tested(number: int) -> Board:
        step = trace.at(number)
        return (*(column for _row, column in step.others), step.square[1])

    number = 1 + bisect_left(range(1, trace.total + 1), columns, key=tested)
    return number if number <= trace.total and tested(number) == columns else None
