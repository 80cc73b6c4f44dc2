"""`nqueens check`: checks the answers in files, and prints the verdicts."""

import sys
from collections.abc import Callable, Iterator
from typing import TypeAlias

import click

from nqueens import inputs, limits
from nqueens.checking.reading import read_text
from nqueens.checking.reading.model import Answer, SourceCode
from nqueens.checking.recipes import recipe
from nqueens.checking.verdicts import Question, Report, Unsure, diagnosis_of, facts_of, judge_all
from nqueens.cli.arguments import BadInput, Parsed, VerdictCommand, size
from nqueens.cli.output import open_catalog, say
from nqueens.errors import InputError
from nqueens.language import printable, sentences
from nqueens.notation import column_list
from nqueens.wording import causes, verdicts
from nqueens.wording.reading import describe_reading, describe_unread

_RIGHT, _WRONG, _UNREADABLE = 0, 1, 2
_Check: TypeAlias = Callable[[str], tuple[list[Report], Answer]]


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

    def check_file(path: str) -> tuple[list[Report], Answer]:
        with click.open_file(path, "rb") as file:
            data = file.read(limits.ANSWER_BYTES + 1)
        answer = read_text(data, n, by_column=by == "column", ignore=ignore)
        try:
            found = judge_all(answer.parts, lambda n: catalog.numbering(n).total, demand_all=whole)
        except Unsure as error:
            raise _Unanswered(_about_the_boards(error), _with_advice(error, ignore)) from None
        return found, answer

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
        reports, answer = check_file(path)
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
    if len(reports) == 1:
        lines = list(_describe(reports[0], describe_unread(answer)))
    else:
        lines = [verdicts.overall_headline(reports), describe_unread(answer)]
        for report in reports:
            lines += [verdicts.headline(report)] if report.correct else _describe(report, "")
    say("\n".join([*filter(None, lines), *causes.describe(diagnosis_of(reports))]))
    return _status(reports)


def _describe(report: Report, unread: str) -> Iterator[str]:
    yield verdicts.headline(report)
    yield verdicts.summary(report, under_headline=True)
    yield sentences(describe_reading(report.reading), unread)
    yield from verdicts.told(facts_of(report))
    yield from verdicts.details(report)


def _in_one_line(check_file: _Check, path: str) -> int:
    status = _UNREADABLE
    try:
        reports, answer = check_file(path)
    except _Unanswered as error:
        said = sentences("Unreadable.", error.about_the_boards, str(error))
    except InputError as error:
        said = f"Unreadable. {error}"
    except OSError as error:
        said = f"Unreadable. {error.strerror}."
    else:
        said, status = verdicts.overall_headline(reports), _status(reports)
        if answer.left_out:
            said = sentences(said, describe_unread(answer))
        if status and (likely := diagnosis_of(reports).likely):
            said += f" Likely: {', '.join(one.cause for one in likely)}."
    say(f"{_name(path)}: {said}")
    return status


def _name(path: str) -> str:
    """A student chooses the file's name, so it mustn't be able to fake a line of output."""
    return printable(click.format_filename(path))


def _status(reports: list[Report]) -> int:
    return _RIGHT if all(report.correct for report in reports) else _WRONG
