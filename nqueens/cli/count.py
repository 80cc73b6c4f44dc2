"""`nqueens count`."""

from functools import partial

import click

from nqueens.cli.arguments import Command, size
from nqueens.cli.progress import counted_with_progress, open_catalog
from nqueens.counting import workers


@click.command(cls=Command)
@click.argument("n", type=size)
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
def count(n: int, scheduler: str | None) -> None:
    """Count and number the solutions for N, up to 22. An interrupted count resumes."""
    hire = partial(workers.cluster, scheduler) if scheduler else None
    click.echo(counted_with_progress(open_catalog(), n, hire).total)
