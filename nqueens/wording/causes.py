"""Sentences about the likely causes of a wrong answer, for the Check page and the terminal."""

from nqueens.checking.causes.model import Cause, Diagnosis, Likely, Sign, example_fix
from nqueens.checking.following import Finding
from nqueens.language import _, ngettext, sentences


def title(cause: Cause) -> str:
    return {
        Cause.NO_COLUMN_TEST: _("The column is never checked"),
        Cause.ONE_DIAGONAL_ONLY: _("A diagonal is never checked"),
        Cause.NEAREST_ROW_ONLY: _("Only the row just above is checked"),
        Cause.SKIPS_A_ROW: _("The safety check skips a row"),
        Cause.TESTS_ITSELF: _("The new queen is compared with itself"),
        Cause.EDGE_OFF_BY_ONE: _("A diagonal scan stops before the edge"),
        Cause.ABS_DIAGONAL: _("Using abs gives two diagonals the same index"),
        Cause.MERGED_DIAGONALS: _("Different diagonals get the same index"),
        Cause.MASK_SHIFT: _("A diagonal is shifted by the wrong amount"),
        Cause.NO_UNDO: _("A move is not undone"),
        Cause.SHARED_ROWS: _("All rows are the same list"),
        Cause.NO_COPY: _("The board is saved without a copy"),
        Cause.STOPS_AT_FIRST: _("The search returns too soon"),
        Cause.NEVER_STEPS_BACK: _("The search never backtracks"),
        Cause.COLUMN_RANGE: _("The first or last column is never tried"),
        Cause.BASE_CASE: _("The search stops one row early"),
        Cause.STALE_STATE: _("Results are kept from an earlier call"),
        Cause.WRONG_TYPE: _("The answer has a type that LeetCode rejects"),
    }[cause]


def explanation(cause: Cause) -> str:
    """How the bug leads to a wrong answer."""
    return {
        Cause.NO_COLUMN_TEST: _(
            "With one queen in each row, you still need to check that no two share a column. If "
            "you fill one column at a time, check the rows instead."
        ),
        Cause.ONE_DIAGONAL_ONLY: _(
            "A queen above can attack from the left or from the right, so check both. You miss one "
            "side if you forget abs, scan or store only one direction, or shift both masks the "
            "same way."
        ),
        Cause.NEAREST_ROW_ONLY: _(
            "A queen attacks along its whole diagonal. Compare the new queen with every earlier "
            "queen, not just the last one."
        ),
        Cause.SKIPS_A_ROW: _(
            "Check every earlier queen, from row 0 to row − 1. A loop that starts too late misses "
            "the first queen. A loop that ends too early misses the last one."
        ),
        Cause.TESTS_ITSELF: _(
            "If you place the queen first and then check its own row too, it seems to attack "
            "itself. Then no square is ever safe, even for n=1."
        ),
        Cause.EDGE_OFF_BY_ONE: _(
            "Row 0, column 0 and column n − 1 are part of the board. A scan that stops one square "
            "early misses the queens there."
        ),
        Cause.ABS_DIAGONAL: _(
            "Don’t use abs(row − column). It gives two different diagonals, such as −2 and 2, the "
            "same index, so safe squares are rejected. To get an array index, add n − 1 instead."
        ),
        Cause.MERGED_DIAGONALS: _(
            "Each diagonal direction needs its own set, or its own array of size 2n − 1. If both "
            "directions share one set, or a negative index wraps around, a queen blocks a diagonal "
            "that it is not on."
        ),
        Cause.MASK_SHIFT: _(
            "In each new row, every bit of a diagonal mask moves one column. The new queen’s bit "
            "must move too, so add it before you shift: (mask | bit) << 1. If you don’t use masks, "
            "look for an index or a distance that is off by one."
        ),
        Cause.NO_UNDO: _(
            "After the recursive call, undo everything that you did before it: remove the queen, "
            "and free its column and both diagonals. Anything that you leave behind affects the "
            "later tries."
        ),
        Cause.SHARED_ROWS: _(
            "If you build the board by repeating one row n times, the row is not copied. A queen "
            "placed in one row then appears in all of them."
        ),
        Cause.NO_COPY: _(
            "The results refer to the same board that the search keeps changing. In the end, they "
            "all show that board’s final state. Save a copy instead."
        ),
        Cause.STOPS_AT_FIRST: _(
            "A return inside the loop skips the remaining columns. To find every solution, save "
            "each one, undo the move and continue."
        ),
        Cause.NEVER_STEPS_BACK: _(
            "The first safe square in a row may be a dead end, and other squares may give more "
            "solutions. After you try one square, remove the queen and try the next."
        ),
        Cause.COLUMN_RANGE: _(
            "Every solution has a queen in each column, from 0 to n − 1. A loop that skips a "
            "column can never complete the board."
        ),
        Cause.BASE_CASE: _(
            "When row is n − 1, the last row is still empty. Start at row 0, and save the board "
            "only when row is n."
        ),
        Cause.STALE_STATE: _(
            "LeetCode runs all its tests in one process. A global variable, a class attribute or a "
            "default argument keeps its value from one test to the next. Reset it at the start of "
            "each call."
        ),
        Cause.WRONG_TYPE: _(
            "LeetCode wants a list of boards, where each board is a list of strings such as "
            "“.Q..”. Every empty square must be set to “.”. A total must be an integer."
        ),
    }[cause]


def evidence(found: Likely) -> str:
    """What in this answer points to a cause."""
    seen = _seen(found.n, found.amount)[found.sign]
    if found.exact:
        return sentences(seen, _("A solver with this bug gives exactly that answer."))
    return seen


def _seen(n: int, amount: int) -> dict[Sign, str]:
    return {
        Sign.WRONG_TOTAL: ngettext(
            "For n=%(n)s, your program counts %(num)s solution.",
            "For n=%(n)s, your program counts %(num)s solutions.",
            amount,
            n=n,
        ),
        Sign.ONE_SOLUTION: _("For n=%(n)s, your program finds only one solution.", n=n),
        Sign.SOME_MISSING: _(
            "For n=%(n)s, all your %(amount)s boards are solutions, but others are missing.",
            n=n,
            amount=amount,
        ),
        Sign.FIRST_SAFE_SQUARES: _(
            "For n=%(n)s, every queen after the first is on the first safe square of its row.", n=n
        ),
        Sign.SOME_INVALID: _("For n=%(n)s, your answer has a board that is not a solution.", n=n),
        Sign.CLASHES_IN_COLUMNS: _("For n=%(n)s, every clash is in a column.", n=n),
        Sign.CLASHES_IN_ROWS: _("For n=%(n)s, every clash is in a row.", n=n),
        Sign.CLASHES_ON_FALLING: _(
            "For n=%(n)s, every clash is on a ↘ diagonal, where row − column is the same.", n=n
        ),
        Sign.CLASHES_ON_RISING: _(
            "For n=%(n)s, every clash is on a ↗ diagonal, where row + column is the same.", n=n
        ),
        Sign.CLASHES_ON_DIAGONALS: _("For n=%(n)s, every clash is on a diagonal.", n=n),
        Sign.CLASHES_AT_A_DISTANCE: _(
            "For n=%(n)s, the queens that clash are never next to each other.", n=n
        ),
        Sign.CLASHES_OF_NEIGHBOURS: _(
            "For n=%(n)s, the queens that clash are always next to each other.", n=n
        ),
        Sign.CLASHES_WITH_TOP_ROW: _(
            "For n=%(n)s, every clash involves a queen in the top row.", n=n
        ),
        Sign.CLASHES_WITH_LEFT_COLUMN: _(
            "For n=%(n)s, every clash involves a queen in the first column.", n=n
        ),
        Sign.CLASHES_WITH_RIGHT_COLUMN: _(
            "For n=%(n)s, every clash involves a queen in the last column.", n=n
        ),
        Sign.CLASHES_WITH_AN_EDGE: _(
            "For n=%(n)s, every clash involves a queen on the edge of the board.", n=n
        ),
        Sign.NO_QUEENS: _("For n=%(n)s, no board has any queens.", n=n),
        Sign.SAME_BOARDS: _(
            "For n=%(n)s, all your %(amount)s boards are the same.", n=n, amount=amount
        ),
        Sign.SAME_ROWS: _("For n=%(n)s, all the rows of a board are the same.", n=n),
        Sign.EXTRA_QUEENS: _("For n=%(n)s, boards have too many queens.", n=n),
        Sign.ONE_QUEEN_SHORT: _("For n=%(n)s, every board is missing its last queen.", n=n),
        Sign.LAST_QUEEN_FIXED: _(
            "For n=%(n)s, the last queen is always in the same corner, even when that square is "
            "attacked.",
            n=n,
        ),
        Sign.REPEATED: _("For n=%(n)s, solutions appear more than once.", n=n),
        Sign.OTHER_SIZES: _("For n=%(n)s, the answer also has boards of another size.", n=n),
        Sign.RIGHT_ALONE: _(
            "For n=%(n)s, your program is correct on its first call, but wrong after earlier "
            "calls.",
            n=n,
        ),
        Sign.NOT_STRINGS: _("For n=%(n)s, the answer has a type that LeetCode rejects.", n=n),
    }


def heading(diagnosis: Diagnosis) -> str:
    return _("Likely cause") if len(diagnosis.likely) == 1 else _("Likely causes")


def same_answer(diagnosis: Diagnosis) -> str:
    """It stands above the titles of the causes with weak evidence."""
    n = diagnosis.possible[0].n
    if len(diagnosis.possible) == 1:
        return _("For n=%(n)s, a solver with this bug gives exactly your answer:", n=n)
    return _("For n=%(n)s, a solver with any one of these bugs gives exactly your answer:", n=n)


def one_more(diagnosis: Diagnosis) -> str:
    """For a correct answer that a common bug also gives, the n to try next. Otherwise empty."""
    if not diagnosis.would_pass:
        return ""
    return _(
        "Try n=%(n)s too. At this size, a program with the common bug “%(title)s” also passes.",
        n=diagnosis.try_next,
        title=title(diagnosis.would_pass),
    )


def wants_weak_causes(search: Finding | None) -> bool:
    """Weak evidence is no use once a trace shows a correct search."""
    return search is None or search.mistake is not None


def describe(diagnosis: Diagnosis, search: Finding | None = None) -> list[str]:
    """The lines for a terminal."""
    lines = []
    for likely in diagnosis.likely:
        lines += [
            "",
            f"Likely cause: {title(likely.cause)}",
            f"  {evidence(likely)}",
            f"  {explanation(likely.cause)}",
            "  This is an example, not your code. Remove lines marked -, and add lines marked +:",
            *(f"    {mark} {text}" for mark, text in example_fix(likely, diagnosis.code)),
        ]
    if diagnosis.possible and wants_weak_causes(search):
        lines += [
            "",
            same_answer(diagnosis),
            *(f"  - {title(one.cause)}" for one in diagnosis.possible),
        ]
    if diagnosis.would_pass:
        lines.append(one_more(diagnosis))
    return lines
