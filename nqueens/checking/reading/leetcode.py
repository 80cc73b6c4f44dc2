"""A fast path for exactly LeetCode's list of boards, with one queen in each row.

It gives what the stages would give, and a test holds it to that.
"""

import re
from itertools import chain

from nqueens.checking.reading.model import Answer, Arrangement, Form, Reading
from nqueens.text.refusals import MOST

_ONE_BOARD = r'\[\s*+(?>"[Q.]++"\s*+(?:,\s*+|(?=\])))++\]'
_BOARD = re.compile(_ONE_BOARD)
_LIST_OF_BOARDS = re.compile(rf"\s*+(\[\s*+{_ONE_BOARD}(?>\s*+,\s*+{_ONE_BOARD})*+\s*+\])\s*+")


def read_leetcode(text: str, n: int | None) -> Answer | None:
    """None if the text is anything else."""
    is_too_large = text.count("[") > MOST["boards"] or text.count('"') > 2 * MOST["rows"]
    if is_too_large or not (whole := _LIST_OF_BOARDS.fullmatch(text)):
        return None
    found = list(_BOARD.finditer(text))
    boards = [board[0].split('"')[1::2] for board in found]
    n = n or len(boards[0])
    rows = set(chain.from_iterable(boards))
    is_square = {*map(len, boards), *map(len, rows)} == {n}
    if not is_square or any(row.count("Q") != 1 for row in rows):
        return None

    arrangements, spans = [], []
    line, position = 1, 0
    for board, its_rows in zip(found, boards, strict=True):
        line += text.count("\n", position, board.start())
        position = board.start()
        spans.append((line, line + board[0].count("\n")))
        columns = tuple(row.index("Q") for row in its_rows)
        arrangements.append(Arrangement(line, range(n), columns))
    first_line = 1 + text.count("\n", 0, whole.start(1))
    outer_list = first_line, first_line + whole[1].count("\n")
    reading = Reading(n, arrangements, Form("grids", queens="Q"), is_list=True)
    return Answer([reading], boards=spans, lists=[outer_list], stated=set(), ignored=[])
