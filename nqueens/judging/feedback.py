"""Write a report for each program into a folder, in place of those from an earlier run.

Each report ends with its date and a checksum. So a report that nobody has edited can be told from
the teacher's own files, and only such a report is ever deleted.
"""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from nqueens.errors import InputError
from nqueens.judging.model import Submission
from nqueens.language import printable

_LONGEST_PART = 110  # bytes. A name has two parts, and file systems allow 255.
_SIGNED = re.compile(r"(?s)(.*)\n\nWritten by nqueens judge on [^\n]* \(checksum (\w{8})\)\.\n")


class Feedback:
    def __init__(self, folder: Path) -> None:
        self.remarks: list[str] = []  # for the teacher
        self._folder = folder
        self._written: set[Path] = set()
        with self._writing():
            folder.mkdir(parents=True, exist_ok=True)

    def save(self, submission: Submission, report: str) -> None:
        """The file is named like `Ann Lee_11 (main.py).txt`, and numbered if that is taken."""
        # Moodle finds the student by the id in the folder's name, so the folder must keep it.
        folder = self._folder / _shortened(printable(submission.feedback_folder), 240)
        owner = _as_file_name(_owner(submission))
        name = f"{owner} ({_as_file_name(submission.own_name)})" if submission.own_name else owner
        with self._writing():
            folder.mkdir(exist_ok=True)
            edited = self._delete_earlier(folder, owner)
            path = _write_new(folder, name, _signed(report))
        self._written.add(path)
        for kept in edited:
            remark = f"The new report is “{path}”. “{kept}” was kept, because it has your own text."
            self.remarks.append(printable(remark))

    def _delete_earlier(self, folder: Path, owner: str) -> list[Path]:
        """Returns the files that are named like this owner's reports, but have to be kept."""
        is_theirs = re.compile(rf"{re.escape(owner)}( \(.*\))?\.txt").fullmatch
        kept = []
        for path in sorted(folder.iterdir()):
            if not is_theirs(path.name) or path in self._written:
                continue
            if path.is_file() and _is_unedited(path.read_text("utf-8", errors="replace")):
                path.unlink()
            else:
                kept.append(path)
        return kept

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            message = f"Can't write reports in “{self._folder}”: {error.strerror}."
            raise InputError(printable(message)) from None


def _owner(submission: Submission) -> str:
    student = submission.student
    if not student:
        return submission.name
    if not submission.own_folder:
        return submission.path.name  # a loose file is named after its student
    if student.id in (None, student.name):
        return student.name
    return f"{student.name}_{student.id}"


def _as_file_name(text: str) -> str:
    """With no brackets, and not hidden."""
    name = _shortened(re.sub(r"[^\w. -]+", "_", text), _LONGEST_PART)
    return name.lstrip("._- ") or "program"


def _shortened(name: str, most_bytes: int) -> str:
    """Its end, which has the id or the file's extension."""
    return name.encode()[-most_bytes:].decode(errors="ignore")


def _write_new(folder: Path, name: str, text: str) -> Path:
    numbered = (folder / f"{name} ({number}).txt" for number in count(2))
    path = folder / f"{name}.txt"
    while True:
        with suppress(FileExistsError), path.open("x", encoding="utf-8") as file:
            file.write(text)
            return path
        path = next(numbered)


def _signed(report: str) -> str:
    now = f"{datetime.now():%Y-%m-%d at %H:%M}"
    return f"{report}\n\nWritten by nqueens judge on {now} (checksum {_checksum(report)}).\n"


def _is_unedited(text: str) -> bool:
    signed = _SIGNED.fullmatch(text)
    return signed is not None and signed[2] == _checksum(signed[1])


def _checksum(report: str) -> str:
    return f"{zlib.crc32(report.encode()):08x}"
