"""Terminal output that copes with closed pipes and any encoding, and a count's progress bar."""

import codecs
import errno
import io
import os
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn, TextIO

import click
from tqdm import tqdm

from nqueens.counting.catalog import Catalog, check_countable
from nqueens.counting.job import Job
from nqueens.counting.numbering import Numbering
from nqueens.counting.store import Trouble
from nqueens.counting.workers import OpenWorkers
from nqueens.settings import Settings
from nqueens.wording.counting import log_trouble

INTERRUPTED = 130
_FALLBACKS = {
    "♛": "Q", "♕": "Q", "↘": "\\", "↖": "\\", "↗": "/", "↙": "/", "→": "->", "×": "x", "−": "-",
    "“": '"', "”": '"', "‘": "'", "’": "'", "…": "...", "–": "-", "—": "-", "·": ".",
}  # fmt: skip


def _fallback(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    escaped = character.encode("ascii", "backslashreplace").decode()
    return _FALLBACKS.get(character, escaped), error.start + 1


def prepare() -> None:
    """Let both streams take any character."""
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which `exit_now` would leak
    codecs.register_error("nqueens.fallback", _fallback)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nqueens.fallback")


@contextmanager
def writing(stream: TextIO) -> Iterator[None]:
    """A failed write ends the block. It is an error only if it lost output that was wanted."""
    try:
        yield
    except OSError as error:
        # Python flushes the stream as it exits, and a failure then would change the exit status.
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
        if stream is sys.stdout and not _is_closed_pipe(error):
            raise click.ClickException(f"Can't write the output ({error.strerror}).") from None


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32"
    return isinstance(error, ConnectionError) or (on_windows and error.errno == errno.EINVAL)


def say(text: object, *, err: bool = False) -> None:
    with writing(sys.stderr if err else sys.stdout):
        click.echo(text, err=err)


def write(chunks: Iterable[bytes]) -> None:
    """Write to stdout, until the reader has what it wanted, as with `| head`."""
    with writing(sys.stdout):
        for chunk in chunks:
            click.echo(chunk, nl=False)


def is_terminal(stream: TextIO | None) -> bool:
    """A stream is None if the program was started with it closed."""
    return stream is not None and stream.isatty()


def exit_now(status: int) -> NoReturn:
    """A normal exit would wait for threads that are compiling or searching. `say` has flushed."""
    os._exit(status)


def open_catalog() -> Catalog:
    return Catalog(Settings.from_environment(), warn=_warn)


def _warn(path: Path, trouble: Trouble) -> None:
    with writing(sys.stderr), tqdm.external_write_mode(sys.stderr):  # which clears the bar's line
        log_trouble(path, trouble)


def count_with_progress(
    n: int, free: Sequence[int] | None = None, open_workers: OpenWorkers | None = None
) -> Numbering:
    """The numbering of n's solutions, or of those that keep to `free`, with a bar on stderr."""
    check_countable(n)
    catalog = open_catalog()
    job = None
    try:
        if free is not None:
            job = catalog.start_position(free, open_workers)
        elif numbering := catalog.find(n):
            return numbering
        else:
            job = catalog.start(n, open_workers)
        with writing(sys.stderr):
            _show_progress(job)
        while not job.wait(1):  # the bar ends early if stderr closes
            pass
    except KeyboardInterrupt:
        if job:
            job.cancel()
        if job and free is None and not catalog.store.trouble:
            say("Stopped. The same command resumes the count.", err=True)
        else:
            say("Stopped.", err=True)
        exit_now(INTERRUPTED)
    if job.error:
        cause = str(job.error) or type(job.error).__name__
        raise click.ClickException(f"The count stopped. {cause}")
    assert job.numbering is not None  # nobody else has the job, to cancel it
    catalog.store.save_if_unlocked()
    return job.numbering


def _show_progress(job: Job) -> None:
    seconds_between_updates = 0.2 if is_terminal(sys.stderr) else 1
    with tqdm(
        desc=f"Counting {job.work.name}",
        total=1,
        disable=sys.stderr is None,
        initial=job.progress,
        delay=0 if job.is_long else 1,
        mininterval=0,
        miniters=0,
        smoothing=0,
        bar_format="{l_bar}{bar}| {elapsed} so far, {remaining} left",
    ) as bar:
        while not job.wait(seconds_between_updates):
            bar.update(job.progress - bar.n)
        bar.update(job.progress - bar.n)
