"""Facts are true of any answer, and their steps are those at which a right search decides."""

from hypothesis import given
from hypothesis import strategies as st

from nqueens import steps
from nqueens.checking.reading import read_text
from nqueens.checking.verdicts import facts_of, judge
from tests.helpers import TOTALS, brute_force


def facts(boards, n):
    return facts_of(
        judge(read_text(str([list(board) for board in boards]), n).parts[0], TOTALS.get)
    )


@st.composite
def some_boards(draw):
    n = draw(st.integers(4, 6))
    board = st.sampled_from(brute_force(n)) | st.permutations(range(n)).map(tuple)
    return n, draw(st.lists(board, max_size=6))


def first_attack(board):
    pairs = (((r, board[r]), (row, column)) for row, column in enumerate(board) for r in range(row))
    return next(((a, b) for a, b in pairs if abs(a[1] - b[1]) in (0, b[0] - a[0])), None)


@given(some_boards())
def test_facts_are_what_a_plain_look_finds(answer):
    n, boards = answer
    _, accepted, overlooked = facts(boards, n)
    records = list(steps(n))

    bad = next(filter(first_attack, boards), None)
    assert (accepted and (accepted.attacker, accepted.queen)) == (bad and first_attack(bad))
    if accepted:
        record = records[accepted.step - 1]
        assert (record.placed, record.square) == (bad[: accepted.queen[0]], accepted.queen)
        assert (record.outcome, record.attacker) == ("attacked", accepted.attacker)

    missing = next((board for board in brute_force(n) if board not in boards), None)
    assert (overlooked and overlooked.solution) == (missing if boards else None)
    if overlooked:
        row = overlooked.queen[0]
        assert not any(board[: row + 1] == missing[: row + 1] for board in boards)
        assert not row or any(board[:row] == missing[:row] for board in boards)
        record = records[overlooked.step - 1]
        assert (record.placed, record.square) == (missing[:row], (row, missing[row]))


def test_a_decision_that_steps_never_reaches_has_no_step():
    assert facts([range(11, -1, -1)] * 2, 12).overlooked.step == 1
    assert facts([range(11, -1, -1)] * 2, 12).accepted.step is None  # past its first solution
    assert facts([range(21)] * 2, 21).accepted.step is None
    two_in_a_row = judge(read_text(".Q.Q\n....\nQ...\n..Q.").parts[0], TOTALS.get)
    assert facts_of(two_in_a_row).accepted[1:] == ((0, 3), (0, 1), None)
