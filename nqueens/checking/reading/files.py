"""Find a program's output in a file or a paste. If it holds something else, say what.

Text that is set aside leaves its line ends behind, so that every line keeps its number.
"""

import re

from nqueens.checking.reading.model import SourceCode, Token, Unreadable, check_amount
from nqueens.checking.reading.prose import any_of
from nqueens.checking.recipes import LANGUAGES
from nqueens.errors import InputError
from nqueens.language import _, quoted, sentences
from nqueens.text import decode

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]|\\u0000")
_TERMINAL_CODES = re.compile(r"\x1b(?:\[[0-9;?]{0,30}[A-Za-z])?|\x1a")
_SOURCE = re.compile(rf"(?m)^[ \t]*+{any_of(*LANGUAGES, 'source')}")
_CRASH = re.compile(f"(?m){any_of('crash', 'slow')}")
_NAMED_ERROR = re.compile(r"(?m)(?<=[a-z])(?:Error|Exception)(?::|$)")
_ADDRESS = re.compile(any_of("address"))
_COMMAND = re.compile(rf"(?m){any_of('shell')}[^\n]*+(?>\n(?:\.\.\.|   \.\.\.:) [^\n]*+)*+")
_OWN_PICTURE = re.compile(r"<desc>Columns:\s*+(\[[\d\s,\[\]]*\])")
_HEADING = re.compile(
    rf"(?im)^[^\w\n\[({{]{{0,8}}+(?:(?P<input>{any_of('input')})|(?P<output>{any_of('output')})"
    rf"|(?P<expected>{any_of('expected')})|(?P<answer>answer|result)|(?P<aside>{any_of('aside')}))"
    r'[ *"]*+(?:\(\d++ ?ms\))? *+(?:[:=]|$|(?=[\[<\t]))'
    r"|(?<=[ ,;\]>])(?:(?P<got>but got\b|but was\b|got(?=:))|(?P<inline>expected(?= *+[:=\[]))):?"
)
_PANEL_SIGNS = "expect", "correct", "want", "explanation", "stdout", "期", "解释", "标准输出"


def text_of(data: bytes | str) -> str:
    if isinstance(data, str):  # a form turns each line end into two characters
        text = data.replace("\r\n", "\n")
        check_amount("bytes", len(text.encode(errors="replace")))
    else:
        check_amount("bytes", len(data))
        _refuse_other_files(data)
        text = decode(data)
    if _CONTROL.search(text):
        cause = _("It has control characters. If it is a file, save it as UTF-8 text.")
        hint = _("If a program printed it, look for squares that were never filled with “.”.")
        raise InputError(sentences(cause, hint))
    text = re.sub("[\r\v\f\x85\u2028\u2029]", "\n", _TERMINAL_CODES.sub("", text))
    check_amount("lines", text.count("\n"))
    return text


def _refuse_other_files(data: bytes) -> None:
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
        raise InputError(_("That is a picture, not text. Paste what your program printed."))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise InputError(_("That is a spreadsheet, a document or an archive. Paste its text."))


def output_in(text: str) -> tuple[str, dict[int, list[Token]], bool]:
    """The output, each command by its line, and whether a judge expects a list of boards."""
    if "<svg" in text and (parts := _OWN_PICTURE.split(text))[1:]:
        parts[::2] = map(_blank, parts[::2])  # which leaves each board's list of columns
        return "".join(parts), {}, False
    commands: dict[int, list[Token]] = {}
    line, seen = 1, 0

    def set_aside(found: re.Match[str]) -> str:
        nonlocal line, seen
        line, seen = line + text.count("\n", seen, found.start()), found.start()
        commands[line] = [Token("command", found[0][:300].partition("\n")[0])]
        check_amount("titles", len(commands))
        return _blank(found[0])

    if any(sign in text for sign in ("$ ", "% ", "@", ">", "?- ", "In [", "❯", "➜")):
        text = _COMMAND.sub(set_aside, text)
    _refuse_other_text(text)
    output, expects_list = _panel(text)
    return output, commands, expects_list


def _blank(text: str) -> str:
    return "\n" * text.count("\n")


def _line_of(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1


def _may_have_words(line: str) -> bool:
    """A quick test, which spares most rows a slow search."""
    return line != line.upper() or not line.isascii()


def _refuse_other_text(text: str) -> None:
    has_sign = any(sign in text for sign in ("@", " at 0x", "[object", "System."))
    with_words = [line[:300] for line in set(text.split("\n")) if _may_have_words(line)]
    check_amount("titles", len(with_words))
    different = "\n".join(with_words)
    crash = _CRASH.search(text) if _CRASH.search(different) else None
    source = _SOURCE.search(text) if "class " in text or _SOURCE.search(different) else None
    # A traceback quotes source, and source may raise errors, so the first of the two decides.
    if source and not (crash and crash.start() < source.start()):
        known = (name for name in LANGUAGES if re.search(rf"(?m)^[ \t]*+{any_of(name)}", text))
        message = _("This is source code. Check reads what a program prints, and never runs one.")
        raise SourceCode(message, next(known, None))
    if crash:
        line = _line_of(_NAMED_ERROR.search(text) or crash)  # a name says more than a heading
        said = quoted(text.split("\n", line)[line - 1].strip())
        if re.search(any_of("slow"), said):
            why = _("%(text)s means that the program never ends, or is too slow.", text=said)
            raise Unreadable(line, why, _("Check that each call moves on to the next row."))
        why = _("The program stopped with an error, %(text)s.", text=said)
        raise Unreadable(line, why, _("Fix that, and paste what it then prints."))
    if has_sign and (found := _ADDRESS.search(text)):
        why = _("%(text)s is an object's name or address, not its contents.", text=quoted(found[0]))
        raise Unreadable(_line_of(found), why, _("Print each row, as Arrays.deepToString does."))


def _panel(text: str) -> tuple[str, bool]:
    """Only the Input and the Output of a judge's panel."""
    lowered = text.lower()
    found = [*_HEADING.finditer(text)] if any(sign in lowered for sign in _PANEL_SIGNS) else []
    check_amount("titles", len(found))
    has_output = any(one.lastgroup in ("output", "got") for one in found)
    meanings = {"inline": "expected", "got": "output", "answer": "" if has_output else "output"}
    named = ((meanings.get(str(one.lastgroup), one.lastgroup), one) for one in found)
    headings = [(name, heading) for name, heading in named if name]
    names = {name for name, _heading in headings}
    if not ("expected" in names or {"aside", "output"} <= names):
        return text, False
    no_output = _("This result shows no Output of your own. Paste the Output too.")
    starts = [heading.start() for _name, heading in headings]
    kept = [_blank(text[: starts[0]]) if "output" in names else text[: starts[0]]]
    expects_list = False
    for (name, heading), end in zip(headings, [*starts[1:], len(text)], strict=True):
        body = text[heading.end() : end]
        first, line_end, rest = body.partition("\n")
        if name == "output" and not body.strip():
            raise Unreadable(_line_of(heading), no_output)
        if name in ("input", "output"):
            kept.append(heading[0] + body)
        elif "output" not in names and first.strip() and first.count("[") == first.count("]"):
            kept.append(line_end + rest)  # the answer may follow a value that takes one line
        else:
            kept.append(_blank(body))
            expects_list |= name == "expected" and bool(re.match(r"[\s<]*+\[\s*+[\[\]]", body))
    if "output" not in names and not re.search(r"[\[Q]|\d\W++\d", "".join(kept)):
        raise Unreadable(_line_of(headings[-1][1]), no_output)
    return "".join(kept), expects_list
