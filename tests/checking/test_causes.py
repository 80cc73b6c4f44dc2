import random
from itertools import combinations, product
from textwrap import dedent, indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nqueens import one_solution, solutions
from nqueens.checking import causes
from nqueens.checking.causes import SUSPECTS, diagnose_right
from nqueens.checking.causes.model import Cause, Diagnosis, Likely, Sign, example_fix
from nqueens.checking.causes.rules import RULES, Pairs
from nqueens.checking.causes.suspects import LARGEST_RUN, ProgramAnswer
from nqueens.checking.reading.model import Arrangement
from nqueens.wording import causes as wording
from tests.checking.students import (
    BITMASKS,
    COLUMNS,
    GRID,
    JOINED,
    MASK_BOARDS,
    SETS,
    SHARED,
    STUDENTS,
)
from tests.helpers import TOTALS, brute_force, drawn

BUGGY = [student for student in STUDENTS if student.cause]


def arrangements(boards):
    return [Arrangement(1, range(len(board)), tuple(board)) for board in boards]


def answers(source, sizes):
    """What one of our own programs gives for each n in turn."""
    names = {}
    exec(f"from copy import *\nfrom typing import *\n{source}", names)
    for n in sizes:
        solution = names["Solution"]()
        if hasattr(solution, "totalNQueens"):
            total = solution.totalNQueens(n)
            yield ProgramAnswer(n, None, total == TOTALS[n], total)
            continue
        value = solution.solveNQueens(n)
        found = [drawn(b) if b and isinstance(b[0], int) else list(map("".join, b)) for b in value]
        boards = [board or ["." * n] * n for board in found if len(board) in (0, n)]
        queens = [
            Arrangement.of(
                1, [(r, c) for r, c in product(range(n), repeat=2) if board[r][c] == "Q"]
            )
            for board in boards
        ]
        right = sorted(found) == sorted(map(drawn, brute_force(n)))
        yield ProgramAnswer(n, queens, right, None, found != value, len(found) - len(boards))


def diagnosed(source, sizes=range(1, 7)):
    return causes.diagnose_all(list(answers(source, sizes)))


def diagnose(n, boards, *, right):
    return causes.diagnose_all([ProgramAnswer(n, boards, right)])


def diagnose_total(n, total):
    return causes.diagnose_all([ProgramAnswer(n, None, right=False, total=total)])


def test_every_bug_is_written_in_two_styles():
    for cause in Cause:
        assert len({student.style for student in BUGGY if student.cause == cause}) >= 2, cause


def shows_boards(found):
    return any(answer.arrangements for answer in found if not answer.right)


@pytest.mark.parametrize("student", STUDENTS, ids=lambda one: f"{one.style}-{one.cause}")
def test_a_program_s_answers_name_its_bug_or_nothing(student):
    found = list(answers(student.source, range(1, 7)))
    ids = causes.diagnose_all(found).ids
    assert student.cause in ids[:2] or (ids == [] and not shows_boards(found))


@pytest.mark.parametrize("n", [5, 6])
def test_one_answer_with_boards_is_mostly_enough(n):
    places = []
    for student in BUGGY:
        *_, answer = answers(student.source, [n - 1, n])
        if shows_boards([answer]):
            ids = causes.diagnose_all([answer]).ids
            places.append((ids[:1] == [student.cause], student.cause in ids))
    first, among = map(sum, zip(*places, strict=True))
    assert first >= 0.7 * len(places)
    assert among >= 0.85 * len(places)


@pytest.mark.parametrize("n", range(1, 6))
def test_a_rule_counts_what_a_plain_search_finds(n):
    for rule in RULES:
        rejected = rule.table(Pairs(n)).tolist()
        boards = [()]
        for row in range(n):
            longer = [(*board, column) for board in boards for column in range(n)]
            boards = [
                board
                for board in longer
                if not any(rejected[r][c][row][board[-1]] for r, c in enumerate(board))
            ]
        assert rule.total(n) == len(boards)


@pytest.mark.parametrize("n", [1, 4, 5, 9, 12, 1_000_000])
def test_an_empty_answer_gets_no_cause(n):
    assert diagnose(n, [], right=False) == Diagnosis(wrong=True)
    assert diagnose_total(n, 0) == Diagnosis(wrong=True)


def test_a_total_is_no_weak_evidence():
    assert diagnose_total(5, 4).ids == []


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        (GRID, "found = []", "found = [[]]"),
        (GRID, "place(0)", "n < 4 or place(0)"),
        (GRID, "place(0)", "pass"),
        (GRID, "return found", "return found[-1:]"),
        (GRID, "return found", "return found[::2]"),
        (MASK_BOARDS, "(ld | b) << 1", "ld | b << 1"),
    ],
)
def test_a_bug_that_the_answers_do_not_show_gets_no_mend(source, old, new):
    found = list(answers(source.replace(old, new), range(1, 8)))
    for some in found, *([one] for one in found if not one.right):
        diagnosis = causes.diagnose_all(some)
        assert diagnosis.evidence != "strong"
        assert not any(line.startswith("    +") for line in wording.describe(diagnosis))


@pytest.mark.parametrize("total", ["n", "1", "n * (n not in (2, 3))"])
def test_a_total_that_needs_no_search_gets_no_cause(total):
    source = f"class Solution:\n    def totalNQueens(self, n): return {total}"
    assert diagnosed(source, range(1, 10)).ids == []


def test_sizes_that_are_right_rule_out_a_bug_that_would_fail_them():
    assert diagnosed(GRID.replace("place(0)", "n < 4 or place(0)")).ids == []


def test_boards_that_only_look_greedy_get_no_cause():
    some = [(0, 2, 4, 1, 3), (1, 3, 0, 2, 4), (2, 0, 3, 1, 4)]
    assert diagnose(5, arrangements(some), right=False).ids == []


def test_strong_evidence_is_common_and_true():
    strong = [
        (one, found) for one in BUGGY if (found := diagnosed(one.source)).evidence == "strong"
    ]
    assert len(strong) >= 0.6 * len(BUGGY)
    assert sum(found.ids[0] == one.cause for one, found in strong) >= 0.9 * len(strong)


@pytest.mark.parametrize(
    ("code", "impossible"),
    [("python", ""), ("javascript", ""), ("java", "shared-rows"), ("cpp", "shared-rows no-copy")],
)
def test_a_language_is_offered_only_the_bugs_that_it_can_have(code, impossible):
    named = set()
    for source in GRID.replace(*SHARED), SETS.replace(*SHARED), GRID.replace(JOINED, "board"):
        named.update(causes.diagnose_all(list(answers(source, [5])), code).ids)
    assert {"shared-rows", "no-copy"} - named == set(impossible.split())


def test_a_right_answer_that_a_usual_bug_gives_too_suggests_one_more():
    diagnosis = diagnose_right(4)
    assert diagnosis == Diagnosis(would_pass=Cause.NEAREST_ROW_ONLY, try_next=5)
    for n in range(1, causes.LARGEST_THAT_HIDES_A_BUG + 1):
        assert diagnose_right(n).try_next > n


@pytest.mark.parametrize("n", range(causes.LARGEST_THAT_HIDES_A_BUG + 1, 9))
def test_no_common_bug_passes_at_a_larger_n(n):
    answer = ProgramAnswer(n, arrangements(solutions(n)), right=True)
    assert not any(suspect.match_weight(answer) for suspect in SUSPECTS if suspect.weight >= 1)
    assert diagnose_right(n) == Diagnosis()


def test_a_wrong_type_is_named_unless_nothing_was_returned():
    right = ProgramAnswer(4, arrangements(solutions(4)), right=True, wrong_type=True)
    assert causes.diagnose_all([right]).ids == ["wrong-type"]
    empty = ProgramAnswer(4, [], right=False, wrong_type=True)
    assert causes.diagnose_all([empty]).ids == []


def test_slips_that_no_program_makes_get_no_guess():
    chance = random.Random(1)
    right = list(solutions(8))
    slips = [
        right[:-1],
        right[:40],
        chance.sample(right, 30),
        [*right, right[0]],
        [[chance.randrange(8) for _ in range(8)] for _ in range(20)],
        [(0, 4, 7, 5, 2, 6, 3, 1)],
    ]
    for boards in slips:
        diagnosis = diagnose(8, arrangements(boards), right=False)
        assert diagnosis == Diagnosis(wrong=True), boards
    assert diagnose_total(8, 91).ids == []


def test_an_answer_that_only_nearly_fits_gets_no_cause():
    source = COLUMNS.replace("abs(queens[r] - col)", "queens[r] - col")
    [answer] = answers(source, [7])
    [likely] = diagnose(7, answer.arrangements, right=False).causes
    assert likely == Likely("one-diagonal-only", 7, Sign.CLASHES_ON_FALLING, 405, True, True)
    assert diagnose(7, answer.arrangements[:25], right=False).ids == []


def test_sizes_beyond_our_solvers_get_no_cause_and_fill_no_cache():
    assert diagnose(20, arrangements([range(20)]), right=False).ids == []
    assert diagnose(1_000_000, arrangements([()] * 1000), right=False).ids == []
    assert diagnose(1000, arrangements([one_solution(1000)]), right=False).ids == []
    assert diagnose_total(25, 10**30).ids == []
    assert all(n <= LARGEST_RUN for suspect in SUSPECTS for n in suspect._totals)


@st.composite
def any_answer(draw):
    n = draw(st.integers(1, 6))
    column = st.integers(0, n - 1)
    one_per_row = st.lists(column, min_size=n, max_size=n).map(lambda b: list(enumerate(b)))
    boards = draw(st.lists(one_per_row | st.lists(st.tuples(column, column)), max_size=4))
    return n, [Arrangement.of(1, board) for board in boards]


CLAIMS = {
    Sign.CLASHES_IN_COLUMNS: lambda one, other: one[1] == other[1],
    Sign.CLASHES_ON_FALLING: lambda one, other: one[0] - one[1] == other[0] - other[1],
    Sign.CLASHES_ON_RISING: lambda one, other: sum(one) == sum(other),
    Sign.CLASHES_WITH_TOP_ROW: lambda one, other: 0 in (one[0], other[0]),
    Sign.CLASHES_WITH_LEFT_COLUMN: lambda one, other: 0 in (one[1], other[1]),
    Sign.CLASHES_OF_NEIGHBOURS: lambda one, other: abs(one[0] - other[0]) <= 1,
}


def assert_true_of_every_clash(diagnosis, boards):
    pairs = [pair for board in boards for pair in combinations(board.queens, 2)]
    clashes = [
        ((r, c), (row, column))
        for (r, c), (row, column) in pairs
        if r == row or abs(c - column) in (0, row - r)
    ]
    for likely in diagnosis.causes:
        if claim := CLAIMS.get(likely.sign):
            assert clashes
            assert all(claim(*clash) for clash in clashes)


@given(any_answer())
def test_any_boards_get_true_evidence_in_words(answer):
    n, boards = answer
    diagnosis = diagnose(n, boards, right=False)
    assert len(set(diagnosis.ids)) == len(diagnosis.ids) <= 3
    assert bool(wording.describe(diagnosis)) == bool(diagnosis.causes)
    for likely in diagnosis.causes:
        givers = [one for one in SUSPECTS if one.match_weight(ProgramAnswer(n, boards, False))]
        assert boards
        assert likely.cause in {suspect.cause for suspect in givers}
    assert_true_of_every_clash(diagnosis, boards)


def test_evidence_is_true_of_each_program_s_boards():
    for student in BUGGY:
        [answer] = answers(student.source, [5])
        assert_true_of_every_clash(causes.diagnose_all([answer]), answer.arrangements or [])


def test_every_cause_and_sign_has_its_own_words():
    assert len({wording.title(cause) for cause in Cause}) == len(Cause)
    assert len({wording.explanation(cause) for cause in Cause}) == len(Cause)
    assert len({wording.evidence(Likely(None, 4, sign, 2)) for sign in Sign}) == len(Sign)


def fixes():
    """Each example once, as its cause, its wrong code and its fixed code."""
    found = {}
    for cause, sign in product(Cause, Sign):
        lines = example_fix(Likely(cause, 4, sign, 2), "python")
        wrong, fixed = ("\n".join(text for m, text in lines if m != mark) for mark in "+-")
        found[cause.value, wrong, fixed] = None
    return list(found)


@pytest.mark.parametrize(("cause", "wrong", "fixed"), fixes(), ids=lambda text: text[:20])
def test_each_example_is_that_bug_and_its_fix_is_correct(cause, wrong, fixed):
    source, margin = next(
        (source, " " * depth)
        for source, depth in product([GRID, SETS, COLUMNS, BITMASKS], range(0, 24, 4))
        if f"\n{indent(dedent(fixed), ' ' * depth)}\n" in f"\n{source}"
    )
    assert diagnosed(source, range(1, 5)).ids == []
    buggy = source.replace(indent(fixed, margin), indent(wrong, margin))
    found = list(answers(buggy.replace(".remove", ".discard"), range(1, 7)))
    if shows_boards(found) or cause == "wrong-type":
        assert cause in causes.diagnose_all(found).ids[:2]
    else:
        own = [suspect for suspect in SUSPECTS if suspect.cause == cause]
        assert any(all(map(suspect.match_weight, found)) for suspect in own)
