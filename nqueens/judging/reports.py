"""What `nqueens judge` prints: for people: reports and rows, in English."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from nqueens.board import Square
from nqueens.checking.verdicts import Report, facts_of
from nqueens.judging.model import (
    Attempt,
    Failure,
    FailureKind,
    Judgement,
    JudgeOptions,
    Result,
    Submission,
)
from nqueens.language import printable
from nqueens.notation import column_list
from nqueens.wording import causes, verdicts

_BOARDS_SHOWN = 3  # as many as fit 80 columns
_LINES_QUOTED = 8
_LONGEST_LINE = 200


def columns(name: str) -> int:
    """How wide it is in a terminal, where a Chinese character takes two."""
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in printable(name))


def row(result: Result, width: int) -> str:
    """One line, for a table of programs whose names are up to `width` columns wide."""
    name, judgement = label(result.submission), result.judgement
    verdict = f"wrong at n={judgement.n}" if judgement.failing_n else judgement.verdict
    passed = f"passed {_spans(judgement.passed)}"
    why = "" if judgement.correct else reason(judgement)
    if judgement.verdict == "wrong":
        fault = judgement.fault
        line = f" on line {fault.line}" if isinstance(fault, Failure) and fault.line else ""
        first, *others = causes_of(judgement)
        why = ", ".join([first + line, *others])
    padding = " " * (width - columns(name))
    return f"{name}{padding}  {verdict:13}  {passed:14}  {judgement.seconds:4.1f} s  {why}".rstrip()


def label(submission: Submission) -> str:
    """A download's long paths would crowd out the verdicts, so the student's name comes first."""
    student = submission.student
    if not student or not submission.own_folder:
        return printable(submission.name)
    name = student.name
    if submission.has_namesake and student.id:
        name += f" ({student.id})"
    return printable(f"{name}: {submission.own_name}" if submission.own_name else name)


def causes_of(judgement: Judgement) -> list[str]:
    """Why it isn't right, in a few words that other programs may share."""
    if judgement.verdict == "partial":
        return [judgement.shortfall]
    likely = [one.cause.value for one in judgement.diagnosis.likely]
    if (kind := judgement.failure_kind) and kind is not FailureKind.NOT_AN_ANSWER:
        return [kind.value, *likely]
    if likely or not isinstance(judgement.fault, Attempt):
        return likely or ["wrong-type"]
    report = judgement.fault.report
    if report.has_faults or judgement.fault.misshapen:
        return ["bad boards"]
    return ["wrong total" if report.total_is_wrong else "missing solutions"]


def summary(judgements: Sequence[Judgement]) -> str:
    tally = Counter[str](one.verdict for one in judgements)
    if tally["right"] == len(judgements):
        return f"All {len(judgements):,} are right."
    order = ("right", "partial", "wrong", "unjudged")
    counts = ", ".join(f"{count:,} {one}" for one in order if (count := tally[one]))
    why = Counter(causes_of(one)[0] for one in judgements if not one.correct)
    commonest = "; ".join(f"{cause} ({count:,})" for cause, count in why.most_common(5))
    return (
        f"Of {len(judgements):,} programs: {counts}.\nThe commonest causes: {commonest}.\n"
        "For the boards and the fixes, judge one program alone, or use --feedback."
    )


def reason(judgement: Judgement) -> str:
    """The grounds for the verdict, on one line."""
    fault = judgement.fault
    if fault is None:
        found = f"It gives {_what_is_right(judgement)}."
    elif isinstance(fault, Failure):
        found = fault.reason + (f" (line {fault.line})" if fault.line else "")
    else:
        found = _wrong_answer(fault)
    return printable(" ".join([found, *judgement.notes]))


def in_full(result: Result, options: JudgeOptions) -> Iterator[str]:
    submission, judgement = result
    name, fault = label(submission), judgement.fault
    if judgement.methods:
        name += f" ({' and '.join(judgement.methods)})"
    if fault is None:
        yield f"{judgement.verdict.title()}: {name} gives {_what_is_right(judgement)}."
    elif judgement.failing_n:
        yield f"Wrong: {name} first fails at n={judgement.failing_n}."
    else:
        yield f"Unjudged: {name}"
    if judgement.verdict == "partial":
        wanted = "a solution" if options.one else "all the solutions or their total"
        if options.boards_only:
            wanted = "all the solutions as boards"
        yield f"None of that is wrong, but we asked for {wanted} for n={_spans(options.sizes)}."
    if isinstance(fault, Failure):
        yield printable(fault.reason)
        yield from _quoted(fault.quote)
        if fault.line:
            file = submission.path.name
            yield printable(f"  {file}, line {fault.line}: {fault.code[:_LONGEST_LINE]}")
    elif fault:
        yield printable(_wrong_answer(fault))
        if not fault.misshapen:
            yield from _boards_at_fault(fault.report, with_missing=not options.one)
    if fault and judgement.passed:
        yield f"Sizes that are right: {_spans(judgement.passed)}."
    yield from map(printable, judgement.notes)
    yield from causes.describe(judgement.diagnosis)


def _what_is_right(judgement: Judgement) -> str:
    answers = {"all": "all the solutions", "one": "one solution", "total": "the right total"}
    answer = answers.get(judgement.answer or "", "the right answer")
    return f"{answer} for n={_spans(judgement.passed).replace('-', ' to ')}"


def _spans(sizes: Sequence[int]) -> str:
    """Such as 1,4-9."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(sizes), lambda at: at[1] - at[0])]
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else f"{run[0]}" for run in runs) or "none"


def _wrong_answer(attempt: Attempt) -> str:
    report = attempt.report
    if report.reading.only_total and not attempt.misshapen:
        return f"Its total is {report.stated_total:,}, but the right one is {report.total:,}."
    return attempt.misshapen or verdicts.summary(report)


def _boards_at_fault(report: Report, *, with_missing: bool) -> Iterator[str]:
    n, facts = report.reading.n, facts_of(report)
    if not with_missing:
        facts = facts._replace(overlooked=None)
    yield from verdicts.told(facts)
    faulty = [board for board in report.boards if board.verdict != "valid"][:_BOARDS_SHOWN]
    for board in faulty:
        if not (facts.accepted and board is facts.accepted.board):
            yield f"Board {board.number:,}: {verdicts.fault(n, board)}"
    yield from _drawn(n, {f"Board {board.number:,}": board.arrangement.queens for board in faulty})
    missing = list(islice(report.missing_boards(), _BOARDS_SHOWN)) if with_missing else []
    if missing:
        yield "Missing, as each row's column:"
    yield from _drawn(n, {column_list(board): list(enumerate(board)) for board in missing})


def _drawn(n: int, boards: dict[str, list[Square]]) -> Iterator[str]:
    """Side by side under their titles, with rows and columns numbered along the edges."""
    indices = " ".join(map(str, range(n)))
    pictures = [
        [title, f"  {indices}", *(f"{row} {_rank(n, row, queens)}" for row in range(n))]
        for title, queens in boards.items()
    ]
    width = max(2 * n + 5, 14)
    for parts in zip(*pictures, strict=True):
        yield "  " + "".join(part.ljust(width) for part in parts).rstrip()


def _rank(n: int, row: int, queens: list[Square]) -> str:
    return " ".join("Q" if (row, column) in queens else "." for column in range(n))


def _quoted(output: str) -> Iterator[str]:
    """Both ends of it, since Java names its error first and Python last."""
    lines, half = output.splitlines(), _LINES_QUOTED // 2
    if len(lines) > _LINES_QUOTED:
        lines = [*lines[:half], "…", *lines[-half:]]
    return (f"  {printable(line[:_LONGEST_LINE])}" for line in lines)
