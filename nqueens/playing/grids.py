"""A position from a pasted grid, in which `Q` is a queen, `*` or `#` is blocked and `.` is free.

Around the squares there may be separators, quotes, rules, row numbers, a line that gives n, and
lines of words above and below. Any other symbol is refused, never skipped.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from nqueens import limits
from nqueens.board import Square
from nqueens.errors import InputError
from nqueens.playing.position import Position

LONGEST = 20_000  # characters; a ruled board of n=27 takes about 6,000

_QUEEN, _BLOCKED, _FREE = "Q", "*", "."
_SYMBOLS = _QUEEN + _BLOCKED + _FREE
_SPELLINGS = str.maketrans(
    dict.fromkeys("q♕♛", _QUEEN)
    | dict.fromkeys("#∗■█⬛", _BLOCKED)
    | dict.fromkeys("_·•。□⬜", _FREE)
    | dict.fromkeys("│┃║", "|")
    | dict.fromkeys("–—−", "-")
    | {"、": ","}
)
_PUNCTUATION = re.compile(r"""[\s,;|\[\](){}"'`“”‘’\\]""")
_RULE_SYMBOLS = re.compile(r"[-+=:|\s─-╿]+")
_ROW_NUMBER = re.compile(r"^\s*\d{1,2}[:)]?[ \t]*[,;]?|(?<=[\s|])\d{1,2}\s*$")
_STATED_SIZE = re.compile(r"(?:n ?= ?)?(\d{1,2})", re.IGNORECASE)


class NoGrid(InputError):
    pass


class GridTooLarge(InputError):
    pass


@dataclass
class UnknownSymbol(InputError):
    line: int
    symbol: str


@dataclass
class UnevenRow(InputError):
    line: int
    squares: int
    usual: int


@dataclass
class GridNotSquare(InputError):
    rows: int
    columns: int


@dataclass
class NotTheStatedSize(InputError):
    stated: int
    n: int


class _Line(NamedTuple):
    number: int
    text: str

    @property
    def symbols(self) -> str:
        return _PUNCTUATION.sub("", _ROW_NUMBER.sub("", self.text))

    @property
    def is_row(self) -> bool:
        """Whether it is mostly squares. One with a slip in it still counts, and gets named."""
        squares = sum(symbol in _SYMBOLS + "-" for symbol in self.symbols)
        return squares > 0 and 2 * squares >= len(self.symbols)

    def could_be_a_row(self, widths: set[int]) -> bool:
        """Whether it has too many slips for `is_row`, yet is too like the rows to skip."""
        return len(self.symbols) in widths and _FREE in self.symbols


def read_grid(text: str, *, swapped: bool = False) -> Position:
    """If `swapped`, stars are the free squares and dots are blocked, as some exercises have it."""
    if len(text) > LONGEST:
        raise GridTooLarge
    lines = _lines(text)
    widths = {len(line.symbols) for line in lines if line.is_row}
    if not widths:
        raise NoGrid
    drawn = [at for at, line in enumerate(lines) if line.is_row or line.could_be_a_row(widths)]
    rows = _spreadsheet_rows(lines) or _drawn_rows(lines[drawn[0] : drawn[-1] + 1])
    n = _size(rows)
    for line in lines[: drawn[0]]:
        if (stated := _STATED_SIZE.fullmatch(line.text.strip())) and int(stated[1]) != n:
            raise NotTheStatedSize(int(stated[1]), n)
    return Position(n, _squares(rows, _QUEEN), _squares(rows, _FREE if swapped else _BLOCKED))


def _lines(text: str) -> list[_Line]:
    """The numbered lines in plain symbols, without the rules between rows."""
    text = unicodedata.normalize("NFKC", text)  # full-width forms, and … for three dots
    text = "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Mn"))
    lines = [_Line(*line) for line in enumerate(text.translate(_SPELLINGS).splitlines(), 1)]
    # A list of rows, such as [".Q", "*."], may have several on a line.
    lines = [_Line(line.number, row) for line in lines for row in _rows_on(line.text)]
    lines = [line for line in lines if not _is_rule(line.text)]
    if any(_FREE in line.symbols for line in lines if line.is_row):
        return [line for line in lines if set(line.symbols) != {"-"}]
    return [_Line(line.number, line.text.replace("-", _FREE)) for line in lines]


def _is_rule(text: str) -> bool:
    """Dashes alone may be free squares, and bars alone may frame empty ones."""
    if not _RULE_SYMBOLS.fullmatch(text):
        return False
    return bool(re.search("[+=─-╿]", text)) or ("|" in text and "---" in text)


def _rows_on(text: str) -> list[str]:
    quoted_rows: list[str] = re.findall(r"""["'“‘]([Q*.]{2,})["'”’]""", text)
    if quoted_rows and set(re.sub(r"^\s*\w+\s*=", "", text)) <= set("""Q*."'“”‘’[]{}(),; \t"""):
        return quoted_rows
    return re.split(r"(?<=[\]}]),\s*(?=[\[{])|(?<=[Q*.])/(?=[Q*.])", text)


def _drawn_rows(lines: list[_Line]) -> list[_Line]:
    lines = [line for line in lines if line.symbols]
    if all(_ROW_NUMBER.search(line.text) for line in lines):
        return [_Line(line.number, line.symbols) for line in lines]
    return [_Line(line.number, _PUNCTUATION.sub("", line.text)) for line in lines]


def _spreadsheet_rows(lines: list[_Line]) -> list[_Line]:
    """The rows of a table that leaves its free cells empty. No rows if it draws them."""
    drawn = [line for line in lines if line.is_row]
    if any(_FREE in line.symbols for line in drawn):
        return []
    delimiter = next((mark for mark in "\t|;," if mark in drawn[0].text), None)
    if not delimiter:
        return []
    rows = []
    for line in lines:
        is_prose = re.search(r"\w\w", line.text) and not line.is_row
        if line.is_row or (delimiter in line.text and not is_prose):
            text = line.text
            if delimiter == "|":  # what lies outside the frame is a label
                text = text.partition("|")[2].rpartition("|")[0]
            cells = [_PUNCTUATION.sub("", cell) or _FREE for cell in text.split(delimiter)]
            rows.append(_Line(line.number, "".join(cells)))
    return rows


def _size(rows: list[_Line]) -> int:
    for row in rows:
        for symbol in row.text:
            if symbol not in _SYMBOLS:
                raise UnknownSymbol(row.number, symbol)
    widths = [len(row.text) for row in rows]
    usual = len(rows) if len(rows) in widths else max(widths, key=widths.count)
    for row in rows:
        if len(row.text) != usual:
            raise UnevenRow(row.number, len(row.text), usual)
    if usual != len(rows):
        raise GridNotSquare(len(rows), usual)
    if usual > limits.SEARCH:
        raise GridTooLarge
    return usual


def _squares(rows: list[_Line], wanted: str) -> tuple[Square, ...]:
    return tuple(
        (row, column)
        for row, line in enumerate(rows)
        for column, symbol in enumerate(line.text)
        if symbol == wanted
    )
