"""Tables whose header says what each column holds: totals, column lists, or pairs."""

import csv
import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from nqueens.checking.reading.model import Kind, Token, Unreadable, check_amount
from nqueens.checking.reading.prose import any_of
from nqueens.language import _, quoted
from nqueens.text import is_counting

_ONE_DIGIT = str.maketrans("123456789", "0" * 9)
_NAME = re.compile(r"[^\W\dq]|q ?0")  # a quick test, which spares most rows a slow search
_MAY_BE_HEADER = re.compile(
    r'\b(?P<name>[a-z_]{1,12} ?)0"?[ \t,;|]+"?(?P=name)0\b(?![ \t]*[,;|\t]?[ \t]*0)|解的?个?数'
    rf"|\b{any_of('n_name', 'row')}\b[^\n\d]{{0,60}}?\b{any_of('total_name', 'col')}\b(?!\W*0)"
    r"|^number,row_0"
)
_NAMED_COLUMNS: dict[Kind, list[re.Pattern[str]]] = {
    "total": [re.compile(any_of("n_name")), re.compile(any_of("total_name"))],
    "pair": [re.compile(any_of("row")), re.compile(any_of("col"))],
}
_WHOLE = re.compile(r"(-?(?:\d{1,3}(?:,\d{3})+|\d{1,30}))(?:[.,]0+)?")


class _Header(NamedTuple):
    kind: Kind
    columns: list[int]  # those that are read, in order
    names: list[str]
    separator: str


def read(text: str, lines: list[str]) -> dict[int, list[Token]]:
    """The tokens on each line that belongs to a table, by the line's number."""
    found: dict[int, list[Token]] = {}
    shapes = text.lower().translate(_ONE_DIGIT).split("\n")
    with_words = filter(_NAME.search, set(shapes))
    likely = {shape for shape in with_words if _MAY_BE_HEADER.search(shape, 0, 200)}
    header_in = cache(_header_in)
    for start in (at for at, shape in enumerate(shapes, 1) if shape in likely and at not in found):
        check_amount("variety", header_in.cache_info().currsize)
        header = header_in(lines[start - 1].lower())
        if not header or not (rows := dict(_rows(lines, start, header))):
            found |= {start: []} if header and header.names[0] == "number" else {}  # our own
            continue
        found |= {at: [Token(header.kind, "", values)] for at, values in rows.items()} | {start: []}
        *boards, last = rows.values()
        if re.match(r"(solution|board) ?\d", header.names[header.columns[0]]):  # down the columns
            found |= {at: [] for at in rows}
            found[start] = [Token("numbers", "", one) for one in zip(*rows.values(), strict=True)]
        elif boards[1:] and last == tuple(map(sum, zip(*boards, strict=True))):  # a row of sums
            found[max(rows)] = [Token("words", "sum " + " ".join(map(str, last)))]
    return found


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    line = line.strip().strip("|") if separator == "|" else line
    is_quoted = '"' in line and len(line) < csv.field_size_limit()
    cells = next(csv.reader([line], delimiter=separator)) if is_quoted else line.split(separator)
    return [cell.strip(' "*') for cell in cells]


def _header_in(line: str) -> _Header | None:
    separator = next((mark for mark in "\t|;," if mark in line), " ")
    names = _cells(line[:2_000_000], separator)
    if separator == " " and re.search(r"\w \w", line) and "  " in line.strip():
        names = re.split("  +", line.strip())  # the names themselves have spaces in them
    for stem, group in groupby(enumerate(names), lambda at: at[1].rstrip("0123456789 ")):
        places, labels = zip(*((at, name[len(stem) :].strip()) for at, name in group), strict=True)
        is_series = len(places) > (1 if stem in ("solution", "board") else 2)
        if (stem and is_series and is_counting(labels)) or (stem, labels[0]) == ("row_", "0"):
            return _Header("numbers", list(places), names, separator)
    for kind, patterns in _NAMED_COLUMNS.items():
        matches = ([at for at, x in enumerate(names[:99]) if one.fullmatch(x)] for one in patterns)
        if len(columns := [places[0] for places in matches if places]) == 2:
            return _Header(kind, columns, names, separator)
    return None


def _rows(lines: list[str], start: int, header: _Header) -> Iterator[tuple[int, tuple[int, ...]]]:
    """The table ends at the first line that is neither a rule nor mostly numbers."""
    width = len(header.names)
    for number in range(start + 1, len(lines) + 1):
        check_amount("rows", number - start)
        if re.fullmatch(r"[-+=:|,;\s─-╿]*", lines[number - 1]):
            continue
        cells = _cells(lines[number - 1], header.separator)
        if len(cells) == width + 1 and header.separator.isspace():  # pandas names no index
            del cells[0]
        wanted = [cells[at] if at < len(cells) else "" for at in header.columns]
        numbers = [int(found[1].replace(",", "")) for x in wanted if (found := _WHOLE.fullmatch(x))]
        if 2 * len(cells) <= width or 2 * len(numbers) < len(wanted):
            return
        if len(numbers) < len(wanted):
            bad = quoted(next(cell for cell in wanted if not _WHOLE.fullmatch(cell)))
            raise Unreadable(number, _("The cell %(cell)s isn't a whole number.", cell=bad))
        if any(cells[width:]):
            raise Unreadable(number, _("This row has more cells than the table's header."))
        yield number, tuple(numbers)
