"""Cut a text into tokens, and note the line and the lists in which each one stands."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from nqueens.language import _
from nqueens.text.phrases import Cutter
from nqueens.text.refusals import MOST, Unreadable, check_amount
from nqueens.text.tokens import AnyToken, Content, EmptyList, Marks, Statement, Token, Words

DEEPEST = 32
_PROSE = Words, Statement  # which count towards the limit on titles

_NEXT_BRACKET_OR_LINE_END = re.compile(
    r"""(?=[\n\[\](){}])(?:
      (?P<no_list>
          (?<=\w)\[(?:\d+(?:,[ ]?\d+)?)?\]    # a subscript or a type: q[1], x[1,2], int[]
        | (?<=\][ ]=[ ])\[\d+\]               # the value in t[1] = [2]
        | \[\w+\](?=[ ]?=>)                   # PHP's key: [0] =>
        | \[,\d+\]                            # R's column: [,1]
        | (?<![^\n ])\[\d+,?\](?=[ ]+["\d])   # R's row: [1] or [1,]
        | \[\[\d+\]\](?=\n[ ]*\[[1,])         # R's title: [[1]]
        | (?:\[[ ]?[^\n\[\]]?[ ]?\][ ]?){3,}  # squares drawn as boxes: [ ][Q][ ]
        | (?:(?<=[.\-_][ ])|(?<=[.\-_][ ]{2}))\[Q\] | \[Q\](?=[ ]+[.\-_])  # a queen: . [Q] .
      )
    | (?P<innermost> [\[({] [^\[\](){}]*+ [\])}] )
    | (?P<open> [\[({] )
    | (?P<close> [\])}] )
    | (?P<line_end> \n )
    )""",
    re.VERBOSE,
)
# Other brackets hold a call's arguments, an object's fields, or a remark.
_OPENS_A_LIST = re.compile(
    r"""  \[
        | \{ \s*+ [{"] (?![^\n"]*":)  # {{1, 3}} or {".Q.."}, but not {"n": 4}
        | (?<!\w) \( \s*+ [(\[]       # a tuple of lists
        | (?<=List|ctor) \(           # Scala's List( and Vector(
    """,
    re.VERBOSE,
)
# One list on several lines. Each line ends in a comma, or is long, or has a single item.
_WRAPPED = re.compile(r"\s*+(?>(?:[^\n]*, *|[^\n]{60,}| *[^\s,]+ *)\n)++[^\n]*+\s*+")
_LINE_OF_NUMBERS = re.compile(r"(?m)^[\[(]?\d++(?:, ?| )\d[\d, ]*+[\])]?$")


@dataclass
class Tokenised:
    tokens: list[AnyToken] = field(default_factory=list)
    first_lines: dict[int, int] = field(default_factory=dict)  # of each list, by its number
    last_lines: dict[int, int] = field(default_factory=dict)  # of each list that is closed
    stray_closers: set[int] = field(default_factory=set)  # lines that close what isn't open


def tokenise(text: str, known: Mapping[int, Sequence[Content]]) -> Tokenised:
    """`known` has the contents of lines that were recognised earlier, and are blank in `text`."""
    # These two counts are quick, and spare us cutting up a text that is far past the limit.
    check_amount("rows", sum(map(text.count, "[({")) - MOST["notes"] - MOST["boards"])
    check_amount("rows", len(_LINE_OF_NUMBERS.findall(text)))
    return _Scanner(known).scan(text + "\n")


class _Innermost(NamedTuple):
    """What a pair of brackets holds, if it holds no other brackets."""

    contents: list[Content]
    is_list: bool = False  # true of [".Q..", "...Q"]; false of [1, 3, 0, 2], which is one token


class _Scanner:
    def __init__(self, known: Mapping[int, Sequence[Content]]) -> None:
        self._known = known
        self._result = Tokenised()
        self._cut = cache(Cutter().cut)  # most phrases repeat
        self._cut_innermost = cache(self._contents_of_innermost)
        self._line = 1
        self._label = ""
        self._last_bracket = ""
        self._titles = 0
        self._brackets: list[bool] = []  # for each open bracket, whether it is a list
        self._lists: tuple[int, ...] = ()

    def scan(self, text: str) -> Tokenised:
        phrase_start = position = 0
        while found := _NEXT_BRACKET_OR_LINE_END.search(text, position):
            position = found.end()
            ends_a_label = found[0] == ")" and not self._brackets  # as in `1) 2 4 1 3`
            if found.lastgroup == "no_list" or ends_a_label:
                continue
            if found.start() > phrase_start:
                self._add_phrase(text[phrase_start : found.start()], following=found[0])
            phrase_start = position = self._follow(found)
        return self._result

    def _add_phrase(self, phrase: str, following: str) -> None:
        if following[0] == "(" and len(phrase.lstrip(", ")) == 1:  # a name, as in q(1, 2)
            self._add([Words(phrase)])
        else:
            self._add(self._cut(phrase))

    def _follow(self, found: re.Match[str]) -> int:
        """Act on a bracket or a line's end, and return the position at which to go on."""
        if found.lastgroup == "line_end":
            if self._line in self._known:
                self._add(self._known[self._line])
            self._line += 1
            self._label = ""
        elif found.lastgroup == "close":
            self._last_bracket = found[0]
            self._close()
        elif found.lastgroup == "innermost" and (inside := self._cut_innermost(found[0])):
            self._add_innermost(inside, found[0])
        else:
            self._last_bracket = found[0][0]
            self._open(is_list=bool(_OPENS_A_LIST.match(found.string, found.start())))
            return found.start() + 1
        return found.end()

    def _open(self, *, is_list: bool) -> None:
        self._brackets.append(is_list)
        if len(self._brackets) > DEEPEST:
            raise Unreadable(self._line, _("Brackets may nest at most %(n)s deep.", n=DEEPEST))
        if is_list:
            number = len(self._result.first_lines) + 1
            self._result.first_lines[number] = self._line
            self._lists += (number,)

    def _close(self) -> None:
        if not self._brackets:
            self._result.stray_closers.add(self._line)
            return
        was_list = self._brackets.pop()
        if was_list:
            self._result.last_lines[self._lists[-1]] = self._line
            self._lists = self._lists[:-1]

    def _add_innermost(self, inside: _Innermost, text: str) -> None:
        keeps_its_brackets = inside.contents[0].text == text
        line_ends = text.count("\n")
        if inside.is_list:
            self._open(is_list=True)
        if not keeps_its_brackets:
            self._last_bracket = text[0]
        self._add(inside.contents, line_ends)
        self._line += line_ends
        if not keeps_its_brackets:
            self._last_bracket = text[-1]
        if inside.is_list:
            self._close()

    def _add(self, contents: Sequence[Content], line_ends: int = 0) -> None:
        tokens = self._result.tokens
        for content in contents:
            token = Token(
                content,
                index=len(tokens),
                line=self._line,
                last_line=self._line + line_ends,
                lists=self._lists,
                label=self._label,
                after_bracket=self._last_bracket,
            )
            tokens.append(token)
            self._last_bracket = ""
            self._label = content.text if isinstance(content, Words) else ""
            if isinstance(content, _PROSE):
                self._titles += 1
                check_amount("notes", self._titles)
        check_amount("rows", len(tokens) - self._titles)

    def _contents_of_innermost(self, text: str) -> _Innermost | None:
        """None if it has several lines, which must be read one by one."""
        inside = text[1:-1]
        if not inside.strip():
            return _Innermost([Words(text) if text[0] == "(" else EmptyList(text)])
        if "\n" in inside and not _WRAPPED.fullmatch(inside):
            return None
        contents = self._cut(inside.replace("\n", " "))
        cells = [content for content in contents if not isinstance(content, Words)]
        is_remark = text[0] == "(" and len(inside) < 3 and not inside.isdecimal()  # as in (s)
        if is_remark or not cells:
            return None if "\n" in inside else _Innermost([Words(text)])
        return _bracketed(text, contents, cells)


def _bracketed(text: str, contents: list[Content], cells: list[Content]) -> _Innermost:
    is_string = isinstance(cells[0], Marks) and cells[0].is_string
    if len(cells) > 1 or is_string:
        return _Innermost(contents, is_list=True)
    if len(contents) > 1:  # words stand beside the cells, as in {id: 1}
        return _Innermost(contents)
    return _Innermost([replace(cells[0], text=text)])
