"""Read boards from text, as programs print it and as people paste it, or ask about it.

1. `files` gives the text, without any commands or a judge's Expected part.
2. `tokens` cuts it into runs of cells and words, once. `tables` does so under a header.
3. Each shape claims the tokens that it can read: `grids`, and the four in `lists`.
4. `sizes` sorts the boards by n.
5. `accounting` takes every token that is left. `prose` says what its words and numbers mean.

Each step takes linear time, and keeps every line's number.
"""

import gc
import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import accumulate, chain

from nqueens.checking.reading import accounting, files, grids, lists, model, prose, sizes, tables
from nqueens.checking.reading.accounting import Account, Note
from nqueens.checking.reading.model import MOST, Answer, Arrangement, Draft, Form, Reading, Token
from nqueens.checking.reading.tokens import Tokeniser
from nqueens.errors import InputError
from nqueens.language import _
from nqueens.text import plain

_TOTAL: list[prose.Role] = ["size", "total"]
_NUMPY_SCALAR = re.compile(r"np\.\w+\(([^()\n]*)\)")
_LEETCODE_BOARD = re.compile(r'(\[\s*+(?>"[Q.]++"\s*+(?:,\s*+|(?=\])))++\])')
_AROUND_BOARDS = re.compile(r"\s*+\[\s*+#(?>\s*+,\s*+#)*+\s*+\]\s*+")


def read_text(
    data: bytes | str,
    n: int | None = None,
    *,
    usual_n: int | None = None,
    by_column: bool = False,
    ignore: Collection[int] = (),
) -> Answer:
    """The boards must be of size `n`, if that is given. `usual_n` serves if the text shows none."""
    text = _NUMPY_SCALAR.sub(r"\1", plain(files.text_of(data)).replace('\\"', '"'))
    if max(ignore, default=0) > (last := text.count("\n") + 1):
        raise InputError(_("No such line can be left out: the text ends at line %(n)s.", n=last))
    if ignore and not (text := _without(text, set(ignore))).strip():
        raise InputError(_("Without those lines, there is nothing to check."))
    gc.disable()  # looking for cycles among the tokens would take a third of the time
    try:
        answer = read_leetcode(text, n) or _read_any(text, n, usual_n, by_column)
    finally:
        gc.enable()
    return answer._replace(left_out=sorted(ignore))


def _without(text: str, numbers: Collection[int]) -> str:
    return "\n".join("" if at in numbers else line for at, line in enumerate(text.split("\n"), 1))


def read_leetcode(text: str, n: int | None) -> Answer | None:
    """A fast path for exactly LeetCode's list of boards, with one queen in each row."""
    if text.count("[") > MOST["boards"] or text.count('"') > 2 * MOST["rows"] or "#" in text:
        return None
    parts = _LEETCODE_BOARD.split(text)  # each board, with what lies around it
    if not _AROUND_BOARDS.fullmatch("#".join(parts[::2])):
        return None
    boards = [board.split('"')[1::2] for board in parts[1::2]]
    n, rows = n or len(boards[0]), set(chain.from_iterable(boards))
    if {*map(len, boards), *map(len, rows)} != {n} or any(row.count("Q") != 1 for row in rows):
        return None
    lines = list(accumulate((part.count("\n") for part in parts), initial=1))
    spans = list(zip(lines[1:-1:2], lines[2::2], strict=True))
    columns = (tuple(row.index("Q") for row in board) for board in boards)
    found = [Arrangement(at[0], range(n), one) for at, one in zip(spans, columns, strict=True)]
    whole = text.count("\n", 0, text.index("[")) + 1, text.count("\n", 0, text.rindex("]")) + 1
    reading = Reading(n, found, Form("grids", queens="Q"), is_list=True)
    return Answer([reading], spans, [whole], set(), [])


def _read_any(whole: str, n: int | None, usual_n: int | None, by_column: bool) -> Answer:
    text, commands, expects_list = files.output_in(whole)
    in_tables = tables.read(text, lines := text.split("\n"))
    cut = Tokeniser(_without(text, in_tables) if in_tables else text, commands | in_tables)
    shapes = _Shapes(cut.tokens, lines, n, usual_n)
    drafts = sorted(shapes.drafts, key=lambda draft: draft.first.at)
    outers = {draft.first.outer for draft in drafts} - {0}
    board_lines = {line for draft in drafts for one in draft.tokens for line in (one.line, one.end)}
    notes = sorted([*accounting.notes_in(cut.tokens, shapes.left, outers), *shapes.totals])
    unclosed = {cut.unclosed[outer] for outer in outers if outer in cut.unclosed}
    if odd := unclosed or cut.stray_closers & board_lines:
        raise model.Unreadable(min(odd), _("A bracket is not matched. Was the output cut short?"))

    readings, stated = [], set[int]()
    for size, part in sizes.by_size(drafts, notes, n, usual_n).items():
        account = Account(size, part.drafts, part.notes, board_lines)
        stated |= account.stated
        reading = sizes.reading_of(size, part, account, by_column=by_column)
        if expects_list:  # and the judge's own Input and Output are no lines to leave out
            doubts = [one._replace(removable=one.kind == "stray") for one in reading.doubts]
            wrong_type = reading.wrong_type or not reading.is_list
            reading = replace(reading, is_list=True, wrong_type=wrong_type, doubts=doubts)
        readings.append(reading)
    boards = [(draft.first.line, draft.tokens[-1].end) for draft in drafts]
    spans = [cut.spans[outer] for outer in sorted(outers)]
    used = stated.union(model.lines_in(boards + spans))
    filled = (at for at, line in enumerate(whole.split("\n"), 1) if line.strip())
    return Answer(readings, boards, spans, stated, [at for at in filled if at not in used])


class _Shapes:
    """Offers the tokens to each shape in turn. A token that one has claimed goes no further."""

    def __init__(
        self, tokens: list[Token], lines: list[str], n: int | None, usual: int | None
    ) -> None:
        self.drafts: list[Draft] = []
        self.left, self._queens = tokens, 0
        self._take(*grids.read(tokens, lines, n))
        self._take(chain(lists.read_sat(self.left), lists.read_fen(self.left)))
        self._take(*lists.read_lists(self.left, n))
        totals = lists.read_totals(self.left, {draft.first.line for draft in self.drafts})
        self.totals = [Note(x.at, x.line, "", [*zip(x.cells, _TOTAL, strict=True)]) for x in totals]
        self._take([], totals)
        self._take(lists.read_queens(self.left, n, is_only_shape=not (self.drafts or totals)))
        self._take(self._smallest_board(n or (usual if len(self.left) == 1 else None)))
        # `[]` is an answer with no boards. In a list, or repeated, it is a board with no queens.
        empties = [token for token in self.left if token.kind == "empty"]
        if not (len(empties) == len(tokens) > 1 and (n or usual) not in (2, 3)):
            empties = [token for token in empties if token.depth]
        self._take(Draft([token], 0, (), (), Form(), in_list=True) for token in empties)

    def _take(self, drafts: Iterable[Draft], labels: Iterable[Token] = ()) -> None:
        claimed = {token.at for token in labels}
        for draft in drafts:
            self.drafts.append(draft)
            self._queens += len(draft.columns)
            model.check_amount("boards", len(self.drafts))
            model.check_amount("queens", self._queens)
            claimed.update(token.at for token in draft.tokens)
        self.left = [token for token in self.left if token.at not in claimed]

    def _smallest_board(self, n: int | None) -> Iterable[Draft]:
        """For n=1, a lone 0 or 1 is the queen's column. If n is unknown, it needs brackets."""
        if n not in (None, 1) or any(draft.size == 1 for draft in self.drafts):
            return []
        for token in (token for token in self.left if token.cells in ((0,), (1,))):
            is_value = "=" in token.label[-2:] or prose.has_word(token.label, "total", "measure")
            if not is_value and (n or token.text in ("[0]", "" if self.drafts else "[1]")):
                return [Draft([token], 1, (0,), (0,), Form("lists", *token.cells), token.depth > 0)]
        return []
