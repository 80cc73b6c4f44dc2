"""Short values as people type them: numbers, board sizes, column lists and square names."""

import re
import unicodedata

from nqueens import limits
from nqueens.board import Board, Square
from nqueens.notation import SQUARE_NAME, file_column, quoted, square_name

_LONGEST_NUMBER = 60
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = re.compile(r"(\d+)(?:\.0*)?")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?:([,. '’])\d{3})(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})")
_SEPARATORS = re.compile(r"[\s,;\[\](){}]+")


class InputError(ValueError):
    """What the user gave can't be used. The message says why, in a sentence or two."""


def _tidy(text: str) -> str:
    # Not NFKC, which would turn 8² into 82.
    visible = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return " ".join(visible.translate(_FULL_WIDTH).lower().split())


def whole_number(text: str) -> int:
    """The number that `8`, `+08`, `8.0`, `#8` or `1,000` stands for. It may be negative."""
    if not text.strip():
        raise InputError("The field is empty.")
    if len(text.strip()) > _LONGEST_NUMBER:
        raise InputError(f"{quoted(text)} is far too long.")
    tidy = _tidy(text)
    sign = -1 if tidy[:1] in ("-", "−") else 1
    digits = re.sub(r"^[-−+#] ?", "", tidy)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        raise InputError(
            f"{quoted(text)} is ambiguous: the point could mark decimals or thousands, so leave "
            "it out."
        )
    if match := _PLAIN.fullmatch(digits) or _GROUPED.fullmatch(digits.removesuffix(".0")):
        return sign * int(re.sub(r"\D", "", match[1]))
    raise InputError(f"{quoted(text)} is not a whole number.")


def board_size(text: str) -> int:
    """The n that `8`, `n = 8` or `8 × 8` stands for."""
    try:
        n = _side(text)
        if not 1 <= n <= limits.ONE_SOLUTION:
            raise InputError(f"{quoted(text)} is too {'small' if n < 1 else 'large'}.")
    except InputError as error:
        raise InputError(
            f"{error} Enter a whole number from 1 to {limits.ONE_SOLUTION:,}, such as 8."
        ) from None
    return n


def _side(text: str) -> int:
    if len(text.strip()) > _LONGEST_NUMBER:
        return whole_number(text)
    bare = re.sub(r"^n ?= ?(?=.)", "", _tidy(text))
    if sides := re.fullmatch(r"([\d,. ]+)(?:[x×✕*]|by)([\d,. ]+)", bare):
        if whole_number(sides[1]) != whole_number(sides[2]):
            raise InputError(f"{quoted(text)} is not a square board.")
        return whole_number(sides[1])
    return whole_number(text if bare == _tidy(text) else bare)


def board(text: str, n: int | None = None) -> Board:
    """A list of 0-based columns, such as `1,3,0,2`. It need not be a solution."""
    words = [word for word in _SEPARATORS.split(_tidy(text)) if word]
    if not words or not all(word.isdecimal() and len(word) < 8 for word in words):
        raise InputError(f"{quoted(text)} is not a list of columns, such as 1,3,0,2.")
    if n is not None and len(words) != n:
        raise InputError(f"A board for n={n:,} needs {n:,} columns, but this has {len(words):,}.")
    columns = tuple(map(int, words))
    if max(columns) >= len(columns):
        raise InputError(
            f"Column {max(columns):,} is off the board: with {len(columns):,} rows, the columns "
            f"run from 0 to {len(columns) - 1:,}."
        )
    return columns


def squares(text: str, n: int) -> list[Square]:
    """Square names such as `b4,d5`, each once, in the order given."""
    found: dict[Square, None] = {}
    for name in filter(None, _SEPARATORS.split(_tidy(text))):
        if not (match := SQUARE_NAME.fullmatch(name)):
            raise InputError(f"{quoted(name)} is not a square. Use names such as b4,d5.")
        row, column = n - int(match[2]), file_column(match[1])
        if row < 0 or column >= n:
            corner = square_name(n, (0, n - 1))
            raise InputError(f"{name} is off this board, which runs from a1 to {corner}.")
        found[row, column] = None
    return list(found)
