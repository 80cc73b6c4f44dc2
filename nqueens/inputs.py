"""Short values as people type them: numbers, board sizes, column lists and square names."""

import re
import unicodedata
from collections.abc import Iterable

from nqueens import errors, limits
from nqueens.board import Board, Square
from nqueens.notation import SQUARE_NAME, file_column, square_name

_LONGEST_NUMBER = 60
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = re.compile(r"(\d+)(?:\.0*)?")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?:([,. '’])\d{3})(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})")
_SEPARATORS = re.compile(r"[\s,;\[\](){}]+")


def _tidy(text: str) -> str:
    # Not NFKC, which would turn 8² into 82.
    visible = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return " ".join(visible.translate(_FULL_WIDTH).lower().split())


def whole_number(text: str) -> int:
    """The number that `8`, `+08`, `8.0`, `#8` or `1,000` stands for. It may be negative."""
    if not text.strip():
        raise errors.Blank
    if len(text.strip()) > _LONGEST_NUMBER:
        raise errors.TooLong(text)
    tidy = _tidy(text)
    sign = -1 if tidy[:1] in ("-", "−") else 1
    digits = re.sub(r"^[-−+#] ?", "", tidy)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        raise errors.AmbiguousPoint(text)
    if match := _PLAIN.fullmatch(digits) or _GROUPED.fullmatch(digits.removesuffix(".0")):
        return sign * int(re.sub(r"\D", "", match[1]))
    raise errors.NotAWholeNumber(text)


def board_size(text: str) -> int:
    """The n that `8`, `n = 8` or `8 × 8` stands for."""
    try:
        n = _side(text)
    except errors.InputError as error:
        raise errors.BadSize(error) from None
    if n < 1:
        raise errors.BadSize(errors.SizeTooSmall(text))
    if n > limits.ONE_SOLUTION:
        raise errors.BadSize(errors.SizeTooLarge(text))
    return n


def _side(text: str) -> int:
    if len(text.strip()) > _LONGEST_NUMBER:
        return whole_number(text)
    bare = re.sub(r"^n ?= ?(?=.)", "", _tidy(text))
    if sides := re.fullmatch(r"([\d,. ]+)(?:[x×✕*]|by)([\d,. ]+)", bare):
        if whole_number(sides[1]) != whole_number(sides[2]):
            raise errors.UnequalSides(text)
        return whole_number(sides[1])
    return whole_number(text if bare == _tidy(text) else bare)


def board(text: str, n: int | None = None) -> Board:
    """A list of 0-based columns, such as `1,3,0,2`. It need not be a solution."""
    words = [word for word in _SEPARATORS.split(_tidy(text)) if word]
    if not words or not all(word.isdecimal() and len(word) < 8 for word in words):
        raise errors.NotColumns(text)
    if n is not None and len(words) != n:
        raise errors.WrongLength(n, len(words))
    columns = tuple(map(int, words))
    if max(columns) >= len(columns):
        raise errors.ColumnOffBoard(len(columns), max(columns))
    return columns


def squares(text: str, n: int) -> list[Square]:
    """Square names such as `b4,d5`, each once, in the order given."""
    found: dict[Square, None] = {}
    for name in filter(None, _SEPARATORS.split(_tidy(text))):
        if not (match := SQUARE_NAME.fullmatch(name)):
            raise errors.NotASquare(name)
        row, column = n - int(match[2]), file_column(match[1])
        if row < 0 or column >= n:
            raise errors.SquareOffBoard(n, name)
        found[row, column] = None
    return list(found)


def position(n: int, queens_text: str, blocked_text: str) -> tuple[list[Square], list[Square]]:
    """The queens and the blocked squares."""
    queens, blocked = squares(queens_text, n), squares(blocked_text, n)
    if both := set(queens) & set(blocked):
        raise errors.QueenOnBlocked(square_name(n, min(both)))
    return queens, blocked


def choice(name: str, text: str, choices: Iterable[str]) -> str:
    """One of the choices for the parameter `name`, in any case."""
    choices = tuple(choices)
    if _tidy(text) not in choices:
        raise errors.NotAChoice(name, text, choices)
    return _tidy(text)
