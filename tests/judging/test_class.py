"""A folder of programs: its rows, its sheet and its reports."""

import csv
import io
import json
from pathlib import Path

import pytest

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
    assert ("1 right and 2 wrong" in tally, result.exit_code) == (True, 1)


def test_a_sheet_keeps_names_as_text():
    sheet = judge(".", "--sizes", "1-4", "--csv").stdout_bytes
    assert sheet.startswith(b"\xef\xbb\xbfprogram,verdict,failing_n,passed,causes,reason,seconds")
    rows = list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))
    assert [row["program"] for row in rows] == ["'=1+1.py", *ROWS[1:]]
    assert [row["verdict"] for row in rows] == VERDICTS
    assert (rows[2]["failing_n"], rows[2]["passed"]) == ("1", "2 3 4")
    assert float(rows[4]["seconds"]) > 0


def reports_in(folder):
    return {path.name: path.read_text("utf-8") for path in Path(folder).rglob("*.txt")}


def test_reports_neither_collide_nor_overwrite_nor_get_judged(tmp_path):
    saved(tmp_path, "mine", "reports/a_b.py.txt")
    saved(tmp_path, BITMASKS, "a+b.py")
    result = judge(".", "--sizes", "1", "--feedback", "reports")
    reports = reports_in("reports")
    assert (reports.pop("a_b.py.txt"), len(reports)) == ("mine", len(FILES) + 1)
    assert judge("a_b.py", "--sizes", "1").stdout in reports["a_b.py (3).txt"]
    assert "The new report is “reports/a_b.py (3).txt”" in result.stdout
    assert "Skipped “reports”. It is the folder for the reports." in result.stdout


def test_a_second_run_replaces_its_own_reports_and_no_others(tmp_path):
    for name in "ann/old.py", "bob/a.py", "cy/a.py":
        saved(tmp_path, "def", f"class/{name}")
    judge("class", "--sizes", "1", "--feedback", "reports")
    commented = Path("reports/bob (a.py).txt")
    commented.write_text("See me. " + commented.read_text("utf-8"), "utf-8")
    for name in "ann/new.py", "bob/a.py":
        saved(tmp_path, BITMASKS, f"again/{name}")
    result = judge("again", "--sizes", "1", "--feedback", "reports")
    assert {name: text[:5] for name, text in reports_in("reports").items()} == {
        "ann (new.py).txt": "Right",
        "bob (a.py).txt": "See m",
        "bob (a.py) (2).txt": "Right",
        "cy (a.py).txt": "Wrong",
    }
    assert "The new report is “reports/bob (a.py) (2).txt”" in result.stdout


def test_folders_that_cannot_be_used_are_refused(tmp_path):
    (tmp_path / "empty").mkdir()
    cases = (["empty"], "no files"), (["a", "--feedback", "a_b.py/x"], "Can't write")
    for arguments, said in cases:
        result = judge(*arguments)
        assert (result.exit_code, result.stdout, said in result.stderr) == (2, "", True)
