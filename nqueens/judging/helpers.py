"""Find a program's helpers: the files that it imports, and those that they import in turn.

Only these are copied with it, because a program may lie among anything, as in a Downloads folder.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nqueens import limits
from nqueens.judging.languages import Language
from nqueens.judging.model import Submission
from nqueens.text import decode


class Helpers(NamedTuple):
    folder: Path  # it holds the program and all of these files
    files: list[Path]
    withheld: list[Path]  # the program names these too, but they are other people's


def read_source(path: Path) -> str:
    with path.open("rb") as file:
        return decode(file.read(limits.ANSWER_BYTES))


def helpers_of(submission: Submission, source: str, language: Language) -> Helpers:
    program = submission.path
    helpers = Helpers(submission.own_folder or program.parent, [], [])
    unread = [(program, source)]
    while unread:
        file, text = unread.pop()
        names = language.imports(text)
        for found in _within_reach(file, helpers.folder, names):
            if found in (program, *helpers.files, *helpers.withheld):
                continue
            if found.suffix.lower() not in language.extensions.split():
                if submission.own_folder and found.name in text:
                    helpers.files.append(found)  # a file of data
            elif found.stem in names or found.stem == "__init__":
                its_text = read_source(found)
                is_separate = language.is_program(its_text) or found.parent != program.parent
                if found in submission.classmates and is_separate:
                    helpers.withheld.append(found)
                else:
                    helpers.files.append(found)
                    unread.append((found, its_text))
    return helpers


def _within_reach(file: Path, top: Path, names: set[str]) -> Iterator[Path]:
    """The files that an import in `file` could mean: those beside it, and above it up to `top`."""
    for folder in file.parents:
        if folder.is_relative_to(top):
            yield from _files_in(folder, names)


def _files_in(folder: Path, names: set[str]) -> Iterator[Path]:
    """Its files, and those in its folders that have one of the names. Links may lead anywhere."""
    with suppress(OSError):
        for entry in sorted(one for one in folder.iterdir() if not one.is_symlink()):
            if entry.is_file():
                yield entry
            elif entry.name in names:
                yield from _files_in(entry, names)
