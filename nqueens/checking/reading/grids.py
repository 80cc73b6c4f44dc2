"""Boards that are drawn, with a mark or a number for each square.

A *block* is rows that belong together. It usually holds one board, but it may hold several that
nothing separates.
"""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import TypeAlias

from nqueens.checking.reading import blanks
from nqueens.checking.reading.legend import Legend, is_rule, matrix_rows
from nqueens.checking.reading.lists import is_in_order
from nqueens.checking.reading.model import Draft, Form, Found, lines_in
from nqueens.language import _, quoted
from nqueens.text.refusals import Unreadable
from nqueens.text.rows import BLANK, intended_width, without_ranks
from nqueens.text.tokens import AnyToken, Cells, Digits, Marks, Numbers, Token, only

Block: TypeAlias = list[Token[Marks]]

_NEAR = 3  # lines from a board, within which its columns' labels stand


def read(tokens: list[AnyToken], lines: list[str], n: int | None) -> Found:
    drafts: list[Draft] = []
    for candidates in only(Marks, tokens), matrix_rows(tokens):
        if not candidates:
            continue
        legend = Legend(candidates)
        rows = list(filter(legend.is_row, candidates))
        blocks = [piece for block in _blocks(rows, tokens) for piece in _split_at_gaps(block)]
        if legend.is_sure or any(_is_nearly_square(block, legend, n) for block in blocks):
            for block in blocks:
                drafts += _boards_in(block, legend, lines, n)
    return Found(drafts, _column_labels(tokens, drafts))


def _blocks(rows: list[Token[Marks]], tokens: list[AnyToken]) -> list[Block]:
    """Rows in one list, or with no title between them."""
    blocks: list[Block] = []
    for row in rows:
        if blocks and _follows(row, blocks[-1][-1], tokens):
            blocks[-1].append(row)
        else:
            blocks.append([row])
    return blocks


def _follows(row: AnyToken, last: AnyToken, tokens: list[AnyToken]) -> bool:
    if row.lists or last.lists:
        return row.lists == last.lists
    for between in tokens[last.index + 1 : row.index]:
        is_border = isinstance(between.content, Marks) and is_rule(between.content.cells)
        if last.last_line < between.line < row.line and not is_border:
            return False
    return True


def _split_at_gaps(block: Block) -> Iterator[Block]:
    """Split at each gap that is wider than its narrowest, as a board may be double-spaced."""
    gaps = [after.line - before.last_line for before, after in pairwise(block)]
    has_lanes = not block[0].depth and any(token.content.lane for token in block)
    if has_lanes or block[0].depth:  # so rows share lines, and a gap of 0 says nothing
        narrowest = min(filter(None, gaps), default=1)
    else:
        narrowest = min(gaps, default=0)
    ends = [end for end, gap in enumerate(gaps, 1) if gap > narrowest]
    for start, end in pairwise([0, *ends, len(block)]):
        piece = block[start:end]
        if has_lanes and piece[0].line != piece[-1].line:
            yield from _lanes(piece)
        else:
            yield piece


def _lanes(block: Block) -> list[Block]:
    """The boards that stand side by side, from left to right."""
    lanes: dict[int, Block] = {}
    for token in block:
        lanes.setdefault(token.content.lane, []).append(token)
    return list(lanes.values())


def _is_nearly_square(block: Block, legend: Legend, n: int | None) -> bool:
    """Unusual marks are a drawing only if they make such a block. Its sides may have labels."""
    row = block[0].content.cells
    if len(row) < 3 and len(block) < 4:
        return n == len(row) and bool(legend.columns_in(row))
    return len(block) >= max(len(row) - 2, 2)


def _boards_in(block: Block, legend: Legend, lines: list[str], n: int | None) -> list[Draft]:
    rows = without_ranks([token.content.cells for token in block])
    if len(block) == 1 and _is_a_title(block, legend, n):
        return []
    if any(BLANK in row for row in set(rows)) and not block[0].content.is_string:
        drafts = []
        for places, cells in blanks.boards_in_sheet(rows, n):
            drafts += _square_boards([block[place] for place in places], cells, legend)
        return drafts
    if columns := blanks.columns_by_position(block, rows, legend, lines):
        form = Form("grids", queens="".join(legend.queens))
        return [Draft(block, len(block), range(len(block)), columns, form)]
    return _square_boards(block, rows, legend)


def _is_a_title(block: Block, legend: Legend, n: int | None) -> bool:
    """Whether a row that stands alone is only decoration, such as `*** 1 ***`."""
    if legend.is_sure or block[0].depth or _is_nearly_square(block, legend, n):
        return False
    row = block[0].content.cells
    return len(row) < 3 or len(set(row)) > 2


def _square_boards(block: Block, rows: list[Cells], legend: Legend) -> list[Draft]:
    """Every n rows of width n are a board."""
    width = _width_of(block, rows)
    if block[0].depth > 1:  # a list of boards, in which a search may have stopped a row early
        is_a_row_short = width > 2 and len(rows) == width - 1
        is_square = len(rows) == width or is_a_row_short
    else:
        is_square = len(rows) % width == 0
    if not is_square:
        why = _("The board here is %(rows)s × %(n)s, not square.", rows=len(rows), n=width)
        raise Unreadable(block[0].line, why)
    run_together = len(rows) > width
    return [
        _board(block[top : top + width], rows[top : top + width], legend, run_together=run_together)
        for top in range(0, len(rows), width)
    ]


def _width_of(block: Block, rows: list[Cells]) -> int:
    """The width that all the rows must have."""
    width = intended_width(rows)
    for token, row in zip(block, rows, strict=True):
        if len(row) != width:
            why = _("This row has length %(length)s, not %(n)s.", length=len(row), n=width)
            raise Unreadable(token.line, why)
    return width


def _board(block: Block, rows: list[Cells], legend: Legend, *, run_together: bool) -> Draft:
    first = block[0]
    marks = set[str]().union(*rows)
    _check_marks(block, rows, marks - legend.queens)
    columns_by_row = list(map(legend.columns_in, rows))
    queen_rows = [row for row, columns in enumerate(columns_by_row) for _column in columns]
    queen_columns = tuple(chain.from_iterable(columns_by_row))
    in_list = first.depth > 1 or (first.depth == 1 and run_together)
    is_leetcode = first.content.is_string and first.depth == 2 and marks <= {"Q", "."}
    form = Form(
        "grids",
        queens="".join(sorted(legend.queens)),
        run_together=run_together,
        leetcode_rejects=in_list and not is_leetcode,
    )
    return Draft(block, len(rows[0]), queen_rows, queen_columns, form, in_list)


def _check_marks(block: Block, rows: list[Cells], empty_marks: set[str]) -> None:
    """Shading gives empty squares up to three marks, but a mark in only one row is a mistake."""
    if empty_marks == {"0"} and len(rows) > 2 and all(row.count("0") == 1 for row in rows):
        raise Unreadable(block[0].line, _("Either 0 or 1 could be the queen here. Use 1 or Q."))
    if len(empty_marks) < 2:
        return
    for mark in sorted(empty_marks):
        having = [token for token, row in zip(block, rows, strict=True) if mark in row]
        if len(having) == 1 or len(mark) > 1 or len(empty_marks) > 3:
            why = _("%(mark)s is neither a queen nor an empty square.", mark=quoted(mark))
            raise Unreadable(having[0].line, why)


def _column_labels(tokens: list[AnyToken], drafts: list[Draft]) -> list[AnyToken]:
    """Such as `1 2 3 4`, if every board has its own. Boards of one line each may share one."""
    candidates = only(Numbers, tokens) + only(Digits, tokens)
    near = set(lines_in((draft.span[0] - _NEAR, draft.span[1] + _NEAR) for draft in drafts))
    sizes = {draft.size for draft in drafts if not draft.first.depth}
    labels: list[AnyToken] = [
        token
        for token in candidates
        if token.line in near and len(token.content.values) in sizes - {1, 2}
        if is_in_order(token.content.values)
    ]
    needed = sum(draft.span[0] != draft.span[1] for draft in drafts)
    return labels if len(labels) >= needed else []
