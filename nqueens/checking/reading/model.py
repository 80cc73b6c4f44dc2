"""What every reader produces, and the errors that they share."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nqueens.board import Square
from nqueens.errors import InputError
from nqueens.notation import counted

# 8 MiB of very short boards would take too long. These still admit all of n=13.
MOST_BOARDS = 100_000
MOST_QUEENS = 1_100_000


class Position(NamedTuple):
    """Any queens on a board, sorted by row: queen i is at `rows[i]`, `columns[i]`."""

    line: int
    rows: Sequence[int]
    columns: tuple[int, ...]

    @classmethod
    def of(cls, line: int, squares: Sequence[Square]) -> "Position":
        ordered = sorted(set(squares))
        return cls(line, [row for row, _ in ordered], tuple(column for _, column in ordered))

    @property
    def queens(self) -> list[Square]:
        return list(zip(self.rows, self.columns, strict=True))


@dataclass(frozen=True)
class Reading:
    n: int
    positions: list[Position]
    sentence: str
    transposable: bool = False  # whether the text could list one row per column instead
    is_list: bool = False  # a list of boards, even if of one, rather than a board alone


def unreadable(line: int, why: str) -> InputError:
    return InputError(f"Can't read line {line}: {why}")


def line_of(found: re.Match[str], group: int = 0) -> int:
    return found.string.count("\n", 0, found.start(group)) + 1


def check_amount(boards: int, queens: int) -> None:
    if boards > MOST_BOARDS or queens > MOST_QUEENS:
        raise InputError(
            f"That is too much to check at once: the limits are {MOST_BOARDS:,} boards and "
            f"{MOST_QUEENS:,} queens."
        )


def common_size(sizes: list[int], lines: list[int], n: int | None, thing: str, unit: str) -> int:
    """The size that all the rows or lists share, which must be n if that is given."""
    usual = n or Counter(sizes).most_common(1)[0][0]
    for size, line in zip(sizes, lines, strict=True):
        if size != usual:
            rival = f"you gave n={n:,}" if n else f"others have {usual:,}"
            raise unreadable(line, f"a {thing} there has {counted(size, unit)}, but {rival}.")
    return usual
