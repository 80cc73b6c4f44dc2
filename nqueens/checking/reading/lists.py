"""Boards that give a column for each row, such as `[1, 3, 0, 2]`, `2 4 1 3` or `2413`."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from nqueens.board import is_peaceful
from nqueens.checking.reading.model import Draft, Form, Found
from nqueens.language import _
from nqueens.text.refusals import Unreadable, check_amount
from nqueens.text.tokens import AnyToken, Digits, Numbers, Pair, Token, Values, only

NO_QUEEN = -1  # the column of a row that has none

_NUMBERED_DIGITS = re.compile(r"\d+: *(\d{4,9})")  # such as `1: 2413`


class _Run(NamedTuple):
    """Numbers that may be one board."""

    tokens: Sequence[AnyToken]
    values: Values


def read(tokens: list[AnyToken], n: int | None, *, is_only_shape: bool) -> Found:
    runs = [run for run in _unwrapped(tokens) if _is_long_enough(run, n)]
    runs += _digit_runs(tokens, n, is_only_shape=is_only_shape and not runs)
    by_length = defaultdict[int, list[_Run]](list)
    for run in runs:
        by_length[len(run.values)].append(run)

    drafts: list[Draft] = []
    headers: list[AnyToken] = []
    for length in sorted(by_length, reverse=True):
        same_length = by_length[length]
        # Above numbered lists, a header such as `0 1 2 3` is one shorter than they are.
        above = [run for run in by_length[length - 1] if is_in_order(run.values)]
        if length != n and (lists := _without_board_numbers(same_length, has_header=bool(above))):
            drafts += _as_boards(lists, Form("lists", numbered=True), n)
            headers += [run.tokens[0] for run in above]
            by_length[length - 1] = _not_in_order(by_length[length - 1])  # headers aren't boards
        elif same_length:
            drafts += _as_boards(_without_headers(same_length), Form("lists"), n)
    return Found(drafts, headers)


def is_in_order(values: Values) -> bool:
    """Whether they count up from 0 or 1."""
    return values[0] in (0, 1) and values == tuple(range(values[0], values[0] + len(values)))


def _not_in_order(runs: list[_Run]) -> list[_Run]:
    return [run for run in runs if not is_in_order(run.values)]


def _fits(values: Values) -> bool:
    """Whether each is a column, counted from 0 or 1, of a board with that many rows."""
    return min(values) >= NO_QUEEN and _width_of(values) <= len(values)


def _spans(values: Values) -> bool:
    """Whether they fit a board, and reach both its first column and its last."""
    return len(values) > 1 and _fits(values) and max(values) - min(values) == len(values) - 1


def _is_long_enough(run: _Run, n: int | None) -> bool:
    """Two numbers are a queen's row and column, unless n is 2."""
    if len(run.values) == 2:
        return n == 2 and _spans(run.values) and run.tokens[0].bracket != "("
    return len(run.values) > 2


def _unwrapped(tokens: list[AnyToken]) -> Iterator[_Run]:
    """A run for each line of numbers, except that lines which make one list together are joined."""
    for lines in _adjacent_lines(tokens):
        joined = tuple(chain.from_iterable(token.content.values for token in lines))
        if len(lines) > 1 and _may_go_on(lines[0], lines[1]) and len(joined) > 3 and _spans(joined):
            yield _Run(lines, joined)
        else:
            yield from (_Run([token], token.content.values) for token in lines)


def _adjacent_lines(tokens: list[AnyToken]) -> list[list[Token[Numbers]]]:
    """Numbers on lines that follow each other, with nothing else between them."""
    groups: list[list[Token[Numbers]]] = []
    next_place = None
    for token in only(Numbers, tokens):
        if token.label and len(token.content.values) == 1:  # such as `Total: 2`
            continue
        if (token.index, token.line) != next_place:
            groups.append([])
        groups[-1].append(token)
        next_place = token.index + 1, token.line + 1
    return groups


def _may_go_on(first: Token[Numbers], second: Token[Numbers]) -> bool:
    if first.bracket or len(first.content.values) < len(second.content.values):
        return False
    return first.text.rstrip().endswith(",") or not _spans(first.content.values)


def _digit_runs(tokens: list[AnyToken], n: int | None, *, is_only_shape: bool) -> list[_Run]:
    """Such as `2413`. One alone is as likely to be a total, so it must look more like a board."""
    runs = [_Run([token], token.content.values) for token in only(Digits, tokens)]
    for token in only(Pair, tokens):
        if numbered := _NUMBERED_DIGITS.fullmatch(token.text):
            runs.append(_Run([token], tuple(map(int, numbered[1]))))
    runs = [run for run in runs if _fits(run.values)]
    lengths = Counter(len(run.values) for run in runs)

    def is_board(values: Values) -> bool:
        if len(values) < 4:
            return False
        if lengths[len(values)] > 1:
            return True
        return is_only_shape and (len(values) == n or _uses_each_column_equally(values))

    return [run for run in runs if is_board(run.values)]


def _uses_each_column_equally(values: Values) -> bool:
    """As one board does, or several that are run together, such as `24133142`."""
    times = Counter(values)
    return len(times) > 3 and _spans(tuple(times)) and len(set(times.values())) == 1


def _without_board_numbers(runs: list[_Run], *, has_header: bool) -> list[_Run] | None:
    """The lists without the first or last number, if that counts them. Otherwise None."""
    if all(map(_could_be_a_solution, runs)):
        return None
    if len(runs) == 1 and not (has_header or runs[0].tokens[0].label):
        return None  # one numbered line can't be told from a longer board
    if _counts_them(runs, place=0):
        lists = [_Run(run.tokens, run.values[1:]) for run in runs]
    elif len(runs) > 1 and _counts_them(runs, place=-1):
        lists = [_Run(run.tokens, run.values[:-1]) for run in runs]
    else:
        return None
    columns = _all_values(lists)
    n = len(lists[0].values)
    is_whole_board = n > 3 and len(columns) == n and _fits(tuple(columns))
    return lists if is_whole_board else None


def _counts_them(runs: list[_Run], place: int) -> bool:
    return is_in_order(tuple(run.values[place] for run in runs))


def _could_be_a_solution(run: _Run) -> bool:
    return len(set(run.values)) == len(run.values) and _fits(run.values)


def _without_headers(runs: list[_Run]) -> list[_Run]:
    """Above nothing but solutions, `0 1 2 3` may be a header. It is left to be asked about."""
    if runs[0].tokens[0].bracket or not is_in_order(runs[0].values):
        return runs
    others = _not_in_order(runs)
    if others and all(is_peaceful(range(len(run.values)), run.values) for run in others):
        return others
    return runs


def _all_values(runs: list[_Run]) -> set[int]:
    return set(chain.from_iterable(run.values for run in runs))


def _as_boards(runs: list[_Run], form: Form, n: int | None) -> list[Draft]:
    """Runs of one length. They are boards only if their values could span a board of that size."""
    fitting = [run for run in runs if _fits(run.values)]
    if not fitting:
        return []
    length, first = len(runs[0].values), fitting[0].tokens[0]
    columns = _all_values(fitting)
    width = _width_of(columns)
    holds_several = 3 < width < length and length % width == 0
    if holds_several and length != n:
        return _as_boards(_cut_up(runs, width), form._replace(run_together=True), n)
    if length != n and 2 * width <= length and not _is_a_short_list(first, length):
        return []
    check_amount("boards", len(runs))
    form = _with_base(form, runs, reaches_n=length in columns)
    if not first.label:  # so numbers with a label, which fit no board, are left to be asked about
        runs = [run for run in runs if not run.tokens[0].label or _fits(run.values)]
    return [_board(run, form) for run in runs]


def _width_of(columns: Collection[int]) -> int:
    """The smallest n that has all these columns."""
    return max(columns) + 1 if 0 in columns else max(columns)


def _is_a_short_list(token: AnyToken, length: int) -> bool:
    """That is a board whatever its values, as in the `[0, 0, 0, 0]` of a common bug."""
    return length < 16 and (token.depth > 0 or token.bracket == "[")


def _cut_up(runs: list[_Run], width: int) -> list[_Run]:
    """Several boards in one flat list."""
    starts = range(0, len(runs[0].values), width)
    return [_Run(run.tokens, run.values[at : at + width]) for run in runs for at in starts]


def _with_base(form: Form, runs: list[_Run], *, reaches_n: bool) -> Form:
    """Columns count from 1 if one of them is n, and most lists have no 0."""
    with_zero = sum(0 in run.values for run in runs)
    if reaches_n and 2 * with_zero < len(runs):
        return form._replace(base=1, row_base=1)
    return form


def _board(run: _Run, form: Form) -> Draft:
    n, first = len(run.values), run.tokens[0]
    rows: Sequence[int] = range(n)
    columns = run.values
    if form.base or NO_QUEEN in columns:
        rows = [row for row in rows if run.values[row] != NO_QUEEN]
        columns = tuple(run.values[row] - form.base for row in rows)
    for column in min(columns, default=0), max(columns, default=0):
        if not 0 <= column < n:
            raise Unreadable(first.line, _off_the_board(column + form.base, n))
    return Draft(run.tokens, n, rows, columns, form, in_list=first.depth > 0)


def _off_the_board(column: int, n: int) -> str:
    return _("%(value)s is off the %(n)s × %(n)s board.", value=column, n=n)


def near_miss(values: Values, n: int | None) -> list[str]:
    """Sentences on why different numbers such as `1 5 8 6 3 7 2 9` aren't quite a board, if so.

    Without n, a column that is off the board can't be told from a list that is one short.
    """
    length, width, largest = len(values), _width_of(values), max(values)
    are_columns = length > 2 and len(set(values)) == length and min(values) >= 0
    if not are_columns or not length < width < 2 * length:
        return []
    if n == length:
        return [_off_the_board(largest, length)]
    too_short = _(
        "The list has %(length)s numbers, but a board for n=%(n)s needs %(n)s.",
        length=length,
        n=width,
    )
    if n == width:
        return [too_short]
    return [too_short, _("If n is %(n)s, %(value)s is off the board.", n=length, value=largest)]
