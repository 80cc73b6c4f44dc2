"""How to prepare, build and run each language. Another needs a class here, and a driver.

In a prepared copy, every line keeps its number, so that an error names the user's own line.
"""

import ast
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import PurePath

from nqueens.checking.recipes import provided
from nqueens.judging.drivers.driver import METHODS

STEM = "submitted"  # of the copy that is built, by which its lines are found in a trace
METHOD_NAME = "|".join(METHODS)
MAY_HAVE_METHOD = re.compile(f"{METHOD_NAME}|import.*Solution")
CALLS_METHOD = re.compile(rf"(?:{METHOD_NAME})\s*\(")

_MARKED = re.compile(r"@lc code=(?:start|begin).*\n((?s:.*?))^.*@lc code=end", re.MULTILINE)
_NOT_CODE = re.compile(r"""//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""")
_DEFINES_METHOD = re.compile(
    rf"(?:{METHOD_NAME})\s*(?:\([^(){{}};]*\)[\w\s,]*\{{"  # as in `int totalNQueens(int n) {`
    r"|[=:]\s*(?:async\s*)?(?:function|(?:\([^()]*\)|\w+)\s*=>))"  # or `totalNQueens = (n) =>`
)
_PACKAGE = re.compile(r"\s*package\s[^;]*;")
_PUBLIC_CLASS = re.compile(r"\bpublic(?=\s+(\w+\s+)?(class|interface|enum|record)\s)")
_WAS_PUBLIC = "@nqueens_judge.Driver.WasPublic"
_PYTHON_ACTIONS = ast.Call, ast.If, ast.For, ast.While, ast.With, ast.Try
_CPP_SCOPES = re.compile(
    r"(?P<template>template\s*<[^{};]*>\s*)?\b(?P<kind>class|struct|namespace)\s+(?P<scope>[\w:]*\w)"
    rf"[^;{{}}()]*\{{|[{{}}]|(?<![:\w])(?P<method>{METHOD_NAME})\s*\("
)

OVERRIDES = {"cc": "CC", "c++": "CXX"}  # environment variables that may name another tool

# A heap within our memory limit, or Java would pass that before it collected its garbage.
_JAVA = (
    "java -cp {classes} -Xmx768m -Xss64m -XX:+UseSerialGC -XX:-UsePerfData "
    "-XX:MaxJavaStackTraceDepth=50 "
    "-Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Djava.io.tmpdir=. -Duser.home=. "
    "nqueens_judge.Driver"
)
_JAVAC = (
    "javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-Duser.language=en "
    "-encoding UTF-8 -proc:none -Xmaxerrs 1 -cp {classes} -d {classes} "
    "-sourcepath {provided} "  # our Pair is used only if the JDK has no JavaFX of its own
    "{file} {drivers}/Driver.java"
)
# Not optimised: that builds sooner, and forgives a missing `return` as its author's build did.
_NATIVE = (
    "-g1 -w -fpermissive -Wfatal-errors -o {executable} {file} {drivers}/support.c -pthread -lm "
    "-idirafter {drivers} -idirafter {provided} "
    "-DONLINE_JUDGE "  # programs for online judges skip their local files
    "-Dscanf_s=scanf -Dprintf_s=printf"  # which Visual Studio tells its users to write
)
_C = "cc -std=gnu11 -Wno-implicit-function-declaration -Wno-implicit-int " + _NATIVE
_CPP = "c++ " + _NATIVE
_WARNINGS = (
    "-S -o {executable}.s {file} -fpermissive -DONLINE_JUDGE "
    "-idirafter {drivers} -idirafter {provided} "
    "-Wall -Wempty-body -Wunused-but-set-parameter "
    # The rest turn off the warnings that are only about style.
    "-Wno-sign-compare -Wno-unused-variable -Wno-unused-but-set-variable -Wno-unused-function "
    "-Wno-unused-label -Wno-unused-local-typedefs -Wno-comment -Wno-char-subscripts -Wno-main "
    "-Wno-reorder -Wno-implicit -Wno-unknown-pragmas -Wno-write-strings -Wno-missing-braces"
)

# AddressSanitizer misses an index that stays inside its object, so the next checks catch that.
SANITIZER = "-fsanitize=address,bounds -fno-sanitize-recover=bounds -D_GLIBCXX_ASSERTIONS"
if sys.platform == "linux":
    SANITIZER += " -no-pie"  # older sanitizers can't start if the program lands in their memory
OPTIONS_IF_KNOWN = (
    # Without these two, new compilers stop at a missing `return`. Each compiler knows one at most.
    "-fno-unreachable-traps",
    "-fno-strict-return",
    # A variable that was never set gets the same odd value in every run, so luck plays no part.
    "-ftrivial-auto-var-init=pattern",
)


def submitted_part(text: str) -> str:
    """What an editor's plug-in would send to LeetCode, without the spaces that a web page adds."""
    if marked := _MARKED.search(text):
        text = "\n" * text.count("\n", 0, marked.start(1)) + marked[1]
    return text.replace("\N{NO-BREAK SPACE}", " ")


def without_coding(source: str) -> str:
    """Every copy is saved as UTF-8, whatever encoding a Python file declares."""
    return re.sub(r"(?m)^#.*coding[:=].*", "", source)


class Language(ABC):
    """A command is words with spaces between. `SourceFile` fills in what is in braces."""

    name: str
    code: str  # the language of its suggested fixes
    extensions: str
    run: str
    builds: tuple[str, ...] = ()  # each is tried until one succeeds
    lint: str = ""  # prints warnings about likely bugs, and none that are only about style
    run_whole = ""  # where a whole program can't go through the driver
    is_native = False

    @abstractmethod
    def prepare(self, source: str) -> tuple[str, str]:
        """The copy's name and text."""

    @abstractmethod
    def imports(self, source: str) -> set[str]:
        """The names by which a text may refer to its helpers."""

    def has_main(self, source: str) -> bool:
        return bool(re.search(r"\bmain\s*\(", _only_code(source)))

    def defines_solution(self, source: str) -> bool:
        """Whether it defines one of LeetCode's methods, rather than only calling it."""
        return bool(_DEFINES_METHOD.search(_only_code(source)))

    def is_program(self, source: str) -> bool:
        """Rather than a helper, which has no LeetCode method and no main."""
        return bool(MAY_HAVE_METHOD.search(source)) or self.has_main(source)


class Python(Language):
    name = "Python"
    code = "python"
    extensions = ".py .pyw"
    # No bytecode files, nothing of ours on the import path, and prints that can't fail to encode.
    run = "{python} -B -P -X utf8 -W ignore {drivers}/driver.py {file}"
    # Such as `x == 1` as a statement, a name that is never called, or `x is "Q"`.
    lint = (
        "{python} -P -m ruff check --isolated --no-cache --output-format concise "
        "--select B015,B018,F632,PLR0124,PLW0127 {file}"
    )

    def prepare(self, source: str) -> tuple[str, str]:
        return f"{STEM}.py", without_coding(source)

    def imports(self, source: str) -> set[str]:
        statement = r"(?m)(?:^|[;:])[ \t]*(?:from|import) ([^(\n;#]*(?:\([^()]*)?)"
        return _names(re.findall(statement, source))

    def defines_solution(self, source: str) -> bool:
        return bool(re.search(rf"(?m)^[ \t]*def (?:{METHOD_NAME})\b", source))

    def has_main(self, source: str) -> bool:
        """Whether running the file does more than define names."""
        try:
            statements = ast.parse(source).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return True
        actions = (one.value if isinstance(one, ast.Expr) else one for one in statements)
        return any(isinstance(one, _PYTHON_ACTIONS) for one in actions)


class Java(Language):
    name = "Java"
    code = "java"
    extensions = ".java"
    run = _JAVA
    # A file beside it may only happen to share a name, so the first build is without helpers.
    builds = f"{_JAVAC} -nowarn", f"{_JAVAC} -nowarn {{helpers}}"
    lint = f"{_JAVAC} -Xlint:empty,divzero,fallthrough"

    def prepare(self, source: str) -> tuple[str, str]:
        """No class stays public, since that would dictate the file's name."""
        code = _only_code(source)
        for public in reversed(list(_PUBLIC_CLASS.finditer(code))):
            source = source[: public.start()] + _WAS_PUBLIC + source[public.end() :]
        if re.search(METHOD_NAME, code):
            package = _PACKAGE.match(code)
            at = package.end() if package else 0
            imports = provided("imports.java.txt").replace("\n", "")
            source = f"{source[:at]}{imports}import javafx.util.*;{source[at:]}"
        return f"{STEM}.java", source

    def imports(self, source: str) -> set[str]:
        """Java uses the classes of its own package without an import, so any name may be one."""
        code = _only_code(source)
        return _names([code]) - set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", code))


class JavaScript(Language):
    name = "JavaScript"
    code = "javascript"
    extensions = ".js .cjs .mjs"
    run = "node {drivers}/driver.cjs {file}"
    run_whole = "node {file}"

    def prepare(self, source: str) -> tuple[str, str]:
        """The driver can't see a module's own names, unless the module hands them over."""
        is_module = re.search(r"(?m)^\s*(import|export)[\s{]", _only_code(source))
        source = "globalThis.judgeLookUp = (code) => eval(code);" + re.sub(r"\A#!.*", "", source)
        return f"{STEM}.mjs" if is_module else f"{STEM}.cjs", source

    def imports(self, source: str) -> set[str]:
        return _names(re.findall(r"""\b(?:require|import|from)[ (]*["'](\.[^"'\n]*)""", source))

    def has_main(self, source: str) -> bool:
        return not re.search(r"\bexports?\b", _only_code(source))


class C(Language):
    name = "C"
    code = "cpp"
    extensions = ".c .h"
    run = "{executable}"
    # New compilers have bool built in.
    builds: tuple[str, ...] = _C, _C + " {helpers}", _C + " -include stdbool.h"
    lint = f"cc -std=gnu11 -include stdbool.h {_WARNINGS}"
    is_native = True

    def prepare(self, source: str) -> tuple[str, str]:
        return f"{STEM}.c", source if self.has_main(source) else source + "\nint main() {}\n"

    def imports(self, source: str) -> set[str]:
        return _names(re.findall(r'#[ \t]*include[ \t]*"([^"\n]*)', source))


class Cpp(C):
    name = "C++"
    extensions = ".cpp .cc .cxx .c++ .hpp .h"
    # The quickest; as it stands, for a global `size` that clashes with std; as on LeetCode.
    builds = (
        f"{_CPP} -std=gnu++17",
        f"{_CPP} -std=gnu++17 {{helpers}}",
        f"{_CPP} -std=gnu++14",
        f"{_CPP} -std=gnu++2a",
    )
    lint = f"c++ -std=gnu++17 {_WARNINGS}"

    def prepare(self, source: str) -> tuple[str, str]:
        offers = ", ".join(dict.fromkeys(_cpp_offers(_only_code(source))))
        _name, source = super().prepare(source)
        source = re.sub(r"\bvoid(?=\s+main\s*\()", "int", source)
        serve = f"static auto judged = nqueens_judge::serve({{{offers}}});"
        return f"{STEM}.cpp", f"#include <driver.h>\n#line 1\n{source}\n{serve}\n"


PYTHON = Python()
LANGUAGES = PYTHON, Java(), JavaScript(), Cpp(), C()


def named_by(path: PurePath) -> Language | None:
    return next((one for one in LANGUAGES if path.suffix.lower() in one.extensions.split()), None)


def shown_by(text: str) -> Language | None:
    """A Python file needs no extension."""
    return PYTHON if re.search(r"(?m)^[ \t]*def \w+\(.*:|\A#!.*python", text) else None


def _cpp_offers(code: str) -> Iterator[str]:
    """C++ can't look for methods as it runs, so find the class or namespace around each."""
    scopes: list[re.Match[str]] = []
    for token in _CPP_SCOPES.finditer(code):
        if token[0] == "}":
            del scopes[-1:]
        elif not (method := token["method"]):
            scopes.append(token)
        elif all(scope["kind"] == "namespace" for scope in scopes[:-1]):
            if scopes and (scopes[-1]["template"] or not scopes[-1]["scope"]):
                continue
            path = [scope["scope"] for scope in scopes]
            if scopes and scopes[-1]["kind"] != "namespace":
                yield f'JUDGE_OFFER("{path[-1]}.{method}", {"::".join(path)}, owner->{method})'
            else:
                function = "::".join([*path, method])
                yield f'JUDGE_OFFER(".{method}", nqueens_judge::NoClass, {function})'


def _names(texts: list[str]) -> set[str]:
    """Each word, and each part of a path, which may have spaces or hyphens in it."""
    text = "/".join(texts)
    return {*re.findall(r"\w+", text), *re.split(r"[/.]", text)}


def _only_code(source: str) -> str:
    """With spaces for comments and strings, in a language of C's family."""
    return _NOT_CODE.sub(lambda found: re.sub(".", " ", found[0]), source)
