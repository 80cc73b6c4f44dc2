"""A program may print each board twice, as a drawing and as a list. The two must agree."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import TypeAlias

from nqueens.board import Square
from nqueens.checking.reading.model import Draft
from nqueens.language import _
from nqueens.text.refusals import Unreadable
from nqueens.text.tokens import Statement

_Tally: TypeAlias = Counter[frozenset[Square]]  # how often each board occurs


def in_one_form(drafts: list[Draft], n: int) -> list[Draft]:
    """The drafts in the commonest form, and any that are empty lists."""
    by_form = defaultdict[Hashable, list[Draft]](list)
    for draft in drafts:
        if draft.size:
            by_form[_form_of(draft)].append(draft)
    if len(by_form) < 2:
        return drafts
    # Of two that are equally common, a drawing leaves less room for doubt.
    main = max(by_form.values(), key=lambda group: (len(group), bool(group[0].form.queens)))
    for group in by_form.values():
        if group is not main and not _agrees(group, main, n):
            why = _("The text has boards in two forms, which don't match. Paste one of the two.")
            raise Unreadable(group[0].first.line, why)
    kept = main + [draft for draft in drafts if not draft.size]
    return sorted(kept, key=lambda draft: draft.first.index)


def _form_of(draft: Draft) -> Hashable:
    form = draft.form
    is_drawn = form.notation == "grids" and not draft.first.depth
    is_in_words = isinstance(draft.first.content, Statement)
    return form.notation, form.queens, form.numbered, is_drawn, is_in_words


def _agrees(group: list[Draft], main: list[Draft], n: int) -> bool:
    """Whether it has the same boards, or shows just one of them as an example."""
    boards = Counter(frozenset(draft.queens(n)) for draft in main)
    is_example = len(group) == 1 and not group[0].in_list
    for tally in _ways_to_read(group, n):
        if tally == boards or (is_example and tally <= boards):
            return True
    return False


def _ways_to_read(drafts: list[Draft], n: int) -> Iterator[_Tally]:
    """A list may give a row for each column, and may count its rows from the bottom."""
    by_row = [draft.queens(n) for draft in drafts]
    by_column = [[(column, row) for row, column in queens] for queens in by_row]
    for boards in by_row, by_column:
        yield Counter(map(frozenset, boards))
        yield Counter(frozenset((n - 1 - row, column) for row, column in one) for one in boards)
