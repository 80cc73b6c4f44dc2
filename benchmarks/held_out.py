"""Programs that the diagnosis was not tuned on. A model wrote and labelled them.

If you ever tune it on one, move that one to tests/checking/students.py.
"""

from tests.checking.students import in_style

LEFT_TO_RIGHT = """\
class Solution:
    def isSafe(self, mat, row, col):
        n = len(mat)
        for j in range(col):
            if mat[row][j]:
                return False
        for i, j in zip(range(row, -1, -1), range(col, -1, -1)):
            if mat[i][j]:
                return False
        for i, j in zip(range(row, n), range(col, -1, -1)):
            if mat[i][j]:
                return False
        return True

    def fill(self, mat, col, ans):
        if col >= len(mat):
            ans.append(["".join("Q" if x else "." for x in r) for r in mat])
            return True
        for i in range(len(mat)):
            if self.isSafe(mat, i, col):
                mat[i][col] = 1
                self.fill(mat, col + 1, ans)
                mat[i][col] = 0
        return False

    def solveNQueens(self, n):
        ans = []
        self.fill([[0] * n for _ in range(n)], 0, ans)
        return ans
"""

PATH = """\
class Solution:
    def solveNQueens(self, n):
        def attacked(path, x):
            y = len(path)
            return any(x == q or abs(x - q) == y - i for i, q in enumerate(path))

        def dfs(path):
            if len(path) == n:
                paths.append(path.copy())
                return
            for x in range(n - 1, -1, -1):
                if not attacked(path, x):
                    path.append(x)
                    dfs(path)
                    path.pop()

        paths = []
        dfs([])
        return [["." * x + "Q" + "." * (n - x - 1) for x in p] for p in paths]
"""

MASKS = """\
class Solution:
    def solveNQueens(self, n):
        self.col = self.d1 = self.d2 = 0
        self.res = []
        self.rows = ["." * n] * n
        self.go(n, 0)
        return self.res

    def go(self, n, r):
        if r == n:
            self.res.append(list(self.rows))
            return
        for c in range(n):
            a, b, d = 1 << c, 1 << (r + c), 1 << (c - r + n)
            if self.col & a or self.d1 & b or self.d2 & d:
                continue
            self.col |= a; self.d1 |= b; self.d2 |= d
            self.rows[r] = format(a, f"0{n}b").replace("0", ".").replace("1", "Q")
            self.go(n, r + 1)
            self.rows[r] = "." * n
            self.col &= ~a; self.d1 &= ~b; self.d2 &= ~d
"""

RAYS = """\
class Solution:
    def totalNQueens(self, n):
        g = [[False] * n for _ in range(n)]

        def hit(r, c, dc):
            for k in range(1, r + 1):
                x = c + dc * k
                if 0 <= x < n and g[r - k][x]:
                    return True
            return False

        def count(r):
            if r == n:
                return 1
            total = 0
            for c in range(n):
                if not any(hit(r, c, dc) for dc in (-1, 0, 1)):
                    g[r][c] = True
                    total += count(r + 1)
                    g[r][c] = False
            return total

        return count(0)
"""

PERMUTATIONS = """\
class Solution:
    def solveNQueens(self, n):
        out = []
        for p in permutations(range(n)):
            if all(abs(p[i] - p[j]) != j - i for j in range(n) for i in range(j)):
                b = [["."] * n for _ in p]
                for i in range(n):
                    b[i][p[i]] = "Q"
                out.append(list(map("".join, b)))
        return out
"""

STACK = """\
def solveNQueens(n):
    answers = []
    stack = [((), frozenset(), frozenset())]
    while stack:
        placed, plus, minus = stack.pop()
        i = len(placed)
        if i == n:
            answers.append(["".join("Q" if j == k else "." for k in range(n)) for j in placed])
            continue
        for j in range(n):
            if j not in placed and i + j not in plus and j - i not in minus:
                stack.append(((*placed, j), plus | {i + j}, minus | {j - i}))
    return answers


class Solution:
    def solveNQueens(self, n):
        return solveNQueens(n)
"""

FLAGS = """\
class Solution:
    def totalNQueens(self, n):
        used, d, e = [0] * n, [0] * (2 * n - 1), [0] * (2 * n - 1)
        ways = 0

        def put(i):
            nonlocal ways
            if i == n:
                ways += 1
                return
            for j in range(n):
                if used[j] + d[i + j] + e[i - j] == 0:
                    used[j] = d[i + j] = e[i - j] = 1
                    put(i + 1)
                    used[j] = d[i + j] = e[i - j] = 0

        put(0)
        return ways
"""

HELD_OUT = [
    *in_style(
        "grid by column",
        LEFT_TO_RIGHT,
        ("no-column-test", "for j in range(col):", "for j in []:"),
        ("one-diagonal-only", "range(row, n)", "range(row, -1, -1)"),
        ("nearest-row-only", "range(col, -1, -1)", "range(col, max(col - 2, -1), -1)"),
        ("skips-a-row", "range(col)", "range(1, col)"),
        ("edge-off-by-one", "range(row, n)", "range(row, n - 1)"),
        ("edge-off-by-one", "range(row, -1, -1), range(col, -1, -1)",
         "range(row, 0, -1), range(col, 0, -1)"),
        ("tests-itself", "if self.isSafe", "mat[i][col] = 1\n            if self.isSafe"),
        ("no-undo", "mat[i][col] = 0", "mat[i][col] == 0"),
        ("shared-rows", "[[0] * n for _ in range(n)]", "n * [n * [0]]"),
        ("no-copy", '["".join("Q" if x else "." for x in r) for r in mat]', "mat"),
        ("stops-at-first", "self.fill(mat, col + 1, ans)",
         "if self.fill(mat, col + 1, ans): return True"),
        ("base-case", "col >= len(mat)", "col >= len(mat) - 1"),
        ("wrong-type", '"".join("Q" if x else "." for x in r)', "list(r)"),
    ),
    *in_style(
        "path from the right",
        PATH,
        ("no-column-test", "x == q or ", ""),
        ("one-diagonal-only", "abs(x - q)", "x - q"),
        ("nearest-row-only", "enumerate(path)", "list(enumerate(path))[-1:]"),
        ("skips-a-row", "enumerate(path)", "enumerate(path[:-1])"),
        ("skips-a-row", "enumerate(path)", "enumerate(path[1:], 1)"),
        ("tests-itself", "attacked(path, x):\n                    path",
         "attacked(path + [x], x):\n                    path"),
        ("no-undo", "path.pop()", "path.pop"),
        ("no-copy", "path.copy()", "path"),
        ("column-range", "n - 1, -1, -1", "n - 1, 0, -1"),
        ("base-case", "len(path) == n", "len(path) + 1 == n"),
        ("stale-state", "paths = []", "", "class", "paths = []\nclass"),
        ("wrong-type", '"." * x + "Q" + "." * (n - x - 1)', "x"),
    ),
    *in_style(
        "masks in fields",
        MASKS,
        ("no-column-test", "self.col & a or ", ""),
        ("one-diagonal-only", "self.d1 & b or ", ""),
        ("abs-diagonal", "(c - r + n)", "abs(c - r)"),
        ("merged-diagonals", "self.d2", "self.d1"),
        ("merged-diagonals", "(r + c)", "(r + c) % n"),
        ("no-undo", "; self.d2 &= ~d", ""),
        ("no-undo", "&= ~a", "|= a"),
        ("no-copy", "list(self.rows)", "self.rows"),
        ("stops-at-first", "if r == n:", "if self.res: return\n        if r == n:"),
        ("column-range", "c in range(n)", "c in range(1, n)"),
        ("base-case", "r == n", "r == n - 1"),
        ("stale-state", "self.res = []", "", "Solution:", "Solution:\n    res = []"),
    ),
    *in_style(
        "rays, count only",
        RAYS,
        ("no-column-test", "(-1, 0, 1)", "(-1, 1)"),
        ("one-diagonal-only", "(-1, 0, 1)", "(0, 1)"),
        ("nearest-row-only", "range(1, r + 1)", "range(1, (min(r, 1) if dc else r) + 1)"),
        ("skips-a-row", "range(1, r + 1)", "range(1, r)"),
        ("skips-a-row", "range(1, r + 1)", "range(2, r + 1)"),
        ("edge-off-by-one", "0 <= x < n", "0 < x < n"),
        ("edge-off-by-one", "0 <= x < n", "0 <= x < n - abs(dc)"),
        ("merged-diagonals", "0 <= x < n", "x < n"),
        ("no-undo", "g[r][c] = False", "pass"),
        ("shared-rows", "[[False] * n for _ in range(n)]", "[[False] * n] * n"),
        ("stops-at-first", "g[r][c] = False", "g[r][c] = False\n" + " " * 20 + "if total: break"),
    ),
    *in_style(
        "permutations",
        PERMUTATIONS,
        ("one-diagonal-only", "abs(p[i] - p[j])", "p[i] - p[j]"),
        ("nearest-row-only", "for j in range(n) for i in range(j)",
         "for i, j in pairwise(range(n))"),
        ("skips-a-row", "j in range(n)", "j in range(n - 1)"),
        ("tests-itself", "range(j)", "range(j + 1)"),
        ("shared-rows", '[["."] * n for _ in p]', '[["."] * n] * n'),
        ("wrong-type", 'list(map("".join, b))', "b"),
    ),
    *in_style(
        "stack",
        STACK,
        ("abs-diagonal", "j - i", "abs(j - i)"),
        ("merged-diagonals", "not in plus", "not in plus | minus", "not in minus",
         "not in minus | plus"),
        ("nearest-row-only", "plus | {i + j}, minus | {j - i}", "{i + j}, {j - i}"),
        ("stops-at-first", "continue", "break"),
        ("column-range", "j in range(n):", "j in range(n - 1):"),
        ("stale-state", "(n):\n    answers = []", "(n, answers=[]):"),
    ),
    *in_style(
        "flags, count only",
        FLAGS,
        ("abs-diagonal", "i - j", "abs(i - j)"),
        ("merged-diagonals", "e[", "d["),
        ("no-undo", "used[j] = d[i + j] = e[i - j] = 0", "used[j] = 0"),
        ("tests-itself", "if used", "used[j] = 1\n                if used"),
        ("column-range", "j in range(n)", "j in range(n - 1)"),
        ("base-case", "i == n", "i == n - 1"),
        ("stale-state", "        ways = 0\n", "", "nonlocal", "global", "class", "ways = 0\nclass"),
    ),
]  # fmt: skip
