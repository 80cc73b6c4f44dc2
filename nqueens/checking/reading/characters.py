"""From bytes in any usual encoding to text with one spelling for each kind of character."""

import codecs
import re
import unicodedata
from contextlib import suppress

from nqueens.checking.reading.refusals import NotText, check_amount

_BYTE_ORDER_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_TERMINAL_CODES = re.compile(r"\x1b(?:\[[0-9;?]{0,30}[A-Za-z])?|\x1a")
_SPELLINGS = {
    **dict.fromkeys("'`´‘’‚‛“”„‟«»‹›′″「」『』＇＂｀", '"'),
    **dict.fromkeys("│┃║¦", "|"),
    **dict.fromkeys("−–—", "-"),
    **dict.fromkeys("→⇒", "->"),
    **dict.fromkeys("⋮⋯", "..."),
    **dict(zip("、【】〔〕。", ",[][].", strict=True)),
}


def decode(data: bytes | str) -> str:
    """The text as its author sees it, with one kind of line end."""
    if isinstance(data, str):  # a form turns each line end into two characters
        data = data.replace("\r\n", "\n").encode(errors="replace")
    check_amount("bytes", len(data))
    _refuse_other_files(data)
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = _decode_legacy(data)
    if _CONTROL.search(text):
        raise NotText("binary")
    text = _TERMINAL_CODES.sub("", text)
    for line_end in "\r\r\n", "\r\n", *"\r\v\f\x85\u2028\u2029":
        text = text.replace(line_end, "\n")
    check_amount("lines", text.count("\n"))
    return text


def _refuse_other_files(data: bytes) -> None:
    if data.startswith(b"PK\x03\x04") and (b"xl/" in data or b"spreadsheet" in data[:200]):
        raise NotText("spreadsheet")
    if data.startswith(b"\xd0\xcf\x11\xe0") and "Workbook".encode("utf-16-le") in data:
        raise NotText("spreadsheet")
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
        raise NotText("picture")
    if data.startswith((b"%PDF", b"{\\rtf")) or (data.startswith(b"PK") and b"word/" in data):
        raise NotText("document")


def _decode_legacy(data: bytes) -> str:
    """Windows saves in the local code page. Chinese shows in its runs of high bytes."""
    if re.search(rb"[\xa1-\xfe]{4}", data):
        with suppress(UnicodeDecodeError):
            return data.decode("gb18030")
    return data.decode("cp1252", errors="replace")


def _encoding(data: bytes) -> str:
    for marks, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(marks):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte of each ASCII character.
    head = data[:400]
    if 4 * head.count(0) > len(head):
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    return "utf-8-sig"


def plain(text: str) -> str:
    """With ASCII punctuation, one kind of quote, and nothing invisible."""
    if text.isascii():
        text = text.replace("'", '"').replace("`", '"')
    else:
        # A character at a time: normalising a long run of combining marks takes quadratic time.
        text = text.translate({ord(character): _spelling(character) for character in set(text)})
    return text.replace('\\"', '"').replace("\\n", ",")


def _spelling(character: str) -> str:
    if character in _SPELLINGS:
        return _SPELLINGS[character]
    category = unicodedata.category(character)
    if category in ("Cf", "Mn", "Me"):
        return ""
    if category == "Nd":
        return str(int(character))
    if category == "Zs":
        return " "
    usual = unicodedata.normalize("NFKC", character)
    return usual if usual.isascii() and len(usual) <= 3 else character
