"""Small programs for the judge, and ways to judge them."""

import io
import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import psutil
import pytest
from click.testing import CliRunner

from nqueens.cli import main
from nqueens.judging import sandbox
from nqueens.judging.model import JudgeOptions, Submission
from nqueens.judging.programs import judge_file
from tests.checking.students import GRID

UNCONFINED = [] if sandbox.landlock_version() else ["--unconfined"]

JAVA = """\
class Solution {
    List<List<String>> found = new ArrayList<>();

    public List<List<String>> solveNQueens(int n) {
        place(new int[n], 0);
        return found;
    }

    void place(int[] queens, int row) {
        int n = queens.length;
        if (row == n) {
            found.add(Arrays.stream(queens)
                .mapToObj(c -> ".".repeat(c) + "Q" + ".".repeat(n - 1 - c))
                .collect(Collectors.toList()));
            return;
        }
        for (int col = 0; col < n; col++) {
            boolean safe = true;
            for (int r = 0; r < row; r++)
                safe &= queens[r] != col && Math.abs(queens[r] - col) != row - r;
            queens[row] = col;
            if (safe) place(queens, row + 1);
        }
    }
}
"""

CPP = """\
class Solution {
    vector<vector<string>> found;
public:
    vector<vector<string>> solveNQueens(int n) {
        place(n, {});
        return found;
    }

    void place(int n, vector<int> queens) {
        int row = queens.size();
        if (row == n) {
            found.emplace_back(n, string(n, '.'));
            for (int r = 0; r < n; r++) found.back()[r][queens[r]] = 'Q';
            return;
        }
        queens.push_back(0);
        for (int& col = queens[row]; col < n; col++) {
            bool safe = true;
            for (int r = 0; r < row; r++)
                safe &= queens[r] != col && abs(queens[r] - col) != row - r;
            if (safe) place(n, queens);
        }
    }
};
"""

JAVASCRIPT = """\
var solveNQueens = function (n) {
  const found = [];
  const draw = (col) => "Q".padStart(col + 1, ".").padEnd(n, ".");
  function place(queens) {
    if (queens.length === n) return found.push(queens.map(draw));
    for (let col = 0; col < n; col++)
      if (queens.every((c, r) => c !== col && Math.abs(c - col) !== queens.length - r))
        place([...queens, col]);
  }
  place([]);
  return found;
};
"""

C = """\
#include <stdio.h>
int n;
int count(int cols, int ups, int downs) {
    int sum = cols == (1 << n) - 1;
    for (int bit = 1; bit < 1 << n; bit *= 2)
        if (!(bit & (cols | ups | downs)))
            sum += count(cols | bit, (ups | bit) * 2, (downs | bit) / 2);
    return sum;
}
int main() {
    scanf("%d", &n);
    printf("%d solutions\\n", count(0, 0, 0));
}
"""

SCRIPT = """\
import sys
def search(n, queens=()):
    if len(queens) == n:
        yield list(queens)
    for col in range(n):
        if all(abs(col - c) not in (0, len(queens) - r) for r, c in enumerate(queens)):
            yield from search(n, (*queens, col))
"""

TEXTBOOK = {"a.py": GRID, "a.java": JAVA, "a.cpp": CPP, "a.js": JAVASCRIPT, "a.c": C}
_TOOLS = {"java": "javac", "cpp": "c++", "c": "cc", "js": "node"}


def saved(folder, source, name="solution.py"):
    """Skips the test if the file's language can't be run here."""
    if (tool := _TOOLS.get(name.rpartition(".")[2])) and not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    return str(path)


def zipped(files, compression=ZIP_DEFLATED):
    """`files` is a dict, or a list of pairs, in which a name may come twice."""
    with ZipFile(data := io.BytesIO(), "w", compression) as archive:
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return data.getvalue()


def judge(*arguments):
    return CliRunner().invoke(main, ["judge", *UNCONFINED, "--timeout", "60", *map(str, arguments)])


def judged(path, seconds=60, sizes=range(1, 6), **options):
    return judge_file(
        Submission(path, Path(path)),
        JudgeOptions(seconds, sizes, confined=not UNCONFINED, **options),
    )


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
