"""What the steps of reading hand to each other, what comes out, and why a text may be refused."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from nqueens import limits
from nqueens.board import Square
from nqueens.checking.reading.doubts import Doubt
from nqueens.errors import InputError
from nqueens.language import _, sentences

Kind: TypeAlias = Literal[
    "words", "command", "marks", "numbers", "digits", "pair", "square", "fen", "empty", "total"
]

# 8 MiB of very short boards would take too long. These still admit all of n=13 as lists.
MOST = {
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


class Token(NamedTuple):
    """A stretch of text, the cells in it, and where it stands."""

    kind: Kind  # "digits" is 2413 or 0100, "empty" is [], and "total" is an n with its total
    text: str
    cells: tuple[Any, ...] = ()
    is_string: bool = False  # a row written as .Q.., or a pair written in words
    lane: int = 0  # where boards stand side by side, the one that it belongs to
    at: int = 0  # its index among all the tokens
    line: int = 0
    end: int = 0  # its last line
    depth: int = 0  # how many lists it lies in, not counting brackets around it alone
    parent: int = 0  # the innermost of those lists, which are numbered from 1
    outer: int = 0  # and the outermost
    label: str = ""  # the words just before it on its line


class Form(NamedTuple):
    """How boards were written."""

    notation: Literal["grids", "lists", "pairs", "squares", "fen", "sat", "none"] = "none"
    base: int = 0  # what columns are counted from
    row_base: int = 0  # and what rows are counted from
    queens: str = ""  # a grid's marks for a queen
    numbered: bool = False  # each list follows its board's number
    run_together: bool = False  # nothing marks where a board ends
    leetcode_rejects: bool = False

    @property
    def transposable(self) -> bool:
        return self.notation in ("lists", "pairs")


class Draft(NamedTuple):
    """A board as one shape found it. Chess squares have rows below 0 until n is settled."""

    tokens: Sequence[Token]
    size: int
    rows: Sequence[int]
    columns: tuple[int, ...]
    form: Form
    in_list: bool = False  # a list of boards

    @property
    def first(self) -> Token:
        return self.tokens[0]


class Arrangement(NamedTuple):
    """Any queens on a board, sorted by row: queen i is at `rows[i]`, `columns[i]`."""

    line: int
    rows: Sequence[int]
    columns: tuple[int, ...]

    @classmethod
    def of(cls, line: int, squares: Iterable[Square]) -> "Arrangement":
        ordered = sorted(set(squares))
        return cls(line, [row for row, _ in ordered], tuple(column for _, column in ordered))

    @property
    def queens(self) -> list[Square]:
        return list(zip(self.rows, self.columns, strict=True))


@dataclass(frozen=True)
class Reading:
    """An answer for one n."""

    n: int
    arrangements: list[Arrangement]
    form: Form = Form()  # noqa: RUF009
    by_column: bool = False
    n_is_guessed: bool = False  # as the smallest that holds the queens
    is_list: bool = False  # a list of boards, even if of one, rather than a board alone
    wrong_type: bool = False  # a list in a type that LeetCode rejects
    stated_total: int | None = None
    only_total: bool = False
    stated_in: frozenset[int] = frozenset()  # the lines that give the total, or "no solution"
    other_sizes: int = 0  # boards of another size in the same list
    doubts: list[Doubt] = field(default_factory=list)


class Answer(NamedTuple):
    """A whole text. Each line that isn't blank holds boards, states a number, or is ignored."""

    parts: list[Reading]  # one for each n, in order
    boards: list[tuple[int, int]]  # the first and last line of each
    lists: list[tuple[int, int]]  # and of each of the outermost brackets around boards
    stated: set[int]
    ignored: list[int]
    left_out: Sequence[int] = ()  # as the user asked


def lines_in(spans: Iterable[tuple[int, int]]) -> Iterator[int]:
    return (line for first, last in set(spans) for line in range(first, last + 1))


class TooMuch(InputError):
    """The text is past a limit."""


class NeedsSize(InputError):
    """Only n is missing, or doesn't match the text."""

    def __init__(self, message: str, choices: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.choices = choices  # each an n with which the text could be read


class SourceCode(InputError):
    """The text is a program, not its output."""

    def __init__(self, message: str, language: str | None) -> None:
        super().__init__(message)
        self.language = language


class Unreadable(InputError):
    """One line stops the text from being read."""

    def __init__(self, line: int, *why: str) -> None:
        super().__init__(sentences(_("Can't read line %(line)s.", line=str(line)), *why))
        self.line = line


class NoBoards(Unreadable):
    """The text has only words."""


def check_amount(of: str, amount: int) -> None:
    if amount <= (most := MOST[of]):
        return
    limit = {
        "bytes": _("The limit is %(most)s MiB.", most=most >> 20),
        "lines": _("The limit is %(most)s lines.", most=most),
        "rows": _("The limit is %(most)s rows.", most=most),
        "titles": _("The limit is %(most)s titles and comments.", most=most),
        "words": _("The limit is %(most)s characters of words around the boards.", most=most),
        "variety": _("The limit is %(most)s different rows.", most=most),
        "boards": _("The limit is %(most)s boards.", most=most),
        "queens": _("The limit is %(most)s queens.", most=most),
        "sizes": _("The limit is %(most)s different sizes.", most=most),
    }
    raise TooMuch(sentences(_("That is too much to check at once."), limit[of]))
