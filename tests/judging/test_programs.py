"""Every runaway program here ends by itself, should the judge fail to end it."""

import json
import shlex
import signal
import sys
from functools import partial

import psutil
import pytest
from click.testing import CliRunner

from nqueens.cli import main
from nqueens.judging import process, returned
from nqueens.judging.model import Failure, FailureKind, JudgeOptions
from nqueens.judging.programs import judge_command
from tests.checking.students import BITMASKS, GRID, SETS, STUDENTS
from tests.helpers import NQUEENS, TOTALS, brute_force, drawn, eventually, running
from tests.judging.judged import SCRIPT, UNCONFINED, is_gone, judge, judged, saved

PYTHON = f"{shlex.quote(sys.executable)} -S"


@pytest.fixture
def save(tmp_path):
    return partial(saved, tmp_path)


def buggy(style, cause):
    return next(one.source for one in STUDENTS if (one.style, one.cause) == (style, cause))


def at_three(statement):
    """A right program, but for what it does on line 5 when n is 3."""
    head = "class Solution:\n    def totalNQueens(self, n):\n"
    inserted = f"        import os, time; end = time.time() + 30\n        if n == 3:\n{' ' * 12}"
    return BITMASKS.replace(head, f"{head}{inserted}{statement}\n")


def test_a_file_works_as_pasted_from_leetcode(save):
    source = GRID.replace("found = []", "found = deque(); print('{', pow(2, 2, 3), '♛', end='')")
    source += BITMASKS.removeprefix("class Solution:")
    source += "if __name__ == '__main__':\n    input()\n"
    save("raise ImportError", "copy.py")
    result = judge(save(source.replace("\n", "\r\n").replace("  ", " \xa0").encode("utf-16")))
    assert result.exit_code == 0
    assert "(solveNQueens and totalNQueens)" in result.stdout
    assert len(result.stdout.splitlines()) == 1


def test_a_wrong_program_gets_its_smallest_n_its_boards_and_its_mend(save):
    result = judge(save(buggy("grid", "nearest-row-only")))
    assert result.exit_code == 1
    for part in "n=5", "first clash", "0 1 2 3 4", "Only the row just above", "+     if abs(":
        assert part in result.stdout


def test_a_record_says_how_strong_its_evidence_is(save):
    programs = buggy("grid", "nearest-row-only"), SETS.replace("cols.remove(col)", "pass"), GRID
    records = [json.loads(judge(save(source), "--json").stdout) for source in programs]
    assert [record["evidence"] for record in records] == ["strong", "weak", None]


def test_the_method_that_fails_first_is_reported(save):
    counter = buggy("bitmask count", "one-diagonal-only").removeprefix("class Solution:")
    judgement = judged(save(buggy("grid", "nearest-row-only") + counter))
    assert (judgement.methods, judgement.failing_n) == (("totalNQueens",), 2)


def test_stale_state_is_proved_even_when_it_shows_as_a_crash(save):
    source = "seen = []\n" + at_three("assert not seen").replace("full = ", "seen.append(n); full=")
    judgement = judged(save(source))
    assert (judgement.failing_n, judgement.diagnosis.ids) == (3, ["stale-state"])


@pytest.mark.parametrize(
    ("statement", "failure_kind", "seconds"),
    [
        ("[][n]", FailureKind.CRASH, 20),
        ("input()", FailureKind.CRASH, 20),
        ("sys.exit(0)", FailureKind.CRASH, 20),
        ("time.sleep(30)", FailureKind.TIME, 2),
        (
            "while time.time() < end: print('again' * 9999); time.sleep(0.001)",
            FailureKind.OUTPUT,
            2,
        ),
        ("kept = b'x' * 2**27; time.sleep(30)", FailureKind.MEMORY, 20),
        ("os.kill(os.getpid(), 7)", FailureKind.CRASH, 20),
    ],
)
def test_a_runaway_is_a_verdict_with_its_n_and_line(
    save, monkeypatch, statement, failure_kind, seconds
):
    monkeypatch.setattr(process, "MOST_MEMORY", 2**26)
    no_core = "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
    judgement = judged(save(at_three(statement) + no_core), seconds, range(3, 4))
    fault = judgement.fault
    assert (judgement.failing_n, fault.kind) == (3, failure_kind)
    assert (fault.line, fault.code) == (5, statement)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (SETS.replace("if row == n:", "if row == n"), "line 9: if row == n"),
        (at_three("self.totalNQueens(n)").replace("n == 3", "n"), "RecursionError"),
        (SETS.replace("return found", "print(found)"), "returned None"),
        (SETS.replace("return found", "return True"), "returned True. It must return a list"),
        (buggy("grid", "wrong-type"), 'Board 1 is [["Q"]]'),
        ("import os; os._exit(3)", "status 3"),
        ("raise ValueError('\\x1b[2J')", "ValueError:  [2J"),
    ],
    ids=range(7),
)
def test_a_program_that_fails_at_once(save, source, said):
    result = judge(save(source), "--sizes", "1")
    assert result.exit_code == 1
    assert result.stdout.startswith("Wrong: ")
    assert said in result.stdout


RIGHT = list(map(drawn, brute_force(4)))


@pytest.mark.parametrize(
    "value",
    [
        [list(map(list, board)) for board in RIGHT],
        [[[int(cell == "Q") for cell in row] for row in board] for board in RIGHT],
        [list(map(" ".join, board)) for board in RIGHT],
        ["\n".join(board) for board in RIGHT],
        [*RIGHT[0], *RIGHT[1]],
        [[1, 3, 0, 2], [2, 0, 3, 1]],
        [[2, 4, 1, 3], [3, 1, 4, 2]],
        [list(map(list, enumerate(board))) for board in brute_force(4)],
    ],
)
def test_right_boards_in_a_wrong_type(value):
    result = returned.boards(value, 4)
    answer = result.report.as_answer()
    assert (result.correct, answer.right, answer.wrong_type) == (False, True, True)


def test_only_the_exact_shape_is_right():
    assert returned.boards(RIGHT[::-1], 4).correct
    assert returned.total(2, 4).correct
    for value in [[*RIGHT[0], "...."], RIGHT[1]], [[row + "." for row in b] for b in RIGHT]:
        assert not returned.boards(value, 4).correct
    assert not returned.boards([["Q"], *RIGHT], 4).correct
    assert not returned.boards(None, 2).correct
    assert not any(returned.total(value, 1).correct for value in (True, 1.0, [["Q"]], 2))
    for value in {}, "Q", [1], float("nan"):
        with pytest.raises(Failure):
            returned.boards(value, 4)


def totals(*values):
    return f"set -- {' '.join(map(str, values))}; shift $((n - 1)); echo $1"


@pytest.mark.parametrize(
    ("command", "failing_n", "causes"),
    [
        (f"n={{n}}; {totals(*TOTALS.values())}", None, []),
        (f"read n; {totals(1, 0, 0, 2, 14, 90, 646)}", 5, ["nearest-row-only"]),
        ("echo 0", 1, []),
        ("test {n} != 1 || echo 0", 4, []),
        ("echo Q", 2, []),
    ],
)
def test_a_command(command, failing_n, causes):
    judgement = judge_command(command, JudgeOptions(20))
    assert judgement.failing_n == failing_n
    assert judgement.diagnosis.ids[: len(causes) or None] == causes


def test_a_command_that_prints_boards(save):
    printing = "\nfor b in Solution().solveNQueens(int(input())): print(*b, '', sep='\\n')"
    assert judge("--run", f"{PYTHON} {shlex.quote(save(SETS + printing))}").exit_code == 0


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("head -c 20000000 /dev/zero", "endless"),
        ("echo oops >&2; exit 4", "status 4.\n  oops"),
    ],
)
def test_a_command_that_fails(command, said):
    result = judge("--run", command, "--sizes", "4")
    assert result.exit_code == 1
    assert said in result.stdout


def test_a_command_that_hangs():
    assert (
        "timed out after 0.2 s"
        in judge("--run", "sleep 30", "--timeout", "0.2", "--sizes", "4").stdout
    )


def test_a_missing_command_is_known_whatever_the_status():
    complaint = "'absent-tool' is not recognized"
    command = f'absent-tool 2>/dev/null || echo "{complaint}" >&2; exit 1'
    assert judge_command(command, JudgeOptions(20)).failure_kind is FailureKind.CANT_START
    assert (
        judge_command(command.replace("absent-tool", "false"), JudgeOptions(20)).verdict == "wrong"
    )


POOL = """\
import multiprocessing
def one(_): return 1
class Solution:
    def totalNQueens(self, n):
        with multiprocessing.get_context({method!r}).Pool(1) as pool:
            return sum(pool.map(one, range({{4: 2, 5: 10}}[n])))
"""


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_pool_of_processes(save, method):
    assert judged(save(POOL.format(method=method)), sizes=range(4, 6)).correct


def test_memory_that_a_pool_shares_counts_once(save, monkeypatch):
    monkeypatch.setattr(process, "MOST_MEMORY", 2**27)
    source = "shared = b'x' * 2**25\n" + POOL.format(method="fork").replace("Pool(1)", "Pool(6)")
    source = source.replace("return sum", "return __import__('time').sleep(0.3) or sum")
    assert judged(save(source), sizes=range(4, 5)).correct


COUNT = "len(list(search(n)))"
PRINT_ALL = "for board in search(n): print(board)\n"


@pytest.mark.parametrize(
    ("ending", "note"),
    [
        (f"def total_n_queens(n): return {COUNT}", ""),
        ("class Any:\n    def solve_n_queens(self, n): return list(search(n))", ""),
        (f"def totalNQueens(n): return {COUNT}\nprint(totalNQueens(int(input())))", "EOFError"),
        (f"def totalNQueens(n, d=9000): return totalNQueens(n, d - 1) if d else {COUNT}", ""),
        (f"def totalNQueens(n): os.getpid(); return {COUNT}", ""),
        (f"n = int(input('Size? ')); print()\n{PRINT_ALL}", ""),
        (f"def solve_n_queens(board, row): pass\nn = int(sys.argv[1])\n{PRINT_ALL}", ""),
        (f"def solve_n_queens(n):\n    {PRINT_ALL}solve_n_queens(int(input()))", "what it prints"),
        (f"n = int(input()); print({COUNT}, 'solutions'); sys.exit(3)", "exit status"),
    ],
    ids=range(9),
)
def test_right_programs_of_other_shapes(save, ending, note):
    judgement = judged(save(SCRIPT + ending), sizes=range(3, 5))
    assert judgement.verdict == "right"
    assert len(judgement.notes) == bool(note)
    assert note in "".join(judgement.notes)


def test_only_the_marked_part_counts_and_its_lines_keep_their_numbers(save):
    source = f"import absent\n# @lc code=begin\n{at_three('[][n]')}# @lc code=end\nnot Python"
    judgement = judged(save(source))
    assert (judgement.failing_n, judgement.fault.line, judgement.passed) == (3, 7, (1, 2, 4, 5))


@pytest.mark.parametrize(
    ("name", "source", "said"),
    [
        ("a.py", "class Solution: pass", "prints nothing"),
        ("a.py", SETS + "print Solution()", "Python 2"),
        ("a.py", "n = int(raw_input())", "Python 2"),
        ("a.py", "import absent_solver\n" + SETS, "absent_solver"),
        ("a.py", "input(); input()", "more input"),
        ("a.py", "print('[[.Q, Q..]]')", "can't read"),
        ("a.py", "import argparse; argparse.ArgumentParser().parse_args()", "own options"),
        ("a.py", "print('Too small'); raise SystemExit(1)", "“Too small”"),
        ("a.rb", "def count(n)\nend", "--run"),
        ("a.md", "My answer is\n\ndef count(n):\n  pass", "--run"),
        ("a.ipynb", "{}", "notebook"),
        ("a.rar", b"PK\3\4\0\0\xff\0\0\0\x81", "archive"),
    ],
    ids=range(12),
)
def test_what_is_unjudged_says_why(save, name, source, said):
    result = judge(save(source, name), "--sizes", "1-3", "--json")
    record = json.loads(result.stdout)
    assert (record["verdict"], record["correct"], record["failing_n"]) == ("unjudged", False, None)
    assert said in record["reason"]
    assert result.exit_code == 2


def test_a_total_in_unknown_words_is_not_an_empty_answer(save):
    path = save(f"{SCRIPT}n = int(input())\nprint('I make it', {COUNT})")
    assert judged(path).verdict == "right"
    assert judged(save(f"{SCRIPT}print('I make it', 77)"), sizes=range(4, 5)).verdict == "unjudged"


def test_a_method_that_ignores_n_is_wrong(save):
    assert judged(save("def totalNQueens(n): return 92")).failing_n == 1


def test_a_bug_in_a_file_that_looks_like_python_2_is_still_wrong(save):
    result = judge(save(at_three("[][len(xrange(n))]")), "--sizes", "3")
    assert (result.exit_code, "looks like Python 2" in result.stdout) == (1, True)


FIRST = "print(next(search(n), 'No solution'))"


FIXED = "n = 6\n"
READ = "n = int(input())\n"
TOTAL = f"print('Total:', {COUNT})"


@pytest.mark.parametrize(
    ("ending", "verdict", "answer", "sizes"),
    [
        (READ + PRINT_ALL, "right", "all", [1, 2, 3, 4, 5]),
        (f"{READ}{FIRST}\n{TOTAL}", "right", "total", [1, 2, 3, 4, 5]),
        (f"while True:\n    {READ}    {TOTAL}", "right", "total", [1, 2, 3, 4, 5]),
        (f"{READ}{PRINT_ALL}input('Press Enter')", "right", "all", [1, 2, 3, 4, 5]),
        (
            f"{READ}print(list(search(n)) or sys.exit('No solution'))",
            "right",
            "all",
            [1, 2, 3, 4, 5],
        ),
        (READ + FIRST, "partial", "one", [1, 2, 3, 4, 5]),
        ("def solve_n_queens(n): return next(search(n), [])", "partial", "one", [1, 2, 3, 4, 5]),
        (f"{READ}{PRINT_ALL}print(77, 78, 79)", "partial", "all", [1, 2, 3, 4, 5]),
        (f"{READ}if n < 4: print('Too small'); sys.exit(1)\n{PRINT_ALL}", "partial", "all", [4, 5]),
        (f"{READ}if n < 4: raise ValueError('n must be 4+')\n{FIRST}", "partial", "one", [4, 5]),
        (FIXED + PRINT_ALL, "partial", "all", [6]),
        (FIXED + TOTAL, "partial", "total", [6]),
        ("print(list(enumerate(next(search(4)))))", "partial", "one", [4]),
        ("n = 12\n" + FIRST, "partial", "one", [12]),
        (f"for n in range(4, 8): print(n, {COUNT})", "partial", "total", [4, 5, 6, 7]),
        # For a wrong one, the size is where it first fails.
        (f"{FIXED}{PRINT_ALL}print([0, 1, 2, 3, 4, 5])", "wrong", "all", 6),
        (f"{FIXED}print(*list(search(n))[1:])", "wrong", "all", 6),
        (f"{READ}print(*list(search(n))[:3])\nprint(77, 78, 79)", "wrong", "all", 5),
        (f"{READ}print(list(range(n)))", "wrong", "one", 2),
        (f"{READ}assert n > 3\n{FIRST}", "wrong", "one", 1),
        (f"n = int(input()) + 5\n{PRINT_ALL}", "wrong", "all", 2),
        (f"import os; os.mkdir('out')\n{READ}{PRINT_ALL}", "right", "all", [1, 2, 3, 4, 5]),
        ("print('Total: 91')", "wrong", "total", None),
        (f"{READ}print('Q' if n == 1 else 'Done'); sys.exit(n)", "wrong", "one", 4),
    ],
    ids=range(24),
)
def test_it_reports_what_a_program_does(save, ending, verdict, answer, sizes):
    result = judge(save(SCRIPT + ending), "--sizes", "1-5", "--json")
    record = json.loads(result.stdout)
    assert (record["verdict"], record["answer"]) == (verdict, answer)
    assert record["failing_n" if verdict == "wrong" else "passed"] == sizes
    assert (record["correct"], result.exit_code) == (verdict == "right", int(verdict != "right"))


@pytest.mark.parametrize(
    ("ending", "verdict"),
    [
        (READ + PRINT_ALL + TOTAL, "right"),
        (READ + TOTAL, "partial"),
        (f"{READ}{FIRST}\n{TOTAL}", "partial"),
        (f"def totalNQueens(n): return {COUNT}", "partial"),
        (
            f"def totalNQueens(n): return {COUNT}\ndef solve_n_queens(n): return [*search(n)]",
            "right",
        ),
        ("def totalNQueens(n): return 7\ndef solve_n_queens(n): return [*search(n)]", "wrong"),
    ],
    ids=range(6),
)
def test_with_all_a_total_alone_is_partial(save, ending, verdict):
    result = judge(save(SCRIPT + ending), "--sizes", "3-4", "--all", "--json")
    assert json.loads(result.stdout)["verdict"] == verdict


@pytest.mark.parametrize(("boards", "failing_n"), [("search(n)", None), ("[*search(n)][:2]", 5)])
def test_a_prompt_with_no_colon_is_no_part_of_the_first_row(save, boards, failing_n):
    ending = (
        f"n = int(input('Board size'))\nfor board in {boards}:\n"
        "    for q in board: print(*['Q' if c == q else '.' for c in range(n)])\n    print()"
    )
    judgement = judged(save(SCRIPT + ending))
    assert (judgement.failing_n, judgement.passed[:4]) == (failing_n, (1, 2, 3, 4))
    assert judgement.correct or judgement.fault.report.verdicts == {"valid": 2}


@pytest.mark.parametrize("n", range(1, 9))
def test_flat_boards_are_read_at_every_size(n):
    flat = [[int(c == q) for q in board for c in range(n)] for board in brute_force(n)]
    assert returned.in_any_form(flat, n).correct


def test_boards_in_an_unknown_form_are_not_called_missing(save):
    ending = "for b in search(n):\n    for r in range(n): print('At', r + 10, 'put', b[r] + 10)"
    result = judge(save(SCRIPT + READ + ending), "--sizes", "4", "--json")
    assert json.loads(result.stdout)["verdict"] == "unjudged"


@pytest.mark.parametrize("start", [READ, FIXED])
def test_a_stray_line_is_quoted(save, start):
    result = judge(save(f"{SCRIPT}{start}{PRINT_ALL}print('Cache 64 / 128')"), "--sizes", "4-5")
    assert ("Partial" in result.stdout, "“Cache 64 / 128”" in result.stdout) == (True, True)


@pytest.mark.parametrize(
    ("ending", "options"), [(READ + FIRST, "--one"), (FIXED + PRINT_ALL, "--sizes 6")]
)
def test_a_partial_program_is_right_if_no_more_is_asked(save, ending, options):
    assert judge(save(SCRIPT + ending), *options.split()).exit_code == 0


@pytest.mark.parametrize("printed", ["0 1 2 3", "No solution", "1 3 0 2\\n0 1 2 3"])
def test_one_solution_must_be_a_solution(printed):
    judgement = judge_command(f"printf '{printed}'", JudgeOptions(20, range(4, 5), one=True))
    assert judgement.failing_n == 4
    assert "stops-at-first" not in judgement.diagnosis.ids


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["no-such-file.py"],
        ["--run", "no-such-program {n}"],
        ["--run", " "],
        ["--run", "true", "--timeout", "nan"],
        ["--run", "true", "--timeout", "0"],
        ["--run", "true", "--json", "--csv"],
        ["--run", "true", "--one", "--all"],
        *(["--run", "true", "--sizes", sizes] for sizes in ("0-4", "4-10", "9-4", "four")),
    ],
)
def test_it_exits_2_if_it_cannot_start(arguments):
    result = judge(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Error: " in result.stderr


def with_a_child(marker, then, new_session):
    """The child is known by the marker among its arguments."""
    command = ["sh", "-c", "sleep 30; true", marker]
    start = f"subprocess.Popen({command}, start_new_session={new_session})"
    return at_three(f"import subprocess; {start}; {then}")


def marked_processes(marker):
    return [
        one for one in psutil.process_iter(["cmdline"]) if marker in (one.info["cmdline"] or [])
    ]


def test_a_finished_program_leaves_no_process(save, tmp_path):
    assert judged(save(with_a_child(str(tmp_path), "pass", new_session=True))).correct
    eventually(lambda: not marked_processes(str(tmp_path)), 10)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_stopped_judge_leaves_no_process(save, tmp_path, name):
    path = save(with_a_child(str(tmp_path), "time.sleep(30)", new_session=name != "SIGKILL"))
    command = [*NQUEENS, "judge", *UNCONFINED, path, "--timeout", "25"]
    with running(command, TMPDIR=str(tmp_path)) as judging:
        child = eventually(lambda: marked_processes(str(tmp_path)))[0]
        pids = child.pid, child.ppid()
        judging.send_signal(getattr(signal, name))
        assert judging.wait(15) == (-9 if name == "SIGKILL" else 130)
    eventually(lambda: all(map(is_gone, pids)), 10)


@pytest.mark.parametrize(
    ("body", "status", "failing_n", "causes"),
    [
        ("[1, 0, 0, 2, 10, 4, 40, 92, 352][n - 1]", 0, None, []),
        ("[[1], [], [], [1, 2], [0] * 10, [0] * 4, [0] * 40][n - 1]", 1, 1, ["wrong-type"]),
        ("1 / 0", 1, 1, []),
    ],
)
def test_judging_a_file(tmp_path, body, status, failing_n, causes):
    file = tmp_path / "solution.py"
    file.write_text(f"class Solution:\n    def totalNQueens(self, n):\n        return {body}\n")
    result = CliRunner().invoke(
        main, ["judge", *UNCONFINED, str(file), "--json", "--timeout", "30"]
    )
    promised = {"program": str(file), "correct": not status, "failing_n": failing_n}
    assert json.loads(result.stdout).items() >= (promised | {"causes": causes}).items()
    assert result.exit_code == status


@pytest.mark.parametrize("n", ["{n}", "int(input())"])
def test_judging_a_command(n):
    command = f'"{sys.executable}" -c "print([1, 0, 0, 2, 10, 5, 40][{n} - 1])"'
    result = CliRunner().invoke(main, ["judge", "--run", command, "--json"])
    promised = {"program": command, "correct": False, "failing_n": 6}
    assert json.loads(result.stdout).items() >= promised.items()
    assert result.exit_code == 1
