"""Sentences that tell the user how Check read their text."""

from collections.abc import Sequence

from nqueens.checking.reading.model import Answer, Form, Reading
from nqueens.language import _, listed, ngettext, quoted, sentences

_LINES_NAMED = 8


def describe_reading(reading: Reading) -> str:
    n, form = reading.n, reading.form
    if reading.only_total:
        return _("Read as the number of solutions for n=%(n)s.", n=n)
    match form.notation:
        case "grids":
            return _describe_grids(n, form)
        case "lists":
            return _describe_lists(reading)
        case "fen":
            return _("Read as FEN, for %(n)s × %(n)s boards.", n=n)
        case "sat":
            return _("Read as a SAT model, with a variable for each of %(n)s × %(n)s squares.", n=n)
        case "pairs" | "squares":
            return _describe_coordinates(reading)
    if reading.arrangements:
        return _("Read as boards with no queens, for n=%(n)s.", n=n)
    return _("Read as an empty answer for n=%(n)s.", n=n)


def _describe_grids(n: int, form: Form) -> str:
    said = _("Read as %(n)s × %(n)s grids with no queens.", n=n)
    if form.queens:
        marks = listed([quoted(mark) for mark in form.queens])
        said = _("Read as %(n)s × %(n)s grids, with %(marks)s for a queen.", n=n, marks=marks)
    if not form.run_together:
        return said
    return sentences(
        said, _("Nothing separates the boards, so every %(n)s rows were read as one board.", n=n)
    )


def _describe_lists(reading: Reading) -> str:
    base = reading.form.base
    if reading.by_column:
        said = _(
            "Read as lists that give the queen's row in each column, counted from %(base)s.",
            base=base,
        )
    else:
        said = _(
            "Read as lists that give the queen's column in each row, counted from %(base)s.",
            base=base,
        )
    if reading.form.numbered:
        return sentences(
            said, _("One number on each line is the board's number, so it was ignored.")
        )
    return said


def _describe_coordinates(reading: Reading) -> str:
    base = reading.form.base
    if reading.form.notation == "squares":
        said = _("Read as chess squares, with a1 at the bottom left.")
    elif reading.form.row_base != base:
        said = _(
            "Read as pairs, with the first number counted from %(first)s and the second from "
            "%(second)s.",
            first=reading.form.row_base,
            second=base,
        )
    elif reading.by_column:
        said = _("Read as (column, row) pairs, counted from %(base)s.", base=base)
    else:
        said = _("Read as (row, column) pairs, counted from %(base)s.", base=base)
    if reading.n_is_guessed:
        return sentences(
            said, _("The smallest board that holds them is %(n)s × %(n)s.", n=reading.n)
        )
    return said


def describe_unread(answer: Answer) -> str:
    """The lines that were ignored as prose, and those that the user asked to skip."""
    ignored = left_out = None
    if count := len(answer.ignored):
        lines = line_list(answer.ignored)
        ignored = ngettext(
            "Ignored line %(lines)s.", "Ignored lines %(lines)s.", count, lines=lines
        )
    if count := len(answer.left_out):
        left_out = ngettext(
            "Checked without line %(lines)s, as you asked.",
            "Checked without lines %(lines)s, as you asked.",
            count,
            lines=line_list(answer.left_out),
        )
    return sentences(ignored, left_out)


def line_list(lines: Sequence[int]) -> str:
    """The line numbers. A long list keeps only the first few and the last."""
    numbers = list(map(str, lines))
    if len(numbers) > _LINES_NAMED:
        numbers[_LINES_NAMED - 2 : -1] = ["…"]
    return listed(numbers)
