"""Sentences about a student's own search. Rows and columns are counted as in their trace."""

from collections.abc import Iterable, Iterator

from nqueens.board import Square, shared_line
from nqueens.checking.following import Finding, Mistake
from nqueens.language import _, ngettext, with_and


def how_to_trace() -> str:
    """It stands above the line to add."""
    return _(
        "To test your search, add this line where your program places a queen: after the safety "
        "check, and before the recursive call."
    )


def about_the_line() -> str:
    return _(
        "Use your own names for n, the row and the column. If you have no n there, use your "
        "board’s length. If your search fills one column at a time, print the column before the "
        "row."
    )


def if_it_never_prints() -> str:
    return _(
        "If the line never prints, your search never places a queen. Then check the first call, "
        "the test that ends the recursion, and whether your safety check rejects an empty board."
    )


def only_a_trace() -> str:
    return _("The text has a trace, but no answer to check.")


def headline(finding: Finding) -> str:
    if not (mistake := finding.mistake):
        return _correct(finding)
    where = _where(finding, mistake.square)
    if mistake.fault == "skipped":
        return _skipped(finding, mistake)
    if mistake.fault == "repeated":
        return _(
            "Your search tried row %(row)s, column %(column)s twice, with the same queens above.",
            **where,
        )
    if mistake.fault == "attacked" and mistake.attacker:
        r, c = _where(finding, mistake.attacker).values()
        return _(
            "Your search placed a queen at row %(row)s, column %(column)s, where the queen at "
            "row %(r)s, column %(c)s attacks it.",
            r=r,
            c=c,
            **where,
        )
    if is_off_the_board(finding, mistake):
        return _(
            "Your search placed a queen at row %(row)s, column %(column)s, which is off the board.",
            **where,
        )
    return _(
        "Your search placed a queen in row %(row)s, while row %(empty)s had no queen.",
        row=where["row"],
        empty=len(mistake.queens) + finding.base,
    )


def is_off_the_board(finding: Finding, mistake: Mistake) -> bool:
    return min(mistake.square) < 0 or max(mistake.square) >= finding.n


def _where(finding: Finding, square: Square) -> dict[str, str]:
    return {"row": str(square[0] + finding.base), "column": str(square[1] + finding.base)}


def _columns(finding: Finding, columns: Iterable[int]) -> str:
    return with_and([str(column + finding.base) for column in columns])


def _correct(finding: Finding) -> str:
    if finding.solutions == 0:
        return _("Your search is correct: n=%(n)s has no solution to reach.", n=finding.n)
    if finding.solutions == 1:
        return _("Your search is correct, and reached the only solution for n=%(n)s.", n=finding.n)
    if finding.solutions == 2:
        return _("Your search is correct, and reached both solutions for n=%(n)s.", n=finding.n)
    return _(
        "Your search is correct, and reached all %(total)s solutions for n=%(n)s.",
        total=finding.solutions,
        n=finding.n,
    )


def _skipped(finding: Finding, mistake: Mistake) -> str:
    where = _where(finding, mistake.square)
    if not mistake.queens:
        return _("Your search never tried row %(row)s, column %(column)s, which is safe.", **where)
    if len(mistake.queens) == 1:
        return _(
            "With a queen at row %(r)s, column %(c)s, your search never tried row %(row)s, "
            "column %(column)s, which is safe.",
            r=finding.base,
            c=mistake.queens[0] + finding.base,
            **where,
        )
    return _(
        "With queens in columns %(columns)s of the rows above, your search never tried "
        "row %(row)s, column %(column)s, which is safe.",
        columns=_columns(finding, mistake.queens),
        **where,
    )


def advice(finding: Finding, *, answer_is_right: bool | None) -> list[str]:
    """What else the trace shows, and where to look. Without an answer, pass None."""
    if not (mistake := finding.mistake):
        if answer_is_right:
            return []
        if answer_is_right is None:
            return [
                _("If your answer is wrong, look at how you save, count and return the boards.")
            ]
        return [_("So look at how you save, count and return the boards.")]
    if answer_is_right and mistake.fault == "skipped":
        return [_("That is fine if you skip it on purpose, for example by using symmetry.")]
    about = {
        "skipped": _about_skipped,
        "attacked": _about_attacked,
        "repeated": _about_repeated,
        "misplaced": _about_misplaced,
    }
    return list(about[mistake.fault](finding, mistake))


def _about_skipped(finding: Finding, mistake: Mistake) -> Iterator[str]:
    if finding.ends_at_first_solution:
        yield _("It stopped after its first solution.")
        yield _("To find them all, it must go on. Look for a return or a break that ends the loop.")
        return
    if finding.tried:
        yield ngettext(
            "In that row, it placed a queen only in column %(columns)s.",
            "In that row, it placed a queen only in columns %(columns)s.",
            len(finding.tried),
            columns=_columns(finding, finding.tried),
        )
    if finding.next_square:
        yield _(
            "Its next queen went on row %(row)s, column %(column)s instead.",
            **_where(finding, finding.next_square),
        )
    yield _("Your loop may not reach this square, because of its bounds, a break or a return.")
    yield _("Your safety check may reject it, for example if two diagonals get the same index.")
    if finding.has_stepped_back:
        yield _(
            "Your search had already backtracked, so an undo may be missing. A queen that is left "
            "behind makes safe squares look attacked."
        )
    if not finding.reaches_the_row:
        yield _(
            "The trace never has a queen in row %(row)s. So also check that each call moves on to "
            "the next row, and that the recursion doesn’t stop too early.",
            row=mistake.square[0] + finding.base,
        )
    if mistake.queens and not finding.has_stepped_back:
        yield _("Your search had not backtracked yet, so the undo is probably not the cause.")


def _about_attacked(finding: Finding, mistake: Mistake) -> Iterator[str]:
    attacker = mistake.attacker or mistake.square
    if shared_line(attacker, mistake.square) == "column":
        yield _("The two queens share a column.")
    elif attacker[1] < mistake.square[1]:
        yield _("The two queens share a ↘ diagonal, where row − column is the same.")
    else:
        yield _("The two queens share a ↗ diagonal, where row + column is the same.")
    yield _("Look at your safety check, and at how you record a queen’s place for that check.")
    if finding.has_stepped_back:
        yield _("Your search had already backtracked, so an undo may have cleared too much.")
    yield _("If you print the trace line before the safety check, move it after the check.")


def _about_repeated(finding: Finding, mistake: Mistake) -> Iterator[str]:
    if finding.had_finished and not mistake.queens and finding.n > 1:
        yield _("The search had already finished without a mistake, and then it started again.")
        yield _("That is fine if your program solves this n twice.")
        return
    yield _("Check that the recursive call moves on to the next row.")
    yield _(
        "Also check that each call has a loop variable of its own, which no other call changes."
    )


def _about_misplaced(finding: Finding, mistake: Mistake) -> Iterator[str]:
    if not is_off_the_board(finding, mistake):
        yield _("The search must start in the top row, and each call must go down exactly one row.")
        yield _("If it starts in the bottom row on purpose, print n − 1 − row as the row.")
    elif finding.base:
        yield _("Your trace starts in row 1, so rows and columns run from 1 to %(n)s.", n=finding.n)
        yield _("If you count from 0, the search must start in row 0.")
    else:
        yield _("Rows and columns run from 0 to %(last)s.", last=finding.n - 1)
        yield _("Look at the bounds of your loop, and at the test that ends the recursion.")


def may_be_cut_short() -> str:
    return _("The trace ends there. If the text was cut short, paste all of it, or try n=4.")
