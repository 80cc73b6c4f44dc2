"""Tables whose header says what each column holds: totals, column lists, or pairs."""

import csv
import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from nqueens.checking.reading.words import any_of, pattern
from nqueens.language import _, quoted
from nqueens.text.refusals import Unreadable, check_amount
from nqueens.text.rows import is_counting
from nqueens.text.tokens import Content, Numbers, Pair, SizeAndTotal, Values

# A quick test on a line whose digits are all 0. It spares most lines a slow one.
_ALL_ZERO = str.maketrans("123456789", "000000000")
_HAS_A_NAME = re.compile(r"[^\W\dq]|q ?0")
_MAY_BE_HEADER = re.compile(
    r'\b(?P<name>[a-z_]{1,12} ?)0"?[ \t,;|]+"?(?P=name)0\b(?![ \t]*[,;|\t]?[ \t]*0)'  # q0, q0
    rf"|\b{any_of('size_column', 'row_column')}\b[^\n\d]{{0,60}}?"  # n, solutions
    rf"\b{any_of('total_column', 'column_column')}\b(?!\W*0)"
    rf"|[,;|\t] ?{any_of('board_column')} ?(?:[,;|\t]|$)"  # id, board
    r"|解的?个?数|^number,row_0"
)
_OWN_HEADER = "number,row_0"  # of our CSV, which for n=2 has no rows below it
_LIST = re.compile(r"[\[(]?-?\d{1,7}(?>[, ]+-?\d{1,7}){2,}+[\])]?")
_RULE = re.compile(r"[-+=:|,;\s─-╿]*")
_WHOLE_NUMBER = re.compile(r"(-?(?:\d{1,3}(?:,\d{3})+|\d{1,30}))(?:[.,]0+)?")


_Kind: TypeAlias = Literal[
    "board_in_each_row",  # q1, q2, q3, q4
    "board_in_each_column",  # Solution 1, Solution 2
    "board_in_one_cell",  # id, board
    "totals",  # n, solutions
    "pairs",  # row, column
]
_NAMED_COLUMNS: dict[_Kind, list[str]] = {  # lists in words.toml
    "totals": ["size_column", "total_column"],
    "pairs": ["row_column", "column_column"],
    "board_in_one_cell": ["board_column"],
}


class _Header(NamedTuple):
    kind: _Kind
    columns: list[int]  # those that are read, in order
    width: int
    separator: str


def read(lines: list[str]) -> dict[int, list[Content]]:
    """The contents of each line that belongs to a table, by the line's number."""
    contents: dict[int, list[Content]] = {}
    header_in = cache(_header_in)
    for start in _possible_headers(lines):
        check_amount("slow rows", header_in.cache_info().currsize)
        line = lines[start - 1].lower()
        if start in contents or not (header := header_in(line)):
            continue
        rows = dict(_rows(lines, start, header))
        if rows or line.startswith(_OWN_HEADER):
            contents |= _contents(header, start, rows)
    return contents


def _possible_headers(lines: list[str]) -> list[int]:
    outlines = "\n".join(lines).lower().translate(_ALL_ZERO).split("\n")
    with_names = filter(_HAS_A_NAME.search, set(outlines))
    likely = {outline for outline in with_names if _MAY_BE_HEADER.search(outline, 0, 200)}
    return [number for number, outline in enumerate(outlines, 1) if outline in likely]


def _header_in(line: str) -> _Header | None:
    separator = next((mark for mark in "\t|;," if mark in line), " ")
    names = _cells(line[:2_000_000], separator)
    if separator == " " and re.search(r"\w \w", line) and "  " in line.strip():
        names = re.split("  +", line.strip())  # the names themselves have spaces in them
    stem, columns = _numbered_columns(names)
    if columns:
        if stem in ("solution", "board"):
            return _Header("board_in_each_column", columns, len(names), separator)
        return _Header("board_in_each_row", columns, len(names), separator)
    for kind, word_lists in _NAMED_COLUMNS.items():
        if columns := _named_columns(names, *word_lists):
            return _Header(kind, columns, len(names), separator)
    return None


def _numbered_columns(names: list[str]) -> tuple[str, list[int]]:
    """Of the names `id, q1, q2, q3`, the stem `q` and the columns 1, 2 and 3."""
    for stem, group in groupby(range(len(names)), lambda at: names[at].rstrip("0123456789 ")):
        columns = list(group)
        numbers = [names[at].removeprefix(stem).strip() for at in columns]
        fewest = 2 if stem in ("solution", "board") else 3
        is_series = bool(stem) and len(columns) >= fewest and is_counting(numbers)
        if is_series or names[columns[0]] == "row_0":
            return stem, columns
    return "", []


def _named_columns(names: list[str], *wanted: str) -> list[int]:
    """The first column with a name from each of these lists in words.toml, or none at all."""
    columns = []
    for word_list in wanted:
        matching = [at for at, name in enumerate(names[:99]) if pattern(word_list).fullmatch(name)]
        if not matching:
            return []
        columns.append(matching[0])
    return columns


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    if separator == "|":
        line = line.strip().strip("|")
    if '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator))
    else:
        cells = line.split(separator)
    return [cell.strip(' "*') for cell in cells]


def _rows(lines: list[str], start: int, header: _Header) -> Iterator[tuple[int, Values]]:
    """Each row's line and numbers, up to the first line that is neither a rule nor a row."""
    for number in range(start + 1, len(lines) + 1):
        check_amount("rows", number - start)
        if _RULE.fullmatch(lines[number - 1]):
            continue
        values = _values_in(lines[number - 1], number, header)
        if values is None:
            return
        yield number, values


def _values_in(line: str, number: int, header: _Header) -> Values | None:
    """None unless it has more than half of a row's cells, and half of the wanted numbers."""
    cells = _cells(line, header.separator)
    if 2 * len(cells) <= header.width:
        return None
    if len(cells) == header.width + 1 and header.separator.isspace():  # pandas names no index
        del cells[0]
    cells += [""] * (header.width - len(cells))
    wanted = [cells[column] for column in header.columns]
    if header.kind == "board_in_one_cell":
        return _list_in(wanted[0])
    values, others = [], []
    for cell in wanted:
        if whole := _WHOLE_NUMBER.fullmatch(cell):
            values.append(int(whole[1].replace(",", "")))
        else:
            others.append(cell)
    if len(others) > len(values):
        return None
    if others:
        why = _("The cell %(cell)s isn't a whole number.", cell=quoted(others[0]))
        raise Unreadable(number, why)
    if any(cells[header.width :]):
        raise Unreadable(number, _("This row has more cells than the table's header."))
    return tuple(values)


def _list_in(cell: str) -> Values | None:
    if not _LIST.fullmatch(cell):
        return None
    return tuple(map(int, re.findall(r"-?\d+", cell)))


def _contents(header: _Header, start: int, rows: dict[int, Values]) -> dict[int, list[Content]]:
    contents: dict[int, list[Content]] = {line: [] for line in [start, *rows]}
    if header.kind == "board_in_each_column":
        for values in zip(*rows.values(), strict=True):
            contents[start].append(Numbers(_written(values), values))
        return contents
    for line, values in rows.items():
        if header.kind == "totals":
            contents[line].append(SizeAndTotal(_written(values), n=values[0], total=values[1]))
        elif header.kind == "pairs":
            contents[line].append(Pair(_written(values), first=values[0], second=values[1]))
        else:
            contents[line].append(Numbers(_written(values), values))
    return contents


def _written(values: Values) -> str:
    return " ".join(map(str, values))
