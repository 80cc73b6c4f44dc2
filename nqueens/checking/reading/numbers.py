"""Lists of numbers: a column for each row, a matrix of 0 and 1, or pairs of coordinates."""

import re
from typing import NamedTuple

from nqueens.checking.reading import coordinates, grids
from nqueens.checking.reading.model import Position, Reading, check_amount, common_size, unreadable
from nqueens.checking.reading.pieces import NEXT_LINE, NO_GAP, Gap, Piece
from nqueens.notation import quoted

_NUMBER = re.compile(r"(-?\d++)(?:\.0*+)?")
_CSV_HEADER = re.compile(r'^[ "]*+number[ ",;|\t]++row.0\b[^\n]*+', re.IGNORECASE | re.MULTILINE)
_LONGEST_NUMBER = 7


class _List(NamedTuple):
    line: int
    gap: Gap
    values: list[int]
    is_item: bool


def without_csv_header(text: str) -> tuple[str, int | None]:
    """The text less the header of our own CSV, and the n that the header shows."""
    if header := _CSV_HEADER.search(text):
        return _CSV_HEADER.sub("", text), header[0].lower().count("row")
    return text, None


def read(
    pieces: list[Piece], n: int | None, header_n: int | None, by_column: bool, skipped: set[int]
) -> Reading:
    lists: list[_List] = []
    known: dict[str, list[list[int]]] = {}
    queens = 0
    for piece in pieces:
        if piece.text not in known:
            known[piece.text] = _lists(piece)
        for place, values in enumerate(known[piece.text]):
            lists.append(_List(piece.line, NO_GAP if place else piece.gap, values, piece.is_item))
            queens += len(values)
        check_amount(0, queens // 4)  # a matrix has many numbers to a queen
    lists = _unwrapped(lists)
    if any(len(one.values) > 1 for one in lists):  # then a lone number is a total, or n
        skipped.update(one.line for one in lists if len(one.values) == 1 and not one.is_item)
        lists = [one for one in lists if len(one.values) > 1 or one.is_item]

    if len(lists) == len(lists[0].values) == 1 and lists[0].values[0] > 1:
        raise unreadable(
            lists[0].line, "a number alone is not a board. Paste the boards, not their total."
        )
    if header_n or _is_numbered(lists):
        size = header_n or len(lists[0].values) - 1
        lists = [one._replace(values=one.values[len(one.values) > size :]) for one in lists]
        return _read_columns(lists, n, by_column, ", after each board's number")
    if _are_pairs(lists, n):
        pairs = [coordinates.Pair(one.line, one.gap, *one.values) for one in lists]
        return coordinates.read_pairs(pairs, n, by_column)
    if _is_matrix(lists):
        rows = [grids.Row(line, gap, "".join(map(str, values))) for line, gap, values, _ in lists]
        return grids.read_rows(rows, n)
    return _read_columns(lists, n, by_column, "")


def _lists(piece: Piece) -> list[list[int]]:
    words = _NUMBER.findall(piece.text)
    sizes = set(map(len, words))
    size = max(sizes)
    if len(sizes) == 1 and 4 <= size <= 100 and max(map(max, words)) <= str(min(size, 9)):
        return [list(map(int, word)) for word in words]  # digits run together, as in 2413
    if size > _LONGEST_NUMBER:
        raise unreadable(piece.line, f"{quoted(max(words, key=len))} is too large for a column.")
    for separator in ';",|':  # several lists on a line, as in "1 3 0 2; 2 0 3 1"
        if 0 < piece.text.count(separator) < len(words) - 1:
            parts = list(filter(None, map(_NUMBER.findall, piece.text.split(separator))))
            if len(set(map(len, parts))) == 1 and len(parts[0]) > 1:
                return [list(map(int, part)) for part in parts]
    return [list(map(int, words))]


def _unwrapped(lists: list[_List]) -> list[_List]:
    """Join the lines of a long list that was wrapped within its brackets."""
    if all(one.gap != NEXT_LINE for one in lists):
        return lists
    runs: list[list[_List]] = []
    for one in lists:
        if runs and runs[-1][0].gap.opens and one.gap == NEXT_LINE:
            runs[-1].append(one)
        else:
            runs.append([one])
    joined = []
    for run in runs:
        if len(run) > 1 and max(max(one.values) for one in run) > len(run[0].values):
            run = [run[0]._replace(values=[value for one in run for value in one.values])]
        joined += run
    return joined


def _is_numbered(lists: list[_List]) -> bool:
    """Whether these are a table's lines, whose first column counts the boards from 0 or 1."""
    first, size = lists[0].values[0], len(lists[0].values) - 1
    return (
        len(lists) > 1
        and size >= 4
        and first in (0, 1)
        and all(
            not one.gap.opens and one.values[0] == number and 1 < max(one.values[1:]) <= size
            for number, one in enumerate(lists, first)
        )
        and (len(lists) > size + 1 or any(len(set(one.values)) <= size for one in lists))
    )


def _are_pairs(lists: list[_List], n: int | None) -> bool:
    if n == 2 or 2 * sum(len(one.values) == 2 for one in lists) <= len(lists):
        return False
    if odd := next((one for one in lists if len(one.values) != 2), None):
        raise unreadable(odd.line, f"it has {len(odd.values):,} numbers where others have a pair.")
    only_square = len(lists) == 1 and lists[0].values[0] == lists[0].values[1]
    return only_square or n is not None or any(max(one.values) > 1 for one in lists)


def _is_matrix(lists: list[_List]) -> bool:
    if len(lists) < 2 or len(lists[0].values) < 2 or any({*one.values} - {0, 1} for one in lists):
        return False
    return len(lists) % len(lists[0].values) == 0 or any(1 in one.values for one in lists)


def _read_columns(lists: list[_List], n: int | None, by_column: bool, remark: str) -> Reading:
    sizes = [len(one.values) for one in lists]
    n = common_size(sizes, [one.line for one in lists], n, "list", "number")
    check_amount(len(lists), sum(sizes))
    from_zero = sum(min(one.values) <= 0 for one in lists)
    base = int(sum(max(one.values) >= n for one in lists) > from_zero)
    positions = []
    for line, _, values, _ in lists:
        if max(values) >= n + base or (base and min(values) < 1):
            wrong = max(values) if max(values) >= n + base else min(values)
            raise unreadable(
                line,
                f"{wrong:,} is off a board of n={n:,} whose columns run from {base} to "
                f"{n - 1 + base:,}.",
            )
        columns = tuple([value - 1 for value in values] if base else values)
        if by_column or -1 in columns:  # programs mark a row with no queen as -1
            squares = [(row, column) for row, column in enumerate(columns) if column >= 0]
            positions.append(
                Position.of(line, [s[::-1] for s in squares] if by_column else squares)
            )
        else:
            positions.append(Position(line, range(n), columns))
    meaning = "row in each column" if by_column else "column in each row"
    sentence = f"Read as lists that give the queen's {meaning}, counted from {base}{remark}."
    return Reading(n, positions, sentence, transposable=True)
