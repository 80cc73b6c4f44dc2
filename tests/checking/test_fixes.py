"""Each example fix in Java, C++ and JavaScript is part of one correct program."""

import json
import re
from itertools import product

import pytest

from nqueens.checking.causes.model import Cause, Likely, Sign, can_have, example_fix
from tests.judging.judged import judge, saved

# Three tests of a square, each sound alone. `mode` chooses one, and each must find every solution.
SEARCH = """
BOOL by_columns(int row, int col) {
    queens[row] = col;
    for (int r = 0; r < row; r++) {
        if (queens[r] == col) return false;
        if (abs(queens[r] - col) == row - r) return false;
    }
    return true;
}
BOOL by_grid(int row, int col) {
    for (int k = 0; k < row; k++) if (board[k][col] == 'Q') return false;
    int r = row - 1, c = col - 1;
    for (; r >= 0 && c >= 0; r--, c--)
        if (board[r][c] == 'Q') return false;
    int i = row - 1, j = col + 1;
    for (; i >= 0 && j < n; i--, j++)
        if (board[i][j] == 'Q') return false;
    return true;
}
VOID go(int row, int taken, int left, int right) {
    if (row >= n) count--;
    for (int bit = 1; bit < 1 << n; bit <<= 1)
        if (((taken | left | right) & bit) == 0)
            go(row + 1, taken | bit,
               (left | bit) << 1, (right | bit) >> 1);
}
VOID place(int row) {
    if (row == n) {
        SAVE
        count++;
        return;
    }
    for (int col = 0; col < n; col++) {
        if (mode == 1 && !by_columns(row, col) || mode == 2 && !by_grid(row, col)) continue;
        int up = row + col;
        int down = row - col + n - 1; // 2n - 1 values
        if (mode > 0) cols[col] = ups[up] = downs[down] = false;
        if (cols[col] || ups[up] || downs[down]) continue;
        cols[col] = ups[up] = downs[down] = true;
        board[row][col] = 'Q';
        place(row + 1);
        board[row][col] = '.';
        cols[col] = ups[up] = downs[down] = false;
    }
}
"""
# The masks count down what the others count up, so any disagreement gives a wrong answer.
SOLVE = """
    for (mode = 2; mode > 0; mode--) {
        count = 0;
        place(0);
        go(0, 0, 0, 0);
        if (count != 0) return found;
    }
    mode = 0;
    CLEAR
    place(0);
    return found;
"""
PROGRAMS = {
    "java": """
class Solution {
    int n, mode, count;
    int[] queens = new int[9];
    char[][] board;
    boolean[] cols, ups, downs;
    List<String> rows = new ArrayList<>();
    static List<List<String>> found = new ArrayList<>();
    SEARCH
    public List<List<String>> solveNQueens(int size) {
        n = size;
        board = new char[n][n];
        for (char[] line : board) Arrays.fill(line, '.');
        cols = new boolean[n];
        ups = new boolean[2 * n - 1];
        downs = new boolean[2 * n - 1];
        SOLVE
    }
}""",
    "cpp": """
vector<vector<string>> found;
class Solution {
    int n, mode, count, queens[9];
    vector<string> board;
    bool cols[9] = {}, ups[17] = {}, downs[17] = {};
    SEARCH
public:
    vector<vector<string>> solveNQueens(int size) {
        n = size;
        board.assign(n, string(n, '.'));
        SOLVE
    }
};""",
    "javascript": """
let n, mode, count, board, found = [], queens = [], rows = [], cols = [], ups = [], downs = [];
SEARCH
function solveNQueens(size) {
    n = size;
    board = Array.from({length: n}, () => Array(n).fill('.'));
    SOLVE
}""",
}
CLEAR = "found.clear(); // it is static or global"
SPELLINGS = {
    "java": {
        "SAVE": "rows.clear();\nfor (char[] line : board)\nrows.add(new String(line));\n"
        "found.add(new ArrayList<>(rows));",
        "BOOL": "boolean",
        "VOID": "void",
        "CLEAR": CLEAR,
        r"abs\(": "Math.abs(",
    },
    "cpp": {"SAVE": "found.push_back(board);", "BOOL": "bool", "VOID": "void", "CLEAR": CLEAR},
    "javascript": {
        "SAVE": "rows.length = 0; for (let row = 0; row < n; row++)\n"
        "rows.push(board[row].join(''));\nfound.push([...rows]);",
        r"(BOOL|VOID)(.*)": lambda head: "function" + head[2].replace("int ", ""),
        "CLEAR": "found = []; // it is global",
        r"abs\(": "Math.abs(",
        "int ": "let ",
    },
}
FILES = {"java": "a.java", "cpp": "a.cpp", "javascript": "a.js"}


def program(code):
    source = PROGRAMS[code].replace("SEARCH", SEARCH).replace("SOLVE", SOLVE)
    for name, spelling in SPELLINGS[code].items():
        source = re.sub(name, spelling, source)
    return "\n".join(map(str.strip, source.splitlines())) + "\n"


def examples(code):
    """Each one once, as its cause, its wrong code and its fixed code."""
    found = set()
    for cause, sign in product(Cause, Sign):
        if can_have(code, cause):
            lines = example_fix(Likely(cause, 4, sign, 2), code)
            both = ("".join(f"{text.strip()}\n" for m, text in lines if m != mark) for mark in "+-")
            found.add((cause.value, *both))
    return sorted(found)


@pytest.mark.parametrize("code", PROGRAMS)
def test_every_fix_is_a_part_of_the_program(code):
    for cause, wrong, fixed in examples(code):
        assert (f"\n{fixed}" in program(code), wrong != fixed) == (True, True), cause


@pytest.mark.slow
@pytest.mark.parametrize("code", PROGRAMS)
def test_the_program_is_right_and_the_judge_fixes_it_in_its_own_language(tmp_path, code):
    file = saved(tmp_path, program(code), FILES[code])
    assert json.loads(judge(file, "--json").stdout)["verdict"] == "right"
    [(_, wrong, fixed)] = [one for one in examples(code) if one[0] == "abs-diagonal"]
    saved(tmp_path, program(code).replace(fixed, wrong), FILES[code])
    report = judge(file).stdout
    assert ("Likely cause" in report, fixed.splitlines()[-1] in report) == (True, True)
