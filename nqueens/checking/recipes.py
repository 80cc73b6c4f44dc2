"""For each programming language, a program that makes a LeetCode solution print its answers."""

import re
from pathlib import Path
from typing import NamedTuple

LANGUAGES = "python", "java", "cpp", "javascript"
PROVIDED = Path(__file__).with_name("provided")  # what LeetCode supplies, as the judge does too
_LONGEST_SOURCE = 20_000
_METHOD = re.compile("solveNQueens|totalNQueens")


class Recipe(NamedTuple):
    title: str
    file: str
    program: str
    run: str

    @property
    def judge(self) -> str:
        return f"nqueens judge {self.file}"


def provided(name: str) -> str:
    return (PROVIDED / name).read_text("utf-8")


_PYTHON = """\
for n in range(4, 7):
    print("n =", n)
    print(CALL(n))"""

_JAVA = """\
class PrintAnswers {
    public static void main(String[] args) {
        for (int n = 4; n <= 6; n++) {
            System.out.println("n = " + n);
            System.out.println(new CALL(n));
        }
    }
}"""

_CPP = """\
void printAnswer(long long total) { cout << total; }
void printAnswer(const string& row) { cout << '"' << row << '"'; }
template <class T> void printAnswer(const vector<T>& items) {
    cout << "[";
    for (auto& item : items) { printAnswer(item); cout << ","; }
    cout << "]";
}

int main() {
    for (int n = 4; n <= 6; n++) {
        cout << "n = " << n << endl;
        printAnswer(CALL(n));
        cout << endl;
    }
}"""

_JAVASCRIPT = """\
for (let n = 4; n <= 6; n++) {
  console.log("n =", n);
  console.log(JSON.stringify(CALL(n)));
}"""


def recipe(language: str, source: str = "") -> Recipe:
    """The program holds the user's `source`, or else a comment that says where it goes."""
    if len(source) > _LONGEST_SOURCE or not _METHOD.search(source):
        comment = "#" if language == "python" else "//"
        source = f"{comment} Paste your solution here."
    source = source.replace("\r", "").strip("\n")
    return {"python": _python, "java": _java, "cpp": _cpp, "javascript": _javascript}[language](
        source
    )


def _python(source: str) -> Recipe:
    program = _joined(provided("imports.py.txt"), source, _PYTHON.replace("CALL", _call(source)))
    return Recipe("Python", "solution.py", program, "python3 solution.py")


def _java(source: str) -> Recipe:
    source = re.sub(r"(?m)^[ \t]*package [\w.]+;\n?", "", source)
    # A public class would have to be in a file of its own name.
    source = re.sub(r"\bpublic\s+(?=(?:\w+\s+)?(?:class|interface|enum|record)\s)", "", source)
    below = _JAVA.replace("CALL", _call(source))
    if "Pair<" in source and not re.search(r"(class|record) Pair\b", source):
        source = source.replace("import javafx.util.Pair;", "")
        below = provided("javafx/util/Pair.java").partition("public ")[2] + below
    program = _joined(provided("imports.java.txt"), source, below)
    return Recipe("Java", "Solution.java", program, "javac Solution.java && java PrintAnswers")


def _cpp(source: str) -> Recipe:
    above = "".join(re.findall(r"(?m)^(?:#include|using) .*\n", provided("bits/stdc++.h")))
    source = re.sub(r"\bmain(?=\s*\()", "unusedMain", source)
    program = _joined(above, source, _CPP.replace("CALL", _call(source)))
    run = "c++ -std=c++17 solution.cpp -o solution && ./solution"
    return Recipe("C++", "solution.cpp", program, run)


def _javascript(source: str) -> Recipe:
    program = _joined("", source, _JAVASCRIPT.replace("CALL", _method(source)))
    return Recipe("JavaScript", "solution.js", program, "node solution.js")


def _joined(above: str, source: str, below: str) -> str:
    return f"{above}\n{source}\n\n{below}".strip()


def _method(source: str) -> str:
    only_counts = "totalNQueens" in source and "solveNQueens" not in source
    return "totalNQueens" if only_counts else "solveNQueens"


def _call(source: str) -> str:
    """The method, on a new instance of its class if it has one."""
    method = _method(source)
    if method not in source or re.search(r"\bclass Solution\b", source):
        return f"Solution().{method}"
    definition = re.search(rf"(?<!\.){method}", source)  # a call has a dot before it
    above = source[: definition.start()] if definition else ""
    classes = re.findall(r"(?m)^(?:\w+ )?(?:class|struct) (\w+)", above)
    start_of_line = above.rpartition("\n")[2]
    is_in_a_class = start_of_line[:1].isspace() or "{" in start_of_line
    return f"{classes[-1]}().{method}" if classes and is_in_a_class else method
