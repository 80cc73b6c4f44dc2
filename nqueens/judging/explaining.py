"""Turn what a compiler or a crashed program said into a sentence and a line of the original."""

import os
import re
from dataclasses import replace

from nqueens.judging import languages
from nqueens.judging.copying import Copy, other_language
from nqueens.judging.model import RUNAWAY, CodeWarning, Failure, FailureKind
from nqueens.judging.process import files_too_large, out_of_memory

OUT_OF_INPUT = re.compile(r"EOFError|NoSuchElementException(?s:.*)Scanner")

_PLACE = re.compile(rf'\b{languages.STEM}\.\w+(?::|", line )(\d+)')
_ERROR = re.compile(
    r"(?:\berror: (?!ld r|linker)|(?=undefined ref))(.*)"
    r"|^(?:[\w.]*\.)?(\w*(?:Error|Exception|Exit)\b.*)",
    re.MULTILINE,
)
_FRAMES = re.compile(r"^(\s(?! what)|Current thread|Thread 0x).*\n?", re.MULTILINE)  # mostly ours
_SANITIZER_REPORT = re.compile(r"(AddressSanitizer:DEADLYSIGNAL|={60})(?s:.*)")
_SANITIZER_FINDING = re.compile(r"ERROR: AddressSanitizer: ([\w-]+)")
_SANITIZER_REASONS = {
    "SEGV": "Your program used an invalid address (SIGSEGV). Check its indexes and pointers.",
    "stack-overflow": "Your program ran out of stack. Look for a recursion that never ends.",
    "heap-use-after-free": "Your program used memory that it had already freed.",
    "FPE": "Your program divided by zero.",
}
_OUT_OF_BOUNDS = re.compile(
    r"Sanitizer: [\w-]*buffer-(over|under)flow|runtime error: index"
    r"|Assertion '_\w+ <=? .*(size|_Nm)"
)
_OUT_OF_MEMORY = re.compile(
    r"MemoryError|bad_alloc|heap out of memory|Sanitizer: (out-of-memory|allocation-size-too-big)"
)
_FILE_TOO_LARGE = re.compile(r"File too large|EFBIG|SIGXFSZ")
_DENIED = re.compile(r"Permission denied|EACCES|AccessDenied|not permitted|name resolution")
_ABSENT = re.compile(
    r"^ModuleNotFoundError|relative import|Cannot find (module|package)|package \S+ does not exist"
    r"|\.h\w*: No such file|file not found|ReferenceError: (document|window|prompt|readline) is"
    r"|undefined reference|HeadlessException|TclError"
)
# From gcc, clang, javac or ruff, without the name of the rule, or advice to use `assert`.
_WARNING = re.compile(
    rf"(?m)\b{languages.STEM}\.\w+:(\d+):(?:\d+:)? (?:warning:|[A-Z]+\d+) (?:\[\S+\] )?"
    r"(.*?)(?: \[-[Wf]\S+\]| Otherwise, prepend .*)?$"
)
# No option turns off only these.
_ONLY_STYLE = re.compile(r"&&. within .\|\||ambiguous .else|dangling else|implicit decl")
_MOST_WARNINGS = 3
_SYNTAX_ERROR = re.compile(r"(Syntax|Indentation|Tab)Error")
_JAVA_SYMBOL = re.compile(r"(?m)^ +symbol: +(.*)")  # javac names it below "cannot find symbol"
_NEWER_JAVA = re.compile(r"class, interface,.* expected|preview feature")
_PYTHON_2_ERROR = re.compile(
    r"Missing parentheses|multiple exception types|TabError|\bfloat\b"
    r"|'(raw_input|xrange|has_key|iteritems|maxint|range|map|filter|zip)'"
)


def explained(failure: Failure, copy: Copy, *, is_whole: bool, confined: bool) -> Failure:
    """`failure.quote` has all that was said. The first explanation that fits it counts."""
    said = failure.quote
    located = _located(failure, copy)
    if failure.kind in RUNAWAY:
        return located
    error = _last_error(said, copy)

    if limit := _limit_that_was_hit(said, error + failure.reason):
        return replace(located, kind=limit.kind, reason=limit.reason)
    if copy.language.is_native and (finding := _sanitizer_s_finding(said)):
        return replace(located, kind=finding.kind, reason=finding.reason)

    if not error:
        located.quote = _as_theirs(_FRAMES.sub("", _SANITIZER_REPORT.sub("", said)), copy)
    remedy = _remedy(located, error, copy)
    if is_whole and not remedy:
        remedy = _remedy_for_its_input(said)
    if remedy:
        return replace(located, kind=FailureKind.UNSUPPORTED, reason=remedy)

    if _SYNTAX_ERROR.match(error):
        if not languages.named_by(copy.original):
            return other_language(copy.original)
        reason = f"{copy.language.name} can't read your program. {error}"
        return replace(located, kind=FailureKind.SYNTAX, reason=reason)
    located.reason = _reason(failure, error, copy)
    if confined and _DENIED.search(said):
        located.reason += " (A judged program can use only its own folder, and no network.)"
    return located


def warnings(said: str, copy: Copy) -> tuple[CodeWarning, ...]:
    """The first few that are about the student's own lines, at most one for each line."""
    found: dict[int, CodeWarning] = {}
    for number, message in _WARNING.findall(said):
        line = int(number)
        if line <= len(copy.lines) and not _ONLY_STYLE.search(message):
            found.setdefault(line, CodeWarning(line, message, copy.lines[line - 1].strip()))
    return tuple(sorted(found.values()))[:_MOST_WARNINGS]


def _located(failure: Failure, copy: Copy) -> Failure:
    """With the line of the original in place of the quote."""
    if not (line := _line_in(failure.quote)):
        return replace(failure, quote="")
    line = min(line, len(copy.lines))
    return replace(failure, quote="", line=line, code=copy.lines[line - 1].strip())


def _line_in(said: str) -> int:
    """0 if it names none of the program's lines."""
    place = _PLACE.search(said)
    return int(place[1]) if place else 0


def _last_error(said: str, copy: Copy) -> str:
    errors = _ERROR.findall(said)
    if not errors:
        return ""
    from_compiler, exception = errors[-1]
    return _as_theirs(from_compiler or exception, copy)


def _as_theirs(text: str, copy: Copy) -> str:
    return text.replace(str(copy.file), copy.original.name).replace(f"{copy.folder}{os.sep}", "")


def _limit_that_was_hit(said: str, error: str) -> Failure | None:
    if _OUT_OF_MEMORY.search(said):
        return out_of_memory()
    if _FILE_TOO_LARGE.search(error):
        return files_too_large()
    return None


def _sanitizer_s_finding(said: str) -> Failure | None:
    if _OUT_OF_BOUNDS.search(said):
        reason = "Your program used an index out of bounds: one that is negative or too large."
        return Failure(FailureKind.BOUNDS, reason)
    finding = _SANITIZER_FINDING.search(said)
    if not finding or finding[1] == "ABRT":  # an exception or a failed assert speaks for itself
        return None
    unknown = f"Your program crashed, and AddressSanitizer reports “{finding[1]}”."
    return Failure(FailureKind.CRASH, _SANITIZER_REASONS.get(finding[1], unknown))


def _remedy(failure: Failure, error: str, copy: Copy) -> str | None:
    """What to do, if the error needn't be the program's fault."""
    if copy.looks_like_python_2 and _PYTHON_2_ERROR.search(error):
        return f"Your program is Python 2 ({error}). Convert it to Python 3, or use --run."
    is_absent = _ABSENT.search(error)
    if is_absent or failure.kind is FailureKind.BUILD:
        for file in copy.withheld:
            if file.stem in error + failure.code:
                return (
                    f"Your program uses {file.name}, which counts as someone else's program. "
                    "If the two files belong together, put them in a folder of their own."
                )
    if _NEWER_JAVA.search(error) and re.search(r"(?m)^void main\(\)", copy.source):
        return "Your program has a main method outside any class, which needs Java 25 or later."
    if is_absent:
        return f"Your program needs something that isn't here ({error}). Add it, or do without it."
    return None


def _remedy_for_its_input(said: str) -> str | None:
    if OUT_OF_INPUT.search(said):
        return (
            "Your program asks for more input than n. Read only n, or give it the rest with --run."
        )
    if said.lower().startswith("usage: "):
        return "Your program takes its own options. Use --run with a command that gives it n."
    return None


def _reason(failure: Failure, error: str, copy: Copy) -> str:
    is_build = failure.kind is FailureKind.BUILD
    if is_build and _line_in(failure.quote) > len(copy.lines):  # in what we added below it
        return "Your program doesn't compile, because it ends too soon. A } or a ; may be missing."
    if not error:
        return failure.reason
    if is_build:
        symbol = _JAVA_SYMBOL.search(failure.quote)
        return f"Your program doesn't compile: {error}" + (f" ({symbol[1]})" if symbol else "")
    return f"Your program crashed with {error}"
