"""Build and start a copy of a program, and explain its errors by the lines of the original."""

import os
import re
import shlex
import shutil
import site
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from nqueens.judging import languages, submissions
from nqueens.judging.model import RUNAWAY, Failure, FailureKind, JudgeOptions
from nqueens.judging.process import Process, files_too_large, out_of_memory
from nqueens.judging.sandbox import Sandbox, find_tool
from nqueens.judging.submissions import Submission

_BUILD_SECONDS = 60
_DRIVERS = Path(__file__).with_name("drivers")
_PLACE = re.compile(rf'\b{languages.STEM}\.\w+(?::|", line )(\d+)')
_ERROR = re.compile(
    r"(?:\berror: (?!ld r|linker)|(?=undefined ref))(.*)"
    r"|^(?:[\w.]*\.)?(\w*(?:Error|Exception|Exit)\b.*)",
    re.MULTILINE,
)
_FRAMES = re.compile(r"^(\s(?! what)|Current thread|Thread 0x).*\n?", re.MULTILINE)  # mostly ours
_SANITIZER_REPORT = re.compile(r"(AddressSanitizer:DEADLYSIGNAL|={60})(?s:.*)")
_ABSENT = re.compile(
    r"^ModuleNotFoundError|relative import|Cannot find (module|package)|package \S+ does not exist"
    r"|\.h\w*: No such file|file not found|ReferenceError: (document|window|prompt|readline) is"
    r"|undefined reference|HeadlessException|TclError"
)
_OUT_OF_MEMORY = re.compile(
    r"MemoryError|bad_alloc|heap out of memory|Sanitizer: (out-of-memory|allocation-size-too-big)"
)
_FILE_TOO_LARGE = re.compile(r"File too large|EFBIG|SIGXFSZ")
_DENIED = re.compile(r"Permission denied|EACCES|AccessDenied|not permitted|name resolution")
_OUT_OF_BOUNDS = re.compile(
    r"Sanitizer: [\w-]*buffer-(over|under)flow|runtime error: index"
    r"|Assertion '_\w+ <=? .*(size|_Nm)"
)
_SANITIZER_ERRORS = {
    "SEGV": "It used an address that isn't its own (SIGSEGV). Check its indexes and pointers.",
    "stack-overflow": "It ran out of stack. Look for a recursion that never ends.",
    "heap-use-after-free": "It used memory that it had already freed.",
    "FPE": "It divided by zero.",
}
OUT_OF_INPUT = re.compile(r"EOFError|NoSuchElementException(?s:.*)Scanner")
_USAGE = re.compile(r"usage: ", re.IGNORECASE)
_NEWER_JAVA = re.compile(r"class, interface,.* expected|preview feature")
_PYTHON_2 = re.compile(
    r"(?m)^\s*(print\s+[\w'\"]|except.*, \w+:)|\b(raw_input|xrange|has_key|iteritems)\("
    r"|Solution\(object\)"
)
_PYTHON_2_ERROR = re.compile(
    r"Missing parentheses|multiple exception types|TabError|\bfloat\b"
    r"|'(raw_input|xrange|has_key|iteritems|maxint|range|map|filter|zip)'"
)


# Whether a command succeeds is asked once for each run of the judge, not once for each program.
_probes: dict[tuple[bool, tuple[str, ...]], bool] = {}


class SanitizerError(Exception):
    """The sanitizer can't be built in, or can't start. That is never the program's fault."""


class SourceFile:
    """A copy of the program and its helpers, in the folder `work` within `scratch`."""

    def __init__(self, submission: Submission, scratch: Path, options: JudgeOptions) -> None:
        self.path, self.scratch, self._options = submission.path, scratch, options
        self._work = scratch / "work"
        self._starting: Path | None = None  # native code deletes this file as it starts
        try:
            self._copy(submission)
        except OSError as error:
            reason = f"It can't be opened: {error.strerror}."
            raise Failure(FailureKind.CANT_START, reason) from None
        self.is_sanitized = self.language.is_native
        class_folder = submission.class_folder or self.path.parent
        self._sandbox = Sandbox(scratch, self._work, class_folder, confined=options.confined)
        self._sandbox.let_read([_DRIVERS])
        if self.language is languages.PYTHON:
            python = sys.prefix, sys.base_prefix, site.getusersitepackages()
            self._sandbox.let_read(map(Path, python))

    def _copy(self, submission: Submission) -> None:
        self.source = languages.submitted_part(submissions.read_source(self.path))
        if "\0" in self.source:
            reason = "It isn't text. Hand in an archive as a zip, or save the source as UTF-8 text."
            raise Failure(FailureKind.UNSUPPORTED, reason)
        if not (language := languages.named_by(self.path) or languages.shown_by(self.source)):
            raise _other_language(self.path)
        self.language = language
        is_only_method = language.is_program(self.source) and not language.has_main(self.source)
        if language.name == "C" and is_only_method:
            reason = "It is a LeetCode method in C, which the judge can't call. Give it a main."
            raise Failure(FailureKind.UNSUPPORTED, reason)
        helpers = submissions.helpers_of(submission, self.source, language)
        self._withheld = helpers.withheld
        self._helpers = []
        for file in helpers.files:
            copy = self._work / file.relative_to(helpers.folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            if languages.named_by(file):
                copy.write_text(languages.without_coding(submissions.read_source(file)), "utf-8")
                self._helpers.append(copy)
            else:
                shutil.copyfile(file, copy)
        # The compiler must be told about the helpers that nothing includes.
        self._compiled_helpers = [
            one for one in self._helpers if one.suffix[1:2] != "h" and one.name not in self.source
        ]
        name, text = language.prepare(self.source)
        self._file = self._work / self.path.relative_to(helpers.folder).with_name(name)
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.write_text(text, "utf-8")
        shutil.copytree(self._work, self.scratch / "original")
        (self.scratch / "classes").mkdir()

    @property
    def looks_like_python_2(self) -> bool:
        return self.language is languages.PYTHON and bool(_PYTHON_2.search(self.source))

    def build(self) -> None:
        """If no way of building works, the error is the last way's."""
        errors = None
        for build in self.language.builds:
            if "{helpers}" in build and not self._compiled_helpers:
                continue
            command = self._command(build)
            if self.language.is_native:
                command += self._native_options(self._tool(build.split()[0]))
            with Process(command, self._options, self._sandbox, LANGUAGE="en") as run:
                try:
                    run.wait(seconds=_BUILD_SECONDS)
                except Failure:
                    reason = "Its build took too much time or memory. Build it, and use --run."
                    raise Failure(FailureKind.UNSUPPORTED, reason) from None
            if not run.status:
                return
            errors = run.stderr
            if any(file.name in errors for file in (self._file, *self._helpers)):
                continue
            if self.is_sanitized:
                raise SanitizerError
            reason = "Its build failed, but not in this file. Check that it compiles by itself."
            raise Failure(FailureKind.UNSUPPORTED, reason, errors)
        if errors:
            raise Failure(FailureKind.BUILD, "It doesn't compile.", errors)

    def _native_options(self, compiler: list[str]) -> list[str]:
        nothing = "-Werror", "-fsyntax-only", "-xc", os.devnull
        known = [
            one for one in languages.OPTIONS_IF_KNOWN if self._succeeds(*compiler, one, *nothing)
        ]
        return known + (languages.SANITIZER.split() if self.is_sanitized else [])

    def start_driver(self, replies: str) -> Process:
        return self._start(self.language.run, JUDGE_REPLIES=replies)

    def start_whole(self, n: int) -> Process:
        """Each run gets a fresh folder, without the files that the last run made or deleted."""
        shutil.rmtree(self._work, ignore_errors=True)
        shutil.copytree(self.scratch / "original", self._work, symlinks=True, dirs_exist_ok=True)
        return self._start(f"{self.language.run_whole or self.language.run} {n}")

    def explained(self, failure: Failure, *, is_whole: bool = False) -> Failure:
        """With the user's own line, and the error picked out of what was said."""
        if failure.kind not in (FailureKind.BUILD, FailureKind.CRASH, *RUNAWAY):
            return failure
        if self.is_sanitized and self._starting and self._starting.exists():
            raise SanitizerError
        said, lines = failure.quote, self.source.rstrip().split("\n")
        errors = list(_ERROR.finditer(said))
        error = (errors[-1][1] or errors[-1][2] or "") if errors else ""
        words = _FRAMES.sub("", _SANITIZER_REPORT.sub("", said))
        failure = replace(failure, quote="" if error else self._as_theirs(words))
        if place := _PLACE.search(said):
            failure.line = min(int(place[1]), len(lines))
            if failure.kind is FailureKind.BUILD and int(place[1]) > len(lines):  # in what we added
                error = "it ends too soon. Is a } or a ; missing?"
            failure.code = lines[failure.line - 1].strip()
        if failure.kind in RUNAWAY:
            return replace(failure, quote="")
        if _OUT_OF_MEMORY.search(said):
            return replace(out_of_memory(), line=failure.line, code=failure.code)
        if _FILE_TOO_LARGE.search(error + failure.reason):
            return replace(files_too_large(), line=failure.line, code=failure.code)
        if self.language.is_native and _OUT_OF_BOUNDS.search(said):
            reason = (
                "It reads or writes out of bounds. Check that no index is negative or too large."
            )
            return replace(failure, kind=FailureKind.BOUNDS, reason=reason, quote="")
        if self.is_sanitized and (found := _sanitizer_finding(said)):
            return replace(failure, reason=found, quote="")
        if remedy := self._remedy(failure, error, said if is_whole else ""):
            return replace(failure, kind=FailureKind.UNSUPPORTED, reason=remedy)
        if re.match(r"(Syntax|Indentation|Tab)Error", error):
            if not languages.named_by(self.path):
                return _other_language(self.path)
            reason = f"{self.language.name} can't read it. {error}"
            return replace(failure, kind=FailureKind.SYNTAX, reason=reason)
        if error:
            lead = "It doesn't compile:" if failure.kind is FailureKind.BUILD else "It crashed."
            failure.reason = f"{lead} {self._as_theirs(error)}"
        if self._options.confined and _DENIED.search(said):
            failure.reason += " (A judged program can use only its own folder, and no network.)"
        return failure

    def _remedy(self, failure: Failure, error: str, trace: str) -> str | None:
        """If the error needn't be the program's fault."""
        if self.looks_like_python_2 and _PYTHON_2_ERROR.search(error):
            return f"It is Python 2 ({error}). Convert it to Python 3, or use --run with python2."
        if failure.kind is FailureKind.BUILD or _ABSENT.search(error):
            for file in self._withheld:
                if file.stem in error + failure.code:
                    return (
                        f"It uses {file.name}, which counts as someone else's program. If the two "
                        "files belong together, put them in a folder of their own."
                    )
        if _NEWER_JAVA.search(error) and re.search(r"(?m)^void main\(\)", self.source):
            return "It has a main method outside any class, which needs Java 25 or later."
        if _ABSENT.search(error):
            error = self._as_theirs(error)
            return f"It needs something that isn't here ({error}). Provide or remove that."
        if OUT_OF_INPUT.search(trace):
            return "It asks for more input than n. Use --run with a command that gives it all."
        if _USAGE.match(trace):
            return "It takes its own options. Use --run with a command that gives it n."
        return None

    def _as_theirs(self, text: str) -> str:
        return text.replace(str(self._file), self.path.name).replace(f"{self._work}{os.sep}", "")

    def _start(self, template: str, **variables: str) -> Process:
        if self.is_sanitized:
            handle, variables["JUDGE_STARTING"] = tempfile.mkstemp(dir=self.scratch)
            os.close(handle)
            self._starting = Path(variables["JUDGE_STARTING"])
        return Process(self._command(template), self._options, self._sandbox, **variables)

    def _command(self, template: str) -> list[str]:
        values: dict[str, list[Path]] = {
            "python": [Path(sys.executable)],
            "file": [self._file],
            "helpers": self._compiled_helpers,
            "executable": [self.scratch / "program.exe"],
            "classes": [self.scratch / "classes"],
            "drivers": [_DRIVERS],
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


def _sanitizer_finding(report: str) -> str | None:
    kind = re.search(r"ERROR: AddressSanitizer: ([\w-]+)", report)
    if not kind or kind[1] == "ABRT":  # an uncaught exception or a failed assert speaks for itself
        return None
    return _SANITIZER_ERRORS.get(kind[1], f"It crashed, and AddressSanitizer reports “{kind[1]}”.")


def _other_language(path: Path) -> Failure:
    if path.suffix.lower() == ".ipynb":
        return Failure(FailureKind.UNSUPPORTED, "It is a notebook. Export it as a .py file.")
    known = ", ".join(language.extensions.split()[0] for language in languages.LANGUAGES)
    reason = f"Its name ends in none of {known}. If it is a program, rename it or use --run."
    return Failure(FailureKind.UNSUPPORTED, reason)
