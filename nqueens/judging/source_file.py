"""Build and start the copy of a program, inside its sandbox."""

import os
import re
import shlex
import shutil
import site
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from nqueens.checking.recipes import PROVIDED
from nqueens.judging import explaining, languages
from nqueens.judging.copying import copy_into
from nqueens.judging.model import (
    RUNAWAY,
    CodeWarning,
    Failure,
    FailureKind,
    JudgeOptions,
    Submission,
)
from nqueens.judging.process import Process, as_text
from nqueens.judging.sandbox import Sandbox, find_tool

_BUILD_SECONDS = 60
_DRIVERS = Path(__file__).with_name("drivers")

# Whether a command succeeds is asked once for each run of the judge, not once for each program.
_probes: dict[tuple[bool, tuple[str, ...]], bool] = {}


class SanitizerError(Exception):
    """The sanitizer can't be built in, or can't start. That is never the program's fault."""


class SourceFile:
    """A copy of the program and its helpers, in the folder `work` within `scratch`."""

    def __init__(self, submission: Submission, scratch: Path, options: JudgeOptions) -> None:
        self.scratch, self._options = scratch, options
        self._work = scratch / "work"
        self._starting: Path | None = None  # native code deletes this file as it starts
        try:
            self.copy = copy_into(self._work, submission)
            shutil.copytree(self._work, scratch / "original")
            (scratch / "classes").mkdir()
        except OSError as error:
            reason = f"The file can't be opened: {error.strerror}."
            raise Failure(FailureKind.CANT_START, reason) from None
        self.language = self.copy.language
        self.is_sanitized = self.language.is_native
        class_folder = submission.class_folder or submission.path.parent
        self._sandbox = Sandbox(scratch, self._work, class_folder, confined=options.confined)
        self._sandbox.let_read([_DRIVERS, PROVIDED])
        if self.language is languages.PYTHON:
            python = sys.prefix, sys.base_prefix, site.getusersitepackages()
            self._sandbox.let_read(map(Path, python))

    def build(self) -> None:
        """If no way of building works, the error is the last way's."""
        errors = None
        for build in self.language.builds:
            if "{helpers}" in build and not self.copy.compiled_helpers:
                continue
            command = self._command(build)
            if self.language.is_native:
                command += self._native_options(self._tool(build.split()[0]))
            with Process(command, self._options, self._sandbox, LANGUAGE="en") as run:
                try:
                    run.wait(seconds=_BUILD_SECONDS)
                except Failure:
                    reason = "The compiler ran out of time or memory. Compile it, and use --run."
                    raise Failure(FailureKind.UNSUPPORTED, reason) from None
            if not run.status:
                return
            errors = run.stderr
            if any(file.name in errors for file in (self.copy.file, *self.copy.helpers)):
                continue
            if self.is_sanitized:
                raise SanitizerError
            reason = "The compiler failed, but not in this file. Check that it compiles by itself."
            raise Failure(FailureKind.UNSUPPORTED, reason, errors)
        if errors:
            raise Failure(FailureKind.BUILD, "Your program doesn't compile.", errors)

    def warnings(self) -> tuple[CodeWarning, ...]:
        """Found without running the program. If the tool fails, there are none."""
        if not self.language.lint:
            return ()
        self._renew_folder()
        command = self._command(self.language.lint)
        with (
            Process(command, self._options, self._sandbox, LANGUAGE="en") as run,
            suppress(Failure),
        ):
            run.wait(seconds=_BUILD_SECONDS)
        return explaining.warnings(f"{as_text(run.stdout)}\n{run.stderr}", self.copy)

    def _native_options(self, compiler: list[str]) -> list[str]:
        nothing = "-Werror", "-fsyntax-only", "-xc", os.devnull
        known = [
            one for one in languages.OPTIONS_IF_KNOWN if self._succeeds(*compiler, one, *nothing)
        ]
        return known + (languages.SANITIZER.split() if self.is_sanitized else [])

    def start_driver(self, replies: str) -> Process:
        return self._start(self.language.run, JUDGE_REPLIES=replies)

    def start_whole(self, n: int | None) -> Process:
        self._renew_folder()
        return self._start(f"{self.language.run_whole or self.language.run} {n or ''}")

    def _renew_folder(self) -> None:
        """Without the files that the last run made, and with those that it deleted."""
        shutil.rmtree(self._work, ignore_errors=True)
        shutil.copytree(self.scratch / "original", self._work, symlinks=True, dirs_exist_ok=True)

    def explained(self, failure: Failure, *, is_whole: bool = False) -> Failure:
        """With the user's own line, and the error picked out of what was said."""
        if failure.kind not in (FailureKind.BUILD, FailureKind.CRASH, *RUNAWAY):
            return failure
        if self.is_sanitized and self._starting and self._starting.exists():
            raise SanitizerError
        confined = self._options.confined
        return explaining.explained(failure, self.copy, is_whole=is_whole, confined=confined)

    def _start(self, template: str, **variables: str) -> Process:
        if self.is_sanitized:
            handle, variables["JUDGE_STARTING"] = tempfile.mkstemp(dir=self.scratch)
            os.close(handle)
            self._starting = Path(variables["JUDGE_STARTING"])
        return Process(self._command(template), self._options, self._sandbox, **variables)

    def _command(self, template: str) -> list[str]:
        values: dict[str, list[Path]] = {
            "python": [Path(sys.executable)],
            "file": [self.copy.file],
            "helpers": self.copy.compiled_helpers,
            "executable": [self.scratch / "program.exe"],
            "classes": [self.scratch / "classes"],
            "drivers": [_DRIVERS],
            "provided": [PROVIDED],
        }
        command = []
        for word in template.split():
            if blank := re.fullmatch(r"\{(\w+)\}(.*)", word):
                command += [f"{value}{blank[2]}" for value in values[blank[1]]]
            else:
                command += [word] if command else self._tool(word)
        return command

    def _tool(self, name: str) -> list[str]:
        """The command that starts a compiler or an interpreter, such as `ccache gcc` for `cc`."""
        chosen = os.environ.get(languages.OVERRIDES.get(name, ""), "")
        words = shlex.split(chosen, posix=os.name == "posix") or [name]
        if not find_tool(words[0]):
            reason = f"{self.language.name} needs “{words[0]}”. Install it, or add it to PATH."
            raise Failure(FailureKind.UNSUPPORTED, reason)
        command = [str(find_tool(word) or word) for word in words]
        for path in filter(Path.is_absolute, map(Path, command)):
            self._sandbox.let_run(path)
        # If one of these can't start, it would look as if the program had crashed.
        version = {"java": "-version", "node": "--version"}.get(name)
        if version and not self._succeeds(*command, version):
            reason = f"“{command[0]}” doesn't start. Put the tool's own bin folder first in PATH."
            raise Failure(FailureKind.UNSUPPORTED, reason)
        return command

    def _succeeds(self, *command: str) -> bool:
        key = self._options.confined, command
        if key not in _probes:
            with Process(list(command), self._options, self._sandbox) as run, suppress(Failure):
                run.wait(seconds=_BUILD_SECONDS)
            _probes[key] = run.status == 0
        return _probes[key]
