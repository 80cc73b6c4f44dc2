"""Sort the boards and the notes by their n, and make a reading for each n."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from nqueens import limits
from nqueens.board import Square
from nqueens.checking.reading import model
from nqueens.checking.reading.accounting import Account, Note
from nqueens.checking.reading.doubts import Doubt, explain
from nqueens.checking.reading.model import Arrangement, Draft, Form, NeedsSize, Reading, Unreadable
from nqueens.checking.reading.prose import has_word
from nqueens.errors import InputError
from nqueens.language import _, quoted

Places = list[tuple[int, int]]  # the index of a token, and the n of its board or heading


@dataclass
class Part:
    """All that the text has for one n."""

    drafts: list[Draft] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    other_sizes: int = 0
    n_is_guessed: bool = False


def by_size(
    drafts: list[Draft], notes: list[Note], given: int | None, usual: int | None
) -> dict[int, Part]:
    notes = [_with_size(note, after, given) for note, after in zip_longest(notes, notes[1:])]
    if drafts[1:] and not drafts[0].columns:  # a program may begin by showing its empty board
        titles = [note.text for note in notes if note.at < drafts[0].first.at]
        drafts = drafts[has_word("".join(titles[-1:]), "stage") :]
    headings = [(note.at, n) for note in notes for n in note.with_role("size")[:1]]
    parts = _with_boards(drafts, headings, given, usual)
    boards = sorted((draft.first.at, n) for n, part in parts.items() for draft in part.drafts)
    places = sorted(boards + headings)
    owners = [(note.with_role("size") or [_owner(note, places, boards)])[0] for note in notes]

    # A size with no boards has an answer if it has a total, or a heading like those that do.
    sizes = {*parts, *(n for n, note in zip(owners, notes, strict=True) if _answers(note))}
    alike = {note.template for note in notes if sizes.intersection(note.with_role("size"))}
    sizes |= {n for note in notes if note.template in alike for n in note.with_role("size")[:1]}
    text = notes[0].text.strip() if len(notes) == 1 and not (drafts or given) else ""
    if text.isdecimal() and 3 < len(text) >= int(max(text)):
        why = _("%(text)s could be a total, or a board. Say which n it is for.", text=quoted(text))
        raise NeedsSize(why, list(dict.fromkeys(filter(None, [usual, len(text)]))))
    if cut := [note for note in notes if note.sign == "more" and not sizes]:
        raise Unreadable(cut[0].line, explain(Doubt(cut[0].line, "cut", cut[0].text), 0, None))
    numbers = {number for note in notes for number, _role in note.others}
    if notes and not sizes and numbers <= {given} - {1}:
        why = _("No line is a board, such as .Q.. or 1,3,0,2, or a total, such as “Total: 92”.")
        raise model.NoBoards(notes[0].line, why)
    if not (sizes := sizes - {0} or {given or usual or 0} - {0}):
        if not notes:
            raise InputError(_("There is nothing to check. Paste an answer, or choose a file."))
        raise NeedsSize(_("The text has no boards, and doesn't give n. Say which n it is for."))
    if given and (other := min(sizes - {given}, default=0)):
        why = _("The text is for n=%(n)s, but you gave n=%(given)s.", n=other, given=given)
        raise NeedsSize(why, [other])
    model.check_amount("sizes", len(sizes))
    for n, note in zip(owners, notes, strict=True):
        n = n if n in sizes else _owner(note, boards, boards) or min(sizes)
        # In a loop over n, a bare [] between the boards of n=1 and n=4 is the answer for 2 or 3.
        if not (note.text == "[]" and n == 1 and 4 in sizes):
            parts[n].notes.append(note)
    firsts = {n: at for at, n in reversed(places)}
    return {n: parts[n] for n in sorted(sizes, key=lambda n: firsts.get(n, 0))}


def _with_size(note: Note, after: Note | None, given: int | None) -> Note:
    """A number after a prompt is n, if none is given. So is the label in `2: []`."""
    labels_empty = note.is_label and after and after.text == "[]" and after.at <= note.at + 2
    for at, (number, role) in enumerate(note.numbers):
        is_size = 0 < number <= limits.ONE_SOLUTION
        if role == "size" and not is_size:
            note.numbers[at] = number, "other"
        elif is_size and not given and (role == "typed" or (role == "result" and labels_empty)):
            note.numbers[at] = number, "size"
    return note


def _answers(note: Note) -> bool:
    is_count = bool(note.with_role("total", "result", "typed", "count", "fundamental"))
    return is_count or note.sign in ("none", "null", "bad_total")


def _owner(note: Note, places: Places, boards: Places) -> int:
    """The latest size before it, or 0. A title or a label belongs to the board after it."""
    after, board = bisect_left(places, (note.at, 0)), bisect_left(boards, (note.at, 0))
    is_title = note.is_label or note.text.rstrip().endswith(":") or not _answers(note) or not after
    if is_title and not note.sign and board < len(boards) and places[after] == boards[board]:
        return boards[board][1]
    return places[max(after - 1, 0)][1] if places else 0


def _with_boards(
    drafts: list[Draft], headings: Places, given: int | None, usual: int | None
) -> defaultdict[int, Part]:
    stated = {given, *(n for _at, n in headings)}
    times = Counter(draft.size for draft in drafts)
    commonest = max(times, key=lambda size: (size * times[size], size), default=0)
    largest_in = dict(sorted({(one.first.outer, one.size) for one in drafts if one.in_list}))
    parts = defaultdict[int, Part](Part)
    for draft in drafts:
        n, names_queens = draft.size, draft.form.notation in ("pairs", "squares", "none")
        if names_queens:  # so the board may be larger than they show
            is_whole = n == len(draft.columns) > 3
            above = bisect_left(headings, (draft.first.at, 0))
            heading = headings[max(above - 1, 0)][1] if above or (headings and not is_whole) else 0
            guess = n if is_whole else commonest if times[commonest] > 1 and commonest else usual
            if not (n := max(n, given or heading or guess or 0)):
                raise NeedsSize(_("The boards here are empty lists. Say which n they are for."))
            parts[n].n_is_guessed |= n == draft.size and not (given or heading)
        elif draft.in_list and n < largest_in[draft.first.outer]:
            parts[largest_in[draft.first.outer]].other_sizes += 1
            continue
        elif n != commonest and n not in stated and (n in (2, 3) or n < max(parts, default=0)):
            why = _("The board here is for n=%(n)s, unlike the others.", n=n)
            raise Unreadable(draft.first.line, why)
        parts[n].drafts.append(draft)
    for n, part in parts.items():
        part.drafts = _one_form(part.drafts, n)
    return parts


def _queens(draft: Draft, n: int, *, transposed: bool = False) -> Iterator[Square]:
    queens = zip(draft.rows, draft.columns, strict=True)
    return ((column, row % n) if transposed else (row % n, column) for row, column in queens)


def _one_form(drafts: list[Draft], n: int) -> list[Draft]:
    """A program may print each board twice, as a drawing and as a list. The two must agree."""
    forms = defaultdict[object, list[Draft]](list)
    for draft in (draft for draft in drafts if draft.size):
        is_drawn = draft.form.notation == "grids" and not draft.first.depth
        forms[draft.form.notation, draft.form.queens, draft.form.numbered, is_drawn].append(draft)
    if len(forms) < 2:
        return drafts
    main, *others = sorted(forms.values(), key=lambda one: (-len(one), not one[0].form.queens))
    boards = Counter(frozenset(_queens(draft, n)) for draft in main)
    # A list may give a row for each column, and may count its rows from the bottom.
    for other in others:
        ways = [[list(_queens(one, n, transposed=turn)) for one in other] for turn in (False, True)]
        ways += [[[(n - 1 - row, column) for row, column in one] for one in way] for way in ways]
        is_sample = len(other) == 1 and not other[0].in_list
        tallies = (Counter(map(frozenset, way)) for way in ways)
        if not any(one == boards or (is_sample and one <= boards) for one in tallies):
            why = _("The text has boards in two forms, which don't match. Paste one of the two.")
            raise Unreadable(other[0].first.line, why)
    return main + [draft for draft in drafts if not draft.size]


def reading_of(n: int, part: Part, account: Account, *, by_column: bool) -> Reading:
    drafts, kinds = part.drafts, {doubt.kind for doubt in account.doubts}
    form = max((draft.form for draft in drafts if draft.size), default=Form())
    by_column &= form.transposable
    arrangements = [
        Arrangement.of(draft.first.line, _queens(draft, n, transposed=by_column))
        if by_column or form.notation == "squares"
        else Arrangement(draft.first.line, draft.rows, draft.columns)
        for draft in drafts
    ]
    return Reading(
        n,
        arrangements,
        form,
        by_column,
        part.n_is_guessed,
        is_list=not drafts or "cut" in kinds or any(draft.in_list for draft in drafts),
        wrong_type=any(draft.form.leetcode_rejects for draft in drafts),
        stated_total=account.total,
        only_total=not (drafts or account.is_empty)
        and (account.total is not None or "total" in kinds),
        stated_in=frozenset(account.stated_in),
        other_sizes=part.other_sizes,
        doubts=account.doubts,
    )
