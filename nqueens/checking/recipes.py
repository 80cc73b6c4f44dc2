"""For each programming language, a program that makes a LeetCode solution print its answers."""

import re
from pathlib import Path
from typing import NamedTuple

LANGUAGES = "python", "java", "cpp", "javascript"
PROVIDED = Path(__file__).with_name("provided")  # what LeetCode supplies, as the judge does too
_LONGEST_SOURCE = 20_000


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
    print(Solution().METHOD(n))"""

_JAVA = """\
class Test {
    public static void main(String[] args) {
        for (int n = 4; n <= 6; n++) {
            System.out.println("n = " + n);
            System.out.println(new Solution().METHOD(n));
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
        printAnswer(Solution().METHOD(n));
        cout << endl;
    }
}"""

_JAVASCRIPT = """\
for (let n = 4; n <= 6; n++) {
  console.log("n =", n);
  console.log(JSON.stringify(METHOD(n)));
}"""


def recipe(language: str, source: str = "") -> Recipe:
    """The program holds the user's `source`, or else a comment that says where it goes."""
    only_counts = "totalNQueens" in source and "solveNQueens" not in source
    if not 0 < len(source.strip()) <= _LONGEST_SOURCE:
        source = ("#" if language == "python" else "//") + " Paste your solution here."
    source = re.sub(r"(?m)^\s*package [\w.]+;", "", source.replace("\r", "")).strip("\n")

    def program(above: str, below: str) -> str:
        below = below.replace("METHOD", "totalNQueens" if only_counts else "solveNQueens")
        return f"{above}\n{source}\n\n{below}".strip()

    if language == "python":
        text = program(provided("imports.py.txt"), _PYTHON)
        return Recipe("Python", "solution.py", text, "python3 solution.py")
    if language == "java":
        uses_pair = "Pair<" in source and not re.search(r"(class|record) Pair\b", source)
        pair = provided("javafx/util/Pair.java").partition("public ")[2] if uses_pair else ""
        text = program(provided("imports.java.txt"), pair + _JAVA)
        return Recipe("Java", "Solution.java", text, "javac Solution.java && java Test")
    if language == "cpp":
        lines = re.findall(r"(?m)^(?:#include|using) .*\n", provided("bits/stdc++.h"))
        run = "c++ -std=c++17 solution.cpp -o solution && ./solution"
        return Recipe("C++", "solution.cpp", program("".join(lines), _CPP), run)
    return Recipe("JavaScript", "solution.js", program("", _JAVASCRIPT), "node solution.js")
