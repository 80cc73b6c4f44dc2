"""Checkpoints in SQLite. Whatever is wrong with the file, a count goes on in memory."""

import hashlib
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from nqueens import limits
from nqueens.counting import halves
from nqueens.counting.checkpoint import Checkpoint
from nqueens.counting.halves import Tally

FORMAT_VERSION = 1
_SCHEMA = """
CREATE TABLE checkpoints (
    n INTEGER PRIMARY KEY,
    units INTEGER NOT NULL,
    done BLOB NOT NULL,
    tally BLOB NOT NULL,
    digest BLOB NOT NULL
)"""
# Format 1's rows don't name their plan, so this is the `halves.fingerprint` that each stands for.
_PLANS = {
    1: 0x34737D84, 2: 0x5B649CB4, 3: 0xBE8CEDD1, 4: 0x81CCE880, 5: 0xD27DAB0B, 6: 0x803F2FC4,
    7: 0x8D216F45, 8: 0x434C3B02, 9: 0xEE4344C1, 10: 0x19AE2DD6, 11: 0x4F75BFDA, 12: 0xEA90AB2B,
    13: 0x1E5C99EC, 14: 0x8102DB51, 15: 0x7042890E, 16: 0xDBFD7C20, 17: 0x5F173721, 18: 0xF5756F13,
    19: 0x539F6FE3, 20: 0xC0BD0B0A, 21: 0x06C4729C, 22: 0x41251099,
}  # fmt: skip
_DAMAGE_CODES = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_LOCK_SECONDS = 1.0  # short enough for Ctrl-C; a missed checkpoint is made up by the next

log = logging.getLogger(__name__)


class Trouble(NamedTuple):
    """Why counts are kept in memory only, or may have to be made again."""

    kind: Literal["unsaved", "damaged", "newer-format", "other-plan"]
    detail: str = ""  # the system's own message, or the name of the file that was set aside


Warn: TypeAlias = Callable[[Path, Trouble], None]


class _DamagedError(Exception):
    pass


class _NewerFormatError(Exception):
    pass


class _OtherPlanError(Exception):
    pass


class Store:
    """The furthest checkpoint of each n. Threads and processes may share one folder."""

    def __init__(self, folder: Path, warn: Warn | None = None) -> None:
        self._warn = warn or _log_trouble
        self.path = folder / "numberings.sqlite3"
        self.trouble: Trouble | None = None  # the latest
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
            if self.trouble and self.trouble.kind == "unsaved":
                self.trouble = None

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
            self._report(Trouble("newer-format"))
        except _OtherPlanError:
            self._report(Trouble("other-plan"))
        except (OSError, sqlite3.Error, _DamagedError) as error:
            self._report(Trouble("unsaved", str(getattr(error, "strerror", None) or error)))
        else:
            return True
        return False

    def _rebuild(self) -> None:
        """Set the file aside, and start a new one with whatever is still sound."""
        for n in range(1, limits.COUNT + 1):
            with (
                suppress(_DamagedError, _OtherPlanError, sqlite3.Error),
                self._connect() as database,
            ):
                self._adopt(_read(database, n))
        aside = self.path.with_suffix(f".damaged-{time.time_ns()}")
        self.path.rename(aside)
        self._report(Trouble("damaged", aside.name))
        with self._transaction() as database:
            for checkpoint in self._memory.values():
                _write(database, checkpoint)

    def _file_id(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None

    def _report(self, trouble: Trouble) -> None:
        if trouble != self.trouble:
            self._warn(self.path, trouble)
        self.trouble = trouble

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


def _log_trouble(path: Path, trouble: Trouble) -> None:
    log.warning("%s: %s %s", path, *trouble)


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
    stored = Checkpoint(n, units, int.from_bytes(done, "little"), np.frombuffer(tally, "<u4"))
    _check_plan(stored)
    return stored


def _check_plan(checkpoint: Checkpoint) -> None:
    """The checkpoint, the running count and this format must all mean the same by a unit."""
    n = checkpoint.n
    running = halves.unit_count(n), len(halves.prefixes(n)), halves.fingerprint(n)
    if running != (checkpoint.units, len(checkpoint.tally), _PLANS[n]):
        raise _OtherPlanError


def _write(database: sqlite3.Connection, checkpoint: Checkpoint) -> None:
    _check_plan(checkpoint)
    done = checkpoint.done.to_bytes((checkpoint.units + 7) // 8, "little")
    row = checkpoint.n, checkpoint.units, done, checkpoint.tally.astype("<u4").tobytes()
    database.execute("REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?)", (*row, _digest(*row)))
