"""The common bugs, the diagnosis that names them, and an example fix for each."""

import tomllib
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from pathlib import Path
from typing import Any, Literal, NamedTuple

_FIXES: dict[str, Any] = tomllib.loads(Path(__file__).with_name("fixes.toml").read_text("utf-8"))
_SPELLINGS = {"java": {"abs(": "Math.abs("}, "javascript": {"abs(": "Math.abs(", "int ": "let "}}


class Cause(StrEnum):
    """The values are public: they are the `causes` in JSON."""

    NO_COLUMN_TEST = "no-column-test"
    ONE_DIAGONAL_ONLY = "one-diagonal-only"
    NEAREST_ROW_ONLY = "nearest-row-only"
    SKIPS_A_ROW = "skips-a-row"
    TESTS_ITSELF = "tests-itself"
    EDGE_OFF_BY_ONE = "edge-off-by-one"
    ABS_DIAGONAL = "abs-diagonal"
    MERGED_DIAGONALS = "merged-diagonals"
    MASK_SHIFT = "mask-shift"
    NO_UNDO = "no-undo"
    SHARED_ROWS = "shared-rows"
    NO_COPY = "no-copy"
    STOPS_AT_FIRST = "stops-at-first"
    NEVER_STEPS_BACK = "never-steps-back"
    COLUMN_RANGE = "column-range"
    BASE_CASE = "base-case"
    STALE_STATE = "stale-state"
    WRONG_TYPE = "wrong-type"


class Sign(Enum):
    """Something that is true of an answer."""

    WRONG_TOTAL = auto()
    ONE_SOLUTION = auto()
    SOME_MISSING = auto()
    FIRST_SAFE_SQUARES = auto()

    SOME_INVALID = auto()
    CLASHES_IN_COLUMNS = auto()
    CLASHES_IN_ROWS = auto()
    CLASHES_ON_FALLING = auto()  # ↘
    CLASHES_ON_RISING = auto()  # ↗
    CLASHES_ON_DIAGONALS = auto()
    CLASHES_AT_A_DISTANCE = auto()
    CLASHES_OF_NEIGHBOURS = auto()
    CLASHES_WITH_TOP_ROW = auto()
    CLASHES_WITH_LEFT_COLUMN = auto()
    CLASHES_WITH_RIGHT_COLUMN = auto()
    CLASHES_WITH_AN_EDGE = auto()

    NO_QUEENS = auto()
    SAME_BOARDS = auto()
    SAME_ROWS = auto()
    EXTRA_QUEENS = auto()
    ONE_QUEEN_SHORT = auto()
    LAST_QUEEN_FIXED = auto()
    REPEATED = auto()
    OTHER_SIZES = auto()
    RIGHT_ALONE = auto()
    NOT_STRINGS = auto()


class Likely(NamedTuple):
    """A cause, with what points to it in the answer for one n."""

    cause: Cause
    n: int
    sign: Sign
    amount: int = 0  # of boards in the answer, or its total
    exact: bool = False  # whether one of our programs with this bug gives the very same answer
    strong: bool = False  # whether few programs without this bug would give these answers


@dataclass(frozen=True)
class Diagnosis:
    wrong: bool = False  # in more than its type
    causes: tuple[Likely, ...] = ()  # at most three, likeliest first
    would_pass: Cause | None = None  # a bug that this right answer doesn't rule out
    try_next: int | None = None  # an n that would show that bug
    code: str = "python"  # the program's language

    @property
    def ids(self) -> list[str]:
        return [likely.cause.value for likely in self.causes]

    @property
    def likely(self) -> list[Likely]:
        """Those with strong evidence, which come first."""
        return [one for one in self.causes if one.strong]

    @property
    def is_unexplained(self) -> bool:
        """Whether the answer is wrong, with no strong cause that explains more than its type."""
        return self.wrong and all(one.cause is Cause.WRONG_TYPE for one in self.likely)

    @property
    def possible(self) -> list[Likely]:
        """Those with weak evidence, unless a strong cause explains the answer."""
        return [one for one in self.causes if self.is_unexplained and not one.strong]

    @property
    def evidence(self) -> Literal["strong", "weak"] | None:
        if not self.causes:
            return None
        return "strong" if self.causes[0].strong else "weak"


def can_have(code: str, cause: Cause) -> bool:
    return code in _FIXES[cause] or "braces" in _FIXES[cause]


def example_fix(likely: Likely, code: str) -> list[tuple[str, str]]:
    """The closest example. Each line has a mark: "-" if it is wrong, "+" if it is new, or " "."""
    examples = _FIXES[likely.cause].get(likely.sign.name, _FIXES[likely.cause])
    diff = examples.get(code) or examples["braces"]
    for usual, own in _SPELLINGS.get(code, {}).items():
        diff = diff.replace(usual, own)
    return [(line[0], line[2:]) for line in diff.splitlines()]
