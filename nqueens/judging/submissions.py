"""Find the programs to judge: each file that is named, and each student's in a class.

A class is a folder or a zip. Three rules hold for it, whatever its layout:

1. No file replaces another. `entries.copy` sees to that.
2. Everything at the top level belongs to a student who gets a row, or is named as skipped.
3. One student's files never stop the run, or hide that student's other programs.
"""

import io
import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple, TypeAlias

from nqueens.errors import InputError
from nqueens.judging import entries, layouts, work
from nqueens.judging.entries import Entry, Unusable
from nqueens.judging.helpers import helpers_of
from nqueens.judging.layouts import Handed
from nqueens.judging.model import Skipped, Student, Submission
from nqueens.judging.work import File, Program, Work
from nqueens.language import first_few, printable, quoted, sentences

TopLevel: TypeAlias = dict[str, list[Entry]]  # each name at the top level, with all that is in it
HandedIn: TypeAlias = list[tuple[Handed, list[Entry]]]  # the same, for one student's names

_MOST_NOTES = 3  # about skipped files, in a student's report


class Found(NamedTuple):
    submissions: list[Submission]
    skipped: list[Skipped]


def find(
    paths: Sequence[str], patterns: Sequence[str], reports: Path | None, stack: ExitStack
) -> Found:
    """A class's files are copied, and the copies last as long as `stack`."""
    found = Found([], [])
    named = frozenset(map(_absolute, paths))
    for path in paths:
        is_folder = Path(path).is_dir()
        if not is_folder and not path.lower().endswith(".zip"):
            found.submissions.append(Submission(path, _absolute(path), classmates=named))
            continue
        copies = Path(stack.enter_context(TemporaryDirectory(prefix="nqueens-class-"))).resolve()
        the_class = _Class(Path(path).resolve(), copies, patterns)
        the_class.add(_listed(path, reports, stack), is_zipped=not is_folder)
        if not the_class.submissions:
            lines = [f"“{path}” has no files to judge.", *map(str, the_class.skipped)]
            raise InputError("\n".join(map(printable, lines)))
        found.submissions.extend(sorted(the_class.submissions, key=lambda one: one.name))
        found.skipped.extend(the_class.skipped)
    return found._replace(submissions=_with_namesakes_marked(found.submissions))


def _absolute(path: str) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (`resolve` would follow links)


def _listed(path: str, reports: Path | None, stack: ExitStack) -> list[Entry]:
    try:
        if Path(path).is_dir():
            return list(entries.in_folder(Path(path), reports))
        return entries.in_zip(stack.enter_context(Path(path).open("rb")), path)
    except OSError as error:
        raise InputError(printable(f"“{path}” can't be opened: {error.strerror}.")) from None
    except Unusable as error:
        raise InputError(printable(f"“{path}” can't be judged. {error}")) from None


def _with_namesakes_marked(submissions: list[Submission]) -> list[Submission]:
    students = {one.student for one in submissions if one.student}
    uses = Counter(student.name for student in students)
    return [
        replace(one, has_namesake=one.student is not None and uses[one.student.name] > 1)
        for one in submissions
    ]


class _Class:
    """Sorts a class's files into submissions, and the rest into `skipped`."""

    def __init__(self, folder: Path, copies: Path, patterns: Sequence[str]) -> None:
        self.submissions: list[Submission] = []
        self.skipped: list[Skipped] = []
        self._folder, self._copies, self._patterns = folder, copies, patterns

    def add(self, listed: list[Entry], *, is_zipped: bool) -> None:
        top = self._top_level(listed)
        recognised = layouts.recognise(top)
        by_student = defaultdict[Student, HandedIn](list)
        containers: list[list[Entry]] = []
        loose: list[Entry] = []
        for name, its_entries in top.items():
            if handed := recognised.get(name):
                by_student[handed.student].append((handed, its_entries))
            elif _is_container(its_entries):
                containers.append(its_entries)
            else:
                loose += its_entries

        for handed_in in by_student.values():
            self._add_student(handed_in)
        self._add_loose(loose)
        is_alone = len(containers) == 1 and not self.submissions
        for container in containers:
            inside = _inside(container)
            is_wrapper = is_alone and self._is_wrapper(container, inside, is_zipped=is_zipped)
            if is_wrapper or _is_a_download(inside):
                self.add(inside, is_zipped=is_zipped or container[0].is_zip)
            else:
                self._add_student([(_plain_owner(container[0]), container)])

    def _top_level(self, listed: list[Entry]) -> TopLevel:
        top: TopLevel = defaultdict(list)
        for entry in listed:
            top[entry.parts[0]].append(entry)
        for name in list(filter(entries.belongs_to_a_tool, top)):
            first = top.pop(name)[0]
            self.skipped.append(Skipped(_top_name(first), "It is hidden, or it belongs to a tool."))
        return top

    def _is_wrapper(self, alone: list[Entry], inside: list[Entry], *, is_zipped: bool) -> bool:
        """Whether the only folder or zip is the class itself, rather than a class of one."""
        if is_zipped and not alone[0].is_zip:
            return bool(inside)  # zipping a folder puts that folder in the zip
        return len(Work(inside, self._new_folder()).programs(patterns=())) > 1

    def _add_student(self, handed_in: HandedIn) -> None:
        """The student gets at least one row."""
        uploads = [
            _as_own(entry, handed)
            for handed, its_entries in handed_in
            for entry in its_entries
            if not handed.not_a_file
        ]
        folder = self._new_folder()
        theirs = Work(uploads, folder)
        first, its_entries = handed_in[0]
        common = Submission(
            name=_top_name(its_entries[0]),
            student=first.student,
            feedback_folder=first.feedback_folder,
            class_folder=self._folder,
            own_folder=folder,
        )
        self.skipped += theirs.skipped
        notes = [one.for_the_student() for one in theirs.skipped[:_MOST_NOTES]]

        if programs := theirs.programs(self._patterns):
            common = replace(common, notes=tuple(notes))
            self.submissions += [_submission(one, programs, common) for one in programs]
            return
        if others := [program.file for program in theirs.programs(patterns=())]:
            wanted = " or ".join(self._patterns)
            notes.append(f"No program has a name that matches {wanted}. {_found_only(others)}")
        else:
            notes += dict.fromkeys(handed.not_a_file for handed, _ in handed_in)
        problem = sentences(*notes) or sentences(
            "No program was handed in.", _found_only(theirs.files)
        )
        self.submissions.append(replace(common, problem=problem))

    def _add_loose(self, listed: list[Entry]) -> None:
        """Each file of source code is a student, unless it is a test or another file's helper."""
        folder = self._new_folder()
        files: list[File] = []
        for entry in listed:
            alone = Work([entry], folder)
            code = [file for file in alone.files if file.is_code]
            files += code
            if not code:
                self.skipped += alone.skipped or [Skipped(entry.name, "It isn't a program.")]

        common = Submission(
            name="", class_folder=self._folder, classmates=frozenset(file.path for file in files)
        )
        submissions = {
            file: replace(common, name=file.name, path=file.path, student=Student(file.path.stem))
            for file in files
        }
        helpers: set[Path] = set()
        for file, submission in submissions.items():
            if file.language and not work.is_test(file, files):
                helpers.update(helpers_of(submission, file.source, file.language).files)
        for file, submission in submissions.items():
            if not file.matches(self._patterns):
                self.skipped.append(Skipped(file.name, "Its name doesn't match --files."))
            elif work.is_test(file, files):
                self.skipped.append(Skipped(file.name, "It is a test of another file."))
            elif file.path in helpers:
                self.skipped.append(Skipped(file.name, "It is a helper that a program imports."))
            else:
                self.submissions.append(submission)

    def _new_folder(self) -> Path:
        return Path(mkdtemp(dir=self._copies))


def _found_only(files: list[File]) -> str:
    if not files:
        return ""
    names = [quoted(file.own_path.name) for file in files]
    return f"The judge found {first_few(names, _MOST_NOTES)}."


def _is_container(listed: list[Entry]) -> bool:
    """Whether this name at the top level is a folder or a zip."""
    return any(entry.is_folder or entry.is_zip or len(entry.parts) > 1 for entry in listed)


def _inside(container: list[Entry]) -> list[Entry]:
    first = container[0]
    if len(container) == 1 and len(first.parts) == 1 and first.is_zip:
        with suppress(Unusable):  # then it is a student, whose row will say why
            if first.size <= work.MOST_BYTES:
                return entries.in_zip(io.BytesIO(entries.read(first)), first.name)
    return [entry._replace(parts=entry.parts[1:]) for entry in container if entry.parts[1:]]


def _is_a_download(listed: list[Entry]) -> bool:
    """As one of several groups' downloads is, when they lie side by side."""
    recognised = layouts.recognise({entry.parts[0] for entry in listed})
    return len({handed.student for handed in recognised.values()}) > 1


def _plain_owner(first: Entry) -> Handed:
    """A folder or a zip that is named after its student."""
    name = first.parts[0]
    if len(first.parts) == 1 and first.is_zip:
        return Handed(Student(PurePath(name).stem), parts=(name,))
    return Handed(Student(name))


def _top_name(entry: Entry) -> str:
    """The path of the entry's own folder or file at the top level, as the user knows it."""
    path = PurePath(entry.name)
    for _ in entry.parts[1:]:
        path = path.parent
    return str(path)


def _as_own(entry: Entry, handed: Handed) -> Entry:
    """With the path that the student gave it."""
    return entry._replace(parts=(*handed.parts, *entry.parts[1:]) or entry.parts)


def _submission(program: Program, all_theirs: list[Program], common: Submission) -> Submission:
    """It goes by its file's name, or by its path if another of theirs has that name too."""

    def of(file: File) -> Submission:
        others = (one.file.own_path.name for one in all_theirs if one.file is not file)
        own_name = file.own_path.as_posix() if file.own_path.name in others else file.own_path.name
        return replace(common, name=file.name, path=file.path, own_name=own_name)

    if program.main:
        return replace(of(program.file), main=of(program.main))
    return of(program.file)
