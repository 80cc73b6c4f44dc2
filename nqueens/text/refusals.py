"""The limits on a text, and the errors for one that is too large or can't be read."""

from nqueens import limits
from nqueens.errors import InputError
from nqueens.language import _, sentences

# 8 MiB of very short lines would take too long. These still admit all of n=13 as lists.
MOST = {
    "bytes": limits.ANSWER_BYTES,
    "lines": 750_000,  # n=12 as indented JSON, with a line for each coordinate
    "rows": 400_000,
    "notes": 30_000,  # two for each board of n=12
    "words": 50_000,  # characters of prose; lines that differ only in their digits count once
    "different rows": 120_000,  # of any kind; a row that repeats is read only once
    "slow rows": 20_000,  # different ones that hold marks, or may be the header of a table
    "boards": 100_000,
    "queens": 1_100_000,
    "sizes": 100,
}


class TooMuch(InputError):
    """The text is past a limit."""


class Unreadable(InputError):
    """One line stops the text from being read."""

    def __init__(self, line: int, *why: str) -> None:
        super().__init__(sentences(_("Can't read line %(line)s.", line=str(line)), *why))
        self.line = line


def check_amount(of: str, amount: int) -> None:
    most = MOST[of]
    if amount <= most:
        return
    limit = {
        "bytes": _("The limit is %(most)s MiB.", most=most >> 20),
        "lines": _("The limit is %(most)s lines.", most=most),
        "rows": _("The limit is %(most)s rows.", most=most),
        "notes": _("The limit is %(most)s titles and comments.", most=most),
        "words": _("The limit is %(most)s characters of words around the boards.", most=most),
        "different rows": _("The limit is %(most)s different rows.", most=most),
        "slow rows": _("The limit is %(most)s different rows.", most=most),
        "boards": _("The limit is %(most)s boards.", most=most),
        "queens": _("The limit is %(most)s queens.", most=most),
        "sizes": _("The limit is %(most)s different sizes.", most=most),
    }
    raise TooMuch(sentences(_("That is too much to check at once."), limit[of]))
