"""A student's own search, held to Steps and to a plain model of a correct search."""

import random
from contextlib import redirect_stdout
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nqueens import steps
from nqueens.checking.following import follow_all
from nqueens.checking.traces import take_out
from nqueens.wording import following as wording
from tests.checking.students import STUDENTS
from tests.helpers import TOTALS


def as_trace(n, squares, base=0):
    return "\n".join(f"trace {n} {row + base} {column + base}" for row, column in squares)


def followed(text):
    return follow_all(take_out(text).placements)


def safe_columns(n, queens):
    row = len(queens)
    return [
        column
        for column in range(n if row < n else 0)
        if all(abs(column - c) not in (0, row - r) for r, c in enumerate(queens))
    ]


def search(n, order, queens=()):
    columns = safe_columns(n, queens)
    order(columns)
    for column in columns:
        yield len(queens), column
        yield from search(n, order, (*queens, column))


def plain_mistake(n, squares):
    """Remembers every board, and looks for a safe square that is on none of them."""
    queens, seen = (), set()

    def skipped(first_row):
        for row in range(len(queens), first_row - 1, -1):
            for column in safe_columns(n, queens[:row]):
                if (*queens[:row], column) not in seen:
                    return "skipped", (row, column), queens[:row]
        return None

    for row, column in squares:
        if not (0 <= row < n and 0 <= column < n and row <= len(queens)):
            return "misplaced", (row, column), queens[: max(row, 0)]
        if skipped(row + 1):
            return skipped(row + 1)
        if column not in safe_columns(n, queens[:row]):
            return "attacked", (row, column), queens[:row]
        if (*queens[:row], column) in seen:
            return "repeated", (row, column), queens[:row]
        queens = (*queens[:row], column)
        seen.add(queens)
    return skipped(0)


@pytest.mark.parametrize("n", range(1, 9))
def test_the_placements_of_scan_have_no_fault(n):
    placed = [step.square for step in steps(n, method="scan") if step.outcome != "attacked"]
    assert placed == list(search(n, list.sort))
    finding = followed(as_trace(n, placed))
    assert (finding.mistake, finding.solutions) == (None, TOTALS[n])


@given(st.integers(1, 7), st.integers(), st.sampled_from([0, 1]))
def test_columns_may_come_in_any_order_and_count_from_0_or_1(n, seed, base):
    finding = followed(as_trace(n, search(n, random.Random(seed).shuffle), base))
    assert (finding.mistake, finding.solutions, finding.base) == (None, TOTALS[n], base)


@given(st.integers(2, 6), st.integers(), st.data())
def test_a_damaged_search_gets_the_plain_model_s_mistake_in_words(n, seed, data):
    squares = list(search(n, random.Random(seed).shuffle))
    start = data.draw(st.integers(1, len(squares)))
    any_square = st.tuples(st.integers(-1, n), st.integers(-1, n)) | st.sampled_from(squares)
    squares[start : start + data.draw(st.integers(0, 9))] = data.draw(
        st.lists(any_square, max_size=2)
    )
    finding = followed(as_trace(n, squares))
    assert finding.mistake == plain_mistake(n, squares)
    assert wording.headline(finding).endswith(".")
    assert wording.advice(finding, answer_is_right=False)


# Where each style of program has just placed a queen.
RECURSIONS = {
    "place(row + 1)": 'print("trace", n, row, col); place(row + 1)',
    "go(x + 1)": 'print("trace", n, x, y); go(x + 1)',
    "go(row + 1": 'print("trace", n, row, bit.bit_length() - 1); go(row + 1',
    "yield from go": 'print("trace", n, len(rows), c); yield from go',
}
ONLY_IN_THE_OUTPUT = "no-copy", "wrong-type", "stale-state"
LETS_A_QUEEN_THROUGH = "no-column-test", "one-diagonal-only", "nearest-row-only", "edge-off-by-one"


@pytest.mark.parametrize("student", STUDENTS, ids=lambda one: f"{one.style}-{one.cause}")
def test_every_known_bug_gets_a_true_first_fault_or_a_correct_search(student):
    source = student.source
    for old, new in RECURSIONS.items():
        source = source.replace(old, new)
    exec(f"from copy import *\nfrom typing import *\n{source}", names := {})
    solution, n = names["Solution"](), 6
    with redirect_stdout(StringIO()) as output:
        (getattr(solution, "solveNQueens", None) or solution.totalNQueens)(n)
    squares = [(one.row, one.column) for one in take_out(output.getvalue()).placements]
    finding = followed(output.getvalue())
    if not squares:
        assert student.cause == "tests-itself"
        return
    assert finding.mistake == plain_mistake(n, squares)
    if student.cause in (None, *ONLY_IN_THE_OUTPUT):
        assert finding.mistake is None
    elif student.cause in LETS_A_QUEEN_THROUGH:
        assert finding.mistake.fault == "attacked"
    elif finding.mistake is None:  # the bug's name is about the search, but its place is not
        assert (student.style, student.cause) in {
            ("sets", "no-undo"), ("sets", "shared-rows"), ("sets", "stops-at-first"),
            ("arrays by column", "shared-rows"),
        }  # fmt: skip


def test_the_smallest_size_with_a_fault_is_reported_or_else_the_largest():
    right = {n: as_trace(n, search(n, list.sort)) for n in (4, 5, 6)}
    assert followed("\n".join(right[n] for n in (4, 6, 5, 4))).n == 6
    assert followed("\n".join(["trace 6 0 0", right[4], "trace 5 0 0"])).n == 5


@pytest.mark.parametrize(
    ("squares", "said"),
    [
        (
            [(0, 0), (0, 1)],
            "With a queen at row 0, column 0, your search never tried row 1, column 2",
        ),
        ([(0, 0), (0, 1)], "had not backtracked yet"),
        ([(0, 0), (1, 2), (1, 3)], "an undo may be missing"),
        ([(0, 1), (1, 3), (2, 0), (3, 2)], "It stopped after its first solution"),
        ([(0, 1), (1, 3), (2, 0), (0, 2)], "never has a queen in row 3"),
        ([(0, 1), (1, 0)], "share a ↗ diagonal"),
        ([(0, 1), (1, 2)], "share a ↘ diagonal"),
        ([(0, 1), (2, 0)], "in row 2, while row 1 had no queen"),
        ([(1, 0)], "run from 1 to 4"),
        ([*search(4, list.sort), (0, 0)], "it started again"),
        (list(search(4, list.sort)), "reached both solutions for n=4. So look at how you save"),
    ],
    ids=range(11),
)
def test_it_says_what_narrows_the_bug_down(squares, said):
    finding = followed(as_trace(4, squares))
    assert said in " ".join(
        [wording.headline(finding), *wording.advice(finding, answer_is_right=False)]
    )


def test_a_prompt_before_a_trace_line_stays_in_the_text():
    traced = take_out("Enter n: trace 4 0 0\n trace  4 1\xa02 \nTraceback\ntrace = []\n[]")
    assert traced.placements == [(1, 4, 0, 0), (2, 4, 1, 2)]
    assert traced.rest == {1: "Enter n:", 3: "Traceback", 4: "trace = []", 5: "[]"}


@pytest.mark.parametrize(
    "line",
    ["trace", "trace 4 0", "trace401", "trace: 4, 0, 1", "trace undefined 0 1", "trace 28 0 0"],
)
def test_a_line_that_is_meant_as_a_trace_line_is_known(line):
    assert take_out(f"[]\n{line}") == ([], [2], {1: "[]"})


def test_the_placements_that_led_to_a_skip_end_where_the_search_went_past_it():
    squares = [(0, 0), (1, 3), (2, 1), (0, 1)]  # it passes (1, 2) at once, and leaves the row later
    finding = follow_all(take_out(as_trace(4, squares)).placements)
    assert finding.mistake.square == (1, 2)
    assert (finding.boards_before, finding.placements_before) == ([(0,)], 1)
