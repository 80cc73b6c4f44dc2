"""Why something can't be done. A feature with errors of its own registers them with `explain`."""

from functools import singledispatch

from nqueens import errors, limits
from nqueens.notation import square_name
from nqueens.wording.language import _, listed, sentences


def quoted(text: str) -> str:
    """The user's text for a message: in quotes, printable, and cut short if it is long."""
    shown = "".join(c if c.isprintable() else " " for c in text[:40])
    if len(text) > 40:
        shown += "…"
    return f"“{shown}”"


@singledispatch
def explain(error: Exception) -> str:
    """What went wrong and what to do, in a sentence or two."""
    match error:
        case errors.Blank():
            return _("The field is empty.")
        case errors.BadSize(cause):
            remedy = _("Enter a whole number from 1 to %(n)s, such as 8.", n=limits.ONE_SOLUTION)
            return sentences(explain(cause), remedy)
        case errors.BelowLeast(number, least):
            return _("It must be at least %(least)s, not %(number)s.", least=least, number=number)
        case errors.NotAChoice(name, text, choices):
            return _(
                "%(text)s is not a choice for %(name)s. Choose one of these: %(choices)s.",
                text=quoted(text),
                name=name,
                choices=listed(list(choices)),
            )
        case errors.WrongLength(n, columns):
            return _(
                "A board for n=%(n)s needs %(n)s columns, but this has %(columns)s.",
                n=n,
                columns=columns,
            )
        case errors.ColumnOffBoard(n, column):
            return _(
                "Column %(column)s is off the board: with %(n)s rows, the columns run from 0 to "
                "%(last)s.",
                column=column,
                n=n,
                last=n - 1,
            )
        case errors.SquareOffBoard(n, name):
            return _(
                "%(square)s is off this board, which runs from a1 to %(corner)s.",
                square=name,
                corner=square_name(n, (0, n - 1)),
            )
        case errors.QueenOnBlocked(name):
            return _(
                "%(square)s is blocked, so it can't hold a queen. Remove the queen or the block.",
                square=name,
            )
        case errors.NoSolution(n):
            return _("n=%(n)s has no solution.", n=n)
        case errors.TooLargeToCount(n):
            return _(
                "Solutions are counted and numbered up to n=%(most)s, not %(n)s.",
                most=limits.COUNT,
                n=n,
            )
        case errors.MissingNumbaError(n):
            return _(
                "n=%(n)s needs the Numba package, which is missing or can't be loaded. Install it "
                "with “pip install numba”, or choose an n up to %(most)s.",
                n=n,
                most=limits.WITHOUT_NUMBA,
            )
    return str(error)


@explain.register
def _bad_text(error: errors.BadText) -> str:
    text = quoted(error.text)
    match error:
        case errors.TooLong():
            return _("%(text)s is far too long.", text=text)
        case errors.AmbiguousPoint():
            return _(
                "%(text)s is ambiguous: the point could mark decimals or thousands, so leave it "
                "out.",
                text=text,
            )
        case errors.SizeTooSmall():
            return _("%(text)s is too small.", text=text)
        case errors.SizeTooLarge():
            return _("%(text)s is too large.", text=text)
        case errors.UnequalSides():
            return _("%(text)s is not a square board.", text=text)
        case errors.NotColumns():
            return _("%(text)s is not a list of columns, such as 1,3,0,2.", text=text)
        case errors.NotASquare():
            return _("%(text)s is not a square. Use names such as b4,d5.", text=text)
    return _("%(text)s is not a whole number.", text=text)
