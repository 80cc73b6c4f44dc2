"""Random positions, and their solutions by a filter that shares nothing with the search."""

from functools import cache

from hypothesis import strategies as st

from nqueens.board import unpack
from nqueens.playing.position import Position
from nqueens.solving.search import every_board


@st.composite
def positions(draw, largest=10, most_queens=4, most_blocked=12):
    n = draw(st.integers(1, largest))
    square = st.tuples(st.integers(0, n - 1), st.integers(0, n - 1))
    queens = draw(st.lists(square, max_size=most_queens, unique=True))
    blocked = draw(st.lists(square, max_size=most_blocked, unique=True))
    return Position(n, tuple(queens), tuple(set(blocked) - set(queens)))


@cache
def all_solutions(n):
    return unpack(every_board(n))


def fitting(n, queens=(), blocked=()):
    return [
        board
        for board in all_solutions(n)
        if all(board[r] == c for r, c in queens) and not any(board[r] == c for r, c in blocked)
    ]
