"""Read the value that a LeetCode method returned.

A value in LeetCode's own type is read here. Any other goes to Check's reader, as JSON.
"""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from nqueens.checking.reading.model import Arrangement, Reading
from nqueens.errors import InputError
from nqueens.judging import printing
from nqueens.judging.model import WITHOUT_SOLUTIONS, Attempt, Failure, FailureKind

_LONGEST_SHOWN = 100


def total(value: Any, n: int) -> Attempt:
    if type(value) is int:
        return Attempt.of_total(n, value)
    if isinstance(value, list):
        stated = len(value)
    elif isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        stated = int(value)
    else:
        raise _no_answer(value)
    reading = Reading(n, [], stated_total=stated, only_total=True, wrong_type=True)
    return Attempt.of(reading, f"It returns {_shown(value)}, but the total must be an int.")


def boards(value: Any, n: int) -> Attempt:
    """Boards of a wrong type or shape are wrong, but they are read too, to find their bug."""
    if n in WITHOUT_SOLUTIONS and value in (None, False):
        why = f"It returns {_shown(value)}, but with no solution the answer must be []."
        return Attempt.of(Reading(n, [], is_list=True, wrong_type=True), why)
    if not isinstance(value, list):
        raise _no_answer(value)
    if all(map(_has_leetcode_s_type, value)):
        return Attempt.of(_as_grids(value, n), _first_misshapen(value, n))
    if attempt := _by_check_s_reader(value, n):
        reading = replace(attempt.report.reading, wrong_type=True)
        return Attempt.of(reading, _first_misshapen(value, n))
    raise _no_answer(value)


def in_any_form(value: Any, n: int) -> Attempt:
    """A function that isn't meant for LeetCode may return whatever Check can read."""
    if type(value) is int:
        return total(value, n)
    if n in WITHOUT_SOLUTIONS and not value:
        return boards([], n)
    if isinstance(value, list) and _first_misshapen(value, n):
        return _by_check_s_reader(value, n) or boards(value, n)
    return boards(value, n)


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
                for row, cells in enumerate(_in_rows(board, n))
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


def _first_misshapen(value: list[Any], n: int) -> str:
    for number, board in enumerate(value, 1):
        if not (_has_leetcode_s_type(board) and _is_square(board, n)):
            return (
                f"Board {number:,} is {_shown(board)}. A board must be a list of n strings, "
                f'each of n characters "Q" or ".", and n is {n}.'
            )
    return ""


def _no_answer(value: Any) -> Failure:
    if value is None:
        reason = "It returns None, or null. Is a return missing, or does it only print its answer?"
        return Failure(FailureKind.RETURNED_NONE, reason)
    reason = f"It returns {_shown(value)}, which is not the type that LeetCode asks for."
    return Failure(FailureKind.NOT_AN_ANSWER, reason)


def _shown(value: Any) -> str:
    text = repr(value) if value in (None, True, False) else json.dumps(value, ensure_ascii=False)
    if len(text) > _LONGEST_SHOWN:
        return text[:_LONGEST_SHOWN] + "…"
    return text
