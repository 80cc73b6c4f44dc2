"""Call a program's LeetCode method through its driver, and read what it returns.

Every n runs in one process. A value of the wrong type or shape is read too, to find its bug.
"""

import json
from contextlib import suppress
from tempfile import NamedTemporaryFile
from typing import IO, Any, NamedTuple

from nqueens import limits
from nqueens.board import Square
from nqueens.checking.reading.model import Arrangement, Reading
from nqueens.errors import InputError
from nqueens.judging import languages, printing
from nqueens.judging.model import Attempt, Failure, FailureKind
from nqueens.judging.process import Process, too_long
from nqueens.judging.source_file import SourceFile
from nqueens.text import split_rows

_QUEENS = "Q", "q", "1", "♛", "♕", 1
_WITHOUT_SOLUTIONS = 2, 3
_LONGEST_SHOWN = 100
_LOAD_SECONDS = 5  # however short the time for each n is


def total(value: Any, n: int) -> Attempt:
    if isinstance(value, list):
        stated = len(value)
    elif isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        stated = int(value)
    else:
        raise _no_answer(value)
    wrong_type = type(value) is not int
    reading = Reading(n, [], stated_total=stated, only_total=True, wrong_type=wrong_type)
    why = f"It returns {_shown(value)}, but the total must be an int."
    return Attempt.of(reading, why if wrong_type else "")


def boards(value: Any, n: int) -> Attempt:
    if n in _WITHOUT_SOLUTIONS and value in (None, False):
        why = f"It returns {_shown(value)}, but with no solution the answer must be []."
        return Attempt.of(Reading(n, [], is_list=True, wrong_type=True), why)
    if not isinstance(value, list):
        raise _no_answer(value)
    found = value
    if value and all(isinstance(item, str) for item in value):
        found = _cut_into_boards(value, n)
    if not all(isinstance(board, list) for board in found):
        raise _no_answer(value)

    arrangements = [
        Arrangement.of(number, _queens(board, n))
        for number, board in enumerate(found, 1)
        if not _is_smaller(board, n)
    ]
    wrong_type = not all(isinstance(board, list) and all(map(_is_row, board)) for board in value)
    misshapen = (
        f"Board {number:,} is {_shown(board)}. A board must be a list of n strings, "
        f'each of n characters "Q" or ".", and n is {n}.'
        for number, board in enumerate(value, 1)
        if not _is_board(board, n)
    )
    smaller = len(found) - len(arrangements)
    reading = Reading(n, arrangements, is_list=True, wrong_type=wrong_type, other_sizes=smaller)
    return Attempt.of(reading, next(misshapen, ""))


def in_any_form(value: Any, n: int) -> Attempt:
    """A function that isn't meant for LeetCode may return whatever Check can read."""
    if type(value) is int:
        return total(value, n)
    if n in _WITHOUT_SOLUTIONS and not value:
        return boards([], n)
    if isinstance(value, list) and not all(_is_board(board, n) for board in value):
        with suppress(InputError):
            return printing.read(json.dumps(value, ensure_ascii=False), n)[0]
    return boards(value, n)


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


def _cut_into_boards(strings: list[str], n: int) -> list[list[str]]:
    """Rows without their boards' brackets, or each board as one string."""
    squares = "".join("".join(strings).split())
    rows = [squares[start : start + n] for start in range(0, len(squares), n)]
    return [rows[start : start + n] for start in range(0, len(rows), n)]


def _is_row(row: Any) -> bool:
    return isinstance(row, str) and not row.strip(".Q")


def _is_board(board: Any, n: int) -> bool:
    if not isinstance(board, list) or len(board) != n:
        return False
    return all(_is_row(row) and len(row) == n for row in board)


def _is_smaller(board: list[Any], n: int) -> bool:
    """Whether it is a whole board for an earlier n."""
    size = len(board)
    return 0 < size < n and all(isinstance(row, str | list) and len(row) == size for row in board)


def _queens(board: list[Any], n: int) -> list[Square]:
    if all(type(row) is int for row in board):  # a column for each row
        first = int(n in board)
        return [(row, column - first) for row, column in enumerate(board) if first <= column <= n]
    if board and n != 2 and all(_is_square(item, n) for item in board):
        return [(row, column) for row, column in board]
    if len(board) == n * n > n and all(isinstance(row, str) and len(row) == 1 for row in board):
        board = _cut_into_boards(board, n)[0]
    return [
        (row, column)
        for row, cells in enumerate(board)
        for column, cell in enumerate(_cells(cells)[:n])
        if cell in _QUEENS
    ]


def _is_square(item: Any, n: int) -> bool:
    return isinstance(item, list) and len(item) == 2 and all(x in range(n) for x in item)


def _cells(row: Any) -> list[Any]:
    if isinstance(row, str):
        return [cell for found in split_rows(f'"{row}"') for cell in found.cells]
    if isinstance(row, list):
        return row
    return []


class Callee(NamedTuple):
    owner: str  # its class, if it has one
    name: str

    @property
    def counts(self) -> bool:
        return self.name.startswith("total")

    @property
    def in_solution(self) -> bool:
        return self.owner.startswith("Solution")

    @property
    def is_leetcode_s(self) -> bool:
        """Rather than a function of some script, which happens to share the name."""
        return self.in_solution or not (self.owner or "_" in self.name)


class Caller:
    """The driver starts when it is first needed, and again after a failure or `close`."""

    def __init__(self, program: SourceFile) -> None:
        self._program = program
        self._replies: IO[bytes] | None = None
        self._process: Process | None = None
        self._reply = b""

    def find_methods(self) -> tuple[list[Callee], str]:
        """At most one for each of the two problems, and any error in the top-level code."""
        if not languages.MAY_HAVE_METHOD.search(self._program.source):
            return [], ""
        try:
            greeting = self._ask("")
        except Failure:  # running it as a whole will show why
            return [], ""
        offered = [Callee(*key.split(".")) for key in greeting["methods"]]
        offered = [one for one in offered if one.in_solution] or offered
        offered.sort(key=lambda one: (one.owner != "Solution", not one.is_leetcode_s, one))
        best = {one.counts: one for one in reversed(offered)}
        return [best[counts] for counts in sorted(best)], greeting.get("stopped", "")

    def attempt(self, method: Callee, n: int, *, any_form: bool) -> Attempt:
        if not self._process:
            self._ask("")
        value = self._ask(f"{method.owner}.{method.name} {n}\n").get("value")
        if method.counts:
            return total(value, n)
        return in_any_form(value, n) if any_form else boards(value, n)

    def close(self) -> None:
        if self._process:
            self._process.end()
            self._process = None
        if self._replies:
            self._replies.close()

    def _ask(self, request: str) -> Any:
        if not self._process:
            self._replies = NamedTemporaryFile(dir=self._program.scratch, delete=False)  # noqa: SIM115
            self._process = self._program.start_driver(self._replies.name)
        self._reply = b""
        self._process.send(request.encode())
        try:
            self._process.wait(self._has_reply, 0 if request else _LOAD_SECONDS)
            if not self._has_reply():
                self._process.end()
                raise self._process.crash()
        except Failure as failure:
            self.close()
            raise self._program.explained(failure) from None
        return json.loads(self._reply)

    def _has_reply(self) -> bool:
        if self._replies:
            self._reply += self._replies.read(limits.ANSWER_BYTES + 1)
        if len(self._reply) > limits.ANSWER_BYTES:
            raise too_long()
        return self._reply.endswith(b"\n")
