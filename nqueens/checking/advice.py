"""The usual bugs in N-Queens programs, told by the pattern of their wrong boards."""

from collections.abc import Sequence
from operator import add, sub

from nqueens.checking.reading.model import Position


def likely_bug(everything: Sequence[Position], invalid: Sequence[Position]) -> str | None:
    """A question to put to the program's author, if the boards suggest one."""
    if len(everything) < 2:
        return None
    first = everything[0].queens
    if all(position.queens == first for position in everything):
        return "Every board is the same. Does your program copy each board before saving it?"
    if len(invalid) < 2 or len(broken := _broken_lines(invalid[0])) != 1:
        return None
    if all(_broken_lines(position) == broken for position in invalid):
        return f"Every clash is along {broken[0]}. Does your program test for that?"
    return None


def _broken_lines(position: Position) -> list[str]:
    _, rows, columns = position
    lines = {
        "a row": set(rows),
        "a column": set(columns),
        "a ↗ diagonal, where row + column is the same": set(map(add, rows, columns)),
        "a ↘ diagonal, where row − column is the same": set(map(sub, rows, columns)),
    }
    return [name for name, taken in lines.items() if len(taken) < len(rows)]
