"""What every method in Steps is made of: a listing, a trace of steps, and a state at each."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple, TypeAlias, get_args

from nqueens.board import Square
from nqueens.tracing.tree import Tree

Outcome: TypeAlias = Literal["placed", "attacked", "solution"]
Placed: TypeAlias = tuple[int | None, ...]
Jump: TypeAlias = Literal["first", "prev", "next", "last", "placement", "backtrack", "solution"]

JUMPS: tuple[Jump, ...] = get_args(Jump)
_MARK = re.compile(r" +(?:#|//): ")
_FOLDER = Path(__file__).parent / "listings"


class CodeLine(NamedTuple):
    text: str
    event: str | None


class Listing:
    """Real code, in which a comment such as `#: placed` names the event that runs its line."""

    def __init__(self, marked: str, code: str = "python") -> None:
        self.code = code  # its programming language
        self.lines = []
        for line in marked.strip().splitlines():
            text, *event = _MARK.split(line)
            self.lines.append(CodeLine(text, event[0] if event else None))
        self.source = "".join(f"{line.text}\n" for line in self.lines)

    def numbers(self, event: str) -> list[int]:
        """The lines that the event runs, counted from 1."""
        return [number for number, line in enumerate(self.lines, 1) if line.event == event]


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
        """The step that the jump leads to, or None if it leads nowhere new."""
        searches = {
            "placement": self.next_placement,
            "backtrack": self.next_backtrack,
            "solution": self.next_solution,
        }
        fixed = {"first": 1, "prev": step - 1, "next": step + 1, "last": self.total}
        found = self._if_exists(fixed[jump]) if jump in fixed else searches[jump](step)
        return None if found == step else found

    def after(self, step: int, jumps: Iterable[Jump]) -> int:
        """Where the jumps lead in turn. One that leads nowhere does nothing, like its button."""
        for jump in jumps:
            step = self.target(step, jump) or step
        return step

    def _if_exists(self, step: int) -> int | None:
        return step if 1 <= step <= self.total else None


class Run(NamedTuple):
    """What to trace. A method uses the parts that apply to it."""

    n: int
    whole: bool  # or only up to the first solution
    seed: int


class State:
    """A method's own variables at one step. Each method's subclass adds them."""

    kind: ClassVar[str]  # chooses how the page shows them

    def __init__(self, n: int, step: Step) -> None:
        self.n = n
        self.step = step
        self.attacker = step.attacker  # the attacking queen that this method's test finds first
        self.columns = list(map(dict(step.queens).get, range(n)))  # each row's queen, afterwards
        # These name the listing's current lines. The first best explains the step.
        self.events: tuple[str, ...] = (step.outcome,)
        if step.outcome == "solution":
            self.events += ("placed",)


@dataclass(frozen=True)
class Method:
    name: str
    listing: Listing
    trace: Callable[[Run], Trace]
    state: type[State]
    work: Callable[[Tree], int] | None = None  # counts the listing's operations, if it backtracks
    seeded: bool = False

    @property
    def ports(self) -> list[Listing]:
        return _ports(self.name)

    def listing_in(self, code: str) -> Listing:
        """In Python, if there is none in that language."""
        return next((port for port in self.ports if port.code == code), self.listing)


@cache
def _ports(method: str) -> list[Listing]:
    """The listing in other languages: each file under `listings` with the method's name."""
    paths = sorted(_FOLDER.glob(f"{method}.*"))
    return [Listing(path.read_text("utf-8"), path.suffix[1:]) for path in paths]
