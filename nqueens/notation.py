"""Squares and rows as people write them. As in chess, a1 is the bottom left."""

import re
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_lowercase

from nqueens.board import Square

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


def text_row(n: int, column: int) -> str:
    return "." * column + "Q" + "." * (n - 1 - column)


def fen_row(n: int, column: int) -> str:
    return f"{column or ''}Q{n - 1 - column or ''}"


def column_list(columns: Iterable[int]) -> str:
    return ",".join(map(str, columns))
