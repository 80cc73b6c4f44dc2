"""The report on one program, in English. It is read without the web app, so it stands alone.

For a wrong program, it shows in this order: what was expected and what came, the first mistake on a
board, what the program printed, the compiler's warnings, and the cause or else how to add a trace.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby

from nqueens.checking.causes.model import Cause
from nqueens.checking.verdicts import Report, facts_of
from nqueens.counting.catalog import count
from nqueens.judging.model import (
    SIZES,
    Attempt,
    Failure,
    FailureKind,
    Judgement,
    JudgeOptions,
    Result,
    Submission,
)
from nqueens.language import printable, sentences, with_and
from nqueens.notation import text_row
from nqueens.solving.search import solutions
from nqueens.wording import causes, faults, terminal

_LINES_SHOWN = 8
_LONGEST_LINE = 200
_ONE_LINE = 100
_MOST_BOARDS_WRITTEN = 2  # in a sentence


def label(submission: Submission) -> str:
    """A download's long paths would crowd out the verdicts, so the student's name comes first."""
    student = submission.student
    if not student or not submission.own_folder:
        return printable(submission.name)
    name = student.name
    if submission.has_namesake and student.id:
        name += f" ({student.id})"
    return printable(f"{name}: {submission.own_name}" if submission.own_name else name)


def spans(sizes: Sequence[int]) -> str:
    """Such as 1,4-9."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(sizes), lambda at: at[1] - at[0])]
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else f"{run[0]}" for run in runs) or "none"


def _in_words(sizes: Sequence[int]) -> str:
    """Such as "n=1 and 4 to 9"."""
    return "n=" + with_and(spans(sizes).replace("-", " to ").split(","))


def reason(judgement: Judgement) -> str:
    """The grounds for the verdict, on one line."""
    fault = judgement.fault
    if fault is None:
        grounds = f"Your program gives {_what_is_right(judgement)}."
    else:
        grounds = " ".join(_expected_and_given(judgement))
    if isinstance(fault, Failure) and fault.line:
        grounds += f" (line {fault.line})"
    return printable(" ".join([grounds, *judgement.notes]))


def in_full(result: Result, options: JudgeOptions) -> str:
    submission, judgement = result
    parts = [_opening(submission, judgement, options)]
    if judgement.verdict == "wrong":
        parts += [
            _first_mistake(judgement, options),
            _printed(judgement),
            _warnings(submission, judgement),
            _cause(judgement),
        ]
    paragraphs = ("\n".join(map(printable, part)).strip("\n") for part in parts)
    return "\n\n".join(filter(None, paragraphs))


def _opening(submission: Submission, judgement: Judgement, options: JudgeOptions) -> Iterator[str]:
    name, fault = label(submission), judgement.fault
    if judgement.methods:
        name += f" ({' and '.join(judgement.methods)})"
    if fault is None:
        yield f"{judgement.verdict.title()}: {name} gives {_what_is_right(judgement)}."
    elif judgement.failing_n and judgement.has_run:
        yield f"Wrong: {name} first fails at n={judgement.failing_n}."
    else:
        yield f"{judgement.verdict.title()}: {name}"

    if judgement.verdict == "partial":
        yield f"That is correct, but the task is {_task(options)}."
    said = list(_expected_and_given(judgement))
    if said and len(sentences(*said)) <= _ONE_LINE:
        said = [sentences(*said)]
    yield from said
    if isinstance(fault, Failure):
        yield from _both_ends(fault.quote)
        if fault.line:
            yield _place(submission, fault.line, fault.code)
    if fault and judgement.passed:
        yield f"It is right for {_in_words(judgement.passed)}."
    yield from judgement.notes


def _what_is_right(judgement: Judgement) -> str:
    answers = {"all": "all the solutions", "one": "one solution", "total": "the right total"}
    answer = answers.get(judgement.answer or "", "the right answer")
    return f"{answer} for {_in_words(judgement.passed)}"


def _task(options: JudgeOptions) -> str:
    wanted = "all the solutions, or their total,"
    if options.one:
        wanted = "a solution"
    elif options.boards_only:
        wanted = "all the solutions, as boards,"
    return f"to give {wanted} for {_in_words(options.sizes)}"


def _expected_and_given(judgement: Judgement) -> Iterator[str]:
    n, fault = judgement.failing_n, judgement.fault
    if n and n in SIZES and judgement.has_run:
        yield _expected(n, judgement.promises)
    if isinstance(fault, Failure):
        yield fault.reason
    elif fault:
        yield sentences(_given(fault), fault.misshapen or _faults(fault.report))


def _expected(n: int, promises: str | None) -> str:
    total = count(n)
    if promises == "total":
        return f"For n={n}, the correct answer is {total}."
    if promises == "boards" and total <= _MOST_BOARDS_WRITTEN:
        boards = [[text_row(n, column) for column in board] for board in solutions(n)]
        answer = json.dumps(boards, separators=(",", ":"))
        return f"For n={n}, the correct answer is {answer}."
    amount = {0: "is no solution", 1: "is 1 solution"}.get(total, f"are {total} solutions")
    return f"For n={n}, there {amount}."


def _given(attempt: Attempt) -> str:
    report = attempt.report
    amount = len(report.boards) + report.reading.other_sizes
    boards = {0: "no boards", 1: "1 board"}.get(amount, f"{amount:,} boards")
    if attempt.returned.endswith("…"):
        return f"Your method returned {boards if amount else attempt.returned}."
    if attempt.returned:
        return f"Your method returned {attempt.returned}."
    if report.reading.only_total:
        return f"Your program printed the total {report.stated_total:,}."
    if report.stated_total is not None:
        return f"Your program printed {boards}, and the total {report.stated_total:,}."
    return f"Your program printed {boards}."


def _faults(report: Report) -> str:
    return sentences(faults.of_boards(report), faults.missing(report) if report.boards else "")


def _first_mistake(judgement: Judgement, options: JudgeOptions) -> Iterator[str]:
    """A mistake in the search comes before any that it causes in the answer."""
    search, fault = judgement.search, judgement.fault
    if search and search.mistake:
        yield from terminal.own_search(search, answer_is_right=False)
    elif isinstance(fault, Attempt) and not fault.report.reading.only_total:
        facts = facts_of(fault.report)
        yield from terminal.first_mistake(fault.report, facts, with_missing=not options.one)


def _printed(judgement: Judgement) -> Iterator[str]:
    lines = judgement.printed.splitlines()
    if not judgement.printed.strip():
        return
    yield f"For n={judgement.failing_n}, it printed:" if judgement.failing_n else "It printed:"
    yield from map(_indented, lines[:_LINES_SHOWN])
    if more := len(lines[_LINES_SHOWN:]):
        yield f"  … and {more:,} more {'line' if more == 1 else 'lines'}"


def _warnings(submission: Submission, judgement: Judgement) -> Iterator[str]:
    for warning in judgement.warnings:
        yield f"Warning: {warning.message[:_LONGEST_LINE]}"
        yield _place(submission, warning.line, warning.code)


def _cause(judgement: Judgement) -> Iterator[str]:
    search, diagnosis = judgement.search, judgement.diagnosis
    if later := judgement.later_search:
        yield f"Your search has no mistake for n={judgement.n}, but it has one for n={later.n}."
        yield from terminal.own_search(later, answer_is_right=False)
        yield "That may not be the only bug, so also look at how you save and return the boards."
    elif search and not search.mistake:
        yield from terminal.own_search(search, answer_is_right=False)
    if judgement.failure_kind is FailureKind.NOT_AN_ANSWER or not judgement.has_run:
        return  # its opening has said all that is known
    yield from causes.describe(diagnosis, search)

    has_cause = any(one.cause is not Cause.WRONG_TYPE for one in diagnosis.likely)
    is_only_the_type = bool(diagnosis.likely) and not diagnosis.wrong
    returns_nothing = judgement.failure_kind is FailureKind.RETURNED_NONE
    if not (has_cause or is_only_the_type or returns_nothing or judgement.has_trace):
        yield ""
        yield from terminal.how_to_trace(judgement.trace_statement)
        yield "Then judge your program again."


def _place(submission: Submission, line: int, code: str) -> str:
    return f"  {submission.path.name}, line {line}: {code[:_LONGEST_LINE]}"


def _both_ends(said: str) -> Iterator[str]:
    """Java names its error first, and Python names it last."""
    lines, half = said.splitlines(), _LINES_SHOWN // 2
    if len(lines) > _LINES_SHOWN:
        lines = [*lines[:half], "…", *lines[-half:]]
    return map(_indented, lines)


def _indented(line: str) -> str:
    return f"  {line[:_LONGEST_LINE]}".rstrip()
