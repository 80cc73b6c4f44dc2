from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nqueens import conflicts, steps
from nqueens.tracing import lesson
from nqueens.tracing.lesson import trace_of
from nqueens.tracing.methods import METHODS
from nqueens.tracing.searches import ByPlacement, BySquare
from nqueens.tracing.tree import Tree, top_down
from tests.helpers import PUBLISHED, brute_force, is_valid, published

SEARCHES = ["scan", "bitmask", "forward", "mrv"]


def trace(name, n, seed=1):
    return trace_of(METHODS[name], n, seed)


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


@pytest.mark.parametrize("n", range(1, 8))
def test_steps_are_the_classic_search(n):
    expected, records, search = classic(n), list(steps(n)), trace("scan", n)
    assert [(*step[2:], search.tally(step.step).backtracks) for step in records] == expected
    assert [step[:2] for step in records] == [(k + 1, len(expected)) for k in range(len(expected))]
    assert list(steps(n, method="sets")) == records


def check_every_jump(search):
    records = list(search.replay())
    goals = {
        "placement": [step.step for step in records if step.outcome != "attacked"],
        "solution": [step.step for step in records if step.outcome == "solution"],
        "backtrack": [
            later.step
            for earlier, later in pairwise(records)
            if len(later.others) < min(len(earlier.queens), search.n - 1)
        ],
    }
    for step in records:
        assert search.at(step.step) == step
        chosen = [level.chosen.square for level in search.levels(step.step) if level.chosen]
        assert sorted(chosen) == step.queens
        for jump, numbers in goals.items():
            expected = next((number for number in numbers if number > step.step), None)
            assert search.target(step.step, jump) == expected, (step, jump)
        placements, _, solutions = search.tally(step.step)
        assert placements == sum(number <= step.step for number in goals["placement"])
        assert solutions == sum(number <= step.step for number in goals["solution"])


@pytest.mark.parametrize("n", range(1, 7))
@pytest.mark.parametrize("name", SEARCHES)
def test_jumping_to_a_step_is_replaying_up_to_it(name, n):
    check_every_jump(trace(name, n))


@pytest.mark.parametrize("n", [1, 2, 3, 4, 5, 6, 7, 9])
@pytest.mark.parametrize("read_as", [BySquare, ByPlacement])
def test_a_search_that_stops_early_is_the_start_of_the_whole(read_as, n):
    short, whole = (read_as(Tree(n, top_down, whole=whole)) for whole in (False, True))
    assert short.total == (whole.first_solution or whole.total)
    assert all(a[2:] == b[2:] for a, b in zip(short.replay(), whole.replay(), strict=False))
    check_every_jump(short)


@given(st.sampled_from(SEARCHES), st.sampled_from([8, 9, 10, 14, 20]), st.floats(0, 1))
def test_any_step_follows_the_one_before(name, n, share):
    search = trace(name, n)
    number = 1 + int(share * (search.total - 2))
    replay = search.replay(number)
    before, after = next(replay), next(replay)
    assert after == search.at(number + 1)
    assert sorted([*after.others, *search.lifted(after.step)]) == before.queens
    assert not conflicts(after.queens)
    finished = sum(branch.size for level in search.levels(number) for branch in level.finished)
    assert finished + len(before.queens) == search.tally(number).placements


@pytest.mark.parametrize("n", range(1, 13))
def test_published_figures(n):
    assert 1 + next(steps(n, method="bitmask")).total_steps == published("search_tree_nodes")[n]
    first = next((step.step for step in steps(n) if step.outcome == "solution"), None)
    assert first == published("squares_tested_to_first_solution").get(n)
    assert first == trace("scan", n).first_solution


def test_the_figures_of_each_method():
    assert [trace(name, 8).total for name in SEARCHES] == [15_720, 2_056, 1_724, 1_360]
    assert [effort.step for effort in lesson.comparison(8).values()] == [876, 876, 113, 88, 75]
    efforts = lesson.comparison(20).values()
    assert [effort.placements for effort in efforts] == [199_635] * 3 + [145_151, 145]
    tree = trace("scan", 8).tree
    levels = Counter(len(tree.path(node)) for node in range(tree.placements + 1))
    assert list(levels.values()) == PUBLISHED["search_tree_levels_n8"]["levels"]


def test_growth_is_counted():
    growth, sizes = lesson.growth(METHODS["scan"]), lesson.GROWTH_SIZES
    assert growth["solutions"] == [published("solutions")[n] for n in sizes]
    assert growth["placements"] == [published("search_tree_nodes")[n] - 1 for n in sizes]
    assert (growth["power"][:2], growth["factorial"][:2]) == ([256, 3125], [24, 120])
    assert lesson.growth(METHODS["mrv"])["placements"][sizes.index(8)] == 1_360


@pytest.mark.parametrize("n", range(1, 9))
@pytest.mark.parametrize("name", SEARCHES)
def test_a_whole_search_finds_every_solution(name, n):
    search = trace(name, n)
    found = lesson.progress(search, search.total, 100).latest_solutions
    assert sorted(board for _, board in found) == brute_force(n)


@settings(max_examples=60)
@given(st.integers(4, 20), st.integers())
def test_min_conflicts_moves_an_attacked_queen_to_a_least_attacked_square(n, seed):
    records = list(steps(n, method="min-conflicts", seed=seed))
    assert [step.outcome for step in records] == ["placed"] * (len(records) - 1) + ["solution"]
    assert is_valid([column for _, column in records[-1].queens])
    for earlier, later in pairwise(records):
        assert list(enumerate(later.placed)) == earlier.queens
    for step in records if not is_valid(records[0].placed) else []:
        row, column = step.square
        counts = [sum(abs(c - k) in (0, abs(r - row)) for r, c in step.others) for k in range(n)]
        assert column != step.placed[row]
        assert counts[step.placed[row]] > 0
        assert counts[column] == min(counts)


def test_min_conflicts_with_nothing_to_move_or_nothing_to_find():
    assert list(steps(1, method="min-conflicts")) == [(1, 1, (0,), (0, 0), "solution", None)]
    for n in 2, 3:
        repair = trace("min-conflicts", n)
        assert repair.first_solution is None
        assert {step.outcome for step in repair.replay()} == {"placed"}


def test_open_rows_have_no_column():
    step = next(step for step in steps(8, method="mrv") if None in step.placed)
    assert step.others == [(r, c) for r, c in enumerate(step.placed) if c is not None]
    assert len(step) == 6


def test_edges():
    assert list(steps(0)) == list(steps(-3, method="mrv")) == []
    assert list(steps(13))[-1].outcome == "solution"
    assert list(steps(8, method="min-conflicts")) == list(steps(8, method="min-conflicts"))
    with pytest.raises(ValueError, match="up to n=20"):
        steps(21)
    with pytest.raises(ValueError, match="scan, sets, bitmask, forward, mrv, min-conflicts"):
        steps(4, method="guess")
    with pytest.raises(TypeError):
        steps(4.0)
