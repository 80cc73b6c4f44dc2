"""Why a text can't be read. `wording.reading` words these."""

import re
from dataclasses import dataclass
from typing import Literal

from nqueens import limits
from nqueens.errors import InputError

Amount = Literal[
    "bytes", "lines", "rows", "titles", "words", "variety", "boards", "queens", "sizes"
]

# 8 MiB of very short boards would take too long. These still admit all of n=13 as lists.
MOST: dict[Amount, int] = {
    "bytes": limits.ANSWER_BYTES,
    "lines": 750_000,  # n=12 as indented JSON, with a line for each coordinate
    "rows": 400_000,
    "titles": 200_000,
    "words": 500_000,  # characters of prose, not counting what repeats but for its numbers
    "variety": 50_000,  # different rows of marks
    "boards": 100_000,
    "queens": 1_100_000,
    "sizes": 100,
}
DEEPEST = 32


@dataclass
class TooMuch(InputError):
    of: Amount


def check_amount(of: Amount, amount: int) -> None:
    if amount > MOST[of]:
        raise TooMuch(of)


@dataclass
class NotText(InputError):
    kind: Literal["spreadsheet", "picture", "document", "binary"]


class Nothing(InputError):
    pass


@dataclass
class NeedsSize(InputError):
    total: int | None = None  # or else the answer is empty


@dataclass
class SeveralSizes(InputError):
    sizes: list[int]


@dataclass
class UnknownTotal(InputError):
    n: int


@dataclass
class AtLine(InputError):
    line: int


@dataclass
class AtText(AtLine):
    text: str


class SourceCode(AtLine):
    pass


class Crashed(AtText):
    pass


class TooSlow(AtText):
    """A judge stopped the program at its time limit."""


class Address(AtText):
    """Such as [[C@6d06d69c, where the boards should be."""


class CutShort(AtText):
    pass


class Unclosed(AtLine):
    pass


class TooDeep(AtLine):
    pass


class NoOutput(AtLine):
    """A judge's panel without the part that the program returned."""


class NoBoards(AtText):
    pass


class NotABoard(AtText):
    pass


class TitleAlone(AtText):
    """Titles like it have a board, and it has none."""


class EmptyRow(AtLine):
    pass


class EmptyBoard(AtLine):
    pass


class Unaligned(AtLine):
    pass


class SquareTwice(AtLine):
    pass


class BadRank(AtText):
    pass


class BadModel(AtLine):
    """A SAT model without a variable for each square."""


@dataclass
class WrongSize(AtLine):
    size: int
    n: int
    thing: Literal["row", "list", "board", "rank", "statement"]
    source: Literal["given", "stated", "others"] = "others"


@dataclass
class NotSquare(AtLine):
    rows: int
    n: int


@dataclass
class OffBoard(AtLine):
    n: int
    value: int | None = None  # in a list
    base: int = 0


@dataclass
class Ambiguous(AtLine):
    """It can be read in two ways, with different verdicts."""

    between: Literal["marks", "header", "bands", "bases", "pair", "forms", "answers", "stages"]


@dataclass
class TwoTotals(AtLine):
    one: int
    other: int


@dataclass
class LoneNumber(AtLine):
    number: int


def line_of(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1
