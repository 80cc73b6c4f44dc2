"""Tell from the names in a course system's download whose each file is.

| System | A name at the top level |
| --- | --- |
| Moodle | `Ann Lee_11_assignsubmission_file/`, or `Ann Lee_11_assignsubmission_file_Main.java` |
| Blackboard | `Queens_alee_attempt_2026-01-31-09-00-00_Main.java` |
| Canvas | `leeann_11_9001_Main.java`, or `anon_x7Kq2_9001_Main.java` |

Sources: Moodle's mod/assign/classes/downloader.php, Canvas's lib/content_zipper.rb and
app/models/attachment.rb, and vangef/BBGradebookOrganiser for Blackboard.
"""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from nqueens.judging.model import Student

_MOODLE = re.compile(
    r"(?P<folder>(?P<name>.+?)(?:_(?P<id>\d+))?_+assignsubmission_(?P<kind>[a-z]+))[_.]?(?P<file>.*)"
)
_BLACKBOARD = re.compile(
    r"(?P<title_and_user>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
_CANVAS_ENDING = r"_(?:\d+_(?P<file>.+)|(?P<kind>text|link)\.html)"
_CANVAS = re.compile(r"(?P<name>[^A-Z]+?)_(?:LATE_|late_)?(?P<id>[1-9]\d*)" + _CANVAS_ENDING)
_CANVAS_ANONYMOUS = re.compile(r"(?:LATE_)?(?P<name>anon)_(?P<id>[0-9A-Za-z]+)" + _CANVAS_ENDING)
# Canvas adds -1 to -7, and then a UUID, to the name of a file that is sent again.
_SENT_AGAIN = re.compile(r"-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")

_ONLINE_TEXT = "Online text was handed in, which isn't judged. Hand in the program as a file."
_LINK = "A link was handed in, which isn't judged. Hand in the program as a file."
_RECEIPT = "No program was handed in as a file. Text that was typed into Blackboard isn't judged."


class Handed(NamedTuple):
    """What a name at the top level says."""

    student: Student
    parts: tuple[str, ...] = ()  # the student's own name for it, or nothing for a mere folder
    not_a_file: str = ""  # what to say if they have no program, when this isn't an upload
    feedback_folder: str = ""  # where the course system expects their feedback


def recognise(names: Collection[str]) -> dict[str, Handed]:
    """The names that fit the download's one layout. For a plain folder, that is none."""
    return _moodle(names) or _blackboard(names) or _canvas(names)


def _moodle(names: Collection[str]) -> dict[str, Handed]:
    found = {}
    for name in names:
        if not (match := _MOODLE.fullmatch(name)):
            continue
        handed = Handed(Student(match["name"], match["id"]), feedback_folder=name)
        if match["file"]:  # a download without folders
            handed = handed._replace(parts=(match["file"],), feedback_folder=match["folder"] + "_")
        if match["kind"] == "onlinetext":
            handed = handed._replace(not_a_file=_ONLINE_TEXT)
        found[name] = handed
    return found


def _blackboard(names: Collection[str]) -> dict[str, Handed]:
    matches = [match for name in names if (match := _BLACKBOARD.fullmatch(name))]
    title = _shared_title([match["title_and_user"] for match in matches])
    found = {}
    for match in matches:
        user = match["title_and_user"].removeprefix(f"{title}_")
        if match["file"]:  # each attempt gets a folder, since they have the same files
            found[match[0]] = Handed(Student(user, user), (match["time"], match["file"]))
        else:
            found[match[0]] = Handed(Student(user, user), not_a_file=_RECEIPT)
    return found


def _shared_title(names: list[str]) -> str:
    """The title and the user name may both have underscores. The title is what all names share."""
    title = min(names, default="").rpartition("_")[0]
    while title and not all(name.startswith(f"{title}_") for name in names):
        title = title.rpartition("_")[0]
    return title


def _canvas(names: Collection[str]) -> dict[str, Handed]:
    found = {}
    for name in names:
        if not (match := _CANVAS_ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name)):
            continue
        student = Student(match["name"], match["id"])
        if match["file"]:
            found[name] = Handed(student, (match["file"],))
        elif match["kind"] == "text":
            found[name] = Handed(student, not_a_file=_ONLINE_TEXT)
        else:
            found[name] = Handed(student, not_a_file=_LINK)
    if 2 * len(found) < len(names) or not _could_be_from_canvas(list(found.values())):
        return {}
    return _as_first_sent(found)


def _could_be_from_canvas(files: list[Handed]) -> bool:
    """No word marks Canvas's names, so `lab_3_20231001_queens.py` looks like one of them."""
    if len(set(files)) < len(files):
        return False  # a student would have two files of one name
    students = {file.student for file in files}
    names = {student.name for student in students}
    is_one_name = len(names) == 1 and names != {"anon"}
    return not is_one_name or len(students) == len(files)


def _as_first_sent(found: dict[str, Handed]) -> dict[str, Handed]:
    """`helper-1.py` is imported as `helper`. Two files that would get one name keep their own."""
    renamed = {
        name: handed._replace(parts=tuple(_SENT_AGAIN.sub("", part) for part in handed.parts))
        for name, handed in found.items()
    }
    uses = Counter(renamed.values())
    return {name: handed if uses[handed] == 1 else found[name] for name, handed in renamed.items()}
