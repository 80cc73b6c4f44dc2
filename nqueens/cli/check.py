"""`nqueens check`."""

import sys
from collections.abc import Iterator
from typing import BinaryIO

import click

from nqueens import limits
from nqueens.checking.reading import read_answer
from nqueens.checking.verdicts import Report, judge
from nqueens.cli.arguments import Command, size
from nqueens.cli.progress import open_catalog
from nqueens.notation import column_list


@click.command(cls=Command)
@click.argument("file", type=click.File("rb"))
@click.option(
    "-n", "--n", type=size, metavar="N", help="The board size, if the text doesn't show it."
)
@click.option(
    "--by",
    type=click.Choice(["row", "column"]),
    default="row",
    show_default=True,
    help="Whether a list has an entry for each row or for each column.",
)
def check(file: BinaryIO, n: int | None, by: str) -> None:
    """Check a board or a whole answer in FILE, or on stdin for -.

    Exits 0 if it is right, 1 if it is wrong and 2 if it can't be read.
    """
    reading = read_answer(file.read(limits.ANSWER_BYTES + 1), n, by_column=by == "column")
    report = judge(reading, lambda n: open_catalog().numbering(n).total)
    click.echo("\n".join(_describe(report)))
    sys.exit(0 if report.correct else 1)


def _describe(report: Report) -> Iterator[str]:
    yield from filter(
        None, (report.headline, report.summary, report.advice, report.reading.sentence)
    )
    for verdict in "invalid", "incomplete", "duplicate":
        for board in report.examples(verdict):
            fault = board.fault(report.reading.n)
            state = "a duplicate" if verdict == "duplicate" else verdict
            yield f"Board {board.number:,} (line {board.position.line}) is {state}: {fault}."
    if not report.correct:
        yield from (f"Missing: {column_list(board)}" for board in report.missing_examples)
