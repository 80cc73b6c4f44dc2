"""Sentences for Steps: methods, tour and steps. Rows and columns count from 0, as in the code."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nqueens.board import Square, shared_line
from nqueens.language import _, listed, ngettext, sentences
from nqueens.tracing.lesson import WHOLE_ON_PAGE
from nqueens.tracing.methods.bitmask import Masks
from nqueens.tracing.methods.forward import FreeSquares
from nqueens.tracing.methods.min_conflicts import ATTEMPTS, Attackers, Repair
from nqueens.tracing.methods.mrv import FewestFirst
from nqueens.tracing.methods.scan import Scan
from nqueens.tracing.methods.sets import Sets
from nqueens.tracing.searches import Level, SearchTrace
from nqueens.tracing.trace import Method, State, Step, Trace


class About(NamedTuple):
    title: str
    introduction: str
    time: str  # an upper bound, as is the space
    space: str
    why: str
    operations: str = ""  # what its work is counted in


def about_methods() -> dict[str, About]:
    return {
        "scan": About(
            _("Scan"),
            _(
                "Backtracking fills the rows from the top, and steps back when a row has no safe "
                "square left. This version checks a square against every queen above it."
            ),
            "O(n² · n!)",
            "O(n)",
            _(
                "No two queens share a column, so the search visits O(n!) rows. In each row it "
                "checks n squares against up to n queens. It stores only the current path."
            ),
            _("comparisons"),
        ),
        "sets": About(
            _("Sets"),
            _(
                "The same search, with a faster check. On a ↘ diagonal, row − col is the same for "
                "every square. On a ↙ diagonal, row + col is the same. So one number identifies "
                "each diagonal."
            ),
            "O(n · n!)",
            "O(n)",
            _(
                "The search visits O(n!) rows and checks n squares in each. A check is at most "
                "three set look-ups, which take constant time on average. A set holds at most n "
                "keys."
            ),
            _("look-ups"),
        ),
        "bitmask": About(
            _("Bitmask"),
            _(
                "The same search, with one bit for each column. One expression finds all the free "
                "squares in a row, so attacked squares are never tried."
            ),
            "O(n!)",
            "O(n)",
            _(
                "Each of the O(n!) placements takes a fixed number of operations, as long as n "
                "bits fit in a machine word. Each filled row stores a few masks."
            ),
            _("bit operations"),
        ),
        "forward": About(
            _("Forward checking"),
            _(
                "Each row is a variable, and its free squares are its domain. The constraint is "
                "that no queens attack. Each new queen removes squares from the other domains. If "
                "one becomes empty, the search steps back."
            ),
            "O(n² · n!)",
            "O(n³)",
            _(
                "Each of the O(n!) placements checks up to n² free squares, and each filled row "
                "stores its own copy of them. Each placement costs more, but far fewer are needed."
            ),
            _("squares checked"),
        ),
        "mrv": About(
            _("Fewest first"),
            _(
                "Forward checking, with the same constraints. It picks the variable (row) with the "
                "smallest domain (the fewest free squares), so bad choices fail early. Textbooks "
                "call this MRV: minimum remaining values."
            ),
            "O(n² · n!)",
            "O(n³)",
            _(
                "Choosing a row only compares n domains, so the bounds are the same as for forward "
                "checking. In practice, the tree is far smaller."
            ),
            _("squares checked"),
        ),
        "min-conflicts": About(
            _("Min-conflicts"),
            _(
                "Each variable (a row) starts with a random value from its domain (the columns). "
                "At each step, an attacked queen moves to the column that breaks the fewest "
                "constraints. This is fast, but can get stuck."
            ),
            "O(n³)",
            "O(n)",
            _(
                "The method picks a queen up to 10n times per board, and compares n² pairs each "
                "time. It stores one board. The bound is low because it looks for only one "
                "solution, and may give up."
            ),
        ),
    }


def about_tour() -> list[tuple[str, str]]:
    """Each stop's title, and what to look for there."""
    return [
        (
            _("Four queens, from the start"),
            _("Press Forward, and watch each row try its squares from the left."),
        ),
        (
            _("The first dead end"),
            _("At step 8, all of row 2 is attacked. Press Forward to see the search backtrack."),
        ),
        (
            _("The first solution"),
            _("Look at the tree at step 26: a whole branch failed, so the top queen had to move."),
        ),
        (
            _("The same step, with sets"),
            _("Each diagonal has its own number, so three look-ups can check a square."),
        ),
        (
            _("The same step, with bitmasks"),
            _(
                "Three masks give all the attacked columns at once, so Bitmask takes O(n!) time. "
                "Scan takes O(n² · n!)."
            ),
        ),
        (
            _("What a search costs"),
            _(
                "Scan takes O(n² · n!) time: it may try n! boards, with up to n² comparisons each. "
                "Apart from its output, it needs only O(n) space, for the board that it works on."
            ),
        ),
        (
            _("Why the choice of row matters"),
            _("At n=20, Fewest first needs far fewer placements than the other searches."),
        ),
    ]


def describe_position(queens: Iterable[Square], lifted: Sequence[Square] = ()) -> str:
    """The board, for a screen reader."""
    standing, gone = (listed(list(map(str, squares))) for squares in (queens, lifted))
    if lifted:
        return _(
            "Queens by row and column: %(squares)s. Just lifted: %(lifted)s",
            squares=standing,
            lifted=gone,
        )
    return _("Queens by row and column: %(squares)s", squares=standing)


def describe_untried(level: Level) -> str:
    columns = [str(branch.square[1]) for branch in level.untried]
    return ngettext(
        "Column %(columns)s has not been tried yet.",
        "Columns %(columns)s have not been tried yet.",
        len(columns),
        columns=listed(columns),
    )


def describe_step(trace: Trace, state: State) -> str:
    """What the step does, and what follows from it."""
    if isinstance(trace, Repair):
        assert isinstance(state, Attackers)
        return _repair(trace, state)
    assert isinstance(trace, SearchTrace)
    step = state.step
    return sentences(_action(state), _result(trace, state), _end(trace, step))


def describe_backtrack(method: Method, trace: Trace, number: int) -> str | None:
    """Why queens were lifted between the step before and this one, if any were."""
    if not (rows := [row for row, _column in trace.lifted(number)]):
        return None
    before = method.state(trace.n, trace.at(number - 1))
    if before.step.outcome == "solution":
        if len(rows) == 1:
            return _("The last queen is lifted, to look for more solutions.")
        return _(
            "Backtrack: the last queen and %(others)s more are lifted, to look for more solutions.",
            others=len(rows) - 1,
        )
    # Each queen is lifted because the row that was filled after it has run out.
    dead_end = before.empty_row if isinstance(before, Masks | FreeSquares) else rows[0] + 1
    if len(rows) == 1:
        return _(
            "Backtrack: row %(empty)s has no square left, so the queen in row %(row)s is lifted.",
            empty=dead_end,
            row=rows[0],
        )
    return _(
        "Backtrack: rows %(empty)s and %(last)s have no square left, so the queens are lifted "
        "back to row %(row)s.",
        empty=listed(list(map(str, [dead_end, *rows[:-2]]))),
        last=rows[-2],
        row=rows[-1],
    )


def _action(state: State) -> str:
    step = state.step
    where = {"row": step.square[0], "column": step.square[1]}
    match state:
        case Sets() if taken := state.taken:
            return _(
                "Row %(row)s, column %(column)s is attacked: the queen in row %(owner)s put "
                "%(key)s in %(set)s.",
                owner=taken.taken_by,
                key=taken.key,
                set=taken.name,
                **where,
            )
        case Sets():
            return _(
                "Row %(row)s, column %(column)s passes all three look-ups, so it gets a queen.",
                **where,
            )
        case Masks():
            return _(
                "The lowest free bit in row %(row)s is bit %(column)s, so column %(column)s gets "
                "a queen.",
                **where,
            )
        case FewestFirst():
            return _(
                "Row %(row)s has the fewest free squares (%(choices)s), and its column %(column)s "
                "gets a queen.",
                choices=len(state.choices),
                **where,
            )
        case FreeSquares():
            return _("Row %(row)s, column %(column)s is free, so it gets a queen.", **where)
    if step.attacker is None:
        return _("Row %(row)s, column %(column)s is safe, so it gets a queen.", **where)
    where["owner"] = step.attacker[0]
    if shared_line(step.attacker, step.square) == "column":
        return _(
            "Row %(row)s, column %(column)s is attacked: the queen in row %(owner)s shares its "
            "column.",
            **where,
        )
    return _(
        "Row %(row)s, column %(column)s is attacked: the queen in row %(owner)s shares its "
        "diagonal.",
        **where,
    )


def _result(search: SearchTrace, state: State) -> str | None:
    step = state.step
    if step.outcome == "solution":
        return _("That completes solution %(number)s.", number=search.tally(step.step).solutions)
    match state:
        case Scan() if state.row_ran_out and step.step < step.total_steps:
            return _("Row %(row)s has no square left to try.", row=step.square[0])
        case Masks() | FreeSquares() if state.empty_row is not None:
            return _("Now row %(row)s has no free square: a dead end.", row=state.empty_row)
    return None


def _end(search: SearchTrace, step: Step) -> str | None:
    if step.step < step.total_steps:
        return None
    if not search.tree.whole:
        return _("Above n=%(n)s, Steps stops at the first solution.", n=WHOLE_ON_PAGE)
    if search.first_solution is None:
        return _("The search ends, which proves that there is no solution.")
    return _("With nothing left to try, the search ends.")


def _repair(repair: Repair, state: Attackers) -> str:
    if not repair.moves:
        return _("The random board is already a solution, so no queen has to move.")
    step = state.step
    (row, column), origin = step.square, state.origin[1]
    move = ngettext(
        "The attacked queen in row %(row)s moves from column %(origin)s to %(column)s, where it "
        "has %(num)s attacker.",
        "The attacked queen in row %(row)s moves from column %(origin)s to %(column)s, where it "
        "has %(num)s attackers.",
        state.counts[column],
        row=row,
        origin=origin,
        column=column,
    )
    if step.outcome == "solution":
        return sentences(move, _("No clash is left: this is a solution."))
    if step.step == step.total_steps:
        ending = _(
            "The method gives up after %(boards)s boards. That doesn’t prove there is no solution.",
            boards=ATTEMPTS,
        )
        return sentences(move, ending)
    return sentences(move, _("No square in that row has fewer attackers."))
