"""What is judged, the judge's options, the ways in which a run can fail, and the judgement."""

import threading
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path, PurePath
from typing import Literal, NamedTuple, TypeAlias

from nqueens.checking.causes.model import Diagnosis
from nqueens.checking.following import Finding
from nqueens.checking.reading.model import Reading
from nqueens.checking.traces import STATEMENTS
from nqueens.checking.verdicts import Report, judge
from nqueens.counting.catalog import count

SIZES = range(1, 10)  # LeetCode's
FIRST_REAL_SIZE = 4  # many assignments start here
WITHOUT_SOLUTIONS = 2, 3


class Student(NamedTuple):
    name: str
    id: str | None = None  # in the course system


@dataclass(frozen=True)
class Submission:
    """A program to judge. If it has a `problem`, it only stands for a student who has none."""

    name: str  # its path, as the user knows it
    path: Path = Path()  # where it can be read
    is_command: bool = False  # if so, its name is a shell command, and it has no file
    classmates: frozenset[Path] = frozenset()  # other files that are judged, and lie beside it

    # The rest is for a member of a class.
    student: Student | None = None
    has_namesake: bool = False  # whether another student has the same name
    own_name: str = ""  # the student's name for the file, unless it lies loose in the class
    own_folder: Path | None = None  # the copy of their work, in which every file is theirs
    class_folder: Path | None = None
    feedback_folder: str = ""  # where the course system expects their feedback
    main: "Submission | None" = None  # a file of theirs that imports this one, and can be run
    notes: tuple[str, ...] = ()  # about files of theirs that were skipped
    problem: str = ""


class Skipped(NamedTuple):
    name: str  # its path, as the user knows it
    reason: str  # a sentence about "it"

    def __str__(self) -> str:
        return f"Skipped “{self.name}”. {self.reason}"

    def for_the_student(self) -> str:
        """Without the teacher's folders."""
        return f"“{PurePath(self.name).name}” was skipped. {self.reason}"


@dataclass(frozen=True)
class JudgeOptions:
    seconds: float  # for each n
    sizes: range = SIZES
    one: bool = False  # whether any one solution will do
    boards_only: bool = False  # whether a total alone won't do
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
    IGNORES_N = "ignores n"
    NOT_AN_ANSWER = "returns a wrong type"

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
    returned: str = ""  # the value as its language writes it, if it came from a method

    @classmethod
    def of(
        cls, reading: Reading, *, misshapen: str = "", stray: str = "", returned: str = ""
    ) -> "Attempt":
        return cls(judge(reading, count), misshapen, stray, returned)

    @classmethod
    def of_total(cls, n: int, total: int) -> "Attempt":
        return cls.of(Reading(n, [], stated_total=total, only_total=True))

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


def passes(outcome: Outcome | None, *, one_will_do: bool) -> bool:
    if not isinstance(outcome, Attempt):
        return False
    return outcome.correct or (one_will_do and outcome.has_a_solution)


class Output(NamedTuple):
    """What a program printed for one n."""

    text: str
    is_whole: bool  # rather than cut short by a crash or a limit


class CodeWarning(NamedTuple):
    line: int
    message: str
    code: str  # the text of that line


@dataclass(frozen=True)
class Judgement:
    fault: Outcome | None = None  # the first
    n: int | None = None  # at which it came
    passed: tuple[int, ...] = ()
    diagnosis: Diagnosis = Diagnosis()  # noqa: RUF009 (frozen)
    answer: Literal["all", "one", "total"] | None = None
    shortfall: str = ""  # in a few words, why an answer with nothing wrong is only partial
    methods: tuple[str, ...] = ()  # those that passed, or the one that failed
    notes: tuple[str, ...] = ()
    seconds: float = 0  # without the build

    # The rest is for the report on a wrong program.
    promises: Literal["boards", "total"] | None = None  # what its LeetCode method must return
    printed: str = ""  # for the failing n, without any trace
    search: Finding | None = None  # what its trace for that n shows
    later_search: Finding | None = None  # for a larger n, if only that one shows a mistake
    has_trace: bool = False
    warnings: tuple[CodeWarning, ...] = ()
    trace_statement: str = STATEMENTS["python"]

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
    def has_run(self) -> bool:
        return self.failure_kind not in (FailureKind.BUILD, FailureKind.SYNTAX)

    @property
    def failing_n(self) -> int | None:
        return self.n if self.verdict == "wrong" else None

    def noted(self, *notes: str) -> "Judgement":
        return replace(self, notes=(*self.notes, *notes))


class Result(NamedTuple):
    submission: Submission
    judgement: Judgement
