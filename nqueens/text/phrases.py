"""Part the words of a phrase from its cells. A phrase is text with no list or line end in it.

For example, `Solution 1: 1 3 0 2` becomes `Words("Solution 1:")` and `Numbers(1, 3, 0, 2)`.
"""

import re
from functools import cache
from typing import NamedTuple

from nqueens.text.cells import CHESS_SQUARE, FEN, CellReader, pairs_in
from nqueens.text.refusals import check_amount
from nqueens.text.rows import CONSTANTS, QUEENS
from nqueens.text.tokens import Content, Statement, Words

_LONG = 3000  # characters; a longer phrase is cells alone, after a label, or counts as prose
_MOST_MARKS = 4  # in a row: the queen's, and three for empty squares that are shaded
_MASK = str.maketrans("23456789", "77777777")

# Nothing but numbers, or nothing but a queen and the usual marks.
_PLAINLY_CELLS = re.compile(r'[\d, ]++|(?=[^Q]*Q)[Q.\-_ ,"]++')
_MAY_HAVE_WORDS = re.compile(r"[^\W\dQ_]|[:=?>)\]/]|\d\.[\d. ]")
_CHUNK = re.compile(r'[^\s,;|"\[\]():=?]+')
_LETTER_OR_FRACTION = re.compile(r"[^\W\d_]|\d\.\d*[1-9]|1\.\.[2-9]")
_ONE_MARK = re.compile(r'[\s,"]*+\D[\s,"]*')
_COMMENT_SIGN = re.compile(r"(?<=[\s,])(?:#|//|/\*|%|<-+)\s{0,8}$")

_LABEL = re.compile(
    r"""  [^|]*                          # anything but a border,
          (?:(?<=[\w"\])])[ ]?|^[ ]?)    # which ends in a word or a bracket, or is nothing,
          (?::|=>?|-?>|\?)               # then a sign, as in `1:` or `q =`,
          (?<!<Q>) (?![:=])              # which isn't a part of a drawing
        | \s* \d+[.)] (?=[ ]+(?:\d+[ ,-]|[^\d\s]))  # `1.` or `1)`
        | \s* \[\d+,?\] (?![ ]?\[)                  # R's `[1,]`
    """,
    re.VERBOSE,
)
# Cells with the signs of a label among them.
_ROW_OF_EQUALS_SIGNS = re.compile(r"(?=(?:[^=]*+=){3})(?>.*=)\D*$")  # = Q = =
_LIST_WITH_ARROWS = re.compile(r"\s*\d+(?: ?-> ?\d+){3}")  # 1 -> 3 -> 0 -> 2
# A number that belongs to the word before it, as in `Solution 1   2 4 1 3`.
_NUMBER_OF_A_TITLE = re.compile(r" #?\d+(?=(?:\t|  +| - )\S+ \S|: (?:\d+\D{1,4}\d+[ ,;]*){3})")

_THEN = r'[ "=:#_(]{0,4}'
_ROW = rf"(?<![a-z])(?:row|rank|queen(?: position)?|r|x){_THEN}(?P<row>\d{{1,7}})"
_COLUMN = rf"(?<![a-z])(?:col(?:umn)?|file|position|[cfy]){_THEN}(?P<column>\d{{1,7}})"
# The name in `x1 = 2` or `pos[0]: 1`. It isn't n, or the x of `8 x 8`.
_VARIABLE = r"(?<![\w-])(?!(?<=\d )x )(?:queens?|row|pos\w{0,9}|col\w{0,9}|board|[a-mo-z])"
# A statement ends with its second number. In `row 0: 1 0 0 0`, the numbers are a grid's cells.
_NO_MORE_NUMBERS = r"(?![\w.]\d|\w|[ ,\t]+\d+\b(?! ?[:=-]))"
_STATEMENTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_ROW}\b[^\d\n]{{1,40}}?{_COLUMN}{_NO_MORE_NUMBERS}",  # row 0, column 1
        rf"{_COLUMN}\b[^\d\n]{{1,40}}?{_ROW}{_NO_MORE_NUMBERS}",  # column 1, row 0
        r"第? ?(?P<row>\d{1,7}) ?(?:行|个皇后|row)[^\d\n]{0,12}"  # 第0行第1列, or 0 row 1 column
        r"(?P<column>\d{1,7}) ?(?:列|col[a-z]*+(?![ :=]*\d))",
        r"[a-z]\[(?P<row>\d{1,7}), ?(?P<column>\d{1,7})\] ?= ?1\b",  # x[0,1] = 1
        rf'{_VARIABLE}[ _\[]?(?P<row>\d{{1,7}})[\]"]? *(?:=>?|->|:) *'  # x1 = 2
        rf"\[?(?P<column>0|[1-9]\d?\d?){_NO_MORE_NUMBERS}",
    )
]


def masked(text: str) -> str:
    """With 7 for the digits 2 to 9, so that lines which differ only in them are studied once."""
    return text.translate(_MASK)


class _Place(NamedTuple):
    """Where cells may be in a phrase. A statement has the places of its two numbers as well."""

    start: int
    end: int
    row_and_column: tuple[slice, slice] | None = None


class Cutter:
    """Cuts up the phrases of one text, and holds their prose to its limit."""

    def __init__(self) -> None:
        self._cells_in = cache(CellReader().read)
        self._places_in = cache(self._find_places)
        self._prose = 0  # characters

    def cut(self, phrase: str) -> list[Content]:
        contents: list[Content] = []
        done = 0
        for place in self._places(phrase):
            found = self._read(phrase, place)
            if not found:
                continue
            if place.start > done:
                contents.append(Words(phrase[done : place.start]))
            contents += found
            done = place.end
        if phrase[done:].strip(" \t,;"):
            contents.append(Words(phrase[done:]))
        return contents

    def _read(self, phrase: str, place: _Place) -> list[Content]:
        text = phrase[place.start : place.end]
        if place.row_and_column:
            row, column = place.row_and_column
            return [Statement(text, row=int(phrase[row]), column=int(phrase[column]))]
        if text != phrase and not text.strip(" ,;\t"):  # alone, it is a blank row of a sheet
            return []
        return self._cells_in(text)

    def _places(self, phrase: str) -> list[_Place]:
        label_end = 0
        if len(phrase) > _LONG:
            label_end = max(phrase.rfind(":", 0, 200), phrase.rfind("=", 0, 200)) + 1
        if _PLAINLY_CELLS.fullmatch(phrase, label_end) or FEN.fullmatch(phrase):
            return [_Place(label_end, len(phrase))]
        return self._places_in(masked(phrase))

    def _find_places(self, phrase: str) -> list[_Place]:
        if len(phrase) <= _LONG and not _MAY_HAVE_WORDS.search(phrase):
            return [_Place(0, len(phrase))]
        if len(phrase) > _LONG or _words_in(phrase):
            self._prose += len(phrase)
            check_amount("words", self._prose)
        return _statements(phrase) or _chess_notation(phrase) or _between_words(phrase)


def _statements(phrase: str) -> list[_Place]:
    """All are taken to be worded like the first."""
    firsts = filter(None, (pattern.search(phrase) for pattern in _STATEMENTS))
    first = min(firsts, key=re.Match.start, default=None)
    if first is None:
        return []
    places = []
    for found in first.re.finditer(phrase):
        numbers = slice(*found.span("row")), slice(*found.span("column"))
        places.append(_Place(found.start(), found.end(), numbers))
    return places


def _chess_notation(phrase: str) -> list[_Place]:
    """FEN, or at least three squares. Fewer may be names, such as `q1` or `x2`."""
    found = list(FEN.finditer(phrase))
    if not found:
        squares = list(CHESS_SQUARE.finditer(phrase))
        found = squares if len(squares) > 2 else []
    return [_Place(one.start(), one.end()) for one in found]


def _between_words(phrase: str) -> list[_Place]:
    """The stretches between the words that may be cells, each without its label."""
    words = _words_in(phrase)
    starts = [0] + [word.end() for word in words]
    ends = [word.start() for word in words] + [len(phrase)]
    places = []
    for start, end in zip(starts, ends, strict=True):
        if end < len(phrase) and (sign := _COMMENT_SIGN.search(phrase, start, end)):
            end = sign.start()
        offset = _start_of_cells(phrase[start:end], has_words=bool(words), is_first=start == 0)
        if offset is None:
            continue
        is_in_a_sentence = end < len(phrase) and _ONE_MARK.fullmatch(phrase, start + offset, end)
        if not is_in_a_sentence:  # as the Q is in `Note: Q is a queen`
            places.append(_Place(start + offset, end))
    return places


def _start_of_cells(stretch: str, *, has_words: bool, is_first: bool) -> int | None:
    """None if the stretch is only a part of a sentence, as the 92 is in `Found 92 solutions`."""
    if len(pairs_in(stretch)) >= (3 if has_words else 1):
        return 0
    if not is_first and (number := _NUMBER_OF_A_TITLE.match(stretch)):
        return number.end()
    is_all_cells = _ROW_OF_EQUALS_SIGNS.match(stretch) or _LIST_WITH_ARROWS.match(stretch)
    if not is_all_cells and (label := _LABEL.match(stretch)):
        return label.end()
    squeezed = re.sub(r"[\s,]", "", stretch)
    is_row = len(squeezed) > 2 and not QUEENS.isdisjoint(squeezed.replace("q", ""))
    is_list = len(re.findall(r"\d+", stretch[:99])) >= (2 if is_first else 3)
    if is_row or is_list or not has_words:
        return 0
    return None


def _words_in(phrase: str) -> list[re.Match[str]]:
    return [chunk for chunk in _CHUNK.finditer(phrase) if _is_word(chunk[0])]


def _is_word(chunk: str) -> bool:
    """Rather than a cell, a square's name, or a row such as `.Q..` or `xoxx`."""
    if len(chunk) == 1 or not _LETTER_OR_FRACTION.search(chunk):
        return False
    if chunk.lower() in CONSTANTS or re.fullmatch(r"Q?[A-Za-z]\d\d?", chunk):
        return False
    marks = set(chunk.replace("\\n", ""))
    if marks & QUEENS and not any(map(str.isalpha, marks - QUEENS)):
        return len(marks) > _MOST_MARKS
    is_row = len(marks) < 3 and len(chunk) > 3 and not chunk[0].isdigit()
    return not is_row
