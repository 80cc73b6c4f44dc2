"""Squares, rows and clashes in the words people use. As in chess, a1 is the bottom left."""

import re
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_lowercase

from nqueens.board import Clash, Square

SQUARE_NAME = re.compile(r"([a-z]{1,2})([1-9][0-9]{0,2})")


@lru_cache(maxsize=1024)
def file_name(column: int) -> str:
    """a to z, then aa, ab and so on."""
    rounds, letter = divmod(column, 26)
    return (file_name(rounds - 1) if rounds else "") + ascii_lowercase[letter]


def file_column(name: str) -> int:
    """The inverse of `file_name`."""
    column = 0
    for letter in name:
        column = 26 * column + ascii_lowercase.index(letter) + 1
    return column - 1


def square_name(n: int, square: Square) -> str:
    return f"{file_name(square[1])}{n - square[0]}"


def square_names(n: int, squares: Iterable[Square]) -> list[str]:
    """The names from left to right, and then from the bottom up."""
    return [square_name(n, square) for square in sorted(squares, key=lambda s: (s[1], -s[0]))]


def line_between(queen: Square, other: Square) -> str:
    return "row" if queen[0] == other[0] else "column" if queen[1] == other[1] else "diagonal"


def describe_clash(n: int, clash: Clash) -> str:
    """Such as "a3 and b2 share a diagonal"."""
    return f"{' and '.join(square_names(n, clash))} share a {line_between(*clash)}"


def text_row(n: int, column: int) -> str:
    return "." * column + "Q" + "." * (n - 1 - column)


def fen_row(n: int, column: int) -> str:
    return f"{column or ''}Q{n - 1 - column or ''}"


def column_list(columns: Iterable[int]) -> str:
    return ",".join(map(str, columns))


def counted(amount: int, noun: str) -> str:
    """Such as "1 board" or "14,200 boards"."""
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def quoted(text: str) -> str:
    """The user's text for a message: in quotes, printable, and cut short if it is long."""
    shown = "".join(c if c.isprintable() else " " for c in text[:40])
    return f"“{shown}{'…' if len(text) > 40 else ''}”"
