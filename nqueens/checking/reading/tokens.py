"""Cut a text into tokens: runs of cells, and the words around them.

A token is only a candidate. If no shape claims it, it is read again as a part of the words.
"""

import re
from functools import cache
from itertools import pairwise

from nqueens.checking.reading.model import MOST, Token, Unreadable, check_amount
from nqueens.checking.reading.prose import any_of, masked
from nqueens.language import _
from nqueens.notation import file_column
from nqueens.text import CONSTANTS, NUMBER, QUEENS, Row, are_whole_rows, split_rows

DEEPEST = 32
_LONG = 3000  # characters; no drawing that fits the limit on bytes has longer rows

_STRUCTURE = re.compile(
    rf"(?=[\n\[\](){{}}])(?:(?P<text>{any_of('not_a_list')})"
    r"|(?P<leaf>[\[({][^\[\](){}]*+[\])}])|(?P<open>[\[({])|(?P<close>[\])}])|(?P<end>\n))"
)
# Other brackets hold a call's arguments, an object's fields, or a remark.
_OPENS_LIST = re.compile(r'\[|\{\s*+[{"](?![^\n"]*":)|(?<!\w)\(\s*+[(\[]|(?<=List|ctor)\(')
_WRAPPED = re.compile(r"\s*+(?>(?:[^\n]*, *|[^\n]{60,}| *[^\s,]+ *)\n)++[^\n]*+\s*+")
_PLAIN_NUMBERS = re.compile(r" *+\d{1,7}+(?:(?>, *+\d{1,7}+)++,?|(?> {1,2}+\d{1,7}+)++) *+")
_LINE_OF_NUMBERS = re.compile(r"(?m)^[\[(]?\d++(?:, ?| )\d[\d, ]*+[\])]?$")
_PLAIN_MARKS = re.compile(r'(?=[^Q]*Q)[Q.\-_ ,"]++')

_ROW, _COLUMN = (rf'(?<![a-z]){any_of(name)}[ "=:#_(]{{0,4}}(\d{{1,7}})' for name in ("row", "col"))
_END = r"(?![\w.]\d|\w|[ ,\t]+\d+\b(?! ?[:=-]))"
_STATEMENT = re.compile(  # Only the last alternative has its column first.
    rf"(?i){_ROW}\b[^\d\n]{{1,40}}?{_COLUMN}{_END}"
    r"|第? ?(\d{1,7}) ?(?:行|个皇后|row)[^\d\n]{0,12}(\d{1,7}) ?(?:列|col[a-z]*+(?![ :=]*\d))"
    r"|[a-z]\[(\d{1,7}), ?(\d{1,7})\] ?= ?1\b"
    rf"|(?<![\w-])(?!(?<=\d )x ){any_of('variable')}[ _\[]?(\d{{1,7}})"
    rf'[\]"]? *(?:=>?|->|:) *\[?(0|[1-9]\d?\d?){_END}|{_COLUMN}\b[^\d\n]{{1,40}}?{_ROW}{_END}'
)
_PAIR = re.compile(r'"?(\d{1,7})"? *(?:[-=]>|[:=/-]| \. ) *(\d{1,3}(?:,\d{3})+|\d{1,30})[\s,;.]*')
_COMMA_PAIR = re.compile(r"(\d{1,7}),(\d{1,7})(?:[\s;]+|$)")
_FEN = re.compile(
    r"(?<![\w/])(?=[\d/]*+[Qq])(?:[\dQq]++(?>/[\dQq]++){3,}+|[\dQq/]++(?= [wb] - -))"
    r"(?: [wb] [-\w]+ [-\w]+(?: \d+ \d+)?)?"
)
_SQUARE = re.compile(r"(?<![\w./\\-])(?!Q\d)[Q♛♕]?([A-Za-z])([1-9]\d?)(?![\w/\\-]|\.\w)")
_IN = r'[^\s,;|"\[\]():=?]'
_MAY_BE_WORD = re.compile(rf"(?<!{_IN})(?={_IN}*?(?:[^\W\d_]|\d\.\d*[1-9]|1\.\.[2-9])){_IN}++")
# Such as `Solution 1:`, `1.` or R's `[1,]`. After a word, a number that stands apart is one too.
_LABEL = re.compile(
    r"(?!(?=(?:[^=]*+=){3})(?>.*=)\D*$|\s*\d+(?: ?-> ?\d+){3})"
    r'[^|]*(?:(?<=[\w"\])]) ?|^ ?)(?::|=>?|-?>|\?)(?<!<Q>)(?![:=])'
    r"|\s*(?:\d+[.)](?= +(?:\d+[ ,-]|[^\d\s]))|\[\d+,?\](?! ?\[))"
)
_NUMBER_APART = re.compile(r" #?\d+(?=(?:\t|  +| - )\S+ \S|: (?:\d+\D{1,4}\d+[ ,;]*){3})")
_COMMENT_SIGN = re.compile(r"(?<=[\s,])(?:#|//|/\*|%|<-+)\s*$")


class Tokeniser:
    """`found` has the tokens of lines that were recognised earlier, and are now blank."""

    def __init__(self, text: str, found: dict[int, list[Token]]) -> None:
        self.tokens: list[Token] = []
        self.spans: dict[int, tuple[int, int]] = {}  # the lines of each outermost list
        self.unclosed: dict[int, int] = {}  # the first line of each list that is still open
        self.stray_closers: set[int] = set()  # the lines that close a list that isn't open
        self._line, self._label, self._lists_seen, self._titles = 1, "", 0, 0
        self._brackets: list[bool] = []  # whether each open bracket is a list
        self._lists: list[int] = []
        self._cutter = _Cutter()
        # These two counts are quick, and spare us cutting up a text that is far past the limit.
        check_amount("rows", sum(map(text.count, "[({")) - MOST["titles"] - MOST["boards"])
        check_amount("rows", len(_LINE_OF_NUMBERS.findall(text)))
        self._scan(text + "\n", found)

    def _scan(self, text: str, found: dict[int, list[Token]]) -> None:
        start = position = 0
        while match := _STRUCTURE.search(text, position):
            kind, position = match.lastgroup, match.end()
            if kind == "text" or (match[0] == ")" and not self._brackets):
                continue
            if before := text[start : match.start()]:
                is_name = match[0][0] == "(" and len(before.lstrip(", ")) == 1  # as in q(1, 2)
                self._emit([Token("words", before)] if is_name else self._cutter.cut(before))
            if kind == "end":
                if self._line in found:
                    self._emit(found[self._line])
                self._line, self._label = self._line + 1, ""
            elif kind == "close":
                self._close()
            elif kind == "open" or not self._leaf(match[0]):
                position = match.start() + 1
                self._open(is_list=bool(_OPENS_LIST.match(text, match.start())))
            start = position

    def _open(self, *, is_list: bool) -> None:
        self._brackets.append(is_list)
        if len(self._brackets) > DEEPEST:
            raise Unreadable(self._line, _("Brackets may nest at most %(n)s deep.", n=DEEPEST))
        if is_list:
            self._lists_seen += 1
            self._lists.append(self._lists_seen)
            self.unclosed[self._lists_seen] = self._line

    def _close(self) -> None:
        if not self._brackets:
            self.stray_closers.add(self._line)
        elif self._brackets.pop():
            closed = self._lists.pop()
            self.spans[closed] = self.unclosed.pop(closed), self._line

    def _leaf(self, text: str) -> bool:
        """Brackets with none inside. Returns False if their lines must be read one by one."""
        tokens, is_list = self._cutter.cut_leaf(text)
        if is_list:
            self._open(is_list=True)
        self._emit(tokens, lines := text.count("\n") if tokens else 0)
        self._line += lines
        if is_list:
            self._close()
        return bool(tokens)

    def _emit(self, new: list[Token], lines: int = 0) -> None:
        lists, tokens = self._lists, self.tokens
        within = (len(lists), lists[-1], lists[0]) if lists else (0, 0, 0)
        place = self._line, self._line + lines, *within
        for token in new:
            tokens.append(Token._make((*token[:5], len(tokens), *place, self._label)))
            self._label = token.text if token.kind == "words" else ""
            self._titles += token.kind == "words" or (token.kind == "pair" and token.is_string)
        if len(tokens) > MOST["titles"] or len(tokens) > MOST["rows"]:
            check_amount("titles", self._titles)
            check_amount("rows", len(tokens) - self._titles)


class _Cutter:
    """Cuts up a text with no brackets or line ends. It remembers each, as most of them repeat."""

    def __init__(self) -> None:
        self.cut, self.cut_leaf = cache(self._cut), cache(self._cut_leaf)
        self._layout, self._runs = cache(self._find_layout), cache(self._find_runs)
        self._words = self._variety = 0

    def _cut_leaf(self, text: str) -> tuple[list[Token], bool]:
        """Its tokens, and whether it is a list of them rather than brackets around just one."""
        if not (inside := text[1:-1]).strip():
            return [Token("words" if text[0] == "(" else "empty", text)], False
        is_one_run = "\n" not in inside or _WRAPPED.fullmatch(inside)
        tokens = self.cut(inside.replace("\n", " ")) if is_one_run else []
        runs = [token for token in tokens if token.kind != "words"]
        if not runs or (text[0] == "(" and runs[0].kind == "marks" and len(inside) < 3):
            return [] if "\n" in inside else [Token("words", text)], False
        is_list = len(runs) > 1 or (runs[0].kind == "marks" and runs[0].is_string)
        return tokens if is_list or tokens[1:] else [runs[0]._replace(text=text)], is_list

    def _cut(self, text: str) -> list[Token]:
        if _is_plain(text) and (runs := self._runs(text)):
            return runs
        if len(text) > _LONG:  # only a plain run may be so long without counting as words
            start = text.rfind(":", 0, 200) + 1 or text.rfind("=", 0, 200) + 1
            is_run = _is_plain(text[start:]) or _FEN.fullmatch(text)
            if is_run and (runs := self._runs(text[start:])):
                return [Token("words", text[:start]), *runs]
        tokens, start = [], 0
        for place, *pair in self._layout(masked(text)):
            stretch, cells = text[place], tuple(int(text[number]) for number in pair)
            runs = [Token("pair", stretch, cells, True)] if pair else self._runs(stretch)
            if runs and (stretch == text or stretch.strip(" ,;\t")):
                if place.start > start:
                    tokens.append(Token("words", text[start : place.start]))
                tokens += runs
                start = place.stop
        return [*tokens, Token("words", text[start:])] if text[start:].strip(" \t,;") else tokens

    def _find_layout(self, text: str) -> list[list[slice]]:
        """Where cells may be. A statement about one queen comes with its row and its column."""
        self._words += len(text) if len(text) > _LONG else 0
        check_amount("words", self._words)
        if not re.search(r"[^\W\dQ_]|[:=?>)\]/]|\d\.[\d. ]", text):
            return [[slice(0, len(text))]]
        words = [found.span() for found in _MAY_BE_WORD.finditer(text) if _is_word(found[0])]
        self._words += len(text) if words and len(text) <= _LONG else 0
        for pattern, fewest in (_STATEMENT, 1), (_FEN, 1), (_SQUARE, 3):
            if len(found := list(pattern.finditer(text))) >= fewest:
                return [[slice(*one.span()), *_pair_in(one)] for one in found]
        layout = []
        for (_start, first), (last, _end) in pairwise([(0, 0), *words, (len(text), 0)]):
            if last < len(text) and (
                sign := _COMMENT_SIGN.search(text, max(first, last - 9), last)
            ):
                last = sign.start()
            stretch = text[first:last]
            label = (first and _NUMBER_APART.match(stretch)) or _LABEL.match(stretch)
            if _pairs(stretch, at_least=3 if words else 1):
                layout.append([slice(first, last)])
            elif label or not words or _stands_out(stretch, is_first=not first):
                layout.append([slice(first + (label.end() if label else 0), last)])
        return layout

    def _find_runs(self, text: str) -> list[Token]:
        if _PLAIN_NUMBERS.fullmatch(text):
            check_amount("queens", max(text.count(","), text.count(" ") // 2))
            if not are_whole_rows(numbers := text.replace(",", " ").split()):
                return [Token("numbers", text, tuple(map(int, numbers)))]
        if _FEN.fullmatch(text):
            check_amount("queens", text.count("/"))
            return [Token("fen", text, tuple(text.split()[0].split("/")))]
        if pairs := _pairs(text.lstrip(":"), 1):
            texts = [text] if len(pairs) == 1 else [f"{a}, {b}; " for a, b in pairs]
            return [Token("pair", *both) for both in zip(texts, pairs, strict=True)]
        if _SQUARE.match(text.lstrip(' \t,;"')) and not _SQUARE.sub("", text).strip(' \t,;"'):
            names = _SQUARE.findall(text.replace(",", " "))
            return [Token("square", f"{f}{r} ", (int(r), file_column(f.lower()))) for f, r in names]
        is_blank = not text.strip(" ,;\t") and len(text.replace(" ", "")) < 3  # but for a sheet's
        if is_blank or "[," in text or not re.search('[", ]|^.{0,3000}$', text[: _LONG + 1]):
            return []
        check_amount("rows", max(text.count(" "), text.count(",")))
        rows = split_rows(text)
        is_alone = len(rows) == 1
        tokens = {row: _token(row, text if is_alone else " ".join(row.cells) + " ") for row in rows}
        self._variety += any(token.kind == "marks" for token in tokens.values())
        check_amount("variety", self._variety)
        return list(map(tokens.__getitem__, rows))


def _is_plain(text: str) -> bool:
    """Whether it is only numbers or only marks, and so needs no search for words."""
    return bool(_PLAIN_NUMBERS.fullmatch(text) or _PLAIN_MARKS.fullmatch(text))


def _pair_in(found: re.Match[str]) -> list[slice]:
    groups = enumerate(found.groups(), 1) if found.re is _STATEMENT else ()
    numbers = [slice(*found.span(at)) for at, group in groups if group]
    return numbers[::-1] if found.lastindex == _STATEMENT.groups else numbers


def _is_word(chunk: str) -> bool:
    """Rather than a cell, a square's name, or a row such as `.Q..` or `xoxx`."""
    if len(chunk) == 1 or chunk.lower() in CONSTANTS or re.fullmatch(r"Q?[A-Za-z]\d\d?", chunk):
        return False
    marks = set(chunk.replace("\\n", ""))
    if marks & QUEENS and not any(map(str.isalpha, marks - QUEENS)):
        return len(marks) > 4
    return len(marks) > 2 or len(chunk) < 4 or chunk[0].isdigit()


def _stands_out(stretch: str, *, is_first: bool) -> bool:
    """Whether cells with words beside them, but no label, may still be a part of a board."""
    has_queen = len(re.sub(r"[\s,]", "", stretch)) > 2 and not QUEENS.isdisjoint(
        stretch.replace("q", "")
    )
    return has_queen or len(re.findall(r"\d+", stretch[:99])) > (1 if is_first else 2)


def _pairs(text: str, at_least: int) -> list[tuple[int, int]]:
    """If the text holds nothing but pairs such as `0: 1`, `0-1` or `0,1 1,3`."""
    for pattern, fewest in (_PAIR, at_least), (_COMMA_PAIR, max(at_least, 2)):
        if pattern.match(text := text.strip()) and not pattern.sub("", text):
            pairs = [(int(a), int(b.replace(",", ""))) for a, b in pattern.findall(text)]
            return pairs if len(pairs) >= fewest else []
    return []


def _token(row: Row, text: str) -> Token:
    first = "".join(row.cells[:1])
    if (len(row.cells) == 1 and first.lower() in CONSTANTS) or re.fullmatch(r" *#\d+ *", text):
        return Token("words", text)
    if len(row.cells) == 1 and first.isdecimal() and 2 < len(first) < 28:
        return Token("digits", text, tuple(map(int, first)), True, row.lane)
    meant = {c: "Q" if c[:1] == "Q" else CONSTANTS.get(c.lower(), c) for c in set(row.cells)}
    cells = tuple(map(meant.__getitem__, row.cells))
    # A mark may label a list, as in `v 1 -2 -3 4` or `# 1 2 3 4`.
    numbers = cells[first == "v" or (len(meant) > 3 and not NUMBER.fullmatch(cells[0])) :]
    if numbers and all(map(NUMBER.fullmatch, set(numbers))):
        values = tuple(int(number.partition(".")[0]) for number in numbers)
        return Token("numbers", text, values, False, row.lane)
    return Token("marks", text, cells, row.is_string, row.lane)
