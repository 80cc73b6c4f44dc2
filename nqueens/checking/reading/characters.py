"""From bytes in any usual encoding to text with one spelling for each kind of character."""

import codecs
import re
import unicodedata

from nqueens import limits
from nqueens.errors import InputError

TOO_LARGE = f"That is larger than the limit of {limits.ANSWER_BYTES >> 20} MiB."
_BINARY = "That is a binary file, not text. Save or paste your program's output as plain text."
_BYTE_ORDER_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_TERMINAL_CODES = re.compile(r"\x1b(?:\[[0-9;?]{0,30}[A-Za-z])?|\x1a")
_SPELLINGS = {
    **dict.fromkeys("'`´‘’‚‛“”„‟«»‹›′″「」『』＇＂｀", '"'),
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("│┃║", "|"),
    **dict.fromkeys("−–—", "-"),
    **dict(zip("、【】〔〕。", ",[][].", strict=True)),
}


class TooLargeError(InputError):
    pass


def decode(data: bytes) -> str:
    if len(data) > limits.ANSWER_BYTES:
        raise TooLargeError(TOO_LARGE)
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if _CONTROL.search(text) or text.startswith("%PDF"):
        raise InputError(_BINARY)
    return text


def _encoding(data: bytes) -> str:
    for marks, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(marks):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte of each ASCII character.
    head = data[:400]
    if 4 * head.count(0) > len(head):
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    return "utf-8-sig"


def plain(data: bytes | str) -> str:
    """With ASCII punctuation, one kind of quote and line end, and nothing invisible."""
    if isinstance(data, str):  # a form turns each line end into two characters
        data = data.replace("\r\n", "\n").encode(errors="replace")
    text = _TERMINAL_CODES.sub("", decode(data)).replace("\r\r\n", "\n").replace("\r\n", "\n")
    # A character at a time: normalising a long run of combining marks takes quadratic time.
    spellings = {ord(character): _spelling(character) for character in set(text)}
    return text.translate(spellings).replace('\\"', '"').replace("\\n", ",")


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
