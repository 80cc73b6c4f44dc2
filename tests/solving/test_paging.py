from itertools import permutations

import pytest

from nqueens.solving.paging import Pager
from nqueens.solving.symmetry import Filter
from tests.helpers import brute_force
from tests.solving.test_symmetry import is_symmetric, plain_images


def is_kept(board, only):
    is_first_form = board == plain_images(board)[0]
    return (is_first_form or not only.fundamental) and (is_symmetric(board) or not only.symmetric)


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("fundamental", [False, True])
@pytest.mark.parametrize("n", [4, 5, 6])
def test_a_searched_page_leads_only_to_pages_that_have_boards(n, fundamental, symmetric, backwards):
    only = Filter(fundamental=fundamental, symmetric=symmetric)
    listed = [board for board in brute_force(n) if is_kept(board, only)]
    for edge in [*listed, *list(permutations(range(n)))[::7]]:
        page = Pager(n, only=only).beside(edge, 3, backwards=backwards)
        earlier, later = [x for x in listed if x < edge], [x for x in listed if x > edge]
        assert page.boards == (earlier[-3:] if backwards else later[:3])
        if page.boards:
            assert bool(page.before) == (page.boards[0] != listed[0])
            assert bool(page.after) == (page.boards[-1] != listed[-1])
            assert (page.start == 0) == (page.boards[0] == listed[0])
