"""The judge's options, the ways in which a run can fail, and the judgement on a program."""

import threading
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal, TypeAlias

from nqueens.checking.causes.model import Diagnosis
from nqueens.checking.reading.model import Reading
from nqueens.checking.verdicts import Report, judge
from nqueens.counting.catalog import count

SIZES = range(1, 10)  # LeetCode's


@dataclass(frozen=True)
class JudgeOptions:
    seconds: float  # for each n
    sizes: range = SIZES
    one: bool = False  # whether any one solution will do
    confined: bool = True
    code: str = "python"  # the language in which to show fixes
    cancelled: threading.Event = field(default_factory=threading.Event)


class FailureKind(Enum):
    """The values are what a row says."""

    SYNTAX = "syntax error"
    BUILD = "compile error"
    CRASH = "crash"
    BOUNDS = "index out of bounds"
    TIME = "too slow"
    MEMORY = "out of memory"
    OUTPUT = "endless output"
    FILES = "files too large"
    RETURNED_NONE = "returns nothing"
    WRONG_SIZE = "answers another n"
    NOT_AN_ANSWER = "wrong-type"

    CANT_START = "can't start"
    UNSUPPORTED = "can't be run here"
    NO_PROGRAM = "no program to run"
    UNREADABLE = "unreadable output"
    DECLINED = "refuses n"
    SILENT = "prints nothing"


RUNAWAY = FailureKind.TIME, FailureKind.MEMORY, FailureKind.OUTPUT, FailureKind.FILES
UNJUDGED = (
    FailureKind.CANT_START,
    FailureKind.UNSUPPORTED,
    FailureKind.NO_PROGRAM,
    FailureKind.UNREADABLE,
    FailureKind.DECLINED,
    FailureKind.SILENT,
)


@dataclass
class Failure(Exception):
    """Why there is no answer."""

    kind: FailureKind
    reason: str  # whole sentences
    quote: str = ""  # what the program or its compiler said
    line: int | None = None
    code: str = ""  # the text of that line


@dataclass(frozen=True)
class Attempt:
    """What a program answered for one n."""

    report: Report
    misshapen: str = ""  # a sentence, if it returned another type or shape than LeetCode's
    stray: str = ""  # a line that it also printed, which we can't account for

    @classmethod
    def of(cls, reading: Reading, misshapen: str = "", stray: str = "") -> "Attempt":
        return cls(judge(reading, count), misshapen, stray)

    @property
    def n(self) -> int:
        return self.report.reading.n

    @property
    def correct(self) -> bool:
        """Whether it has all the solutions or their total, and nothing wrong."""
        return (self.report.complete or self.report.is_right_sample) and not self.misshapen

    @property
    def has_a_solution(self) -> bool:
        """And nothing wrong beside it, though a total may count only what it shows."""
        report = self.report
        true_total = not report.total_is_wrong or report.stated_total == len(report.boards)
        return bool(report.boards) and true_total and not (report.has_faults or self.misshapen)


Outcome: TypeAlias = Attempt | Failure


@dataclass(frozen=True)
class Judgement:
    program: str
    fault: Outcome | None = None  # the first
    n: int | None = None  # at which it came
    passed: tuple[int, ...] = ()
    diagnosis: Diagnosis = Diagnosis()  # noqa: RUF009 (frozen)
    answer: Literal["all", "one", "total"] | None = None
    shortfall: str = ""  # in a few words, why an answer with nothing wrong is only partial
    student: str | None = None
    methods: tuple[str, ...] = ()  # those that passed, or the one that failed
    notes: tuple[str, ...] = ()
    seconds: float = 0  # without the build

    @property
    def failure_kind(self) -> FailureKind | None:
        return self.fault.kind if isinstance(self.fault, Failure) else None

    @property
    def verdict(self) -> Literal["right", "partial", "wrong", "unjudged"]:
        if self.fault is None:
            return "partial" if self.shortfall else "right"
        return "unjudged" if self.failure_kind in UNJUDGED else "wrong"

    @property
    def correct(self) -> bool:
        return self.verdict == "right"

    @property
    def failing_n(self) -> int | None:
        return self.n if self.verdict == "wrong" else None
