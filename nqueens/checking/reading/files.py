"""Find a program's output in a file or a paste. If it holds something else, say what.

Text that is set aside leaves its line ends behind, so that every line keeps its number.
"""

import re
from collections.abc import Container

from nqueens.checking.reading.model import SourceCode
from nqueens.checking.reading.words import any_of, pattern
from nqueens.checking.recipes import LANGUAGES
from nqueens.errors import InputError
from nqueens.language import _, quoted, sentences
from nqueens.text import decode
from nqueens.text.phrases import masked
from nqueens.text.refusals import Unreadable, check_amount
from nqueens.text.tokens import Command, Content

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]|\\u0000")
_TERMINAL_CODES = re.compile(r"\x1b(?:\[[0-9;?]{0,30}[A-Za-z])?|\x1a")
_OTHER_LINE_ENDS = re.compile("[\r\v\f\x85\u2028\u2029]")

_OWN_PICTURE = re.compile(r"<desc>Columns:\s*+(\[[\d\s,\[\]]*\])")
# The fields of our JSON that aren't a part of the answer.
_OWN_FIELDS = re.compile(
    r'"(?:next|number|class_size|published_total)": ?(?:"[^"\n]*"|\w+)|"total": ?null'
)

_PROMPT_SIGNS = "$ ", "% ", "@", ">", "?- ", "In [", "❯", "➜"
_COMMAND = re.compile(rf"(?m){any_of('shell')}[^\n]*+(?>\n(?:\.\.\.|   \.\.\.:) [^\n]*+)*+")

_LOWER_CASE_OR_FOREIGN = re.compile(r"[a-z\u4e00-\u9fff]|\[[A-Z]@")
_SOURCE = re.compile(rf"[ \t]*+{any_of(*LANGUAGES, 'source')}")
_NAMED_ERROR = re.compile(r"(?<=[a-z])(?:Error|Exception)(?::|$)")
_SEARCHED = 300  # characters at the start of a line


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
    text = _OTHER_LINE_ENDS.sub("\n", _TERMINAL_CODES.sub("", text))
    check_amount("lines", text.count("\n"))
    return text


def _refuse_other_files(data: bytes) -> None:
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
        raise InputError(_("That is a picture, not text. Paste what your program printed."))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise InputError(_("That is a spreadsheet, a document or an archive. Paste its text."))


def line_ends(text: str) -> str:
    """What is left of a text that is set aside."""
    return "\n" * text.count("\n")


def with_blank_lines(text: str, numbers: Container[int]) -> str:
    lines = enumerate(text.split("\n"), 1)
    return "\n".join("" if number in numbers else line for number, line in lines)


def output_in(text: str) -> tuple[str, dict[int, list[Content]]]:
    """The text without its commands, and those commands by their lines."""
    text, commands = _without_commands(_from_own_file(text))
    with_words = _lines_with_words(text)
    _refuse_source_or_crash(with_words)
    for number, line in with_words.items():
        if found := pattern("address").search(line):
            name = quoted(found[0])
            why = _("%(text)s is an object's name or address, not its contents.", text=name)
            raise Unreadable(number, why, _("Print each row, as Arrays.deepToString does."))
    return text, commands


def _from_own_file(text: str) -> str:
    """Only the answer, if the text is one of this app's pictures or JSON pages."""
    if "<svg" in text and _OWN_PICTURE.search(text):
        pieces = _OWN_PICTURE.split(text)  # every second piece is a board's list of columns
        pieces[::2] = map(line_ends, pieces[::2])
        return "".join(pieces)
    if '"published_total":' in text or '"symmetry":' in text:
        return _OWN_FIELDS.sub("", text)
    return text


def _without_commands(text: str) -> tuple[str, dict[int, list[Content]]]:
    commands: dict[int, list[Content]] = {}
    if not any(sign in text for sign in _PROMPT_SIGNS):  # which spares most texts a slow search
        return text, commands
    kept = []
    line, position = 1, 0
    for found in _COMMAND.finditer(text):
        kept += [text[position : found.start()], line_ends(found[0])]
        line += text.count("\n", position, found.start())
        for offset, command in enumerate(found[0].split("\n")):
            commands[line + offset] = [Command(command)]
        check_amount("notes", len(commands))
        line += found[0].count("\n")
        position = found.end()
    return "".join(kept) + text[position:], commands


def _lines_with_words(text: str) -> dict[int, str]:
    """The start of each, by its number. Of lines that differ only in their digits, the first."""
    lines = text.split("\n")
    first_numbers: dict[str, int] = {}
    for number, line in enumerate(masked(text).split("\n"), 1):
        first_numbers.setdefault(line[:_SEARCHED], number)
    numbers = [at for line, at in first_numbers.items() if _LOWER_CASE_OR_FOREIGN.search(line)]
    check_amount("notes", len(numbers))
    return {number: lines[number - 1][:_SEARCHED] for number in numbers}


def _refuse_source_or_crash(lines: dict[int, str]) -> None:
    """A traceback quotes source, and source may raise errors, so the first of the two decides."""
    for number, line in lines.items():
        if _SOURCE.match(line):
            why = _("This is source code. Check reads what a program prints, and never runs one.")
            raise SourceCode(why, _language_of(list(lines.values())))
        if pattern("slow").search(line):
            said = quoted(line.strip())
            why = _("%(text)s means that the program never ends, or is too slow.", text=said)
            raise Unreadable(number, why, _("Check that each call moves on to the next row."))
        if pattern("crash").search(line):
            # The error's name says more than a heading such as "Traceback".
            named = (at for at in lines if _NAMED_ERROR.search(lines[at]))
            at = next(named, number)
            why = _("The program stopped with an error, %(text)s.", text=quoted(lines[at].strip()))
            raise Unreadable(at, why, _("Fix that, and paste what it then prints."))


def _language_of(source: list[str]) -> str | None:
    for language in LANGUAGES:
        if any(pattern(language).match(line.lstrip()) for line in source):
            return language
    return None
