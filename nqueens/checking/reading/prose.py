"""What a line of words says about the answer. The words themselves are in words.toml."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

Role: TypeAlias = Literal[
    "size",
    "ordinal",  # a board's own number
    "total",  # plainly the total
    "result",  # the total if there are no boards, as in "Answer: 92" or just "92"
    "typed",  # after a prompt: n as it was typed, or else the first thing that was printed
    "count",  # it may count the solutions
    "fundamental",  # or the fundamental ones
    "other",
]
Sign: TypeAlias = Literal["none", "null", "more", "dots", "bad_total"] | None
Numbers: TypeAlias = list[tuple[int, Role]]

_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
_LONGEST = 300  # characters that are studied at once
_PART = re.compile(rf"(?s).{{1,{_LONGEST}}}(?!\S)|.{{{_LONGEST}}}")
_MASK = str.maketrans("23456789", "7" * 8)


def any_of(*tables: str) -> str:
    """A pattern for any entry of these tables. Its groups hold the numbers."""
    entries = (entry for table in tables for entry in _WORDS[table])
    return "(?:" + "|".join(entries).replace("#", r"(\d++)(?!\.\d|,\d{3})") + ")"


@cache
def _pattern(*tables: str) -> re.Pattern[str]:
    return re.compile(any_of(*tables))


def has_word(text: str, *tables: str) -> bool:
    return bool(text and _pattern(*tables).search(text[-200:].lower()))


def masked(text: str) -> str:
    """With 7 for the digits 2 to 9, so that lines which differ only in them are studied once."""
    return text.translate(_MASK)


def template(text: str) -> str:
    """What the titles of all boards have in common."""
    start = text[:_LONGEST].lower()
    return re.sub(r"\d+(?:st|nd|rd|th)?|\b(?:first|second|third|fourth)\b|\s", "", start)


_NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d++)"
_FREE_NUMBER = re.compile(rf"(?<![a-z\d_])((?<![^\s:=])-)?({_NUMBER})(?:\.0+)?(?![a-z\d_])")
_AMOUNT, _MEASURE = r"\d[\d,]*+(?:\.\d+)?", any_of("measure")
_MEASURED = re.compile(
    rf"^(?!.*(?:solution|ways|解|found))[a-z ]{{0,40}}?\b{_MEASURE}\b"
    r"(?!.*total)[a-z ()]{0,40}[:=][^,;]*"
    rf"|(?<![\d.,]){_AMOUNT} ?(?:{any_of('unit')}|{_MEASURE}(?! ?[:=].))(?![a-z(])"
    rf'|(?<![a-z]){_MEASURE}(?: count| made| \(\w+\))?"?\s*(?:[:=]|is|was)?\s*-?{_AMOUNT}'
    r"(?! (?:\w+ )?(?:solution|way)| ?[种个组])"
)
_HARMLESS = re.compile(rf"(?!(?<=\d)\d){any_of('harmless')}")  # never from inside a number
_GLUED = re.compile(r"(?<=\d)(?=solution|way|total)|(?<=otal|ount|ions|tion|ound)(?=\d)")
_ONLY = re.compile(r"(?:^only|the only|a unique)(?= solution)")
_FILLER = {*_WORDS["filler"].split(), *_WORDS["chinese_filler"]}
_VALUES: dict[str, int] = _WORDS["others"] | {"两": 2}
_VALUES |= {word: value for value, word in enumerate(_WORDS["ones"].split())}
_VALUES |= {word: value for value, word in enumerate("零一二三四五六七八九十")}
_VALUES |= {word: 10 * value for value, word in enumerate(_WORDS["tens"].split(), 2)}
_NUMERAL = "|".join(rf"(?<![a-z]){word}(?![a-z])" if word.isascii() else word for word in _VALUES)
_IN_WORDS = re.compile(rf"(?!一[共般些下])(?:{_NUMERAL})(?:(?:[ -]| and )?(?:{_NUMERAL})){{0,8}}")


def _in_digits(phrase: re.Match[str]) -> str:
    """Such as "ninety-two" or 九十二."""
    total = last = 0
    for word in re.findall(_NUMERAL, phrase[0]):
        if _VALUES[word] >= 100 or word in ("十", "dozen"):
            total, last = total + (last or 1) * _VALUES[word], 0
        else:
            last += _VALUES[word]
    return str(total + last)


def interpreter() -> Callable[[str], tuple[Numbers, Sign]]:
    """It remembers the lines of one text, as most of them differ only in their digits."""
    study = cache(_study)
    needs_digits = cache(lambda text: any(x.search(text) for x in (_IN_WORDS, _GLUED, _ONLY)))

    def meaning(text: str) -> tuple[Numbers, Sign]:
        if len(text) > _LONGEST:  # on a whole long line, some patterns would take quadratic time
            parts = [meaning(part) for part in _PART.findall(text)]
            return [x for one, _ in parts for x in one], next((s for _, s in parts if s), None)
        if needs_digits(masked(text := text.strip().lower())):
            text = _IN_WORDS.sub(_in_digits, _GLUED.sub(" ", _ONLY.sub("only 1", text)))
        places, sign = study(masked(text))
        return [(int(text[a:b][:30].replace(",", "")), role) for a, b, role in places], sign

    return meaning


def _study(text: str) -> tuple[list[tuple[int, int, Role]], Sign]:
    """Where each number that matters stands, and its role. What is explained is blanked out."""
    signs: list[Sign] = ["none", "null", "more", "bad_total"]
    sign = next((sign for sign in signs if _pattern(sign).search(text)), None)
    places: list[tuple[int, int, Role]] = []
    if sign in ("more", "bad_total") or text.strip(" .") == "-1":
        return places, sign

    def blank(found: re.Match[str], role: Role | None = None) -> str:
        if role and found.lastindex:
            places.append((*found.span(found.lastindex), role))
        return " " * len(found[0])

    rest = _MEASURED.sub(blank, _HARMLESS.sub(blank, text))
    if _pattern("prompt").search(text):
        typed = re.search(rf"(?<![\d,.]){_NUMBER}(?=\s*$)", rest)
        if typed and not has_word(re.split("[:?]", text, maxsplit=1)[-1], "total"):
            return [(*typed.span(), "typed")], sign
        rest = re.sub(r"^[^:?]*[:?]", blank, rest)  # what follows a prompt is a line of its own
    rest = _pattern("size").sub(lambda found: blank(found, "size"), rest)
    has_size = bool(places)
    rest = _pattern("ordinal").sub(lambda found: blank(found, "ordinal"), rest)
    numbers = list(_FREE_NUMBER.finditer(rest))
    words = re.findall(r"[a-z]+|[^\W\d_]", _pattern("total", "result").sub(" ", rest))
    is_plain = len(numbers) == 1 and not numbers[0][1] and _FILLER.issuperset(words)
    role: Role = "count" if _pattern("total", "counting").search(text) else "other"
    if has_word(rest, "fundamental"):
        role = "fundamental"
    elif is_plain and (has_word(rest, "total") or (has_size and "solutions" in text)):
        role = "total"
    elif is_plain and (has_word(rest, "result") or not words):
        role = "result"
    return places + [(found.start(), found.end(2), role) for found in numbers], sign
