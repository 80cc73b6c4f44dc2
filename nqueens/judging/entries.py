"""List the files in a folder or a zip, and copy them safely. Nothing here knows about students."""

import io
import re
import stat
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZipFile, ZipInfo

from nqueens.text import decode

MOST_FILES = 20_000  # in one zip
MOST_BYTES = 2**30  # in one zip, unpacked

_OF_A_TOOL = re.compile(r"\..*|__MACOSX|__pycache__|node_modules|venv|site-packages|cmake-build-.*")
_IS_ENCRYPTED, _NAME_IS_UTF_8 = 0x1, 0x800  # flags of a zip's member
_LINK = "It is a link, and the judge doesn't follow links."


class Entry(NamedTuple):
    """A file or a folder, on the disk or in a zip."""

    name: str  # its path, as the user knows it
    parts: tuple[str, ...]  # its path within the class, or within one student's work
    size: int = 0
    open: Callable[[], IO[bytes]] = io.BytesIO
    is_folder: bool = False
    problem: str = ""  # why it can't be read

    @property
    def is_zip(self) -> bool:
        return not self.is_folder and self.parts[-1].lower().endswith(".zip")


class Unusable(Exception):
    """A file can't be used. The message is a sentence about "it", with none of our own paths."""


def belongs_to_a_tool(name: str) -> bool:
    """Such as `.git` or `node_modules`."""
    return bool(_OF_A_TOOL.fullmatch(name))


def in_folder(folder: Path, reports: Path | None, parts: tuple[str, ...] = ()) -> Iterator[Entry]:
    """Everything in it, in order. The folders of tools and of `reports` are listed as empty."""
    for path in sorted(folder.iterdir()):
        entry = Entry(str(path), (*parts, path.name))
        try:
            details = path.lstat()
            if stat.S_ISLNK(details.st_mode):  # it may lead out of the class's folder
                yield entry._replace(problem=_LINK)
            elif stat.S_ISREG(details.st_mode):
                yield entry._replace(size=details.st_size, open=partial(io.FileIO, path))
            elif not stat.S_ISDIR(details.st_mode):  # reading a pipe might never end
                yield entry._replace(problem="It isn't an ordinary file.")
            elif reports and path.resolve() == reports.resolve():
                yield entry._replace(problem="It is the folder for the reports.")
            else:
                yield entry._replace(is_folder=True)
                if not belongs_to_a_tool(path.name):
                    yield from in_folder(path, reports, entry.parts)
        except OSError as error:
            yield entry._replace(problem=f"It can't be read: {error.strerror}.")


def in_zip(file: IO[bytes], name: str) -> list[Entry]:
    """Everything in it, in order. The entries can be read for as long as `file` is open."""
    try:
        archive = ZipFile(file)
    except Exception as error:  # a damaged zip can raise errors of a dozen kinds
        raise Unusable(f"It is damaged, or it isn't a zip ({error}).") from None
    members = archive.infolist()
    if any(member.flag_bits & _IS_ENCRYPTED for member in members):
        raise Unusable("It is encrypted. Zip it again without a password.")
    if len(members) > MOST_FILES or sum(member.file_size for member in members) > MOST_BYTES:
        limit = f"{MOST_FILES:,} files, or {MOST_BYTES >> 30} GiB when unpacked"
        raise Unusable(f"It is too large: the limit is {limit}.")

    entries = []
    for member in members:
        # Without `..` or a drive, a path can't lead out of the folder that it is copied into.
        parts = [part for part in re.split(r"[/\\:]", _name_of(member)) if part.strip(".")]
        is_link = stat.S_ISLNK(member.external_attr >> 16)
        if parts:
            entry = Entry(
                name=str(PurePosixPath(name, *parts)),
                parts=tuple(parts),
                size=member.file_size,
                open=partial(archive.open, member),
                is_folder=member.filename.endswith(("/", "\\")),
                problem=_LINK if is_link else "",
            )
            entries.append(entry)
    return sorted(entries, key=lambda entry: entry.parts)


def _name_of(member: ZipInfo) -> str:
    """A name that isn't marked as UTF-8 is in the encoding of the computer that made the zip."""
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF_8:
        try:
            name = decode(name.encode("cp437"), western="cp437")
        except UnicodeEncodeError:
            return name  # from Python 3.12, zipfile takes it from the Unicode Path field
    return unicodedata.normalize("NFC", name)


def read(entry: Entry) -> bytes:
    if entry.problem:
        raise Unusable(entry.problem)
    try:
        with entry.open() as file:
            return file.read(entry.size)
    except Exception as error:  # each kind of compression has its own errors
        cause = getattr(error, "strerror", None) or error
        raise Unusable(f"It can't be read: {cause}.") from None


def copy(entry: Entry, folder: Path) -> Path:
    """No copy replaces another: if its path is taken, it goes into a numbered folder."""
    data = read(entry)
    numbered = (folder / f"copy {number}" for number in count(2))
    path = folder.joinpath(*entry.parts)
    while True:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(data)
            return path
        except (FileExistsError, NotADirectoryError):
            path = next(numbered).joinpath(*entry.parts)
        except OSError as error:
            raise Unusable(f"It can't be copied: {error.strerror}.") from None
