"""Patterns in a wrong answer that show a bug, so that a student can see it in their own boards."""

from collections.abc import Iterator, Sequence

from nqueens.board import is_peaceful
from nqueens.checking.causes.model import Cause, Sign
from nqueens.checking.causes.programs import greedy
from nqueens.checking.causes.rules import Pairs
from nqueens.checking.causes.suspects import ProgramAnswer, Table


def _clues(answer: ProgramAnswer) -> Iterator[tuple[Cause, Sign]]:
    """The bugs that show in the shape of a wrong answer, in any coding style."""
    n, boards = answer.n, answer.repeats
    if answer.other_sizes:
        yield Cause.STALE_STATE, Sign.OTHER_SIZES
        return
    if n >= 4 and answer.size == 1 and all_solutions(answer):
        yield Cause.STOPS_AT_FIRST, Sign.ONE_SOLUTION
    if not boards:
        return

    if len(boards) == answer.size > 2 and all(greedy(n, one[:1]) == one for _, one in boards):
        yield Cause.NEVER_STEPS_BACK, Sign.FIRST_SAFE_SQUARES

    all_same = len(boards) == 1 and answer.size > 1
    if not any(columns for _, columns in boards):
        yield Cause.NO_COPY, Sign.NO_QUEENS
    elif n > 1 and all(_same_rows(n, rows, columns) for rows, columns in boards):
        yield Cause.SHARED_ROWS, Sign.SAME_ROWS
        if all_same and answer.together is not None:  # as a list of columns is, once it is reset
            yield Cause.NO_COPY, Sign.SAME_BOARDS
    elif all_same:
        yield Cause.NO_COPY, Sign.SAME_BOARDS
    elif answer.size > 1 and any(len(columns) > n for _, columns in boards):
        yield Cause.NO_UNDO, Sign.EXTRA_QUEENS
    elif min(boards.values()) > 1 and all_solutions(answer):
        yield Cause.STALE_STATE, Sign.REPEATED

    if all(_one_short(n, rows, columns) for rows, columns in boards):
        yield Cause.BASE_CASE, Sign.ONE_QUEEN_SHORT
    elif _last_queen_fixed(answer):
        yield Cause.BASE_CASE, Sign.LAST_QUEEN_FIXED


def all_solutions(answer: ProgramAnswer) -> bool:
    return all(
        len(rows) == answer.n and is_peaceful(rows, columns) for rows, columns in answer.repeats
    )


def _same_rows(n: int, rows: Sequence[int], columns: Sequence[int]) -> bool:
    return len(set(rows)) == n and len(columns) == n * len(set(columns))


def _one_short(n: int, rows: Sequence[int], columns: Sequence[int]) -> bool:
    """Whether a search could have made this on its way, with only an outer line left to fill."""
    if len(rows) != n - 1 or not is_peaceful(rows, columns):
        return False
    return n - 1 not in rows or n - 1 not in columns or 0 not in rows


def _last_queen_fixed(answer: ProgramAnswer) -> bool:
    """Whether all boards are peaceful but for a queen in the same corner, as if never placed."""
    n, boards = answer.n, answer.repeats
    if len(boards) < 3 or any(len(rows) != n for rows, _ in boards) or all_solutions(answer):
        return False
    return any(
        all(_peaceful_without(corner, rows, columns) for rows, columns in boards)
        for corner in ((n - 1, 0), (n - 1, n - 1), (0, n - 1))
    )


def _peaceful_without(corner: tuple[int, int], rows: Sequence[int], columns: Sequence[int]) -> bool:
    others = [queen for queen in zip(rows, columns, strict=True) if queen != corner]
    return len(others) < len(rows) and is_peaceful(*zip(*others, strict=True))


def sign_for(cause: Cause, answer: ProgramAnswer) -> Sign:
    """What best shows, in a wrong answer that isn't empty, that this cause fits."""
    if clue := dict(_clues(answer)).get(cause):
        return clue
    if answer.arrangements is None or answer.other_sizes:
        return Sign.WRONG_TOTAL
    if not all_solutions(answer):
        return next(_patterns_of_clashes(cause, answer), Sign.SOME_INVALID)
    if len(answer.repeats) < answer.size:
        return Sign.REPEATED
    if answer.size == 1:
        return Sign.ONE_SOLUTION
    return Sign.SOME_MISSING


def _patterns_of_clashes(cause: Cause, answer: ProgramAnswer) -> Iterator[Sign]:
    """What is true of every clash in the answer and points to this bug, the clearest first."""
    if answer.together is None:
        return
    p, last = Pairs(answer.n), answer.n - 1
    clashes = answer.together & (p.clash | p.same_row)
    touching = (p.distance <= 1) & (abs(p.c - p.column) <= 1)
    top, bottom = p.r == 0, p.row == last
    left, right = (p.c == 0) | (p.column == 0), (p.c == last) | (p.column == last)
    patterns: list[tuple[Cause, Sign, Table]] = [
        (Cause.NO_COLUMN_TEST, Sign.CLASHES_IN_COLUMNS, p.same_column),
        (Cause.NO_COLUMN_TEST, Sign.CLASHES_IN_ROWS, p.same_row),
        (Cause.ONE_DIAGONAL_ONLY, Sign.CLASHES_ON_FALLING, p.falling),
        (Cause.ONE_DIAGONAL_ONLY, Sign.CLASHES_ON_RISING, p.rising),
        (Cause.ONE_DIAGONAL_ONLY, Sign.CLASHES_ON_DIAGONALS, p.diagonal),
        (Cause.NEAREST_ROW_ONLY, Sign.CLASHES_AT_A_DISTANCE, ~touching),
        (Cause.SKIPS_A_ROW, Sign.CLASHES_WITH_TOP_ROW, top),
        (Cause.SKIPS_A_ROW, Sign.CLASHES_OF_NEIGHBOURS, touching),
        (Cause.SKIPS_A_ROW, Sign.CLASHES_WITH_LEFT_COLUMN, left),
        (Cause.SKIPS_A_ROW, Sign.CLASHES_WITH_AN_EDGE, top | bottom | left | right),
        (Cause.EDGE_OFF_BY_ONE, Sign.CLASHES_WITH_LEFT_COLUMN, left),
        (Cause.EDGE_OFF_BY_ONE, Sign.CLASHES_WITH_RIGHT_COLUMN, right),
        (Cause.EDGE_OFF_BY_ONE, Sign.CLASHES_WITH_TOP_ROW, top),
        (Cause.EDGE_OFF_BY_ONE, Sign.CLASHES_WITH_AN_EDGE, top | bottom | left | right),
    ]
    for bug, sign, holds in patterns:
        if bug is cause and not (clashes & ~holds).any():
            yield sign
