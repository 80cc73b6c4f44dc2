"""Tell where one board ends and the next begins, from what lies between their rows or queens."""

from collections.abc import Sequence
from itertools import pairwise

from nqueens.checking.reading.model import Piece

_WIDTHS_TRIED = 4


def groups(pieces: Sequence[Piece], n: int) -> list[range]:
    """The indices of each board, given the piece that holds each row or queen.

    Closing more brackets than usual always ends a board. Failing that, a wider gap between
    lines does, at the width that gives the most boards of n.
    """
    pairs = list(pairwise(pieces))
    closers = [0 if one is other else other.closers for one, other in pairs]
    usual = min(closers, default=0)
    if pieces[0].depth > usual and (pieces[0].depth > 1 or any(closers)):
        return _cut(closers, usual)
    lines = [other.place.line - one.end if one is not other else 0 for one, other in pairs]
    widths = sorted(set(lines))[:_WIDTHS_TRIED] or [0]
    ways = [_cut(lines, width) for width in widths]
    return max(ways, key=lambda way: sum(len(group) == n for group in way))


def _cut(gaps: list[int], usual: int) -> list[range]:
    edges = [0, *(at for at, gap in enumerate(gaps, 1) if gap > usual), len(gaps) + 1]
    return [range(start, stop) for start, stop in pairwise(edges)]


def taken(group: range, n: int) -> list[range]:
    """A run of several boards with nothing between them, n at a time."""
    if len(group) % n:
        return [group]
    return [group[at : at + n] for at in range(0, len(group), n)]
