"""Account for every token that no shape claimed, and ask about what is left.

Each number in the words must be harmless, agree with the boards, or plainly be the total.
Anything else becomes a doubt. `verdicts` drops the doubts that the true total settles.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from nqueens.board import is_peaceful
from nqueens.checking.reading import prose
from nqueens.checking.reading.doubts import Doubt, DoubtKind
from nqueens.checking.reading.model import Draft, Token, Unreadable
from nqueens.checking.reading.prose import Numbers, Role, Sign, has_word, template
from nqueens.language import _, quoted

_ARGUMENT = re.compile(r"(?:\./\S+|\.\w+|java \w+) (\d\d?) *$")  # as in ./queens 8
_MOST_NUMBERS = 20  # a line with more is one doubt, as explaining each would take quadratic time
_LAST_VALUE = re.compile(r"[:=\]] *\d+ *$")
_N = re.compile(rf"(?i)n ?=|{prose.any_of('input')}:?")


class Note(NamedTuple):
    """Unclaimed tokens that stand together on a line, and what they mean."""

    at: int
    line: int
    text: str
    numbers: Numbers
    sign: Sign = None
    template: str = ""
    is_label: bool = False  # a board or an empty list follows it on its line

    def with_role(self, *roles: Role) -> list[int]:
        return [number for number, role in self.numbers if role in roles]

    @property
    def others(self) -> Numbers:
        return [(number, role) for number, role in self.numbers if role != "size"]


def notes_in(tokens: list[Token], left: list[Token], board_lists: set[int]) -> Iterator[Note]:
    meaning = prose.interpreter()
    for group in _stretches(left):
        first, last, text = group[0], group[-1], "".join(token.text for token in group)
        numbers, sign = meaning(text := text.replace("\n", " "))
        # Keys, type names and comments may lie among the boards, but nothing like a value may.
        if first.outer in board_lists and sign != "more" and not re.search(r"[:=#]|//|/\*", text):
            is_run = any(token.kind != "words" for token in group)
            if is_run or re.search(r'"[\w.]+"|\b(?:null|None|nil|undefined)\b', text):
                why = _("%(text)s is in the list, but isn't a board.", text=quoted(text))
                raise Unreadable(first.line, why)
        if first.kind == "command":
            sizes = map(int, _ARGUMENT.findall(text)) if _ARGUMENT.search(text) else ()
            numbers = [(n, "size") for n in sizes] or [one for one in numbers if one[1] == "size"]
            sign = None
        elif first.kind == "empty":
            text, sign = "[]", "null"
        elif first.kind == "marks" and set(first.cells) == {"."} and len(first.cells) != 3:
            sign = "dots"
        is_label = any(token.line == last.end for token in tokens[last.at + 1 : last.at + 2])
        yield Note(first.at, last.line, text, numbers, sign, template(text), is_label)


def _stretches(tokens: list[Token]) -> Iterator[list[Token]]:
    """Tokens that touch on a line. A number on its own line joins a label that waits for it."""
    group: list[Token] = []
    for token in tokens:
        last = group[-1] if group else token
        joins = token.at == last.at + 1 and not {token.kind, last.kind} & {"empty", "command"}
        if joins and token.line > last.end:
            label = "".join(one.text for one in group[-5:]).strip()
            is_waiting = label.endswith((":", "=", "?")) and has_word(label, "prompt", "total")
            joins = token.text.strip().isdecimal() and (is_waiting or bool(_N.fullmatch(label)))
        if group and not joins:
            yield group
            group = []
        group.append(token)
    yield from [group] if group else []


class Account:
    """What the notes for one n say: its total, whether its answer is empty, and the doubts."""

    def __init__(
        self, n: int, drafts: list[Draft], notes: list[Note], board_lines: set[int]
    ) -> None:
        self.total: int | None = None
        self.is_empty = False
        self.doubts: list[Doubt] = []
        self.stated: set[int] = set()  # the lines that give n, the total, or "no solution"
        self.stated_in: set[int] = set()
        self._n, self._drafts, self._notes, self._board_lines = n, drafts, notes, board_lines
        self._starts = [draft.first.at for draft in drafts]
        self._uses = Counter(note.template for note in notes)
        self._titles = self._numbered_titles()
        self._totals: list[tuple[int, Note]] = []
        self._unknown: set[str] = set()  # the labels of numbers that we don't understand
        for index, note in enumerate(notes):
            if note.others and drafts and not note.is_label and _is_like(drafts[0], note.text):
                self._doubt(note, "damaged", None if note.others[1:] else note.others[0][0])
                continue
            self._take_sign(note)
            is_crowded = len(note.numbers) > _MOST_NUMBERS
            left = note.numbers if is_crowded else [*self._unexplained(note, index)]
            self._take_numbers(note, left)
        if len({number for number, _note in self._totals}) == 1:
            self.total = self._totals[0][0]
            self.stated_in.update(note.line for _number, note in self._totals)
            self.stated.update(note.line for _number, note in self._totals)
        for number, note in self._totals if self.total is None else ():
            self._doubt(note, "total", number)
        for at, doubt in enumerate(self.doubts) if len(self._unknown) > 2 else ():
            if template(doubt.text) in self._unknown:  # so many are a solver's statistics
                self.doubts[at] = doubt._replace(kind="stray")
        self._look_for_second_answer()

    def _doubt(self, note: Note, kind: DoubtKind, number: int | None = None) -> None:
        removable = kind not in ("cut", "damaged") and note.line not in self._board_lines
        is_fundamental = note.with_role("fundamental").count(number or 0) == 1
        self.doubts.append(Doubt(note.line, kind, note.text, 0, number, is_fundamental, removable))

    def _take_sign(self, note: Note) -> None:
        is_last = note.at > (self._starts or [note.at])[-1] and note is self._notes[-1]
        if is_last and note.text.rstrip().endswith((":", "=")) and has_word(note.text, "total"):
            self._doubt(note, "total")
        elif note.sign in ("more", "bad_total"):
            self._doubt(note, "cut" if note.sign == "more" else "total")
        elif note.sign == "dots":  # a row, unless it is too long for one
            if self._drafts and 1 < note.text.count(".") <= self._n + 1:
                self._doubt(note, "damaged")
        elif note.sign and not self._drafts:
            self.is_empty = True
            self.stated_in.add(note.line)
            self.stated.add(note.line)
        elif note.sign == "none" or note.text == "[]" or (note.sign and self._is_early(note)):
            self._doubt(note, "total", 0)

    def _unexplained(self, note: Note, index: int) -> Iterator[tuple[int, Role]]:
        numbers = note.numbers
        if note.template in self._titles:
            numbers = [one for one in numbers if one[1] == "size"]
            numbers += [
                one
                for one in note.others[1:]
                if one[0] != self._n or not note.is_label or note.with_role("ordinal")
            ]
        for number, role in numbers:
            if role == "size" or (role == "typed" and number == self._n and self._is_early(note)):
                self.stated.add(note.line)
                if number != self._n:
                    self._doubt(note, "size")
            elif role == "ordinal":
                if not (self._has_its_board(index) or self._agrees(note, number, "other")):
                    is_title = self._uses[note.template] > 1 or note.text.rstrip().endswith(":")
                    self._doubt(note, "total", None if is_title else number)
                    self.doubts += [Doubt(note.line, "cut", note.text)] * is_title
            elif len(note.others) > 2 or not self._agrees(note, number, role):
                yield number, role

    def _take_numbers(self, note: Note, left: Numbers) -> None:
        values = [number for number, _role in left]
        may_count = any(role in ("count", "fundamental") for _number, role in left)
        may_count &= len(left) <= _MOST_NUMBERS
        if len(left) > 2 and (not may_count or re.search(r"\d(?:\W+\d+){2}", note.text)):
            below = self._drafts[(after := bisect_left(self._starts, note.at)) : after + 1]
            is_header = below and values == sorted(set(values)) and not below[0].first.depth
            is_board = self._drafts and all(-1 <= value <= self._n for value in values)
            if not (is_header and has_word(note.text, "heading")):
                is_stray = is_header or note.text.startswith("sum ") or not is_board
                self._doubt(note, "stray" if is_stray else "damaged")
        elif left[1:] and not may_count and self._drafts and not _LAST_VALUE.search(note.text):
            self._doubt(note, "stray")
        else:
            for number, role in left:
                if role == "total" or (role in ("result", "typed") and not self._drafts):
                    self._totals.append((number, note))
                else:
                    self._doubt(note, "total", number)
                    self._unknown.update([note.template] if role == "other" else [])

    def _numbered_titles(self) -> set[str]:
        """The templates of the lines that number the boards, in whatever words."""
        series = defaultdict[str, list[Note]](list)
        for note in self._notes if self._drafts else ():
            series[note.template] += [note] if note.others else []
        titles = set()
        for name, notes in series.items():
            if len(notes) == len(self._drafts):
                first, role = notes[0].others[0]
                is_title = role != "total" and first < 2 and notes[0].at < self._starts[0]
                is_title &= len(notes[0].others) < 3
                is_counted = all(one.others[0][0] == at for at, one in enumerate(notes, first))
                is_counted |= all(one.others == [(1, role)] != [(1, "ordinal")] for one in notes)
                titles |= {name} if is_counted and (notes[1:] or is_title) else set()
        return titles

    def _has_its_board(self, index: int) -> bool:
        """Whether a board comes after this title, and before the next one like it."""
        note, *later = self._notes[index : index + 4]
        twins = [one.at for one in later if one.template == note.template and one.line > note.line]
        after = bisect_left(self._starts, note.at)
        return after < len(self._starts) and all(self._starts[after] < at for at in twins)

    def _is_early(self, note: Note) -> bool:
        """Whether it comes before the answer."""
        if self._starts:
            return note.at < self._starts[0]
        return any(one.at > note.at and (one.sign or one.others) for one in self._notes[-9:])

    def _agrees(self, note: Note, number: int, role: Role) -> bool:
        """Whether it is n before the answer, "one solution" beside one board, or a row's label."""
        if note.is_label and note.text.strip() == "[1]":  # R begins a line with it
            return True
        if role == "typed":
            return number <= 0 and bool(self._drafts or self._totals)  # it ends the program
        if number == 1 == len(self._drafts) < self._n and role != "result":
            return not has_word(note.text, "whole")
        if role not in ("other", "result"):
            return False
        if number == self._n and self._is_early(note):
            return (
                not has_word(note.text, "result", "ordinal") and note.template not in self._titles
            )
        if role == "other" and self._drafts and note.others[1:] and has_word(note.text, "log"):
            return True
        after = bisect_left(self._starts, note.at)
        around = self._drafts[max(after - 1, 0) : after + 1]
        spans = ((draft.first.line, draft.tokens[-1].line) for draft in around)
        is_inside = any(first <= note.line <= last and first < last for first, last in spans)
        return is_inside and 0 <= number <= self._n and note.line in self._board_lines

    def _look_for_second_answer(self) -> None:
        """A new list or an unusual title, after which the boards repeat or each stands alone."""
        drafts, titles = self._drafts, defaultdict[int, list[Note]](list)
        for note in self._notes:
            if note.numbers or re.search(r"[^\W\d_]", note.template):
                titles[bisect_left(self._starts, note.at)].append(note)
        uses = Counter(name for notes in titles.values() for name in {x.template for x in notes})
        opening = [note.numbers for note in titles[0] if note.numbers]
        breaks: list[int] = []
        for at, draft in enumerate(drafts[1:], 1):
            notes = titles.get(at, [])
            is_new_title = any(uses[one.template] < len(drafts) for one in notes)
            is_new_list = draft.in_list and draft.first.outer != drafts[at - 1].first.outer
            restarts = any(one.numbers in opening[-1:] and len(drafts) <= 2 * at for one in notes)
            restarts &= not any(one.template in self._titles for one in notes)
            if (is_new_title or is_new_list or restarts) and len(breaks) < 9:
                breaks.append(notes[-1].line if notes else draft.first.line)
                seen = {one.columns for one in drafts[:at]}
                if 2 * sum(one.columns in seen for one in drafts[at : 2 * at]) > at:
                    breaks = breaks[-1:] * (len(drafts) - 1)
                    break
        is_staged = any(has_word(note.text, "stage") for note in titles[0][-1:])
        if is_staged and drafts[1:] and not is_peaceful(drafts[0].rows, drafts[0].columns):
            self.doubts.append(Doubt(drafts[1].first.line, "second"))
        elif breaks and len(breaks) == len(drafts) - 1:
            self.doubts.append(Doubt(breaks[0], "second"))


def _is_like(board: Draft, text: str) -> bool:
    """Whether a line is written as the boards are, as 24133 is beside 3142, or [1] beside [1,3]."""
    if (label := template(board.first.label))[1:] and template(text).startswith(label):
        return bool(re.search(r"\d\W*$", text)) and not text.rstrip().endswith(":")
    if board.first.kind != "numbers" and board.form.notation == "lists":
        return bool(re.search(rf"\b\d{{{board.size - 1},}}\s*$", text))
    if board.first.kind == "numbers" and len(board.first.cells) == 1 < board.size:
        return text.strip().lstrip("-").isdecimal()
    is_list = re.fullmatch(r"\[[\d, ]+\]|\(\d+,[\d ]*\)", text)
    return bool(is_list) and board.first.text[:1] == text[0]
