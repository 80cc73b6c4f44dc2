"""Who handed in what. No program is run here."""

import os
import signal
import stat
import struct
import zlib
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_LZMA, ZipInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nqueens.judging import submissions, work
from tests.helpers import NQUEENS, eventually, running
from tests.judging.judged import TEXTBOOK, UNCONFINED, zipped

PACKINGS = "zip", "folder", "zipped folder", "folder in a folder", "zip in a folder"


def solution(mark=""):
    return f"def totalNQueens(n): return 0  # {mark}"


def packed(folder, files, packing="zip"):
    if packing in ("zipped folder", "folder in a folder"):
        files = {f"week 3/{name}": content for name, content in files.items()} | {"README.txt": ""}
    if packing == "zip in a folder":
        files = {"week 3.zip": zipped(files)}
    if packing in ("zip", "zipped folder"):
        (folder / "class.zip").write_bytes(zipped(files))
        return folder / "class.zip"
    for name, content in files.items():
        (path := folder / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / "class"


class Row(NamedTuple):
    student: str
    id: str | None
    name: str
    text: str  # of the copy, or else the problem


def found_in(path, patterns=()):
    with ExitStack() as stack:
        found, skipped = submissions.find([str(path)], patterns, None, stack)
        rows = [
            Row(*one.student, one.own_name, one.problem or one.path.read_text("utf-8"))
            for one in found
        ]
    return rows, {Path(one.name).name: one.reason for one in skipped}


def damaged_lzma():
    data = zipped({"a.py": "print(1)\n" * 99}, ZIP_LZMA)
    return data[:43] + b"\xff" * 12 + data[55:]


LAYOUTS = {
    "Moodle": "{name}_{id}_assignsubmission_file/{file}",
    "older Moodle": "{name}_{id}_assignsubmission_file_/{file}",
    "flat Moodle": "{name}_{id}_assignsubmission_file_{file}",
    "blind Moodle": "Participant_{id}_assignsubmission_file/{file}",
    "Canvas": "{name}_{id}_{id}0{number}_{file}",
    "late Canvas": "{name}_LATE_{id}_{id}0{number}_{file}",
    "anonymous Canvas": "anon_{id}_{id}0{number}_{file}",
    "Blackboard": "Lab_3 N-Queens_{id}_attempt_2026-01-31-09-00-00_{file}",
    "folders": "{id}/{file}",
}
PROGRAMS = "a.py", "a-1.py", "a-2.py", "lc-51.py", "lc-52.py", "51_52_queens.py", "test.py"
OTHERS = {
    "report.pdf": "%PDF",
    "cut.zip": b"PK\3\4 cut off",
    "lzma.zip": damaged_lzma(),
    "deep.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})}),
    "clash.zip": zipped({"a": "", "a/b": "", "x" * 300 + ".py": "", "a/" * 1200 + "a.py": ""}),
}
FILES = st.lists(st.sampled_from([*PROGRAMS, *OTHERS, "work.zip"]), min_size=1, unique=True)


@settings(max_examples=150)
@given(
    layout=st.sampled_from(list(LAYOUTS)),
    packing=st.sampled_from(PACKINGS),
    names=st.lists(st.sampled_from(["liwei", "josé", "王小明"]), max_size=3),
    data=st.data(),
)
def test_the_three_rules(layout, packing, names, data):
    files, programs = {"marks.csv": "", ".DS_Store": ""}, Counter()
    ids = [str(number) for number in range(7, 9 + len(names))]
    for id, name in zip(ids, ["ann", "liwei", *names], strict=True):
        # Two programs tell a class from one student who has a folder of their own.
        own = dict.fromkeys(["first.py"] * (id in ids[:2]) + data.draw(FILES))
        for number, file in enumerate(own):
            content = OTHERS.get(file, solution(f"{id} {file}"))
            if file not in OTHERS:
                programs[id, content] += 1
            if file == "work.zip":  # two members whose safe paths are the same
                programs[id, solution("again")] += 1
                content = zipped({"a.py": content, "../a.py": solution("again")})
            files[LAYOUTS[layout].format(name=name, id=id, file=file, number=number)] = content

    with TemporaryDirectory() as folder:
        rows, skipped = found_in(packed(Path(folder), files, packing))
    owned = [(row.id or row.student, row.text) for row in rows]
    assert Counter(one for one in owned if one[1].startswith("def")) == programs
    assert {owner for owner, _ in owned} == set(ids)
    assert {"marks.csv", ".DS_Store"} <= set(skipped)


@pytest.mark.parametrize(
    "names",
    [
        ["lab_03_20231001_queens.py", "lab_03_20231002_queens.py", "lab_03_20231003_queens.py"],
        ["lab_3_20231001_queens.py", "lab_3_20231002_queens.py", "hw_4_20231003_queens.py"],
        ["lab_3_20231001_ann.py", "lab_3_20231002_bob.py", "lab_4_20231003_cy.py"],
        ["CS101_2026_1001_alice.py", "CS101_2026_1002_bob.py"],
        ["cs101_2026_1001_alice.py", "cs101_2026_1002_bob.py"],
        ["ann.py", "bob.py", "lab_3_20231001_cy.py"],
    ],
)
def test_names_that_only_look_like_canvas_s_are_a_student_each(tmp_path, names):
    rows, _ = found_in(packed(tmp_path, {name: solution(name) for name in names}, "folder"))
    assert {(row.student, row.id, row.text) for row in rows} == {
        (name.removesuffix(".py"), None, solution(name)) for name in names
    }


def test_two_files_that_would_get_one_name_keep_their_own(tmp_path):
    names = "ann_1_10_a.py", "ann_1_11_a-1.py", "ann_1_12_b-1.py", "bob_2_13_a-7.py"
    rows, _ = found_in(packed(tmp_path, dict.fromkeys(names, solution())))
    assert [row.name for row in rows] == ["a.py", "a-1.py", "b.py", "a.py"]


def test_downloads_that_lie_side_by_side_are_one_class(tmp_path):
    files = {f"group {id % 2}/X_{id}_assignsubmission_file/a.py": solution() for id in range(1, 5)}
    rows, _ = found_in(packed(tmp_path, files | {"model.py": solution()}))
    assert [row.id for row in rows] == ["2", "4", "1", "3", None]


def test_a_folder_with_one_program_is_a_class_of_one(tmp_path):
    files = {"ann/main.py": "import helper\nhelper.run()", "ann/helper.py": "def run(): pass"}
    rows, _ = found_in(packed(tmp_path, files, "folder"))
    assert [(row.student, row.name) for row in rows] == [("ann", "main.py")]


JAVA_MAIN = "class Main { public static void main(String[] a) { new Solution(); } }"


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        ({"a.py": "import unittest\nprint(input())"}, ["a.py"]),
        ({"a.py": "print(input())", "test_a.py": "import unittest\nunittest.main()"}, ["a.py"]),
        ({"a.py": solution(), "check.py": "import a, pytest\npytest.main()"}, ["a.py"]),
        ({"a.py": solution(), "b.py": "print(input())"}, ["a.py", "b.py"]),
        ({"q/s.py": solution(), "q/__init__.py": "from .s import totalNQueens"}, ["s.py"]),
        ({"build/a.py": solution()}, ["a.py"]),
        ({"1/a.py": solution(), "2/a.py": solution()}, ["1/a.py", "2/a.py"]),
        ({"src/Solution.java": TEXTBOOK["a.java"], "src/Main.java": JAVA_MAIN}, ["Solution.java"]),
        ({"s.h": TEXTBOOK["a.cpp"], "main.cpp": '#include "s.h"\nint main() {}'}, ["s.h"]),
        ({"s.js": TEXTBOOK["a.js"], "s.test.js": "test(require('./s'))"}, ["s.js"]),
        ({"s.js": "const totalNQueens = (n) => 0", "run.js": "totalNQueens(8)"}, ["s.js"]),
    ],
    ids=range(11),
)
def test_which_of_a_student_s_files_get_a_row(tmp_path, files, chosen):
    rows, _ = found_in(
        packed(
            tmp_path, {f"X_1_assignsubmission_file/{name}": text for name, text in files.items()}
        )
    )
    assert [row.name for row in rows] == chosen


def test_every_loose_file_without_a_row_is_named_with_its_reason(tmp_path):
    files = {
        "ann.py": "import util\nprint(1)",
        "util.py": "",
        "test_ann.py": "import pytest, ann",
        "old.py": solution(),
        "huge.py": "#" * (2**20 + 1),
        "notes.txt": "",
        "venv/a.py": solution(),
    }
    folder = packed(tmp_path, files, "folder")
    (folder / "link.py").symlink_to(folder / "ann.py")
    os.mkfifo(folder / "pipe.py")
    rows, skipped = found_in(folder, ["a*", "util.py", "test*"])
    assert [row.student for row in rows] == ["ann"]
    words = {
        "util.py": "helper", "test_ann.py": "test", "old.py": "--files", "huge.py": "too large",
        "notes.txt": "isn't a program", "venv": "tool", "link.py": "link", "pipe.py": "ordinary",
    }  # fmt: skip
    assert set(skipped) == set(words)
    assert all(words[name] in reason for name, reason in skipped.items())


def test_a_link_in_a_zip_is_not_taken_for_a_program(tmp_path):
    link = ZipInfo("ann/a.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    rows, _ = found_in(packed(tmp_path, {link: "../bob/a.py", "bob/a.py": solution()}))
    assert "It is a link" in rows[0].text


def test_large_files_leave_room_for_a_student_s_program(tmp_path, monkeypatch):
    monkeypatch.setattr(work, "MOST_BYTES", 20_000)
    files = {f"ann/{number}.png": "" for number in range(9)} | {"ann/z.py": solution()}
    rows, _ = found_in(packed(tmp_path, files, "folder"))
    assert [row.name for row in rows] == ["z.py"]


@pytest.mark.parametrize("has_unicode_path", [False, True])
@pytest.mark.parametrize(("name", "encoding"), [("李雷", "gb18030"), ("José Müller", "cp437")])
def test_a_name_from_windows_survives(tmp_path, name, encoding, has_unicode_path):
    raw = f"{name}/a.py".encode(encoding)
    member = ZipInfo("x" * len(raw))
    if has_unicode_path:  # as WinRAR writes it
        field = struct.pack("<BL", 1, zlib.crc32(raw)) + f"{name}/a.py".encode()
        member.extra = struct.pack("<HH", 0x7075, len(field)) + field
    data = zipped({member: solution(), "z/a.py": solution()}).replace(b"x" * len(raw), raw)
    (tmp_path / "class.zip").write_bytes(data)
    assert {row.student for row in found_in(tmp_path / "class.zip")[0]} == {name, "z"}


def test_a_judge_that_is_stopped_while_it_unpacks_leaves_nothing(tmp_path):
    os.mkfifo(slow := tmp_path / "class.zip")  # which it waits to open
    with running([*NQUEENS, "judge", *UNCONFINED, slow], TMPDIR=str(tmp_path)) as judging:
        eventually(lambda: list(tmp_path.glob("nqueens-class-*")))
        judging.send_signal(signal.SIGTERM)
        assert judging.wait(15) == 130
    assert list(tmp_path.glob("nqueens-*")) == []
