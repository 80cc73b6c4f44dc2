"""`nqueens check`: checks the answers in files, and prints the verdicts."""

import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import click

from nqueens import inputs, limits
from nqueens.checking.following import Finding
from nqueens.checking.reading.model import Answer, SourceCode
from nqueens.checking.recipes import recipe
from nqueens.checking.traced_text import TracedText
from nqueens.checking.traces import STATEMENTS
from nqueens.checking.verdicts import (
    Question,
    Report,
    Unsure,
    diagnosis_of,
    facts_of,
    is_right_for,
    judge_all,
)
from nqueens.cli.arguments import BadInput, Parsed, VerdictCommand, size
from nqueens.cli.output import open_catalog, say
from nqueens.errors import InputError
from nqueens.language import printable, sentences
from nqueens.notation import column_list
from nqueens.wording import causes, following, terminal, verdicts
from nqueens.wording.reading import describe_reading, describe_unread

_RIGHT, _WRONG, _UNREADABLE = 0, 1, 2


class _Checked(NamedTuple):
    reports: list[Report]
    answer: Answer | None  # None if the text has only a trace
    search: Finding | None


_Check: TypeAlias = Callable[[str], _Checked]


@click.command(cls=VerdictCommand)
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option(
    "-n", "--n", type=size, metavar="N", help="The board size, if the text doesn't show it."
)
@click.option(
    "--by",
    type=click.Choice(["row", "column"]),
    default="row",
    show_default=True,
    help="Whether a list such as 1,3,0,2 has one number per row or per column.",
)
@click.option(
    "--all",
    "whole",
    is_flag=True,
    help="Require every solution. One board or a total is not enough.",
)
@click.option(
    "--ignore",
    type=Parsed(inputs.line_numbers),
    default="",
    metavar="LINES",
    help="Skip these lines of the text, such as 3,30.",
)
def check(files: tuple[str, ...], n: int | None, by: str, whole: bool, ignore: list[int]) -> None:
    """Check the board, full answer or total in each FILE. Use - to read stdin.

    With several files, each gets one line. The exit status is 0 if all are correct, 2 if any can't
    be read, and otherwise 1.
    """
    catalog = open_catalog()

    def check_file(path: str) -> _Checked:
        with click.open_file(path, "rb") as file:
            text = TracedText(file.read(limits.ANSWER_BYTES + 1), ignore)
        answer = text.answer(n, by_column=by == "column")
        parts = answer.parts if answer else []
        try:
            found = judge_all(parts, lambda n: catalog.numbering(n).total, demand_all=whole)
        except Unsure as error:
            raise _Unanswered(_about_the_boards(error), _with_advice(error, ignore)) from None
        return _Checked(found, answer, text.search)

    if len(files) == 1:
        sys.exit(_in_full(check_file, files[0]))
    sys.exit(max([_in_one_line(check_file, path) for path in files]))


class _Unanswered(InputError):
    """A question, with the verdict on the boards that is printed before it."""

    def __init__(self, about_the_boards: str, question: str) -> None:
        super().__init__(question)
        self.about_the_boards = about_the_boards


def _about_the_boards(error: Unsure) -> str:
    if not error.boards:
        return ""
    return sentences(verdicts.boards_headline(error.boards), verdicts.boards_summary(error.boards))


def _with_advice(error: Unsure, ignore: list[int]) -> str:
    if not isinstance(error, Question) or not error.leaves_an_answer:
        return str(error)
    lines = column_list(sorted({*ignore, *error.lines}))
    return sentences(str(error), f"If that isn't a part of your answer, use --ignore {lines}")


def _in_full(check_file: _Check, path: str) -> int:
    try:
        checked = check_file(path)
    except _Unanswered as error:
        if error.about_the_boards:
            say(error.about_the_boards)
        raise
    except SourceCode as error:
        advice = "To run and judge a program, see: nqueens judge --help"
        if error.language is not None:
            advice = f"To run and judge it, use: {recipe(error.language).judge}"
        raise BadInput(f"{error}\n{advice}") from None
    except OSError as error:
        raise BadInput(f"Can't open {_name(path)}: {error.strerror}.") from None
    say("\n".join([*filter(None, _about_the_answer(checked)), *_about_the_bug(checked)]))
    return _status(checked.reports)


def _about_the_answer(checked: _Checked) -> Iterator[str]:
    reports, answer, _search = checked
    if answer is None:
        yield following.only_a_trace()
    elif len(reports) == 1:
        yield from _describe(reports[0], describe_unread(answer))
    else:
        yield verdicts.overall_headline(reports)
        yield describe_unread(answer)
        for report in reports:
            if report.correct:
                yield verdicts.headline(report)
            else:
                yield from _describe(report, "")


def _about_the_bug(checked: _Checked) -> Iterator[str]:
    reports, _answer, search = checked
    if search:
        yield ""
        yield from terminal.own_search(search, answer_is_right=is_right_for(search.n, reports))
        if search.ends_too_soon:
            yield following.may_be_cut_short()
    diagnosis = diagnosis_of(reports)
    yield from causes.describe(diagnosis, search)
    if diagnosis.is_unexplained and not search:
        yield ""
        yield from terminal.how_to_trace(STATEMENTS["python"])
        yield "Then check all that your program prints."


def _describe(report: Report, unread: str) -> Iterator[str]:
    yield verdicts.headline(report)
    yield verdicts.summary(report, under_headline=True)
    yield sentences(describe_reading(report.reading), unread)
    yield from terminal.told(facts_of(report))
    yield from verdicts.details(report)


def _in_one_line(check_file: _Check, path: str) -> int:
    status = _UNREADABLE
    try:
        checked = check_file(path)
    except _Unanswered as error:
        said = sentences("Unreadable.", error.about_the_boards, str(error))
    except InputError as error:
        said = f"Unreadable. {error}"
    except OSError as error:
        said = f"Unreadable. {error.strerror}."
    else:
        said, status = _in_brief(checked), _status(checked.reports)
    say(f"{_name(path)}: {said}")
    return status


def _in_brief(checked: _Checked) -> str:
    reports, answer, search = checked
    said = [verdicts.overall_headline(reports) if answer else following.only_a_trace()]
    if answer and answer.left_out:
        said.append(describe_unread(answer))
    if _status(reports) == _RIGHT:
        return sentences(*said)
    if search:
        said.append(following.headline(search))
    if likely := diagnosis_of(reports).likely:
        said.append(f"Likely cause: {causes.title(likely[0].cause)}.")
    return sentences(*said)


def _name(path: str) -> str:
    """A student chooses the file's name, so it mustn't be able to fake a line of output."""
    return printable(click.format_filename(path))


def _status(reports: list[Report]) -> int:
    return _RIGHT if reports and all(report.correct for report in reports) else _WRONG
