"""What the load script's clients ask for, and how each answer's boards are checked."""

import json
import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

import nqueens
from nqueens.board import Board, Square
from nqueens.notation import column_list, square_names
from tests.helpers import TOTALS, is_valid

Position = list[Square]


class Visit(NamedTuple):
    path: str
    is_right: Callable[[str], bool]
    body: bytes | None = None


@lru_cache(maxsize=8)
def positions(page: str) -> list[Position]:
    """The queens of each grid on a page."""
    return [
        [
            (row, cells.count("<td", 0, at))
            for row, cells in enumerate(table.split("<tr>")[1:])
            if (at := cells.find('<td class="queen')) >= 0
        ]
        for table in re.findall(r'<table class="board".*?</table>', page, re.DOTALL)
    ]


def boards(page: str) -> list[Board]:
    if page.startswith("{"):
        return [tuple(one["board"]) for one in json.loads(page)["solutions"]]
    return [tuple(column for _, column in queens) for queens in positions(page)]


def all_solve(n: int, found: list[Board]) -> bool:
    return all(len(board) == n and is_valid(board) for board in found)


def in_order(n: int, found: list[Board]) -> bool:
    return bool(found) and all_solve(n, found) and all(a < b for a, b in pairwise(found))


@cache
def every_solution(n: int) -> list[Board]:
    return list(nqueens.solutions(n))


@cache
def every_step(n: int) -> list:
    return list(nqueens.steps(n))


def home(chance: Random) -> Visit:
    return Visit("/", lambda page: boards(page) == every_solution(8))


def numbered_page(chance: Random) -> Visit:
    n = chance.randint(9, 16)
    number = chance.randint(1, TOTALS[n])
    return Visit(
        f"{chance.choice(['', '/api'])}/solutions?n={n}&from={number}",
        lambda page: (
            in_order(n, found := boards(page)) and found[0] == nqueens.nth_solution(n, number - 1)
        ),
    )


def unnumbered_page(chance: Random) -> Visit:
    n = chance.randint(17, 27)
    start = nqueens.one_solution(n, seed=chance.randrange(10**6))
    return Visit(
        f"/solutions?n={n}&after={column_list(start)}",
        lambda page: in_order(n, [start, *boards(page)]),
    )


def fundamental_page(chance: Random) -> Visit:
    n = chance.randint(9, 16)
    return Visit(
        f"/solutions?n={n}&fundamental=1",
        lambda page: (
            in_order(n, found := boards(page))
            and all(board == nqueens.symmetries(board)[0] for board in found)
        ),
    )


def one_solution(chance: Random) -> Visit:
    n = chance.randint(8, 16)
    number = chance.randint(1, TOTALS[n])
    return Visit(
        f"/solution?n={n}&number={number}",
        lambda page: (
            all_solve(n, found := boards(page)) and found[0] == nqueens.nth_solution(n, number - 1)
        ),
    )


def large_solution(chance: Random) -> Visit:
    n, seed = chance.choice([50, 100, 1000, 100_000, 1_000_000]), chance.randrange(10**6)

    def is_right(page: str) -> bool:
        shown = positions(page)[0]  # above n=100, a window
        return len(shown) >= (n if n <= 100 else 1) and not nqueens.conflicts(shown)

    return Visit(f"/solution?n={n}&seed={seed}", is_right)


def play(chance: Random) -> Visit:
    n = chance.choice([8, 8, 12, 16, 27])
    solution = list(enumerate(nqueens.one_solution(n, seed=chance.randrange(10**6))))
    queens = sorted(chance.sample(solution, chance.randint(1, n // 2)))
    return Visit(
        f"/play?n={n}&queens={','.join(square_names(n, queens))}&counts=1&show=1",
        lambda page: (
            positions(page)[0] == queens
            and all_solve(n, boards(page)[1:])
            and all(set(queens) <= set(shown) for shown in positions(page))
        ),
    )


def step(chance: Random) -> Visit:
    n = chance.choice([6, 8, 9])
    index = chance.randrange(len(every_step(n)))
    tested = every_step(n)[index]
    placed = (*tested.placed, *tested.square[1:] * (tested.attacker is None))
    return Visit(
        f"/steps?n={n}&step={index + 1}",
        lambda page: boards(page)[0] == placed and all_solve(n, boards(page)[1:]),
    )


def check(chance: Random) -> Visit:
    answer = every_solution(chance.choice([6, 8, 10]))
    dropped = chance.randrange(len(answer))
    return Visit(
        "/check",
        lambda page: "1 of" in page and boards(page) == [answer[dropped]],
        f"text={answer[:dropped] + answer[dropped + 1 :]}".encode(),
    )


def download(chance: Random) -> Visit:
    n = chance.randint(8, 11)
    return Visit(
        f"/download?n={n}&format=columns",
        lambda text: text.split() == list(map(column_list, every_solution(n))),
    )


def count(chance: Random) -> Visit:
    return Visit("/count?n=18", lambda page: not boards(page))


# How often each is chosen.
WEIGHTS = {
    home: 20,
    numbered_page: 20,
    one_solution: 15,
    step: 15,
    play: 10,
    unnumbered_page: 5,
    fundamental_page: 4,
    check: 4,
    large_solution: 3,
    download: 2,
    count: 2,
}
