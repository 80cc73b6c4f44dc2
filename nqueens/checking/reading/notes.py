"""Make notes of the tokens that no shape claimed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from nqueens.checking.reading.doubts import template
from nqueens.checking.reading.prose import Claim, Interpreter, Number, Role
from nqueens.checking.reading.shapes import Claimed
from nqueens.checking.reading.words import has_word
from nqueens.language import _, quoted
from nqueens.text.refusals import Unreadable, check_amount
from nqueens.text.tokens import AnyToken, Command, EmptyList, SizeAndTotal, Token, Words

_KEY_OR_COMMENT = re.compile(r"[:=#]|//|/\*")
_VALUE = re.compile(r'"[\w.]+"|\b(?:null|None|nil|undefined)\b')
_ASKS_FOR_N = re.compile(r"(?i)n ?=|(?:your )?input:?|输入:?")  # in a judge's panel


@dataclass(slots=True)
class Note:
    """Unclaimed tokens that stand together on a line, and what they mean."""

    tokens: Sequence[AnyToken]
    text: str
    template: str  # what it has in common with lines that differ only in their digits
    numbers: list[Number]
    claim: Claim | None = None
    is_label: bool = False  # a board or an empty list follows it on its line

    @property
    def index(self) -> int:
        return self.tokens[0].index

    @property
    def line(self) -> int:
        return self.tokens[-1].line

    @property
    def is_empty_list(self) -> bool:
        return isinstance(self.tokens[0].content, EmptyList)

    @property
    def size(self) -> int | None:
        """The n that it states, if any."""
        return next((number.value for number in self.numbers if number.role == "size"), None)

    def has_role(self, *roles: Role) -> bool:
        return any(number.role in roles for number in self.numbers)


def notes_in(claimed: Claimed, tokens: list[AnyToken]) -> list[Note]:
    """In the order of the text. `tokens` are all of its tokens."""
    groups = _groups(claimed.left)
    check_amount("notes", len(groups) + len(claimed.totals))
    interpreter = Interpreter()
    board_lists = {draft.first.outer_list for draft in claimed.drafts} - {None}
    notes = list(map(_row_of_totals, claimed.totals))
    for group in groups:
        note = _note(group, interpreter)
        following = group[-1].index + 1
        note.is_label = following < len(tokens) and tokens[following].line == group[-1].last_line
        if group[0].outer_list in board_lists and _is_a_value(note):
            why = _("%(text)s is in the list, but isn't a board.", text=quoted(note.text))
            raise Unreadable(group[0].line, why)
        notes.append(note)
    return sorted(notes, key=lambda note: note.index)


def _row_of_totals(token: Token[SizeAndTotal]) -> Note:
    numbers = [Number(token.content.n, "size", 0), Number(token.content.total, "total", 0)]
    return Note([token], token.text, "", numbers)


def _note(group: list[AnyToken], interpreter: Interpreter) -> Note:
    text = _joined(group)
    numbers, claim = interpreter.meaning(text)
    if isinstance(group[0].content, EmptyList):
        claim = "null"
    elif isinstance(group[0].content, Command):  # it may give n, but it is no part of the answer
        numbers = [one if one.role == "size" else one._replace(role="unrelated") for one in numbers]
        claim = None
    return Note(group, text, template(text), numbers, claim)


def _joined(group: list[AnyToken]) -> str:
    """Their text with its brackets, and a space wherever two numbers would become one."""
    pieces = [group[0].text]
    for token in group[1:]:
        if token.after_bracket:
            pieces.append(token.after_bracket)
        elif pieces[-1][-1:].isdecimal() and token.text[:1].isdecimal():
            pieces.append(" ")
        pieces.append(token.text)
    return "".join(pieces).replace("\n", " ")


def _is_a_value(note: Note) -> bool:
    """Keys, type names and comments may lie among the boards, but nothing like a value may."""
    if note.claim == "cut" or _KEY_OR_COMMENT.search(note.text):
        return False
    has_cells = any(not isinstance(token.content, Words) for token in note.tokens)
    return has_cells or bool(_VALUE.search(note.text))


def _groups(tokens: list[AnyToken]) -> list[list[AnyToken]]:
    groups: list[list[AnyToken]] = []
    for token in tokens:
        if groups and _joins(token, groups[-1]):
            groups[-1].append(token)
        else:
            groups.append([token])
    return groups


def _joins(token: AnyToken, group: list[AnyToken]) -> bool:
    """Tokens that touch on a line are one note. So are a label and a number on the next line."""
    last = group[-1]
    stand_alone = EmptyList, Command
    if isinstance(token.content, stand_alone) or isinstance(last.content, stand_alone):
        return False
    if token.index != last.index + 1:
        return False
    if token.line == last.last_line:
        return True
    return token.text.strip().isdecimal() and _waits_for_a_number(_joined(group[-5:]).strip())


def _waits_for_a_number(label: str) -> bool:
    if _ASKS_FOR_N.fullmatch(label):
        return True
    return label.endswith((":", "=", "?")) and has_word(label[-200:], "prompt", "total")
