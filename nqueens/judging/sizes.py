"""Ask a program for each size in turn, and decide its verdict from the outcomes."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, TypeAlias

from nqueens.checking.causes import diagnose_all
from nqueens.checking.causes.model import Cause, Diagnosis, Likely, Sign
from nqueens.counting.published import TOTALS
from nqueens.judging.model import (
    FIRST_REAL_SIZE,
    RUNAWAY,
    UNJUDGED,
    Attempt,
    Failure,
    FailureKind,
    Judgement,
    JudgeOptions,
    Outcome,
    passes,
)
from nqueens.language import quoted

Ask: TypeAlias = Callable[[int], list[Attempt]]  # a program with its own sizes answers several
Outcomes: TypeAlias = dict[int, Outcome]  # in order of n

_ENOUGH_EVIDENCE = 7  # beyond this n, some wrong programs find far too much
_AT_EVERY_SIZE = FailureKind.SYNTAX, FailureKind.CANT_START, FailureKind.UNSUPPORTED


def try_sizes(ask: Ask, options: JudgeOptions, *, any_form: bool) -> Judgement:
    """With `any_form`, it isn't held to LeetCode's contract, so one board is a partial answer."""
    began = time.monotonic()
    outcomes = _gather(ask, options.sizes)
    if any_form:
        outcomes = _with_fixed_total(outcomes)
    attempts = _attempts(outcomes)
    gives_one_board = any_form and all(len(one.report.boards) <= 1 for one in attempts)
    one_will_do = options.one or gives_one_board
    passed = tuple(n for n, one in outcomes.items() if passes(one, one_will_do=one_will_do))
    answer = _kind_of_answer(attempts)
    judgement = Judgement(passed=passed, answer=answer, seconds=time.monotonic() - began)

    failed = {n: outcome for n, outcome in outcomes.items() if n not in passed}
    for n, outcome in failed.items():
        if _is_wrong(outcome):
            diagnosis = _diagnosis(outcomes, n, options.code, one_will_do=one_will_do)
            wrong = replace(judgement, fault=outcome, n=n, diagnosis=diagnosis)
            return wrong.noted(*_first_refusal(failed, below=n))
    for n, outcome in failed.items():
        if answer is None or _may_hide_a_wrong_answer(outcome, n):
            return replace(judgement, fault=outcome, n=n)
    return _with_shortfall(judgement, outcomes, options)


def _gather(ask: Ask, sizes: range) -> Outcomes:
    """A fault doesn't end the trial, unless the next size could only waste time."""
    outcomes: Outcomes = {}
    resume_at = 0
    for n in sizes:
        if n < resume_at:
            continue
        try:
            attempts = ask(n)
        except Failure as failure:
            outcomes[n] = failure
            if failure.kind in _AT_EVERY_SIZE:
                break
            if failure.kind in RUNAWAY:
                if n >= FIRST_REAL_SIZE:
                    break
                resume_at = FIRST_REAL_SIZE
            continue
        for attempt in attempts:  # a size may be answered twice, and a wrong answer stays
            earlier = outcomes.get(attempt.n)
            if not isinstance(earlier, Attempt) or passes(earlier, one_will_do=True):
                outcomes[attempt.n] = attempt
        if _has_shown_enough(attempts, n):
            break
    return dict(sorted(outcomes.items()))


def _has_shown_enough(attempts: list[Attempt], n: int) -> bool:
    has_own_sizes = all(attempt.n != n for attempt in attempts)
    if has_own_sizes and n > FIRST_REAL_SIZE:
        return True
    found = attempts[0].report.stated_total or len(attempts[0].report.boards)
    return n >= _ENOUGH_EVIDENCE and found > TOTALS[9]


def _attempts(outcomes: Outcomes) -> list[Attempt]:
    return [outcome for outcome in outcomes.values() if isinstance(outcome, Attempt)]


def _with_fixed_total(outcomes: Outcomes) -> Outcomes:
    """If it prints the true total for one n whatever it is given, that n is fixed in its source."""
    reports = [attempt.report for attempt in _attempts(outcomes)]
    if len(reports) < 3 or not all(report.reading.only_total for report in reports):
        return outcomes
    stated = {report.stated_total for report in reports}
    for n, total in TOTALS.items():
        if n >= FIRST_REAL_SIZE and stated == {total}:
            return {n: Attempt.of_total(n, total)}
    return outcomes


def _kind_of_answer(attempts: list[Attempt]) -> Literal["all", "one", "total"] | None:
    if not attempts:
        return None
    reports = [attempt.report for attempt in attempts]
    if reports[-1].reading.only_total or reports[-1].is_right_sample:
        return "total"
    most_boards = max(len(report.boards) for report in reports)
    if most_boards == 0:
        return "total" if any(report.stated_total for report in reports) else None
    if most_boards == 1 and not all(report.complete for report in reports):
        return "one"
    return "all"


def _is_wrong(failed: Outcome) -> bool:
    return isinstance(failed, Attempt) or failed.kind not in UNJUDGED


def _first_refusal(failed: Outcomes, below: int) -> list[str]:
    """A program may refuse a small n on purpose. But if it is wrong later, that may be its bug."""
    for n, outcome in failed.items():
        if n < below and isinstance(outcome, Failure) and outcome.kind is FailureKind.DECLINED:
            return [outcome.reason]
    return []


def _may_hide_a_wrong_answer(unjudged: Outcome, n: int) -> bool:
    """Output that we can't read may, but hardly for the smallest boards."""
    is_refusal = isinstance(unjudged, Failure) and unjudged.kind is FailureKind.DECLINED
    return n >= FIRST_REAL_SIZE and not is_refusal


def _with_shortfall(judgement: Judgement, outcomes: Outcomes, options: JudgeOptions) -> Judgement:
    """Nothing is wrong. The verdict is right, or partial if something is lacking."""
    attempts = _attempts(outcomes)
    failures = [outcome for outcome in outcomes.values() if isinstance(outcome, Failure)]
    strays = [attempt.stray for attempt in attempts if attempt.stray]
    has_every_size = all(passes(outcomes.get(n), one_will_do=options.one) for n in options.sizes)
    lacks_boards = options.boards_only and not all(one.report.has_every_board for one in attempts)
    if has_every_size and not (failures or strays or lacks_boards):
        return judgement

    if failures:
        judgement = judgement.noted(failures[0].reason)
    if strays:
        judgement = judgement.noted(
            f"Your program also prints {quoted(strays[0])}. "
            "The judge can't tell whether that is a part of the answer, so remove it."
        )
    if judgement.answer == "one":
        return replace(judgement, shortfall="only one board")
    if lacks_boards:
        return replace(judgement, shortfall="only the total").noted("The boards are missing.")
    if strays:
        return replace(judgement, shortfall="a stray line")
    return replace(judgement, shortfall="only some sizes")


def _diagnosis(outcomes: Outcomes, failing_n: int, code: str, *, one_will_do: bool) -> Diagnosis:
    fault = outcomes[failing_n]
    if isinstance(fault, Failure) and fault.kind is FailureKind.NOT_AN_ANSWER:
        wrong_type = Likely(Cause.WRONG_TYPE, failing_n, Sign.NOT_STRINGS, strong=True)
        return Diagnosis(causes=(wrong_type,), code=code)

    last = failing_n if isinstance(fault, Failure) else max(failing_n, _ENOUGH_EVIDENCE)
    answers = []
    for attempt in _attempts(outcomes):
        is_excused = not attempt.correct and passes(attempt, one_will_do=one_will_do)
        if attempt.n <= last and not is_excused:
            answers.append(attempt.report.as_answer())
    diagnosis = diagnose_all(answers, code)

    causes = []
    for likely in diagnosis.causes:
        if likely.cause is Cause.STALE_STATE:
            continue  # a call in a fresh process proves or refutes this one
        if not (one_will_do and likely.cause is Cause.STOPS_AT_FIRST):
            causes.append(likely)
    return replace(diagnosis, causes=tuple(causes))
