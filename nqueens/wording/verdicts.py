"""Sentences about an answer and its wrong boards. Squares are named as in the user's text."""

from collections.abc import Iterator, Sequence
from itertools import islice

from nqueens.board import Board, Square, shared_line
from nqueens.checking.reading.model import Form
from nqueens.checking.verdicts import FAULTS, Accepted, Judged, Overlooked, Report
from nqueens.counting import published
from nqueens.language import _, ngettext, sentences, with_and
from nqueens.notation import column_list, square_name, square_names
from nqueens.wording import faults

_EXAMPLES = 6  # of each kind of fault, in a terminal


def overall_headline(reports: Sequence[Report]) -> str:
    if len(reports) == 1:
        return headline(reports[0])
    if wrong := [str(report.reading.n) for report in reports if not report.correct]:
        return _("Wrong for n=%(sizes)s.", sizes=with_and(wrong))
    if odd := [str(report.reading.n) for report in reports if report.reading.wrong_type]:
        return _("Right boards for n=%(n)s, but in a type that LeetCode rejects.", n=with_and(odd))
    return _("Right for each of the %(sizes)s sizes.", sizes=len(reports))


def headline(report: Report) -> str:
    n, stated = report.reading.n, report.stated_total
    if report.reading.only_total and report.correct:
        return _("Right: the total for n=%(n)s is %(total)s.", n=n, total=stated)
    if report.complete and report.reading.wrong_type:
        return _("Right boards for n=%(n)s, but in a type that LeetCode rejects.", n=n)
    if report.complete:
        return _("Right: this is the complete answer for n=%(n)s.", n=n)
    if report.correct:
        return _("Right: this board is a solution for n=%(n)s.", n=n)
    if report.is_right_sample:
        return _("Part of the answer for n=%(n)s: the total and the boards shown are correct.", n=n)
    has_its_boards = report.reading.only_total or report.has_every_board or report.is_one_board
    if report.total_is_wrong and has_its_boards and not report.has_faults:
        return _("Wrong: the total for n=%(n)s is not %(total)s.", n=n, total=stated)
    return _main_fault(report)


def boards_headline(reports: Sequence[Report]) -> str:
    """The verdict on the boards alone, which stands above a question. It never says "Right"."""
    if wrong := [str(report.reading.n) for report in reports if not report.correct]:
        return _("Your boards are not the complete, correct answer for n=%(n)s.", n=with_and(wrong))
    if len(reports) > 1:
        sizes = with_and([str(report.reading.n) for report in reports])
        return _("Your boards are correct for n=%(sizes)s.", sizes=sizes)
    n, boards = reports[0].reading.n, len(reports[0].boards)
    if boards == 1:
        return _("Your board is a solution for n=%(n)s.", n=n)
    return _("Your %(boards)s boards are all the solutions for n=%(n)s.", boards=boards, n=n)


def boards_summary(reports: Sequence[Report]) -> str:
    """What is wrong with the boards of one size, if anything."""
    if len(reports) > 1:
        return ""
    (report,) = reports
    if report.is_one_board and report.has_faults:
        return fault(report.reading.n, report.boards[0])
    if report.correct and not report.reading.wrong_type:
        return ""
    return summary(report)


def _main_fault(report: Report) -> str:
    n, boards, repeats = report.reading.n, len(report.boards), report.verdicts["duplicate"]
    bad = boards - report.verdicts["valid"] - repeats
    if bad == boards == 1:
        return _("Wrong: this board is not a solution for n=%(n)s.", n=n)
    if bad:
        return ngettext(
            "Wrong: %(num)s of %(boards)s boards is not a solution for n=%(n)s.",
            "Wrong: %(num)s of %(boards)s boards are not solutions for n=%(n)s.",
            bad,
            boards=boards,
            n=n,
        )
    if _only_misses_some(report):
        return ngettext(
            "Wrong: %(num)s of %(total)s solutions is missing for n=%(n)s.",
            "Wrong: %(num)s of %(total)s solutions are missing for n=%(n)s.",
            report.missing or 0,
            total=report.total,
            n=n,
        )
    if repeats:
        return ngettext(
            "Wrong: %(num)s of %(boards)s boards is a repeat, for n=%(n)s.",
            "Wrong: %(num)s of %(boards)s boards are repeats, for n=%(n)s.",
            repeats,
            boards=boards,
            n=n,
        )
    if report.reading.other_sizes:
        return _("Wrong: the answer for n=%(n)s holds boards of another size.", n=n)
    return _("Wrong: solutions are missing for n=%(n)s.", n=n)


def _only_misses_some(report: Report) -> bool:
    return bool(report.missing) and not report.has_faults and report.total != 1


def summary(report: Report, *, under_headline: bool = False) -> str:
    """What the answer contains. With `under_headline`, leave out what the headline says."""
    has_own_headline = report.is_one_board or report.is_right_sample
    said_already = under_headline and _only_misses_some(report) and not has_own_headline
    boards = _of_boards(report) if said_already else _about_boards(report)
    wrong_type = None
    if report.reading.wrong_type:
        wrong_type = _("LeetCode accepts only a list of lists of strings such as “.Q..”.")
    return sentences(boards, _about_total(report), wrong_type)


def _about_boards(report: Report) -> str:
    if report.reading.only_total:
        return ""
    if report.has_every_board and not report.total:
        return _("There is no solution, and the answer has none.")
    if report.has_every_board:
        return _all_of_them(len(report.boards))
    if report.is_one_board and not report.reading.other_sizes:
        return _about_one_board(report)
    return sentences(_of_boards(report), _missing(report))


def _all_of_them(total: int) -> str:
    if total == 1:
        return _("Your answer has the only solution.")
    if total == 2:
        return _("Your answer has both solutions.")
    return _("Your answer has all %(total)s solutions.", total=total)


def _about_one_board(report: Report) -> str:
    if report.has_faults and report.total == 0:
        return _("This n has no solution, so no board can be correct.")
    if report.has_faults:
        return ""
    if report.missing is None:
        return _("A complete LeetCode answer would also need the other solutions.")
    return ngettext(
        "A complete LeetCode answer would also need the %(num)s other solution.",
        "A complete LeetCode answer would also need the %(num)s other solutions.",
        report.missing,
    )


def _of_boards(report: Report) -> str:
    if report.has_faults:
        return faults.of_boards(report)
    if not report.boards:
        return _("Your answer has no boards.")
    return ngettext(
        "The %(num)s board that you have is correct.",
        "The %(num)s boards that you have are correct.",
        len(report.boards),
    )


def _missing(report: Report) -> str:
    if report.missing is None:
        return _("This n has too many solutions to list in one answer.")
    if not report.total:
        return _("This n has no solution, so the correct answer is [].")
    if not report.missing:
        return _("No solution is missing.")
    return faults.missing(report)


def _about_total(report: Report) -> str:
    stated, known = report.stated_total, report.known_total
    if stated is None or known is None:
        return ""
    if report.total is None:
        return _(
            "The text gives %(stated)s as the total. The published one is %(total)s (%(source)s).",
            stated=stated,
            total=known,
            source=published.SOURCE,
        )
    if report.total_is_wrong:
        return _(
            "The text gives %(stated)s as the total, but it is %(total)s.",
            stated=stated,
            total=known,
        )
    if report.reading.only_total:
        return _("There were no boards to check.")
    return _("Its total, %(total)s, is correct.", total=known)


def fault(n: int, board: Judged) -> str:
    if board.repeats is not None:
        return _("It repeats board %(number)s.", number=board.repeats)
    wrong_count = None
    if (queens := len(board.arrangement.columns)) != n:
        wrong_count = ngettext(
            "It has %(num)s queen, not %(n)s.", "It has %(num)s queens, not %(n)s.", queens, n=n
        )
    if not board.clash:
        return sentences(wrong_count)
    pairs = ngettext(
        "The board has %(num)s attacking pair.",
        "The board has %(num)s attacking pairs.",
        board.attacking_pairs,
    )
    return sentences(wrong_count, _attack(n, board.form, *board.clash), pairs)


def written(form: Form, board: Board) -> str:
    """A solution, in the user's own coordinates."""
    if form.notation == "squares":
        return " ".join(square_names(len(board), enumerate(board)))
    return column_list(column + form.base for column in board)


def _as_user_counts(form: Form, square: Square) -> Square:
    return square[0] + form.row_base, square[1] + form.base


def _attack(n: int, form: Form, attacker: Square, queen: Square) -> str:
    if form.notation == "squares":
        names = {"queen": square_name(n, queen), "other": square_name(n, attacker)}
        return {
            "row": _("The queens on %(other)s and %(queen)s share a rank.", **names),
            "column": _("The queens on %(other)s and %(queen)s share a file.", **names),
            "diagonal": _("The queens on %(other)s and %(queen)s share a diagonal.", **names),
        }[shared_line(attacker, queen)]
    (r, c), (row, column) = _as_user_counts(form, attacker), _as_user_counts(form, queen)
    where = {"row": row, "column": column, "r": r, "c": c}
    match shared_line(attacker, queen):
        case "row":
            return _(
                "The queen at row %(row)s, column %(column)s shares its row with the one in column "
                "%(c)s.",
                **where,
            )
        case "column":
            return _(
                "The queen at row %(row)s, column %(column)s shares its column with the one in row "
                "%(r)s.",
                **where,
            )
    return _(
        "The queen at row %(row)s, column %(column)s shares a diagonal with the one at row %(r)s, "
        "column %(c)s.",
        **where,
    )


def accepted(n: int, fact: Accepted) -> str:
    """The safety check may be right: a queen that was never removed clashes too."""
    return sentences(
        _attack(n, fact.board.form, fact.attacker, fact.queen),
        _("This is the first clash on board %(number)s.", number=fact.board.number),
    )


def overlooked(fact: Overlooked) -> str:
    form, above = fact.form, fact.solution[: fact.queen[0]]
    if len(fact.solution) == 1:
        return _("For n=1, the solution is one queen on the board’s only square.")
    if form.notation == "squares":
        return _("The first missing solution is %(squares)s.", squares=written(form, fact.solution))
    first = _(
        "The first missing solution has its queens in columns %(columns)s.",
        columns=_columns(form, fact.solution),
    )
    row, column = _as_user_counts(form, fact.queen)
    if not above:
        unused = _(
            "None of your boards has a queen at row %(row)s, column %(column)s.",
            row=row,
            column=column,
        )
    else:
        unused = _(
            "Some of your boards match it down to row %(last)s, but none of those has a queen at "
            "row %(row)s, column %(column)s.",
            last=row - 1,
            row=row,
            column=column,
        )
    return sentences(first, unused)


def _columns(form: Form, board: Board) -> str:
    return with_and([str(column + form.base) for column in board])


def details(report: Report) -> Iterator[str]:
    """A terminal's lines for the first few faulty and missing boards."""
    for verdict in FAULTS:
        state = "a duplicate" if verdict == "duplicate" else verdict
        for board in islice(report.with_verdict(verdict), _EXAMPLES):
            where = f"Board {board.number:,} (line {board.arrangement.line})"
            yield f"{where} is {state}: {fault(report.reading.n, board)}"
    if not report.is_one_board:
        for missing in islice(report.missing_boards(), _EXAMPLES):
            yield f"Missing: {written(report.reading.form, missing)}"
