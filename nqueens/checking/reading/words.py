"""The lists in words.toml, as regular expressions, and numbers that are written in words."""

import re
import tomllib
from functools import cache
from pathlib import Path

_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
_WHOLE_NUMBER = r"(\d++)(?!\.\d|,\d{3})"

FILLER = {*_WORDS["filler"].split(), *_WORDS["chinese_filler"]}

_MULTIPLIERS = {"十": 10, "hundred": 100, "百": 100, "thousand": 1000, "千": 1000}
_NUMERALS = {
    **{word: value for value, word in enumerate(_WORDS["ones"].split())},
    **{word: 10 * value for value, word in enumerate(_WORDS["tens"].split(), 2)},
    **{word: value for value, word in enumerate("零一二三四五六七八九")},
    "两": 2,
    **_MULTIPLIERS,
}
_ENGLISH = "|".join(filter(str.isascii, _NUMERALS))
_CHINESE = "".join(word for word in _NUMERALS if not word.isascii())
_NUMERAL = rf"(?:(?<![a-z])(?:{_ENGLISH})(?![a-z])|[{_CHINESE}])"

# Such as "ninety-two" or 九十二. 一共 means "in all", and the others are no numbers either.
NUMBER_IN_WORDS = re.compile(rf"(?!一[共般些下]){_NUMERAL}(?:(?:[ -]| and )?{_NUMERAL}){{0,8}}")


def any_of(*lists: str) -> str:
    """A pattern for any entry of these lists. Its groups hold the numbers."""
    entries = [entry for name in lists for entry in _WORDS[name]]
    return "(?:" + "|".join(entries).replace("#", _WHOLE_NUMBER) + ")"


@cache
def pattern(*lists: str) -> re.Pattern[str]:
    return re.compile(any_of(*lists))


def has_word(text: str, *lists: str) -> bool:
    return bool(pattern(*lists).search(text.lower()))


def value_in_words(phrase: str) -> int:
    total = last = 0
    for word in re.findall(_NUMERAL, phrase.lower()):
        if word in _MULTIPLIERS:
            total += max(last, 1) * _MULTIPLIERS[word]
            last = 0
        else:
            last += _NUMERALS[word]
    return total + last
