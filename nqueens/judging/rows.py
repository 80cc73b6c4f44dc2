"""The table that `nqueens judge` prints for several programs, and its summary."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from nqueens.judging.model import Attempt, Failure, Judgement, Result
from nqueens.judging.reports import label, reason, spans
from nqueens.language import first_few, printable, with_and
from nqueens.wording import causes

_NAMED_IN_SUMMARY = 5


def columns(name: str) -> int:
    """How wide it is in a terminal, where a Chinese character takes two."""
    return sum(2 if unicodedata.east_asian_width(one) in "WF" else 1 for one in name)


def row(result: Result, width: int) -> str:
    """One line, for a table of programs whose names are up to `width` columns wide."""
    name, judgement = label(result.submission), result.judgement
    verdict: str = judgement.verdict
    why = "" if judgement.correct else reason(judgement)
    if judgement.verdict == "wrong":
        why = _in_a_few_words(judgement)
        if isinstance(judgement.fault, Failure) and judgement.fault.line:
            why += f" on line {judgement.fault.line}"
        if judgement.failing_n and judgement.has_run:
            verdict = f"wrong at n={judgement.failing_n}"
    padding = " " * (width - columns(name))
    passed = f"passed {spans(judgement.passed)}"
    return f"{name}{padding}  {verdict:13}  {passed:14}  {judgement.seconds:4.1f} s  {why}".rstrip()


def _in_a_few_words(judgement: Judgement) -> str:
    """Why it isn't right, in words that other programs may share."""
    fault = judgement.fault
    if isinstance(fault, Failure):
        return fault.kind.value
    if not isinstance(fault, Attempt):
        return judgement.shortfall
    if likely := judgement.diagnosis.likely:
        title = causes.title(likely[0].cause)
        return title[0].lower() + title[1:]
    if fault.report.has_faults or fault.misshapen:
        return "bad boards"
    return "wrong total" if fault.report.total_is_wrong else "missing solutions"


def summary(results: Sequence[Result], feedback: Path | None) -> Iterator[str]:
    judgements = [result.judgement for result in results]
    tally = Counter[str](one.verdict for one in judgements)
    if tally["right"] == len(judgements):
        yield f"All {len(judgements):,} are right."
    else:
        order = ("right", "partial", "wrong", "unjudged")
        counts = [f"{tally[verdict]:,} {verdict}" for verdict in order if tally[verdict]]
        yield f"There are {len(judgements):,} rows: {with_and(counts)}."
        why = Counter(_in_a_few_words(one) for one in judgements if not one.correct)
        commonest = [f"{one} ({times:,})" for one, times in why.most_common(_NAMED_IN_SUMMARY)]
        yield f"The commonest causes: {'; '.join(commonest)}."
    yield from _about_several_rows(results)
    if feedback:
        yield printable(f"The full reports are in “{feedback}”.")
    elif tally["right"] < len(judgements):
        yield "For a full report, judge one program alone, or use --feedback."


def _about_several_rows(results: Sequence[Result]) -> Iterator[str]:
    """A look-up in a spreadsheet finds only a student's first row."""
    rows = Counter(one.submission.student for one in results)
    several = [student.name for student, amount in rows.items() if student and amount > 1]
    if several:
        yield printable(f"There is more than one row for {first_few(several, _NAMED_IN_SUMMARY)}.")
        yield "Choose which row counts, or use --files to judge only one name."
