"""Every setting, in one table. Each is read from the variable NQUEENS_<NAME>."""

import math
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import partial
from pathlib import Path
from typing import Self

from platformdirs import user_data_path

from nqueens.errors import InputError

VERSION = "3.0.0"  # as in pyproject.toml; a checkout that was never installed has no metadata

# A larger value means "no limit". It is taken as these, which timers and thread pools can hold.
_MOST_SECONDS = 1_000_000
_MOST_AT_ONCE = 1024


def all_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _positive(kind: Callable[[str], float], most: int, text: str) -> float:
    if not 0 < (value := kind(text)) < math.inf:
        raise ValueError
    return min(value, most)


def _usual_folder() -> Path:
    with suppress(RuntimeError):  # some versions leave the ~ in instead
        if (folder := user_data_path("nqueens", appauthor=False)).is_absolute():
            return folder
    raise InputError("This user has no home folder. Set NQUEENS_DATA_DIR to a folder for counts.")


def _prefix(text: str) -> str:
    if not (text.isascii() and text.isprintable()):  # it goes into headers as it is
        raise ValueError
    return f"/{text.strip('/')}".rstrip("/")


# Each kind of setting has a function that parses it, and the words for what that expects.
_FOLDER = {"parse": lambda text: Path(text).expanduser(), "expected": "a folder"}
_COUNT = {"parse": partial(_positive, int, _MOST_AT_ONCE), "expected": "a whole number above 0"}
_SECONDS = {
    "parse": partial(_positive, float, _MOST_SECONDS),
    "expected": "a number of seconds above 0",
}
_PREFIX = {"parse": _prefix, "expected": "a path in ASCII, such as /queens"}


@dataclass(frozen=True)
class Settings:
    data_dir: Path = field(default_factory=_usual_folder, metadata=_FOLDER)
    count_threads: int = field(default=all_cores(), metadata=_COUNT)
    search_seconds: float = field(default=1.0, metadata=_SECONDS)
    max_searches: int = field(default=3, metadata=_COUNT)
    max_downloads: int = field(default=4, metadata=_COUNT)
    stall_seconds: float = field(default=20.0, metadata=_SECONDS)
    url_prefix: str = field(default="", metadata=_PREFIX)

    @classmethod
    def from_environment(cls) -> Self:
        values = {}
        for setting in fields(cls):
            name = f"NQUEENS_{setting.name.upper()}"
            if text := os.environ.get(name, "").strip():
                try:
                    values[setting.name] = setting.metadata["parse"](text)
                except (ValueError, RuntimeError):  # the second is for ~name, with no such user
                    expected = setting.metadata["expected"]
                    raise InputError(f"{name} must be {expected}, not “{text}”.") from None
        return cls(**values)
