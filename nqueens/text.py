"""What all reading of users' text shares: bytes into text, and a line into rows of cells."""

import logging
import re
import unicodedata
from collections.abc import Sequence
from itertools import chain, groupby, pairwise
from typing import NamedTuple

QUEENS = frozenset("Qq♛♕♚♔👑👸后")
BLANK = ""  # a cell with nothing in it
NUMBER = re.compile(r"-?\d{1,30}(?:\.0*)?")  # NumPy prints 1 as "1."
CONSTANTS = {"true": "1", "false": "0", "none": ".", "null": ".", "nil": "."}

_SPELLINGS = {
    **dict.fromkeys("'`´‘’‚‛“”„‟«»‹›′″「」『』＇＂｀", '"'),
    **dict.fromkeys("│┃║¦", "|"),
    **dict.fromkeys("−–—", "-"),
    **dict.fromkeys("→⇒", "->"),
    **dict.fromkeys("⋮⋯", "..."),
    **dict(zip("、【】〔〕。", ",[][].", strict=True)),
}
_ITEM = re.compile(r'"([^"]*)"|([^\s,;|"]+)')
_ONE_CELL = re.compile(rf".?|{NUMBER.pattern}|Q\d\d?|(?i:{'|'.join(CONSTANTS)})")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns even about an empty text


def decode(data: bytes, western: str = "cp1252") -> str:
    """The text, with one kind of line end. `western` is the encoding of Western European text."""
    from bs4 import UnicodeDammit  # it takes 0.1 s to import, and most commands never need it

    # GB 18030 comes last, because it accepts nearly any bytes. GB 2312 is its common, strict part.
    encodings = ["utf-8", "gb2312", western, "gb18030"]
    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def plain(text: str) -> str:
    """The text with ASCII digits and punctuation, one kind of quote, and nothing invisible."""
    if text.isascii():
        return text.replace("'", '"').replace("`", '"')
    # A character at a time: normalising a long run of combining marks takes quadratic time.
    return text.translate({ord(character): _spelling(character) for character in set(text)})


def _spelling(character: str) -> str:
    if character in _SPELLINGS:
        return _SPELLINGS[character]
    category = unicodedata.category(character)
    if category in ("Cf", "Mn", "Me"):
        return ""
    if category == "Nd":
        return str(int(character))
    if category == "Zs":
        return " "
    if category == "No":  # x₁ is x_1, but 8² must not become 82
        return f"_{unicodedata.digit(character)}" if "₀" <= character <= "₉" else character
    usual = unicodedata.normalize("NFKC", character)
    return usual if usual.isascii() and len(usual) <= 3 else character


class Row(NamedTuple):
    cells: tuple[str, ...]
    is_string: bool = False  # written as .Q.., with nothing between its cells
    lane: int = 0  # where boards stand side by side, the one that this row belongs to


def split_rows(text: str) -> list[Row]:
    """The rows in a line, such as `. Q . .`, `|1|3|0|2|` or `".Q..", "...Q"`.

    What a cell means is for the caller to say.
    """
    if '"' in text and not re.search(",,|;;", text):
        return _quoted([quoted or bare for quoted, bare in _ITEM.findall(text)])
    text = re.sub(
        r"\] ?\[|[\[\]]|<(?=Q>)|(?<=<Q)>", "|" if re.search(r"\] ?\[", text) else " ", text
    )
    if re.fullmatch(r"\s*(?=.*[2-9])\d+(?: ?->? ?\d+){3,}\s*", text[:999]):  # such as 1-3-0-2
        return [Row(tuple(re.findall(r"\d+", text)))]
    for separator in "|;,\t":
        if separator in text:
            text = text.replace('"', "").strip(" ")
            return _boxed(text.strip()) if separator == "|" else _separated(text, separator)
    return _spaced(text.strip())


def _quoted(items: list[str]) -> list[Row]:
    if _are_cells(cells := [item.strip() if len(item) < 4 else item for item in items]):
        return [Row(tuple(cells), is_string=len(cells) == 1)]
    rows = []
    for string in (part for item in items for part in item.removesuffix("\\n").split("\\n")):
        is_spaced = len(string.split()) > 2 and "  " not in string
        if " " in string and len(set(string)) < 3 and not is_spaced:  # spaces are its squares
            rows.append(Row(tuple(mark.strip() for mark in string), is_string=True))
        else:
            rows += split_rows(string)
    return rows


def _separated(text: str, separator: str) -> list[Row]:
    cells = [part.strip() for part in text.split(separator)]
    if not _are_cells(cells):
        rows = [row for part in cells if part for row in split_rows(part)]
        return rows if separator in ",;" or _is_one_board(rows) else _in_lanes(rows)
    filled = [cell for cell in cells if cell]
    # Programs often print a separator before or after every cell. In a sheet, blanks are squares.
    if len(cells) - len(filled) < 2 or len(filled) > 2:
        first = cells.index(filled[0]) if filled else 0
        if filled and cells[first : first + len(filled)] == filled:
            cells = filled
    return [Row(tuple(cells))]


def _boxed(text: str) -> list[Row]:
    parts = text.removeprefix("|").removesuffix("|").split("|")
    marks = {part: _unshaded(part.strip()) for part in set(parts)}
    if len(parts) == 1 or not _are_cells(list(marks.values())):
        rows = [row for part in parts if part.strip() for row in split_rows(part)]
        return rows if _is_one_board(rows) else _in_lanes(rows)
    # A blank of another width is the space between two boards.
    gaps = {part for part in marks if parts[8:] and not part.strip() and len(part) != len(parts[1])}
    boards = (list(part) for is_gap, part in groupby(parts, gaps.__contains__) if not is_gap)
    return _in_lanes([Row(tuple(map(marks.__getitem__, board))) for board in boards])


def _unshaded(square: str) -> str:
    """The mark in a boxed square such as `###` or `░Q░`."""
    is_centred = len(square) == 3 and square[0] == square[2] and not square[0].isdigit()
    if is_centred or (len(square) == 2 and not square.isalnum() and not square[1].isdigit()):
        return next((mark for mark in square if mark in QUEENS), square[1])
    return square


def _spaced(text: str) -> list[Row]:
    words = text.split()
    if _are_cells(words):
        gaps = re.findall("  +" if len(set(map(len, words))) == 1 else "   +", text)
        widest = max(gaps, key=len, default="\n")
        parts = [tuple(part.split()) for part in text.split(widest)]
        if len({*map(len, parts)}) == 1 and len(parts[0]) > 3:
            return _in_lanes(list(map(Row, parts)))
        return [Row(tuple(words), is_string=len(words) == 1)]
    strings = [word for word in words if not _ONE_CELL.fullmatch(word)]
    if len(strings) == 1 < len(words) or len({*map(len, strings)}) > 1:  # such as `4 .Q..`
        return [Row(tuple(chain.from_iterable(map(_cells_in, words))))]
    rows = [Row(_cells_in(word), is_string=True) for word in words]
    return rows if "  " not in text and _is_one_board(rows) else _in_lanes(rows)


def _are_cells(parts: list[str]) -> bool:
    return all(map(_ONE_CELL.fullmatch, set(parts))) and not are_whole_rows(parts)


def are_whole_rows(parts: list[str]) -> bool:
    """Whether each is a row or a board in digits, as in `0100 0001` or `2413 3142`."""
    if len(parts) < 2 or len(first := parts[0]) < 4 or not first.isdecimal():
        return False
    digits = set(first)
    is_row = digits == {"0", "1"} or (len(digits) == len(first) >= int(max(digits)))
    return is_row and len({*map(len, parts)}) == 1


def _cells_in(word: str) -> tuple[str, ...]:
    if _ONE_CELL.fullmatch(word):
        return (word,)
    return tuple(re.findall(r"1?[2-9]\d?|.", word) if re.search("[2-9]", word) else word)


def _is_one_board(rows: list[Row]) -> bool:
    """Whether these are the rows of whole boards, rather than one row from each of several."""
    width = max(len("".join(row.cells)) for row in rows) if rows else 1
    return sum(len("".join(row.cells)) == width for row in rows) % max(width, 1) == 0


def _in_lanes(rows: list[Row]) -> list[Row]:
    return [Row(row.cells, row.is_string, lane) for lane, row in enumerate(rows)]


def is_counting(labels: Sequence[str]) -> bool:
    """Whether they go up or down in ones, as `1 2 3`, `8 7 6` and `a b c` do."""
    if all(map(str.isdecimal, labels)):
        values = list(map(int, labels))
    elif all(len(label) == 1 and label.isalpha() for label in labels):
        values = list(map(ord, labels))
    else:
        return False
    return {after - before for before, after in pairwise(values)} in ({1}, {-1})


def without_ranks(rows: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """The rows of a drawing, without the numbers or letters at their sides."""
    for side, rest in (0, slice(1, None)), (-1, slice(-1)):
        if len(rows) > 2 and all(len(row) > 1 for row in rows):
            labels = [row[side] for row in rows]
            # Several boards may follow each other with no gap, and each counts afresh.
            once = list(dict.fromkeys(labels))
            is_counted = is_counting(once) and labels == once * (len(rows) // len(once))
            is_extra = len(rows[0]) == len(rows) + 1 and "".join(labels).isdecimal()
            if len(once) > 2 and (is_counted or is_extra):
                rows = [row[rest] for row in rows]
    return rows
