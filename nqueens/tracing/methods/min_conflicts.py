"""Min-conflicts: repair a random full board, one attacked queen at a time.

A step is a move. If the chosen queen stays where it is, that is not a step. The trace shows only
the board that gets solved, and counts the boards that were given up before it.
"""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache

from nqueens.board import Board, attacks, conflicts, is_solution
from nqueens.tracing.trace import Listing, Method, Outcome, State, Step, Trace

ATTEMPTS = 100
_PICKS_FOR_EACH_ROW = 10

LISTING = Listing(f"""
from random import Random

def solve(n, seed):
    pick, rows = Random(seed).choice, range(n)

    def attackers(row, col):
        return sum(abs(c - col) in (0, abs(r - row))
                   for r, c in enumerate(queens)
                   if r != row)

    for attempt in range({ATTEMPTS}):
        queens = [pick(rows) for row in rows]
        for turn in range({_PICKS_FOR_EACH_ROW} * n):
            attacked = [r for r in rows
                        if attackers(r, queens[r])]
            if not attacked:
                return queens  #: solution
            row = pick(attacked)
            counts = [attackers(row, c) for c in rows]
            best = [c for c in rows
                    if counts[c] == min(counts)]
            queens[row] = pick(best)  #: placed
""")


def _attackers(board: Sequence[int], row: int) -> list[int]:
    """For each square of the row, how many queens of the other rows attack it."""
    counts = [0] * len(board)
    for other, column in enumerate(board):
        if distance := abs(other - row):
            for reached in column - distance, column, column + distance:
                if 0 <= reached < len(board):
                    counts[reached] += 1
    return counts


def _attempt(n: int, chance: random.Random) -> tuple[list[Board], bool]:
    """A random board and what each move makes of it, and whether it was found to be solved."""
    board = [chance.choice(range(n)) for _ in range(n)]
    boards = [tuple(board)]
    for _ in range(_PICKS_FOR_EACH_ROW * n):
        attacked = {row for clash in conflicts(enumerate(board)) for row, _ in clash}
        if not attacked:
            return boards, True
        row = chance.choice(sorted(attacked))
        counts = _attackers(board, row)
        fewest = min(counts)
        board[row] = chance.choice([column for column in range(n) if counts[column] == fewest])
        if tuple(board) != boards[-1]:
            boards.append(tuple(board))
    return boards, False


class Repair(Trace):
    """The moves of the attempt that succeeds; if none does, of the last that had any."""

    def __init__(self, n: int, seed: int) -> None:
        self.n = n
        self.boards: list[Board] = []  # the starting board, and then the one after each move
        chance = random.Random(seed)
        for attempt in range(ATTEMPTS):
            boards, self.solved = _attempt(n, chance)
            if self.solved or len(boards) > 1:
                self.boards, self.earlier_boards = boards, attempt
            if self.solved:
                break
        self.moves = len(self.boards) - 1
        self.total = max(self.moves, 1)
        self.clashes = [len(conflicts(enumerate(board))) for board in self.boards]  # pairs on each

    def replay(self, first: int = 1) -> Iterator[Step]:
        for number in range(first, self.total + 1):
            # A board that starts out solved gets one step, in which its top queen stays put.
            before, after = self.boards[number - 1], self.boards[min(number, self.moves)]
            row = next((row for row in range(self.n) if before[row] != after[row]), 0)
            outcome: Outcome = "solution" if is_solution(after) else "placed"
            yield Step(number, self.total, before, (row, after[row]), outcome, None)

    def given_up(self, step: int) -> int:
        """How many boards have been given up by this step."""
        return ATTEMPTS if step == self.total and not self.solved else self.earlier_boards

    def next_solution(self, step: int) -> int | None:
        return self.total if self.solved and step < self.total else None


class Attackers(State):
    kind = "attackers"

    def __init__(self, n: int, step: Step) -> None:
        super().__init__(n, step)
        row = step.square[0]
        before = [column for column in step.placed if column is not None]
        self.origin = row, before[row]  # where the queen came from
        self.counts = _attackers(before, row)  # of each square in its row
        self.clashes = conflicts(step.queens)
        self.attackers = [queen for queen in step.others if attacks(queen, step.square)]  # even now


_repair = lru_cache(maxsize=128)(Repair)

METHOD = Method(
    "min-conflicts", LISTING, lambda run: _repair(run.n, run.seed), Attackers, seeded=True
)
