"""Waiting for a count, with a progress bar."""

import sys

import click
from tqdm import tqdm

from nqueens import limits
from nqueens.cli.output import exit_now
from nqueens.counting import workers
from nqueens.counting.catalog import Catalog, check_countable
from nqueens.counting.numbering import Numbering
from nqueens.settings import Settings
from nqueens.wording.counting import log_trouble

_INTERRUPTED = 130


def open_catalog() -> Catalog:
    return Catalog(Settings.from_environment(), warn=log_trouble)


def counted_with_progress(catalog: Catalog, n: int, hire: workers.Hire | None = None) -> Numbering:
    """The numbering, with a progress bar on stderr while it is being counted."""
    check_countable(n)
    try:
        if (numbering := catalog.find(n)) is not None:
            return numbering
        job = catalog.start(n, hire)
        with tqdm(
            desc=f"Counting n={n}",
            total=1,
            initial=job.progress,
            delay=0 if n > limits.COUNT_UNASKED else 1,
            mininterval=0,
            miniters=0,
            smoothing=0,
            bar_format="{l_bar}{bar}| {elapsed} so far, {remaining} left",
        ) as bar:
            while not job.wait(0.2 if sys.stderr.isatty() else 1):
                bar.update(job.progress - bar.n)
            bar.update(job.progress - bar.n)
    except KeyboardInterrupt:
        catalog.cancel(n)
        click.echo("Stopped. The same command resumes the count.", err=True)
        exit_now(_INTERRUPTED)
    if job.error:
        cause = catalog.status(n).error
        raise click.ClickException(f"The count stopped. {cause}")
    return catalog.numbering(n)
