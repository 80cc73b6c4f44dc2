"""Users' text, from bytes to tokens. Check's reader and Play's pasted grid both start here.

`decode` turns bytes into text, and `plain` gives its punctuation one spelling. `brackets.tokenise`
then cuts it into the tokens that `tokens` defines. It works from the outside in:

1. `brackets` follows the lists and the lines. What lies between them is a *phrase*.
2. `phrases` parts the words of a phrase from its *cells*, which are marks or numbers.
3. `rows` splits the cells at whatever separates them.
"""

import logging
import unicodedata

_SPELLINGS = {
    **dict.fromkeys("'`´‘’‚‛“”„‟«»‹›′″「」『』＇＂｀", '"'),
    **dict.fromkeys("│┃║¦", "|"),
    **dict.fromkeys("−–—", "-"),
    **dict.fromkeys("→⇒", "->"),
    **dict.fromkeys("⋮⋯", "..."),
    **dict(zip("、【】〔〕。", ",[][].", strict=True)),
}

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns even about an empty text


def decode(data: bytes, western: str = "cp1252") -> str:
    """The text, with one kind of line end. `western` is the encoding of Western European text."""
    from bs4 import UnicodeDammit  # it takes 0.1 s to import, and most commands never need it

    # GB 18030 comes last, because it accepts nearly any bytes. GB 2312 is its common, strict part.
    encodings = ["utf-8", "gb2312", western, "gb18030"]
    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def plain(text: str) -> str:
    """The text with ASCII digits and punctuation, one kind of quote, and nothing invisible."""
    if text.isascii():
        return text.replace("'", '"').replace("`", '"')
    # A character at a time: normalising a long run of combining marks takes quadratic time.
    return text.translate({ord(character): _spelling(character) for character in set(text)})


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
    if category == "No":  # x₁ is x_1, but 8² must not become 82
        return f"_{unicodedata.digit(character)}" if "₀" <= character <= "₉" else character
    usual = unicodedata.normalize("NFKC", character)
    return usual if usual.isascii() and len(usual) <= 3 else character
