"""Judge an answer: each board in it, and whether any solution is missing."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

from nqueens import kernels, limits
from nqueens.board import Board, Clash, clashes, is_peaceful
from nqueens.checking.advice import likely_bug
from nqueens.checking.reading.model import Position, Reading
from nqueens.notation import counted, describe_clash
from nqueens.solving.search import solutions

Verdict: TypeAlias = Literal["valid", "invalid", "incomplete", "duplicate"]

EXAMPLES = 6  # of each kind of fault
_MISSING_SHOWN_UP_TO = 12


class Judged(NamedTuple):
    number: int  # among the answer's boards, from 1
    position: Position
    verdict: Verdict
    repeats: int | None = None  # the number of the board that a duplicate repeats

    @property
    def clash(self) -> Clash | None:
        position = self.position
        return next(clashes(zip(position.rows, position.columns, strict=True)), None)

    def fault(self, n: int) -> str:
        if self.verdict == "duplicate":
            return f"it repeats board {self.repeats:,}"
        queens, clash = len(self.position.columns), self.clash
        faults = [f"it has {counted(queens, 'queen')}, not {n:,}"] * (queens != n)
        return ", and ".join([*faults, describe_clash(n, clash)] if clash else faults)


@dataclass(frozen=True)
class Report:
    reading: Reading
    boards: list[Judged]
    verdicts: Counter[Verdict]
    total: int | None  # None where n is too large to count on the spot
    missing_examples: list[Board]

    @property
    def missing(self) -> int | None:
        return None if self.total is None else self.total - self.verdicts["valid"]

    @property
    def complete(self) -> bool:
        return self.missing == 0 and self.verdicts["valid"] == len(self.boards)

    @property
    def correct(self) -> bool:
        """Whether this is the whole right answer, or one right board."""
        return self.complete or (self._one_board and self.verdicts["valid"] == 1)

    @property
    def _one_board(self) -> bool:
        # A list of one is a whole answer, unless no list could hold all of this n's solutions.
        return len(self.boards) == 1 and (self.total is None or not self.reading.is_list)

    @property
    def headline(self) -> str:
        n = f"n={self.reading.n:,}"
        if self.complete:
            return f"Right: this is the complete answer for {n}."
        if self.correct:
            return f"Right: this board is a solution for {n}."
        if self._one_board:
            return f"Wrong: this board is not a solution for {n}."
        return f"Wrong: this is not the complete right answer for {n}."

    @property
    def summary(self) -> str:
        if self.complete:
            if not self.total:
                return "There is no solution, and the answer has none."
            return (
                f"It has {'the' if self.total == 1 else 'all'} {counted(self.total, 'solution')}."
            )
        if self.correct:
            others = counted(self.missing, "other solution") if self.missing else "other solutions"
            return f"A whole LeetCode answer would also need the {others}."
        kinds = ", ".join(f"{amount:,} {verdict}" for verdict, amount in self.verdicts.items())
        found = f"It has {counted(len(self.boards), 'board')}{': ' if kinds else ''}{kinds}."
        if self.total is None:
            return f"{found} This n has more solutions than an answer can hold."
        if not self.total:
            return f"{found} This n has no solution, so the right answer is []."
        if not self.missing:
            return f"{found} No solution is missing."
        verb = "is" if self.missing == 1 else "are"
        return f"{found} {self.missing:,} of {counted(self.total, 'solution')} {verb} missing."

    @property
    def advice(self) -> str | None:
        invalid = [board.position for board in self.boards if board.verdict == "invalid"]
        return likely_bug(self.reading.positions, invalid)

    def examples(self, verdict: Verdict) -> list[Judged]:
        return list(islice((one for one in self.boards if one.verdict == verdict), EXAMPLES))


def judge(reading: Reading, count: Callable[[int], int]) -> Report:
    n = reading.n
    first_seen: dict[Board, int] = {}
    boards = []
    for number, position in enumerate(reading.positions, 1):
        if not is_peaceful(position.rows, position.columns):
            boards.append(Judged(number, position, "invalid"))
        elif len(position.columns) < n:
            boards.append(Judged(number, position, "incomplete"))
        elif (first := first_seen.setdefault(position.columns, number)) != number:
            boards.append(Judged(number, position, "duplicate", first))
        else:
            boards.append(Judged(number, position, "valid"))

    countable = n <= limits.COUNT_UNASKED and kernels.can_solve(n)
    total = count(n) if countable else None
    missing: list[Board] = []
    if n <= _MISSING_SHOWN_UP_TO and total != len(first_seen):
        missing += islice((board for board in solutions(n) if board not in first_seen), EXAMPLES)
    return Report(reading, boards, Counter(one.verdict for one in boards), total, missing)
