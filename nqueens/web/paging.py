"""One page of solutions, however it is addressed: by number, or after or before a board."""

from dataclasses import dataclass, field
from itertools import islice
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
class Listing:
    entries: list[Entry]
    links: dict[str, Address] = field(default_factory=dict)  # first, prev, next and last
    timed_out: bool = False


def page_size(n: int) -> int:
    """All of n=8, then fewer as boards grow; each fills rows of 2, 3, 4 or 6."""
    for largest, size in (8, 96), (12, 48), (16, 24):
        if n <= largest:
            return size
    return 12


def numbered(numbering: Numbering, start: int, end: int | None = None) -> Listing:
    """The page from index `start`, cut short at index `end`."""
    size, total = page_size(numbering.n), numbering.total
    if end is None:
        end = min(start + size, total)
    links: dict[str, Address] = {}
    if start > 0:
        links |= {"first": {}, "prev": {"from": max(start - size, 0) + 1}}
    if end < total:
        links |= {"next": {"from": end + 1}, "last": {"from": (total - 1) // size * size + 1}}
    return Listing(_numbered_from(start + 1, numbering.boards(start, end - start)), links)


def numbered_beside(numbering: Numbering, board: Board, backwards: bool) -> Listing:
    span = numbering.beside(board, page_size(numbering.n), backwards=backwards)
    return numbered(numbering, span.start, span.stop)


def searched(n: int, start: Board, backwards: bool, deadline: float) -> Listing:
    """A page with no numbering. If time runs out, its link carries on from where it got to."""
    size = page_size(n)
    search = Search(n, start, backwards=backwards, wait_for_kernel=False)
    found = unpack(search.take(size + 1, deadline))
    timed_out = len(found) <= size and not search.finished
    onward = search.position if timed_out else _last_if_more(found, size)
    boards = sorted(found[:size])
    entries = [Entry(None, board) for board in boards] if start else _numbered_from(1, boards)
    return Listing(entries, _links(start, backwards, found, onward), timed_out)


def fundamental(n: int, start: Board, backwards: bool, numbering: Numbering | None) -> Listing:
    size = page_size(n)
    found = next_fundamental(n, start, backwards, size + 1)
    entries = [Entry(number_of(board, numbering), board) for board in sorted(found[:size])]
    return Listing(entries, _links(start, backwards, found, _last_if_more(found, size)))


def next_fundamental(n: int, start: Board, backwards: bool, limit: int) -> list[Board]:
    batches = fundamental_batches(n, start, backwards=backwards)
    return list(islice((board for batch in batches for board in unpack(batch)), limit))


def number_of(board: Board, numbering: Numbering | None) -> int | None:
    return None if numbering is None else numbering.rank(board) + 1


def starting_at(board: Board) -> Address:
    """The page that begins with a solution, with no need of its number."""
    *above, last = board
    if last > 0:
        return {"after": column_list([*above, last - 1])}
    # No two rows of a solution both take column 0.
    return {"after": column_list([*above[:-1], above[-1] - 1, len(board) - 1])}


def _numbered_from(first: int, boards: list[Board]) -> list[Entry]:
    return [Entry(number, board) for number, board in enumerate(boards, first)]


def _last_if_more(found: list[Board], size: int) -> Board | None:
    """The last board that fits the page, if another lies beyond it."""
    return found[size - 1] if len(found) > size else None


def _end_of(n: int) -> Board:
    """A board that sorts after every solution, for n > 1."""
    return (n - 1,) * n


def _links(
    start: Board, backwards: bool, found: list[Board], onward: Board | None
) -> dict[str, Address]:
    """`onward` is where to carry on in the direction of the search, if anywhere."""
    nearest = found[0] if found else start
    if backwards:
        before = onward
        after = None if start == _end_of(len(start)) else nearest
    else:
        before = nearest if start else None
        after = onward
    links: dict[str, Address] = {}
    if before:
        links |= {"first": {}, "prev": {"before": column_list(before)}}
    if after:
        last = column_list(_end_of(len(after)))
        links |= {"next": {"after": column_list(after)}, "last": {"before": last}}
    return links
