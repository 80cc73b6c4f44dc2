"""Offer the tokens to each shape in turn. A token that one has claimed goes no further."""

from collections.abc import Iterable

from nqueens.checking.reading import grids, lists, pairs, solvers
from nqueens.checking.reading.model import Draft, Form, Found
from nqueens.checking.reading.words import has_word
from nqueens.text.refusals import check_amount
from nqueens.text.tokens import AnyToken, EmptyList, Numbers, SizeAndTotal, Token, only


class Claimed:
    """What has become of the tokens."""

    def __init__(self, tokens: list[AnyToken]) -> None:
        self.drafts: list[Draft] = []
        self.totals: list[Token[SizeAndTotal]] = []
        self.left = tokens
        self.board_lines: set[int] = set()
        self._queens = 0

    def take(self, found: Found) -> None:
        self.drafts += found.drafts
        self._queens += sum(len(draft.columns) for draft in found.drafts)
        check_amount("boards", len(self.drafts))
        check_amount("queens", self._queens)
        tokens = [token for draft in found.drafts for token in draft.tokens]
        for token in tokens:
            self.board_lines.update((token.line, token.last_line))
        self.remove([*tokens, *found.headers])

    def remove(self, tokens: Iterable[AnyToken]) -> None:
        if indexes := {token.index for token in tokens}:
            self.left = [token for token in self.left if token.index not in indexes]


def claim(tokens: list[AnyToken], lines: list[str], n: int | None, usual_n: int | None) -> Claimed:
    claimed = Claimed(tokens)
    claimed.take(grids.read(tokens, lines, n))
    claimed.take(solvers.read_sat(claimed.left))
    claimed.take(solvers.read_fen(claimed.left))
    claimed.take(lists.read(claimed.left, n, is_only_shape=not claimed.drafts))

    claimed.totals = pairs.read_totals(claimed.left, claimed.board_lines)
    claimed.remove(claimed.totals)
    is_only_shape = not (claimed.drafts or claimed.totals)
    claimed.take(pairs.read_queens(claimed.left, n, is_only_shape=is_only_shape))

    if not any(draft.size == 1 for draft in claimed.drafts):
        claimed.take(_board_of_one(claimed.left, n, usual_n, is_alone=len(tokens) == 1))
    claimed.take(_emptied_boards(claimed.left, len(tokens), n or usual_n))
    claimed.drafts.sort(key=lambda draft: draft.first.index)
    return claimed


def _board_of_one(
    tokens: list[AnyToken], n: int | None, usual_n: int | None, *, is_alone: bool
) -> Found:
    """A lone 0 or 1 is a board if n is 1. So is `[0]` or `[1]`, if the text has nothing else."""
    for token in only(Numbers, tokens):
        if token.content.values not in ((0,), (1,)):
            continue
        if n == 1 or (is_alone and n is None and usual_n == 1):
            is_board = not token.label.rstrip().endswith("=") and not has_word(token.label, "total")
        else:  # [[0]] is a whole answer, so it may stand among those for other sizes
            is_board = n is None and token.bracket == "[" and (is_alone or token.depth > 0)
        if is_board:
            form = Form("lists", base=token.content.values[0])
            return Found([Draft.of([token], 1, [(0, 0)], form, in_list=token.depth > 0)])
    return Found([])


def _emptied_boards(tokens: list[AnyToken], all_tokens: int, n: int | None) -> Found:
    """`[]` is an answer with no boards. In a list, or repeated, it is a board with no queens."""
    empties = only(EmptyList, tokens)
    is_repeated = len(empties) == all_tokens > 1 and n not in (2, 3)
    if not is_repeated:
        empties = [token for token in empties if token.depth]
    return Found([Draft.of([token], 0, [], Form(), in_list=True) for token in empties])
