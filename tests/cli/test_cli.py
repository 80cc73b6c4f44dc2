import json
import socket
import sys

import pytest
from click.testing import CliRunner

from nqueens import fundamental_solutions, one_solution, solutions, solve_n_queens
from nqueens.cli import main
from nqueens.solving import exports
from tests.helpers import NQUEENS, ROOT, brute_force, drawn, run, running


def invoke(line):
    return CliRunner().invoke(main, line)


def columns(boards):
    return "".join(",".join(map(str, board)) + "\n" for board in boards)


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("leetcode", '[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]\n'),
        ("columns", "1,3,0,2\n2,0,3,1\n"),
        ("csv", "number,row_0,row_1,row_2,row_3\n1,1,3,0,2\n2,2,0,3,1\n"),
        ("text", ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n"),
        ("fen", "1Q2/3Q/Q3/2Q1 w - - 0 1\n2Q1/Q3/3Q/1Q2 w - - 0 1\n"),
    ],
)
def test_formats(format, expected):
    assert invoke(f"solve 4 --format {format}").stdout == expected


@pytest.mark.parametrize("n", range(1, 13))
@pytest.mark.parametrize("by_images_up_to", [0, 14], ids=["by search", "by images"])
def test_fundamental_csv_counts_among_all_solutions(n, by_images_up_to, monkeypatch):
    monkeypatch.setattr(exports, "_NUMBERED_BY_IMAGES", by_images_up_to)
    numbers = {board: number for number, board in enumerate(solutions(n), 1)}
    _, body = invoke(f"solve {n} --format csv --fundamental").stdout.split("\n", 1)
    assert body == columns((numbers[board], *board) for board in fundamental_solutions(n))
    if len(lines := body.splitlines()) > 3:
        start = lines[1].partition(",")[0]
        part = invoke(f"solve {n} --format csv --fundamental --number {start} --limit 2").stdout
        assert part.splitlines()[1:] == lines[1:3]


def test_number_and_limit():
    line = "solve 16 --number 10,000,000 --format columns"
    assert invoke(line).stdout == "10,1,5,11,15,3,0,2,12,8,6,13,9,14,4,7\n"
    expected = solve_n_queens(10)[99:129]
    assert (
        json.loads(invoke("solve 10 --number 100 --limit 30 --format leetcode").stdout) == expected
    )
    assert invoke("solve 8 --number 92 --limit 5 --format csv").stdout.endswith(
        "7\n92,7,3,0,2,5,1,6,4\n"
    )
    assert invoke("solve 27 --limit 0 --format leetcode").stdout == "[]\n"
    assert invoke("solve 1,000 --seed 4").stdout == columns([one_solution(1000, seed=4)])


def test_a_position_is_solved_counted_and_numbered():
    position = "8 --queens B4 --blocked c6,f3 --blocked h1"
    boards = [b for b in brute_force(8) if b[4] == 1 and b[2] != 2 and b[5] != 5 and b[7] != 7]
    assert invoke(f"count {position}").stdout == f"{len(boards)}\n"
    as_json = invoke(f"solve {position} --format leetcode").stdout
    assert json.loads(as_json) == [drawn(board) for board in boards]
    numbered = [(number, *board) for number, board in enumerate(boards, 1)]
    for options, part in [
        ("--limit 2", numbered[:2]),
        ("--number 1", numbered[:1]),
        ("--number 3 --limit 99", numbered[2:]),
    ]:
        assert invoke(f"solve {position} --format csv {options}").stdout.endswith(
            "row_7\n" + columns(part)
        )


@pytest.mark.parametrize("format", exports.FORMATS)
def test_a_position_that_rules_out_nothing_changes_no_format(format):
    plain = invoke(f"solve 6 --format {format}").stdout
    assert invoke(f"solve 6 --format {format} --blocked a1").stdout == plain


def test_a_number_deep_in_a_large_position():
    boards = [board for board in solutions(13) if board[12] != 6]
    line = "solve 13 --blocked g1 --number 50,000 --limit 3,000 --format columns"
    assert invoke(line).stdout == columns(boards[49_999:52_999])


def test_clashing_queens_count_as_none_and_are_named():
    result = invoke("count 8 --queens a1,c3")
    assert (result.exit_code, result.stdout) == (0, "0\n")
    assert "a1 and c3" in result.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve abc", "1 to 1,000,000"),
        ("solve 8 --number 93", "92 solutions"),
        ("solve 8 --number 0", "at least 1"),
        ("solve 25 --number 2", "up to n=22"),
        ("solve 40 --symmetric", "one solution only"),
        ("solve 8 --queens a1 --symmetric", "--symmetric"),
        ("solve 40 --fundamental", "one solution only"),
        ("solve 3 --seed 1", "no solution"),
        ("count 23", "up to n=22"),
        ("count 23 --queens a1", "up to n=22"),
        ("count 8 --queens i9", "i9"),
        ("count 8 --queens b2 --blocked b2", "b2"),
        ("solve 8 --blocked queen", "not a square"),
        ("solve 8 --queens a1 --fundamental", "--fundamental"),
        ("solve 8 --queens a1 --seed 1", "one solution only"),
        ("solve 28 --blocked a1", "one solution only"),
        ("solve 8 --queens a1 --number 5", "4 solutions"),
        ("solve 6 --queens a1 --number 1", "0 solutions"),
        ("solve 3 --number 1", "0 solutions"),
    ],
)
def test_refusals(line, message):
    result = invoke(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("arguments", [["20"], ["1000000", "--format", "text"]])
def test_solve_ends_quietly_when_its_reader_does(arguments):
    with running([*NQUEENS, "solve", *arguments]) as process:
        assert "Q" in process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == ("", 0)


def test_a_busy_port_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("--port", taken.getsockname()[1], command=[sys.executable, ROOT / "app.py"])
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "--port" in result.stderr


def test_a_bad_setting_is_named():
    result = run("serve", "--port", 0, NQUEENS_MAX_SEARCHES="0")
    assert result.stderr == "Error: NQUEENS_MAX_SEARCHES must be a whole number above 0, not “0”.\n"


@pytest.mark.parametrize("n", [1, 3, 8, 11])
def test_symmetric_keeps_the_boards_that_a_half_turn_leaves_unchanged(n):
    def kept(boards):
        return [b for b in boards if b == tuple(n - 1 - column for column in b[::-1])]

    command = f"solve {n} --format columns --symmetric"
    assert invoke(command).stdout == columns(kept(solutions(n)))
    assert invoke(f"{command} --fundamental").stdout == columns(kept(fundamental_solutions(n)))
    if n > 3:
        later = kept(list(solutions(n))[49:])[:2]
        assert invoke(f"{command} --number 50 --limit 2").stdout == columns(later)
