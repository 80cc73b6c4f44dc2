"""Doubts about the boards themselves. No verdict can be given while one is open."""

import re
from bisect import bisect_left

from nqueens.board import is_solution
from nqueens.checking.reading.doubts import Doubt, template
from nqueens.checking.reading.lists import NO_QUEEN, is_in_order
from nqueens.checking.reading.model import Draft
from nqueens.checking.reading.notes import Note
from nqueens.checking.reading.prose import Number
from nqueens.text.tokens import AnyToken, Command, Digits, Marks, Numbers, Pair, Words

_TWO_NUMBERS = re.compile(r"\d[- ,;\t>]+\d")


def is_damaged_board(note: Note, board: Draft, n: int) -> bool:
    """Whether the note is written like this board, though no shape could read it as one."""
    last = note.tokens[-1]
    if note.is_label or note.claim or isinstance(last.content, Command):
        return False
    if isinstance(board.first.content, Digits) and board.form.notation == "lists":
        if any(_spells_a_solution(word, n) for word in note.text.split()):
            return True
        return any(_has_digits_for_a_board(number, n) for number in note.numbers)
    if _is_like(last, board.first) or _is_a_row_of_dots(last, n):
        return True
    return board.form.notation != "grids" and _is_mostly_columns(note, n)


def _spells_a_solution(word: str, n: int) -> bool:
    """As in `step 2413`, where the label would excuse any other number."""
    if len(word) != n or not word.isdecimal():
        return False
    base = int(min(word))
    return is_solution([int(digit) - base for digit in word])


def _has_digits_for_a_board(number: Number, n: int) -> bool:
    """As `241` and `24133` have beside `3142`."""
    return number.value is not None and len(str(number.value)) >= n - 1


def _is_like(token: AnyToken, board: AnyToken) -> bool:
    """As `[None, None]` is like `[1, 3, 0, 2]`."""
    if token.bracket != board.bracket or template(token.label) != template(board.label):
        return False
    if board.bracket:
        return "," in token.text or not isinstance(token.content, Words)
    if isinstance(board.content, Numbers) and isinstance(token.content, Numbers):
        # Boards with one number on each line, or with a label that a total wouldn't have.
        return len(board.content.values) == 1 or bool(board.label.strip())
    return isinstance(board.content, Pair) and isinstance(token.content, Pair)


def _is_a_row_of_dots(token: AnyToken, n: int) -> bool:
    """One that is much longer than a row only shows progress."""
    if not isinstance(token.content, Marks) or token.label:
        return False
    return set(token.content.cells) == {"."} and 1 < len(token.content.cells) <= n + 1


def _is_mostly_columns(note: Note, n: int) -> bool:
    """Such as `1 3 x 2` or `2 0`, but not a header such as `0 1 2 3`."""
    values = tuple(number.value for number in note.numbers if number.value is not None)
    has_words = any(isinstance(token.content, Words) for token in note.tokens)
    fewest = max(n - 1, 3) if has_words else 2
    if len(values) < fewest or not _TWO_NUMBERS.search(note.text):
        return False
    is_header = len(values) == n and is_in_order(values)
    return min(values) >= NO_QUEEN and max(values) <= n and not is_header


def second_answer(drafts: list[Draft], notes: list[Note]) -> list[Doubt]:
    """A doubt if the boards may be two answers, so that judging them as one would be unfair.

    Either they all come again, or the first is where a search started from.
    """
    half = len(drafts) // 2
    if not half:
        return []
    boards = [draft.columns for draft in drafts]
    repeats = sorted(set(boards[:half])) == sorted(boards[half:])
    if repeats and _starts_afresh(drafts, half, notes):
        return [Doubt(drafts[half].first.line, "second")]
    is_mended = is_solution(boards[1]) and not is_solution(boards[0])
    if is_mended and _starts_afresh(drafts, 1, notes):
        return [Doubt(drafts[1].first.line, "second")]
    return []


def _starts_afresh(drafts: list[Draft], at: int, notes: list[Note]) -> bool:
    """Whether that draft is in a new list, or its title doesn't follow on from the first one's."""
    draft = drafts[at]
    if draft.in_list:
        return draft.first.outer_list != drafts[at - 1].first.outer_list
    first_title = _title(notes, after=-1, before=drafts[0].first.index)
    title = _title(notes, after=drafts[at - 1].tokens[-1].index, before=draft.first.index)
    if not title:
        return False
    is_numbered_again = title == first_title and title != template(title)
    return is_numbered_again or template(title) != template(first_title)


def _title(notes: list[Note], *, after: int, before: int) -> str:
    """The last note with a letter between these two tokens, in lower case and without spaces."""
    start = bisect_left(notes, after, key=lambda note: note.index)
    end = bisect_left(notes, before, key=lambda note: note.index)
    for note in reversed(notes[start:end]):
        if any(map(str.isalpha, note.text)):
            return "".join(note.text.lower().split())
    return ""
