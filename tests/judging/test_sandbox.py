"""Careless programs, aimed only at files and listeners that the test itself makes."""

import json
import os
import pty
import socket
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from nqueens.cli import main
from nqueens.judging import sandbox
from nqueens.judging.model import FailureKind
from tests.checking.students import BITMASKS
from tests.helpers import environment
from tests.judging.judged import CPP, JAVA, JAVASCRIPT, SCRIPT, C, judge, judged, saved


def needs_landlock(version):
    return pytest.mark.skipif(
        sandbox.landlock_version() < version, reason=f"needs version {version} of Landlock"
    )


@pytest.fixture
def save(tmp_path):
    return partial(saved, tmp_path)


def doing(statement):
    """A right program that does this first."""
    head = "def totalNQueens(self, n):\n"
    return BITMASKS.replace(head, f"{head}        {statement}\n")


def records(*arguments):
    lines = judge(*arguments, "--sizes", "4", "--json").stdout.splitlines()
    return {Path(one["program"]).name: one for one in map(json.loads, lines)}


def test_tidying_up_beside_itself_harms_no_classmate(save, tmp_path):
    tidy = "[os.remove(f.path) for f in os.scandir(os.path.dirname(__file__))]"
    save(doing(tidy), "class/a.py")
    classmate = Path(save(BITMASKS, "class/b.py"))
    found = records(tmp_path / "class", "--feedback", tmp_path / "class")
    assert [one["verdict"] for one in found.values()] == ["right", "right"]
    assert len(list(classmate.parent.iterdir())) == 4


@needs_landlock(3)
@pytest.mark.parametrize(
    "statement",
    [
        "open({file!r}).read()",
        "open({file!r}, 'w')",
        "open({file!r} + '.new', 'w')",
        "os.remove({file!r})",
        "os.truncate({file!r}, 0)",
        "os.listdir(os.path.dirname({file!r}))",
    ],
)
@pytest.mark.parametrize("folder", ["class", "home"])
def test_other_files_are_out_of_reach(save, tmp_path, monkeypatch, statement, folder):
    # Even if they lie within one of the system's folders.
    monkeypatch.setattr(sandbox, "_SYSTEM", f"{sandbox._SYSTEM} {tmp_path}")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    file = save("marks", f"{folder}/marks.txt")
    program = save(doing(statement.format(file=file)), "class/a.py")
    assert "only its own folder" in records(program)["a.py"]["reason"]
    assert [one.read_text() for one in Path(file).parent.glob("marks*")] == ["marks"]
    assert records(program, "--unconfined")["a.py"]["correct"]


@needs_landlock(1)
def test_the_compiler_is_confined_too(save):
    secret = save("#error the teacher's notes", "home/notes.h")
    reason = records(save(f'#include "{secret}"\n{C}', "class/a.c"))["a.c"]["reason"]
    assert ("Permission denied" in reason, "teacher" in reason) == (True, False)


@needs_landlock(4)
def test_there_is_no_network(save):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        program = save(doing(f"import socket; socket.create_connection({listener.getsockname()})"))
        assert "PermissionError" in records(program)["solution.py"]["reason"]
        with pytest.raises(BlockingIOError):
            listener.accept()
        assert records(program, "--unconfined")["solution.py"]["correct"]


@pytest.mark.parametrize("options", [[], ["--unconfined"]])
def test_it_sees_only_listed_variables(save, monkeypatch, options):
    monkeypatch.setenv("TEACHERS_KEY", "1")
    monkeypatch.setenv("TZ", "UTC")
    program = save(doing("raise ValueError([k for k in os.environ if k[0] == 'T'])"))
    reason = records(program, *options)["solution.py"]["reason"]
    assert ("'TZ'" in reason, "TEACHERS_KEY" in reason) == (True, False)


@needs_landlock(1)
def test_the_judge_s_own_variables_are_out_of_reach_even_for_root(save):
    program = save(doing("open(f'/proc/{os.getppid()}/environ').read()"))
    assert "PermissionError" in records(program)["solution.py"]["reason"]


def test_a_command_keeps_the_user_s_variables(monkeypatch):
    monkeypatch.setenv("TOTAL", "2")
    assert judge("--run", "echo $TOTAL", "--sizes", "4").exit_code == 0


JAVA_LOG = """try { PrintWriter log = new PrintWriter("log");
    for (int i = 0; i < 99; i++) log.print("x".repeat(1 << 20)); } catch (Exception e) {}"""
C_LOG = 'FILE* log = tmpfile(); for (int i = 0; i < 99; i++) fprintf(log, "%1000000d", i);'


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", doing("log = open('log', 'w'); [log.write('x' * 2**20) for _ in range(99)]")),
        ("a.py", doing("[open(f'{i}.log', 'w').write('x' * 2**20) for i in range(99)]")),
        ("a.java", JAVA.replace("place(new", f"{JAVA_LOG} place(new")),
        ("a.c", C.replace("scanf", f"{C_LOG} scanf")),
    ],
    ids=["one file", "many files", "errors ignored", "a file with no name"],
)
def test_files_have_a_size_limit(save, name, source):
    judgement = judged(save(source, name), sizes=range(4, 5))
    assert (judgement.verdict, judgement.failure_kind) == ("wrong", FailureKind.FILES)


JAVA_SCRATCH = 'try { File.createTempFile("abc", ""); } catch (IOException e) { return null; }'


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", doing("import tempfile; tempfile.mkstemp(); open(__file__ + '.log', 'w')")),
        ("a.py", doing("import multiprocessing; multiprocessing.Manager().list()")),
        ("a.java", JAVA.replace("place(new", f"{JAVA_SCRATCH} place(new")),
        ("a.js", JAVASCRIPT.replace("place([]);", "require('fs').mkdirSync('a' + n); place([]);")),
        ("a.c", C.replace("scanf", 'fputs("a", tmpfile()); fputs("a", fopen("a", "w")); scanf')),
    ],
    ids=range(5),
)
def test_a_right_program_may_write_scratch_files(save, name, source):
    assert judged(save(source, name), sizes=range(3, 5)).correct


USES_HELPER = "from {} import count\ndef totalNQueens(n): return count(n)"
RIGHT_HELPER = SCRIPT + "def count(n): return len(list(search(n)))"


@pytest.mark.parametrize("module", ["nqueens", "random", "nqueens.inner"])
@pytest.mark.parametrize("is_right", [True, False])
def test_its_own_modules_come_first(save, tmp_path, module, is_right):
    helper = RIGHT_HELPER if is_right else "def count(n): return n"
    save(helper, f"class/ann/{module.replace('.', '/')}.py")
    program = save(USES_HELPER.format(module), "class/ann/main.py")
    for path in program, tmp_path / "class":
        assert records(path)["main.py"]["verdict"] == ("right" if is_right else "wrong")


@pytest.mark.parametrize("options", [[], ["--unconfined"]])
def test_our_package_cannot_be_imported(save, options):
    record = records(save(USES_HELPER.format("nqueens")), *options)["solution.py"]
    assert (record["verdict"], "No module named 'nqueens'" in record["reason"]) == (
        "unjudged",
        True,
    )


@pytest.mark.parametrize(
    ("helper", "right", "name", "borrower"),
    [
        ("bob.py", BITMASKS, "a.py", "from bob import Solution"),
        ("bob.h", CPP, "a.cpp", '#include "bob.h"\nint main() { int n; cin >> n; '
            "cout << Solution().solveNQueens(n).size(); }"),
        ("bob.js", JAVASCRIPT + "module.exports = solveNQueens", "a.js",
            "var solveNQueens = require('./bob')"),
        ("Solution.java", "import java.util.*; import java.util.stream.*;" + JAVA, "A.java",
            "class A { int totalNQueens(int n) {"
            "return new Solution().solveNQueens(n).size(); } }"),
    ],
    ids=["Python", "C++", "JavaScript", "Java"],
)  # fmt: skip
def test_only_its_own_files_are_its_helpers(save, tmp_path, helper, right, name, borrower):
    save(right, f"class/ann/{helper}")
    program = save(borrower, f"class/ann/{name}")
    save("", "class/cy/notes.txt")
    assert records(tmp_path / "class", "--files", name)[name]["verdict"] == "right"
    loose = records(Path(program).parent)[name]
    assert (loose["verdict"], "someone else's" in loose["reason"]) == ("unjudged", True)


def test_a_loose_file_may_use_a_helper_that_is_no_program(save, tmp_path):
    save(RIGHT_HELPER, "helper.py")
    save(USES_HELPER.format("helper"), "main.py")
    assert records(tmp_path)["main.py"]["correct"]


def test_without_landlock_it_refuses_unless_told(save, monkeypatch):
    monkeypatch.setattr(sandbox, "landlock_version", lambda: 0)
    result = CliRunner().invoke(main, ["judge", save(BITMASKS)], input="y\n")
    assert (result.exit_code, result.stdout, "--unconfined" in result.stderr) == (2, "", True)
    assert judge(save(BITMASKS), "--unconfined").exit_code == 0
    assert CliRunner().invoke(main, ["judge", "--run", "echo 2", "--sizes", "4"]).exit_code == 0


@pytest.mark.parametrize(("reply", "status"), [(b"y\n", 0), (b"\n", 2)])
def test_without_landlock_it_asks_on_a_terminal(save, reply, status):
    script = (
        "from nqueens.judging import sandbox; sandbox.landlock_version = lambda: 0\n"
        "from nqueens.cli import main; main()"
    )
    ours, theirs = pty.openpty()
    os.write(ours, reply)
    command = [sys.executable, "-c", script, "judge", save(BITMASKS)]
    result = subprocess.run(
        command, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, env=environment(), timeout=300
    )
    os.close(theirs)
    os.close(ours)
    assert (result.returncode, b"Right" in result.stdout) == (status, status == 0)


@needs_landlock(1)
def test_an_older_kernel_says_what_it_leaves_open(save, monkeypatch):
    monkeypatch.setattr(sandbox, "landlock_version", lambda: 4)
    result = judge(save(BITMASKS))
    assert (result.exit_code, "UDP" in result.stderr, "TCP" in result.stderr) == (0, True, False)
