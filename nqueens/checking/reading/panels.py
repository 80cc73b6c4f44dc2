"""Keep only the Input and the Output of a judge's panel, such as LeetCode's."""

import re
from typing import NamedTuple

from nqueens.checking.reading.files import line_ends
from nqueens.checking.reading.words import any_of
from nqueens.language import _
from nqueens.text.refusals import Unreadable, check_amount

# Each group is named for the kind of section that its heading opens.
_HEADING = re.compile(
    r"(?im)^[^\w\n\[({]{0,8}+"  # an editor may put a tick or a cross first
    rf"(?:(?P<input>{any_of('input')})|(?P<output>{any_of('output')})|(?P<answer>answer|result)"
    rf"|(?P<expected>{any_of('expected')})|(?P<stdout>{any_of('stdout')}))"
    r'[ *"]*+(?:\(\d++ ?ms\))? *+(?:[:=]|$|(?=[\[<\t]))'
    # A failed unit test says it all in one line.
    r"|(?<=[ ,;\]>])(?:(?P<got>but got\b|but was\b|got(?=:))|(?P<wanted>expected(?= *+[:=\[]))):?"
)
_SAME_AS = {"got": "output", "answer": "output", "wanted": "expected"}
_SIGNS = "expect", "correct", "stdout", "期", "标准输出"
_LIST_OF_LISTS = re.compile(r"[\s<]*+\[\s*+[\[\]]")
_ONE_NUMBER = re.compile(
    r"""  \s* \d++ (?![ ,]+\d)                         # it starts with one, as in `92 solutions`
        | [^\d\n]* \d++(?:,\d{3})* (?!\]\]) [^\d\n]* $  # or its line has one, except in [[0]]
    """,
    re.VERBOSE | re.MULTILINE,
)
_TOTAL_ON_THE_LINE = re.compile(r" *\d+ *(?=\n)")  # as in "Expected: 2"
_MAY_BE_A_BOARD = re.compile(r"[\[Q]|\d\W++\d")


class Panel(NamedTuple):
    text: str
    expects_list: bool = False  # the judge expects a list of boards


class _Section(NamedTuple):
    kind: str
    start: int
    heading: str
    body: str


def read(text: str) -> Panel:
    """A text that is no panel comes back as it is."""
    sections = _sections(text)
    kinds = {section.kind for section in sections}
    expected = [section for section in sections if section.kind == "expected"]
    expected_boards = [section for section in expected if not _ONE_NUMBER.match(section.body)]
    has_output = "output" in kinds and not kinds.isdisjoint({"expected", "stdout"})
    if not has_output and not expected_boards:
        return Panel(text)  # a number that it expects is asked about like any other

    before = text[: sections[0].start]
    if not has_output and not _MAY_BE_A_BOARD.search(before):  # where an answer with no heading is
        raise _no_output(text, expected[0])
    if has_output and "input" in kinds:  # a whole panel, which starts with the judge's own verdict
        before = line_ends(before)
    kept = [_kept(section, text) for section in sections]
    expects_list = any(_LIST_OF_LISTS.match(section.body) for section in expected)
    return Panel(before + "".join(kept), expects_list)


def _sections(text: str) -> list[_Section]:
    lowered = text.lower()
    if not any(sign in lowered for sign in _SIGNS):  # which spares most texts a slow search
        return []
    headings = list(_HEADING.finditer(text))
    check_amount("notes", len(headings))
    if any(found.lastgroup in ("output", "got") for found in headings):
        headings = [found for found in headings if found.lastgroup != "answer"]
    ends = [found.start() for found in headings[1:]] + [len(text)]
    sections = []
    for found, end in zip(headings, ends, strict=False):
        kind = _SAME_AS.get(str(found.lastgroup), str(found.lastgroup))
        sections.append(_Section(kind, found.start(), found[0], body=text[found.end() : end]))
    return sections


def _kept(section: _Section, text: str) -> str:
    if section.kind == "output" and not section.body.strip():
        raise _no_output(text, section)
    if section.kind in ("input", "output"):
        return section.heading + section.body
    if section.kind == "expected" and (total := _TOTAL_ON_THE_LINE.match(section.body)):
        return section.body[total.end() :]  # that is all it expects, so the rest is the user's
    return line_ends(section.body)


def _no_output(text: str, section: _Section) -> Unreadable:
    line = 1 + text.count("\n", 0, section.start)
    return Unreadable(line, _("This result shows no Output of your own. Paste the Output too."))
