"""Checkpoints in SQLite. Whatever is wrong with the file, a count goes on in memory."""

import hashlib
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np

from nqueens import limits
from nqueens.checkpoint import Checkpoint
from nqueens.halves import Tally

FORMAT_VERSION = 1
_SCHEMA = """
CREATE TABLE checkpoints (
    n INTEGER PRIMARY KEY,
    units INTEGER NOT NULL,
    done BLOB NOT NULL,
    tally BLOB NOT NULL,
    digest BLOB NOT NULL
)"""
_DAMAGE_CODES = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}
_LOCK_SECONDS = 1.0  # short enough for Ctrl-C; a missed checkpoint is made up by the next
_UNSAVED = "Counts can't be saved"

log = logging.getLogger(__name__)


class _DamagedError(Exception):
    pass


class _NewerFormatError(Exception):
    pass


class Store:
    """The furthest checkpoint of each n. Threads and processes may share one folder."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "numberings.sqlite3"
        self.warning: str | None = None  # the latest trouble, in words for the user
        self._memory: dict[int, Checkpoint] = {}
        self._lock = threading.Lock()

    def load(self, n: int) -> Checkpoint | None:
        def read() -> None:
            if self.path.exists():
                with self._connect() as database:
                    if _version(database) and _is_ahead(database, n, self._memory.get(n)):
                        self._adopt(_read(database, n))

        with self._lock:
            self._guarded(read)
            return self._memory.get(n)

    def merge(self, mine: Checkpoint, results: Mapping[int, Tally]) -> Checkpoint:
        """Add the results to the further of `mine` and the stored checkpoint, and keep that."""

        def write() -> None:
            with self._transaction() as database:
                self._adopt(_read(database, mine.n))
                _write(database, add_results())
            if self.warning and self.warning.startswith(_UNSAVED):
                self.warning = None

        def add_results() -> Checkpoint:
            self._memory[mine.n] = self._memory[mine.n].plus(results)
            return self._memory[mine.n]

        with self._lock:
            self._adopt(mine)
            return self._memory[mine.n] if self._guarded(write) else add_results()

    def _adopt(self, other: Checkpoint | None) -> None:
        if other and other.units_done >= self._memory.get(other.n, other).units_done:
            self._memory[other.n] = other

    def _guarded(self, action: Callable[[], None]) -> bool:
        """Run `action`, on a rebuilt file if need be. Returns whether it worked."""
        try:
            file = self._file_id()
            try:
                action()
            except _DamagedError:
                if self._file_id() == file:  # else another process has just rebuilt it
                    self._rebuild()
                action()
        except _NewerFormatError:
            self._warn(
                "The stored counts are from a newer version of N-Queens, and are left untouched. "
                "Counts will last only until this program stops."
            )
        except (OSError, sqlite3.Error, _DamagedError) as error:
            cause = getattr(error, "strerror", None) or error
            self._warn(
                f"{_UNSAVED} ({cause}), so they will last only until this program "
                "stops. NQUEENS_DATA_DIR chooses another folder."
            )
        else:
            return True
        return False

    def _rebuild(self) -> None:
        """Set the file aside, and start a new one with whatever is still sound."""
        for n in range(1, limits.COUNT + 1):
            with suppress(_DamagedError), self._connect() as database:
                self._adopt(_read(database, n))
        aside = self.path.with_suffix(f".damaged-{time.time_ns()}")
        self.path.rename(aside)
        self._warn(
            f"The file of stored counts was damaged, and is set aside as {aside.name}. "
            "Whatever couldn't be recovered will be counted again."
        )
        with self._transaction() as database:
            for checkpoint in self._memory.values():
                _write(database, checkpoint)

    def _file_id(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None

    def _warn(self, warning: str) -> None:
        if warning != self.warning:
            log.warning("%s: %s", self.path, warning)
        self.warning = warning

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        # A connection per use, and no WAL: the store is one file, which can be renamed.
        try:
            database = sqlite3.connect(self.path, timeout=_LOCK_SECONDS, isolation_level=None)
            with closing(database):
                database.text_factory = bytes
                yield database
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE_CODES:
                raise _DamagedError(error) from error
            raise
        except UnicodeDecodeError as error:  # SQLite's own message quoted a garbled schema
            raise _DamagedError("garbled schema") from error

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._connect() as database:
            _version(database)  # leave a newer file alone, before so much as locking it
            database.execute("BEGIN IMMEDIATE")
            if not _version(database):
                database.execute(_SCHEMA)
                database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            yield database
            database.execute("COMMIT")


def _version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise _NewerFormatError
    return version


def _digest(n: int, units: int, done: bytes, tally: bytes) -> bytes:
    # SQLite doesn't notice a flipped bit within a value.
    return hashlib.sha256(f"{n},{units},".encode() + done + tally).digest()


def _is_ahead(database: sqlite3.Connection, n: int, known: Checkpoint | None) -> bool:
    """Whether the stored checkpoint may be further on, without reading its megabytes of tally."""
    row = database.execute("SELECT done FROM checkpoints WHERE n = ?", (n,)).fetchone()
    if known is None or row is None or not isinstance(row[0], bytes):
        return True
    return int.from_bytes(row[0], "little").bit_count() > known.units_done


def _read(database: sqlite3.Connection, n: int) -> Checkpoint | None:
    query = "SELECT units, done, tally, digest FROM checkpoints WHERE n = ?"
    if (row := database.execute(query, (n,)).fetchone()) is None:
        return None
    units, done, tally, digest = row
    if list(map(type, row)) != [int, bytes, bytes, bytes] or digest != _digest(n, *row[:3]):
        raise _DamagedError(f"wrong checksum for n={n}")
    return Checkpoint(n, units, int.from_bytes(done, "little"), np.frombuffer(tally, "<u4"))


def _write(database: sqlite3.Connection, checkpoint: Checkpoint) -> None:
    done = checkpoint.done.to_bytes((checkpoint.units + 7) // 8, "little")
    row = checkpoint.n, checkpoint.units, done, checkpoint.tally.astype("<u4").tobytes()
    database.execute("REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?)", (*row, _digest(*row)))
