"""What every method gives: numbered steps, any of which can be reached at once."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias, get_args

from nqueens.board import Square

Outcome: TypeAlias = Literal["placed", "attacked", "solution"]
Placed: TypeAlias = tuple[int | None, ...]
Jump: TypeAlias = Literal["first", "prev", "next", "last", "placement", "backtrack", "solution"]

JUMPS: tuple[Jump, ...] = get_args(Jump)


class Step(NamedTuple):
    """One tested square, placement or move."""

    step: int  # from 1
    total_steps: int
    placed: Placed  # each row's column beforehand, down to the last queen; None in an open row
    square: Square
    outcome: Outcome
    attacker: Square | None  # the topmost

    @property
    def others(self) -> list[Square]:
        """The queens that this step leaves where they are."""
        return [
            (row, column)
            for row, column in enumerate(self.placed)
            if column is not None and row != self.square[0]
        ]

    @property
    def queens(self) -> list[Square]:
        """The squares that hold a queen after this step, from the top."""
        if self.outcome == "attacked":
            return self.others
        return sorted([*self.others, self.square])


def as_placed(queens: Iterable[Square]) -> Placed:
    columns = dict(queens)
    return tuple(map(columns.get, range(max(columns, default=-1) + 1)))


class Trace(ABC):
    """One method's run on one board."""

    n: int
    total: int  # steps; there is always at least one

    @abstractmethod
    def replay(self, first: int = 1) -> Iterator[Step]:
        """The steps from `first` on."""

    @abstractmethod
    def next_solution(self, step: int) -> int | None: ...

    def next_placement(self, step: int) -> int | None:
        return self._if_exists(step + 1)

    def next_backtrack(self, step: int) -> int | None:
        """The next step that follows a return to an earlier row."""
        return None

    def lifted(self, step: int) -> list[Square]:
        """The queens taken off since the step before, the latest placed first."""
        return []

    def at(self, step: int) -> Step:
        return next(self.replay(step))

    @property
    def first_solution(self) -> int | None:
        return self.next_solution(0)

    def target(self, step: int, jump: Jump) -> int | None:
        """Where the jump leads from this step, if to any other."""
        match jump:
            case "first":
                found: int | None = 1
            case "prev":
                found = self._if_exists(step - 1)
            case "next":
                found = self._if_exists(step + 1)
            case "last":
                found = self.total
            case "placement":
                found = self.next_placement(step)
            case "backtrack":
                found = self.next_backtrack(step)
            case "solution":
                found = self.next_solution(step)
        return None if found == step else found

    def after(self, step: int, jumps: Iterable[Jump]) -> int:
        """Where the jumps lead in turn. One that leads nowhere does nothing, like its button."""
        for jump in jumps:
            step = self.target(step, jump) or step
        return step

    def _if_exists(self, step: int) -> int | None:
        return step if 1 <= step <= self.total else None
