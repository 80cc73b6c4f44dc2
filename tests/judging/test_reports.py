"""The report on a wrong program shows what it did, and stands alone."""

import json
from functools import partial

import pytest

from nqueens.checking.traces import STATEMENTS
from tests.checking.students import EQUALS_FOR_ASSIGNMENT, GRID, SETS
from tests.judging.judged import CPP, JAVA, JAVASCRIPT, SCRIPT, C, judge, saved

PLACE = 'board[row][col] = "Q"'
TRACED = SETS.replace(PLACE, f"{PLACE}; {STATEMENTS['python']}")
TRACED_SCRIPT = SCRIPT.replace("yield from", "print('trace', n, len(queens), col); yield from")


@pytest.fixture
def report(tmp_path):
    def of(source, name="a.py", *options):
        return judge(saved(tmp_path, source, name), "--sizes", "1-5", *options).stdout

    return of


@pytest.fixture
def record(report):
    return lambda *arguments: json.loads(partial(report, *arguments)("--json"))


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_it_shows_what_was_expected_the_board_the_prints_the_warnings_and_then_the_trace_line(
    report,
):
    source = GRID.replace(PLACE, 'print("at", row, "\\x1b[2J"); board[row][col] == "Q"')
    said = report(source, "a.py", "--sizes", "1-3")
    assert in_order(
        said,
        'For n=1, the correct answer is [["Q"]].',
        'Your method returned [["."]].',
        "   0 .",
        "For n=1, it printed:\n  at 0  [2J\n",
        "Warning: Pointless comparison",
        "a.py, line 28:",
        STATEMENTS["python"],
    )


def test_a_bug_that_a_warning_shows_is_not_taken_for_another(report):
    said = report(EQUALS_FOR_ASSIGNMENT, "a.py", "--sizes", "1-7")
    assert ("Pointless comparison" in said, "without a copy" in said) == (True, False)


def test_an_empty_answer_gets_the_trace_line_and_no_guess(report, record):
    source = GRID.replace("return found", "return []")
    assert 'For n=1, the correct answer is [["Q"]]. Your method returned [].' in report(source)
    assert (STATEMENTS["python"] in report(source), "?" in report(source)) == (True, False)
    assert record(source, "a.py").items() >= {"causes": [], "trace": None}.items()


def test_a_trace_shows_the_first_wrong_decision_on_a_board(report, record):
    source = TRACED.replace("continue", "break")
    said = report(source)
    assert in_order(
        said,
        "With a queen at row 0, column 0, your search never tried row 1, column 2, which is safe.",
        "   0 Q . . .\n   1 . . * .",
        "start the web app with `nqueens serve`",
        "/steps?n=4&step=4 ",
    )
    assert ("trace 4" in said, "add this line" in said) == (False, False)
    trace = {"n": 4, "fault": "skipped", "square": [1, 2], "queens": [[0, 0]]}
    assert record(source, "a.py")["trace"] == trace


def test_a_correct_search_points_to_the_other_half(report):
    said = report(TRACED.replace("return found", "return found[:1]"))
    assert "reached both solutions for n=4.\nSo look at how you save" in said


def test_a_mistake_that_only_a_larger_n_shows_is_told_too(report):
    source = GRID.replace(PLACE, f'{STATEMENTS["python"]}; board[row][col] == "Q"')
    said = report(source, "a.py", "--sizes", "1-3")
    assert ("but it has one for n=2" in said, "So look at how" in said) == (True, False)


def test_a_trace_that_a_crash_cut_short_is_not_called_a_skipped_square(record):
    found = record(TRACED.replace("cols.remove(col)", "n < 4 or [][0]; cols.remove(col)"), "a.py")
    assert (found["failing_n"], found["trace"]) == (4, None)


@pytest.mark.parametrize("line", ["", "print('trace', n)\n"])
def test_trace_lines_never_change_a_verdict(record, line):
    source = f"{TRACED_SCRIPT}n = int(input('Size? '))\n{line}for board in search(n): print(board)"
    assert record(source, "a.py")["verdict"] == "right"


def test_a_trace_line_of_another_form_gets_the_right_form(report):
    source = TRACED.replace("n, row, col", "row, col").replace("return found", "return []")
    assert in_order(report(source), "“trace 0 0”", "as in “trace 4 0 1”")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.java", JAVA.replace("if (safe) place(queens, row + 1);",
            f"if (!safe) break; {STATEMENTS['java']} place(queens, row + 1);")),
        ("a.cpp", CPP.replace("if (safe) place", f"if (!safe) break; {STATEMENTS['cpp']} place")),
        ("a.js", JAVASCRIPT.replace("place([...queens, col]);",
            f"{{ const row = queens.length; {STATEMENTS['javascript']} place([...queens, col]); }}"
            " else break;")),
    ],
    ids=["Java", "C++", "JavaScript"],
)  # fmt: skip
def test_each_language_s_trace_line_is_followed_for_the_failing_n(record, name, source):
    trace = {"n": 4, "fault": "skipped", "square": [1, 2], "queens": [[0, 0]]}
    assert record(source, name)["trace"] == trace


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source", "warned", "language"),
    [
        (
            "a.cpp",
            CPP.replace("r < row;", "r < row, r < 1 && r < queens.size();"),
            "comma operator",
            "cpp",
        ),
        ("a.java", JAVA.replace("if (safe) place", "if (safe); place"), "empty statement", "java"),
        ("a.c", C.replace("sum += count", "sum == count"), "value computed is not used", "c"),
    ],
    ids=["C++", "Java", "C"],
)
def test_only_warnings_about_likely_bugs_are_shown(report, name, source, warned, language):
    said = report(source, name, "--sizes", "4")
    assert (said.count("Warning: "), warned in said, "[-W" in said) == (1, True, False)
    assert STATEMENTS[language] in said


@pytest.mark.parametrize(
    ("name", "source", "said"),
    [
        ("a.js", "function solveNQueens(n) { console.log('hi') }", "returned undefined."),
        ("a.js", "function solveNQueens(n) { return null }", "returned null."),
        ("a.py", "def solveNQueens(n): print('hi')", "returned None."),
        ("a.py", "def solveNQueens(n): return [[None, 'null']]", 'returned [[None,"null"]].'),
    ],
    ids=range(4),
)
def test_a_value_is_written_in_the_program_s_language(report, name, source, said):
    assert said in report(source, name, "--sizes", "1")


def test_a_method_that_prints_and_returns_nothing_has_no_wrong_type(report):
    source = SETS.replace("return found", "print(found)")
    assert json.loads(report(source, "a.py", "--sizes", "2-4", "--json"))["causes"] == []


@pytest.mark.parametrize("ending", ["print('Total: 91')", "print('No solution')", "[][n]"])
def test_a_program_with_a_fixed_n_fails_for_no_size_that_it_never_saw(report, ending):
    said = report(f"n = 8\n{ending}")
    assert (said.startswith("Wrong"), "n=" in said, "no code that reads n" in said) == (
        True,
        False,
        True,
    )


def test_a_report_has_no_ids(report):
    said = report(GRID.replace("while r", "if r"))
    assert ("Likely cause: Only the row just above" in said, "nearest-row" in said) == (True, False)
