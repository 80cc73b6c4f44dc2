"""`nqueens judge`."""

import math
import re
import signal
import sys
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import click
from tqdm import tqdm

from nqueens.cli.arguments import Parsed, VerdictCommand
from nqueens.cli.output import is_terminal, say, write
from nqueens.errors import InputError
from nqueens.judging import reports, sandbox, submissions
from nqueens.judging.model import Failure, FailureKind, Judgement, JudgeOptions
from nqueens.judging.programs import judge_command, judge_file
from nqueens.judging.submissions import Submission
from nqueens.language import printable
from nqueens.settings import all_cores

_LONGEST_NAME = 200  # bytes, of the 255 that file systems allow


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
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each program.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a sheet, with a row for each program.")
@click.option(
    "--feedback",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    metavar="DIR",
    help="Write each program's full report to a new file there.",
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
    as_json: bool,
    as_csv: bool,
    feedback: Path | None,
    unconfined: bool,
) -> None:
    """Run programs for n=1 to 9, and say what is wrong with each.

    A FILE is a LeetCode solution or a whole program, in Python, Java, C++ or JavaScript, or a whole
    program in C. It runs in a scratch folder, and can't use your files or your network. A folder or
    a zip, such as a download from Moodle or Canvas, is a whole class.

    The exit status is 0 if all are right, 2 if any is unjudged, and otherwise 1.
    """
    if not paths and not commands:
        raise click.UsageError("Give a file or a folder to judge, or a command with --run.")
    if not all(command.strip() for command in commands):
        raise click.UsageError("The command after --run is empty.")
    if as_json and as_csv:
        raise click.UsageError("Choose either --json or --csv.")
    stack = click.get_current_context().with_resource(ExitStack())
    files = submissions.find(paths, stack, leaving_out=feedback)
    confined = bool(files) and not unconfined and _can_confine()
    options = JudgeOptions(timeout, sizes, one, confined)
    tasks = files + [Submission(command, is_command=True) for command in commands]
    as_rows = len(tasks) > 1 or [file.name for file in files] != list(paths)
    width = max(reports.columns(reports.label(task.name, task.student)) for task in tasks)
    if feedback:
        with _writing_reports(feedback):
            feedback.mkdir(parents=True, exist_ok=True)
    if as_csv:
        write([reports.CSV_HEADER])

    done = []
    for judgement in stack.enter_context(closing(_side_by_side(tasks, options))):
        report = "\n".join(reports.in_full(judgement, options))
        if feedback:
            _save_report(feedback, reports.label(judgement.program, judgement.student), report)
        if as_json:
            say(reports.as_json(judgement))
        elif as_csv:
            write([reports.as_csv(judgement)])
        elif as_rows:
            say(reports.row(judgement, width))
        elif commands and judgement.failure_kind is FailureKind.CANT_START:
            raise InputError(reports.reason(judgement))
        else:
            say(report)
        done.append(judgement)
    if len(tasks) > 1:
        say(reports.summary(done), err=as_json or as_csv)
    verdicts = {judgement.verdict for judgement in done}
    sys.exit(2 if "unjudged" in verdicts else 0 if verdicts == {"right"} else 1)


def _save_report(folder: Path, label: str, report: str) -> None:
    """It is named after the program, and numbered if that name is taken."""
    name = re.sub(r"[^\w.-]+", "_", label)
    while len(name.encode()) > _LONGEST_NAME:
        name = name[1:]
    name = name.lstrip("._-") or "program"
    with _writing_reports(folder):
        for number in count(1):
            path = folder / (f"{name}.txt" if number == 1 else f"{name}-{number}.txt")
            with suppress(FileExistsError), path.open("x", encoding="utf-8") as file:
                print(report, file=file)
                return


@contextmanager
def _writing_reports(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"Can't write reports in “{folder}”: {error.strerror}."
        raise InputError(printable(message)) from None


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


def _side_by_side(tasks: list[Submission], options: JudgeOptions) -> Generator[Judgement]:
    """The judgements in order, with a progress bar. However this ends, the programs end too."""
    bar = tqdm(
        desc="Judging",
        total=len(tasks),
        disable=len(tasks) == 1 or not is_terminal(sys.stderr),
        leave=False,
        bar_format="{l_bar}{bar}| {n} of {total}",
    )
    pool = ThreadPoolExecutor(all_cores())
    with bar, _signals_as_interrupts():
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


def _judged(task: Submission, options: JudgeOptions) -> Judgement:
    """Whatever one program does to us, the others are still judged."""
    try:
        if task.is_command:
            return judge_command(task.name, options)
        return replace(judge_file(task, options), student=task.student)
    except Exception as error:
        reason = f"Judging it failed, with {error!r}. Run it yourself, and use nqueens check."
        return Judgement(task.name, Failure(FailureKind.UNSUPPORTED, reason), student=task.student)


@contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    """A closed terminal or a `kill` would otherwise end us before we could end the programs."""
    with ExitStack() as restore:
        for number in signal.Signals:
            fatal = number.name in ("SIGTERM", "SIGHUP", "SIGQUIT")
            if fatal and signal.getsignal(number) is signal.SIG_DFL:
                restore.callback(signal.signal, number, signal.SIG_DFL)
                signal.signal(number, signal.default_int_handler)
        yield
