"""Read the value that a LeetCode method returned.

Grids are read here, since their wrong shapes show their bugs. The rest goes to Check's reader.
"""

import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from nqueens.checking.reading.model import Arrangement, Reading
from nqueens.errors import InputError
from nqueens.judging import printing
from nqueens.judging.model import WITHOUT_SOLUTIONS, Attempt, Failure, FailureKind

_LONGEST_SHOWN = 100
_CELLS = {"Q": "Q", "1": "Q", ".": ".", "0": "."}
_STRING_OR_WORD = re.compile(r'"(?:\\.|[^"\\])*"|null|true|false')


class Spelling(NamedTuple):
    """How a language writes JSON's three words."""

    null: str = "null"
    true: str = "true"
    false: str = "false"

    def show(self, value: Any) -> str:
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        if len(text) > _LONGEST_SHOWN:
            text = text[:_LONGEST_SHOWN] + "…"
        return _STRING_OR_WORD.sub(lambda found: self._asdict().get(found[0], found[0]), text)


PYTHON = Spelling("None", "True", "False")


def total(value: Any, n: int, spelling: Spelling = PYTHON) -> Attempt:
    returned = spelling.show(value)
    if type(value) is int:
        return replace(Attempt.of_total(n, value), returned=returned)
    if isinstance(value, list):
        stated = len(value)
    elif isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        stated = int(value)
    else:
        raise _no_answer(value, spelling, "the total, as an integer")
    reading = Reading(n, [], stated_total=stated, only_total=True, wrong_type=True)
    return Attempt.of(reading, returned=returned, misshapen="The total must be an integer.")


def boards(value: Any, n: int, spelling: Spelling = PYTHON) -> Attempt:
    """Boards of a wrong type or shape are wrong, but they are read too, to find their bug."""
    returned = spelling.show(value)
    if n in WITHOUT_SOLUTIONS and value in (None, False):
        reading = Reading(n, [], is_list=True, wrong_type=True)
        return Attempt.of(reading, returned=returned, misshapen="It must return an empty list.")
    if not isinstance(value, list):
        raise _no_answer(value, spelling, "a list of boards")
    grids = [_with_cells_joined(_in_rows(board, n), n) for board in value]
    if all(map(_has_leetcode_s_type, grids)):
        reading = replace(_as_grids(grids, n), wrong_type=grids != value)
    elif attempt := _by_check_s_reader(value, n):
        reading = replace(attempt.report.reading, wrong_type=True)
    else:
        raise _no_answer(value, spelling, 'a list of boards, each a list of strings such as ".Q.."')
    return Attempt.of(reading, returned=returned, misshapen=_first_misshapen(value, n, spelling))


def in_any_form(value: Any, n: int, spelling: Spelling = PYTHON) -> Attempt:
    """A function that isn't meant for LeetCode may return whatever Check can read."""
    if type(value) is int:
        return total(value, n, spelling)
    if n in WITHOUT_SOLUTIONS and not value:
        return boards([], n, spelling)
    is_leetcode_s = not isinstance(value, list) or not _first_misshapen(value, n, spelling)
    if not is_leetcode_s and (attempt := _by_check_s_reader(value, n)):
        return replace(attempt, returned=spelling.show(value))
    return boards(value, n, spelling)


def _has_leetcode_s_type(board: Any) -> bool:
    """Whether it is a list of strings of "Q" and ".", of any lengths."""
    if not isinstance(board, list):
        return False
    return all(isinstance(row, str) and not row.strip(".Q") for row in board)


def _is_square(board: list[str], size: int) -> bool:
    return len(board) == size and all(len(row) == size for row in board)


def _as_grids(value: list[list[str]], n: int) -> Reading:
    arrangements = []
    for number, board in enumerate(value, 1):
        is_for_an_earlier_n = 0 < len(board) < n and _is_square(board, len(board))
        if not is_for_an_earlier_n:
            queens = [
                (row, column)
                for row, cells in enumerate(board)
                for column, cell in enumerate(cells[:n])
                if cell == "Q"
            ]
            arrangements.append(Arrangement.of(number, queens))
    return Reading(n, arrangements, is_list=True, other_sizes=len(value) - len(arrangements))


def _by_check_s_reader(value: list[Any], n: int) -> Attempt | None:
    text = json.dumps([_in_rows(item, n) for item in value], ensure_ascii=False)
    with suppress(InputError):
        attempt = printing.read(text, n)[0]
        if not attempt.report.reading.only_total:
            return attempt
    return None


def _in_rows(board: Any, n: int) -> Any:
    """A flat list of n × n cells, cut into rows. Anything else stays as it is."""
    if n == 1 or not isinstance(board, list) or len(board) != n * n:
        return board
    if any(isinstance(cell, list) or len(str(cell)) > 1 for cell in board):
        return board
    return [board[start : start + n] for start in range(0, n * n, n)]


def _with_cells_joined(board: Any, n: int) -> Any:
    """A grid of single cells, as rows of "Q" and ".". A board saved without a copy is often one."""
    if not isinstance(board, list):
        return board
    if not all(isinstance(row, list) and len(row) == n for row in board):
        return board
    return ["".join(_CELLS.get(str(cell), "?") for cell in row) for row in board]


def _first_misshapen(value: list[Any], n: int, spelling: Spelling) -> str:
    for number, board in enumerate(value, 1):
        if not _has_leetcode_s_type(board):
            rule = 'a board must be a list of strings such as ".Q.."'
        elif not _is_square(board, n):
            rule = f"a board must be {n} × {n}"
        else:
            continue
        return f"Board {number:,} is {spelling.show(board)}, but {rule}."
    return ""


def _no_answer(value: Any, spelling: Spelling, wanted: str) -> Failure:
    reason = f"Your method returned {spelling.show(value)}. It must return {wanted}."
    if value is None:
        return Failure(FailureKind.RETURNED_NONE, f"{reason} What it prints doesn't count.")
    return Failure(FailureKind.NOT_AN_ANSWER, reason)
