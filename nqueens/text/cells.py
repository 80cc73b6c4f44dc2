"""Say what a stretch of text with no words in it holds: marks, numbers, pairs or chess notation."""

import re

from nqueens.notation import file_column
from nqueens.text.refusals import check_amount
from nqueens.text.rows import CONSTANTS, NUMBER, Row, are_strings_of_digits, split_rows
from nqueens.text.tokens import ChessSquare, Content, Digits, Fen, Marks, Numbers, Pair, Words

FEN = re.compile(
    r"""(?<![\w/]) (?=[\d/]*+[Qq])
        (?: [\dQq]++ (?>/[\dQq]++){3,}+ | [\dQq/]++ (?=[ ][wb][ ]-[ ]-) )  # the ranks
        (?: [ ][wb][ ][-\w]+[ ][-\w]+ (?:[ ]\d+[ ]\d+)? )?                 # such as `w - - 0 1`
    """,
    re.VERBOSE,
)
# Such as b4 or Qb4, but not Q4, which is a queen with a number, or a part of a file's name.
CHESS_SQUARE = re.compile(r"(?<![\w./\\-])(?!Q\d)[Q♛♕]?([A-Za-z])([1-9]\d?)(?![\w/\\-]|\.\w)")

_PAIR = re.compile(r'"?(\d{1,7})"? *(?:[-=]>|[:=/-]| \. ) *(\d{1,3}(?:,\d{3})+|\d{1,30})[\s,;.]*')
_COMMA_PAIR = re.compile(r"(\d{1,7}),(\d{1,7})(?:[\s;]+|$)")
# The commonest cells of all, which need no search for their separator.
_PLAIN_NUMBERS = re.compile(r" *+\d{1,7}+(?:(?>, *+\d{1,7}+)++,?|(?> {1,2}+\d{1,7}+)++) *+")
_ONE_NAME = re.compile(rf"(?i:{'|'.join(CONSTANTS)})|[#Q]\d+")  # such as None, #1 or Q1
_LONGEST_STRING = 3000  # no drawing that fits the limit on bytes has longer rows
_LARGEST_N_IN_DIGITS = 27


class CellReader:
    """Reads the cells of one text, and holds its different rows to their limits."""

    def __init__(self) -> None:
        self._rows_read = 0
        self._marks_read = 0

    def read(self, text: str) -> list[Content]:
        """Nothing, if the text holds no cells. The caller asks only once about each text."""
        self._rows_read += 1
        check_amount("different rows", self._rows_read)
        check_amount("queens", max(text.count(","), text.count("/"), text.count(" ") // 2))
        if _PLAIN_NUMBERS.fullmatch(text):
            numbers = text.replace(",", " ").split()
            if not are_strings_of_digits(numbers):
                return [Numbers(text, tuple(map(int, numbers)))]
        if FEN.fullmatch(text):
            return [Fen(text, ranks=tuple(text.split()[0].split("/")))]
        return pairs_in(text.lstrip(":")) or _chess_squares(text) or self._rows(text)

    def _rows(self, text: str) -> list[Content]:
        # Two separators alone are a blank row of a sheet.
        is_punctuation = not text.strip(" ,;\t") and len(text.replace(" ", "")) < 2
        is_too_long = len(text) > _LONGEST_STRING and not re.search('[", ]', text[:_LONGEST_STRING])
        if is_punctuation or is_too_long or "[," in text:  # the last is R's heading, [,1]
            return []
        check_amount("rows", max(text.count(" "), text.count(",")))
        rows = split_rows(text)
        if len(rows) == 1:
            contents = {rows[0]: _content_of(rows[0], text)}
        else:
            contents = {row: _content_of(row, _text_of(row)) for row in set(rows)}
        if any(isinstance(content, Marks) for content in contents.values()):
            self._marks_read += 1
            check_amount("slow rows", self._marks_read)
        return [contents[row] for row in rows]


def pairs_in(text: str) -> list[Content]:
    """If the text holds nothing but pairs, such as `0: 1`, `0-1, 1-3` or `0,1 1,3`."""
    text = text.strip()
    for pattern, fewest in (_PAIR, 1), (_COMMA_PAIR, 2):
        if pattern.match(text) and not pattern.sub("", text):
            found = list(pattern.finditer(text))
            if len(found) >= fewest:
                return [Pair(one[0], int(one[1]), int(one[2].replace(",", ""))) for one in found]
    return []


def _chess_squares(text: str) -> list[Content]:
    if CHESS_SQUARE.sub("", text).strip(' \t,;"'):
        return []
    return [
        ChessSquare(f" {found[0]}", rank=int(found[2]), column=file_column(found[1].lower()))
        for found in CHESS_SQUARE.finditer(text)
    ]


def _text_of(row: Row) -> str:
    """For a row that shares its phrase with others."""
    separator = "" if row.is_string else " "
    return separator.join(row.cells) + " "


def _content_of(row: Row, text: str) -> Content:
    if _ONE_NAME.fullmatch(text.strip(' \t,;"')):
        return Words(text)
    if len(row.cells) == 1 and _is_digits(row.cells[0]):
        return Digits(text, tuple(map(int, row.cells[0])), row.lane)
    cells = tuple(map(_mark_for, row.cells))
    numbers = cells[1:] if _starts_with_a_bullet(cells) else cells
    if numbers and all(map(NUMBER.fullmatch, set(numbers))):
        values = tuple(int(number.partition(".")[0]) for number in numbers)
        return Numbers(text, values, row.lane)
    return Marks(text, cells, row.is_string, row.lane)


def _is_digits(cell: str) -> bool:
    return cell.isdecimal() and 2 < len(cell) <= _LARGEST_N_IN_DIGITS


def _mark_for(cell: str) -> str:
    """`Q3` is a queen, `True` is 1, and so on."""
    if cell.startswith("Q"):
        return "Q"
    return CONSTANTS.get(cell.lower(), cell)


def _starts_with_a_bullet(cells: tuple[str, ...]) -> bool:
    """As `- 1 3 0 2` does, or a SAT solver's `v 1 -2 -3 4`."""
    if cells[:1] == ("v",):
        return True
    return len(set(cells)) > 3 and not NUMBER.fullmatch(cells[0])
