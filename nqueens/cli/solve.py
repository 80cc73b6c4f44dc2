"""`nqueens solve`."""

import math
import sys

import click

from nqueens import limits
from nqueens.cli.arguments import Command, Refusal, from_one, from_zero, size
from nqueens.cli.output import write
from nqueens.cli.progress import counted_with_progress, open_catalog
from nqueens.notation import counted
from nqueens.solving.exports import FORMATS, Selection, write_large, write_solutions
from nqueens.solving.single import solution_columns


@click.command(cls=Command)
@click.argument("n", type=size)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help=f"[default: text, or columns above n={limits.WHOLE_GRID}]",
)
@click.option("--fundamental", is_flag=True, help="Leave out rotations and reflections.")
@click.option("--number", type=from_one, metavar="K", help="Solution K; with --limit, from K on.")
@click.option("--limit", type=from_zero, metavar="M", help="Write at most M boards.")
@click.option("--seed", type=from_zero, metavar="S", help="One solution, found from this seed.")
def solve(
    n: int,
    format_name: str | None,
    fundamental: bool,
    number: int | None,
    limit: int | None,
    seed: int | None,
) -> None:
    """Write the solutions for N, in order. Above N=27, write one."""
    format = FORMATS[format_name or ("text" if n <= limits.WHOLE_GRID else "columns")]
    if n > limits.SEARCH or seed is not None:
        if fundamental or number or limit == 0:
            raise Refusal(
                f"With --seed or above N={limits.SEARCH} there is one solution only, so "
                "--fundamental, --number and --limit 0 don't apply."
            )
        write(write_large(format, solution_columns(n, seed)))
        return
    if n in (2, 3) and sys.stdout.isatty():
        click.echo(f"n={n} has no solution.", err=True)
    most = limit if limit is not None else 1 if number else math.inf
    write(write_solutions(format, Selection(n, fundamental, _before(n, number), number or 1, most)))


def _before(n: int, number: int | None) -> tuple[int, ...]:
    """The solution before that number, from which a search carries on."""
    if number is None or (number == 1 and n not in (2, 3)):
        return ()
    numbering = counted_with_progress(open_catalog(), n)
    if number > numbering.total:
        raise Refusal(
            f"There is no number {number:,}: n={n} has {counted(numbering.total, 'solution')}."
        )
    return numbering.boards(number - 2, 1)[0] if number > 1 else ()
