"""Judge one program: by what its LeetCode method returns, or else by what it prints."""

from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from nqueens.checking.causes.model import Cause, Diagnosis, Likely, Sign
from nqueens.checking.traces import STATEMENTS
from nqueens.judging.calling import Callee, Caller
from nqueens.judging.evidence import with_output, with_warnings
from nqueens.judging.model import (
    RUNAWAY,
    Attempt,
    Failure,
    FailureKind,
    Judgement,
    JudgeOptions,
    Result,
    Submission,
    passes,
)
from nqueens.judging.printing import COUNT_FIRST, ZERO_LAST, Printer
from nqueens.judging.sizes import try_sizes
from nqueens.judging.source_file import SanitizerError, SourceFile

_NO_ANSWER = FailureKind.RETURNED_NONE, FailureKind.NOT_AN_ANSWER
_NO_SANITIZER = (
    "AddressSanitizer doesn't work with this compiler on this system, "
    "so an index out of bounds may have gone unnoticed."
)
_OTHER_INPUTS = {
    ZERO_LAST: "The judge gave your program a 0 after n, to end its input.",
    COUNT_FIRST: "The judge gave your program a 1 before n, as the number of test cases.",
}


def judge_submission(submission: Submission, options: JudgeOptions) -> Result:
    if submission.is_command:
        return Result(submission, judge_command(submission.name, options))
    judgement = judge_file(submission, options)
    is_silent = judgement.failure_kind is FailureKind.SILENT
    if submission.main and (is_silent or judgement.failure_kind in _NO_ANSWER):
        # Its function only shares LeetCode's name, and is a part of that other file's program.
        whole = judge_file(submission.main, options)
        if is_silent or not whole.fault:
            submission = replace(submission.main, has_namesake=submission.has_namesake)
            judgement = whole
    return Result(submission, judgement.noted(*submission.notes))


def judge_command(line: str, options: JudgeOptions) -> Judgement:
    return _by_printing(Printer(line, options), options)


def judge_file(submission: Submission, options: JudgeOptions) -> Judgement:
    if submission.problem:
        return Judgement(Failure(FailureKind.NO_PROGRAM, submission.problem))
    with TemporaryDirectory(prefix="nqueens-", ignore_cleanup_errors=True) as scratch:
        try:
            program = SourceFile(submission, Path(scratch).resolve(), options)
        except Failure as failure:
            return Judgement(failure)
        options = replace(options, code=program.language.code)
        try:
            judgement = _build_and_judge(program, options)
        except SanitizerError:
            program.is_sanitized = False
            judgement = _build_and_judge(program, options).noted(_NO_SANITIZER)
        if judgement.verdict != "wrong":
            return judgement
        if judgement.has_run:
            judgement = with_warnings(judgement, program.warnings())
    if program.copy.looks_like_python_2:
        judgement = judgement.noted("Your program looks like Python 2, but it was run as Python 3.")
    language = "c" if program.language.name == "C" else program.language.code
    return replace(judgement, trace_statement=STATEMENTS[language])


def _build_and_judge(program: SourceFile, options: JudgeOptions) -> Judgement:
    try:
        program.build()
    except Failure as failure:
        return Judgement(program.explained(failure), options.sizes[0])
    with closing(Caller(program)) as caller:
        methods, stopped = caller.find_methods()
        each = {method: _by_method(caller, method, options) for method in methods}
    if not methods:
        return _by_its_input(program, options)

    method, judgement = _together(each, options)
    if _may_be_a_script(method, judgement):
        printed = _by_printing(Printer(program, options), options)
        if _prints_its_answer(method, judgement, printed):
            return printed.noted(f"It was judged by what it prints, rather than by {method.name}.")
    if stopped:
        return judgement.noted(
            f"The code outside your method stopped with {stopped}. That was ignored."
        )
    return judgement


def _by_method(caller: Caller, method: Callee, options: JudgeOptions) -> Judgement:
    """Each method has its own process, as it has its own problem on LeetCode."""
    any_form = not method.is_leetcode_s
    attempt = partial(caller.attempt, method, any_form=options.one or any_form)
    caller.outputs.clear()
    with closing(caller):
        judgement = try_sizes(lambda n: [attempt(n)], options, any_form=any_form)
    judgement = with_output(judgement, caller.outputs.get(judgement.n or 0), caller.outputs)
    if method.counts:
        judgement = replace(judgement, promises="total")
    elif not (any_form or options.one):
        judgement = replace(judgement, promises="boards")

    n = judgement.failing_n
    if n is None or n == options.sizes[0] or judgement.failure_kind in RUNAWAY:
        return judgement
    # If the failing call is right when it comes first, the earlier calls spoilt it.
    with closing(caller), suppress(Failure):
        if passes(attempt(n), one_will_do=options.one):
            stale = Likely(Cause.STALE_STATE, n, Sign.RIGHT_ALONE, strong=True)
            diagnosis = Diagnosis(wrong=True, causes=(stale,), code=options.code)
            return replace(judgement, diagnosis=diagnosis)
    return judgement


def _together(each: dict[Callee, Judgement], options: JudgeOptions) -> tuple[Callee, Judgement]:
    """The method that speaks for the file, and the file's judgement."""
    faulty = [method for method in each if each[method].fault]
    # With --all, the method for the total needn't give boards if the other one does.
    lacking = [method for method in each if each[method].shortfall and not method.counts]
    if faulty:
        chosen = min(faulty, key=lambda method: each[method].n or 0)
    elif lacking:
        chosen = lacking[0]
    else:
        chosen = next(iter(each))
    named = each if each[chosen].correct else [chosen]
    return chosen, replace(
        each[chosen],
        methods=tuple(method.name for method in named),
        passed=tuple(n for n in options.sizes if all(n in one.passed for one in each.values())),
        seconds=sum(one.seconds for one in each.values()),
    )


def _may_be_a_script(method: Callee, called: Judgement) -> bool:
    """A script's own function may share the name, and yet print, or rely on the rest having run."""
    if not called.fault or called.failure_kind in RUNAWAY:
        return False
    if Cause.STALE_STATE in called.diagnosis.ids and not method.is_snake_case:
        return False  # one run for each n would only hide that bug
    if method.in_solution:
        return called.failure_kind is not None  # a wrong answer from LeetCode's class is final
    return True


def _prints_its_answer(method: Callee, called: Judgement, printed: Judgement) -> bool:
    """Whether to judge the whole program, now that calling its method has failed."""
    if printed.correct:
        return True
    if method.in_solution or printed.failure_kind is FailureKind.SILENT:
        return False
    if called.failure_kind is None:
        return False  # the method did give an answer
    if called.failure_kind in _NO_ANSWER or method.is_snake_case:
        return True  # it was never meant to be called by LeetCode
    return printed.fault is None


def _by_its_input(program: SourceFile, options: JudgeOptions) -> Judgement:
    """A program for an online judge may expect more than n. Given n alone, it can do anything."""
    given_n = Printer(program, options)
    judgement = _by_printing(given_n, options)
    if not judgement.fault:
        return judgement
    if given_n.reads_a_count_first():
        counted = _by_printing(Printer(program, options, COUNT_FIRST), options)
        return counted.noted(_OTHER_INPUTS[COUNT_FIRST])
    for stdin, note in _OTHER_INPUTS.items():  # with no such evidence, these count only if right
        printer = Printer(program, options, stdin)
        with suppress(Failure):
            if passes(printer.ask(judgement.n or options.sizes[0])[0], one_will_do=True):
                other = _by_printing(printer, options)
                if other.correct or (not other.fault and len(other.passed) > 2):
                    return other.noted(note)
    return judgement


def _by_printing(printer: Printer, options: JudgeOptions) -> Judgement:
    judgement = try_sizes(printer.ask, options, any_form=True)
    is_silent = not any(output.text.strip() for output in printer.outputs.values())
    if is_silent and judgement.failure_kind in (None, FailureKind.DECLINED):
        reason = (
            "Your program prints nothing, and it has no public solveNQueens or totalNQueens that "
            "takes just n. Add such a method, or a main program that reads n and prints the answer."
        )
        return Judgement(Failure(FailureKind.SILENT, reason), seconds=judgement.seconds)
    # A program with its own sizes may fail at one that it was never given.
    output = printer.outputs.get(judgement.n or 0) or printer.outputs.get(options.sizes[0])
    if judgement.verdict == "wrong" and judgement.has_run and printer.ignores_n():
        judgement = _for_its_own_n(judgement)
    judgement = with_output(judgement, output, printer.outputs)
    if printer.odd_status:
        return judgement.noted("Your program's exit status was ignored, but it should be 0.")
    return judgement


def _for_its_own_n(judgement: Judgement) -> Judgement:
    """A program with a fixed n doesn't fail for the n that we gave it, which it never saw."""
    fault = judgement.fault
    if isinstance(fault, Attempt):
        if fault.report.boards:
            return judgement  # the boards show their n
        total = fault.report.stated_total
        gave = (
            f"Your program printed the total {total:,}" if total else "Your program found nothing"
        )
        fault = Failure(FailureKind.IGNORES_N, f"{gave}, and the judge can't tell for which n.")
    unsized = Judgement(fault, answer=judgement.answer, seconds=judgement.seconds)
    return unsized.noted(
        "The judge found no code that reads n. Read n as input, to test each size."
    )
