"""Run a whole program or a command once for each n, and read what it prints as Check would."""

import re
import shutil
from contextlib import suppress
from dataclasses import replace

from nqueens.checking.reading import read_text
from nqueens.checking.reading.accounting import Question
from nqueens.checking.reading.model import Arrangement, Form, NeedsSize, NoBoards, Reading
from nqueens.errors import InputError
from nqueens.judging.model import Attempt, Failure, FailureKind, JudgeOptions
from nqueens.judging.process import Process, as_text, too_long
from nqueens.judging.source_file import OUT_OF_INPUT, SourceFile
from nqueens.language import quoted

_NOT_RUNNABLE = 126, 127  # from sh
_LARGEST_STATUS = 255  # beyond it, Windows is reporting a crash
_MOST_QUESTIONS = 8
# How a program says that it won't take this n. A prompt, which ends in : or ?, is no refusal.
_DECLINES = re.compile(
    r"(?im)^.*(must|should|invalid|at least|or more|greater|larger|between|too (small|large|big)"
    r"|minimum|maximum|range\b(?<!of range)|必须|至少|大于|小于|范围).*(?<![:?： ]) *$"
)


def read(output: str, n: int | None) -> list[Attempt]:
    """The answer for each size. With no button to press, we leave out any line in doubt."""
    left_out: list[int] = []
    questions: list[Question] = []
    while True:
        try:
            # Even one board stands for the whole answer, and its form is the program's own affair.
            parts = read_text(output, n, ignore=left_out).parts
            readings = [replace(x, is_list=True, wrong_type=False, form=Form()) for x in parts]
            stray = questions[0].text if questions else ""
            return [Attempt.of(reading, stray=stray) for reading in readings]
        except NoBoards:
            if len(left_out) >= (n or 0) > 3:  # they may be its answer, in a form that is new to us
                raise questions[0] from None
            raise
        except Question as question:
            if len(left_out) > _MOST_QUESTIONS * len(question.lines):
                raise
            left_out += question.lines
            questions.append(question)


class Printer:
    """Runs a file or a shell command. `stdin` is its input, with `%d` in place of n."""

    def __init__(
        self, program: SourceFile | str, options: JudgeOptions, stdin: bytes = b"%d\n"
    ) -> None:
        self.odd_status = False  # whether it has exited non-zero though all was well
        self.outputs: dict[int, str] = {}
        self._program, self._options, self._stdin = program, options, stdin
        self._strays: set[str] = set()
        self._own_sizes: list[int] = []  # those that it answers instead of the n that it is given

    def ask(self, n: int) -> list[Attempt]:
        """Its answer for n, or else for the sizes that are fixed in its source."""
        process = self._start(n)
        try:
            with process:
                process.wait(lambda: process.overflowed)
            return self._answer(process, n)
        except Failure as failure:
            raise self._explained(failure, process, n) from None

    def _start(self, n: int) -> Process:
        if isinstance(self._program, SourceFile):
            process, reads_n = self._program.start_whole(n), True
        else:
            process = Process([self._program.replace("{n}", str(n))], self._options)
            reads_n = "{n}" not in self._program
        process.send(self._stdin % n if reads_n else b"", close=True)
        return process

    def _answer(self, process: Process, n: int) -> list[Attempt]:
        output, status = as_text(process.stdout), process.status or 0
        self.outputs[n] = output.strip()
        if process.overflowed:
            raise too_long()
        # It may ask for another n after its answer, or wait for a key.
        is_out_of_input = bool(OUT_OF_INPUT.search(process.stderr))
        if status == 1 and re.fullmatch(r"(?i)no \w+.*", process.stderr.strip()):
            output += f"\n{process.stderr}"  # as from sys.exit("No solution")
        elif (
            status and not is_out_of_input and (process.stderr or not 0 < status <= _LARGEST_STATUS)
        ):
            raise process.crash()
        # A stray line would pass for the total where there are no boards, as for n=2.
        kept = [line for line in output.split("\n") if n > 3 or line.strip() not in self._strays]
        try:
            attempts = self._read("\n".join(kept), n)
        except NoBoards:
            if is_out_of_input and n not in (2, 3):
                raise process.crash() from None
            is_refusal = _DECLINES.search(output) and (status or n not in (2, 3))
            finds_none = self.outputs[n] == self.outputs.get(3)  # `void main` exits with any status
            if is_refusal or n == 1 or (status and n > 3 and not finds_none):
                raise _declined(output, n) from None
            attempts = [Attempt.of(Reading(n, [], is_list=True))]
        except InputError as refusal:
            reason = f"Check can't read what it prints for n={n}. {refusal}"
            raise Failure(FailureKind.UNREADABLE, reason, output) from None
        if status and not output.strip() and not attempts[0].correct:
            raise process.crash()
        self._strays.update(attempt.stray for attempt in attempts if attempt.stray)
        self.odd_status |= bool(status) and not is_out_of_input and n > 3
        return attempts

    def _read(self, output: str, n: int) -> list[Attempt]:
        if n == 1 and output.strip() == "0":
            return [self._lone_zero()]
        if self._own_sizes:
            with suppress(InputError):
                attempts = read(output, None)
                if [one.n for one in attempts] == self._own_sizes:
                    return attempts
        try:
            return read(output, n)
        except NeedsSize:
            attempts = read(output, None)
        sizes = [one.n for one in attempts]
        if n not in sizes and (self._own_sizes or max(sizes) < 4):  # so they aren't fixed
            raise Failure(FailureKind.WRONG_SIZE, f"It prints an answer for n={sizes[0]}.", output)
        self._own_sizes = sizes
        return attempts

    def _lone_zero(self) -> Attempt:
        """For n=1, "0" is the solution's column or a wrong total. What n=2 prints tells which."""
        with self._start(2) as process, suppress(Failure):  # it will be reported in its turn
            process.wait(lambda: process.overflowed)
        if process.stdout.strip().isdigit():
            return Attempt.of(Reading(1, [], stated_total=0, only_total=True))
        return Attempt.of(Reading(1, [Arrangement.of(1, [(0, 0)])]))

    def _explained(self, failure: Failure, process: Process, n: int) -> Failure:
        """A program for n=4 and up may refuse less by any means: a message, an error or a loop."""
        error = re.match(r"\s*.*\b[1-4]\b.*", process.stderr)  # unlike "invalid syntax"
        refusal = _DECLINES.search(f"{as_text(process.stdout[:2000])}\n{error[0] if error else ''}")
        if refusal and n < 4 and failure.kind is not FailureKind.WRONG_SIZE:
            return _declined(refusal[0], n)
        if isinstance(program := self._program, SourceFile):
            return program.explained(failure, is_whole=True)
        if failure.kind is FailureKind.CRASH and _is_missing(program, process):
            return Failure(FailureKind.CANT_START, f"Can't start “{program}”: {process.stderr}")
        return failure


def _is_missing(command: str, process: Process) -> bool:
    """Windows has no status for this. A shell names the word that it can't find, though."""
    word = re.split(r"""["']|\s""", command.lstrip(" \"'"))[0]
    is_named = re.search(rf"(?<!\w){re.escape(word)}['\":]", process.stderr.partition("\n")[0])
    return process.status in _NOT_RUNNABLE or bool(is_named and not shutil.which(word))


def _declined(output: str, n: int) -> Failure:
    said = quoted(output.strip().rpartition("\n")[2])
    return Failure(FailureKind.DECLINED, f"For n={n}, it gives no answer, and prints {said}.")
