"""Explain each number in the notes of one part, and make a doubt of whatever is left.

A number is explained if it is n, a row's label, a board's own number, or plainly the total.
`verdicts` later drops the doubts that the true total settles.
"""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from nqueens.checking.reading import damage
from nqueens.checking.reading.doubts import ABOUT_A_BOARD, Doubt, DoubtKind
from nqueens.checking.reading.model import Arrangement, Draft, Form, Reading
from nqueens.checking.reading.notes import Note
from nqueens.checking.reading.prose import Number
from nqueens.checking.reading.sizes import Part
from nqueens.checking.reading.words import has_word


@dataclass
class Account:
    """What the notes of one part say."""

    total: int | None = None
    says_no_solution: bool = False
    doubts: list[Doubt] = field(default_factory=list)
    size_lines: set[int] = field(default_factory=set)
    total_lines: set[int] = field(default_factory=set)  # they give the total, or "no solution"


class _Mention(NamedTuple):
    """One number in one note."""

    note: Note
    number: Number


def account_for(part: Part, board_lines: set[int]) -> Account:
    return _Accountant(part, board_lines).account()


class _Accountant:
    def __init__(self, part: Part, board_lines: set[int]) -> None:
        self._n, self._drafts, self._notes = part.n, part.drafts, part.notes
        self._board_lines = board_lines
        self._starts = [draft.first.index for draft in part.drafts]
        self._account = Account()

    def account(self) -> Account:
        mentions = []
        for note in self._notes:
            self._take_claim(note)
            if self._drafts and damage.is_damaged_board(note, self._drafts[0], self._n):
                self._doubt(note, "damaged", note.numbers[0] if len(note.numbers) == 1 else None)
            else:
                mentions += [_Mention(note, number) for number in note.numbers]
        mentions = self._without_sizes(mentions)
        if self._drafts:
            mentions = [one for one in mentions if not self._labels_a_later_row(one)]
            mentions = self._without_board_numbers(mentions)
            mentions = [one for one in mentions if not self._labels_a_first_row(one)]
            self._account.doubts += damage.second_answer(self._drafts, self._notes)
        self._doubt_numbers(self._without_the_total(mentions))
        return self._account

    def _doubt(self, note: Note, kind: DoubtKind, number: Number | None = None) -> None:
        removable = kind not in ABOUT_A_BOARD and note.line not in self._board_lines
        doubt = Doubt(note.line, kind, note.text, removable=removable)
        if number:
            doubt = doubt._replace(
                start=number.start,
                number=number.value,
                may_be_fundamental=number.role == "fundamental",
            )
        self._account.doubts.append(doubt)

    def _is_before_the_boards(self, note: Note) -> bool:
        return bool(self._starts) and note.index < self._starts[0]

    def _take_claim(self, note: Note) -> None:
        if note.claim == "cut":
            self._doubt(note, "cut")
        elif note.claim == "bad_total" or self._is_a_label_with_no_total(note):
            self._doubt(note, "total")
        elif note.claim and not self._drafts:
            self._account.says_no_solution = True
            self._account.total_lines.add(note.line)
        elif note.claim:
            # After the boards, a `None` is what print(solve(n)) adds, and says nothing of them.
            is_return_value = note.claim == "null" and not note.is_empty_list
            if self._is_before_the_boards(note) or not is_return_value:
                self._doubt(note, "total", Number(0, "total", start=0))

    def _is_a_label_with_no_total(self, note: Note) -> bool:
        """Such as `Total:`, with nothing after it."""
        is_last = note is self._notes[-1] and bool(self._starts) and note.index > self._starts[-1]
        return is_last and note.text.rstrip().endswith((":", "=")) and has_word(note.text, "total")

    def _without_sizes(self, mentions: list[_Mention]) -> list[_Mention]:
        """n is stated as such, or stands before the answer with nothing to say that it counts."""
        if self._starts:
            answer_start = self._starts[0]
        else:
            answers = (note.index for note in self._notes if note.numbers or note.claim)
            answer_start = max(answers, default=0)
        rest = []
        for note, number in mentions:
            is_early = note.index < answer_start and len(note.numbers) == 1
            is_n = number.value == self._n and self._n > 1  # for n=1, a 1 may be the total
            may_be_n = is_n and number.role in ("bare", "unknown")
            if number.role == "size" or (is_early and may_be_n):
                self._account.size_lines.add(note.line)
                if number.value != self._n:
                    self._doubt(note, "size", number._replace(value=None))
            else:
                rest.append(_Mention(note, number))
        return rest

    def _labels_a_later_row(self, mention: _Mention) -> bool:
        """Such as the 2 in `Row 2: Q...`. It stands inside a board, on one of its lines."""
        note, number = mention
        before = bisect_left(self._starts, note.index) - 1
        is_inside = before >= 0 and note.index < self._drafts[before].tokens[-1].index
        return is_inside and note.line in self._board_lines and number.value in range(self._n + 1)

    def _labels_a_first_row(self, mention: _Mention) -> bool:
        """Such as the 0 in `Row 0: .Q..`, or the `[1]` with which R begins a line."""
        note, number = mention
        after = bisect_left(self._starts, note.index)
        if not note.is_label or after == len(self._drafts) or self._drafts[after].in_list:
            return False
        return number.value in (0, 1) and number.role in ("bare", "unknown", "unrelated")

    def _without_board_numbers(self, mentions: list[_Mention]) -> list[_Mention]:
        """Boards are numbered by lines that are alike, in any words, and count up from 0 or 1."""
        series = defaultdict[tuple[str, int], list[_Mention]](list)
        for mention in mentions:
            place_in_line = mention.note.numbers.index(mention.number)
            series[mention.note.template, place_in_line].append(mention)
        rest = []
        for alike in series.values():
            if not self._numbers_the_boards(alike):
                rest += alike
                continue
            for extra in alike[len(self._drafts) :]:
                if extra.number.value == len(self._drafts) + 1:  # its board is missing
                    self._doubt(extra.note, "cut")
                else:
                    rest.append(extra)
        return sorted(rest, key=lambda mention: (mention.note.index, mention.number.start))

    def _numbers_the_boards(self, alike: list[_Mention]) -> bool:
        boards = len(self._drafts)
        if boards == 1:  # one number is no series, so it must at least be a title
            note, number = alike[0]
            if number.role == "total" or not self._is_before_the_boards(note):
                return False
        values = [mention.number.value for mention in alike[:boards]]
        return len(values) == boards and values in (list(range(boards)), list(range(1, boards + 1)))

    def _without_the_total(self, mentions: list[_Mention]) -> list[_Mention]:
        """The total is what the notes plainly state, if they agree on it."""
        roles = ["total"] if self._drafts else ["total", "result", "bare", "typed"]
        totals = [mention for mention in mentions if mention.number.role in roles]
        values = {mention.number.value for mention in totals}
        may_number_a_board = values == {1} and totals[0].note.is_label  # `Solutions: 1. 2 4 1 3`
        if len(values) != 1 or None in values or may_number_a_board:
            return mentions
        self._account.total = values.pop()
        self._account.total_lines.update(mention.note.line for mention in totals)
        return [mention for mention in mentions if mention.number.role not in roles]

    def _doubt_numbers(self, mentions: list[_Mention]) -> None:
        """A number may be the total if it is the only one in its note, or the words say so."""
        for _index, group in groupby(mentions, lambda mention: mention.note.index):
            in_note = list(group)
            for note, number in in_note:
                is_one_of_many = number.role == "unknown" and len(in_note) > 1
                if number.role == "unrelated" or is_one_of_many:
                    self._doubt(note, "stray", number)
                else:
                    self._doubt(note, "total", number)


def reading_of(part: Part, account: Account, *, by_column: bool) -> Reading:
    drafts = part.drafts
    kinds = {doubt.kind for doubt in account.doubts}
    # The drafts share a notation. The largest form has the flags that any of them has set.
    form = max((draft.form for draft in drafts if draft.size), default=Form())
    by_column = by_column and form.transposable
    may_have_a_total = account.total is not None or "total" in kinds
    return Reading(
        n=part.n,
        arrangements=[_arrangement(draft, part.n, by_column=by_column) for draft in drafts],
        form=form,
        by_column=by_column,
        n_is_guessed=part.n_is_guessed,
        is_list=not drafts or "cut" in kinds or any(draft.in_list for draft in drafts),
        wrong_type=any(draft.form.leetcode_rejects for draft in drafts),
        stated_total=account.total,
        only_total=may_have_a_total and not (drafts or account.says_no_solution),
        stated_in=frozenset(account.total_lines),
        other_sizes=part.other_sizes,
        doubts=account.doubts,
    )


def _arrangement(draft: Draft, n: int, *, by_column: bool) -> Arrangement:
    line = draft.first.line
    if by_column:
        return Arrangement.of(line, [(column, row) for row, column in draft.queens(n)])
    if draft.form.notation == "squares":
        return Arrangement.of(line, draft.queens(n))
    return Arrangement(line, draft.rows, draft.columns)
