"""Queens and their clashes, in words."""

from collections.abc import Iterable

from nqueens.board import Clash, Square, shared_line
from nqueens.notation import square_names
from nqueens.wording.language import _, listed


def describe_queens(n: int, queens: Iterable[Square]) -> str:
    if names := square_names(n, queens):
        return _("Queens on %(squares)s", squares=listed(names))
    return _("No queens")


def describe_clash(n: int, clash: Clash) -> str:
    one, other = square_names(n, clash)
    match shared_line(*clash):
        case "row":
            return _("%(one)s and %(other)s share a row.", one=one, other=other)
        case "column":
            return _("%(one)s and %(other)s share a column.", one=one, other=other)
        case "diagonal":
            return _("%(one)s and %(other)s share a diagonal.", one=one, other=other)
