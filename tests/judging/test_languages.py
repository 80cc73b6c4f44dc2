"""Java, C++, JavaScript and C. Every runaway here ends by itself, should the judge fail to."""

import os
import shutil
import subprocess
from functools import partial
from pathlib import Path

import pytest

from nqueens.checking.recipes import PROVIDED
from nqueens.judging import process
from nqueens.judging.model import Failure, FailureKind, JudgeOptions, Submission
from nqueens.judging.printing import Printer
from nqueens.judging.source_file import SourceFile
from tests.judging.judged import (
    CPP,
    JAVA,
    JAVASCRIPT,
    TEXTBOOK,
    UNCONFINED,
    C,
    judge,
    judged,
    saved,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def save(tmp_path):
    return partial(saved, tmp_path)


@pytest.mark.parametrize("name", TEXTBOOK)
def test_a_file_works_as_pasted_and_leaves_nothing(save, tmp_path, monkeypatch, name):
    path = save(TEXTBOOK[name], f"class work/{name}")
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    monkeypatch.chdir(tmp_path)
    assert judged(path).passed == (1, 2, 3, 4, 5)
    assert {one.name for one in tmp_path.rglob("*")} == {"class work", name, "temporary"}


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.java", JAVA.replace("    List<List<String>> f", "static List<List<String>> f")),
        ("a.cpp", "vector<vector<string>> found;" + CPP.replace("vector<string>> found", "int> _")),
        ("a.js", "const found = [];" + JAVASCRIPT.replace("const found = [];", "")),
    ],
    ids=["Java", "C++", "JavaScript"],
)
def test_every_n_runs_in_one_process(save, name, source):
    judgement = judged(save(source, name))
    assert (judgement.failing_n, judgement.diagnosis.ids) == (2, ["stale-state"])


JAVA_MAIN = """public static void main(String[] words) {
    int n = new Scanner(System.in).nextInt();
    System.out.println(new Solution().all(n));
}"""
TWO_MAINS = """class Demo { public static void main(String[] words) {} }
public class Queens { public static void main(String[] words) {
    System.out.println(words[0].equals("4") ? 2 : 0);
}}"""
CPP_HELPER = """#include <iostream>
using namespace std;
int size;
void solveNQueens(int n) { cout << (n == 4 ? 2 : 0) << " solutions"; }
void main() { cin >> size; solveNQueens(size); }
"""


@pytest.mark.parametrize(
    ("name", "source", "methods"),
    [
        ("a.java", f"package week.three; // class\npublic class Outer {{ {JAVA} }}", 1),
        (
            "a.java",
            "import java.util.*; import java.util.stream.*;"
            + JAVA.replace("solveNQueens", "all")
            + f"public class Driver {{ {JAVA_MAIN} }}",
            0,
        ),
        ("a.cpp", f"namespace week {{ {CPP.replace('Solution', 'Any')} }} int main() {{}}", 1),
        ("a.cpp", CPP_HELPER, 0),
        ("a.cpp", "int totalNQueens(int n) { return 2 * set<int>{4}.contains(n); }", 1),
        ("a.js", JAVASCRIPT + "require('fs').readFileSync(0); process.exit(1)", 1),
        ("a.js", "export " + JAVASCRIPT, 1),
        ("a.js", "class Any { total_n_queens(n) { return n == 4 ? 2 : 0 } }", 1),
        ("a.js", "if (require.main === module) console.log(process.argv[2] == 4 ? 2 : 0)", 0),
        ("a.c", C.replace("int main", "void main"), 0),
        ("a.c", C.replace("scanf", "scanf_s"), 0),
        ("a.c", "#include <conio.h>\n" + C.replace("0));", '0)); getch(); system("pause");'), 0),
        ("a.c", C.replace("int n;", "int n; bool unused = true;"), 0),
        (
            "a.c",
            C.replace("scanf", '\n#ifndef ONLINE_JUDGE\nfreopen("in", "r", stdin);\n#endif\nscanf'),
            0,
        ),
        ("a.c", C.replace('scanf("%d", &n);', 'while (scanf("%d", &n), n)'), 0),
        ("a.c", C.replace("&n);", '&n); for (int t = n; t-- && scanf("%d", &n) > 0; )'), 0),
        ("a.java", JAVA.replace("int[n]", "int[new Pair<>(n, 0).getKey()]"), 1),
        ("a.java", TWO_MAINS, 0),
        (
            "a.java",
            "class A { void main() { System.out.println(new java.util.Scanner(System.in)"
            ".nextInt() == 4 ? 2 : 0); } }",
            0,
        ),
    ],
    ids=range(19),
)
def test_right_programs_of_other_shapes(save, name, source, methods):
    judgement = judged(save(source, name), sizes=range(3, 5))
    assert (judgement.fault, len(judgement.methods)) == (None, methods)


COUNT_FIRST = C.replace(
    'scanf("%d", &n);', 'int cases; scanf("%d", &cases); while (cases-- && read_n())'
).replace("int main", 'int read_n() { n = 2e9; scanf("%d", &n); return malloc_n(); }\nint main')
HUNGRY = "#include <stdlib.h>\n#include <string.h>\nextern int n;\n"
HUNGRY += "int malloc_n() { return !!memset(malloc(n), 1, n); }\n"


@pytest.mark.parametrize(("bug", "failing_n"), [("cols | ups", None), ("cols", 2)])
def test_what_an_unread_n_does_is_not_held_against_a_program(save, monkeypatch, bug, failing_n):
    monkeypatch.setattr(process, "MOST_MEMORY", 2**28)
    source = HUNGRY + COUNT_FIRST.replace("cols | ups", bug)
    judgement = judged(save(source, "a.c"), sizes=range(2, 5))
    assert (judgement.failing_n, judgement.failure_kind) == (failing_n, None)
    assert "number of test cases" in judgement.notes[0]


def test_a_variable_that_was_never_set_is_never_right_by_luck(save):
    source = on_line_2("a.cpp", "int total; return total;")
    assert judged(save(source, "a.cpp"), sizes=range(2, 3)).fault.report.stated_total < 0


def test_a_jdk_may_have_its_own_javafx(save, tmp_path, monkeypatch):
    path = save(JAVA.replace("int[n]", "int[new Pair<>(n, 0).getKey()]"), "class/a.java")
    module = save("module javafx.base { exports javafx.util; }", "fx/module-info.java")
    pair = PROVIDED / "javafx/util/Pair.java"
    subprocess.run(["javac", "-d", tmp_path / "jdk/fx", module, pair], check=True)
    for tool in "java", "javac":
        options = f"--module-path '{tmp_path}/jdk/fx' --add-modules javafx.base"
        script = f'#!/bin/sh\nexec {shutil.which(tool)} {options} "$@"'
        Path(save(script, f"jdk/bin/{tool}")).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/jdk/bin{os.pathsep}{os.environ['PATH']}")
    assert judged(path, sizes=range(4, 5)).correct


def test_a_program_in_windows_1252(save):
    source = C.replace("printf(", 'puts("Et voilà\\n"); printf(').encode("cp1252")
    assert judged(save(source, "a.c"), sizes=range(4, 5)).correct


def test_a_leetcode_method_in_c_is_not_called_wrong(save):
    source = "int totalNQueens(int n) { bool yes = true; return yes; }"
    assert judged(save(source, "a.c")).verdict == "unjudged"


def test_c_is_built_with_the_files_of_its_headers(save):
    functions, main = C.split("int main")
    save(functions, "count.c")
    save("extern int n; int count(int, int, int);", "count.h")
    assert judged(save(f'#include <stdio.h>\n#include "count.h"\nint main{main}', "a.c")).correct


def test_java_finds_the_classes_beside_it(save):
    save("package week; class Totals { static int FOUR = 2; }", "week/Totals.java")
    source = "package week; class Solution { int totalNQueens(int n) { return Totals.FOUR; } }"
    assert judged(save(source, "week/Solution.java"), sizes=range(4, 5)).correct


def test_java_takes_nothing_from_the_folders_above_its_package(save):
    save("class Totals { static int FOUR = 2; }", "Totals.java")
    source = "class Solution { int totalNQueens(int n) { return Totals.FOUR; } }"
    assert (
        judged(save(source, "week/Solution.java"), sizes=range(4, 5)).failure_kind
        is FailureKind.BUILD
    )


def on_line_2(name, statement):
    head, tail = {
        "a.java": ("class Solution { int totalNQueens(int n) throws Exception {", "}}"),
        "a.cpp": ("struct Solution { int totalNQueens(int n) {", "}};"),
        "a.js": ("function totalNQueens(n) {", "}"),
        "a.c": ('int main() { scanf("%*d");', "}"),
    }[name]
    return f"{head}\n{statement}\nreturn 0; {tail}\n"


@pytest.mark.parametrize(
    ("name", "statement", "said"),
    [
        ("a.java", "int x = ;", "doesn't compile: illegal start"),
        ("a.java", "List.of().get(n);", "IndexOutOfBoundsException"),
        ("a.cpp", "absent(n);", "doesn't compile"),
        ("a.cpp", "vector<int>().at(n);", "out_of_range"),
        ("a.js", "let let;", "SyntaxError"),
        ("a.js", "[][n][n];", "TypeError"),
        ("a.c", "*(volatile int*)0 = 1;", "SIGSEGV"),
    ],
)
def test_an_error_has_the_user_s_file_and_line(save, name, statement, said):
    result = judge(save(on_line_2(name, statement), name), "--sizes", "4")
    assert result.exit_code == 1
    assert said in result.stdout
    assert f"{name}, line 2: {statement}" in result.stdout
    assert "submitted" not in result.stdout


@pytest.mark.parametrize(
    ("name", "statement", "seconds", "failure_kind"),
    [
        ("a.java", "Thread.sleep(30_000);", 0.5, FailureKind.TIME),
        ("a.java", "long[] all = new long[1 << 28];", 60, FailureKind.MEMORY),
        ("a.js", "for (const end = Date.now() + 3e4; Date.now() < end; );", 0.5, FailureKind.TIME),
        ("a.js", "return ['Q'.repeat(1e7)];", 60, FailureKind.OUTPUT),
        ("a.c", "sleep(30);", 0.2, FailureKind.TIME),
        ("a.c", 'for (int i = 0; i < 1e6; i++) puts("again and again");', 60, FailureKind.OUTPUT),
    ],
)
def test_the_limits_hold(save, name, statement, seconds, failure_kind):
    judgement = judged(save(on_line_2(name, statement), name), seconds, range(4, 5))
    assert (judgement.failing_n, judgement.failure_kind) == (4, failure_kind)


def test_native_code_is_held_to_the_memory_limit(save, monkeypatch):
    monkeypatch.setattr(process, "MOST_MEMORY", 2**27)
    source = "#include <stdlib.h>\n#include <string.h>\n" + on_line_2(
        "a.c", "memset(malloc(1 << 28), 1, 1 << 28); sleep(30);"
    )
    assert judged(save(source, "a.c"), sizes=range(4, 5)).failure_kind is FailureKind.MEMORY


def test_the_build_is_the_user_s_compiler_s_and_is_not_timed(save, tmp_path, monkeypatch):
    path = save(C.replace("count(0,", "count(ZERO,"), "a.c")
    slow = save('case "$*" in *" -o "*) sleep 3;; esac; exec cc -DZERO=0 "$@"', "slow.sh")
    monkeypatch.setenv("CC", f"sh '{slow}'")
    assert judged(path, 2, range(4, 5)).correct


OUT_OF_BOUNDS = {
    "a.cpp": [
        "vector<int> marks(4); marks[-1] = 1;",
        "vector<bool> marks(4); marks[-4] = true;",
        "vector<int> marks; marks.reserve(9); marks[4] = 1;",
        "string row(4, '.'); row[5] = 'Q';",
        "struct { bool up[4], down[4]; int end; } marks; marks.down[4 - n] = true;",
    ],
    "a.c": [
        "static int board[4][4]; board[0][3 + n] = 1;",
        "int marks[4], *at = marks; at[4] = 1;",
    ],
}


@pytest.mark.parametrize("name", OUT_OF_BOUNDS)
def test_an_access_out_of_bounds_is_wrong_at_its_line(save, tmp_path, name):
    """One build serves them all, since each n runs another statement."""
    cases = [f"if (n == {n}) {{ {one} }}" for n, one in enumerate(OUT_OF_BOUNDS[name], 1)]
    lines = ['int main() { int n; scanf("%d", &n);', *cases, "}"]
    path = save("\n".join(["#include <stdio.h>", *lines]), f"class/{name}")
    options = JudgeOptions(60, confined=not UNCONFINED)
    (scratch := tmp_path / "scratch").mkdir()
    program = SourceFile(Submission(path, Path(path)), scratch, options)
    program.build()
    for n, case in enumerate(cases, 1):
        with pytest.raises(Failure) as failure:
            Printer(program, options).ask(n)
        assert (failure.value.kind, failure.value.code) == (FailureKind.BOUNDS, case)


def test_leaks_and_a_missing_return_are_forgiven(save):
    careless = "int forget() { new int[9]; delete new int[9]; }\n"
    source = careless + CPP.replace("place(n, {});", "forget(); place(n, {});")
    assert judged(save(source, "a.cpp")).correct


@pytest.mark.parametrize(
    "with_sanitizer",
    [
        "echo 'ld: cannot find -lasan' >&2; exit 1",
        "printf '#!/bin/sh\\nkill -SEGV $$' > ../program.exe; chmod +x ../program.exe",
    ],
    ids=["missing", "can't start"],
)
def test_a_sanitizer_that_fails_is_left_out(save, monkeypatch, with_sanitizer):
    compiler = f'case "$*" in *-fsanitize*) {with_sanitizer};; *) exec cc "$@";; esac'
    monkeypatch.setenv("CC", f"sh '{save(compiler, 'cc.sh')}'")
    judgement = judged(save(C, "a.c"))
    assert judgement.correct
    assert "AddressSanitizer doesn't work" in judgement.notes[0]


def test_a_tool_is_never_taken_from_the_current_folder(save, tmp_path, monkeypatch):
    path = save(JAVASCRIPT, "a.js")
    Path(save("#!/bin/sh\nexit 1", "node")).chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.pathsep.join([".", "", os.environ["PATH"]]))
    assert judged(path).correct


def test_a_tool_that_cannot_start_is_not_the_program_s_fault(save, tmp_path, monkeypatch):
    path = save(JAVASCRIPT, "a.js")
    Path(save("#!/bin/sh\nexit 1", "shims/node")).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "shims"))
    assert judged(path).verdict == "unjudged"


@pytest.mark.parametrize(("name", "tool"), [("a.java", "javac"), ("a.cpp", "other++")])
def test_a_missing_compiler_is_named(tmp_path, monkeypatch, name, tool):
    (tmp_path / name).write_text(TEXTBOOK[name])
    monkeypatch.setenv("PATH", os.devnull)
    monkeypatch.setenv("CXX", "other++")
    result = judge(tmp_path / name)
    assert (result.exit_code, f"needs “{tool}”" in result.stdout) == (2, True)
