"""Cut text into pieces at brackets and line ends, and group pieces into boards."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from nqueens.checking.reading.model import line_of, unreadable
from nqueens.errors import InputError
from nqueens.notation import quoted

Kind: TypeAlias = Literal["numbers", "squares", "marks"]

LABEL = "\x1e"  # stands where a label was removed from within a line
MARK_LETTERS = "qxoetf"
_MOST_LINES = 750_000  # n=12 as indented JSON, with a line for each coordinate
_MOST_PIECES = 400_000
_DEEPEST = 32

_TOO_DEEP = re.compile(rf"(?:[\[({{]\s*+){{{_DEEPEST + 1}}}")
_GAP = re.compile(rf"([\[\](){{}}\n{LABEL}][\s,;\[\](){{}}]*+)")
_EMPTY_LIST = re.compile(r"\[\s*+\]")
_NUMBERS = re.compile(r'[\s,;|"]*+(?:(?:-1|\d++)(?:\.0*+)?(?:[\s,;|"]++|\.?$))++')
_SQUARES = re.compile(r'[\s,;|"]*+(?:[a-z]{1,2}[1-9]\d{0,2}(?:[-\s,;|"]++|\.?$))++', re.IGNORECASE)
_ONE_ITEM = re.compile(r'-?\d++|"."|\S')
_SOME_SQUARES = re.compile(r'"."(?:, ".")++')  # Node wraps a row's squares over several lines


class Gap(NamedTuple):
    """What lies before a piece. The wider of two gaps compares as the greater."""

    closers: int
    lines: int
    opens: int = 0


NO_GAP = Gap(0, 0)
NEXT_LINE = Gap(0, 1)


class Piece(NamedTuple):
    line: int
    gap: Gap
    text: str
    kind: Kind
    depth: int  # of the brackets around it

    @property
    def is_item(self) -> bool:
        """Whether it is surely a part of the answer, rather than a rule or a total."""
        return self.depth > 1 or (self.depth == 1 and ('"' in self.text or self.text == "-1"))


def check_size(text: str) -> None:
    if deep := _TOO_DEEP.search(text):
        raise unreadable(line_of(deep), f"its brackets nest more than {_DEEPEST} deep.")
    if text.count("\n") > _MOST_LINES:
        raise InputError(f"That is too much to check at once: the limit is {_MOST_LINES:,} lines.")


def cut(text: str) -> list[Piece]:
    _, *parts = _GAP.split("\n" + text, _MOST_PIECES + 1)
    if len(parts) > 2 * _MOST_PIECES:
        raise InputError(f"That is too much to check at once: the limit is {_MOST_PIECES:,} rows.")
    measure, examine = cache(_measure), cache(_examine)
    pieces: list[Piece] = []
    items: defaultdict[int, list[str]] = defaultdict(list)  # of lists with a line for each item
    line, depth, pending, joinable = 0, 0, "", False
    for between, part in zip(parts[::2], parts[1::2], strict=True):
        pending += between
        if not part.strip(' \t",;:='):
            continue
        gap, (part, kind, single) = measure(pending), examine(part)
        if gap.closers and "[" in pending:
            _refuse_empty_boards(pending, line, depth)
        line, depth, pending = line + gap.lines, max(depth + gap.opens - gap.closers, 0), ""
        single = single or (depth > 2 and _SOME_SQUARES.fullmatch(part) is not None)
        if single and joinable and gap == NEXT_LINE:
            items[len(pieces) - 1].append(part)
        else:
            pieces.append(Piece(line, gap, part, kind, depth))
        joinable = single
    if pieces or pending.count("[") > 1:
        _refuse_empty_boards(pending, line, depth)
    for at, rest in items.items():
        whole = ",".join([pieces[at].text, *rest])
        pieces[at] = pieces[at]._replace(text=whole, kind=_classify(whole))
    return pieces


def _measure(gap: str) -> Gap:
    return Gap(sum(map(gap.count, "])}")), gap.count("\n"), sum(map(gap.count, "[({")))


def _examine(part: str) -> tuple[str, Kind, bool]:
    """The text trimmed, its kind, and whether it is a single item."""
    text = part.strip().rstrip(",;")
    return text, _classify(text), _ONE_ITEM.fullmatch(text) is not None


def _classify(text: str) -> Kind:
    if _NUMBERS.fullmatch(text):
        return "numbers"
    return "squares" if _SQUARES.fullmatch(text) else "marks"


def _refuse_empty_boards(gap: str, line: int, depth: int) -> None:
    if empty := _EMPTY_LIST.search(gap):
        before = _measure(gap[: empty.start()])
        raise unreadable(
            line + before.lines,
            "a board there is an empty list. Does your program copy each board before saving it?"
            if depth + before.opens > before.closers
            else "an empty list stands apart from the boards. Check one answer at a time.",
        )


def only(kind: str, pieces: list[Piece], skipped: set[int]) -> list[Piece]:
    """The pieces of one kind. Any other must be mere punctuation, such as a rule."""
    kept, gap = [], NO_GAP
    for piece in pieces:
        if piece.kind == kind:
            kept.append(piece._replace(gap=widened(gap, piece.gap)) if gap != NO_GAP else piece)
            gap = NO_GAP
        elif piece.is_item or (any(map(str.isalnum, piece.text)) and not piece.text.isdecimal()):
            raise unreadable(piece.line, f"{quoted(piece.text)} is not a list of {kind}.")
        else:
            skipped.add(piece.line)
            gap = widened(gap, piece.gap)
    return kept


def widened(first: Gap, second: Gap) -> Gap:
    """The gap that is left when the piece between two gaps is skipped."""
    return Gap(max(first.closers, second.closers), first.lines + second.lines, second.opens)


def into_boards(gaps: Sequence[Gap], n: int) -> Iterator[slice]:
    """Group rows or squares, given the gap before each, into boards of about n.

    A gap that closes more brackets than others always ends a board. Failing that, so does one
    with more line ends, unless the parts around it add up to exactly one board. What has brackets
    of its own within an answer is one board, however long; a bare run is cut every n.
    """
    closers, lines, _ = min(gaps[1:], default=NO_GAP)
    hard = [at for at, gap in enumerate(gaps) if at and gap.closers > closers]
    soft = [] if hard else [at for at, gap in enumerate(gaps) if at and gap.lines > lines]
    edges = [0, *(hard or soft), len(gaps)]
    is_edge, done = set(edges), 0
    bracketed = bool(hard) or (bool(gaps) and gaps[0].opens - closers > 1)
    for start, end in pairwise(edges):
        if start < done:
            continue
        done = start + n if soft and end - start < n and start + n in is_edge else end
        size = n if (done - start) % n == 0 and not bracketed else done - start
        yield from (slice(at, at + size) for at in range(start, done, size))
