from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nqueens import fundamental_solutions, solutions, symmetries
from nqueens.board import unpack
from nqueens.solving.symmetry import (
    Filter,
    fundamental_batches,
    fundamental_total,
    named_images,
    own_symmetry,
    symmetric_batches,
    whole_list,
)
from tests.helpers import TOTALS, brute_force, drawn, is_valid, published


def turned(rows):
    return ["".join(column) for column in zip(*rows[::-1], strict=True)]


def plain_images(board):
    """By turning and mirroring the picture."""
    rows, found = drawn(board), set()
    for _ in range(4):
        rows = turned(rows)
        found |= {tuple(row.index("Q") for row in picture) for picture in (rows, rows[::-1])}
    return sorted(found)


@pytest.mark.parametrize("n", range(1, 12))
def test_pruning_keeps_exactly_the_first_of_each_class(n):
    expected = [board for board in solutions(n) if board == plain_images(board)[0]]
    assert list(fundamental_solutions(n)) == expected
    assert all(symmetries(board) == plain_images(board) for board in expected)
    backwards = [b for batch in fundamental_batches(n, backwards=True) for b in unpack(batch)]
    assert backwards == expected[::-1]
    assert list(map(Filter(fundamental=True).index, expected)) == list(range(len(expected)))


@pytest.mark.parametrize("n", range(1, 17))
def test_totals(n):
    assert fundamental_total(n, TOTALS[n]) == published("fundamental")[n]
    if n <= 15:
        assert sum(map(len, fundamental_batches(n))) == published("fundamental")[n]


def flat(batches):
    return (board for batch in batches for board in unpack(batch))


def is_symmetric(board):
    return turned(turned(drawn(board))) == drawn(board)


@pytest.mark.parametrize("n", range(1, 13))
def test_the_symmetric_search_equals_filtering_every_solution(n):
    expected = list(filter(is_symmetric, solutions(n)))
    assert list(flat(symmetric_batches(n))) == expected
    assert list(flat(symmetric_batches(n, backwards=True))) == expected[::-1]
    both = [board for board in expected if board == plain_images(board)[0]]
    assert list(flat(Filter(True, True).batches(n))) == both


@pytest.mark.parametrize("n", range(1, 21))
def test_the_symmetric_totals_are_the_published_ones(n):
    only = Filter(symmetric=True)
    assert only.total(n, None) == published("unchanged_by_half_turn")[n]
    assert fundamental_total(n, TOTALS[n]) == published("fundamental")[n]
    quarters = [own_symmetry(board) in ("quarter-turn", "all") for board in whole_list(n, only)]
    assert sum(quarters) == published("unchanged_by_quarter_turn")[n]


@given(st.integers(1, 15), st.data())
def test_the_symmetric_search_starts_beside_any_board(n, data):
    every = unpack(whole_list(n, Filter(symmetric=True)))
    anything = st.tuples(*[st.integers(0, n - 1)] * n)
    edge = data.draw(anything | st.sampled_from(every) if every else anything)
    assert list(flat(symmetric_batches(n, edge))) == [board for board in every if board > edge]
    before = flat(symmetric_batches(n, edge, backwards=True))
    assert list(before) == [board for board in every[::-1] if board < edge]


@pytest.mark.parametrize("n", range(21, 28))
def test_the_largest_symmetric_boards_fit_their_masks(n):
    """A bit shared by two lines would lose boards, so compare with a search that has no bits."""
    last, centre = n - 1, [n // 2] * (n % 2)

    def plain(top):
        queens = [*enumerate(top), *((last - r, last - c) for r, c in enumerate(top))]
        queens += [(middle, middle) for middle in centre]
        lines = [{c for _, c in queens}, {r + c for r, c in queens}, {r - c for r, c in queens}]
        if any(len(taken) < len(queens) for taken in lines):
            return
        if len(top) == n // 2:
            yield (*top, *centre, *(last - c for c in top[::-1]))
        for column in range(n) if len(top) < n // 2 else ():
            yield from plain((*top, column))

    for start in (), (last - 1,):
        boards = list(islice(flat(symmetric_batches(n, start + (0,) * last if start else ())), 5))
        assert boards == list(islice(plain(start), 5))
        assert all(map(is_valid, boards))


@pytest.mark.parametrize("n", [1, 4, 5, 6, 8, 9])
def test_a_board_s_own_symmetry_gives_its_number_of_forms(n):
    forms = {"none": 8, "half-turn": 4, "quarter-turn": 2, "all": 1}
    assert all(forms[own_symmetry(board)] == len(plain_images(board)) for board in solutions(n))


def test_the_classes_of_eight_queens():
    assert sorted(len(symmetries(board)) for board in fundamental_solutions(8)) == [4] + [8] * 11


def test_images_have_the_right_names():
    rows = drawn(brute_force(8)[0])
    by_name = {name: drawn(image) for image, name in named_images(brute_force(8)[0]).items()}
    assert by_name["turn-right"] == turned(rows)
    assert by_name["turn-half"] == turned(turned(rows))
    assert turned(by_name["turn-left"]) == rows
    assert by_name["mirror-columns"] == [row[::-1] for row in rows]
    assert by_name["mirror-rows"] == rows[::-1]
    assert by_name["mirror-falling"] == turned(rows[::-1])
    assert by_name["mirror-rising"] == turned(rows)[::-1]


def test_edges():
    assert list(fundamental_solutions(0)) == list(fundamental_solutions(-2)) == []
    assert all(b == plain_images(b)[0] for b in islice(fundamental_solutions(27), 3))
    with pytest.raises(ValueError, match="two queens in a column"):
        symmetries((0, 0))
