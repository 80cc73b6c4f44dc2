"""Read boards from text as programs print them and as people paste them.

`characters` and `spellings` make the text plain, `labels` removes what surrounds the boards, and
`pieces` cuts the rest at brackets and line ends. The kind of piece that makes up most of the text
then picks a reader. Every step takes linear time, and skipped lines are reported.
"""

import re
from collections import Counter
from dataclasses import replace

from nqueens.checking.reading import (
    characters,
    coordinates,
    fen,
    grids,
    items,
    labels,
    numbers,
    pieces,
    spellings,
)
from nqueens.checking.reading.model import Reading, unreadable
from nqueens.checking.reading.shapes import with_shape
from nqueens.errors import InputError
from nqueens.notation import counted, quoted

_OWN_EXPORT = re.compile(r'(?:"board"\s*+:|<desc>Columns:)\s*+(\[[\d\s,]*+\])')
_EMPTY_RESULT = re.compile(r"\bn *+=\s*+([1-9]\d?)\s++Output:?\s*+\[\]\s*+\Z")  # on LeetCode


def read_answer(data: bytes | str, n: int | None = None, *, by_column: bool = False) -> Reading:
    """The boards in the text, with a sentence on how they were read; or an `InputError`."""
    text = characters.plain(data)
    pieces.check_size(text)
    if boards := _OWN_EXPORT.findall(text):  # a JSON twin or an SVG
        text = "\n".join(boards)
    skipped: set[int] = set()
    text = labels.without_comments(text, skipped)
    reading = fen.read(text, n, skipped) or _read_pieces(text, n, by_column, skipped)
    return replace(reading, sentence=reading.sentence + _describe_skipped(skipped))


def _read_pieces(text: str, n: int | None, by_column: bool, skipped: set[int]) -> Reading:
    if empty := _EMPTY_RESULT.search(text):
        text, n = "[]", n or int(empty[1])
    text, header_n = numbers.without_csv_header(text)
    bare = labels.without_labels(items.checked(spellings.rewritten(text)), skipped)
    found = pieces.cut(bare)
    if not found:
        return _no_boards(text, bare, n or header_n, skipped)
    return with_shape(_read_by_kind(found, n, header_n, by_column, skipped), found)


def _read_by_kind(
    found: list[pieces.Piece],
    n: int | None,
    header_n: int | None,
    by_column: bool,
    skipped: set[int],
) -> Reading:
    weights: Counter[str] = Counter()
    for piece in found:
        weights[piece.kind] += len(piece.text) * (2 if piece.kind == "marks" else 1)
    if weights["squares"] > max(weights["numbers"], weights["marks"]):
        return coordinates.read_squares(pieces.only("squares", found, skipped), n)
    if weights["numbers"] > weights["marks"]:
        return numbers.read(pieces.only("numbers", found, skipped), n, header_n, by_column, skipped)
    return grids.read(found, n, skipped)


def _no_boards(text: str, bare: str, n: int | None, skipped: set[int]) -> Reading:
    if skipped and not bare.strip(" \n" + pieces.LABEL):
        line = min(skipped)
        shown = quoted(text.split("\n", line)[line - 1].strip())
        raise unreadable(
            line, f"{shown} is not a board, and no other line is. Try rows such as .Q.. or 1,3,0,2."
        )
    if n is not None:
        return Reading(n, [], f"Read as an empty answer for n={n:,}.")
    if bare.strip():
        raise InputError("This answer has no boards, which is right for some n. Say which n it is.")
    raise InputError("There is nothing to check. Paste a board or an answer, or choose a file.")


def _describe_skipped(skipped: set[int]) -> str:
    if not skipped:
        return ""
    lines = sorted(skipped)
    named = ", ".join(map(str, lines[:3]))
    more = f" and {counted(len(lines) - 3, 'other')}" if len(lines) > 3 else ""
    return f" Skipped titles, labels or comments on line{'s' * (len(lines) > 1)} {named}{more}."
