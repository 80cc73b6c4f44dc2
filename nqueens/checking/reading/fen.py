"""Boards in chess's FEN, such as `1Q2/3Q/Q3/2Q1 w - - 0 1`."""

import re
from functools import cache

from nqueens.checking.reading.model import Position, Reading, check_amount, common_size, unreadable
from nqueens.notation import counted, quoted

_PLACEMENT = re.compile(r"(?<![\w/])(?:\w++(?:/\w++)++|[Qq](?= [wb] -))")
_RANK = re.compile(r"(?:[Qq]|[1-9]\d{0,6}+(?!\d))++")
_SIGN = re.compile(r"\d[Qq]\d{0,7}/|/[Qq]\d|\w [wb] [-KQkq]{1,4} -|\b\d(?:/\d){3}")


def read(text: str, n: int | None, skipped: set[int]) -> Reading | None:
    """None if the text isn't FEN."""
    if not (("/" in text or " -" in text) and _SIGN.search(text)):
        return None
    boards: list[tuple[int, list[str]]] = []
    ranks = 0
    for line, content in enumerate(text.split("\n"), 1):
        found = _PLACEMENT.findall(content)
        # A date or a path has slashes too.
        found = [one for one in found if "q" in one.lower() or one.count("/") > 2]
        ranks += sum(one.count("/") + 1 for one in found)
        check_amount(len(boards) + len(found), ranks)
        boards += [(line, one.split("/")) for one in found]
        if not found and content.strip(' \t[],"'):
            skipped.add(line)
    if not boards:
        return None
    check_amount(0, text.count("Q") + text.count("q"))
    sizes, lines = [len(ranks) for _, ranks in boards], [line for line, _ in boards]
    n = common_size(sizes, lines, n, "board", "rank")

    parse = cache(_parse_rank)
    positions = []
    for line, board in boards:
        rows: list[int] = []
        columns: list[int] = []
        for row, rank in enumerate(board):
            width, queens = parse(rank)
            if width != n:
                fault = (
                    f"has {counted(width, 'square')}, not {n:,}" if width else "isn't all queens"
                )
                raise unreadable(line, f"the FEN rank {quoted(rank)} {fault}.")
            rows += [row] * len(queens)
            columns += queens
        positions.append(Position(line, rows, tuple(columns)))
    return Reading(n, positions, f"Read as FEN, for {n:,} × {n:,} boards.")


def _parse_rank(rank: str) -> tuple[int, list[int]]:
    """The rank's width and its queens' columns; a width of 0 if it isn't a rank."""
    width, queens = 0, []
    for part in re.findall(r"\d+|.", rank) if _RANK.fullmatch(rank) else ():
        if not part.isdecimal():
            queens.append(width)
        width += int(part) if part.isdecimal() else 1
    return width, queens
