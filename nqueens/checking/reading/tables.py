"""Tables of numbers under a header, which says what each column holds.

Each row is rewritten as what it means: a board's list, a queen's square, or n and its total.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

from nqueens.checking.reading import refusals

_Row: TypeAlias = tuple[int, list[str]]  # the line's index, and its cells

_REMARKS = re.compile(r"(?<=\d[,;\t])[a-zA-Z]{2}[^\d]*+$")  # text in the last columns
_NUMBERS = re.compile(
    r'[\s|,;"]*+(?:-?\d[\d.]*+(?: ?m?s\b)?[\s|,;":]*+)++' + f"(?:{_REMARKS.pattern})?"
)
# One quick pass for any line that `_NUMBERS` could match, since most texts have none.
_MAY_BE_ROW = re.compile(
    r'\n[ \t|,;"]*+-?\d[-\d.ms \t|,;":]*+(?:$|(?<=[ms])[a-zA-Z]|[a-zA-Z]{2})', re.MULTILINE
)
_RULE = re.compile(r'[-=+|:_,;"\s\u2500-\u257f]*+')
_LABEL = re.compile(r"([a-z_.]*?)(\d{1,7})|[a-z]")
_COLUMNS = {
    "n": r"n|size|queens|board|(?:board|grid)[ _]?size|n[ _]?queens|order",
    "total": r"(?:(?:total|all|distinct|number of|no\. of|num|#)[ _]?)?(?:solutions?|sols?|ways)"
    r"(?: found)?|total|count|q\(n\)|解数|解的个数",
    "row": r"row|rank|r|x|行",
    "column": r"col|column|file|c|y|列",
    "number": r"#|id|no\.?|number|index|solution|sol",
    "step": r"steps?|iter|iteration|gen|generation|epoch|restart",
}
_NAMES_A_COLUMN = re.compile(rf"(?<!\w)(?:{'|'.join(_COLUMNS.values())})(?!\w)")
_MAY_BE_HEADER = re.compile(r"[^\W\d]|0\W{1,12}1\W{1,12}2|1\W{1,12}2\W{1,12}3")


class _Labels(NamedTuple):
    """A header's run of labels, such as 0 1 2 3, a b c d or Q1 Q2 Q3 Q4."""

    before: int
    size: int
    after: int
    are_numbers: bool


def flattened(text: str) -> str:
    if not _MAY_BE_ROW.search(text) and "row_0" not in text:
        return text
    lines = text.split("\n")
    is_row, may_be_header = cache(_NUMBERS.fullmatch), cache(_MAY_BE_HEADER.search)
    at = headers = 0
    while at < len(lines):
        header = lines[at]
        at += 1
        if may_be_header(header) and (_has_row(lines, at, is_row) or "row_0" in header):
            if ":" in header or "=" in header or "[" in header:
                continue
            headers += 1
            refusals.check_amount("boards", headers)
            at = _rewrite(lines, at - 1) or at
    return "\n".join(lines)


def _has_row(lines: list[str], start: int, is_row: Callable[[str], object]) -> bool:
    for line in lines[start : start + 3]:
        if is_row(line) or not _RULE.fullmatch(line):
            return bool(is_row(line))
    return False


def _rewrite(lines: list[str], header: int) -> int | None:
    """The index after the table, if there is one."""
    text = lines[header].lower()
    glued = re.sub(r"(?<=[a-z]) (?=\d++(?: ?[,;|\t\"]|$| {2}))", "", text)  # Row 1, Row 2
    if labels := _labels(_cells(glued)):
        return _rewrite_lists(lines, header, labels)
    return _rewrite_named(lines, header, text)


def _cells(line: str) -> list[str]:
    return re.findall(r'[^\s|,;":]++', line)


def _rows(lines: list[str], header: int) -> Iterator[_Row]:
    first = lines[header]
    for at in range(header + 1, len(lines)):
        if lines[at] == first:
            return
        if _NUMBERS.fullmatch(lines[at]):
            yield at, _cells(lines[at])
        elif not _RULE.fullmatch(lines[at]):
            return


def _labels(cells: list[str]) -> _Labels | None:
    for before, after in sorted(product(range(4), repeat=2), key=sum):
        run = cells[before : max(len(cells) - after, 0)]
        others = cells[:before] + cells[len(cells) - after :]
        if any(map(str.isdecimal, others)):
            continue
        if _is_sequence(run) and (len(run) >= 4 or run[0] == "row_0"):
            return _Labels(before, len(run), after, run[0].isdecimal())
    return None


def _is_sequence(cells: list[str]) -> bool:
    if not (first := cells and _LABEL.fullmatch(cells[0])):
        return False
    if first[0] == "a":
        return all(cell == chr(code) for code, cell in enumerate(cells, ord("a")))
    if first[2] not in ("0", "1"):
        return False
    return all(cell == f"{first[1]}{at}" for at, cell in enumerate(cells, int(first[2])))


def _rewrite_lists(lines: list[str], header: int, labels: _Labels) -> int | None:
    if labels.are_numbers and not _is_header(lines, header, labels):
        return None
    end = header + 1
    widths = set()
    for at, cells in _rows(lines, header):
        if re.search(r"[,;\t]{2}", lines[at].strip(",;\t ")) or len(cells) < min(labels.size, 3):
            break  # a drawing with blank cells, or a total
        if labels.after and _REMARKS.search(lines[at]):
            cells = cells[labels.before : labels.before + labels.size] + [""] * labels.after
        elif re.match(r' *+(?:"")?[,;]', lines[at]):  # the first cell is blank
            cells = cells[: labels.size + 1] if labels.after else cells
        elif _REMARKS.search(lines[at]):
            break
        elif labels.before or len(cells) > labels.size + labels.after:
            cells = cells[labels.before or 1 :]
        lines[at] = " ".join(cells[: len(cells) - labels.after])
        widths.add(len(cells) - labels.after)
        end = at + 1
    lines[header] = f"n = {labels.size}"
    if len(widths) == 1 and min(widths) > labels.size:  # the header names only some columns
        lines[header] = ""
    if end == header + 1:  # no rows: our CSV for n=2, or the labels above a drawing
        is_last = not "".join(lines[end : end + 3]).strip()
        lines[header] += ": no solutions" if is_last else ""
    return end


def _is_header(lines: list[str], header: int, labels: _Labels) -> bool:
    """0 1 2 3 is also a board, so it takes more than that to make a header."""
    rows = [row for _, row in zip(range(4), _rows(lines, header), strict=False)]
    if not rows:
        return False
    widths = {len(cells) for _, cells in rows}
    if min(widths) > labels.size:
        is_set_off = labels.before or labels.after or not lines[header][0].isdecimal()
        return bool(is_set_off) or _counts_up([cells[0] for _, cells in rows])
    if lines[header].strip().startswith("1") and any("0" in cells for _, cells in rows):
        return True
    ruled = ["--" in line or "─" in line for line in lines[header + 1 : header + 4]]
    is_matrix = len(rows) == 4 and all({*cells} == {"0", "1"} for _, cells in rows)
    return is_matrix or (ruled[0] and not any(ruled[1:]) and len(rows) > 1)


def _counts_up(cells: Sequence[str]) -> bool:
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 8 for cell in cells):
        return False
    return all(abs(int(one) - int(other)) == 1 for one, other in pairwise(cells))


def _rewrite_named(lines: list[str], header: int, text: str) -> int | None:
    if len(text) > 200 or not _NAMES_A_COLUMN.search(text):
        return None
    if not (first := next(_rows(lines, header), None)):
        return None
    width = len(_values(lines[first[0]]))
    for separator in r"[|,;\t]| {2}", r"[|,;\s]":
        names = [name for part in re.split(separator, text) if (name := part.strip(' "'))]
        if len(names) == width - 1 and width > 2:  # an index with no name
            names.insert(0, "")
        if len(names) == width > 1 and (template := _template(names)) is not None:
            break
    else:
        return None
    rows = [at for at, _ in _rows(lines, header)]
    lines[header] = ""
    for at in rows:
        values = _values(lines[at])
        if len(values) != width:
            return at
        lines[at] = template.format(*values)
        refusals.check_amount("rows", at - header)
        first = at, values
    return first[0] + 1


def _values(line: str) -> list[str]:
    if re.search(r'\d(?:[ \t|;]++|,")\d', line):  # then a comma within a number marks thousands
        line = re.sub(r"(?<=\d),(?=\d{3}\b)", "", line)
    return [re.sub(r"\.0*+$", "", value) for value in re.findall(r"-?\d[\d.]*+", line)]


def _template(names: list[str]) -> str | None:
    """What a row means, as a sentence to fill with its cells. A log's rows mean nothing."""
    found: dict[str, int] = {}
    for at, name in enumerate(names):
        for meaning, pattern in _COLUMNS.items():
            if re.fullmatch(pattern, name):
                found.setdefault(meaning, at)
    if "n" in found and "total" in found:
        return f"n = {{{found['n']}}}, total: {{{found['total']}}}"
    if found.get("step") == 0:
        return ""
    if found.get("number") == 0 and len(names) > 4:
        return " ".join(f"{{{at}}}" for at in range(1, len(names)))
    if "row" in found and "column" in found:
        return f"row {{{found['row']}}}, column {{{found['column']}}}"
    return None
