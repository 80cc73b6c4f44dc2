"""`nqueens judge`."""

import math
import re
import signal
import sys
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Literal, TypeAlias

import click
from tqdm import tqdm

from nqueens.cli.arguments import Parsed, VerdictCommand
from nqueens.cli.output import is_terminal, say, write
from nqueens.errors import InputError
from nqueens.judging import records, reports, rows, sandbox, submissions
from nqueens.judging.feedback import Feedback
from nqueens.judging.model import Failure, FailureKind, Judgement, JudgeOptions, Result, Submission
from nqueens.judging.programs import judge_submission
from nqueens.language import printable
from nqueens.settings import all_cores

_Form: TypeAlias = Literal["report", "rows", "json", "csv"]


def _seconds(context: click.Context, option: click.Parameter, seconds: float) -> float:
    if not 0 < seconds < math.inf:
        raise click.BadParameter("It must be a number of seconds above 0.")
    return seconds


def _sizes(text: str) -> range:
    span = re.fullmatch(r"([1-9])(?:-([1-9]))?", text.strip())
    if span and (sizes := range(int(span[1]), int(span[2] or span[1]) + 1)):
        return sizes
    raise InputError("It must be one size or a rising range, within 1 to 9, such as 4-9.")


@click.command(cls=VerdictCommand)
@click.argument(
    "paths", nargs=-1, metavar="[FILE|FOLDER|ZIP]...", type=click.Path(True, readable=False)
)
@click.option(
    "--run",
    "commands",
    multiple=True,
    metavar="COMMAND",
    help="A shell command that prints the answer for {n}. Without {n}, it gets n on stdin.",
)
@click.option(
    "--timeout",
    default=5.0,
    show_default=True,
    callback=_seconds,
    metavar="SECONDS",
    help="The time allowed for each n.",
)
@click.option(
    "--sizes",
    default="1-9",
    type=Parsed(_sizes),
    metavar="4-9",
    help="The sizes to try, of 1 to 9.",
)
@click.option("--one", is_flag=True, help="Accept any one solution, rather than all of them.")
@click.option("--all", "boards_only", is_flag=True, help="Require the boards, not only a total.")
@click.option(
    "--files",
    "patterns",
    multiple=True,
    metavar="PATTERN",
    help="In a class, judge only the files whose name matches, such as 'nqueens.*'.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each program.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a sheet, with a row for each program.")
@click.option(
    "--feedback",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    metavar="DIR",
    help="Write each program's full report there, in place of an earlier one.",
)
@click.option(
    "--unconfined",
    is_flag=True,
    help="Let programs use your files and your network. Use it only for code that you trust.",
)
def judge(
    paths: tuple[str, ...],
    commands: tuple[str, ...],
    timeout: float,
    sizes: range,
    one: bool,
    boards_only: bool,
    patterns: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
    feedback: Path | None,
    unconfined: bool,
) -> None:
    """Run programs for n=1 to 9, and say what is wrong with each.

    A FILE is a LeetCode solution or a whole program, in Python, Java, C++ or JavaScript, or a whole
    program in C. It runs in a scratch folder, and can't use your files or your network. A folder or
    a zip is a whole class, such as a download from Moodle, Canvas or Blackboard.

    The exit status is 0 if all are right, 2 if any is unjudged, and otherwise 1.
    """
    if not paths and not commands:
        raise click.UsageError("Give a file or a folder to judge, or a command with --run.")
    if not all(command.strip() for command in commands):
        raise click.UsageError("The command after --run is empty.")
    if as_json and as_csv:
        raise click.UsageError("Choose either --json or --csv.")
    if one and boards_only:
        raise click.UsageError("Choose either --one or --all.")

    with _signals_as_interrupts(), ExitStack() as stack:
        files, skipped = submissions.find(paths, patterns, feedback, stack)
        confined = bool(files) and not unconfined and _can_confine()
        options = JudgeOptions(timeout, sizes, one, boards_only, confined)
        tasks = files + [Submission(command, is_command=True) for command in commands]
        saved = Feedback(feedback) if feedback else None

        form: _Form = "report"
        if as_json or as_csv:
            form = "json" if as_json else "csv"
        elif len(tasks) > 1 or tasks[0].student:
            form = "rows"
        results = _judge_and_print(tasks, options, form, saved)

    remarks = [*map(str, skipped), *(saved.remarks if saved else [])]
    for remark in remarks:
        say(printable(remark), err=as_json or as_csv)
    if len(tasks) > 1:
        say("\n".join(rows.summary(results, feedback)), err=as_json or as_csv)
    sys.exit(_exit_status([result.judgement for result in results]))


def _judge_and_print(
    tasks: list[Submission], options: JudgeOptions, form: _Form, saved: Feedback | None
) -> list[Result]:
    width = max(rows.columns(reports.label(task)) for task in tasks)
    if form == "csv":
        write([records.CSV_HEADER])
    done = []
    with closing(_side_by_side(tasks, options)) as results:
        for result in results:
            report = reports.in_full(result, options)
            if saved:
                saved.save(result.submission, report)
            if form == "json":
                say(records.as_json(result))
            elif form == "csv":
                write([records.as_csv(result)])
            elif form == "rows":
                say(rows.row(result, width))
            elif tasks[0].is_command and result.judgement.failure_kind is FailureKind.CANT_START:
                raise InputError(reports.reason(result.judgement))
            else:
                say(report)
            done.append(result)
    return done


def _exit_status(judgements: list[Judgement]) -> int:
    if any(judgement.verdict == "unjudged" for judgement in judgements):
        return 2
    return 0 if all(judgement.correct for judgement in judgements) else 1


def _can_confine() -> bool:
    """If this system can't confine programs, go on only if the user agrees."""
    if version := sandbox.landlock_version():
        if actions := sandbox.left_open():
            kernel = f"This kernel has version {version} of Landlock"
            say(f"{kernel}, so a program can still: {'; '.join(actions)}.", err=True)
        return True
    danger = (
        "This system can't confine a program, because that needs Linux with Landlock. "
        "A program could read, change or delete your files, and use your network."
    )
    can_ask = is_terminal(sys.stdin) and is_terminal(sys.stderr)
    if can_ask and click.confirm(f"{danger}\nRun the code anyway?", err=True):
        return False
    advice = "If you trust the code, pass --unconfined."
    raise InputError(f"Nothing was run. {advice}" if can_ask else f"{danger} {advice}")


def _side_by_side(tasks: list[Submission], options: JudgeOptions) -> Generator[Result]:
    """The results in order, with a progress bar. However this ends, the programs end too."""
    bar = tqdm(
        desc="Judging",
        total=len(tasks),
        disable=len(tasks) == 1 or not is_terminal(sys.stderr),
        leave=False,
        bar_format="{l_bar}{bar}| {n} of {total}",
    )
    pool = ThreadPoolExecutor(all_cores())
    with bar:
        try:
            futures = [pool.submit(_judged, task, options) for task in tasks]
            for future in futures:
                while not wait([future], timeout=0.1).done:
                    bar.update(sum(one.done() for one in futures) - bar.n)
                with bar.external_write_mode():
                    yield future.result()
        finally:
            options.cancelled.set()
            pool.shutdown(cancel_futures=True)


def _judged(task: Submission, options: JudgeOptions) -> Result:
    """Whatever one program does to us, the others are still judged."""
    try:
        return judge_submission(task, options)
    except Exception as error:
        reason = f"The judge itself failed, with {error!r}. Run the program, and use nqueens check."
        return Result(task, Judgement(Failure(FailureKind.UNSUPPORTED, reason)))


@contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    """A closed terminal or a `kill` would otherwise end us before we could clean up."""
    with ExitStack() as restore:
        for number in signal.Signals:
            fatal = number.name in ("SIGTERM", "SIGHUP", "SIGQUIT")
            if fatal and signal.getsignal(number) is signal.SIG_DFL:
                restore.callback(signal.signal, number, signal.SIG_DFL)
                signal.signal(number, signal.default_int_handler)
        yield
