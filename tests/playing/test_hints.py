import random

import pytest
from hypothesis import given, settings

from nqueens import completions
from nqueens.board import attacks
from nqueens.playing import hints
from nqueens.playing.position import Position
from nqueens.playing.surveys import TINTS, bands, survey
from tests.playing.positions import fitting, positions


def hint_for(position, seconds=60):
    return hints.hint(position, survey(position.free, 60), seconds)


def dead_end(n, seed):
    squares, queens = [(row, column) for row in range(n) for column in range(n)], []
    for square in random.Random(seed).sample(squares, len(squares)):
        if not any(attacks(queen, square) for queen in queens):
            queens.append(square)
    return Position(n, tuple(queens))


@pytest.mark.parametrize("compared_up_to", [0, 13], ids=["searching", "comparing"])
@settings(max_examples=200)
@given(position=positions(largest=9, most_queens=10, most_blocked=25))
def test_every_position_gets_the_best_way_on(monkeypatch, compared_up_to, position):
    monkeypatch.setattr(hints, "_COMPARED_WITH_EVERY_SOLUTION", compared_up_to)
    n, queens, blocked = position.n, position.queens, set(position.blocked)
    match hint_for(position):
        case hints.Hint("finished"):
            assert (len(queens), len(fitting(n, queens))) == (n, 1)
        case hints.Hint("place", [square]):
            left = {s: len(fitting(n, [*queens, s], blocked)) for s in position.open_squares()}
            assert left[square] == max(left.values()) > 0
        case hints.Hint("take-back", taken, fewest):
            options = [
                [at for at, (row, column) in enumerate(queens) if board[row] == column]
                for board in fitting(n, blocked=blocked)
            ]
            most_and_earliest = min(options, key=lambda kept: (-len(kept), kept))
            assert taken == [q for at, q in enumerate(queens) if at not in most_and_earliest]
            assert fewest
        case hints.Hint("unblock", squares):
            rest = blocked - set(squares)
            assert fitting(n, blocked=rest)
            assert not any(fitting(n, blocked={*rest, square}) for square in squares)
        case other:
            assert (other.kind, n in (2, 3)) == ("impossible", True)


def test_a_dead_end_on_a_large_board():
    stuck = dead_end(18, seed=3)
    hint = hint_for(stuck)
    kept = [queen for queen in stuck.queens if queen not in hint.squares]
    assert hint.fewest
    assert next(completions(18, kept))
    assert not any(next(completions(18, [*kept, queen]), None) for queen in hint.squares)


def test_out_of_time_the_hint_still_works_but_claims_less(monkeypatch):
    searches, search = iter(range(6)), hints.find_completion

    def hurried(free, deadline):
        return search(free, deadline if next(searches, None) is not None else 0)

    monkeypatch.setattr(hints, "find_completion", hurried)
    stuck = dead_end(18, seed=3)
    hint = hint_for(stuck)
    assert not hint.fewest
    assert next(completions(18, set(stuck.queens) - set(hint.squares)))
    assert hint_for(stuck).kind == "out-of-time"


def test_a_puzzles_queens_are_never_taken_back():
    position = Position(4, placed=((1, 0), (2, 3), (3, 1)), given=((0, 1),))
    assert hint_for(position) == hints.Hint("take-back", list(position.placed), fewest=True)


def test_tints_rise_with_the_counts():
    found = bands([0, 4, 8, 16, 18, 18, 5])
    assert {count: band.tint for count, band in found.items()} == {
        0: 0, 4: 1, 5: 1, 8: 2, 16: TINTS, 18: TINTS
    }  # fmt: skip
    assert found[5][1:] == (4, 5)
    assert (bands([]), bands([0])[0].tint, bands([1])[1].tint) == ({}, 0, TINTS)
