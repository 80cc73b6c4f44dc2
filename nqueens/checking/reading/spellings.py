"""Rewrite each language's own syntax, and each way of drawing, into the plain forms."""

import re
from collections.abc import Callable
from typing import TypeAlias

_Replacement: TypeAlias = str | Callable[[re.Match[str]], str]

_CONSTANTS = {"true": "1", "false": "0", "none": "-1", "null": "-1", "nil": "-1"}
_BOOLEAN = r"(?:true|false)\b"

# Each has a cheap test first, as most texts need none of them. None may add or remove a line.
_REWRITES: list[tuple[tuple[str, ...], str, _Replacement]] = [
    # What a browser's console adds to a list.
    (("array(",), r"^ *+(?:\(\d++\) \[Array\(|\[\[Prototype\]\]:)[^\n]*+", ""),
    ((": (",), r"^ *+\d++: \(\d++\) (?=\[)", ""),
    # Type names, as in np.int64(3), new int[]{...}, List(...) and vec![...].
    (("np.",), r"\bnp\.\w++\((\d++)\)", r"\1"),
    (("dtype",), r",? ?\bdtype=[^\n)]{1,20}+", ""),
    (("[]",), r"\b(?:new )?(?:int|char|string)(?:\[\])++|(?:\[\]){1,3}+(?:int|string)\b", ""),
    (
        ("array", "list", "vec", "seq", "set", "tensor"),
        r"\b(?:array|arraybuffer|list|listof|vector|vec!|seq|set|tensor)(?=[(\[])",
        "",
    ),
    # PHP's and R's indices.
    (("[1] ", "[,1]"), r"^\[\[\d++\]\](?=\n *+\[,?1\] )", ""),
    (("=>", "] "), r"\[\d++,?\] *+=>|^ *+\[\d++,?\](?= ++[^\s\[,])", ""),
    (
        tuple(_CONSTANTS),
        rf"\b(?:{_BOOLEAN}(?:[ ,]++{_BOOLEAN})++|(?:{'|'.join(_CONSTANTS)})(?=\s*+[,\]]))",
        lambda run: re.sub(r"\w+", lambda word: _CONSTANTS.get(word[0].lower(), word[0]), run[0]),
    ),
    # Pairs as "row 1, column 3" or {1: 3}, and squares as Qb4.
    (
        ("col",),
        r'"?\brow\b[ ":=]{0,4}(\d++)[\s,;]{1,20}+"?col(?:umn)?\b[ ":=]{0,4}(\d++)',
        lambda pair: f"({pair[1]},{pair[2]})" + "\n" * pair[0].count("\n"),
    ),
    (("{",), r'(?<=[{,]) ?"?(\d++)"? ?(?::|=>?|->) ?(\d++)(?= ?[,}])', r"(\1,\2)"),
    (("qa", "♛a", "♕a"), r"(?-i:[Q♛♕](?=[a-z]\d))", ""),
    # Rules between rows, [ ][Q][ ] boxes, and a spreadsheet's blank cells.
    (
        ("+", "|", "=", "─", "━", "═"),
        r"^(?=[^\n]*?(?:[-=]{3}|[─━═]|\+-\+))(?=[^\n]*?[+|=─━═])[-=+|: \u2500-\u257f]++$",
        "",
    ),
    (
        ("][", "] ["),
        r"^ *+(?:\[[^\d\n]\] ?){2,}+ *+$",
        lambda boxes: re.sub(r"\[(.)\] ?", r"|\1", boxes[0]) + "|",
    ),
    (
        (",,", ";;", "\t\t"),
        r"^(?=[^\n]{4})[,;\t]*+q[,;\t]*+$",
        lambda cells: re.sub(r"[,;\t]", ".", cells[0]),
    ),
    # A code fence's label, which is spelled with marks alone.
    (("txt", "text"), r'^ *+(?:"""|~~~)te?xt *+$', ""),
    # Numbered and bulleted lists.
    ((":", ")", ". "), r'^ *+\d++(?:[:)](?! *+$)|\.(?= ++(?:[\[({"a-z]|\d++[ ,])))', ""),
    (("- ", "* ", "• ", "> "), r"^ *+[-*•>](?= ++(?:[\[({]|\d++[ ,]++\d))", ""),
]


def rewritten(text: str) -> str:
    lowered = text.lower()
    for signs, old, new in _REWRITES:
        if any(sign in lowered for sign in signs):
            text = re.sub(old, new, text, flags=re.IGNORECASE | re.MULTILINE)
    return text
