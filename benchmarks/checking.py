"""Reading and judging answers, from the whole of n=12 to the worst that fits the limit."""

import json
import random
import tracemalloc
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

import nqueens
from benchmarks.harness import Figure, median_seconds
from nqueens.checking.reading import read_text
from nqueens.checking.verdicts import judge
from nqueens.errors import InputError
from nqueens.limits import ANSWER_BYTES
from nqueens.solving.exports import FORMATS, Selection, write_solutions

# Each is repeated until it fills the limit. In each repeat, NUMBER, WORD and ROW stand for
# different ones, so that no cache helps.
AWKWARD = [
    *["[", "[]", "[ ", "[,", "(1", "Q", "Q\n", "Q,", "Q ", '"', '"Q",', "[Q]", ".", " ", "\n"],
    *["1", "1,", "1 ", "0,0\n", "[0],", "1/", "1Q/", "a", "a1,", "a ", "ab ", "word\n", "/* "],
    *["//\n", "#", "# a", "-", "-1,", "|", "+-", "true,", "row 1 ", "{1:", "é", "e\u0301", "♛"],
    *["\x1b[", "[1,3,0,2],", ".Q..\n", "Solution 1: [1, 3, 0, 2]\n", "1Q2/3Q/Q3/2Q1\n"],
    *['"board":[', "Output\n", "Expected: 1\n", "$ ls\n", "x1 = 2;", "1:2,", "|Q", "Q  .", "─"],
    *["n = NUMBER\n", "WORD WORD WORD\n", "Solution NUMBER of 92: 1 3 0 2\n", "NUMBER NUMBER\n"],
    *["ROW\n", '["ROW"],', "NUMBER ROW\n", "row NUMBER, column NUMBER\n", "(NUMBER, NUMBER)\n"],
    *["a b c d\n1 3 0 2\n", "WORD x\nNUMBER 1\n", "          Q\nQ\n   Q\n", "[WORD]", "// WORD\n"],
    *["WORD NUMBER, x\n", "n=4 ", "'Q'+", "*,", "total NUMBER, ", "WORD: NUMBER\n"],
]
LETTERS = str.maketrans("0123456789", "ghijklmnop")
MARKS = str.maketrans("01", ".-")


def is_right(data: bytes) -> bool:
    return judge(read_text(data).parts[0], nqueens.count).complete


def check_or_refuse(data: bytes) -> None:
    with suppress(InputError):
        for reading in read_text(data).parts:
            judge(reading, nqueens.count)


def answers(n: int) -> dict[str, bytes]:
    rows = nqueens.solve_n_queens(n)
    printed = {
        "indented JSON": json.dumps(rows, indent=2),
        "titled grids": "".join(
            f"Solution {number}:\n" + "\n".join(map(" ".join, board)) + "\n\n"
            for number, board in enumerate(rows, 1)
        ),
        "coordinates": str([list(enumerate(board)) for board in nqueens.solutions(n)]),
    }
    exported = {name: b"".join(write_solutions(FORMATS[name], Selection(n))) for name in FORMATS}
    return exported | {name: text.encode() for name, text in printed.items()}


def filled(unit: str, size: int) -> bytes:
    if not any(name in unit for name in ("NUMBER", "WORD", "ROW")):
        return unit.encode() * (size // len(unit.encode()))
    chance, text = random.Random(1), bytearray()
    for number in count(1):
        word = chance.randbytes(3).hex().translate(LETTERS)
        row = f"{chance.getrandbits(19):019b}Q".translate(MARKS)
        more = unit.replace("NUMBER", str(number)).replace("WORD", word).replace("ROW", row)
        if len(text) + len(more) > size:
            break
        text += more.encode()
    return bytes(text)


def awkward_seconds(size: int) -> dict[str, float]:
    return {unit: median_seconds(check_or_refuse, filled(unit, size), runs=1) for unit in AWKWARD}


def peak_megabytes(data: bytes) -> float:
    tracemalloc.start()
    check_or_refuse(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def figures() -> Iterator[Figure]:
    for name, data in answers(12).items():
        assert is_right(data), name
        seconds = median_seconds(is_right, data, runs=3)
        target = "< 0.5" if name == "leetcode" else "< 4"  # the bound for any text
        yield Figure(f"all of n=12 as {name} ({len(data) / 1e6:.1f} MB)", seconds, "s", target)
    nested = median_seconds(check_or_refuse, b"[" * 100_000 + b"]" * 100_000)
    yield Figure("refusing 100,000 nested brackets", 1000 * nested, "ms", "< 100")

    # A text that is past a limit is refused early, so a smaller one can take longer.
    sizes = [ANSWER_BYTES // share for share in (64, 8, 4, 2, 1)]
    by_size = {size: awkward_seconds(size) for size in sizes}
    for size, seconds in by_size.items():
        worst = max(seconds, key=seconds.__getitem__)
        title = f"the slowest of {len(seconds)} awkward texts of {size >> 10:,} KiB: {worst!r}"
        yield Figure(title, seconds[worst], "s", "< 4")
    small, eighth, *_, full = by_size.values()
    for title, larger, smaller in (
        ("1 MiB against 128 KiB", eighth, small),
        ("8 MiB against 1 MiB", full, eighth),
    ):
        growth = max(larger[unit] / smaller[unit] for unit in AWKWARD)
        yield Figure(f"{title} of the same, the worst (quadratic is 64)", growth, "×", "< 20")
    peaks = {unit: peak_megabytes(filled(unit, ANSWER_BYTES)) for unit in AWKWARD}
    worst = max(peaks, key=peaks.__getitem__)
    yield Figure(f"the most memory for one of them: {worst!r}", peaks[worst], "MB", "< 300")
