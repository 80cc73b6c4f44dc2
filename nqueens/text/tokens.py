"""A token is a piece of text and the place where it stands. Its content says what it looks like.

The content is only a first impression. `92` is `Numbers` whether it is a total or a column.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar, cast

Cells: TypeAlias = tuple[str, ...]
Values: TypeAlias = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Content:
    text: str


@dataclass(frozen=True, slots=True)
class Words(Content):
    """Anything that isn't cells, such as `Solution 1:`."""


@dataclass(frozen=True, slots=True)
class Command(Content):
    """A line that was typed at a prompt, such as `$ ./queens 8`."""


@dataclass(frozen=True, slots=True)
class EmptyList(Content):
    """`[]` or `{}`."""


@dataclass(frozen=True, slots=True)
class Marks(Content):
    """What may be a row of a drawing, such as `.Q..` or `| X | - |`."""

    cells: Cells
    is_string: bool = False  # nothing stands between its cells
    lane: int = 0  # where boards stand side by side, the one that it belongs to


@dataclass(frozen=True, slots=True)
class Numbers(Content):
    """One or more whole numbers, such as `1, 3, 0, 2`."""

    values: Values
    lane: int = 0


@dataclass(frozen=True, slots=True)
class Digits(Content):
    """Three or more digits together, such as `2413`. Each may be a cell."""

    values: Values
    lane: int = 0


@dataclass(frozen=True, slots=True)
class Pair(Content):
    """Two numbers that are joined, such as `0: 1` or `0-1`."""

    first: int
    second: int


@dataclass(frozen=True, slots=True)
class Statement(Content):
    """Where one queen stands, such as `row 0, column 1` or `x1 = 2`."""

    row: int
    column: int


@dataclass(frozen=True, slots=True)
class ChessSquare(Content):
    """Such as `b4`, which has rank 4 and column 1."""

    rank: int
    column: int


@dataclass(frozen=True, slots=True)
class Fen(Content):
    """A chess position, such as `1Q2/3Q/Q3/2Q1`."""

    ranks: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SizeAndTotal(Content):
    """A row in a table of totals."""

    n: int
    total: int


C = TypeVar("C", bound=Content)
C_co = TypeVar("C_co", bound=Content, covariant=True)


@dataclass(slots=True)
class Token(Generic[C_co]):
    content: C_co
    index: int  # among all the tokens of the text
    line: int
    last_line: int
    # The lists that it lies in, from the outermost. Lists are numbered from 1 as they open.
    # Brackets around the token alone, as in [1, 3, 0, 2], are a part of its text instead.
    lists: tuple[int, ...]
    label: str  # the words just before it on its line
    after_bracket: str = ""  # the bracket between it and the token before, which is in neither text

    @property
    def text(self) -> str:
        return self.content.text

    @property
    def depth(self) -> int:
        return len(self.lists)

    @property
    def outer_list(self) -> int | None:
        return self.lists[0] if self.lists else None

    @property
    def bracket(self) -> str | None:
        """The bracket that opens it, if it has brackets of its own."""
        return self.text[0] if self.text.startswith(("[", "(", "{")) else None

    def holding(self, content: C) -> "Token[C]":
        """Another token in the same place."""
        return Token(content, self.index, self.line, self.last_line, self.lists, self.label)


AnyToken: TypeAlias = Token[Content]


def only(kind: type[C], tokens: Iterable[AnyToken]) -> list[Token[C]]:
    """The tokens that have this kind of content."""
    return cast("list[Token[C]]", [token for token in tokens if isinstance(token.content, kind)])
