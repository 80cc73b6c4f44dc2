"""Sort the drafts and the notes by their n. A *heading* is a note that states n."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from nqueens import limits
from nqueens.checking.reading import lists
from nqueens.checking.reading.doubts import Doubt, explain
from nqueens.checking.reading.forms import in_one_form
from nqueens.checking.reading.model import Draft, NeedsSize, NoBoards
from nqueens.checking.reading.notes import Note
from nqueens.checking.reading.prose import Number
from nqueens.errors import InputError
from nqueens.language import _, quoted
from nqueens.text.refusals import Unreadable, check_amount
from nqueens.text.tokens import Numbers, only


@dataclass
class Part:
    """All that the text has for one n."""

    n: int
    drafts: list[Draft] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    other_sizes: int = 0  # boards of another size in the same list
    n_is_guessed: bool = False


class _Landmark(NamedTuple):
    """A board or a heading, which shows the n of the notes around it."""

    token_index: int
    n: int
    is_board: bool = False


def parts_of(
    drafts: list[Draft], notes: list[Note], given: int | None, usual: int | None
) -> list[Part]:
    """In the order of the text. `given` must match the text. `usual` serves if it shows no n."""
    _settle_headings(notes, given)
    headings = [_Landmark(note.index, note.size) for note in notes if note.size]
    parts = _parts_with_boards(drafts, headings, given, usual)
    boards = sorted(
        _Landmark(draft.first.index, part.n, is_board=True)
        for part in parts.values()
        for draft in part.drafts
    )
    landmarks = sorted(boards + headings)
    if not drafts:
        _refuse_without_boards(notes, given, usual)
    for n in _sizes_with_totals(notes, landmarks):
        parts.setdefault(n, Part(n))
    if not parts:
        n = _only_size(notes, headings, given or usual)
        parts[n] = Part(n)
    _check_sizes(set(parts), given)

    for note in notes:
        owner = _size_of(note, landmarks)
        if owner not in parts:  # such as the 8 of a banner, which will be asked about
            owner = _nearest(note, boards)
        parts[owner or min(parts)].notes.append(note)
    first_seen = {landmark.n: landmark.token_index for landmark in reversed(landmarks)}
    return sorted(parts.values(), key=lambda part: first_seen.get(part.n, 0))


def _settle_headings(notes: list[Note], given: int | None) -> None:
    """Decide which numbers state n, now that the notes around them and the given n are known."""
    before_empty_lists = {
        note.index for note, after in pairwise(notes) if note.is_label and after.is_empty_list
    }
    for note in notes:
        labels_a_list = note.index in before_empty_lists  # as in `2: []`
        note.numbers = [_with_role(number, given, labels_a_list) for number in note.numbers]


def _with_role(number: Number, given: int | None, labels_a_list: bool) -> Number:
    is_a_possible_n = number.value is not None and 1 <= number.value <= limits.ONE_SOLUTION
    if not is_a_possible_n:
        return number._replace(role="unrelated") if number.role == "size" else number
    may_be_n = number.role == "typed" or (number.role == "bare" and labels_a_list)
    # For n=1, a 1 after the prompt may be the total, with the input not shown.
    matches = given is None or (number.value == given and given > 1)
    if may_be_n and matches:
        return number._replace(role="size")
    return number


def _parts_with_boards(
    drafts: list[Draft], headings: list[_Landmark], given: int | None, usual: int | None
) -> dict[int, Part]:
    times = Counter(draft.size for draft in drafts)
    commonest = max(times, key=lambda size: (size * times[size], size), default=0)
    # For boards that don't show their size, such as a few pairs.
    likely = commonest if commonest and times[commonest] > 1 else usual
    expected = {commonest, given, *(heading.n for heading in headings)}  # any other may be damaged
    largest_in = _largest_in_each_list(drafts)
    parts: dict[int, Part] = {}
    for draft in drafts:
        if draft.form.notation in ("pairs", "squares", "none"):
            _add_loose_queens(parts, draft, given or _stated_size(draft, headings), likely)
        elif draft.in_list and draft.size < largest_in[draft.first.outer_list]:
            n = largest_in[draft.first.outer_list]
            parts.setdefault(n, Part(n)).other_sizes += 1
        else:
            if draft.size not in expected:
                _check_new_size(draft, largest_so_far=max(parts, default=0))
            parts.setdefault(draft.size, Part(draft.size)).drafts.append(draft)
        check_amount("sizes", len(parts))
    for part in parts.values():
        part.drafts = in_one_form(part.drafts, part.n)
    return parts


def _largest_in_each_list(drafts: list[Draft]) -> dict[int | None, int]:
    largest: dict[int | None, int] = {}
    for draft in drafts:
        outer_list = draft.first.outer_list
        largest[outer_list] = max(draft.size, largest.get(outer_list, 0))
    return largest


def _check_new_size(draft: Draft, largest_so_far: int) -> None:
    """A program that tries several sizes goes up. A smaller board is one that lost some rows."""
    if draft.size in (2, 3) or draft.size < largest_so_far:
        why = _("The board here is for n=%(n)s, unlike the others.", n=draft.size)
        raise Unreadable(draft.first.line, why)


def _is_full(draft: Draft) -> bool:
    return draft.size > 3 and draft.size == len(draft.columns)


def _stated_size(draft: Draft, headings: list[_Landmark]) -> int | None:
    """That of the heading above it. One below it counts only if the board may be larger."""
    above = bisect_left(headings, (draft.first.index,))
    if above:
        return headings[above - 1].n
    if headings and not _is_full(draft):
        return headings[0].n
    return None


def _add_loose_queens(
    parts: dict[int, Part], draft: Draft, stated: int | None, likely: int | None
) -> None:
    """Queens that are named one by one may stand on a larger board than they show."""
    n = draft.size
    if stated:
        n = max(n, stated)
    elif likely and not _is_full(draft):
        n = max(n, likely)
    if n == 0:
        raise NeedsSize(_("The boards here are empty lists. Say which n they are for."))
    part = parts.setdefault(n, Part(n))
    part.drafts.append(draft)
    if n == draft.size and not stated:
        part.n_is_guessed = True


def _is_an_answer(note: Note) -> bool:
    """Whether it may give a total, or say that there is no solution."""
    may_count = note.has_role("total", "result", "bare", "typed", "count", "fundamental")
    return may_count or note.claim in ("no_solution", "null", "bad_total")


def _size_of(note: Note, landmarks: list[_Landmark]) -> int | None:
    return note.size or _nearest(note, landmarks)


def _nearest(note: Note, landmarks: list[_Landmark]) -> int | None:
    """The n of the landmark before the note, except that a title belongs to the board after it."""
    if not landmarks:
        return None
    after = bisect_left(landmarks, (note.index,))
    if after < len(landmarks) and landmarks[after].is_board and _is_a_title(note):
        return landmarks[after].n
    return landmarks[max(after - 1, 0)].n


def _is_a_title(note: Note) -> bool:
    if note.claim:
        return False
    return note.is_label or note.text.rstrip().endswith(":") or not _is_an_answer(note)


def _sizes_with_totals(notes: list[Note], landmarks: list[_Landmark]) -> set[int]:
    """Each n that has an answer of some kind, or a heading like that of an n that has."""
    sizes = {landmark.n for landmark in landmarks if landmark.is_board}
    for note in filter(_is_an_answer, notes):
        if n := _size_of(note, landmarks):
            sizes.add(n)
    templates = {note.template for note in notes if note.size in sizes}
    return sizes | {note.size for note in notes if note.size and note.template in templates}


def _refuse_without_boards(notes: list[Note], given: int | None, usual: int | None) -> None:
    """Say why a text with no boards can't be read as a total either, if that is so."""
    if len(notes) == 1 and given is None:
        _refuse_digits(notes[0].text.strip(), usual)
    if not notes or any(map(_is_an_answer, notes)):
        return
    stated = next(filter(None, (note.size for note in notes)), None)
    for note in notes:
        _refuse_part_of_a_board(note, given or stated or usual)
    if not any(note.has_role("unknown") for note in notes):
        why = _("No line is a board, such as .Q.. or 1,3,0,2, or a total, such as “Total: 92”.")
        raise NoBoards(notes[0].line, why)


def _refuse_part_of_a_board(note: Note, n: int | None) -> None:
    if note.claim == "cut":
        raise Unreadable(note.line, explain(Doubt(note.line, "cut", note.text), n, total=None))
    for token in only(Numbers, note.tokens):
        if why := lists.near_miss(token.content.values, n):
            raise Unreadable(token.line, *why)


def _refuse_digits(text: str, usual: int | None) -> None:
    """`2113` may be a wrong total, or a wrong board for n=4."""
    if text.isdecimal() and len(text) > 3 and int(max(text)) <= len(text):
        why = _("%(text)s could be a total, or a board. Say which n it is for.", text=quoted(text))
        choices = [usual] if usual and usual != len(text) else []
        raise NeedsSize(why, [*choices, len(text)])


def _only_size(notes: list[Note], headings: list[_Landmark], fallback: int | None) -> int:
    """The n of a text in which no n has an answer."""
    if headings:
        return headings[0].n
    if fallback:
        return fallback
    if not notes:
        raise InputError(_("There is nothing to check. Paste an answer, or choose a file."))
    raise NeedsSize(_("The text has no boards, and doesn't give n. Say which n it is for."))


def _check_sizes(sizes: set[int], given: int | None) -> None:
    check_amount("sizes", len(sizes))
    if given and sizes != {given}:
        other = min(sizes - {given})
        why = _("The text is for n=%(n)s, but you gave n=%(given)s.", n=other, given=given)
        raise NeedsSize(why, [other])
