"""One student's work: copy it, open its zips, and choose the files that get a row."""

import io
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePath
from typing import NamedTuple

from nqueens.judging import entries, languages
from nqueens.judging.entries import Entry, Unusable
from nqueens.judging.helpers import read_source
from nqueens.judging.languages import Language
from nqueens.judging.model import Skipped

MOST_BYTES = 64 * 2**20  # that are copied for one student
DEEPEST_ZIP = 2
_DEEPEST_FOLDER = 50
_LARGEST_FILE = 2**20  # a larger file is neither source code nor a program's data
_BLOCK_BYTES = 4096  # the room that even an empty file takes

# These get a row, which says why the judge can't run them.
_OTHER_PROGRAMS = (
    ".ipynb .rb .go .rs .cs .kt .scala .swift .php .ts .pl .hs .lua .m .r .rar .7z .gz"
)
_PROJECT_FILES = "setup.py", "conftest.py", "noxfile.py", "MavenWrapperDownloader.java"
_BUILD_FOLDERS = {"build", "dist", "target", "out", "CMakeFiles"}
_TEST_LIBRARY = re.compile(
    r"(?m)^\s*(?:import|from|#\s*include)\b.*\b(?:unittest|pytest|junit|gtest|catch2?)\b"
    r"|\bnode:test\b"
)


class File(NamedTuple):
    name: str  # the original's path, as the user knows it
    own_path: PurePath  # within the student's work
    path: Path  # of the copy
    language: Language | None
    source: str  # empty if it has no language

    @property
    def is_code(self) -> bool:
        return bool(self.language) or self.path.suffix.lower() in _OTHER_PROGRAMS.split()

    @property
    def defines_solution(self) -> bool:
        return self.language is not None and self.language.defines_solution(self.source)

    @property
    def has_main(self) -> bool:
        return self.language is not None and self.language.has_main(self.source)

    def imports(self, other: "File") -> bool:
        if self == other or not self.language:
            return False
        is_same_language = other.path.suffix.lower() in self.language.extensions.split()
        return is_same_language and other.path.stem in self.language.imports(self.source)

    def matches(self, patterns: Sequence[str]) -> bool:
        """Without any patterns, every file does."""
        names = self.own_path.name.lower(), PurePath(self.name).name.lower()
        found = (fnmatchcase(name, pattern.lower()) for name in names for pattern in patterns)
        return not patterns or any(found)


class Program(NamedTuple):
    file: File
    main: File | None = None  # a file with no row, which imports it and can be run


class Work:
    """A file that can't be used is listed in `skipped`, and never keeps another from its turn."""

    def __init__(self, handed: list[Entry], folder: Path) -> None:
        self.files: list[File] = []
        self.skipped: list[Skipped] = []
        self._folder = folder
        self._room = MOST_BYTES
        self._add_all(handed, depth=0)
        self.files.sort(key=lambda file: file.name)

    def _add_all(self, handed: list[Entry], depth: int) -> None:
        # Code comes first, so that a large zip or a heap of pictures can't use up its room.
        for entry in sorted(handed, key=lambda one: (not _is_named_as_code(one), one.size)):
            if entry.is_folder or any(map(entries.belongs_to_a_tool, entry.parts)):
                continue
            try:
                self._add(entry, depth)
            except Unusable as error:
                if entry.problem or entry.is_zip or _is_named_as_code(entry):
                    self.skipped.append(Skipped(entry.name, str(error)))

    def _add(self, entry: Entry, depth: int) -> None:
        if len(entry.parts) > _DEEPEST_FOLDER:
            raise Unusable(f"It lies more than {_DEEPEST_FOLDER} folders deep.")
        if entry.size > _LARGEST_FILE and not entry.is_zip:
            raise Unusable(
                f"It is too large for source code: the limit is {_LARGEST_FILE >> 20} MiB."
            )
        if entry.size + _BLOCK_BYTES > self._room:
            raise Unusable(f"It doesn't fit: each student's files may take {MOST_BYTES >> 20} MiB.")
        self._room -= entry.size + _BLOCK_BYTES
        if entry.is_zip:
            self._add_zip(entry, depth)
            return
        path = entries.copy(entry, self._folder)
        language = languages.named_by(path)
        if not path.suffix:
            language = languages.shown_by(read_source(path))
        source = read_source(path) if language else ""
        self.files.append(File(entry.name, PurePath(*entry.parts), path, language, source))

    def _add_zip(self, entry: Entry, depth: int) -> None:
        if depth == DEEPEST_ZIP:
            raise Unusable("It is a zip in a zip in a zip, which the judge doesn't open.")
        members = entries.in_zip(io.BytesIO(entries.read(entry)), entry.name)
        inside = [member._replace(parts=(*entry.parts, *member.parts)) for member in members]
        self._add_all(inside, depth + 1)

    def programs(self, patterns: Sequence[str]) -> list[Program]:
        """Notes, helpers and tests get no row. Nor do the files that only use a solution."""
        files = [file for file in self.files if file.matches(patterns) and self._is_program(file)]
        unbuilt = [file for file in files if _BUILD_FOLDERS.isdisjoint(file.own_path.parts[:-1])]
        if unbuilt:
            files = unbuilt
        solutions = [file for file in files if file.defines_solution]
        programs = []
        for file in files:
            if file in solutions:
                mains = [other for other in files if other.has_main and _only_uses(other, file)]
                programs.append(Program(file, mains[0] if mains else None))
            elif not any(_only_uses(file, solution) for solution in solutions):
                programs.append(Program(file))
        return programs

    def _is_program(self, file: File) -> bool:
        if not file.language:
            return file.is_code
        if file.defines_solution:
            return True
        if file.path.name in _PROJECT_FILES or is_test(file, self.files):
            return False
        is_header = file.path.suffix.lower() in (".h", ".hpp")
        return file.has_main or (file.language.is_program(file.source) and not is_header)


def is_test(file: File, beside: list[File]) -> bool:
    """Importing a test library isn't enough, since a program may hold its own tests."""
    if file.defines_solution or not _TEST_LIBRARY.search(file.source):
        return False
    return "test" in str(file.own_path).lower() or any(map(file.imports, beside))


def _only_uses(file: File, solution: File) -> bool:
    if file.defines_solution:
        return False
    calls_it = file.language is solution.language and languages.CALLS_METHOD.search(file.source)
    return bool(calls_it) or file.imports(solution)


def _is_named_as_code(entry: Entry) -> bool:
    name = PurePath(entry.parts[-1])
    return bool(languages.named_by(name)) or name.suffix.lower() in _OTHER_PROGRAMS.split()
