import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nqueens import kernels
from nqueens.board import free_columns, pack, unpack
from nqueens.counting import positions
from nqueens.solving import completion
from nqueens.solving.search import every_board, keeping_to
from tests.helpers import TOTALS


@st.composite
def free_squares(draw, sizes):
    n = draw(sizes)
    squares = st.tuples(st.integers(0, n - 1), st.integers(0, n - 1))
    queens = draw(st.lists(squares, max_size=2))
    return tuple(free_columns(n, queens, draw(st.lists(squares, max_size=2 * n))))


def plain_search(free):
    return unpack(keeping_to(free, every_board(len(free))))


def assert_counts(counts, boards, n):
    through = np.zeros((n, n), int)
    for row, columns in enumerate(pack(boards, n).T):
        np.add.at(through[row], columns, 1)
    assert counts.numbering.total == len(boards)
    assert counts.through.tolist() == through.tolist()


def by_units(free):
    plan = positions.kept_plan(free)
    return plan.numbering(sum(positions.tally_unit(free, unit) for unit in range(plan.unit_count)))


@pytest.mark.parametrize("n", range(1, 12))
def test_the_join_alone_counts_an_empty_board(n):
    free = tuple(free_columns(n, []))
    assert_counts(positions._Join(free).count(1), plain_search(free), n)


@given(free_squares(st.integers(1, 11)), st.integers(1, 3))
def test_either_method_agrees_with_the_plain_search(free, threads):
    boards = plain_search(free)
    for counts in positions.count(free, threads), positions._Join(free).count(threads):
        assert_counts(counts, boards, len(free))
        assert counts.numbering.boards(0, len(boards) + 1) == boards
    assert by_units(free).total == len(boards)


@given(free_squares(st.integers(4, 11)), st.data())
def test_a_position_s_numbering_indexes_as_a_list_does(free, data):
    n, boards = len(free), plain_search(free)
    start = data.draw(st.integers(0, len(boards)))
    any_board = data.draw(st.tuples(*[st.integers(0, n - 1)] * n))
    for numbering in by_units(free), positions._Join(free).count(1).numbering:
        assert numbering.boards(start, 7) == boards[start : start + 7]
        for board in any_board, *boards[start : start + 2]:
            assert numbering.rank(board) == sum(other < board for other in boards)


@settings(max_examples=10)
@given(st.integers(13, 19), st.randoms(use_true_random=True))
def test_larger_positions_agree_with_a_search(n, random):
    solution = next(batch[0] for batch in completion.batches(free_columns(n, []), 1) if len(batch))
    queens = random.sample(list(enumerate(solution.tolist())), n - 12)
    blocked = {(random.randrange(n), random.randrange(n)) for _ in range(n)} - set(queens)
    free = tuple(free_columns(n, queens, blocked))
    boards = sorted(board for batch in completion.batches(free, 999) for board in unpack(batch))
    for counts in positions.count(free), positions._Join(free).count(2):
        assert_counts(counts, boards, n)
        assert counts.numbering.boards(len(boards) // 2, 9) == boards[len(boards) // 2 :][:9]


@pytest.mark.parametrize("n", [20, 21, 22])
def test_the_widest_boards_agree_with_a_search(n):
    solution = next(batch[0] for batch in completion.batches(free_columns(n, []), 1) if len(batch))
    free = tuple(free_columns(n, list(enumerate(solution.tolist()))[1:-2:2]))
    boards = sorted(board for batch in completion.batches(free, 999) for board in unpack(batch))
    assert len(boards) > 1
    for counts in positions.count(free), positions._Join(free).count(2):
        assert_counts(counts, boards, n)
        assert counts.numbering.boards(0, 9) == boards[:9]
        assert counts.numbering.rank(boards[-1]) == len(boards) - 1


def test_landmarks():
    a1, h9 = (15, 0), (7, 7)
    empty = positions.count(free_columns(16, []), threads=2)
    assert empty.numbering.total == TOTALS[16]
    assert (empty.through[a1], empty.through[h9]) == (436_228, 683_022)
    assert positions.count(free_columns(16, [h9])).numbering.total == 683_022
    assert by_units(free_columns(16, [], [a1, h9])).total == 13_675_030
    blocked = [(2, 2), (5, 5), (5, 6), (6, 3)]
    assert positions.count(free_columns(8, [], blocked)).numbering.total == 65


@pytest.mark.parametrize("n", [1, 8, 13, 22])
def test_impossible_positions_have_no_solutions(n):
    for free in (
        free_columns(n, [(0, 0)], [(0, 0)]),
        free_columns(n, [], [(r, 0) for r in range(n)]),
    ):
        assert not positions.count(free).through.any()
        assert by_units(free).boards(0, 1) == []


def test_a_unit_needs_nothing_but_its_arguments():
    free = tuple(free_columns(13, [], [(0, 0)]))
    assert positions.kept_plan(free).unit_count > 1
    expected = positions.tally_unit(free, 1)
    positions.kept_plan.cache_clear()
    work, *arguments = pickle.loads(pickle.dumps((positions.tally_unit, free, 1)))
    assert expected.any()
    assert work(*arguments).tolist() == expected.tolist()


def test_small_positions_need_no_numba(monkeypatch):
    monkeypatch.setattr(kernels, "available", lambda: False)
    monkeypatch.setattr(positions, "_Join", None)
    free = free_columns(10, [], [(0, 0)])
    assert_counts(positions.count(free), plain_search(free), 10)


@pytest.mark.parametrize("n", [0, 23])
def test_sizes_that_cannot_be_counted(n):
    with pytest.raises(ValueError, match="up to n=22"):
        positions.count(free_columns(n, []))
