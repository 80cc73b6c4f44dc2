"""The `nqueens` command: what the pages do, from a terminal. `main` is its one public name."""

import click

from nqueens.cli import check, count, serve, solve


@click.group(commands=[serve.serve, solve.solve, count.count, check.check])
@click.version_option(package_name="nqueens-web")
def main() -> None:
    """See, count and check solutions of the N-Queens puzzle."""
