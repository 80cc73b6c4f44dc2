"""The `nqueens` command: what the pages do, from a terminal."""

import logging
import math
import os
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any, BinaryIO

import click
from tqdm import tqdm

from nqueens import limits, parsing, workers
from nqueens.catalog import Catalog, check_countable
from nqueens.checking import Report, judge
from nqueens.formats import FORMATS, Selection, write_large, write_solutions
from nqueens.kernels import MissingNumbaError
from nqueens.notation import column_list, counted
from nqueens.numbering import Numbering
from nqueens.reading import read_answer
from nqueens.settings import SettingError, Settings
from nqueens.single import solution_columns
from nqueens.wording import log_trouble

_INTERRUPTED = 130


class _Refusal(click.ClickException):
    exit_code = 2


class _Command(click.Command):
    """Turns the errors that users can mend into one line."""

    def invoke(self, context: click.Context) -> Any:
        logging.basicConfig(format="%(levelname)s: %(message)s")
        try:
            return super().invoke(context)
        except (parsing.InputError, SettingError, MissingNumbaError) as error:
            raise _Refusal(str(error)) from None


def _catalog() -> Catalog:
    return Catalog(Settings.from_environment(), warn=log_trouble)


def _size(text: str) -> int:
    return parsing.board_size(str(text))


def _at_least(least: int, text: str) -> int:
    if (number := parsing.whole_number(str(text))) < least:
        raise parsing.InputError(f"It must be at least {least}, not {number}.")
    return number


def _from_zero(text: str) -> int:
    return _at_least(0, text)


def _from_one(text: str) -> int:
    return _at_least(1, text)


@click.group()
@click.version_option(package_name="nqueens-web")
def main() -> None:
    """See, count and check solutions of the N-Queens puzzle."""


@main.command(cls=_Command)
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 shares it on a LAN.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@click.option("--open", "open_browser", is_flag=True, help="Open it in a browser.")
def serve(host: str, port: int, open_browser: bool) -> None:
    """Serve the web app."""
    from nqueens.web.server import Server

    try:
        server = Server(Settings.from_environment(), host, port)
    except (OSError, ValueError) as error:
        if isinstance(error, SettingError):
            raise
        cause = getattr(error, "strerror", None) or "no such address"
        raise click.ClickException(
            f"Can't serve on {host}:{port} ({cause}). Choose another with --port or --host."
        ) from None
    click.echo(f"N-Queens is at {server.url} (Ctrl-C stops it)")
    if open_browser:
        click.launch(server.url)
    server.run()
    _exit_now(0)


@main.command(cls=_Command)
@click.argument("n", type=_size)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help=f"[default: text, or columns above n={limits.WHOLE_GRID}]",
)
@click.option("--fundamental", is_flag=True, help="Leave out rotations and reflections.")
@click.option("--number", type=_from_one, metavar="K", help="Solution K; with --limit, from K on.")
@click.option("--limit", type=_from_zero, metavar="M", help="Write at most M boards.")
@click.option("--seed", type=_from_zero, metavar="S", help="One solution, found from this seed.")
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
            raise _Refusal(
                f"With --seed or above N={limits.SEARCH} there is one solution only, so "
                "--fundamental, --number and --limit 0 don't apply."
            )
        _write(write_large(format, solution_columns(n, seed)))
        return
    if n in (2, 3) and sys.stdout.isatty():
        click.echo(f"n={n} has no solution.", err=True)
    most = limit if limit is not None else 1 if number else math.inf
    _write(
        write_solutions(format, Selection(n, fundamental, _before(n, number), number or 1, most))
    )


def _before(n: int, number: int | None) -> tuple[int, ...]:
    """The solution before that number, from which a search carries on."""
    if number is None or (number == 1 and n > limits.PLAIN):
        return ()
    numbering = _numbering(_catalog(), n)
    if number > numbering.total:
        raise _Refusal(
            f"There is no number {number:,}: n={n} has {counted(numbering.total, 'solution')}."
        )
    return numbering.boards(number - 2, 1)[0] if number > 1 else ()


def _write(chunks: Iterator[bytes]) -> None:
    try:
        for chunk in chunks:
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()
    except BrokenPipeError:  # the reader has what it wanted, as with `| head`
        os._exit(0)
    except OSError as error:
        click.echo(f"Error: Can't write the boards ({error.strerror}).", err=True)
        os._exit(1)


@main.command(cls=_Command)
@click.argument("n", type=_size)
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
def count(n: int, scheduler: str | None) -> None:
    """Count and number the solutions for N, up to 22. An interrupted count resumes."""
    hire = partial(workers.cluster, scheduler) if scheduler else None
    click.echo(_numbering(_catalog(), n, hire).total)


def _numbering(catalog: Catalog, n: int, hire: workers.Hire | None = None) -> Numbering:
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
        _exit_now(_INTERRUPTED)
    if job.error:
        cause = catalog.status(n).error
        raise click.ClickException(f"The count stopped. {cause}")
    return catalog.numbering(n)


def _exit_now(status: int) -> None:
    """A normal exit would wait for threads that are compiling or searching."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


@main.command(cls=_Command)
@click.argument("file", type=click.File("rb"))
@click.option(
    "-n", "--n", type=_size, metavar="N", help="The board size, if the text doesn't show it."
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
    report = judge(reading, lambda n: _catalog().numbering(n).total)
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
