"""Writing to streams that may lack a character, lose their reader or run out of space."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NoReturn, TextIO

import click

_STAND_INS = {
    "♛": "Q", "♕": "Q", "↘": "\\", "↖": "\\", "↗": "/", "↙": "/", "→": "->", "×": "x", "−": "-",
    "“": '"', "”": '"', "‘": "'", "’": "'", "…": "...", "–": "-", "—": "-", "·": ".",
}  # fmt: skip


class CantWrite(click.ClickException):
    def __init__(self, cause: OSError) -> None:
        super().__init__(f"Can't write the output ({cause.strerror}).")


class _Outlet(io.BufferedIOBase):
    """Passes bytes on at once. After a failure it drops them, so the command can still finish."""

    def __init__(self, target: BinaryIO, *, essential: bool) -> None:
        self.broken = False
        self._target = target
        self._essential = essential

    def write(self, data: Any) -> int:
        if not self.broken:
            try:
                self._write_all(data)
            except OSError as error:
                self._give_up()
                if self._essential and not _is_closed_pipe(error):
                    raise CantWrite(error) from None
        return len(data)

    def _write_all(self, data: bytes) -> None:
        while data:  # an unbuffered target may take only a part
            data = data[self._target.write(data) :]
        self._target.flush()

    def _give_up(self) -> None:
        self.broken = True
        # Python flushes the real stream as it exits, and a failure then changes the exit status.
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), self.fileno())

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._target.fileno()

    def isatty(self) -> bool:
        return self._target.isatty()


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32"
    return isinstance(error, ConnectionError) or (on_windows and error.errno == errno.EINVAL)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    escaped = character.encode("ascii", "backslashreplace").decode()
    return _STAND_INS.get(character, escaped), error.start + 1


codecs.register_error("nqueens.stand_in", _stand_in)


def guard_streams() -> None:
    """From here on, the only error from writing is `CantWrite`, for lost output that was wanted."""
    sys.stdout = _guarded(sys.stdout, essential=True)
    sys.stderr = _guarded(sys.stderr, essential=False)


def _guarded(stream: TextIO | None, *, essential: bool) -> TextIO:
    if stream is None:  # the program was started with it closed
        stream = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    if not hasattr(stream, "buffer") or isinstance(stream.buffer, _Outlet):
        return stream
    return _GuardedStream(stream, essential=essential)


class _GuardedStream(io.TextIOWrapper):
    def __init__(self, original: TextIO, *, essential: bool) -> None:
        self._original = original  # which would close its buffer if it were discarded
        outlet: Any = _Outlet(original.buffer, essential=essential)
        super().__init__(outlet, original.encoding, "nqueens.stand_in", write_through=True)


def write(chunks: Iterable[bytes]) -> None:
    """Write to stdout, until the reader has what it wanted, as with `| head`."""
    outlet = sys.stdout.buffer
    for chunk in chunks:
        outlet.write(chunk)
        if isinstance(outlet, _Outlet) and outlet.broken:
            return


def exit_now(status: int) -> NoReturn:
    """A normal exit would wait for threads that are compiling or searching."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)
