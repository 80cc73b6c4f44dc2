"""Read boards from text, as programs print it and as people paste it. Ask rather than guess.

A *token* is a piece of the text: words, a row of marks, a list of numbers, and so on.
A *label* is the words before a token on its line, and a *title* is a line of words above a board.
A *shape* is a way to write a board, such as a grid or a list of columns.
A *draft* is a board as its shape found it, before its n is settled.
A *note* is what no shape claimed on a line. It is usually prose, and may hold numbers.
A *part* is all the drafts and notes for one n.
A *doubt* is a number or a line in a note that nothing explains.
A *reading* is a finished part: its boards, its total and its doubts.

Each stage takes linear time, and keeps every line's number. For example, take this text:

    $ ./queens 4
    Solution 1: [1, 3, 0, 2]
    Solution 2: [2, 0, 3, 1]
    Time: 5 ms, cost 17

1. `files` and `panels` find the program's output. Line 1 is set aside as a command.
2. `nqueens.text` cuts it into tokens, and `tables` does so for the rows under a header.
   Line 2 becomes `Words("Solution 1: ")` and `Numbers(1, 3, 0, 2)`.
3. `shapes` offers the tokens to each shape in turn. `lists` claims two, and makes two drafts.
4. `notes` makes four notes of what is left. `prose` finds their numbers: 4, 1, 2 and 17.
   It excuses the 5, which has a unit.
5. `sizes` sorts the drafts and the notes into parts. Here there is one, for n=4.
6. `accounting` explains the 4 as n, and the 1 and the 2 as the boards' own numbers.
   The 17 is left, so it becomes a doubt.

`checking.verdicts` then judges the reading. Both boards are there, but 17 isn't the true total,
so it gives the verdict on the boards and asks about line 4.
"""

import re
from collections.abc import Collection
from dataclasses import replace

from nqueens.checking.reading import accounting, files, notes, panels, shapes, sizes, tables
from nqueens.checking.reading.leetcode import read_leetcode
from nqueens.checking.reading.model import Answer, Draft, Reading, Span, lines_in
from nqueens.errors import InputError
from nqueens.language import _
from nqueens.text import plain
from nqueens.text.brackets import Tokenised, tokenise
from nqueens.text.refusals import Unreadable

_NUMPY_SCALAR = re.compile(r"np\.\w+\(([^()\n]*)\)")  # such as np.int64(3)


def read_text(
    data: bytes | str,
    n: int | None = None,
    *,
    usual_n: int | None = None,
    by_column: bool = False,
    ignore: Collection[int] = (),
) -> Answer:
    """The boards must be of size `n`, if that is given. `usual_n` serves if the text shows none."""
    text = without_lines(files.text_of(data), ignore)
    return read_decoded(text, n, usual_n, by_column=by_column)


def without_lines(text: str, ignore: Collection[int]) -> str:
    if not ignore:
        return text
    last = text.count("\n") + 1
    if max(ignore) > last:
        raise InputError(_("No such line can be left out: the text ends at line %(n)s.", n=last))
    text = files.with_blank_lines(text, set(ignore))
    if not text.strip():
        raise InputError(_("Without those lines, there is nothing to check."))
    return text


def read_decoded(text: str, n: int | None, usual_n: int | None, *, by_column: bool) -> Answer:
    """For a text from `files.text_of`. All text enters the stages here."""
    text = _NUMPY_SCALAR.sub(r"\1", plain(text)).replace('\\"', '"')
    if answer := read_leetcode(text, n):
        return answer

    output, commands = files.output_in(text)
    panel = panels.read(output)
    lines = panel.text.split("\n")
    in_tables = tables.read(lines)
    tokenised = tokenise(files.with_blank_lines(panel.text, in_tables), commands | in_tables)

    claimed = shapes.claim(tokenised.tokens, lines, n, usual_n)
    lists = _lists_around(claimed.drafts, tokenised)
    all_notes = notes.notes_in(claimed, tokenised.tokens)

    readings, stated = [], set[int]()
    for part in sizes.parts_of(claimed.drafts, all_notes, n, usual_n):
        account = accounting.account_for(part, claimed.board_lines)
        stated |= account.size_lines | account.total_lines
        reading = accounting.reading_of(part, account, by_column=by_column)
        readings.append(_as_leetcode_expects(reading) if panel.expects_list else reading)

    boards = [draft.span for draft in claimed.drafts]
    ignored = _other_lines(text, used=stated.union(lines_in(boards + lists)))
    return Answer(readings, boards, lists, stated, ignored)


def _lists_around(drafts: list[Draft], tokenised: Tokenised) -> list[Span]:
    """The outermost lists that hold boards. Their brackets must match."""
    unmatched = tokenised.stray_closers.intersection(lines_in(draft.span for draft in drafts))
    spans = []
    for number in sorted({draft.first.lists[0] for draft in drafts if draft.first.lists}):
        if number in tokenised.last_lines:
            spans.append((tokenised.first_lines[number], tokenised.last_lines[number]))
        else:
            unmatched.add(tokenised.first_lines[number])
    if unmatched:
        raise Unreadable(min(unmatched), _("A bracket is not matched. Was the output cut short?"))
    return spans


def _as_leetcode_expects(reading: Reading) -> Reading:
    """The answer must be a list of boards, and the panel's Input and Output can't be left out."""
    doubts = [
        doubt if doubt.kind == "stray" else doubt._replace(removable=False)
        for doubt in reading.doubts
    ]
    wrong_type = reading.wrong_type or not reading.is_list
    return replace(reading, is_list=True, wrong_type=wrong_type, doubts=doubts)


def _other_lines(text: str, used: set[int]) -> list[int]:
    numbered = enumerate(text.split("\n"), 1)
    return [number for number, line in numbered if number not in used and line.strip()]
