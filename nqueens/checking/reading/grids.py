"""Boards drawn with a mark for each square, such as `.Q..` or `| _ | X |`."""

import re
from collections import Counter
from functools import cache, partial
from itertools import chain
from string import ascii_uppercase
from typing import NamedTuple

from nqueens.checking.reading.model import Position, Reading, check_amount, common_size, unreadable
from nqueens.checking.reading.pieces import MARK_LETTERS, NO_GAP, Gap, Piece, into_boards, widened
from nqueens.notation import counted, quoted

_QUEENS = "Q♛♕👑👸"
_LIKELY_QUEENS = "1T"
_NEVER_QUEENS = "._-·"
_LETTERS_AND_DIGITS = MARK_LETTERS.upper() + "01"
_SEPARATORS = ';,"|/\t '
_RANK_LABELS = re.compile(r"^\d++(?=[ |\t])|(?<=[ |\t])\d++$")
_JOINED_WITH_COMMAS = re.compile(r'"[Q.](?:,[Q.])++"')  # JavaScript's join()


class Row(NamedTuple):
    line: int
    gap: Gap
    cells: str
    is_item: bool = False


def read(pieces: list[Piece], n: int | None, skipped: set[int]) -> Reading:
    lettered = any(queen in piece.text.upper() for piece in pieces for queen in _QUEENS)
    split = cache(partial(_rows, lettered=lettered))
    rows: list[Row] = []
    for piece in pieces:
        is_item = piece.is_item
        first, *others = split(piece.text) if is_item or piece.kind == "marks" else [""]
        rows.append(Row(piece.line, piece.gap, first, is_item))
        if others:
            rows += [Row(piece.line, NO_GAP, cells, is_item) for cells in others]
            check_amount(0, len(rows))
    return read_rows(_without_decoration(rows, skipped) or rows, n)


def _rows(text: str, lettered: bool) -> list[str]:
    text = text.upper()
    if lettered:  # so -1 stands for a null, and a number at either end may be a coordinate
        text = text.replace("-1", ".")
        if "0" not in (unlabelled := _RANK_LABELS.sub("", text)):
            text = unlabelled.strip()
    text = _JOINED_WITH_COMMAS.sub(lambda row: row[0].replace(",", ""), text)
    if " " in text:
        parts = text.split('"')
        parts[1::2] = [part if part.strip(" Q") else part.replace(" ", ".") for part in parts[1::2]]
        text = '"'.join(parts)
    return _split(text, _SEPARATORS) or [""]


def _split(text: str, separators: str) -> list[str]:
    """One row if the strongest separator parts single marks, or else the rows of each part."""
    if (separator := next(filter(text.__contains__, separators), None)) is None:
        return [text]
    parts = [part.strip(' \t"') for part in text.strip(separator).split(separator)]
    check_amount(0, len(parts))
    if max(map(len, parts)) <= 1:
        return ["".join(part or "." * (separator == "|") for part in parts)]
    weaker = separators.partition(separator)[2]
    if not any(map("".join(parts).__contains__, weaker)):
        return list(filter(None, parts))
    return [row for part in parts if part for row in _split(part, weaker)]


def _without_decoration(rows: list[Row], skipped: set[int]) -> list[Row]:
    """Drop numbers, lines of file letters, and rules such as `-----`."""
    distinct = {row.cells for row in rows}
    files = {cells for cells in distinct if len(cells) > 1 and ascii_uppercase.startswith(cells)}
    mixed = {cells for cells in distinct - files if len(set(cells)) > 1}
    marks, widths = set(chain.from_iterable(map(set, mixed))), set(map(len, mixed))

    def is_rule(cells: str) -> bool:
        if not mixed or cells[0].isalnum() or cells[0] in _QUEENS:
            return False
        near_width = any(abs(len(cells) - width) <= (cells[0] == ".") for width in widths)
        return cells[0] not in marks or not near_width

    decoration = {"", *files, *filter(is_rule, distinct - mixed - files - {""})}
    kept, gap = [], NO_GAP
    for row in rows:
        if row.cells in decoration and not row.is_item:
            skipped.add(row.line)
            gap = widened(gap, row.gap)
        else:
            kept.append(row._replace(gap=widened(gap, row.gap)) if gap != NO_GAP else row)
            gap = NO_GAP
    return kept


def read_rows(rows: list[Row], n: int | None) -> Reading:
    uses = Counter(row.cells for row in rows)
    marks = set(chain.from_iterable(map(set, uses)))
    if strange := {mark for mark in marks if mark.isalnum() and mark not in _LETTERS_AND_DIGITS}:
        line, _, cells, _ = next(row for row in rows if not strange.isdisjoint(row.cells))
        raise unreadable(line, f"{quoted(cells)} is neither a row of a board nor a list.")
    n = common_size([len(r.cells) for r in rows], [r.line for r in rows], n, "row", "square")
    if not n:
        raise unreadable(rows[0].line, "there is no board on it, or on any other line.")
    queens = _queen_marks(marks, uses, rows[0].line)
    check_amount(len(rows) // n, sum(c.count(q) * uses[c] for c in uses for q in queens))

    finder = re.compile(f"[{re.escape(queens)}]" if queens else "(?!)")
    columns = {cells: [queen.start() for queen in finder.finditer(cells)] for cells in uses}
    positions, run_together = [], False
    for board in into_boards([row.gap for row in rows], n):
        if board.start and n > 1 and rows[board.start].gap == rows[board.start - 1].gap:
            run_together = True
        drawn = [columns[row.cells] for row in rows[board]]
        line = rows[board.start].line
        if len(drawn) != n:
            raise unreadable(
                line,
                f"the board that starts there has {counted(len(drawn), 'row')} of "
                f"{counted(n, 'square')}, so it isn't square.",
            )
        taken = [row for row, in_row in enumerate(drawn) for _ in in_row]
        positions.append(Position(line, taken, tuple(chain.from_iterable(drawn))))
    legend = [
        f"{' or '.join(map(quoted, sorted(group)[:4]))} for {meaning}"
        for group, meaning in ((set(queens), "a queen"), (marks - set(queens), "an empty square"))
        if group
    ]
    sentence = f"Read as {n} × {n} grids, with {' and '.join(legend)}."
    if run_together:
        sentence += f" Nothing marks where a board ends, so rows were taken {n} at a time."
    return Reading(n, positions, sentence)


def _queen_marks(marks: set[str], uses: Counter[str], line: int) -> str:
    """A mark that always means a queen, or else the one that most often stands once in a row."""
    for known in _QUEENS, _LIKELY_QUEENS:
        if present := marks.intersection(known):
            return "".join(present)
    candidates = marks.difference(_NEVER_QUEENS)
    if len(marks) == 1 or not candidates:
        return ""
    scores = Counter(dict.fromkeys(sorted(candidates), 0))
    for cells, times in uses.items():
        for mark, amount in Counter(cells).items():
            if amount == 1 and mark in candidates:
                scores[mark] += times
    (best, score), *rest = scores.most_common(2)
    if rest and rest[0][1] == score:
        raise unreadable(
            line, f"either {quoted(best)} or {quoted(rest[0][0])} could be the queen. Use Q for it."
        )
    return best
