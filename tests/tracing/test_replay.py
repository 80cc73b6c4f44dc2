from itertools import pairwise

import pytest

from nqueens import steps
from nqueens.tracing.replay import timeline
from tests.helpers import PUBLISHED, brute_force, published


def classic(n):
    """The recursive textbook search, which notes each test and the backtracks before it."""
    log, queens, backtracks = [], [], 0

    def fill(row):
        nonlocal backtracks
        for column in range(n):
            attackers = [(r, c) for r, c in enumerate(queens) if abs(c - column) in (0, row - r)]
            outcome = "attacked" if attackers else "solution" if row == n - 1 else "placed"
            log.append(
                (tuple(queens), (row, column), outcome, min(attackers, default=None), backtracks)
            )
            if outcome == "placed":
                queens.append(column)
                fill(row + 1)
                queens.pop()
                backtracks += 1

    fill(0)
    return log


@pytest.mark.parametrize("n", range(1, 9))
def test_steps_are_the_classic_search(n):
    expected, records = classic(n), list(steps(n))
    assert [(*step[2:], timeline(n).backtracks(step)) for step in records] == expected
    assert [step[:2] for step in records] == [(k + 1, len(expected)) for k in range(len(expected))]
    assert timeline(n).solutions == brute_force(n)


@pytest.mark.parametrize("n", range(1, 8))
def test_jumping_to_a_step_is_replaying_up_to_it(n):
    search, records = timeline(n), list(steps(n))
    backs = [b.step for a, b in pairwise(records) if len(b.placed) < len(a.placed)]
    solved = [step.step for step in records if step.outcome == "solution"]
    for step in records:
        assert next(search.replay(step.step)) == step
        assert search.next_backtrack(step.step) == next((k for k in backs if k > step.step), None)
        assert search.next_solution(step.step) == next((k for k in solved if k > step.step), None)


@pytest.mark.parametrize("n", range(1, 13))
def test_published_figures(n):
    search = timeline(n)
    assert 1 + sum(search.placements(search.total)) == published("search_tree_nodes")[n]
    first = next((step.step for step in steps(n) if step.outcome == "solution"), None)
    assert first == published("squares_tested_to_first_solution").get(n)


def test_four_and_eight():
    assert (timeline(4).total, timeline(8).total) == (60, 15_720)
    assert [1, *timeline(8).placements(15_720)] == PUBLISHED["search_tree_levels_n8"]["levels"]


def test_edges():
    assert list(steps(0)) == []
    with pytest.raises(ValueError, match="up to n=12"):
        steps(13)
