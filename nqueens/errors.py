"""Why something that was asked for can't be done, as facts. `wording.refusals` words them.

Those that the Python API raises have an English message too.
"""

from dataclasses import dataclass

from nqueens import limits


class InputError(ValueError):
    """What the user gave can't be used. Each cause is a dataclass, and a feature adds its own."""


@dataclass
class Blank(InputError):
    pass


@dataclass
class BadText(InputError):
    text: str


class TooLong(BadText):
    pass


class AmbiguousPoint(BadText):
    """Such as 1.000."""


class NotAWholeNumber(BadText):
    pass


class SizeTooSmall(BadText):
    pass


class SizeTooLarge(BadText):
    pass


class UnequalSides(BadText):
    pass


class NotColumns(BadText):
    pass


class NotASquare(BadText):
    pass


@dataclass
class BadSize(InputError):
    cause: InputError


@dataclass
class BelowLeast(InputError):
    number: int
    least: int


@dataclass
class NotAChoice(InputError):
    name: str  # of the parameter
    text: str
    choices: tuple[str, ...]


@dataclass
class WrongLength(InputError):
    n: int
    columns: int


@dataclass
class ColumnOffBoard(InputError):
    n: int
    column: int


@dataclass
class SquareOffBoard(InputError):
    n: int
    name: str


@dataclass
class QueenOnBlocked(InputError):
    name: str


@dataclass
class NoSolution(InputError):
    n: int

    def __str__(self) -> str:
        return f"n={self.n} has no solution."


@dataclass
class TooLargeToCount(InputError):
    n: int

    def __str__(self) -> str:
        return f"Solutions are counted and numbered up to n={limits.COUNT}, not {self.n:,}."


@dataclass
class MissingNumbaError(ImportError):
    """The work needs a compiled kernel, and Numba can't be imported."""

    n: int

    def __str__(self) -> str:
        return f"n={self.n:,} needs the Numba package, which is missing or can't be loaded."
