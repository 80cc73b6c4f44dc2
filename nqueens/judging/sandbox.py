"""Keep a judged program and its compiler inside their scratch folder.

On every system, the program sees only listed environment variables, and its files have a size
limit. On Linux, the kernel's Landlock also limits what it may read, write and connect to.
"""

import ctypes
import os
import shutil
import site
import sys
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import landlockpy
import psutil
from landlockpy import AccessFS, Ruleset, Scope

MOST_FILE_BYTES = 64 * 2**20  # for one file, and for the whole scratch folder
_BLOCK_BYTES = 4096  # the room that even an empty file takes

VARIABLES = (
    *("LANG", "LC_ALL", "LC_CTYPE", "TZ", "HOME", "USER", "JAVA_HOME", "LD_LIBRARY_PATH"),
    *("SDKROOT", "DEVELOPER_DIR"),  # macOS's compilers need these
    *("SYSTEMROOT", "COMSPEC", "PATHEXT", "USERPROFILE"),  # and Windows needs these
)
_SYSTEM = (
    "/bin /sbin /usr /lib /lib32 /lib64 /etc /opt /nix /gnu /proc /sys "
    "/dev/zero /dev/random /dev/urandom"
)
_WRITABLE = "/dev/null", "/dev/shm"  # multiprocessing keeps its locks in /dev/shm
_READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
_WRITE_FILE = _READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
_WRITE_FOLDER = ~(AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK)
_CAPABILITIES_VERSION = 0x20080522  # see capset(2)
_PASS_FILE_PERMISSIONS = 0b110  # CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH

# The version of Landlock that first stops each of these.
_STOPPED_SINCE = {
    "empty a file that you can write": 3,
    "use the network over TCP": 4,
    "send signals to your other programs": 6,
    "connect to local services through Unix sockets": 9,
    "use the network over UDP": 10,
}


def landlock_version() -> int:
    """0 if this system can't confine a program."""
    try:
        return landlockpy.abi_version()
    except OSError:  # some containers forbid the question
        return 0


def left_open() -> list[str]:
    """What a confined program can do on this kernel, but not on a newer one."""
    return [action for action, since in _STOPPED_SINCE.items() if landlock_version() < since]


def find_tool(name: str) -> Path | None:
    """Look only in PATH's absolute folders, because the current folder may hold a submission."""
    places = [Path(name)] if Path(name).name != name else [one / name for one in _path_folders()]
    endings = os.environ.get("PATHEXT", "").split(";") if sys.platform == "win32" else []
    for place in places:
        for ending in [*endings, ""]:
            if found := shutil.which(f"{place.absolute()}{ending}"):
                return Path(found)
    return None


def _path_folders() -> list[Path]:
    return [folder for folder in map(Path, os.get_exec_path()) if folder.is_absolute()]


class Sandbox:
    """Starts commands in `work`, a folder inside `scratch`. No command can read `class_folder`."""

    def __init__(self, scratch: Path, work: Path, class_folder: Path, *, confined: bool) -> None:
        self._scratch, self._work, self._confined = scratch, work, confined
        home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home raises if there is none)
        private = class_folder, home, home / ".local/share", home / ".local/state"
        self._private = {one.resolve() for one in (*private, Path(tempfile.gettempdir()))}
        self._readable: set[Path] = set()
        self.let_read(map(Path, _SYSTEM.split()))

    def let_read(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self._readable.update(self._public_parts(path.resolve()))

    def let_run(self, tool: Path) -> None:
        """Let commands read a tool's installation, which may be in a home folder."""
        for file in tool, tool.resolve():
            self.let_read([file, file.parent.parent] if file.parent.name == "bin" else [file])

    def start(self, command: list[str], variables: dict[str, str], **options: Any) -> psutil.Popen:
        if sys.platform != "win32":
            limits = f"ulimit -c 0; ulimit -f {MOST_FILE_BYTES // 512} 2>/dev/null"
            command = ["/bin/sh", "-c", f'{limits}; exec "$@"', "sh", *command]
        options |= {"cwd": self._work, "env": self._environment() | variables}

        def start_here() -> psutil.Popen:
            if self._confined:
                self._confine_this_thread()
                _give_up_capabilities()
            return psutil.Popen(command, **options)

        # A thread stays confined for good, so each command gets a new thread.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(start_here).result()

    def is_full(self) -> bool:
        used = 0
        for parent, folders, files in os.walk(self._scratch):
            for name in folders + files:
                with suppress(OSError):  # the program has just deleted it
                    used += max(Path(parent, name).lstat().st_size, _BLOCK_BYTES)
        return used >= MOST_FILE_BYTES

    def _environment(self) -> dict[str, str]:
        variables = {name: os.environ[name] for name in VARIABLES if name in os.environ}
        variables |= dict.fromkeys(["TMPDIR", "TMP", "TEMP"], str(self._work))
        variables["PYTHONUSERBASE"] = site.getuserbase()
        folders = _path_folders()
        if self._confined:
            variables["HOME"] = str(self._work)
            folders = [one for one in folders if self._can_read(one.resolve())]
        return variables | {"PATH": os.pathsep.join(map(str, folders))}

    def _can_read(self, path: Path) -> bool:
        return not self._readable.isdisjoint([path, *path.parents])

    def _public_parts(self, path: Path) -> Iterator[Path]:
        """Landlock can't make an exception within a folder, so list what is around it."""
        if not any(private.is_relative_to(path) for private in self._private):
            yield path
        elif path not in self._private:
            with suppress(OSError):
                for child in path.iterdir():
                    if not child.is_symlink():
                        yield from self._public_parts(child)

    def _confine_this_thread(self) -> None:
        with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
            for paths, for_file, for_folder in (
                (self._readable, _READ_FILE, _READ_FILE | AccessFS.READ_DIR),
                ([self._scratch, *map(Path, _WRITABLE)], _WRITE_FILE, _WRITE_FOLDER),
            ):
                for path in paths:
                    with suppress(FileNotFoundError, PermissionError):  # systems differ
                        rules.allow_path(path, for_folder if path.is_dir() else for_file)
            rules.restrict()


def _give_up_capabilities() -> None:
    """With root's capabilities, a program could read our environment in /proc despite Landlock.

    This affects only this thread, and Landlock has already barred its commands from gaining any.
    Root may still pass file permissions, since Python may be installed in a user's home folder.
    """
    libc = ctypes.CDLL(None, use_errno=True)
    header = (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0)
    held = (ctypes.c_uint32 * 6)()  # the effective set comes first
    libc.capget(header, held)
    kept = held[0] & _PASS_FILE_PERMISSIONS
    if libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)):  # as effective, and as permitted
        raise OSError(ctypes.get_errno(), "The judge can't give up root's capabilities")
