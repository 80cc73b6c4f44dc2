"""A download from each course system, from the zip to the sheet and the reports."""

import csv
import io
import json
from pathlib import Path

import pytest

from nqueens.judging import entries
from tests.checking.students import BITMASKS
from tests.judging.judged import SCRIPT, judge, saved, zipped

HELPER = SCRIPT + "def count(n): return len(list(search(n)))"
MAIN = "from helper import count\nprint(count(int(input())))"
WRONG = "def totalNQueens(n): return 3"
STARTER = {
    "main.py": "from queens import Solution\nprint(Solution().totalNQueens(8))",
    "setup.py": "from setuptools import setup\nsetup()",
    "tests/test_queens.py": "import unittest\nimport queens\nunittest.main()",
    ".github/classroom.yml": "",
}
ZIPPED = zipped({"a/main.py": MAIN, "a/helper.py": HELPER})
ATTEMPT = "attempt_2026-01-31-09-00-00"

DOWNLOADS = {
    "Moodle": {
        "José Núñez_11_assignsubmission_file/main.py": MAIN,
        "José Núñez_11_assignsubmission_file/helper.py": HELPER,
        "José Núñez_11_assignsubmission_file/notes.txt": "Enjoy",
        "José Núñez_12_assignsubmission_file_main.py": WRONG,
        "王小明_13_assignsubmission_file_/work.zip": ZIPPED,
        "=Cmd_14_assignsubmission_onlinetext/onlinetext.html": "<pre>print(2)</pre>",
        "Broken_15_assignsubmission_file/work.zip": b"PK\3\4 cut off",
        "Deep_16_assignsubmission_file/a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})}),
        "Default group_assignsubmission_file/a.py": BITMASKS,
        "__MACOSX/._main.py": "def",
    },
    "Canvas": {
        "leeann_101_9001_main-1.py": MAIN,
        "leeann_101_9002_helper-0b0e9c3e-5f1d-4c59-9a57-2f1a7c1d8e44.py": HELPER,
        "kimbo_LATE_102_9003_work.zip": zipped({"../../main.py": BITMASKS}),
        "ngcy_103_9004_report.pdf": "%PDF",
        "oz_7_9005_leetcode-51.py": WRONG,
        "oz_7_9006_leetcode-52.py": BITMASKS,
        "poe_104_link.html": "<a href>",
    },
    "Blackboard": {
        f"Lab_3_a_lee_{ATTEMPT}.txt": "Name: Ann Lee (a_lee)",
        f"Lab_3_a_lee_{ATTEMPT}_main.py": MAIN,
        f"Lab_3_a_lee_{ATTEMPT}_helper.py": HELPER,
        f"Lab_3_b_lee_{ATTEMPT}_a.py": WRONG,
        "Lab_3_b_lee_attempt_2026-02-01-10-00-00_a.py": BITMASKS,
        f"Lab_3_cy_{ATTEMPT}.txt": "Name: Cy Ng (cy)",
    },
    "GitHub Classroom": {
        **{f"queens-{who}/{name}": text for who in ("ann", "bo") for name, text in STARTER.items()},
        "queens-ann/queens.py": "import unittest\n" + BITMASKS,
        "queens-ann/build/lib/queens.py": WRONG,
        "queens-bo/queens.py": BITMASKS.replace("(self, n):", "(self, n):\n        return 3", 1),
    },
}  # fmt: skip
MARKS = {
    "Moodle": [
        ("'=Cmd", "14", "unjudged"), ("Broken", "15", "unjudged"), ("Deep", "16", "unjudged"),
        ("Default group", "", "right"), ("José Núñez", "11", "right"),
        ("José Núñez", "12", "wrong"), ("王小明", "13", "right"),
    ],
    "Canvas": [
        ("kimbo", "102", "right"), ("leeann", "101", "right"), ("ngcy", "103", "unjudged"),
        ("oz", "7", "wrong"), ("oz", "7", "right"), ("poe", "104", "unjudged"),
    ],
    "Blackboard": [
        ("a_lee", "a_lee", "right"), ("b_lee", "b_lee", "wrong"), ("b_lee", "b_lee", "right"),
        ("cy", "cy", "unjudged"),
    ],
    "GitHub Classroom": [("queens-ann", "", "right"), ("queens-bo", "", "wrong")],
}  # fmt: skip


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def download(files):
    return saved(Path(), zipped(files), "class.zip")


def records(files, *options):
    lines = judge(download(files), "--sizes", "4", "--json", *options).stdout.splitlines()
    return list(map(json.loads, lines))


@pytest.mark.parametrize("site", MARKS)
def test_a_download_gets_a_row_and_a_report_for_each_student(tmp_path, site):
    download(DOWNLOADS[site])
    result = judge("class.zip", "--sizes", "4", "--csv", "--feedback", "reports")
    rows = list(csv.DictReader(io.StringIO(result.stdout_bytes.decode("utf-8-sig"))))
    assert [(row["student"], row["student_id"], row["verdict"]) for row in rows] == MARKS[site]
    assert {path.name for path in tmp_path.iterdir()} == {"class.zip", "reports"}
    reports = [path.name for path in Path("reports").rglob("*.txt")]
    assert len(reports) == len(rows)
    for row in rows:
        assert any(
            row["student"].lstrip("'=") in name and row["student_id"] in name for name in reports
        )


def test_moodle_s_reports_lie_in_folders_that_are_named_as_in_its_download():
    judge(download(DOWNLOADS["Moodle"]), "--sizes", "4", "--feedback", "reports")
    assert sorted(path.parent.name for path in Path("reports").rglob("*.txt")) == [
        "=Cmd_14_assignsubmission_onlinetext",
        "Broken_15_assignsubmission_file",
        "Deep_16_assignsubmission_file",
        "Default group_assignsubmission_file",
        "José Núñez_11_assignsubmission_file",
        "José Núñez_12_assignsubmission_file_",
        "王小明_13_assignsubmission_file_",
    ]


def test_namesakes_are_shown_with_their_ids():
    names = "Li Wei_1", "Li Wei_2", "Ann_3"
    path = download({f"{name}_assignsubmission_file/a.py": BITMASKS for name in names})
    rows = judge(path, "--sizes", "4", "--feedback", "reports").stdout.splitlines()
    labels = ["Ann: a.py", "Li Wei (1): a.py", "Li Wei (2): a.py"]
    assert [row.partition("  ")[0] for row in rows[:3]] == labels
    for label, report in zip(labels, sorted(Path("reports").rglob("*.txt")), strict=True):
        assert label in report.read_text("utf-8")


def test_online_text_and_a_damaged_zip_are_named_without_the_teacher_s_path():
    reasons = {one["student"]: one["reason"] for one in records(DOWNLOADS["Moodle"])}
    assert reasons["=Cmd"].startswith("Online text was handed in, which isn't judged.")
    assert reasons["Broken"].startswith("“work.zip” was skipped. It is damaged, or it isn't a zip")


def test_a_right_program_beside_a_damaged_zip_is_judged():
    path = download({"ann/s.py": BITMASKS, "ann/report.zip": "PK", "bob/s.py": BITMASKS})
    result = judge(path, "--sizes", "4")
    assert (result.exit_code, "Skipped “class.zip/ann/report.zip”." in result.stdout) == (0, True)


def test_a_file_that_only_shares_leetcode_s_name_is_judged_through_its_main():
    helper = SCRIPT + "def solve_n_queens(n, show):\n    for board in search(n): show(board)"
    main = "from queens import solve_n_queens\nsolve_n_queens(int(input()), print)"
    ann, _bob = records({"ann/queens.py": helper, "ann/main.py": main, "bob/notes": ""})
    assert (ann["program"], ann["verdict"]) == ("class.zip/ann/main.py", "right")


def test_files_chooses_among_a_student_s_programs():
    files = {"ann/Queens.py": BITMASKS, "ann/try.py": WRONG, "bob/try.py": WRONG}
    ann, bob = records(files, "--files", "queens.*", "--files", "main.py")
    assert (ann["verdict"], bob["verdict"]) == ("right", "unjudged")
    assert bob["reason"] == (
        "No program has a name that matches queens.* or main.py. The judge found “try.py”."
    )


@pytest.mark.parametrize(
    ("damage", "limit", "said"),
    [
        (lambda data: data[:-30], None, "It is damaged"),
        (lambda data: data.replace(b"\x14\0\0\0\x08", b"\x14\0\1\0\x08"), None, "encrypted"),
        (bytes, "MOST_FILES", "too large"),
        (bytes, "MOST_BYTES", "too large"),
    ],
)
def test_a_zip_that_cannot_be_used_is_refused(tmp_path, monkeypatch, damage, limit, said):
    if limit:
        monkeypatch.setattr(entries, limit, 1)
    result = judge(saved(tmp_path, damage(zipped(DOWNLOADS["Canvas"])), "class.zip"))
    assert (result.exit_code, result.stdout, said in result.stderr) == (2, "", True)
