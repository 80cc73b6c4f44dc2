"""One page of solutions, however it is addressed: by number, or after or before a board."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice, repeat
from typing import NamedTuple, TypeAlias

from nqueens.board import Board, unpack
from nqueens.counting.numbering import Numbering
from nqueens.notation import column_list
from nqueens.solving.fundamental import fundamental_batches
from nqueens.solving.search import Search

Address: TypeAlias = dict[str, int | str]  # the parameters that lead to a page


class Entry(NamedTuple):
    number: int | None
    board: Board


@dataclass(frozen=True)
class Stretch:
    entries: list[Entry]
    links: dict[str, Address] = field(default_factory=dict)  # first, prev, next and last
    timed_out: bool = False


def page_size(n: int) -> int:
    """All of n=8, then fewer as boards grow; each fills rows of 2, 3, 4 or 6."""
    return 96 if n <= 8 else 48 if n <= 12 else 24 if n <= 16 else 12


def numbered(numbering: Numbering, start: int, end: int | None = None) -> Stretch:
    """The page from index `start`, cut short at index `end`."""
    size, total = page_size(numbering.n), numbering.total
    end = min(start + size, total) if end is None else end
    links: dict[str, Address] = {}
    if start > 0:
        links |= {"first": {}, "prev": {"from": max(start - size, 0) + 1}}
    if end < total:
        links |= {"next": {"from": end + 1}, "last": {"from": (total - 1) // size * size + 1}}
    return Stretch(list(map(Entry, count(start + 1), numbering.boards(start, end - start))), links)


def numbered_beside(numbering: Numbering, board: Board, backwards: bool) -> Stretch:
    rank = numbering.rank(board)
    if backwards:
        return numbered(numbering, max(rank - page_size(numbering.n), 0), rank)
    return numbered(numbering, rank + (numbering.boards(rank, 1) == [board]))


def searched(n: int, start: Board, backwards: bool, deadline: float) -> Stretch:
    """A page with no numbering. If time runs out, its link carries on from where it got to."""
    size = page_size(n)
    search = Search(n, start, backwards=backwards, wait_for_kernel=False)
    boards = unpack(search.take(size + 1, deadline))
    timed_out = len(boards) <= size and not search.finished
    onward = search.position if timed_out else boards[size - 1] if len(boards) > size else None
    links = _links(start, backwards, boards, onward)
    numbers: Iterator[int | None] = repeat(None) if start else count(1)
    return Stretch(list(map(Entry, numbers, sorted(boards[:size]))), links, timed_out)


def fundamental(n: int, start: Board, backwards: bool, numbering: Numbering | None) -> Stretch:
    size = page_size(n)
    batches = fundamental_batches(n, start, backwards=backwards)
    boards = list(islice((board for batch in batches for board in unpack(batch)), size + 1))
    links = _links(start, backwards, boards, boards[size - 1] if len(boards) > size else None)
    shown = sorted(boards[:size])
    return Stretch([Entry(number_of(board, numbering), board) for board in shown], links)


def number_of(board: Board, numbering: Numbering | None) -> int | None:
    return None if numbering is None else numbering.rank(board) + 1


def _end_of(n: int) -> Board:
    """A board that sorts after every solution, for n > 1."""
    return (n - 1,) * n


def _links(
    start: Board, backwards: bool, found: list[Board], onward: Board | None
) -> dict[str, Address]:
    from_an_end = start == (_end_of(len(start)) if backwards else ())
    behind = None if from_an_end else found[0] if found else start
    before, after = (onward, behind) if backwards else (behind, onward)
    links: dict[str, Address] = {}
    if before:
        links |= {"first": {}, "prev": {"before": column_list(before)}}
    if after:
        last = column_list(_end_of(len(after)))
        links |= {"next": {"after": column_list(after)}, "last": {"before": last}}
    return links
