"""Writing to stdout, and leaving."""

import os
import sys
from collections.abc import Iterator

import click


def write(chunks: Iterator[bytes]) -> None:
    try:
        for chunk in chunks:
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()
    except BrokenPipeError:  # the reader has what it wanted, as with `| head`
        os._exit(0)
    except OSError as error:
        click.echo(f"Error: Can't write the boards ({error.strerror}).", err=True)
        os._exit(1)


def exit_now(status: int) -> None:
    """A normal exit would wait for threads that are compiling or searching."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)
