"""What the stages hand to each other, and what comes out. The package's docstring has the terms."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from nqueens.board import Square
from nqueens.checking.reading.doubts import Doubt
from nqueens.errors import InputError
from nqueens.text.refusals import Unreadable
from nqueens.text.tokens import AnyToken

Span: TypeAlias = tuple[int, int]  # a first and a last line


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


class Draft(NamedTuple):
    """A board as one shape found it, before its n is settled."""

    tokens: Sequence[AnyToken]
    size: int  # for pairs and chess squares, the smallest n that holds the queens
    rows: Sequence[int]  # chess counts from the bottom, so there rank 1 is row -1
    columns: tuple[int, ...]
    form: Form
    in_list: bool = False  # it stands in a list of boards

    @classmethod
    def of(
        cls,
        tokens: Sequence[AnyToken],
        size: int,
        queens: Iterable[Square],
        form: Form,
        *,
        in_list: bool = False,
    ) -> "Draft":
        ordered = Arrangement.of(tokens[0].line, queens)
        return cls(tokens, size, ordered.rows, ordered.columns, form, in_list)

    @property
    def first(self) -> AnyToken:
        return self.tokens[0]

    @property
    def span(self) -> Span:
        return self.tokens[0].line, self.tokens[-1].last_line

    def queens(self, n: int) -> list[Square]:
        return [(row % n, column) for row, column in zip(self.rows, self.columns, strict=True)]


class Found(NamedTuple):
    """What a shape claims."""

    drafts: list[Draft]
    headers: Sequence[AnyToken] = ()  # such as the `1 2 3 4` above a grid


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
    boards: list[Span]
    lists: list[Span]  # the outermost brackets around boards
    stated: set[int]
    ignored: list[int]
    left_out: Sequence[int] = ()  # as the user asked


def lines_in(spans: Iterable[Span]) -> Iterator[int]:
    for first, last in set(spans):
        yield from range(first, last + 1)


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


class NoBoards(Unreadable):
    """The text has only words."""
