"""A doubt is something in a line that the reader can't explain. Here is how each kind is told."""

import re
from typing import Literal, NamedTuple, TypeAlias

from nqueens.language import _, quoted

# In the order in which they are asked about.
DoubtKind: TypeAlias = Literal[
    "cut",  # the text says that boards were left out
    "damaged",  # the line is written like a board, but isn't one
    "second",  # another answer for the same n starts here
    "stray",  # the line has numbers that are neither a board nor a total
    "size",  # the line gives another n
    "total",  # the line may give the total
]
ABOUT_A_BOARD: tuple[DoubtKind, ...] = ("cut", "damaged", "second")

_DIGITS_OR_SPACE = re.compile(r"\d+(?:st|nd|rd|th)?|\s")
_QUOTED = 39  # characters; `quoted` cuts a text short after 40
_BEFORE_THE_NUMBER = 22  # characters


class Doubt(NamedTuple):
    line: int
    kind: DoubtKind
    text: str = ""
    start: int = 0  # where the number in doubt stands in `text`
    number: int | None = None  # the doubt is settled if this is the true total
    may_be_fundamental: bool = False  # it is also settled if `number` is the fundamental total
    removable: bool = False  # the line can be left out without losing a board

    @property
    def excerpt(self) -> str:
        """The text in quotes. Of a long text, the part that holds the number."""
        if len(self.text.strip()) <= _QUOTED:
            return quoted(self.text.strip())
        before = _last_words(self.text[: self.start].lstrip(), _BEFORE_THE_NUMBER)
        rest = self.text[self.start :].rstrip()
        return quoted(before + _first_words(rest, _QUOTED - len(before)))


def _first_words(text: str, width: int) -> str:
    """As many as fit in `width` characters, with … if there are more."""
    if len(text) <= width:
        return text
    return text[:width].rsplit(" ", 1)[0] + "…"


def _last_words(text: str, width: int) -> str:
    if len(text) <= width:
        return text
    return "…" + text[-width:].split(" ", 1)[-1]


def template(text: str) -> str:
    """What lines such as `Solution 1:` and `Solution 2:` have in common."""
    return _DIGITS_OR_SPACE.sub("", text[:300].lower())


def explain(doubt: Doubt, n: int | None, total: int | None) -> str:
    """One or two sentences. `total` is the true total for n, if it is known."""
    text = doubt.excerpt
    match doubt.kind:
        case "cut":
            return _("%(text)s suggests that the output was cut short.", text=text)
        case "second":
            return _("A second answer seems to start there. Check one answer at a time.")
        case "damaged":
            return _(
                "%(text)s looks like a part of a board, but doesn't fit the others.", text=text
            )
        case "stray":
            return _("%(text)s has numbers that are neither a board nor a total.", text=text)
        case "size":
            return _("%(text)s gives a size, but the answer is for n=%(n)s.", text=text, n=n)
    if doubt.number is None or total is None:
        return _("%(text)s may give the total, but not as a number that can be checked.", text=text)
    return _(
        "%(text)s may give %(number)s as the total, but the total is %(total)s.",
        text=text,
        number=doubt.number,
        total=total,
    )
