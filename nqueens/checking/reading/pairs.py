"""Pairs of numbers. Each is a queen's row and column, or else an n and its total."""

from typing import NamedTuple

from nqueens.checking.reading.model import Draft, Form, Found
from nqueens.text.refusals import check_amount
from nqueens.text.tokens import (
    AnyToken,
    ChessSquare,
    Numbers,
    Pair,
    SizeAndTotal,
    Statement,
    Token,
    only,
)

_FIRST_TOTALS = 1, 0, 0, 2, 10  # they only show that a list holds totals, which are then checked


class _Two(NamedTuple):
    token: AnyToken
    first: int  # a row, a chess rank, or n
    second: int  # a column, or a total


def _bare_pairs(tokens: list[AnyToken]) -> list[_Two]:
    """Such as `(0, 1)`, `0 1` or `0: 1`."""
    pairs = []
    for token in tokens:
        content = token.content
        if isinstance(content, Pair):
            pairs.append(_Two(token, content.first, content.second))
        elif isinstance(content, Numbers) and len(content.values) == 2 and min(content.values) >= 0:
            pairs.append(_Two(token, *content.values))
    return pairs


def read_totals(tokens: list[AnyToken], board_lines: set[int]) -> list[Token[SizeAndTotal]]:
    """A table's rows, a list of the totals from n=1, or pairs that can't be queens."""
    totals = only(SizeAndTotal, tokens)
    for token in only(Numbers, tokens):
        if token.content.values[: len(_FIRST_TOTALS)] == _FIRST_TOTALS:
            for n, total in enumerate(token.content.values, 1):
                totals.append(token.holding(SizeAndTotal(token.text, n, total)))
    pairs = [pair for pair in _bare_pairs(tokens) if pair.token.line not in board_lines]
    if len(pairs) > 1 and _are_totals(pairs):
        totals += [token.holding(SizeAndTotal(token.text, n, total)) for token, n, total in pairs]
    return totals


def _are_totals(pairs: list[_Two]) -> bool:
    sizes = [pair.first for pair in pairs]
    totals = tuple(pair.second for pair in pairs)
    are_fractions = any("/" in pair.token.text for pair in pairs)  # as in `Solution 1/4`
    if are_fractions or sizes != sorted(set(sizes) - {0}):
        return False
    has_gaps = sizes[-1] - sizes[0] >= len(sizes)
    if pairs[0].token.depth and has_gaps:  # in a list, they may be a board that lacks some rows
        skips_row_1 = False
    else:
        skips_row_1 = sizes[0] > 1
    is_off_the_board = max(totals) > sizes[-1] + 1
    return skips_row_1 or is_off_the_board or totals[:3] == _FIRST_TOTALS[:3]


def read_queens(tokens: list[AnyToken], n: int | None, *, is_only_shape: bool) -> Found:
    """Boards that name their queens one by one. Each of the three ways is read by itself."""
    statements = [_Two(one, one.content.row, one.content.column) for one in only(Statement, tokens)]
    squares = [_Two(one, one.content.rank, one.content.column) for one in only(ChessSquare, tokens)]
    drafts = []
    for pairs in _bare_pairs(tokens), statements:
        if boards := _boards_in(pairs, n, is_only_shape=is_only_shape):
            form = _form_of(boards, n)
            drafts += [_from_pairs(board, form) for board in boards]
    drafts += map(_from_squares, _boards_in(squares, n, is_only_shape=is_only_shape))
    return Found(drafts)


def _is_whole(board: list[_Two]) -> bool:
    """Whether it has at least four queens, and as many as its largest coordinate needs."""
    return len(board) > 3 and len(board) >= _largest(board)


def _largest(board: list[_Two]) -> int:
    return max(max(pair.first, pair.second) for pair in board)


def _boards_in(pairs: list[_Two], n: int | None, *, is_only_shape: bool) -> list[list[_Two]]:
    """Pairs are boards if most of their groups are whole, or if the text has nothing better."""
    groups = [board for group in _grouped(pairs) for board in _cut_evenly(group)]
    whole_sizes = [len(group) for group in groups if _is_whole(group)]
    size = max(whole_sizes, default=n or 0)
    groups = [group for group in groups if len(group) > 1 or _largest(group) <= size]
    if is_only_shape or 2 * len(whole_sizes) >= len(groups):
        return groups
    return []


def _grouped(pairs: list[_Two]) -> list[list[_Two]]:
    groups: list[list[_Two]] = []
    rows: set[int] = set()  # of the last group
    for pair in pairs:
        if not groups or _starts_a_board(pair, groups[-1][-1].token, rows):
            groups.append([])
            check_amount("boards", len(groups))
            rows = set()
        groups[-1].append(pair)
        rows.add(pair.first)
    return groups


def _starts_a_board(pair: _Two, last: AnyToken, rows: set[int]) -> bool:
    """A board ends with its list, at a gap, or where a new line comes back to one of its rows."""
    token = pair.token
    if token.lists or last.lists:
        return token.lists != last.lists
    if pair.first in rows:
        return token.line > last.last_line
    return token.line > last.last_line + 1


def _cut_evenly(group: list[_Two]) -> list[list[_Two]]:
    """Boards may share a line, if each has every row once. Otherwise a queen is one too many."""
    size = len({pair.first for pair in group})
    if size < 4 or size == len(group) or group[0].token.lists:
        return [group]
    boards = [group[start : start + size] for start in range(0, len(group), size)]
    if all(len({pair.first for pair in board}) == size for board in boards):
        return boards
    return [group]


def _form_of(boards: list[list[_Two]], n: int | None) -> Form:
    """Whether rows and columns count from 0 or from 1."""
    rows = {pair.first for board in boards for pair in board}
    columns = {pair.second for board in boards for pair in board}
    size = max(map(len, filter(_is_whole, boards)), default=None)
    if 0 not in rows | columns and (size or n is None or n in rows | columns):
        return Form("pairs", base=1, row_base=1)
    if size is None:
        return Form("pairs")
    from_1 = set(range(1, size + 1))  # one side may count from 1 while the other counts from 0
    return Form("pairs", base=int(columns == from_1), row_base=int(rows == from_1))


def _from_pairs(board: list[_Two], form: Form) -> Draft:
    queens = [(pair.first - form.row_base, pair.second - form.base) for pair in board]
    size = max(map(max, queens)) + 1
    check_amount("queens", size)
    tokens = [pair.token for pair in board]
    return Draft.of(tokens, size, queens, form, in_list=tokens[0].depth > 1)


def _from_squares(board: list[_Two]) -> Draft:
    size = max(max(rank, column + 1) for _token, rank, column in board)
    queens = [(-rank, column) for _token, rank, column in board]
    tokens = [square.token for square in board]
    return Draft.of(tokens, size, queens, Form("squares"), in_list=tokens[0].depth > 1)
