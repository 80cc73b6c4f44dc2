"""What the board macro draws, for any board that is more than a plain solution."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from nqueens.board import Clash, Square
from nqueens.notation import counted, describe_clash, square_names

_CLASHES_SHOWN = 8


@dataclass(frozen=True)
class Diagram:
    n: int
    label: str  # what a screen reader hears
    marks: dict[Square, str]  # the CSS classes of each square that has any
    lines: Sequence[Clash] = ()  # lines of attack


def describe_queens(n: int, queens: Iterable[Square]) -> str:
    names = square_names(n, queens)
    return f"Queens on {', '.join(names)}" if names else "No queens"


def with_clashes(n: int, queens: Sequence[Square], clashes: Sequence[Clash]) -> Diagram:
    marks = dict.fromkeys(queens, "queen")
    marks.update((queen, "queen clash") for clash in clashes for queen in clash)
    return Diagram(n, describe_queens(n, queens), marks, clashes[:_CLASHES_SHOWN])


def describe_clashes(n: int, clashes: Sequence[Clash]) -> list[str]:
    """A phrase for each line that `with_clashes` draws, and one for the rest."""
    phrases = [describe_clash(n, clash) for clash in clashes[:_CLASHES_SHOWN]]
    if rest := len(clashes) - len(phrases):
        phrases.append(f"and {counted(rest, 'more pair')}")
    return phrases
