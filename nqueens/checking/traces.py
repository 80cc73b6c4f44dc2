"""Take the lines of a trace out of a program's output.

A student's program prints `trace 4 0 1` when it places a queen: that is n, the row and the column.
`following.py` says what those lines show.
"""

import re
from typing import NamedTuple

from nqueens import limits

# Nobody presses Enter after a prompt in a pipe, so the first trace line may follow one.
_TRACE_LINE = re.compile(r"(?m)trace\s+(\d{1,9})\s+(-?\d{1,20})\s+(-?\d{1,20})\s*$")
_MEANT_AS_ONE = re.compile(r"(?:^\s*|[:?>] ?)trace(?:[\s\d:,][^=]{0,100})?$")

# The line to add, in each language.
STATEMENTS = {
    "python": 'print("trace", n, row, col)',
    "java": 'System.out.println("trace " + n + " " + row + " " + col);',
    "cpp": 'cout << "trace " << n << " " << row << " " << col << endl;',
    "javascript": 'console.log("trace", n, row, col);',
    "c": 'printf("trace %d %d %d\\n", n, row, col);',
}


class Placement(NamedTuple):
    """One line of a trace, with its numbers as they were printed."""

    line: int
    n: int
    row: int
    column: int


class Traced(NamedTuple):
    placements: list[Placement]
    malformed: list[int]  # the lines that begin with "trace", but can't be followed
    rest: dict[int, str]  # every other line by its number, and any prompt before a trace line

    @property
    def rest_as_text(self) -> str:
        return "\n".join(self.rest.values())


def has_trace(text: str) -> bool:
    return bool(_TRACE_LINE.search(text))


def take_out(text: str) -> Traced:
    traced = Traced([], [], {})
    for number, line in enumerate(text.split("\n"), 1):
        found = _TRACE_LINE.search(line)
        if found and 1 <= int(found[1]) <= limits.SEARCH:
            n, row, column = map(int, found.groups())
            traced.placements.append(Placement(number, n, row, column))
            if prompt := line[: found.start()].strip():
                traced.rest[number] = prompt
        elif "trace" in line and _MEANT_AS_ONE.search(line):
            traced.malformed.append(number)
        else:
            traced.rest[number] = line
    return traced
