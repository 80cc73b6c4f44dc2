"""The lines that Check hands out run as it says, and Check reads what they print."""

import shutil
import subprocess
import sys

import pytest

from nqueens.checking.reading import read_text
from nqueens.checking.reading.model import SourceCode
from nqueens.checking.recipes import recipe
from nqueens.checking.traces import STATEMENTS
from nqueens.checking.verdicts import judge_all
from tests.helpers import TOTALS

SOLUTIONS = {
    "python": """
class Solution:
    def solveNQueens(self, n: int) -> List[List[str]]:
        found = [[]]
        for row in range(n):
            found = [
                [*board, "." * col + "Q" + "." * (n - 1 - col)]
                for board in found
                for col in range(n)
                if all(abs(s.index("Q") - col) not in (0, row - r) for r, s in enumerate(board))
            ]
        return found
""",
    "java": """
class Solution {
    public List<List<String>> solveNQueens(int n) { return below(n, new ArrayList<>()); }
    List<List<String>> below(int n, List<String> board) {
        List<List<String>> found = new ArrayList<>();
        int row = board.size();
        if (row == n) found.add(new ArrayList<>(board));
        for (int col = 0; col < n && row < n; col++) {
            boolean safe = true;
            for (int r = 0; r < row; r++) {
                int gap = Math.abs(board.get(r).indexOf('Q') - col);
                safe &= gap != 0 && gap != row - r;
            }
            board.add(".".repeat(col) + "Q" + ".".repeat(n - 1 - col));
            if (safe) found.addAll(below(n, board));
            board.remove(row);
        }
        return found;
    }
}
""",
    "cpp": """
class Solution {
public:
    vector<vector<string>> solveNQueens(int n, vector<string> board = {}) {
        int row = board.size();
        if (row == n) return {board};
        vector<vector<string>> found;
        for (int col = 0; col < n; col++) {
            bool safe = true;
            for (int r = 0; r < row; r++) {
                int gap = abs(int(board[r].find('Q')) - col);
                safe &= gap != 0 && gap != row - r;
            }
            board.push_back(string(n, '.').replace(col, 1, "Q"));
            if (safe) for (auto& one : solveNQueens(n, board)) found.push_back(one);
            board.pop_back();
        }
        return found;
    }
};
""",
    "javascript": """
var solveNQueens = function(n, board = []) {
  const row = board.length;
  if (row === n) return [board];
  return [...Array(n).keys()]
    .filter((col) => board.every((s, r) => ![0, row - r].includes(Math.abs(s.indexOf("Q") - col))))
    .flatMap((col) => solveNQueens(n, [...board, ".".repeat(col) + "Q" + ".".repeat(n - 1 - col)]));
};
""",
}


# Each only counts, and uses more of what LeetCode provides.
COUNTERS = {
    "python": """
class Solution:
    def totalNQueens(self, n):
        return defaultdict(int, {4: 2, 5: 10, 6: reduce(mul, [2, 2])})[n]
""",
    "java": """package week.three;
public class Solution {
    public int totalNQueens(int n) {
        Pair<Integer, Integer> six = new Pair<>(6, 4);
        return Stream.of(2, 10, six.getValue()).collect(Collectors.toList()).get(n - 4);
    }
}
""",
    "cpp": """
class Solution {
public:
    int totalNQueens(int n) {
        int none[1];
        memset(none, 0, sizeof none);
        return map<int, int>{{4, 2}, {5, 10}, {6, bitset<4>(15).count()}}[n];
    }
};
""",
    "javascript": "var totalNQueens = function(n) { return [2, 10, 4][n - 4]; };",
}


@pytest.mark.parametrize("language", SOLUTIONS)
def test_a_pasted_solution_is_known_by_its_language(language):
    for source in SOLUTIONS[language], COUNTERS[language]:
        with pytest.raises(SourceCode) as refusal:
            read_text(source)
        assert refusal.value.language == language


JAVA_MAIN = (
    "public class Main { public static void main(String[] a) { new Any().solveNQueens(8); } }"
)
OTHER_SHAPES = [
    ("java", SOLUTIONS["java"].replace("class Solution", "public class NQueens")),
    ("java", JAVA_MAIN + SOLUTIONS["java"].replace("Solution", "Any")),
    ("cpp", SOLUTIONS["cpp"].replace("Solution", "Queens") + "int main() { return 1; }"),
    ("python", "class Board: pass\ndef totalNQueens(n): return [2, 10, 4][n - 4]"),
]


def printed_by(made, folder):
    command = made.run.replace("python3", f'"{sys.executable}"')
    if made.title != "Python" and not shutil.which(tool := command.split()[0]):
        pytest.skip(f"{tool} is not installed")
    (folder / made.file).write_text(made.program)
    return subprocess.run(command, shell=True, cwd=folder, capture_output=True, check=True).stdout


@pytest.mark.slow
@pytest.mark.parametrize(("language", "source"), [*COUNTERS.items(), *OTHER_SHAPES], ids=range(8))
def test_the_program_prints_an_answer_for_three_sizes(tmp_path, language, source):
    reports = judge_all(read_text(printed_by(recipe(language, source), tmp_path)).parts, TOTALS.get)
    found = [(one.reading.n, one.complete, one.reading.wrong_type) for one in reports]
    assert found == [(n, True, False) for n in (4, 5, 6)]


# Where each of the solutions places a queen, and the same with the trace line.
TRACED = {
    "python": ("found = [[]]", "return search(n)"),
    "java": ("if (safe) found", "if (safe) LINE if (safe) found"),
    "cpp": ("if (safe) for", "if (safe) LINE if (safe) for"),
    "javascript": ("=> solveNQueens(", "=> (() => { LINE })() ?? solveNQueens("),
}
PYTHON_SEARCH = """
def search(n, board=()):
    row, found = len(board), [board] * (len(board) == n)
    for col in range(n):
        if all(abs(s.index("Q") - col) not in (0, row - r) for r, s in enumerate(board)):
            LINE
            found += search(n, [*board, "." * col + "Q" + "." * (n - 1 - col)])
    return found
"""


@pytest.mark.slow
@pytest.mark.parametrize("language", SOLUTIONS)
def test_the_program_works_with_the_trace_line(tmp_path, client, language):
    source = SOLUTIONS[language].replace(*TRACED[language])
    if language == "python":
        source += PYTHON_SEARCH
    made = recipe(language, source.replace("LINE", STATEMENTS[language]))
    reply = client.post("/api/check", data=printed_by(made, tmp_path)).json
    assert [(part["n"], part["correct"]) for part in reply["parts"]] == [
        (4, True),
        (5, True),
        (6, True),
    ]
    assert reply["causes"] == []
    assert reply["trace"] == {"n": 6, "fault": None, "square": None, "queens": []}
