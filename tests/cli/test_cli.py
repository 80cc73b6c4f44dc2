import json
import socket
import sys

import pytest
from click.testing import CliRunner

from nqueens import fundamental_solutions, one_solution, solutions, solve_n_queens
from nqueens.cli import main
from tests.helpers import NQUEENS, ROOT, run, running


def invoke(line, stdin=None):
    return CliRunner().invoke(main, line, input=stdin)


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
def test_fundamental_csv_counts_among_all_solutions(n):
    numbers = {board: number for number, board in enumerate(solutions(n), 1)}
    _, body = invoke(f"solve {n} --format csv --fundamental").stdout.split("\n", 1)
    assert body == columns((numbers[board], *board) for board in fundamental_solutions(n))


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


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve abc", "1 to 1,000,000"),
        ("solve 8 --number 93", "92 solutions"),
        ("solve 8 --number 0", "at least 1"),
        ("solve 25 --number 2", "up to n=22"),
        ("solve 40 --fundamental", "one solution only"),
        ("solve 3 --seed 1", "no solution"),
        ("count 23", "up to n=22"),
        ("check no-such-file", "no-such-file"),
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


@pytest.mark.parametrize(
    ("options", "text", "status", "said"),
    [
        ("", json.dumps(solve_n_queens(6)[::-1]), 0, "complete answer"),
        ("", "1 3 0 2", 0, "this board is a solution"),
        ("-n 3", "[]", 0, "complete answer"),
        ("-n 4", "[]", 1, "Missing: 1,3,0,2"),
        ("", "[2,0,1,3]", 1, "a3 and b2 share a diagonal"),
        ("--by column", "1 3 0 2\n1 3 0 2", 1, "repeats board 1"),
        ("", ".Q..\n...Q\nQ..\n..Q.", 2, "line 3"),
    ],
)
def test_check(options, text, status, said):
    result = invoke(f"check - {options}", text)
    assert result.exit_code == status
    assert said in result.output


def test_a_busy_port_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("--port", taken.getsockname()[1], command=[sys.executable, ROOT / "app.py"])
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "--port" in result.stderr


def test_a_bad_setting_is_named():
    result = run("serve", "--port", 0, NQUEENS_MAX_SEARCHES="0")
    assert result.stderr == "Error: NQUEENS_MAX_SEARCHES must be a whole number above 0, not “0”.\n"
