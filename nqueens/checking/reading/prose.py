"""Find the numbers in a line of words, and say what role each may have.

Every run of digits is a number, even if letters touch it. A pattern excuses only the digits that
it matches, never the rest of its line. The words themselves are in words.toml.
"""

import re
import string
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal, NamedTuple, TypeAlias, get_args

from nqueens.checking.reading import words
from nqueens.checking.reading.words import any_of, has_word
from nqueens.text.phrases import masked
from nqueens.text.refusals import check_amount

Role: TypeAlias = Literal[
    "size",  # n, as in "n = 8"
    "total",  # plainly the total, as in "Total: 92"
    "result",  # the total if there are no boards, as in "Answer: 92"
    "bare",  # a number alone: n, or else the total if there are no boards
    "typed",  # after a prompt: n as it was typed, or else the first thing that was printed
    "count",  # it may count the solutions, as in "I found 92 nice boards"
    "fundamental",  # it may count the fundamental solutions, as in "12 unique"
    "unrelated",  # it isn't the user's total, as in "hw2" or "Expected: 92"
    "unknown",
]
# What a line may say about the answer without a number. Each is a list in words.toml.
Claim: TypeAlias = Literal["no_solution", "null", "cut", "bad_total"]

_NAMED_ROLES: tuple[Role, ...] = ("size", "fundamental")  # each has its list in words.toml
_MOST_NUMBERS = 30  # in a line; more are too many to explain one by one
_LONGEST_NUMBER = 24  # characters; the total for n=27 has 18 digits and 5 commas
_LOWER_CASE = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)  # keeps positions

_DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d++)"
_NUMBER = re.compile(rf"(?:(?<![^\s:=])-)?{_DIGITS}(?:\.\d+)?")
_WHOLE_NUMBER = re.compile(r"(-?[\d,]+)(?:\.0+)?")
_AMOUNT = rf"{_DIGITS}(?:\.\d+){{0,3}}(?:e-?\d\d?)?"
_EXCUSED = re.compile(
    rf"(?<!\d){any_of('excused')}(?!\d)"
    rf"|(?<![\d.,]){_AMOUNT} ?{any_of('unit')}(?![a-z])"
    rf'|(?<![a-z]){any_of("label")}"?[ \t:=]{{0,40}}(?>{_AMOUNT})(?! ?(?:solution|way|[个种组]))'
)
_AFTER_A_PROMPT = re.compile(rf"(?<![\d,.]){_DIGITS}(?=\s*$)")
_AFTER_A_NAME = re.compile(r"(?:[a-z_]|expected\W{0,9})$")
_WORD = re.compile(r"n-queens|[a-z]+|[^\W\d_]|%|(?<!\S)-(?=\d)")  # a % or a minus is no filler


class Number(NamedTuple):
    value: int | None  # None if it has a fraction, or is too long to be a total
    role: Role
    start: int  # its position in the line


class Meaning(NamedTuple):
    numbers: list[Number]  # all but those that are excused
    claim: Claim | None


class _Spot(NamedTuple):
    """Where a number stands in a line, before its value is read."""

    start: int
    end: int
    role: Role


class Interpreter:
    """Reads the prose of one text. Lines that differ only in their digits are studied once."""

    def __init__(self) -> None:
        self._study = cache(self._study_once)
        self._studied = 0  # characters

    def meaning(self, text: str) -> Meaning:
        spots, claim = self._study(masked(text))
        if len(spots) > _MOST_NUMBERS:
            return Meaning([Number(None, "unrelated", spots[0].start)], claim)
        return Meaning([_number_at(spot, text) for spot in spots], claim)

    def _study_once(self, text: str) -> tuple[list[_Spot], Claim | None]:
        self._studied += len(text)
        check_amount("words", self._studied)
        text = text.translate(_LOWER_CASE)
        claims = (claim for claim in get_args(Claim) if has_word(text.strip(), claim))
        claim = next(claims, None)
        if text.strip(" .") == "-1":  # it means "no solution"
            return [], claim
        return _find_numbers(text), claim


def _number_at(spot: _Spot, text: str) -> Number:
    written = text[spot.start : spot.end]
    number = Number(_value(written), spot.role, spot.start)
    may_mean_a = written.isalpha() and number.value == 1  # as in "One of the solutions is:"
    if may_mean_a and number.role == "total":
        return number._replace(role="count")
    return number


def _value(written: str) -> int | None:
    if not any(map(str.isdecimal, written)):
        return words.value_in_words(written)
    whole = _WHOLE_NUMBER.fullmatch(written)
    if whole is None or len(written) > _LONGEST_NUMBER:
        return None
    return int(whole[1].replace(",", ""))


def _find_numbers(text: str) -> list[_Spot]:
    """Each step blanks what it has explained, so that the rest keeps its positions."""
    line = words.NUMBER_IN_WORDS.sub(_as_digits, text)
    rest = _EXCUSED.sub(_blanked, line)
    typed = _AFTER_A_PROMPT.search(rest)
    if typed and has_word(line, "prompt") and not has_word(line, "total"):
        in_prompt = _NUMBER.finditer(rest, 0, typed.start())
        return [*(_spot(found, "unrelated") for found in in_prompt), _spot(typed, "typed")]

    spots: list[_Spot] = []
    for named in _NAMED_ROLES:
        spots += _spots_in(words.pattern(named).finditer(rest), named)
        rest = words.pattern(named).sub(_blanked, rest)
    role = _role(rest, line)
    for found in _NUMBER.finditer(rest):
        is_in_a_name = _AFTER_A_NAME.search(rest, max(found.start() - 20, 0), found.start())
        spots.append(_spot(found, "unrelated" if is_in_a_name and role != "total" else role))
    return sorted(spots)


def _as_digits(found: re.Match[str]) -> str:
    """So that the patterns find "ninety-two" too. Its value is read from the original text."""
    return "7" * len(found[0])


def _blanked(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _spot(found: re.Match[str], role: Role, group: int = 0) -> _Spot:
    return _Spot(found.start(group), found.end(group), role)


def _spots_in(matches: Iterable[re.Match[str]], role: Role) -> Iterator[_Spot]:
    """Those of the numbers in the groups. `8x8` has two."""
    for found in matches:
        for group, digits in enumerate(found.groups(), 1):
            if digits:
                yield _spot(found, role, group)


def _role(rest: str, line: str) -> Role:
    """The role of the numbers in `rest`, which is what is still unexplained of the `line`."""
    is_alone = len(_NUMBER.findall(rest)) == 1
    if has_word(line, "prompt"):  # what follows a prompt is a line of its own
        rest = re.split("[:?]", rest, maxsplit=1)[-1]
    other_words = _WORD.findall(words.pattern("total", "result").sub(" ", rest))
    if is_alone and words.FILLER.issuperset(other_words):
        if has_word(rest, "total"):
            return "total"
        if has_word(rest, "result"):
            return "result"
        if not other_words:
            return "bare"
    if has_word(line, "total", "result", "counting"):
        return "count"
    return "unknown"
