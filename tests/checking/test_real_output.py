"""What real programs print, in each language's own ways. Each printing ends with a form feed."""

import json
import shutil
import subprocess
import sys

import pytest

from nqueens.checking.reading import read_text
from nqueens.text.refusals import Unreadable
from tests.helpers import brute_force

pytestmark = pytest.mark.slow

BOARDS = brute_force(7)[:4]

PYTHON = """
import csv, pprint, sys, numpy
boards = BOARDS
rows = [["." * c + "Q" + "." * (6 - c) for c in b] for b in boards]
print(rows, end="\\f")
pprint.pprint([[list(row) for row in b] for b in rows], compact=True); print("\\f")
print(repr(numpy.eye(7)[numpy.array(boards)]), end="\\f")
print([list(numpy.array(b)) for b in boards], end="\\f")
print(*(set(enumerate(b)) for b in boards), sep="\\n", end="\\f")
csv.writer(sys.stdout).writerows(rows); print("\\f")
"""
NODE = """
const boards = BOARDS;
const cells = boards.map((b) => b.map((c) => b.map((_, at) => (at === c ? "Q" : "."))));
const rows = cells.map((b) => b.map((row) => row.join("")));
const done = () => console.log("\\f");
for (const value of [boards, cells, rows]) done(console.log("Result:", value));
for (const value of [boards, rows]) done(console.table(value));
done(cells.forEach((b) => console.table(b)));
done(console.log({ n: 7, solutions: boards }));
done(boards.forEach((b) => console.log(b.map((col, row) => ({ row, col })))));
done(cells.forEach((b) => console.log(b.map((row) => row.map((mark) => +(mark === "Q"))))));
"""
JAVA = """
import java.util.*;
public class Main { public static void main(String[] unused) {
  int[][] boards = BRACED;
  char[][][] cells = new char[4][7][7];
  List<List<String>> rows = new ArrayList<>();
  for (int b = 0; b < 4; b++) {
    rows.add(new ArrayList<>());
    for (int r = 0; r < 7; r++) {
      Arrays.fill(cells[b][r], '.');
      cells[b][r][boards[b][r]] = 'Q';
      rows.get(b).add(new String(cells[b][r]));
    }
  }
  System.out.print(rows + "\\f" + Arrays.deepToString(cells) + "\\f");
  for (int[] board : boards) {
    Map<Integer, Integer> queens = new TreeMap<>();
    for (int r = 0; r < 7; r++) queens.put(r, board[r]);
    System.out.println(queens);
  }
  System.out.print("\\f" + Arrays.toString(cells));
} }
"""
CPP = """
#include <cstdio>
int boards[4][7] = BRACED;
void draw(const char *queen, const char *light, const char *dark, const char *end) {
  for (int b = 0; b < 4; b++) {
    printf("\\nNo. %d\\n-----\\n", b + 1);
    for (int r = 0; r < 7; r++, puts(end))
      for (int c = 0; c < 7; c++)
        printf("%s", c == boards[b][r] ? queen : (r + c) % 2 ? dark : light);
  }
  printf("\\f");
}
int main() {
  draw(" 1 ", " 0 ", " 0 ", "");
  draw("Q", ".", " ", "");
  draw("|Q", "| ", "|#", "|");
  draw("Q\\t", "-\\t", "-\\t", "\\n");
}
"""


def printed(folder, name, source, *commands):
    if not shutil.which(commands[0][0]):
        pytest.skip(f"{commands[0][0]} is not installed")
    listed = json.dumps(BOARDS)
    braced = listed.replace("[", "{").replace("]", "}")
    (folder / name).write_text(source.replace("BOARDS", listed).replace("BRACED", braced))
    for command in commands:
        output = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    return [printing for printing in output.split(b"\f") if printing.strip()]


def assert_each_is_read(printings, count):
    assert len(printings) == count
    for printing in printings:
        assert [
            arrangement.columns for arrangement in read_text(printing).parts[0].arrangements
        ] == BOARDS


def test_python(tmp_path):
    assert_each_is_read(printed(tmp_path, "a.py", PYTHON, [sys.executable, "a.py"]), 6)


def test_node(tmp_path):
    assert_each_is_read(printed(tmp_path, "a.js", NODE, ["node", "a.js"]), 9)


def test_java(tmp_path):
    *printings, addresses = printed(tmp_path, "Main.java", JAVA, ["java", "Main.java"])
    assert_each_is_read(printings, 3)
    with pytest.raises(Unreadable, match="name or address"):
        read_text(addresses).parts[0]


def test_cpp(tmp_path):
    assert_each_is_read(printed(tmp_path, "a.cpp", CPP, ["g++", "a.cpp"], ["./a.out"]), 4)
