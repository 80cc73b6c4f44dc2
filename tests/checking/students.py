"""LeetCode solutions in several styles, and the edits that give each of them a usual bug.

A model wrote and labelled them. The diagnosis was tuned with these in view.
"""

from typing import NamedTuple


class Student(NamedTuple):
    style: str
    cause: str | None  # None for a right program
    source: str


def in_style(style, source, *edits):
    """The right program, and a buggy one for each `(cause, old, new, old, new, ...)`."""
    students = [Student(style, None, source)]
    for cause, *texts in edits:
        edited = source
        for old, new in zip(texts[::2], texts[1::2], strict=True):
            assert old in edited, (style, cause, old)
            edited = edited.replace(old, new)
        students.append(Student(style, cause, edited))
    return students


GRID = """\
class Solution:
    def solveNQueens(self, n: int) -> List[List[str]]:
        board = [["."] * n for _ in range(n)]
        found = []

        def safe(row, col):
            for r in range(row):
                if board[r][col] == "Q":
                    return False
            r, c = row - 1, col - 1
            while r >= 0 and c >= 0:
                if board[r][c] == "Q":
                    return False
                r, c = r - 1, c - 1
            r, c = row - 1, col + 1
            while r >= 0 and c < n:
                if board[r][c] == "Q":
                    return False
                r, c = r - 1, c + 1
            return True

        def place(row):
            if row == n:
                found.append(["".join(r) for r in board])
                return
            for col in range(n):
                if safe(row, col):
                    board[row][col] = "Q"
                    place(row + 1)
                    board[row][col] = "."

        place(0)
        return found
"""

SETS = """\
class Solution:
    def solveNQueens(self, n):
        board = [["."] * n for _ in range(n)]
        found = []
        cols = set()
        ups, downs = set(), set()

        def place(row):
            if row == n:
                found.append(["".join(r) for r in board])
                return
            for col in range(n):
                up = row + col
                down = row - col + n - 1  # 2n - 1 values
                if col in cols or up in ups or down in downs:
                    continue
                board[row][col] = "Q"
                cols.add(col)
                ups.add(up)
                downs.add(down)
                place(row + 1)
                cols.remove(col)
                ups.remove(up)
                downs.remove(down)
                board[row][col] = "."

        place(0)
        return found
"""

COLUMNS = """\
class Solution:
    def solveNQueens(self, n):
        self.found = []
        queens = [-1] * n

        def safe(row, col):
            queens[row] = col
            for r in range(row):
                if queens[r] == col:
                    return False
                if abs(queens[r] - col) == row - r:
                    return False
            return True

        def place(row):
            if row == n:
                self.found.append(["".join(".Q"[c == q] for c in range(n)) for q in queens])
                return
            for col in range(n):
                if safe(row, col):
                    place(row + 1)

        place(0)
        return self.found
"""

ARRAYS_BY_COLUMN = """\
class Solution:
    def solveNQueens(self, n):
        grid = [["."] * n for _ in range(n)]
        out = []
        rows, sums, gaps = [False] * n, [False] * (2 * n), [False] * (2 * n)

        def go(x):
            if x == n:
                out.append(["".join(line) for line in grid])
                return
            for y in range(n):
                gap = n - 1 + x - y
                if not (rows[y] or sums[x + y] or gaps[gap]):
                    grid[y][x] = "Q"
                    rows[y] = sums[x + y] = gaps[gap] = True
                    go(x + 1)
                    rows[y] = sums[x + y] = gaps[gap] = False
                    grid[y][x] = "."

        go(0)
        return out
"""

BITMASKS = """\
class Solution:
    def totalNQueens(self, n):
        self.count = 0
        full = (1 << n) - 1

        def go(row, cols, left, right):
            if row == n:
                self.count += 1
                return
            free = full & ~(cols | left | right)
            while free:
                bit = free & -free
                free ^= bit
                go(row + 1, cols | bit, (left | bit) << 1, (right | bit) >> 1)

        go(0, 0, 0, 0)
        return self.count
"""

MASK_BOARDS = """\
class Solution:
    def solveNQueens(self, n):
        def go(rows, cols, ld, rd):
            if len(rows) == n:
                yield rows
            for c in range(n):
                if not (cols | ld | rd) & (b := 1 << c):
                    row = "." * c + "Q" + "." * (n - 1 - c)
                    yield from go([*rows, row], cols | b, (ld | b) << 1, (rd | b) >> 1)

        return list(go([], 0, 0, 0))
"""

# It compares where it should assign, so its boards stay empty.
EQUALS_FOR_ASSIGNMENT = """\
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
            self.rows[r] == format(a, f"0{n}b").replace("0", ".").replace("1", "Q")
            self.go(n, r + 1)
            self.rows[r] = "." * n
            self.col &= ~a; self.d1 &= ~b; self.d2 &= ~d
"""

JOINED = '["".join(r) for r in board]'
FROM_THE_RIGHT = "for col in range(n)", "for col in reversed(range(n))"
SHARED = '[["."] * n for _ in range(n)]', '[["."] * n] * n'
LIFT = 'board[row][col] = "."'
SELF_TEST = "if safe(row, col):", f'board[row][col] = "Q"\n{" " * 16}if safe(row, col):'

STUDENTS = [
    *in_style(
        "grid",
        GRID,
        ("no-column-test", "for r in range(row)", "for r in ()"),
        ("one-diagonal-only", "r >= 0 and c < n", "False"),
        ("one-diagonal-only", "r >= 0 and c >= 0", "False", *FROM_THE_RIGHT),
        ("nearest-row-only", "while r", "if r"),
        ("skips-a-row", "range(row)", "range(row - 1, 0, -1)"),
        ("skips-a-row", "range(row)", "range(row - 1)"),
        ("tests-itself", "range(row)", "range(n)", *SELF_TEST),
        ("edge-off-by-one", "c >= 0", "c > 0"),
        ("edge-off-by-one", "c < n", "c < n - 1"),
        ("edge-off-by-one", "r >= 0", "r > 0"),
        ("edge-off-by-one", "r >= 0 and c >= 0", "r > 0 and c > 0"),
        ("merged-diagonals", "r >= 0 and c >= 0", "r >= 0"),
        ("no-undo", LIFT, "pass"),
        ("no-undo", LIFT, "pass", *FROM_THE_RIGHT),
        ("shared-rows", *SHARED),
        ("no-copy", JOINED, "board"),
        ("stops-at-first", LIFT, f"if found: return\n{' ' * 20}{LIFT}"),
        ("column-range", "col in range(n)", "col in range(n - 1)"),
        ("base-case", "row == n", "row == n - 1"),
        ("never-steps-back", LIFT, f"{LIFT}\n{' ' * 20}if row: break"),
        ("stale-state", "n: int)", "n: int, found=[])", "found = []", ""),
        ("wrong-type", JOINED, "deepcopy(board)"),
    ),
    *in_style(
        "sets",
        SETS,
        ("no-column-test", "col in cols or ", "", "remove", "discard"),
        ("abs-diagonal", "row - col + n - 1", "abs(row - col)"),
        ("merged-diagonals", "ups, downs = set(), set()", "ups = downs = set()",
         "remove", "discard"),
        ("no-undo", LIFT, "pass"),
        ("no-undo", "ups.remove(up)", "pass"),
        ("no-undo", "cols.remove(col)", "pass"),
        ("shared-rows", *SHARED),
        ("no-copy", JOINED, "board[:]"),
        ("stops-at-first", "return found", "return found[:1]", *FROM_THE_RIGHT),
    ),
    *in_style(
        "columns",
        COLUMNS,
        ("no-column-test", "queens[r] == col", "False"),
        ("one-diagonal-only", "abs(queens[r] - col)", "queens[r] - col"),
        ("nearest-row-only", "abs(queens[r] - col) == row - r", "abs(queens[row - 1] - col) == 1"),
        ("skips-a-row", "range(row)", "range(1, row)"),
        ("skips-a-row", "range(row)", "range(row - 1)"),
        ("tests-itself", "range(row)", "range(row + 1)"),
        ("abs-diagonal", "abs(queens[r] - col) == row - r",
         "abs(r - queens[r]) == abs(row - col) or r + queens[r] == row + col"),
        ("column-range", "col in range(n)", "col in range(1, n)"),
        ("base-case", "row == n", "row == n - 1"),
        ("base-case", "row == n", "row == n - 1", "[-1]", "[0]"),
        ("stale-state", "self.found = []", "", "Solution:", "Solution:\n    found = []"),
        ("wrong-type", '["".join(".Q"[c == q] for c in range(n)) for q in queens]', "queens[:]"),
    ),
    *in_style(
        "arrays by column",
        ARRAYS_BY_COLUMN,
        ("no-column-test", "rows[y] or ", ""),
        ("one-diagonal-only", " or gaps[gap]", ""),
        ("abs-diagonal", "n - 1 + x - y", "abs(x - y)"),
        ("merged-diagonals", "n - 1 + x - y", "(x - y) % n"),
        ("no-undo", "gaps[gap] = False", "False"),
        ("shared-rows", *SHARED),
        ("base-case", "x == n", "x == n - 1"),
    ),
    *in_style(
        "bitmask boards",
        MASK_BOARDS,
        ("mask-shift", "(rd | b) >> 1", "rd >> 1 | b"),
    ),
    *in_style(
        "bitmask count",
        BITMASKS,
        ("no-column-test", "cols | left", "left"),
        ("one-diagonal-only", "left | right)", "left)"),
        ("nearest-row-only", "(left | bit)", "bit", "(right | bit)", "bit"),
        ("edge-off-by-one", "(right | bit) >> 1", "(right | bit & ~(1 << n - 1)) >> 1"),
        ("stops-at-first", "while free", "while free and not self.count"),
        ("mask-shift", "(left | bit) << 1", "left << 1 | bit",
         "(right | bit) >> 1", "right >> 1 | bit"),
        ("never-steps-back", "free ^= bit", "free = 0 if row else free ^ bit"),
        ("column-range", "(1 << n) - 1", "(1 << n - 1) - 1"),
        ("base-case", "row == n", "row == n - 1"),
        ("stale-state", "self.count = 0", "", "self.count", "Solution.count",
         "Solution:", "Solution:\n    count = 0"),
    ),
]  # fmt: skip
