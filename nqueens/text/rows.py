"""Split cells at whatever separates them. What a cell means is for the caller to say."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from nqueens.text.tokens import Cells

QUEENS = frozenset("Qq♛♕♚♔👑👸后")
BLANK = ""  # a cell with nothing in it
NUMBER = re.compile(r"-?\d{1,30}(?:\.0*)?")  # NumPy prints 1 as "1."
CONSTANTS = {"true": "1", "false": "0", "none": ".", "null": ".", "nil": "."}

_ONE_CELL = re.compile(rf".?|{NUMBER.pattern}|Q\d\d?|(?i:{'|'.join(CONSTANTS)})")
_QUOTED_OR_BARE = re.compile(r'"([^"]*)"|([^\s,;|"]+)')
_BETWEEN_BOXES = re.compile(r"\] ?\[")  # as in [ ][Q][ ]
_AROUND_A_MARK = re.compile(r"[\[\]]|<(?=Q>)|(?<=<Q)>")  # as in . [Q] . or . <Q> .
_JOINED_BY_DASHES = re.compile(r"\s*(?=.*[2-9])\d+(?: ?->? ?\d+){3,}\s*")  # as in 1-3-0-2


class Row(NamedTuple):
    cells: Cells
    is_string: bool = False  # written as .Q.., with nothing between its cells
    lane: int = 0  # where boards stand side by side, the one that this row belongs to


def split_rows(text: str) -> list[Row]:
    """The rows in a phrase, such as `. Q . .`, `|1|3|0|2|` or `".Q..", "...Q"`."""
    has_blank_cells = ",," in text or ";;" in text
    if '"' in text and not has_blank_cells:
        return _split_quoted(text)
    if _BETWEEN_BOXES.search(text):
        text = _AROUND_A_MARK.sub("|", _BETWEEN_BOXES.sub("|", text))
    text = _AROUND_A_MARK.sub(" ", text).replace('"', "")
    if _JOINED_BY_DASHES.fullmatch(text[:999]):
        return [Row(tuple(re.findall(r"\d+", text)))]
    if "|" in text:
        return _split_boxes(text.strip())
    for separator in ";,\t":
        if separator in text:
            return _split_at(separator, text.strip(" "))
    return _split_at_spaces(text.strip())


def _split_quoted(text: str) -> list[Row]:
    """Each item is a cell, as in `".", "Q"`, or holds rows, as in `".Q..", "...Q"`."""
    items = [quoted or bare for quoted, bare in _QUOTED_OR_BARE.findall(text)]
    cells = [item.strip() if len(item) < 4 else item for item in items]
    if _are_cells(cells):
        return [Row(tuple(cells), is_string=len(cells) == 1)]
    rows = []
    for item in items:
        for string in item.removesuffix("\\n").split("\\n"):
            if _has_spaces_for_squares(string):
                rows.append(Row(tuple(map(str.strip, string)), is_string=True))
            else:
                rows += split_rows(string)
    return rows


def _has_spaces_for_squares(string: str) -> bool:
    """True of " Q  ", but not of ". . . ."."""
    are_separators = len(string.split()) > 2 and "  " not in string
    return " " in string and len(set(string)) < 3 and not are_separators


def _split_at(separator: str, text: str) -> list[Row]:
    cells = list(map(str.strip, text.split(separator)))
    if _are_cells(cells):
        return [Row(_without_padding(cells))]
    rows = _rows_in(cells)
    if separator == "\t":
        return _in_lanes_unless_whole(rows)
    return rows


def _without_padding(cells: list[str]) -> Cells:
    """Programs often print a separator before or after every cell. In a sheet, blanks are cells."""
    filled = list(filter(None, cells))
    blanks = len(cells) - len(filled)
    is_mostly_blank = blanks > 1 and len(filled) < 3
    if is_mostly_blank or not filled:
        return tuple(cells)
    first = cells.index(filled[0])
    has_gaps = cells[first : first + len(filled)] != filled
    return tuple(cells if has_gaps else filled)


def _split_boxes(text: str) -> list[Row]:
    boxes = text.removeprefix("|").removesuffix("|").split("|")
    mark_in = {box: _unshaded(box.strip()) for box in set(boxes)}
    if len(boxes) == 1 or not _are_cells(list(mark_in.values())):
        return _in_lanes_unless_whole(_rows_in(boxes))  # the bars stand around whole rows

    def is_between_boards(box: str) -> bool:
        return len(boxes) > 8 and box.isspace() and len(box) != len(boxes[1])

    rows = []
    for is_gap, group in groupby(boxes, is_between_boards):
        if not is_gap:
            rows.append(Row(tuple(mark_in[box] for box in group)))
    return _in_lanes(rows)


def _unshaded(box: str) -> str:
    """The mark in a shaded square, such as `###`, `░Q░` or `Q#`."""
    is_shaded = len(box) == 3 and box[0] == box[2]
    is_double_width = len(box) == 2 and not box.isalnum()
    if not (is_shaded or is_double_width) or NUMBER.fullmatch(box):
        return box
    return box[0] if box[0] in QUEENS else box[1]


def _split_at_spaces(text: str) -> list[Row]:
    words = text.split()
    if _are_cells(words):
        return _split_at_wide_gaps(text, words)
    strings = [word for word in words if not _ONE_CELL.fullmatch(word)]
    is_one_labelled_row = len(strings) == 1 and len(words) > 1  # such as `4 .Q..`
    if is_one_labelled_row or len(set(map(len, strings))) > 1:
        return [Row(tuple(chain.from_iterable(map(_cells_in, words))))]
    rows = [Row(_cells_in(word), is_string=True) for word in words]
    if "  " in text:
        return _in_lanes(rows)
    return _in_lanes_unless_whole(rows)


def _split_at_wide_gaps(text: str, cells: list[str]) -> list[Row]:
    """One row, or rows of equal length that stand side by side, as in `. Q . .   . . Q .`."""
    are_aligned = len(set(map(len, cells))) > 1  # so two spaces may only be padding
    gaps = re.findall("   +" if are_aligned else "  +", text)
    if gaps:
        rows = [Row(tuple(part.split())) for part in text.split(max(gaps, key=len))]
        widths = {len(row.cells) for row in rows}
        if len(widths) == 1 and min(widths) > 3:
            return _in_lanes(rows)
    return [Row(tuple(cells), is_string=len(cells) == 1)]


def _rows_in(parts: list[str]) -> list[Row]:
    return list(chain.from_iterable(map(split_rows, filter(str.strip, parts))))


def _are_cells(parts: list[str]) -> bool:
    return all(map(_ONE_CELL.fullmatch, set(parts))) and not are_strings_of_digits(parts)


def are_strings_of_digits(parts: list[str]) -> bool:
    """Whether each is a whole row or board, as in `0100 0001` or `2413 3142`."""
    if len(parts) < 2 or len(parts[0]) < 4 or not parts[0].isdecimal():
        return False
    length, digits = len(parts[0]), set(parts[0])
    is_row = digits == {"0", "1"}
    is_board = len(digits) == length and int(max(digits)) <= length
    return (is_row or is_board) and set(map(len, parts)) == {length}


def _cells_in(word: str) -> Cells:
    """Each character is a cell, except that a rank such as the 12 in `12.Q..` is one."""
    if _ONE_CELL.fullmatch(word):
        return (word,)
    if re.search("[2-9]", word):
        return tuple(re.findall(r"1?[2-9]\d?|.", word))
    return tuple(word)


def _in_lanes_unless_whole(rows: list[Row]) -> list[Row]:
    """n rows of width n are one board, and 2n are two. Other rows are each from their own board."""
    widths = [len("".join(row.cells)) for row in rows]
    widest = max(widths, default=0)
    if widest and widths.count(widest) % widest:
        return _in_lanes(rows)
    return rows


def _in_lanes(rows: list[Row]) -> list[Row]:
    return [row._replace(lane=lane) for lane, row in enumerate(rows)]


def is_counting(labels: Sequence[str]) -> bool:
    """Whether they go up or down in ones, as `1 2 3`, `8 7 6` and `a b c` do."""
    if all(map(str.isdecimal, labels)):
        values = list(map(int, labels))
    elif all(len(label) == 1 and label.isalpha() for label in labels):
        values = list(map(ord, labels))
    else:
        return False
    steps = {after - before for before, after in pairwise(values)}
    return steps in ({1}, {-1})


def intended_width(rows: Sequence[Cells]) -> int:
    """The width that makes the drawing square, if any row has it. Otherwise the commonest."""
    widths = Counter(map(len, rows))
    if len(rows) in widths:
        return len(rows)
    return widths.most_common(1)[0][0]


def without_ranks(rows: list[Cells]) -> list[Cells]:
    """The rows of a drawing, without the numbers or letters at their sides."""
    if _has_ranks(rows, side=0):
        rows = [row[1:] for row in rows]
    if _has_ranks(rows, side=-1):
        rows = [row[:-1] for row in rows]
    return rows


def _has_ranks(rows: list[Cells], side: int) -> bool:
    if min(map(len, rows)) < 2:
        return False
    labels = [row[side] for row in rows]
    ranks = list(dict.fromkeys(labels))
    boards = len(rows) // len(ranks)  # several may follow each other, and each counts afresh
    return len(ranks) > 2 and is_counting(ranks) and labels == ranks * boards
