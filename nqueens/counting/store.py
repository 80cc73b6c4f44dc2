"""Save checkpoints in an SQLite file. If the file can't be used, the count goes on in memory.

`user_version` holds the format. Format 1 has a row for each n: `done` has a bit for each finished
unit, and `tally` is those units' sum, 32 bits for each prefix. Both are little-endian. One
transaction adds results and sets their bits, so no unit counts twice, even with two processes.
"""

import hashlib
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np

from nqueens import limits
from nqueens.counting import halves
from nqueens.counting.halves import Checkpoint, Tally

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
_LOCK_CODES = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED}
_READ_WAIT_SECONDS = 0.05  # outlasts another process's checkpoint, yet a page doesn't feel it
_WRITE_WAIT_SECONDS = 1.0  # short enough for Ctrl-C; a missed checkpoint is made up by the next

log = logging.getLogger(__name__)


@dataclass
class Trouble(Exception):
    """Why counts are kept in memory only, or may have to be made again."""

    kind: Literal["unsaved", "unreadable", "damaged", "newer-format", "other-plan"]
    detail: str = ""  # the system's own message, or the name of the file that was set aside


Warn: TypeAlias = Callable[[Path, Trouble], None]


class DamagedError(Exception):
    """The file is garbled, so the store rebuilds it."""


class LockedError(Exception):
    """Another process has locked the file, so the store tries again later."""


class OtherPlanError(Exception):
    """A row's units are not the ones that this version counts, so the store leaves it alone."""


@contextmanager
def connect(path: Path, wait: float) -> Iterator[sqlite3.Connection]:
    # A connection per use, and no WAL: the store is one file, which can be renamed.
    try:
        with closing(sqlite3.connect(path, timeout=wait, isolation_level=None)) as database:
            database.text_factory = bytes
            yield database
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE_CODES:
            raise DamagedError(error) from error
        if code in _LOCK_CODES:
            raise LockedError(error) from error
        if code == sqlite3.SQLITE_CANTOPEN and path.is_file():
            try:
                path.open("rb").close()  # SQLite doesn't say why it can't open a file
            except OSError as cause:
                raise Trouble("unreadable", str(cause.strerror)) from cause
        raise
    except UnicodeDecodeError as error:  # SQLite's own message quoted a garbled schema
        raise DamagedError("garbled schema") from error


@contextmanager
def transaction(path: Path, wait: float) -> Iterator[sqlite3.Connection]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with connect(path, wait) as database:
        version(database)  # leave a newer file alone, before so much as locking it
        database.execute("BEGIN IMMEDIATE")
        if not version(database):
            database.execute(_SCHEMA)
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        yield database
        database.execute("COMMIT")


def version(database: sqlite3.Connection) -> int:
    """0 for a file that is still empty."""
    stored: int = database.execute("PRAGMA user_version").fetchone()[0]
    if stored > FORMAT_VERSION:
        raise Trouble("newer-format")
    return stored


def _digest(n: int, units: int, done: bytes, tally: bytes) -> bytes:
    # SQLite doesn't notice a flipped bit within a value.
    return hashlib.sha256(f"{n},{units},".encode() + done + tally).digest()


def is_ahead(database: sqlite3.Connection, n: int, known: Checkpoint | None) -> bool:
    """Whether the stored checkpoint may be further on, without reading its megabytes of tally."""
    row = database.execute("SELECT done FROM checkpoints WHERE n = ?", (n,)).fetchone()
    if known is None or row is None or not isinstance(row[0], bytes):
        return True
    return int.from_bytes(row[0], "little").bit_count() > known.units_done


def read(database: sqlite3.Connection, n: int) -> Checkpoint | None:
    query = "SELECT units, done, tally, digest FROM checkpoints WHERE n = ?"
    if (row := database.execute(query, (n,)).fetchone()) is None:
        return None
    units, done, tally, digest = row
    if list(map(type, row)) != [int, bytes, bytes, bytes] or digest != _digest(n, *row[:3]):
        raise DamagedError(f"wrong checksum for n={n}")
    stored = Checkpoint(n, units, int.from_bytes(done, "little"), np.frombuffer(tally, "<u4"))
    _check_plan(stored)
    return stored


def _check_plan(checkpoint: Checkpoint) -> None:
    """The checkpoint, the running count and this format must all mean the same by a unit."""
    n = checkpoint.n
    running = halves.unit_count(n), len(halves.prefixes(n)), halves.fingerprint(n)
    if running != (checkpoint.units, len(checkpoint.tally), _PLANS[n]):
        raise OtherPlanError


def write(database: sqlite3.Connection, checkpoint: Checkpoint) -> None:
    _check_plan(checkpoint)
    done = checkpoint.done.to_bytes((checkpoint.units + 7) // 8, "little")
    row = checkpoint.n, checkpoint.units, done, checkpoint.tally.astype("<u4").tobytes()
    database.execute("REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?)", (*row, _digest(*row)))


class Store:
    """The furthest checkpoint of each n. Threads and processes may share one folder."""

    def __init__(self, folder: Path, warn: Warn | None = None) -> None:
        self._warn = warn or _log_trouble
        self.path = folder / "numberings.sqlite3"
        self.trouble: Trouble | None = None  # the latest
        self._memory: dict[int, Checkpoint] = {}
        self._unsaved: set[int] = set()  # each n whose last save failed
        # A lock that has outlasted one wait is not waited for again.
        self._read_locked_out = False
        self._write_locked_out = False
        self._unmended_file: int | None = None  # damaged, and its replacement couldn't be written
        self._memory_lock = threading.Lock()
        self._writing = threading.Lock()  # `load` never waits for this one

    def load(self, n: int) -> Checkpoint | None:
        """The furthest checkpoint that can be had at once."""
        with self._reporting():
            file = self._file_id()
            try:
                if file is not None:
                    self._adopt_stored(n)
            except DamagedError:
                if file != self._unmended_file and self._writing.acquire(blocking=False):
                    try:
                        self._rebuild(file)
                    finally:
                        self._writing.release()
        return self._memory.get(n)

    def merge(self, mine: Checkpoint, results: Mapping[int, Tally]) -> Checkpoint:
        """Add the results to the further of `mine` and the stored checkpoint, and keep that."""
        with self._writing:
            self._adopt(mine)
            if self._save(mine.n, results):
                self._save_the_unsaved()
            return self._add(mine.n, results)

    def save_if_unlocked(self) -> None:
        """Make up for the saves that another process's lock prevented, if that has gone."""
        if self._write_locked_out and self._writing.acquire(blocking=False):
            try:
                self._save_the_unsaved()
            finally:
                self._writing.release()

    def _adopt_stored(self, n: int) -> None:
        wait = 0 if self._read_locked_out else _READ_WAIT_SECONDS
        known = self._memory.get(n)
        try:
            with connect(self.path, wait) as database:
                if version(database) and is_ahead(database, n, known):
                    self._adopt(read(database, n))
            self._read_locked_out = False
        except LockedError:
            self._read_locked_out = True

    def _adopt(self, other: Checkpoint | None) -> None:
        with self._memory_lock:
            if other and other.units_done >= self._memory.get(other.n, other).units_done:
                self._memory[other.n] = other

    def _add(self, n: int, results: Mapping[int, Tally]) -> Checkpoint:
        with self._memory_lock:
            self._memory[n] = self._memory[n].plus(results)
            return self._memory[n]

    def _save(self, n: int, results: Mapping[int, Tally]) -> bool:
        """Returns whether it worked."""
        wait = 0 if self._write_locked_out else _WRITE_WAIT_SECONDS

        def attempt() -> None:
            with transaction(self.path, wait) as database:
                self._adopt(read(database, n))
                write(database, self._add(n, results))

        self._unsaved.add(n)
        self._write_locked_out = False
        with self._reporting():
            file = self._file_id()
            try:
                attempt()
            except DamagedError:
                self._rebuild(file)
                attempt()
            except OtherPlanError:
                self._unsaved.remove(n)  # trying again wouldn't help
                raise
            self._unsaved.remove(n)
            return True
        return False

    def _save_the_unsaved(self) -> None:
        all_saved = all(self._save(n, {}) for n in sorted(self._unsaved))
        if all_saved and self.trouble and self.trouble.kind in ("unsaved", "unreadable"):
            self.trouble = None

    def _rebuild(self, damaged_file: int | None) -> None:
        """Write a new file with whatever is still sound, and only then set the old one aside."""
        self._salvage()
        stamp = time.time_ns()
        replacement = self.path.with_suffix(f".new-{stamp}")
        aside = self.path.with_suffix(f".damaged-{stamp}")
        self._unmended_file = damaged_file
        try:
            with transaction(replacement, wait=0) as database:
                for checkpoint in list(self._memory.values()):
                    with suppress(OtherPlanError):
                        write(database, checkpoint)
            if self._file_id() == damaged_file:  # else another process has just rebuilt it
                self.path.rename(aside)
                replacement.replace(self.path)
                self._report(Trouble("damaged", aside.name))
            self._unmended_file = None
        finally:
            with suppress(OSError):
                replacement.unlink()

    def _salvage(self) -> None:
        for n in range(1, limits.COUNT + 1):
            with (
                suppress(DamagedError, OtherPlanError, sqlite3.Error),
                connect(self.path, _WRITE_WAIT_SECONDS) as database,
            ):
                # Without this, SQLite refuses the whole of a file that is shorter than it says.
                database.execute("PRAGMA writable_schema = ON")
                self._adopt(read(database, n))

    def _file_id(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Whatever goes wrong with the file in this block becomes `trouble`."""
        try:
            yield
        except Trouble as trouble:
            self._report(trouble)
        except OtherPlanError:
            self._report(Trouble("other-plan"))
        except LockedError as error:
            self._write_locked_out = True
            self._report(Trouble("unsaved", str(error)))
        except (OSError, sqlite3.Error, DamagedError) as error:
            self._report(Trouble("unsaved", str(getattr(error, "strerror", None) or error)))

    def _report(self, trouble: Trouble) -> None:
        if trouble != self.trouble:
            self._warn(self.path, trouble)
        self.trouble = trouble


def _log_trouble(path: Path, trouble: Trouble) -> None:
    log.warning("%s: %s %s", path, trouble.kind, trouble.detail)
