"""Ask a program for each size, and decide its verdict.

A file is judged by what its LeetCode method returns, or else by what it prints, as a command is.
"""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from nqueens.checking.causes import diagnose_all
from nqueens.checking.causes.model import Cause, Diagnosis, Likely, Sign
from nqueens.checking.causes.suspects import ProgramAnswer
from nqueens.checking.reading.model import Reading
from nqueens.counting.published import TOTALS
from nqueens.judging.calling import Callee, Caller
from nqueens.judging.model import (
    RUNAWAY,
    UNJUDGED,
    Attempt,
    Failure,
    FailureKind,
    Judgement,
    JudgeOptions,
    Outcome,
)
from nqueens.judging.printing import Printer
from nqueens.judging.source_file import SanitizerError, SourceFile
from nqueens.judging.submissions import Submission
from nqueens.language import quoted

_FIRST_REAL_SIZE = 4  # many assignments start here
_ENOUGH_EVIDENCE = 7  # beyond this n, some wrong programs find far too much
_AT_EVERY_SIZE = FailureKind.SYNTAX, FailureKind.CANT_START, FailureKind.UNSUPPORTED
_NO_ANSWER = FailureKind.RETURNED_NONE, FailureKind.NOT_AN_ANSWER
_COSTLY = FailureKind.TIME, FailureKind.MEMORY, FailureKind.FILES  # to try again with other input
_NO_SANITIZER = (
    "AddressSanitizer doesn't work with this compiler on this system, "
    "so an access out of bounds may have gone unnoticed."
)
_OTHER_INPUTS = {
    b"%d\n0\n": "It was given a 0 after n, to end its input.",
    b"1\n%d\n": "It was given a 1 before n, as the number of cases.",
}


def try_sizes(
    name: str, ask: Callable[[int], list[Attempt]], options: JudgeOptions, *, any_form: bool
) -> Judgement:
    """With `any_form`, it isn't held to LeetCode's contract, so one board is a partial answer."""
    began = time.monotonic()
    outcomes = _gather(ask, options.sizes)
    if any_form:
        outcomes = _with_fixed_total(outcomes)
    attempts = [one for one in outcomes.values() if isinstance(one, Attempt)]
    gives_one = any_form and all(len(one.report.boards) <= 1 for one in attempts)
    lenient = replace(options, one=options.one or gives_one)
    passed = tuple(n for n, outcome in outcomes.items() if passes(outcome, lenient))
    answer = _kind_of_answer(attempts)
    judgement = Judgement(name, passed=passed, answer=answer, seconds=time.monotonic() - began)

    failed = {n: outcome for n, outcome in outcomes.items() if n not in passed}
    unjudged = {
        n: one for n, one in failed.items() if isinstance(one, Failure) and one.kind in UNJUDGED
    }
    if wrong := [n for n in failed if n not in unjudged]:
        # It has already run the sizes that a diagnosis would suggest.
        diagnosis = replace(_diagnosis(outcomes, wrong[0], lenient), try_next=None)
        return replace(judgement, fault=failed[wrong[0]], n=wrong[0], diagnosis=diagnosis)
    for n, failure in unjudged.items():
        # Output that we can't read may hide a wrong answer, but hardly for the smallest boards.
        if not answer or (n >= _FIRST_REAL_SIZE and failure.kind is not FailureKind.DECLINED):
            return replace(judgement, fault=failure, n=n)
    notes = [failure.reason for failure in unjudged.values()][:1]
    strays = [quoted(one.stray) for one in attempts if one.stray][:1]
    notes += [f"It also prints {stray}, which we can't account for." for stray in strays]
    if not notes and all(passes(outcomes.get(n), options) for n in options.sizes):
        return judgement
    shortfall = "a stray line" if strays else "only some sizes"
    shortfall = "only one board" if answer == "one" else shortfall
    return replace(judgement, shortfall=shortfall, notes=tuple(notes))


def _gather(ask: Callable[[int], list[Attempt]], sizes: range) -> dict[int, Outcome]:
    """A fault doesn't end it, unless the next size could only waste time."""
    outcomes: dict[int, Outcome] = {}
    resume_at = 0
    for n in (n for n in sizes if n >= resume_at):
        try:
            attempts = ask(n)
        except Failure as failure:
            outcomes[n] = failure
            ran_away = failure.kind in RUNAWAY
            if failure.kind in _AT_EVERY_SIZE or (ran_away and n >= _FIRST_REAL_SIZE):
                break
            resume_at = _FIRST_REAL_SIZE if ran_away else 0
            continue
        for attempt in attempts:  # a size may be answered twice, and the worse answer counts
            earlier = outcomes.get(attempt.n)
            if not isinstance(earlier, Attempt) or earlier.correct or earlier.has_a_solution:
                outcomes[attempt.n] = attempt
        found = attempts[0].report.stated_total or len(attempts[0].report.boards)
        is_fixed = all(one.n != n for one in attempts)
        if (is_fixed and n > _FIRST_REAL_SIZE) or (n >= _ENOUGH_EVIDENCE and found > TOTALS[9]):
            break
    return dict(sorted(outcomes.items()))


def _with_fixed_total(outcomes: dict[int, Outcome]) -> dict[int, Outcome]:
    """If it prints the true total for one n whatever it is given, that n is fixed in its source."""
    reports = [one.report for one in outcomes.values() if isinstance(one, Attempt)]
    totals = {report.stated_total if report.reading.only_total else 0 for report in reports}
    for n, total in TOTALS.items() if len(reports) > 2 else ():
        if totals == {total} and total > 1:
            return {n: Attempt.of(Reading(n, [], stated_total=total, only_total=True))}
    return outcomes


def _kind_of_answer(attempts: list[Attempt]) -> Literal["all", "one", "total"] | None:
    reports = [attempt.report for attempt in attempts]
    if any(report.reading.only_total or report.is_right_sample for report in reports[-1:]):
        return "total"
    if not (most := max((len(report.boards) for report in reports), default=0)):
        return "total" if any(report.stated_total for report in reports) else None
    return "one" if most == 1 and not all(report.complete for report in reports) else "all"


def passes(outcome: Outcome | None, options: JudgeOptions) -> bool:
    if not isinstance(outcome, Attempt):
        return False
    return outcome.correct or (options.one and outcome.has_a_solution)


def _diagnosis(outcomes: dict[int, Outcome], n: int, options: JudgeOptions) -> Diagnosis:
    if isinstance(fault := outcomes[n], Failure) and fault.kind is FailureKind.NOT_AN_ANSWER:
        return diagnose_all([ProgramAnswer(n, None, right=True, wrong_type=True)], options.code)
    last = n if isinstance(fault, Failure) else max(n, _ENOUGH_EVIDENCE)
    answers = [
        outcome.report.as_answer()
        for size, outcome in outcomes.items()
        if isinstance(outcome, Attempt) and size <= last
        if outcome.correct or not passes(outcome, options)
    ]
    diagnosis = diagnose_all(answers, options.code)
    causes = [
        # Only a trial in a fresh process is strong evidence of stale state.
        one._replace(strong=False) if one.cause is Cause.STALE_STATE else one
        for one in diagnosis.causes
        if not (options.one and one.cause is Cause.STOPS_AT_FIRST)
    ]
    return replace(diagnosis, causes=tuple(sorted(causes, key=lambda one: not one.strong)))


def judge_command(line: str, options: JudgeOptions) -> Judgement:
    return _by_printing(line, Printer(line, options), options)


def judge_file(submission: Submission, options: JudgeOptions) -> Judgement:
    if submission.problem:
        return Judgement(submission.name, Failure(FailureKind.NO_PROGRAM, submission.problem))
    with TemporaryDirectory(prefix="nqueens-", ignore_cleanup_errors=True) as scratch:
        try:
            program = SourceFile(submission, Path(scratch).resolve(), options)
        except Failure as failure:
            return Judgement(submission.name, failure)
        options = replace(options, code=program.language.code)
        try:
            judgement = _build_and_judge(submission.name, program, options)
        except SanitizerError:
            program.is_sanitized = False
            judgement = _noted(_build_and_judge(submission.name, program, options), _NO_SANITIZER)
    if judgement.verdict == "wrong" and program.looks_like_python_2:
        return _noted(judgement, "It looks like Python 2, but it was run as Python 3.")
    return judgement


def _build_and_judge(path: str, program: SourceFile, options: JudgeOptions) -> Judgement:
    try:
        program.build()
    except Failure as failure:
        return Judgement(path, program.explained(failure), options.sizes[0])
    with closing(Caller(program)) as caller:
        methods, stopped = caller.find_methods()
        each = {method: _by_method(path, caller, method, options) for method in methods}
    if not methods:
        return _by_its_input(path, program, options)
    method = min(methods, key=lambda one: (each[one].n or options.sizes.stop, each[one].correct))
    judgement = replace(
        each[method],
        methods=tuple(one.name for one in methods if one == method or each[method].correct),
        passed=tuple(n for n in options.sizes if all(n in one.passed for one in each.values())),
        seconds=sum(one.seconds for one in each.values()),
    )
    if printed := _as_a_whole(program, method, judgement, options):
        return _noted(printed, f"It was judged by what it prints, rather than by {method.name}.")
    if stopped:
        return _noted(judgement, f"Its top-level code stopped with {stopped}, which was ignored.")
    return judgement


def _by_its_input(path: str, program: SourceFile, options: JudgeOptions) -> Judgement:
    """A program for an online judge may expect more than n. That counts only if it is right."""
    judgement = _by_printing(path, Printer(program, options), options)
    if not judgement.fault or judgement.failure_kind in _COSTLY:
        return judgement
    for stdin, note in _OTHER_INPUTS.items():
        printer = Printer(program, options, stdin)
        with suppress(Failure):
            if passes(printer.ask(judgement.n or options.sizes[0])[0], replace(options, one=True)):
                other = _by_printing(path, printer, options)
                if other.correct or (not other.fault and other.passed[2:]):
                    return _noted(other, note)
    return judgement


def _by_method(path: str, caller: Caller, method: Callee, options: JudgeOptions) -> Judgement:
    """Each method has its own process, as it has its own problem on LeetCode."""
    any_form = not method.is_leetcode_s
    attempt = partial(caller.attempt, method, any_form=options.one or any_form)
    with closing(caller):
        judgement = try_sizes(path, lambda n: [attempt(n)], options, any_form=any_form)
    n = judgement.failing_n
    if n is None or n == options.sizes[0] or judgement.failure_kind in RUNAWAY:
        return judgement
    # If the failing call is right when it comes first, the earlier calls spoilt it.
    with closing(caller), suppress(Failure):
        if passes(attempt(n), options):
            stale = Likely(Cause.STALE_STATE, n, Sign.RIGHT_ALONE, strong=True)
            diagnosis = Diagnosis(wrong=True, causes=(stale,), code=options.code)
            return replace(judgement, diagnosis=diagnosis)
    return judgement


def _as_a_whole(
    program: SourceFile, method: Callee, called: Judgement, options: JudgeOptions
) -> Judgement | None:
    """A script's own function may share the name, and yet print, or rely on the rest having run."""
    is_snake = "_" in method.name and not method.in_solution
    is_stale = Cause.STALE_STATE in called.diagnosis.ids
    if not called.fault or called.failure_kind in RUNAWAY or (is_stale and not is_snake):
        return None
    if method.in_solution and not called.failure_kind:
        return None
    printed = _by_printing(called.program, Printer(program, options), options)
    if method.in_solution or printed.failure_kind is FailureKind.SILENT:
        return printed if printed.correct else None
    is_helper = called.failure_kind in _NO_ANSWER or (is_snake and called.failure_kind is not None)
    does_better = printed.correct or (called.failure_kind and not printed.fault)
    return printed if is_helper or does_better else None


def _by_printing(name: str, printer: Printer, options: JudgeOptions) -> Judgement:
    judgement = try_sizes(name, printer.ask, options, any_form=True)
    outputs = list(printer.outputs.values())
    if not any(outputs) and judgement.failure_kind in (None, FailureKind.DECLINED):
        reason = (
            "It prints nothing, and has no public solveNQueens or totalNQueens that can be called "
            "with just n. Give it one, or a main program that reads n and prints the answer."
        )
        return Judgement(name, Failure(FailureKind.SILENT, reason), seconds=judgement.seconds)
    if judgement.failing_n in printer.outputs and outputs[3:] and len(set(outputs)) == 1:
        return _noted(judgement, "It prints the same for every n, so n may be fixed in its source.")
    if printer.odd_status:
        return _noted(judgement, "Its exit status was ignored. A program should exit with 0.")
    return judgement


def _noted(judgement: Judgement, note: str) -> Judgement:
    return replace(judgement, notes=(*judgement.notes, note))
