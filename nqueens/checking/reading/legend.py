"""Work out which mark is the queen in a text's drawings, and which tokens are their rows."""

import re
from collections import Counter
from functools import cache
from itertools import groupby

from nqueens.text.rows import BLANK, QUEENS
from nqueens.text.tokens import AnyToken, Cells, Digits, Marks, Numbers, Token, Values

_NEVER_QUEENS = {BLANK, *".-_0·□⬜=~:"}
_RULE = re.compile(r"[-+=:_~^─-╿]*")


def is_rule(row: Cells) -> bool:
    """Whether it may be a border or a dividing line, such as `+---+` or `*****`."""
    return len(set(row)) == 1 or bool(_RULE.fullmatch("".join(row)))


class Legend:
    """What the marks in these tokens mean."""

    def __init__(self, tokens: list[Token[Marks]]) -> None:
        times = Counter(token.content.cells for token in tokens)
        self.queens = _usual_queens(times) or _likeliest_queen(times)
        self.is_sure = bool(self.queens & QUEENS)  # that these marks are more than decoration
        self._queen_rows = set(filter(self._has_a_queen, times))
        self._marks = {".", "0"}.union(*self._queen_rows)
        self._widths = set(map(len, self._queen_rows))
        with_queens = (token for token in tokens if token.content.cells in self._queen_rows)
        self._is_boxed = any("|" in token.text for token in with_queens)
        self.columns_in = cache(self._columns_in)

    def _has_a_queen(self, row: Cells) -> bool:
        if not self.is_sure and len(row) > 1 and row[0] != "1" and is_rule(row):
            return False  # even if * is the queen, ***** is a rule
        return not self.queens.isdisjoint(row)

    def _columns_in(self, row: Cells) -> list[int]:
        """Those that hold a queen."""
        return [column for column, mark in enumerate(row) if mark in self.queens]

    def is_row(self, token: Token[Marks]) -> bool:
        """A row has a queen, or else it looks like the rows that have one."""
        row = token.content.cells
        if row in self._queen_rows:
            return True
        if token.depth and token.content.is_string and len(row) > 1:
            return set(row) <= self._marks | {"-"}
        if ("|" in token.text) != self._is_boxed:  # such as the top of the box
            return False
        if self._widths:
            is_as_wide = len(row) in self._widths
        else:
            is_as_wide = len(row) > 2 and row[0] in ".0"
        # One strange mark may be a label at its side, or a mistake that should be named.
        strange_marks = len(set(row) - self._marks)
        return is_as_wide and strange_marks <= (0 if is_rule(row) else 1)


def _usual_queens(times: Counter[Cells]) -> frozenset[str]:
    """The marks such as Q and ♛ that stand in a row. Among many other letters, q is a letter."""
    queens: set[str] = set()
    for row in times:
        if len(row) > 1:
            queens |= QUEENS.intersection(row) - ({"q"} if len(set(row)) > 3 else set())
    return frozenset(queens)


def _likeliest_queen(times: Counter[Cells]) -> frozenset[str]:
    """The mark that most rows have exactly once."""
    votes: Counter[str] = Counter()
    for row, count in times.items():
        for mark, in_row in Counter(row).items():
            is_once = in_row == 1 or (mark == "1" and in_row < len(row))
            if is_once and len(mark) == 1 and mark not in _NEVER_QUEENS:
                votes[mark] += count
    return frozenset(mark for mark, _count in votes.most_common(1))


def matrix_rows(tokens: list[AnyToken]) -> list[Token[Marks]]:
    """Numbers such as `0 1 0 0`, as marks, if enough of one length follow each other.

    Otherwise they are lists of columns.
    """
    as_marks = cache(_as_marks)
    rows = []
    widths = []  # of each list of numbers, or 0 if it is no row
    for token in tokens:
        content = token.content
        if isinstance(content, Numbers | Digits) and len(content.values) > 2:
            cells = as_marks(content.values)
            widths.append(len(cells))
            if cells:
                is_string = isinstance(content, Digits)
                rows.append(token.holding(Marks(content.text, cells, is_string, content.lane)))
    drawn = {width for width, streak in groupby(widths) if len(list(streak)) >= width - 1}
    return [row for row in rows if len(row.content.cells) in drawn]


def _as_marks(values: Values) -> Cells:
    """With 1 for a queen and 0 for an empty square. Nothing, if the numbers are too varied."""
    empty = min(values)
    if empty in (-1, 0, 1) and values.count(empty) == len(values) - 1:
        return tuple("0" if value == empty else "1" for value in values)
    others = len(values) - values.count(0)
    is_mostly_zero = others < 4 and len(values) > others + 2  # it may have a rank at each side
    if is_mostly_zero or set(values) <= {0, 1}:
        return tuple(map(str, values))
    return ()
