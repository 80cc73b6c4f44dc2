"""A folder of programs: its rows, its sheet and its reports."""

import csv
import io
import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from nqueens.judging import submissions
from tests.checking.students import BITMASKS, SETS
from tests.judging.judged import SCRIPT, judge, saved

FROM_FOUR = SETS.replace("(self, n):", "(self, n):\n        if n < 4: return []", 1)
FILES = {
    "=1+1.py": BITMASKS,
    "a/b.py": "def",
    "a_b.py": FROM_FOUR,
    "no extension": BITMASKS,
    "trailing.py": SCRIPT + "for board in search(int(input())): print(board)\nprint(77)",
    "王/notes.txt": "Sorry",
}
ROWS = [*list(FILES)[:-1], "王"]  # a student with no program is known by the folder
VERDICTS = ["right", "wrong", "wrong", "right", "partial", "unjudged"]


@pytest.fixture(autouse=True)
def _in_a_class_s_folder(tmp_path, monkeypatch):
    for name, source in (FILES | {".hidden.py": "", ".git/config": ""}).items():
        saved(tmp_path, source, name)
    monkeypatch.chdir(tmp_path)


def test_every_file_gets_a_row_in_order_whatever_the_others_do():
    result = judge(".", "--sizes", "1-4", "--run", "no-such-program", "--json")
    records = list(map(json.loads, result.stdout.splitlines()))
    assert [one["program"] for one in records] == [*ROWS, "no-such-program"]
    assert [one["verdict"] for one in records] == [*VERDICTS, "unjudged"]
    assert [one["failing_n"] for one in records] == [None, 1, 1, None, None, None, None]
    assert result.exit_code == 2


def test_a_row_says_which_sizes_passed():
    result = judge("a", "a_b.py", "=1+1.py")
    broken, partly, right, tally, commonest, _ = result.stdout.splitlines()
    assert ("passed none" in broken, "syntax error on line 1" in broken) == (True, True)
    assert ("passed 2-9" in partly, "syntax error (1)" in commonest) == (True, True)
    assert right.split()[:4] == ["=1+1.py", "right", "passed", "1-9"]
    assert ("1 right, 2 wrong" in tally, result.exit_code) == (True, 1)


def test_a_sheet_keeps_names_as_text():
    sheet = judge(".", "--sizes", "1-4", "--csv").stdout_bytes
    assert sheet.startswith(b"\xef\xbb\xbfprogram,verdict,failing_n,passed,causes,reason,seconds")
    rows = list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))
    assert [row["program"] for row in rows] == ["'=1+1.py", *ROWS[1:]]
    assert [row["verdict"] for row in rows] == VERDICTS
    assert (rows[2]["failing_n"], rows[2]["passed"]) == ("1", "2 3 4")
    assert float(rows[4]["seconds"]) > 0


def test_reports_neither_collide_nor_overwrite_nor_get_judged(tmp_path):
    mine = Path(saved(tmp_path, "mine", "reports/a_b.py.txt"))
    judge(".", "--sizes", "1", "--feedback", "reports")
    reports = [path.read_text("utf-8") for path in mine.parent.iterdir() if path != mine]
    assert (mine.read_text(), len(reports)) == ("mine", len(FILES))
    for name in ROWS:
        assert sum(name in report for report in reports) == 1
    assert judge("a_b.py", "--sizes", "1").stdout in reports


def test_folders_that_cannot_be_used_are_refused(tmp_path):
    (tmp_path / "empty").mkdir()
    cases = (["empty"], "no files"), (["a", "--feedback", "a_b.py/x"], "Can't write")
    for arguments, said in cases:
        result = judge(*arguments)
        assert (result.exit_code, result.stdout, said in result.stderr) == (2, "", True)


def zipped(files):
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


HELPER = SCRIPT + "def count(n): return len(list(search(n)))"
MAIN = "from helper import count\nprint(count(int(input())))"
MOODLE = {
    "José Núñez_11_assignsubmission_file/main.py": MAIN,
    "José Núñez_11_assignsubmission_file/helper.py": HELPER,
    "José Núñez_11_assignsubmission_file/notes.txt": "Enjoy",
    "José Núñez_12_assignsubmission_file_main.py": "def totalNQueens(n): return 3",
    "王小明_13_assignsubmission_file_/work.zip": zipped({"a/main.py": MAIN, "a/helper.py": HELPER}),
    "=Cmd_14_assignsubmission_onlinetext/onlinetext.html": "Sorry",
    "Broken_15_assignsubmission_file/work.zip": b"PK\3\4 cut off",
    "Deep_16_assignsubmission_file/a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})}),
    "__MACOSX/._main.py": "def",
}
CANVAS = {
    "leeann_101_9001_main-1.py": MAIN,
    "leeann_101_9002_helper-2.py": HELPER,
    "kimbo_LATE_102_9003_work.zip": zipped({"../../main.py": BITMASKS}),
    "ngcy_103_9004_report.pdf": "%PDF",
}
MARKS = {
    "moodle": [
        ("'=Cmd", "unjudged"), ("Broken", "unjudged"), ("Deep", "unjudged"),
        ("José Núñez", "right"), ("José Núñez", "wrong"), ("王小明", "right"),
    ],
    "canvas": [("kimbo", "right"), ("leeann", "right"), ("ngcy", "unjudged")],
}  # fmt: skip


@pytest.mark.parametrize("packing", ["zip", "folder", "zipped folder"])
@pytest.mark.parametrize("site", MARKS)
def test_a_download_gets_a_row_and_a_report_for_each_student(tmp_path, site, packing):
    files = MOODLE if site == "moodle" else CANVAS
    if packing == "folder":
        for name, content in files.items():
            saved(tmp_path, content, f"class/{name}")
    else:
        around = "week 3/" if packing == "zipped folder" else ""
        saved(tmp_path, zipped({around + name: files[name] for name in files}), "class.zip")
    path = "class" if packing == "folder" else "class.zip"
    before = set(tmp_path.rglob("*"))
    result = judge(path, "--sizes", "4", "--csv", "--feedback", "reports")
    rows = list(csv.DictReader(io.StringIO(result.stdout_bytes.decode("utf-8-sig"))))
    assert [(row["student"], row["verdict"]) for row in rows] == MARKS[site]
    assert "no program to run" in result.stderr
    reports = set(Path("reports").resolve().iterdir())
    assert set(tmp_path.rglob("*")) - before == {*reports, tmp_path / "reports"}
    assert len(reports) == len(rows)
    assert any(rows[-1]["student"] in report.name for report in reports)


def test_a_damaged_inner_zip_is_named_without_the_teacher_s_path(tmp_path):
    saved(tmp_path, b"PK\3\4 cut off", "class/ann/work.zip")
    assert json.loads(judge(tmp_path / "class", "--json").stdout)["reason"].startswith("“work.zip”")


def test_a_name_in_gb_18030_survives(tmp_path):
    data = zipped({"abcd/a.py": BITMASKS, "e/a.py": BITMASKS})
    path = saved(tmp_path, data.replace(b"abcd", "李雷".encode("gb18030")), "class.zip")
    assert '"student": "\\u674e\\u96f7"' in judge(path, "--sizes", "1", "--json").stdout


@pytest.mark.parametrize(
    ("damage", "limit", "said"),
    [
        (lambda data: data[:-30], None, "can't be opened"),
        (lambda data: data.replace(b"\x14\0\0\0\x08", b"\x14\0\1\0\x08"), None, "encrypted"),
        (bytes, "MOST_FILES", "too large"),
        (bytes, "MOST_BYTES", "too large"),
    ],
)
def test_a_zip_that_cannot_be_used_is_refused(tmp_path, monkeypatch, damage, limit, said):
    if limit:
        monkeypatch.setattr(submissions, limit, 1)
    result = judge(saved(tmp_path, damage(zipped(CANVAS)), "class.zip"))
    assert (result.exit_code, result.stdout, said in result.stderr) == (2, "", True)
