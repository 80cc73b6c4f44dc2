"""Chooses the lines for “What was read”, which shows how Check understood each one."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

LineRole: TypeAlias = Literal[
    "board", "stated", "trace", "ignored", "problem", "doubt", "left-out", "plain"
]

_ALL_UP_TO = 120  # lines
_MOST_LINES = 240
_LONGEST_LINE = 400
_AT_EACH_END = 6


class ShownLine(NamedTuple):
    number: int
    text: str
    role: LineRole
    left_out_before: int  # lines


def shown_lines(
    text: str, marks: Iterable[tuple[LineRole, Iterable[int]]]
) -> tuple[list[ShownLine], int]:
    """The lines to show, and how many follow the last. `marks` has the lines for each role."""
    lines = text.rstrip().split("\n")
    roles: list[LineRole] = ["plain"] * (len(lines) + 1)  # there is no line 0
    for role, numbers in marks:
        for number in numbers:
            if number <= len(lines):
                roles[number] = role
    shown, last = [], 0
    for number in _chosen(roles):
        line = lines[number - 1]
        role = roles[number] if line.strip() else "plain"
        line = line[:_LONGEST_LINE] + "…" if len(line) > _LONGEST_LINE else line
        shown.append(ShownLine(number, line, role, number - last - 1))
        last = number
    return shown, len(lines) - last


def _chosen(roles: list[LineRole]) -> list[int]:
    """All the lines of a short text. Of a long one, the problems, the ends and each change."""
    numbers = range(1, len(roles))
    if len(numbers) <= _ALL_UP_TO:
        return list(numbers)
    chosen = {*numbers[:_AT_EACH_END], *numbers[-_AT_EACH_END:]}
    for wanted in "problem", "doubt", "left-out", "stated", "ignored":
        most = _MOST_LINES if wanted in ("problem", "doubt") else _ALL_UP_TO
        for number in _around(roles, wanted):
            if len(chosen) >= most:
                break
            chosen.add(number)
    return sorted(chosen)


def _around(roles: list[LineRole], wanted: str) -> Iterator[int]:
    start = 0
    for role, same in groupby(roles):
        length = len(list(same))
        if role == wanted:
            yield from range(max(start - 2, 1), min(start + min(length, 20) + 2, len(roles)))
        start += length
