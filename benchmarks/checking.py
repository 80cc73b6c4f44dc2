"""Reading and judging answers, from the whole of n=12 to the worst that fits the limit."""

import json
from collections.abc import Iterator
from contextlib import suppress

import nqueens
from benchmarks.harness import Figure, median_seconds
from nqueens.checking.reading import read_answer
from nqueens.checking.verdicts import judge
from nqueens.errors import InputError
from nqueens.limits import ANSWER_BYTES
from nqueens.solving.exports import FORMATS, Selection, write_solutions

# Each is repeated until it fills the limit.
AWKWARD = [
    *["[", "[]", "[ ", "[,", "(1", "Q", "Q\n", "Q,", "Q ", '"', '"Q",', "[Q]", ".", " ", "\n"],
    *[
        "1",
        "1,",
        "1 ",
        "0,0\n",
        "[0],",
        "1/",
        "1Q/",
        "a",
        "a1,",
        "a ",
        "ab ",
        "word\n",
        "/*",
        "//\n",
    ],
    *["#", "# a", "-", "-1,", "|", "+-", "true,", "row 1 ", "{1:", "é", "e\u0301", "♛", "\x1b["],
    *["[1,3,0,2],", ".Q..\n", "Solution 1: [1, 3, 0, 2]\n", "1Q2/3Q/Q3/2Q1\n", '"board":['],
]


def is_right(data: bytes) -> bool:
    return judge(read_answer(data), nqueens.count).complete


def check_or_refuse(data: bytes) -> None:
    with suppress(InputError):
        is_right(data)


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


def awkward_seconds(size: int) -> dict[str, float]:
    filled = {unit: unit.encode() * (size // len(unit.encode())) for unit in AWKWARD}
    return {unit: median_seconds(check_or_refuse, data, runs=1) for unit, data in filled.items()}


def figures() -> Iterator[Figure]:
    for name, data in answers(12).items():
        assert is_right(data), name
        seconds = median_seconds(is_right, data, runs=3)
        yield Figure(f"all of n=12 as {name} ({len(data) / 1e6:.1f} MB)", seconds, "s", "< 2")
    nested = median_seconds(check_or_refuse, b"[" * 100_000 + b"]" * 100_000)
    yield Figure("refusing 100,000 nested brackets", 1000 * nested, "ms", "< 100")

    full, eighth = awkward_seconds(ANSWER_BYTES), awkward_seconds(ANSWER_BYTES // 8)
    worst = max(full, key=full.__getitem__)
    yield Figure(
        f"the slowest of {len(full)} awkward texts of 8 MiB: {worst!r}", full[worst], "s", "< 5"
    )
    growth = max(full[unit] / eighth[unit] for unit in AWKWARD)
    yield Figure(
        "8 MiB against 1 MiB of the same, the worst (quadratic is 64)", growth, "×", "< 20"
    )
