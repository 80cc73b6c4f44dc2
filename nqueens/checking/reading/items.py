"""An item of a list must never pass for a label, or for nothing."""

import re

from nqueens.checking.reading.labels import has_word
from nqueens.checking.reading.model import line_of, unreadable
from nqueens.notation import quoted

_ITEM = re.compile(r'[\[{,]\s*+"([^"\n]*+)"(?=\s*+[,\]}])')
_ELIDED = re.compile(r"\.\.\. \d++ more items?|\[Array\]")


def checked(text: str) -> str:
    """The text, with a dot for each empty string that stands for an empty square."""
    if not ("[" in text or "{" in text) or not ('""' in text or has_word(text)):
        return text
    if elided := _ELIDED.search(text):
        raise unreadable(
            line_of(elided),
            f"the console cut the answer short, with {quoted(elided[0])}. "
            "Print JSON.stringify(answer) instead.",
        )
    items = set(_ITEM.findall(text))
    are_squares = max(map(len, items), default=0) == 1
    faulty = {item for item in items if has_word(item) or not (item or are_squares)}
    if faulty:
        first = next(found for found in _ITEM.finditer(text) if found[1] in faulty)
        fault = f"{quoted(first[1])} is not a row" if first[1] else "a row there is an empty string"
        raise unreadable(line_of(first, 1), f"{fault}. A row looks like “.Q..”.")
    return _ITEM.sub(lambda found: found[0].replace('""', '"."'), text) if "" in items else text
