"""Run a whole program or a command once for each n, and read what it prints as Check would."""

import re
import shutil
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from nqueens.checking import traces
from nqueens.checking.reading import read_text
from nqueens.checking.reading.model import Arrangement, Form, NeedsSize, NoBoards, Reading
from nqueens.checking.verdicts import Question
from nqueens.errors import InputError
from nqueens.judging.explaining import OUT_OF_INPUT
from nqueens.judging.helpers import read_source
from nqueens.judging.model import (
    FIRST_REAL_SIZE,
    RUNAWAY,
    WITHOUT_SOLUTIONS,
    Attempt,
    Failure,
    FailureKind,
    JudgeOptions,
    Output,
)
from nqueens.judging.process import Process, as_text, too_long
from nqueens.judging.source_file import SourceFile
from nqueens.language import quoted

# What a program may expect on stdin.
N_ALONE, ZERO_LAST, COUNT_FIRST = "{n}\n", "{n}\n0\n", "1\n{n}\n"

_NOT_RUNNABLE = 126, 127  # from sh
_USUAL_STATUSES = range(256)  # beyond them, Windows is reporting a crash
_MOST_QUESTIONS = 8
# Every usual way to get at stdin or at the arguments, in any of the languages.
_READS = re.compile(
    r"input|stdin|argv|argparse|click|typer|fire|open\(0|readline|readFile|prompt"
    r"|scanf|\bcin\b|get[cs]|System\.(in|console)|\bIO\.|parseInt|valueOf|args\[\d"
)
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
            if n and len(left_out) >= n >= FIRST_REAL_SIZE:
                raise questions[0] from None  # they may be its answer, in a form that is new to us
            raise
        except Question as question:
            if len(left_out) > _MOST_QUESTIONS * len(question.lines):
                raise
            left_out += question.lines
            questions.append(question)


class _Ending(NamedTuple):
    """How a run ended."""

    status: int
    stderr: str

    @property
    def is_out_of_input(self) -> bool:
        """It may ask for another n after its answer, or wait for a key."""
        return bool(OUT_OF_INPUT.search(self.stderr))

    @property
    def says_no_solution(self) -> bool:
        """As `sys.exit("No solution")` does."""
        return self.status == 1 and bool(re.fullmatch(r"(?i)no \w+.*", self.stderr.strip()))

    @property
    def is_crash(self) -> bool:
        """A status alone is no crash, because `void main` exits with any status."""
        if self.status == 0 or self.is_out_of_input or self.says_no_solution:
            return False
        return bool(self.stderr) or self.status not in _USUAL_STATUSES


class Printer:
    """Runs a file or a shell command, with `stdin` as its input."""

    def __init__(
        self, program: SourceFile | str, options: JudgeOptions, stdin: str = N_ALONE
    ) -> None:
        self.odd_status = False  # whether it has exited non-zero though all was well
        self.outputs: dict[int, Output] = {}
        self._program, self._options, self._stdin = program, options, stdin
        self._strays: set[str] = set()
        self._own_sizes: list[int] = []  # those that it answers instead of the n that it is given
        self._no_input: str | None = None  # what it prints when it gets no n, once that is needed

    def ask(self, n: int) -> list[Attempt]:
        """Its answer for n, or else for the sizes that are fixed in its source."""
        process = self._start(n, self._stdin.format(n=n))
        try:
            with process:
                process.wait(lambda: process.overflowed)
            return self._answer(process, n)
        except Failure as failure:
            if failure.kind is FailureKind.CRASH or failure.kind in RUNAWAY:
                self.outputs[n] = Output(as_text(process.stdout), is_whole=False)
            raise self._explained(failure, process, n) from None

    def ignores_n(self) -> bool:
        """Whether a file has no code to read n, and its output doesn't say which n it is for."""
        if not isinstance(self._program, SourceFile) or self._own_sizes:
            return False
        copy = self._program.copy
        return not any(_READS.search(read_source(file)) for file in [copy.file, *copy.helpers])

    def reads_a_count_first(self) -> bool:
        """Whether it reads two more numbers after a 2, but only one after a 1."""
        twice = self._printed(4, "2\n4\n4\n")
        if not twice or twice == self._printed(4, "2\n4\n1\n"):
            return False
        return self._printed(4, "1\n4\n4\n") == self._printed(4, "1\n4\n1\n")

    def _start(self, n: int | None, stdin: str) -> Process:
        if isinstance(self._program, SourceFile):
            process = self._program.start_whole(n)
        else:
            process = Process([self._program.replace("{n}", str(n))], self._options)
            if "{n}" in self._program:
                stdin = ""
        process.send(stdin.encode(), close=True)
        return process

    def _printed(self, n: int | None, stdin: str) -> str:
        """For an experiment, in which a run that goes past a limit tells nothing."""
        try:
            with self._start(n, stdin) as process:
                process.wait(lambda: process.overflowed)
        except Failure:
            return ""
        return "" if process.overflowed else _without_trace(as_text(process.stdout))

    def _answer(self, process: Process, n: int) -> list[Attempt]:
        if process.overflowed:
            raise too_long()
        self.outputs[n] = Output(as_text(process.stdout), is_whole=True)
        output = _without_trace(self.outputs[n].text)
        ending = _Ending(process.status or 0, process.stderr)
        if ending.is_crash:
            raise process.crash()
        if ending.says_no_solution:
            output += f"\n{ending.stderr}"

        try:
            attempts = self._read_past_prompt(self._without_known_strays(output, n), n)
        except NoBoards:
            if ending.is_out_of_input and n not in WITHOUT_SOLUTIONS:
                raise process.crash() from None
            if self._declines(output, n, ending.status):
                raise _declined(output, n) from None
            attempts = [Attempt.of(Reading(n, [], is_list=True))]
        except InputError as refusal:
            reason = f"The judge can't read what your program prints for n={n}. {refusal}"
            raise Failure(FailureKind.UNREADABLE, reason, output) from None

        if ending.status and not output.strip() and not attempts[0].correct:
            raise process.crash()
        if ending.status and not ending.is_out_of_input and n >= FIRST_REAL_SIZE:
            self.odd_status = True
        self._strays.update(attempt.stray for attempt in attempts if attempt.stray)
        return attempts

    def _without_known_strays(self, output: str, n: int) -> str:
        """A stray line would pass for the total where there are no boards, as for n=2."""
        if n >= FIRST_REAL_SIZE:
            return output
        return "\n".join(line for line in output.split("\n") if line.strip() not in self._strays)

    def _declines(self, words: str, n: int, status: int) -> bool:
        """Whether output that has only words refuses this n, rather than finding no solution."""
        if n == 1:
            return True
        if n in WITHOUT_SOLUTIONS:
            return status != 0 and bool(_DECLINES.search(words))
        if _DECLINES.search(words):
            return True
        says_what_it_said_for_3 = 3 in self.outputs and words == _without_trace(
            self.outputs[3].text
        )
        return status != 0 and not says_what_it_said_for_3

    def _read_past_prompt(self, output: str, n: int) -> list[Attempt]:
        """Nobody presses Enter after a prompt here, so it may run into the first row."""
        try:
            attempts = self._read(output, n)
        except InputError:
            if past_prompt := self._read_with_prompt_apart(output, n):
                return past_prompt
            raise
        if attempts[0].correct and not attempts[0].stray:
            return attempts
        return max(attempts, self._read_with_prompt_apart(output, n), key=_worth)

    def _read_with_prompt_apart(self, output: str, n: int) -> list[Attempt]:
        """The prompt is what it also prints when it is given no n."""
        if n in WITHOUT_SOLUTIONS or (isinstance(self._program, str) and "{n}" in self._program):
            return []
        if self._no_input is None:
            self._no_input = self._printed(None, "")
        prompt = _shared_start(self._no_input, output)
        if prompt in ("", output):
            return []
        with suppress(InputError, Failure):
            attempts = read(f"{prompt}\n{output.removeprefix(prompt)}", n)
            if attempts[0].report.boards:  # or else the cut went through an answer
                return attempts
        return []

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
        could_be_fixed = not self._own_sizes and max(sizes) >= FIRST_REAL_SIZE
        if n not in sizes and not could_be_fixed:
            raise Failure(
                FailureKind.WRONG_SIZE, f"Your program printed an answer for n={sizes[0]}."
            )
        self._own_sizes = sizes
        return attempts

    def _lone_zero(self) -> Attempt:
        """For n=1, "0" is the solution's column or a wrong total. What n=2 prints tells which."""
        if self._printed(2, self._stdin.format(n=2)).strip().isdigit():
            return Attempt.of_total(1, 0)
        return Attempt.of(Reading(1, [Arrangement.of(1, [(0, 0)])]))

    def _explained(self, failure: Failure, process: Process, n: int) -> Failure:
        """A program for n=4 and up may refuse less by any means: a message, an error or a loop."""
        error = re.match(r"\s*.*\b[1-4]\b.*", process.stderr)  # unlike "invalid syntax"
        refusal = _DECLINES.search(f"{as_text(process.stdout[:2000])}\n{error[0] if error else ''}")
        if refusal and n < FIRST_REAL_SIZE and failure.kind is not FailureKind.WRONG_SIZE:
            return _declined(refusal[0], n)
        if isinstance(program := self._program, SourceFile):
            return program.explained(failure, is_whole=True)
        if failure.kind is FailureKind.CRASH and _is_missing(program, process):
            return Failure(FailureKind.CANT_START, f"Can't start “{program}”: {process.stderr}")
        return failure


def _without_trace(output: str) -> str:
    return traces.take_out(output).rest_as_text


def _shared_start(text: str, other: str) -> str:
    for position, (mine, theirs) in enumerate(zip(text, other, strict=False)):
        if mine != theirs:
            return text[:position]
    return min(text, other, key=len)


def _worth(attempts: list[Attempt]) -> tuple[int, int]:
    """Of two readings, the better has more valid boards, and then no line left out."""
    if not attempts:
        return -1, 0
    return attempts[0].report.verdicts["valid"], not attempts[0].stray


def _is_missing(command: str, process: Process) -> bool:
    """Windows has no status for this. A shell names the word that it can't find, though."""
    word = re.split(r"""["']|\s""", command.lstrip(" \"'"))[0]
    is_named = re.search(rf"(?<!\w){re.escape(word)}['\":]", process.stderr.partition("\n")[0])
    return process.status in _NOT_RUNNABLE or bool(is_named and not shutil.which(word))


def _declined(output: str, n: int) -> Failure:
    last_line = output.strip().rpartition("\n")[2]
    said = quoted(last_line) if last_line else "nothing"
    return Failure(
        FailureKind.DECLINED, f"For n={n}, your program gives no answer. It prints {said}."
    )
