"""Find each student's programs in a folder or a zip, and the helper files of each program.

A class is first copied into a temporary folder, with one folder in it for each student.
"""

import os
import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from io import FileIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from nqueens import limits
from nqueens.errors import InputError
from nqueens.judging import languages
from nqueens.judging.languages import Language
from nqueens.language import printable
from nqueens.text import decode

MOST_FILES = 20_000  # in one zip
MOST_BYTES = 2**30  # in one zip, unpacked
MOST_FOR_STUDENT = 64 * 2**20  # bytes that are copied for one student
DEEPEST_ZIP = 2  # within a student's folder
_LARGEST_COPIED = 2**20  # a larger file is neither source nor a program's data

_SKIPPED = re.compile(r"\..*|__MACOSX|__pycache__|node_modules|venv|site-packages|cmake-build-.*")
_DOWNLOADED = re.compile(
    r"(?P<moodle>.+_\d+)_assignsubmission_[a-z]+_?(?P<own>.*)"
    r"|(?P<canvas>.+?_\d\d+)_(?:\d\d+_(?P<stem>.+?)(?:-\d+)?(?P<suffix>\.\w+)|(?:text|link)\.html)"
)
_OTHER_PROGRAMS = (
    ".ipynb .rb .go .rs .cs .kt .scala .swift .php .ts .pl .hs .lua .m .r .rar .7z .gz"
)
_ZIP_ERRORS = BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError


class Submission(NamedTuple):
    name: str  # its path, as the user knows it
    path: Path = Path()  # where it can be read
    student: str | None = None
    class_folder: Path | None = None
    own_folder: Path | None = None  # a student's folder, in which every file is theirs
    classmates: frozenset[Path] = frozenset()  # other files that are judged, and lie beside it
    problem: str = ""  # why there is nothing to judge
    is_command: bool = False  # if so, its name is a shell command, and it has no file


class _Entry(NamedTuple):
    """A file in a folder or in a zip."""

    name: str
    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]


def find(paths: Sequence[str], stack: ExitStack, *, leaving_out: Path | None) -> list[Submission]:
    """Each file that is named, and each program in a class. The copies last as long as `stack`."""
    named = frozenset(Path(os.path.abspath(path)) for path in paths)  # noqa: PTH100 (keeps links)
    found = []
    for path in paths:
        if Path(path).is_dir():
            entries = [one for one in _in_folder(path, leaving_out) if one.parts[0][0] != "."]
        elif path.lower().endswith(".zip"):
            entries = _unwrapped(_in_zip(Path(path), path, stack))
        else:
            found.append(Submission(path, Path(os.path.abspath(path)), classmates=named))  # noqa: PTH100
            continue
        copies = Path(stack.enter_context(TemporaryDirectory(prefix="nqueens-class-"))).resolve()
        if not (programs := _in_class(entries, copies)):
            raise InputError(printable(f"“{path}” has no files to judge."))
        found += [one._replace(class_folder=Path(path).resolve()) for one in programs]
    return found


def _in_folder(path: str, leaving_out: Path | None) -> Iterator[_Entry]:
    reports = leaving_out and leaving_out.resolve()
    unlisted: list[OSError] = []  # reading one of these fails too, and so gives it a row
    files: list[Path] = []
    for parent, inner, names in os.walk(path, onerror=unlisted.append):
        inner[:] = [
            one
            for one in inner
            if not _SKIPPED.fullmatch(one) and Path(parent, one).resolve() != reports
        ]
        files += [file for name in names if _is_plain_file(file := Path(parent, name))]
        files += [Path(parent, ".empty")] * (not inner and Path(parent).parent == Path(path))
    for file in sorted(files + [Path(error.filename, "unreadable.py") for error in unlisted]):
        size = file.stat().st_size if os.path.isfile(file) else 0  # noqa: PTH113 (never raises)
        yield _Entry(str(file), file.relative_to(path).parts, size, partial(FileIO, file))


def _is_plain_file(file: Path) -> bool:
    """A link may lead out of the class's folder, and reading a pipe might never end."""
    return file.is_file() and not file.is_symlink()


def _in_zip(file: Path, name: str, stack: ExitStack) -> list[_Entry]:
    """An error may end up in a student's report, so it leaves out the teacher's folders."""
    called = printable(f"“{file.name}”")
    try:
        archive = stack.enter_context(ZipFile(file))
    except _ZIP_ERRORS as error:
        raise InputError(printable(f"{called} can't be opened as a zip: {error}.")) from None
    members = archive.infolist()
    if any(member.flag_bits & 1 for member in members):
        raise InputError(f"{called} is encrypted. Zip it again without a password.")
    if len(members) > MOST_FILES or sum(member.file_size for member in members) > MOST_BYTES:
        limit = f"{MOST_FILES:,} files, or {MOST_BYTES >> 30} GiB when unpacked"
        raise InputError(f"{called} is too large: the limit is {limit}.")
    entries = []
    for member in members:
        # Without this flag, a name is in the encoding of the computer that made the zip.
        text = (
            member.filename if member.flag_bits & 0x800 else decode(member.filename.encode("cp437"))
        )
        parts = [
            part
            for part in re.split(r"[/\\:]", unicodedata.normalize("NFC", text))
            if part.strip(".")
        ]
        parts += [".empty"] * member.is_dir()
        shown = str(PurePosixPath(name, *parts))
        entries.append(_Entry(shown, tuple(parts), member.file_size, partial(archive.open, member)))
    return sorted((entry for entry in entries if entry.parts), key=lambda entry: entry.parts)


def _unwrapped(entries: list[_Entry]) -> list[_Entry]:
    """Without hidden files, and without the one folder in which a whole class may lie."""
    entries = [entry for entry in entries if not _SKIPPED.fullmatch(entry.parts[0])]
    tops = {entry.parts[0] if entry.parts[1:] else "" for entry in entries}
    if len(tops) > 1 or not any(tops) or any(map(_DOWNLOADED.fullmatch, tops)):
        return entries
    return _unwrapped([entry._replace(parts=entry.parts[1:]) for entry in entries])


def _in_class(entries: list[_Entry], copies: Path) -> list[Submission]:
    students = defaultdict[tuple[str, str], list[_Entry]](list)
    for entry in entries:
        student, key, parts = _owner(entry.parts)
        students[student, key].append(entry._replace(parts=parts))
    found = []
    for number, ((student, key), own) in enumerate(students.items()):
        folder = copies / (str(number) if key else "loose")
        try:
            files = dict(_copy(own, folder, [MOST_FOR_STUDENT]))
        except InputError as error:
            found.append(Submission(own[0].name, folder, student, problem=str(error)))
            continue
        programs = [file for file in files if _is_program(file, is_loose=not key)]
        found += [
            Submission(files[file], file, student, own_folder=folder if key else None)
            for file in programs
        ]
        if key and not programs:
            name = os.path.commonpath([one.name for one in own]).removesuffix("/.empty")
            found.append(Submission(name, folder, student, problem="No program was handed in."))
    loose = frozenset(one.path for one in found if not one.own_folder)
    found = [one if one.own_folder else one._replace(classmates=loose) for one in found]
    return _without_loose_helpers(found)


def _owner(parts: tuple[str, ...]) -> tuple[str, str, tuple[str, ...]]:
    """The student's name, a key that tells namesakes apart, and the file's own path.

    A loose file in a plain folder has no key.
    """
    top, *rest = parts
    if found := _DOWNLOADED.fullmatch(top.replace("_LATE_", "_")):
        key = found["moodle"] or found["canvas"]
        own = found["own"] or f"{found['stem'] or ''}{found['suffix'] or ''}"
        return key.rpartition("_")[0], key, (*filter(None, [own, *rest]),) or (top,)
    if rest:
        return top, top, tuple(rest)
    return Path(top).stem, top if top.lower().endswith(".zip") else "", parts


def _copy(
    entries: list[_Entry], folder: Path, room: list[int], depth: int = 0
) -> Iterator[tuple[Path, str]]:
    """Each copy, with the name of its original. Zips are opened. `room` has the bytes left."""
    for entry in entries:
        copy = folder.joinpath(*entry.parts)
        is_zip = copy.suffix.lower() == ".zip"
        if any(map(_SKIPPED.fullmatch, entry.parts)) or (
            entry.size > _LARGEST_COPIED and not is_zip
        ):
            continue
        room[0] -= entry.size + 4096
        if room[0] < 0 or (is_zip and depth == DEEPEST_ZIP):
            limit = f"{MOST_FOR_STUDENT >> 20} MiB, and zips {DEEPEST_ZIP} deep"
            raise InputError(f"Its files are past the limit for a student, which is {limit}.")
        try:
            copy.parent.mkdir(parents=True, exist_ok=True)
            with entry.open() as source:
                copy.write_bytes(source.read(entry.size))
        except _ZIP_ERRORS as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(printable(f"“{copy.name}” can't be read: {cause}.")) from None
        if not is_zip:
            yield copy, entry.name
            continue
        with ExitStack() as inner:
            members = _in_zip(copy, entry.name, inner)
            yield from _copy(members, copy.with_suffix(".unzipped"), room, depth + 1)


def _is_program(file: Path, *, is_loose: bool) -> bool:
    """Rather than a note or a helper. A loose source file may be all that a student handed in."""
    if file.suffix.lower() in _OTHER_PROGRAMS.split():
        return True
    text = read_source(file)
    language = languages.named_by(file) or (not file.suffix and languages.shown_by(text))
    if not language or re.search(r"import (org\.junit|unittest|pytest)", text):
        return False
    is_header = file.suffix.lower() in (".h", ".hpp") and len(list(file.parent.iterdir())) > 1
    return is_loose or (language.is_program(text) and not is_header)


def _without_loose_helpers(found: list[Submission]) -> list[Submission]:
    helpers = set()
    for one in found:
        if not one.own_folder and not one.problem and (language := languages.named_by(one.path)):
            helpers.update(helpers_of(one, read_source(one.path), language).files)
    return [one for one in found if one.path not in helpers]


class Helpers(NamedTuple):
    folder: Path  # it holds the program and all of these files
    files: list[Path]
    withheld: list[Path]  # the program names these too, but they are other people's


def read_source(path: Path) -> str:
    with path.open("rb") as file:
        return decode(file.read(limits.ANSWER_BYTES))


def helpers_of(submission: Submission, source: str, language: Language) -> Helpers:
    """The files that the program imports, and those that they import in turn.

    Only these are copied, because a program may lie among anything, as in a Downloads folder.
    """
    program = submission.path
    helpers = Helpers(submission.own_folder or program.parent, [], [])
    unread = [(program, source)]
    while unread:
        file, text = unread.pop()
        names = language.imports(text)
        folders = [one for one in file.parents if one.is_relative_to(helpers.folder)]
        for found in (one for folder in folders for one in _files_in(folder, names)):
            if found in (program, *helpers.files, *helpers.withheld):
                continue
            is_source = found.suffix.lower() in language.extensions.split()
            if is_source and (found.stem in names or found.stem == "__init__"):
                its_text = read_source(found)
                is_theirs = language.is_program(its_text) or found.parent != program.parent
                if found in submission.classmates and is_theirs:
                    helpers.withheld.append(found)
                else:
                    helpers.files.append(found)
                    unread.append((found, its_text))
            elif submission.own_folder and not is_source and found.name in text:
                helpers.files.append(found)  # a file of data
    return helpers


def _files_in(folder: Path, names: set[str]) -> Iterator[Path]:
    """Its files, and those in its folders that have one of the names. Links may lead anywhere."""
    with suppress(OSError):
        for entry in sorted(one for one in folder.iterdir() if not one.is_symlink()):
            if entry.is_file():
                yield entry
            elif entry.name in names:
                yield from _files_in(entry, names)
