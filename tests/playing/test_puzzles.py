from itertools import islice

import pytest

from nqueens import completions, kernels
from nqueens.playing.puzzles import different_puzzles, puzzle


def first_two(n, queens):
    return list(islice(completions(n, queens), 2))


@pytest.mark.parametrize("n", range(4, 17))
def test_one_solution_and_no_queen_to_spare(n):
    for seed in range(-1, 7):
        made = puzzle(n, seed)
        assert first_two(n, made.given) == [made.solution] == [made.solved.solution]
        for spared in made.given:
            assert len(first_two(n, set(made.given) - {spared})) == 2


def test_a_seed_gives_the_same_puzzle_with_and_without_kernels(monkeypatch):
    made = {}
    for compiled in False, True:
        monkeypatch.setattr(kernels, "use_compiled", lambda n, compiled=compiled: compiled)
        made[compiled] = [puzzle.__wrapped__(n, seed) for n in (4, 7, 10) for seed in range(5)]
    assert made[False] == made[True]


def test_printed_and_shared_puzzles_never_change():
    assert puzzle(8, 1).given == ((2, 5), (3, 7))


@pytest.mark.parametrize(
    ("n", "puzzles", "solutions"), [(4, 8, 2), (5, 12, 10), (6, 12, 4), (8, 12, 12), (16, 12, 12)]
)
def test_different_puzzles_share_solutions_only_if_they_must(n, puzzles, solutions):
    chosen = different_puzzles(n, 7, 12)
    assert len({made.given for made in chosen}) == len(chosen) == puzzles
    assert len({made.solution for made in chosen}) == solutions
    assert chosen[0].seed == 7
