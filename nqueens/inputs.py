"""Parses short values that people type: numbers, board sizes, column lists and square names."""

import re
from collections.abc import Iterable

from nqueens import limits
from nqueens.board import Board, Square
from nqueens.errors import InputError
from nqueens.language import _, listed, quoted, sentences
from nqueens.notation import SQUARE_NAME, file_column, square_name
from nqueens.text import plain

_LONGEST_NUMBER = 60
_PLAIN = re.compile(r"(\d+)(?:\.0*)?")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?:([,. \"])\d{3})(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})")
_SHORT_NUMBER = re.compile(r"\d{1,7}")
_FLAGS = dict.fromkeys(["true", "yes", "on"], "1") | dict.fromkeys(["", "false", "no", "off"], "0")
_SEPARATORS = re.compile(r"[\s,;\[\](){}]+")


def _tidy(text: str) -> str:
    return " ".join(plain(text).lower().split())


def _words(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(_tidy(text)) if word]


def whole_number(text: str) -> int:
    """The number that `8`, `+08`, `8.0`, `#8` or `1,000` stands for. It may be negative."""
    if not text.strip():
        raise InputError(_("The field is empty."))
    if len(text.strip()) > _LONGEST_NUMBER:
        raise InputError(_("%(text)s is far too long.", text=quoted(text)))
    tidy = _tidy(text)
    sign = -1 if tidy[:1] in ("-", "−") else 1
    digits = re.sub(r"^[-−+#] ?", "", tidy)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        raise InputError(
            _(
                "%(text)s is ambiguous: the point could mark decimals or thousands. Write the "
                "number without it.",
                text=quoted(text),
            )
        )
    if match := _PLAIN.fullmatch(digits) or _GROUPED.fullmatch(digits.removesuffix(".0")):
        return sign * int(re.sub(r"\D", "", match[1]))
    raise InputError(_("%(text)s is not a whole number.", text=quoted(text)))


def board_size(text: str, advised: int = limits.ONE_SOLUTION) -> int:
    """The n that `8`, `n = 8` or `8 × 8` stands for. An error suggests one up to `advised`."""
    try:
        n = _side(text)
        if n < 1:
            raise InputError(_("%(text)s is too small.", text=quoted(text)))
        if n > limits.ONE_SOLUTION:
            raise InputError(_("%(text)s is too large.", text=quoted(text)))
    except InputError as error:
        remedy = _("Enter a whole number from 1 to %(n)s, such as 8.", n=advised)
        raise InputError(sentences(str(error), remedy)) from None
    return n


def _side(text: str) -> int:
    if len(text.strip()) > _LONGEST_NUMBER:
        return whole_number(text)
    bare = re.sub(r"^n ?= ?(?=.)", "", _tidy(text))
    if sides := re.fullmatch(r"([\d,. ]+)(?:[x×✕*]|by)([\d,. ]+)", bare):
        if whole_number(sides[1]) != whole_number(sides[2]):
            raise InputError(_("%(text)s is not a square board.", text=quoted(text)))
        return whole_number(sides[1])
    return whole_number(text if bare == _tidy(text) else bare)


def board(text: str, n: int | None = None) -> Board:
    """A list of 0-based columns, such as `1,3,0,2`. It need not be a solution."""
    words = _words(text)
    if not words or not all(map(_SHORT_NUMBER.fullmatch, words)):
        raise InputError(
            _("%(text)s is not a list of columns, such as 1,3,0,2.", text=quoted(text))
        )
    if n is not None and len(words) != n:
        raise InputError(
            _(
                "A board for n=%(n)s needs %(n)s columns, but this has %(columns)s.",
                n=n,
                columns=len(words),
            )
        )
    columns = tuple(map(int, words))
    if max(columns) >= len(columns):
        raise InputError(
            _(
                "Column %(column)s is off the board: with %(n)s rows, the columns run from 0 to "
                "%(last)s.",
                column=max(columns),
                n=len(columns),
                last=len(columns) - 1,
            )
        )
    return columns


def line_numbers(text: str) -> list[int]:
    """Such as `3,30`."""
    words = _words(text)
    if not all(_SHORT_NUMBER.fullmatch(word) and int(word) for word in words):
        raise InputError(
            _("%(text)s is not a list of line numbers, such as 3,30.", text=quoted(text))
        )
    return sorted(set(map(int, words)))


def squares(text: str, n: int) -> list[Square]:
    """Square names such as `b4,d5`, each once, in the order given."""
    found: dict[Square, None] = {}
    for name in _words(text):
        if not (match := SQUARE_NAME.fullmatch(name)):
            raise InputError(
                _("%(text)s is not a square. Use names such as b4,d5.", text=quoted(name))
            )
        row, column = n - int(match[2]), file_column(match[1])
        if row < 0 or column >= n:
            raise InputError(
                _(
                    "%(square)s is off this board, which runs from a1 to %(corner)s.",
                    square=name,
                    corner=square_name(n, (0, n - 1)),
                )
            )
        found[row, column] = None
    return list(found)


def position(n: int, queens_text: str, blocked_text: str) -> tuple[list[Square], list[Square]]:
    """The queens and the blocked squares."""
    queens, blocked = squares(queens_text, n), squares(blocked_text, n)
    check_unblocked(n, queens, blocked)
    return queens, blocked


def check_unblocked(n: int, queens: Iterable[Square], blocked: Iterable[Square]) -> None:
    if both := set(queens) & set(blocked):
        raise InputError(
            _(
                "%(square)s is blocked, so it can't hold a queen. Remove the queen or the block.",
                square=square_name(n, min(both)),
            )
        )


def choice(name: str, text: str, choices: Iterable[str]) -> str:
    """One of the choices for the parameter `name`, in any case."""
    choices = list(choices)
    if _tidy(text) not in choices:
        raise InputError(
            _(
                "%(text)s is not a choice for %(name)s. Choose one of these: %(choices)s.",
                text=quoted(text),
                name=name,
                choices=listed(choices),
            )
        )
    return _tidy(text)


def flag(name: str, text: str) -> bool:
    digit = _FLAGS.get(_tidy(text), text)
    return choice(name, digit, ("1", "0")) == "1"
