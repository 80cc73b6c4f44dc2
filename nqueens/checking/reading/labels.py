"""Remove the comments and titles around boards, keeping every line where it was."""

import re

from nqueens.checking.reading.model import check_amount
from nqueens.checking.reading.pieces import LABEL, MARK_LETTERS

# Two letters or more that aren't a row of marks or a square's file; any non-Latin letter; "n =".
_WORD = (
    rf"(?<![a-z])(?![{MARK_LETTERS}]++(?![a-z])|[a-z]{{2}}\d)[a-z]{{2,}}+"
    r"|[^\W\x00-\x7f]++|\bn *+[=:]"
)
_HAS_WORD = re.compile(rf"{_WORD}|# ?\d", re.IGNORECASE)
# Every word has one of these, and looking for them is many times quicker.
_OTHER_LETTER = re.compile(rf"[^\W\d_{MARK_LETTERS}{MARK_LETTERS.upper()}]")
_COMMENT = re.compile(rf"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)|# ?(?:{_WORD})[^\n]*+", re.IGNORECASE)
_EXPECTED = re.compile(r"^ *+Expected\b", re.MULTILINE)

# What is left of a labelled line is kept only where it can hardly be part of the label.
_SURELY_BOARD = re.compile(
    r"""
      \[\s*+[\[\]] | \]\s*+\]
    | [\[({]\s*+-?\d++[\s,;]++-?\d | \d[\s,;]++\d++\s*+[\])}]
    | (?<![\d.])(?:-?\d++[\s,;]++){3}-?\d
    | \b[a-z]{1,2}\d++[\s,;]++[a-z]{1,2}\d
    | [q♛♕👑][\s",|]{0,4}[._\-*\#·xo0] | [._\-*\#·xo0][\s",|]{0,4}[q♛♕👑]
    | "q" | "[._\-]++" | \b[01]{4,}+\b(?=[\s,"]++[01]{4})
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LABEL_END = re.compile(
    r'[\s\d#/]*+(?:of[\s\d]++)?(?:\(\d++\))?["*]*+ *+(?:[:=]>?|->|-(?= )|\.(?= +[\[\d]))'
)


def without_comments(text: str, skipped: set[int]) -> str:
    """Also drops the "Expected" part of a LeetCode result, which isn't the user's answer."""
    expected = "Expected" in text and _EXPECTED.search(text)
    if expected and "[" in text[: expected.start()]:
        text = f"{text[: expected.start()]}/*{text[expected.start() :].replace('*/', '')}"
    line, seen = 1, 0

    def remove(comment: re.Match[str]) -> str:
        nonlocal line, seen
        line, seen = line + text.count("\n", seen, comment.start()), comment.start()
        skipped.update(range(line, line + comment[0].rstrip().count("\n") + 1))
        return "\n" * comment[0].count("\n")

    return _COMMENT.sub(remove, text)


def without_labels(text: str, skipped: set[int]) -> str:
    if not has_word(text):
        return text
    lines = text.split("\n")
    for index, line in enumerate(lines):
        if has_word(line):
            lines[index] = _boards_in(line)
            skipped.add(index + 1)
            check_amount(len(skipped) // 2, 0)  # allow each board two titles
    return "\n".join(lines)


def has_word(text: str) -> bool:
    return bool(("#" in text or _OTHER_LETTER.search(text)) and _HAS_WORD.search(text))


def _boards_in(line: str) -> str:
    kept = []
    for between_words in filter(str.strip, _HAS_WORD.split(line)):
        label = _LABEL_END.match(between_words)
        rest = between_words[label.end() :] if label else between_words
        if _SURELY_BOARD.search(rest):
            kept.append(rest)
    return LABEL.join(kept)
