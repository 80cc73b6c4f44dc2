"""`nqueens solve`: writes solutions to stdout."""

import math
import sys

import click

from nqueens import kernels, limits
from nqueens.board import Board
from nqueens.cli.arguments import (
    BadInput,
    Command,
    blocked_option,
    from_one,
    from_zero,
    queens_option,
    read_position,
    size,
)
from nqueens.cli.output import count_with_progress, is_terminal, say, write
from nqueens.solving.completion import batches, ordered_batches
from nqueens.solving.exports import FORMATS, Selection, write_batches, write_large, write_solutions
from nqueens.solving.single import solution_columns
from nqueens.solving.symmetry import Filter


@click.command(cls=Command)
@click.argument("n", type=size)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help=f"[default: text, or columns above n={limits.WHOLE_GRID}]",
)
@click.option("--fundamental", is_flag=True, help="Leave out rotations and reflections.")
@click.option("--symmetric", is_flag=True, help="Only boards that a half turn leaves unchanged.")
@queens_option
@blocked_option
@click.option("--number", type=from_one, metavar="K", help="Write solution number K.")
@click.option("--limit", type=from_zero, metavar="M", help="Write at most M boards.")
@click.option("--seed", type=from_zero, metavar="S", help="Write one solution, chosen by seed S.")
def solve(
    n: int,
    format_name: str | None,
    fundamental: bool,
    symmetric: bool,
    queens: tuple[str, ...],
    blocked: tuple[str, ...],
    number: int | None,
    limit: int | None,
    seed: int | None,
) -> None:
    """Write the solutions for N, in order. Above N=27, write only one.

    With both --number K and --limit M, write M solutions starting at number K. With --queens or
    --blocked, only the matching solutions are numbered.
    """
    if format_name is None:
        format_name = "text" if n <= limits.WHOLE_GRID else "columns"
    format, only = FORMATS[format_name], Filter(fundamental, symmetric)
    if n > limits.SEARCH or seed is not None:
        if only or number or limit == 0 or any(queens + blocked):
            raise BadInput(
                f"With --seed or above N={limits.SEARCH} there is one solution only, so "
                "--fundamental, --symmetric, --queens, --blocked, --number and --limit 0 don't "
                "apply."
            )
        write(write_large(format, solution_columns(n, seed)))
        return

    free = read_position(n, queens, blocked)
    if free and only:
        raise BadInput(
            "--fundamental and --symmetric can't be used with --queens or --blocked, because "
            "turning a board moves those squares."
        )
    kernels.require(n)  # before a header is written
    after = _solution_before(number, n, free)
    if is_terminal(sys.stdout) and not _has_solution(n, free):
        say(f"{_subject(n, free)} has no solution.", err=True)
    most = 1 if number else math.inf
    if limit is not None:
        most = limit
    if free:
        write(write_batches(format, n, ordered_batches(free, after), number or 1, most))
    else:
        write(write_solutions(format, Selection(n, only, after, number or 1, most)))


def _solution_before(number: int | None, n: int, free: list[int] | None) -> Board:
    """The solution just before that number. The search continues from it."""
    if number is None or (number == 1 and _has_solution(n, free)):
        return ()
    total = 0
    if number > 1:
        numbering = count_with_progress(n, free)
        if number <= (total := numbering.total):
            return numbering.boards(number - 2, 1)[0]
    noun = "solution" if total == 1 else "solutions"
    raise BadInput(f"There is no number {number:,}. {_subject(n, free)} has {total:,} {noun}.")


def _has_solution(n: int, free: list[int] | None) -> bool:
    if free is None:
        return n not in (2, 3)
    return any(len(batch) for batch in batches(free, 1))


def _subject(n: int, free: list[int] | None) -> str:
    return "This position" if free else f"n={n}"
