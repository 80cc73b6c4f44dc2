"""Sentences that say how many of an answer's boards have each kind of fault."""

from nqueens.checking.verdicts import Report
from nqueens.language import _, ngettext, sentences


def of_boards(report: Report) -> str:
    """Empty if every board is a different solution."""
    invalid, incomplete, duplicate = (
        report.verdicts[verdict] for verdict in ("invalid", "incomplete", "duplicate")
    )
    if len(report.boards) == invalid == 1:
        said = [_("Your board has two queens that attack each other.")]
    elif len(report.boards) == incomplete == 1:
        said = [_("Your board has too few queens.")]
    else:
        said = [_invalid(invalid), _incomplete(incomplete), _duplicate(duplicate)]
    return sentences(*said, _of_other_sizes(report.reading.other_sizes))


def missing(report: Report) -> str:
    if not report.missing:
        return ""
    if report.total == 1:
        return _("The only solution is missing.")
    return ngettext(
        "%(num)s of the %(total)s solutions is missing.",
        "%(num)s of the %(total)s solutions are missing.",
        report.missing,
        total=report.total,
    )


def _invalid(amount: int) -> str:
    if not amount:
        return ""
    return ngettext(
        "%(num)s board has queens that attack each other.",
        "%(num)s boards have queens that attack each other.",
        amount,
    )


def _incomplete(amount: int) -> str:
    if not amount:
        return ""
    return ngettext(
        "%(num)s board has too few queens.", "%(num)s boards have too few queens.", amount
    )


def _duplicate(amount: int) -> str:
    if not amount:
        return ""
    return ngettext(
        "%(num)s board repeats an earlier one.", "%(num)s boards repeat earlier ones.", amount
    )


def _of_other_sizes(amount: int) -> str:
    if not amount:
        return ""
    return ngettext("%(num)s board has another size.", "%(num)s boards have another size.", amount)
